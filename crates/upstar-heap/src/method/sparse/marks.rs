//! Guessing by marking options one at a time: for values too large to sweep, for machines without
//! shuffles, and for single heaps.

use rayon::prelude::*;
use upstar_base::Limits;

use super::plan::Plan;
use crate::rarity::Mask;

/// Heaps marked together, so that a term reads neighbouring values.
const LANES: usize = 16;
/// Threads mark this many heaps at once, for the terms that reach back past all of them.
const SPAN: usize = 512;
/// With fewer such terms, sharing the work costs more than it saves.
const FEWEST_SHARED: usize = 512;

/// A term: it gives heap `n` the option `G(n - back) xor value`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MarkTerm {
    pub(super) back: u32,
    pub(super) value: u16,
}

impl MarkTerm {
    pub(super) fn new(back: usize, value: u16) -> Self {
        Self { back: back as u32, value }
    }
}

pub(super) struct Marks {
    /// Every term that can give a common option, nearest first.
    terms: Vec<MarkTerm>,
    /// The common values of even heaps and of odd ones, ascending.
    common: [Vec<u16>; 2],
    /// A mark for each value, to guess one heap.
    single: Vec<bool>,
}

pub(super) fn common_values(mask: Mask, codes: usize) -> [Vec<u16>; 2] {
    [0, 1].map(|heap| (0..codes).map(|code| mask.common_value(heap, code) as u16).collect())
}

impl Marks {
    pub(super) fn new(plan: &Plan, mut terms: Vec<MarkTerm>) -> Self {
        terms.sort_unstable();
        terms.dedup();
        let common = common_values(plan.mask, plan.codes);
        Self { terms, common, single: vec![false; 2 * plan.codes] }
    }

    pub(super) fn add(&mut self, term: MarkTerm) {
        self.terms.insert(self.terms.partition_point(|other| *other < term), term);
    }

    /// The guess for the heap after `values` and then `latest`, unless it is beyond the codes.
    #[inline(never)]
    pub(super) fn guess_one(&mut self, values: &[u16], latest: &[u16]) -> Option<u16> {
        let heap = values.len() + latest.len();
        let within = |back: usize| self.terms.partition_point(|term| term.back as usize <= back);
        let (near, far) = self.terms[..within(heap - 1)].split_at(within(latest.len()));
        let marks = &mut self.single[..];
        marks.fill(false);
        for (terms, values, end) in [(near, latest, latest.len()), (far, values, heap)] {
            for term in terms {
                marks[usize::from(values[end - term.back as usize] ^ term.value)] = true;
            }
        }
        self.common[heap % 2].iter().copied().find(|&value| !marks[usize::from(value)])
    }

    /// Adds some guesses short of heap `end`; `None` at one that is beyond the codes.
    pub(super) fn guess_span(
        &self,
        values: &mut Vec<u16>,
        end: usize,
        limits: &Limits,
    ) -> Option<()> {
        let from = |back: usize| self.terms.partition_point(|term| (term.back as usize) < back);
        let (near, mut far) = self.terms.split_at(from(LANES));
        let blocks = (values.len()..end.min(values.len() + SPAN)).step_by(LANES);
        let block = self.single.len();
        let mut marks = vec![[false; LANES]; block * blocks.len()];
        let (middle, distant) = far.split_at(from(SPAN) - near.len());
        if let Some(pool) = (distant.len() >= FEWEST_SHARED).then(|| limits.pool()).flatten() {
            let (blocks, first) = (marks.par_chunks_mut(block).enumerate(), values.len());
            pool.install(|| {
                blocks.for_each(|(i, marks)| mark(values, first + i * LANES, distant, marks))
            });
            far = middle;
        }
        for (first, marks) in blocks.zip(marks.chunks_mut(block)) {
            mark(values, first, far, marks);
            for (lane, heap) in (first..end.min(first + LANES)).enumerate() {
                for term in near {
                    marks[usize::from(values[heap - term.back as usize] ^ term.value)][lane] = true;
                }
                let mut common = self.common[heap % 2].iter();
                values.push(*common.find(|&&value| !marks[usize::from(value)][lane])?);
            }
        }
        Some(())
    }
}

/// Marks the options that `terms` give to the heaps from `first`. There are `2^k` rows of marks.
fn mark(values: &[u16], first: usize, terms: &[MarkTerm], marks: &mut [[bool; LANES]]) {
    let Some(last) = marks.len().checked_sub(1) else { return };
    for term in terms {
        let large = &values[first - term.back as usize..][..LANES];
        for (lane, large) in large.iter().enumerate() {
            marks[usize::from(large ^ term.value) & last][lane] = true;
        }
    }
}
