//! Verifying: every rare value below a heap's guess must be shown to be an option.
//!
//! Most splits miss any given value, and which ones hit depends on the game and changes as the
//! heaps grow. So the splits to try are learned. Each rare code has its [`Partners`], which settle
//! nearly all heaps. The last few cost less to search one by one. When more than a few are left, the
//! moves that are found for them become partners, and when fewer are left a partner is dropped.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::ThreadPool;
use rayon::prelude::*;
use upstar_base::{Limits, Stop};

use super::bitmaps::{Bitmaps, GROUP};
use super::partners::{Lanes, Partners};
use super::plan::Plan;
use super::witness::Witnesses;
use crate::rarity::Mask;
use crate::rules::HeapRules;
use crate::simd::{Kernel, Simd, Vector};

/// The codes are divided into one share for so many cycles that a heap takes.
const CYCLES_PER_SHARE: usize = 16;
/// About how many cycles it takes to try a partner.
const TRY: usize = 4;

pub(super) struct Verifier {
    simd: Simd,
    mask: Mask,
    witnesses: Witnesses,
    bitmaps: Bitmaps,
    first_place: usize,
    /// How far the other splitting digits are from the first. The size that the first splits in one
    /// heap, they split in a heap so much larger.
    shifts: Vec<usize>,
    /// For each common value, largest first: how many rare values are below it, its code, and a
    /// mask of the lanes (even or odd heaps) in which it is common.
    guesses: Vec<(usize, usize, u64)>,
    /// One for each rare code.
    partners: Vec<Partners>,
    /// About how many cycles a heap of the last batch took.
    pub(super) cost: usize,
}

/// The first wrong guess that was found, with the true value, and about how many cycles it took.
type Verification = (Option<(usize, u16)>, usize);

impl Verifier {
    pub(super) fn new(rules: &HeapRules, plan: &Plan, first: usize) -> Self {
        let Plan { simd, mask, codes, .. } = *plan;
        let guess = |code: usize, parity: usize| {
            let below = mask.others_below(mask.common_value(parity, code) as u16);
            (usize::from(below), code, (u64::MAX / 3) << parity)
        };
        let mut guesses: Vec<_> = (0..codes).flat_map(|c| [guess(c, 0), guess(c, 1)]).collect();
        guesses.sort_unstable_by(|a, b| b.cmp(a));
        let places = rules.places_leaving(2);
        let shifts = places[1..].iter().map(|place| place - places[0]);
        Self {
            first_place: places[0],
            shifts: shifts.filter(|&shift| shift < 64).collect(),
            simd,
            mask,
            witnesses: Witnesses::new(rules, plan),
            bitmaps: Bitmaps::new(plan, first),
            guesses,
            partners: vec![Partners::default(); codes],
            cost: 0,
        }
    }

    pub(super) fn follow(&mut self, plan: &Plan) {
        self.witnesses.follow(plan);
    }

    pub(super) fn shift(&mut self, heaps: usize) {
        self.bitmaps.shift(heaps);
    }

    pub(super) fn longest_batch(&self) -> usize {
        self.bitmaps.depth()
    }

    /// The first heap from `first` on whose guess is wrong, with its true value.
    pub(super) fn first_rare(
        &mut self,
        values: &[u16],
        first: usize,
        limits: &Limits,
        pool: Option<&ThreadPool>,
    ) -> Result<Option<(usize, u16)>, Stop> {
        self.bitmaps.record(values, first);
        self.witnesses.list(values, self.bitmaps.depth().min((first - 1) / 2));
        let heaps = values.len() - first;
        // The shares take the codes in turn, so that each learns alone and gets some hard ones.
        let mut partners = std::mem::take(&mut self.partners);
        let most = pool.map_or(1, |pool| 4 * pool.current_num_threads());
        let count = (self.cost / CYCLES_PER_SHARE).clamp(1, most);
        let mut shares: Vec<Vec<_>> = (0..count).map(|_| Vec::new()).collect();
        for (code, partners) in partners.iter_mut().enumerate().rev() {
            shares[code % count].push((code, partners));
        }
        let end = AtomicUsize::new(values.len());
        let batch = Unverified { verifier: self, values, first, end: &end, limits };
        let check = |share| self.simd.run(PendingCheck { batch, share });
        let verdicts: Result<Vec<Verification>, Stop> = match pool {
            Some(_) => shares.into_par_iter().with_max_len(1).map(check).collect(),
            None => shares.into_iter().map(check).collect(),
        };
        self.partners = partners;
        let verdicts = verdicts?;
        self.cost = verdicts.iter().map(|verdict| verdict.1).sum::<usize>() / heaps.max(1);
        Ok(verdicts.iter().filter_map(|verdict| verdict.0).min())
    }
}

#[derive(Clone, Copy)]
struct Unverified<'a> {
    verifier: &'a Verifier,
    values: &'a [u16],
    first: usize,
    /// No heap after a wrong guess matters.
    end: &'a AtomicUsize,
    limits: &'a Limits,
}

/// Verifies some of the rare codes, given largest first, throughout a batch.
struct PendingCheck<'a> {
    batch: Unverified<'a>,
    share: Vec<(usize, &'a mut Partners)>,
}

impl Kernel for PendingCheck<'_> {
    type Output = Result<Verification, Stop>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        let Unverified { verifier: Verifier { bitmaps, guesses, .. }, first, end, .. } = self.batch;
        let guesses: Vec<_> = guesses.iter().filter(|guess| guess.1 < bitmaps.used()).collect();
        let most = guesses.first().map_or(0, |guess| guess.0);
        self.share.retain(|(code, _)| *code < most);
        let mut verdict = (None, 0);
        let mut group = first - first % 64;
        while group < end.load(Relaxed) {
            let mut lanes = lanes_of(first..end.load(Relaxed), group);
            let (mut guesses, mut above) = (guesses.iter().peekable(), Lanes::NONE);
            for (code, partners) in &mut self.share {
                while let Some((_, guess, parity)) = guesses.next_if(|guess| guess.0 > *code) {
                    let place = bitmaps.locate(*guess, 0);
                    let heaps = Lanes::read::<V>(bitmaps.for_group(group), place);
                    above = above.zip(heaps, |above, heaps| above | heaps & parity);
                }
                let open = above.zip(lanes, |a, b| a & b);
                if open != Lanes::NONE
                    && let Some(rare) =
                        self.batch.seek::<V>(*code, partners, group, open, &mut verdict.1)?
                {
                    // A smaller code may be missing from the same heap, so that heap stays in.
                    verdict.0 = Some(rare);
                    end.fetch_min(rare.0 + 1, Relaxed);
                    lanes = lanes_of(first..rare.0 + 1, group);
                }
            }
            group += GROUP;
        }
        Ok(verdict)
    }
}

/// The lanes of these heaps in the group from heap `group`.
#[inline(always)]
fn lanes_of(heaps: Range<usize>, group: usize) -> Lanes {
    let below = |heap: usize| Lanes::below(heap.saturating_sub(group));
    below(heaps.end).without(below(heaps.start))
}

impl Unverified<'_> {
    /// The first of the `open` heaps of a group that lacks this rare code, with that value.
    #[inline(always)]
    fn seek<V: Vector>(
        &self,
        code: usize,
        partners: &mut Partners,
        group: usize,
        open: Lanes,
        cycles: &mut usize,
    ) -> Result<Option<(usize, u16)>, Stop> {
        let Verifier { mask, witnesses, bitmaps, first_place, shifts, .. } = self.verifier;
        let bytes = bitmaps.for_group(group);
        let by_any_digit = |sizes: Lanes| {
            shifts.iter().fold(sizes, |heaps, &shift| heaps.or_shifted(&sizes, shift))
        };
        let mut open = open.without(by_any_digit(partners.cover::<V>(bytes)));
        *cycles += TRY * partners.count();
        partners.note_left(open.count());
        while let Some(lane) = open.first() {
            let heap = group + lane;
            let value = mask.rare_value(heap, code) as u16;
            open.0[lane / 64] &= !(1 << (lane % 64));
            *cycles += 100;
            if witnesses.is_unsplit_option(self.values, heap, value)
                || !partners.are_too_few()
                    && witnesses.glance(self.values, heap, value, &mut partners.cursor)
            {
                continue;
            }
            let parts = witnesses.find(self.values, heap, value);
            let spent = 200 + parts.map_or(heap / 2, |[small, _]| small) / 8;
            if (*cycles + spent) >> 22 != *cycles >> 22 {
                self.limits.check()?;
            }
            *cycles += spent;
            let Some([small, large]) = parts else { return Ok(Some((heap, value))) };
            // The small part must be certain, and smaller than the large one in every heap to come.
            let (back, value) = (small + first_place, usize::from(self.values[large]));
            if back <= bitmaps.depth() && 2 * back < self.first && mask.is_common(large, value) {
                let place = bitmaps.locate(mask.code(value), back);
                partners.add(place);
                let left = open.count();
                open = open.without(by_any_digit(Lanes::read::<V>(bytes, place)));
                partners.note_spared(left - open.count());
            }
            partners.note_spared(1);
        }
        Ok(None)
    }
}
