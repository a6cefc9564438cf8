//! The parameters and estimated cost of the sparse space method, judged by the latest heaps.

use upstar_base::sort::sort_by;

use super::SHORTEST_BATCH;
use super::bitmaps::GROUP;
use super::push;
use crate::rarity::{Mask, Tally};
use crate::rules::HeapRules;
use crate::simd::Simd;

/// The most codes that a sweep can collect.
pub(super) const WIDEST_SWEEP: usize = 384;
/// The most codes that the planes hold.
pub(super) const MOST_IN_PLANES: usize = 1024;
/// Digits share their splits only in a code with no more places than the narrowest block has lanes.
pub(super) const MOST_SHARED_PLACES: usize = 16;
/// The codes in a page, which is what one shuffle covers.
pub(super) const PAGE: usize = 16;

#[derive(Clone)]
pub(in crate::method) struct Plan {
    pub(super) simd: Simd,
    pub(in crate::method) mask: Mask,
    /// A power of two above every code.
    pub(super) codes: usize,
    /// How many heaps are rare.
    pub(in crate::method) rare: usize,
    /// Their share of the latest heaps.
    pub(in crate::method) rare_share: f64,
    /// How many codes the sweep collects, in whole pages; 0 to mark options one by one.
    pub(super) width: usize,
    /// The codes of the latest common heaps, most frequent first.
    pub(super) frequent: Vec<usize>,
    /// A move to a rare value is sought only if its largest part is less than this far back.
    pub(super) depth: usize,
    /// About how many cycles a heap's far terms cost.
    pub(super) far_cost: f64,
    /// About how many cycles a heap costs for its share of the fresh starts after rare heaps.
    pub(in crate::method) restart_cost: f64,
    /// About how many cycles it takes to find the first partners.
    pub(in crate::method) learning_cost: f64,
    /// About how many cycles a heap costs in all, once they are found.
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
        sort_by(&mut frequent, |&a, &b| shares[b].total_cmp(&shares[a]));

        let rare = tally.rarity(mask).count as usize;
        let places = rules.places_leaving(2).len() as f64;
        let terms = rare as f64 * if shares_splits(rules) { 1.0 } else { places };
        let (width, far_cost, near_cost) = cheapest_width(&shares, terms, places, simd);
        let guessing = far_cost + near_cost;
        // A partner settles a heap about as often as two heaps have the same code.
        let chance = shares.iter().map(|share| share * share).sum::<f64>().max(1e-4) * places;
        let sought = shares.iter().rposition(|&share| share > 0.0).unwrap_or(0) as f64;
        let a_group = sought * 8.0 / chance * 128.0 / simd.lanes() as f64;
        let verifying = a_group / GROUP as f64;
        // A rare heap wastes a batch, and every split must be seen to lack its value. The short
        // batches that follow cost a whole group each to verify.
        let scan = tally.counted() as f64 * places / 8.0;
        let setup = terms * (30.0 + 2.0 * places * rules.last_place() as f64);
        let restart = 2.0 * SHORTEST_BATCH as f64 * guessing + setup + 3.0 * a_group + scan;
        let (restart_cost, learning_cost, depth) =
            (rare_share * restart, 100.0 * a_group, usize::MAX);
        let cost = guessing + verifying + restart_cost;
        Self {
            simd,
            mask,
            codes,
            rare,
            rare_share,
            width,
            frequent,
            depth,
            far_cost,
            restart_cost,
            learning_cost,
            cost,
        }
    }

    /// How many codes a far set covers.
    pub(super) fn covered(&self) -> usize {
        if self.width == 0 { self.codes } else { self.width.min(self.codes) }
    }

    /// Whether a set of codes is one machine word, as [`push`] needs.
    pub(super) fn pushes(&self) -> bool {
        (1..=128).contains(&self.width) && self.codes <= push::MOST_CODES
    }

    /// The bytes in a set of codes: a power of two.
    pub(super) fn set_bytes(&self) -> usize {
        let bytes = self.covered().max(self.width).next_power_of_two() / 8;
        if self.pushes() { bytes } else { bytes.max(8) }
    }
}

/// Whether the digits of a code are close enough together to share the splits of each size.
pub(super) fn shares_splits(rules: &HeapRules) -> bool {
    rules.last_place() <= MOST_SHARED_PLACES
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

/// The width at which guessing a heap from this many far terms costs least, with what it costs there
/// to collect them, and to do the rest.
fn cheapest_width(shares: &[f64], terms: f64, places: f64, simd: Simd) -> (usize, f64, f64) {
    let marking_near = 40.0 + 40.0 * places;
    let marking = (0, shares.len() as f64 / 8.0 + 1.6 * terms, marking_near);
    let sweeping = |width: usize| {
        let pages = (width / PAGE) as f64;
        let sweep = terms * (1.25 * pages + (pages / 4.0).ceil() * 1.25) / simd.lanes() as f64;
        let near = match width {
            _ if shares.len() > push::MOST_CODES => marking_near,
            ..=16 => 8.0,
            17..=32 => 9.0,
            33..=64 => 13.0,
            65..=128 => 26.0,
            _ => marking_near,
        };
        // A heap whose code is beyond the sweep is guessed alone.
        let beyond: f64 = shares.iter().skip(width).sum();
        (width, sweep, near + beyond * (100.0 + shares.len() as f64 + 2.0 * terms * places))
    };
    let can_sweep = simd.has_shuffles() && shares.len() <= MOST_IN_PLANES;
    let widths =
        (PAGE..=shares.len().clamp(PAGE, WIDEST_SWEEP)).step_by(PAGE).filter(|_| can_sweep);
    let cost = |&(_, far, near): &(usize, f64, f64)| far + near;
    widths.map(sweeping).fold(marking, |a, b| if cost(&b) < cost(&a) { b } else { a })
}
