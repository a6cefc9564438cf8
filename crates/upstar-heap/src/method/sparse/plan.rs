//! The parameters and estimated cost of the sparse space method, judged by the latest heaps.

use super::SHORTEST_BATCH;
use super::bitmaps::GROUP;
use crate::rarity::{Mask, Tally};
use crate::rules::HeapRules;
use crate::simd::Simd;

/// The most codes that a sweep can collect.
pub(super) const WIDEST_SWEEP: usize = 256;
/// The most codes that the planes hold.
pub(super) const MOST_IN_PLANES: usize = 512;
/// The codes in a page, which is what one shuffle covers.
pub(super) const PAGE: usize = 16;

#[derive(Clone)]
pub(in crate::method) struct Plan {
    pub(super) simd: Simd,
    pub(super) mask: Mask,
    /// A power of two above every code.
    pub(super) codes: usize,
    /// How many heaps are rare.
    pub(super) rare: usize,
    /// How many codes the sweep collects, in whole pages; 0 to mark options one by one.
    pub(super) width: usize,
    /// The codes of the latest common heaps, most frequent first.
    pub(super) frequent: Vec<usize>,
    /// A move to a rare value is sought only if its largest part is less than this far back.
    pub(super) depth: usize,
    /// About how many cycles a heap costs.
    pub(in crate::method) cost: f64,
}

impl Plan {
    /// `before` is what [`Tally::counts`] gave when the last plan was made.
    pub(in crate::method) fn new(
        rules: &HeapRules,
        tally: &Tally,
        before: &[[usize; 2]],
        simd: Simd,
    ) -> Self {
        Self::with_mask(rules, tally.best_mask(rules), tally, before, simd)
    }

    pub(super) fn with_mask(
        rules: &HeapRules,
        mask: Mask,
        tally: &Tally,
        before: &[[usize; 2]],
        simd: Simd,
    ) -> Self {
        let codes = tally.bound() / 2;
        let (shares, rare_share) = latest_shares(mask, &tally.counts(), before);
        let mut frequent: Vec<usize> = (0..codes).filter(|&code| shares[code] > 0.0).collect();
        frequent.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));

        let rare = tally.rarity(mask).count as usize;
        let places = rules.places_leaving(2).len() as f64;
        let (width, guessing) = cheapest_width(&shares, rare as f64 * places, simd);
        // A partner settles a heap about as often as two heaps have the same code.
        let chance = shares.iter().map(|share| share * share).sum::<f64>().max(1e-4);
        let sought = shares.iter().rposition(|&share| share > 0.0).unwrap_or(0) as f64;
        let a_group = sought * 6.0 / chance * 128.0 / simd.lanes() as f64;
        let verifying = a_group / GROUP as f64;
        // A rare heap wastes a batch, and every split must be seen to lack its value.
        let scan = tally.counted() as f64 * places / 8.0;
        let restart = SHORTEST_BATCH as f64 * guessing + 2.0 * a_group + scan;
        let cost = guessing + verifying + rare_share * restart;
        Self { simd, mask, codes, rare, width, frequent, depth: usize::MAX, cost }
    }
}

/// The share of the latest heaps that are common with each code, and the share that are rare.
fn latest_shares(mask: Mask, counts: &[[usize; 2]], before: &[[usize; 2]]) -> (Vec<f64>, f64) {
    let (mut common, mut rare) = (vec![0; counts.len() / 2], 0);
    for (value, counts) in counts.iter().enumerate() {
        for parity in 0..2 {
            let count = counts[parity] - before.get(value).map_or(0, |before| before[parity]);
            *if mask.is_common(parity, value) {
                &mut common[mask.code(value)]
            } else {
                &mut rare
            } += count;
        }
    }
    let total = (common.iter().sum::<usize>() + rare).max(1) as f64;
    (common.into_iter().map(|count| count as f64 / total).collect(), rare as f64 / total)
}

/// The width at which guessing a heap from this many terms costs least, and that cost.
fn cheapest_width(shares: &[f64], terms: f64, simd: Simd) -> (usize, f64) {
    let marking = 40.0 + shares.len() as f64 + 0.8 * terms;
    let sweeping = |width: usize| {
        let pages = (width / PAGE) as f64;
        let sweep = terms * (1.25 * pages + (pages / 4.0).ceil() * 1.25) / simd.lanes() as f64;
        let in_order = match width {
            ..=16 => 8.0,
            17..=32 => 9.0,
            33..=64 => 13.0,
            65..=128 => 26.0,
            _ => 70.0,
        };
        // A heap whose code is beyond the sweep is guessed alone.
        let beyond: f64 = shares.iter().skip(width).sum();
        (width, sweep + in_order + beyond * (100.0 + shares.len() as f64 + 2.0 * terms))
    };
    let can_sweep = simd.has_shuffles() && shares.len() <= MOST_IN_PLANES;
    let widths =
        (PAGE..=shares.len().clamp(PAGE, WIDEST_SWEEP)).step_by(PAGE).filter(|_| can_sweep);
    widths.map(sweeping).fold((0, marking), |best, next| if next.1 < best.1 { next } else { best })
}
