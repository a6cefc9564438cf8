//! The sparse space method in bounded memory, once the rare heaps have stopped.
//!
//! A guess reads only the first heaps and the latest, and so does a search for a rare value that
//! tries only parts smaller than some *depth*. So the heaps between are dropped, and the method
//! runs on the rest as if it were the whole sequence, with its searches cut off at that depth.

use upstar_base::{Limits, Stop};

use super::replay::Replay;
use super::{Plan, Sparse};
use crate::rarity::{Mask, Rarity, Tally};
use crate::rules::HeapRules;
use crate::simd::Simd;

pub(crate) struct Sliding {
    rules: HeapRules,
    /// The first `depth` values, and then at least as many of the latest.
    values: Vec<u16>,
    /// How many heaps are left out between those. It is even, so each heap keeps its parity.
    skipped: u64,
    rarity: Rarity,
    sparse: Sparse,
}

/// A heap that has no move within the depth to a rare value below its guess. It may be rare.
pub(crate) struct Doubt;

impl Sliding {
    /// Resumes at heap `end` from the `first` values, as many as the depth (a power of two), and
    /// the `latest`. None is above `largest`. `None` unless rare heaps end within half the depth.
    pub(crate) fn new(
        (rules, simd): (&HeapRules, Simd),
        mask: Mask,
        [first, latest]: [&[u16]; 2],
        end: u64,
        largest: u16,
    ) -> Option<Self> {
        let (depth, kept) = (first.len(), first.len() + end as usize % 2);
        let values = [first, &latest[latest.len().checked_sub(kept)?..]].concat();
        let skipped = end.checked_sub(values.len() as u64)?;
        let (plan, rarity) = plan(rules, simd, mask, &values, depth, largest.into());
        (2 * width(rules, &rarity) <= depth).then(|| {
            let sparse = Sparse::new(rules, &values, plan);
            Self { rules: rules.clone(), values, skipped, rarity, sparse }
        })
    }

    pub(crate) fn rules(&self) -> &HeapRules {
        &self.rules
    }

    pub(crate) fn rarity(&self) -> Rarity {
        self.rarity
    }

    /// Each option that was used leaves a largest part less than this far below its heap.
    pub(crate) fn depth(&self) -> usize {
        self.sparse.plan.depth
    }

    /// After the last rare heap, this many consecutive values determine all later guesses.
    pub(crate) fn width(&self) -> usize {
        width(&self.rules, &self.rarity)
    }

    /// The first heap that is not known.
    pub(crate) fn end(&self) -> u64 {
        self.skipped + self.values.len() as u64
    }

    pub(crate) fn first(&self) -> &[u16] {
        &self.values[..self.depth()]
    }

    /// The latest values: at least as many as the depth.
    pub(crate) fn latest(&self) -> &[u16] {
        &self.values[self.depth()..]
    }

    /// Adds some values short of heap `end`, or else stops before a heap that is in doubt.
    pub(crate) fn advance(&mut self, end: u64, limits: &Limits) -> Result<Option<Doubt>, Stop> {
        let depth = self.depth();
        if self.values.len() >= 4 * depth {
            self.values.drain(depth..2 * depth + depth / 2);
            self.sparse.shift(depth + depth / 2);
            self.skipped += (depth + depth / 2) as u64;
        }
        let (end, last_rare) = ((end - self.skipped).min(4 * depth as u64), self.sparse.last_rare);
        let went_on = self.sparse.advance(&mut self.values, end as usize, limits)?;
        let is_in_doubt = self.sparse.last_rare != last_rare;
        if is_in_doubt {
            self.values.pop();
        }
        if is_in_doubt || !went_on {
            // With no doubt, the next guess was beyond the codes.
            let Plan { simd, mask, codes, .. } = self.sparse.plan;
            let largest = if is_in_doubt { 2 * codes - 1 } else { 2 * codes };
            u16::try_from(largest).map_err(|_| Stop::TooLarge)?;
            let (plan, _) = plan(&self.rules, simd, mask, &self.values, depth, largest);
            self.sparse = Sparse::new(&self.rules, &self.values, plan);
        }
        Ok(is_in_doubt.then_some(Doubt))
    }

    /// The values from those that are `known`, which start at heap `first` and fill the width.
    pub(crate) fn replay(&self, first: u64, known: &[u16]) -> Replay {
        let start = &self.values[..=self.sparse.last_rare];
        Replay::new(&self.rules, &self.sparse.plan, start, self.width(), (first, known))
    }
}

fn width(rules: &HeapRules, rarity: &Rarity) -> usize {
    rarity.last.unwrap_or(0) as usize + rules.last_place() + 1
}

fn plan(
    rules: &HeapRules,
    simd: Simd,
    mask: Mask,
    values: &[u16],
    depth: usize,
    largest: usize,
) -> (Plan, Rarity) {
    let mut tally = Tally::default();
    tally.count(&values[..depth], largest);
    let before = tally.counts();
    tally.count(values, largest);
    (Plan { depth, ..Plan::with_mask(rules, mask, &tally, &before, simd) }, tally.rarity(mask))
}
