//! Priority parts: the heaps whose splits are marked first, as they give values that others miss.
//!
//! In practice most splits give only some of the nim-sums, and the rest come from a few unusual
//! parts. A part is credited with a *find* when the scan eliminates a candidate with it. A priority
//! part is marked before the scan and so makes no finds, so each part is ranked by its finds over
//! the time for which it was not chosen. The choice affects only the speed.

use std::ops::Range;

use crate::simd::{Kernel, Vector};

/// Consecutive heaps marked together: beside one part, their other parts are adjacent in memory.
pub(super) const LANES: usize = 8;
/// No later heap becomes a priority part, which bounds the memory.
const LAST_ELIGIBLE: usize = 1 << 19;
/// The factor by which old counts are discounted at each choice.
const DECAY: f32 = 0.9;

#[derive(Clone, Copy, Default)]
struct HitCounts {
    finds: f32,
    /// For how many heaps it could have made finds.
    chances: f32,
    is_chosen: bool,
}

#[derive(Default)]
pub(super) struct PriorityParts {
    records: Vec<HitCounts>,
    /// Each priority part, with its value.
    chosen: Vec<(u32, u16)>,
    /// The heap at which they were chosen.
    chosen_at: usize,
}

impl PriorityParts {
    pub(super) fn credit(&mut self, part: usize) {
        if let Some(record) = self.records.get_mut(part) {
            record.finds += 1.0;
        }
    }

    /// Chooses `count` of the `eligible` heaps, if enough has been learned since the last time.
    pub(super) fn review(&mut self, values: &[u16], eligible: Range<usize>, count: usize) {
        let round = (values.len().min(LAST_ELIGIBLE) / 32).max(128);
        let passed = values.len() - self.chosen_at;
        if passed < round {
            return;
        }
        self.chosen_at = values.len();
        for HitCounts { finds, chances, is_chosen } in &mut self.records {
            *chances += if std::mem::take(is_chosen) { 0.0 } else { passed as f32 };
            (*finds, *chances) = (DECAY * *finds, DECAY * *chances);
        }
        self.records.resize(eligible.end.min(LAST_ELIGIBLE), HitCounts::default());
        let rank = |heap: usize| {
            let HitCounts { finds, chances, .. } = self.records[heap];
            // Among equals, a scattered choice is best.
            let jitter = f32::from((heap as u16).wrapping_mul(40_503)) / 1e6;
            u64::from(!((finds + jitter) / (chances + round as f32)).to_bits()) << 32 | heap as u64
        };
        let mut ranks: Vec<_> = (eligible.start..self.records.len()).map(rank).collect();
        if count < ranks.len() {
            ranks.select_nth_unstable(count);
        }
        ranks
            .iter()
            .take(count)
            .for_each(|&rank| self.records[rank as u32 as usize].is_chosen = true);
        let chosen = (0..self.records.len()).filter(|&heap| self.records[heap].is_chosen);
        self.chosen = chosen.map(|heap| (heap as u32, values[heap])).collect();
    }

    /// Marks the nim-sums of the splits with a priority part, for one size a lane from `size` on.
    #[inline(never)]
    pub(super) fn mark(&self, values: &[u16], size: usize, marks: &mut SeenValues) {
        let lanes = &mut *marks.0;
        for &(part, value) in &self.chosen {
            let others = values[size - part as usize..][..LANES].as_chunks::<4>().0;
            // Four at a time in a word, which leaves the memory ports to the marks.
            for (word, others) in others.iter().enumerate() {
                let others =
                    others.iter().rev().fold(0, |word, &other| word << 16 | u64::from(other));
                let sums = others ^ (u64::from(value) * 0x0001_0001_0001_0001);
                for lane in 0..4 {
                    let sum = usize::from((sums >> (16 * lane)) as u16);
                    lanes[(4 * word + lane) * STRIDE + sum] = u8::MAX;
                }
            }
        }
    }
}

/// The marks of one lane. The excess keeps the lanes apart in the cache.
const STRIDE: usize = (1 << 16) + 17 * 64;

/// A set of values for each lane, with 255 for a member.
pub(super) struct SeenValues(Box<[u8; LANES * STRIDE]>);

impl SeenValues {
    pub(super) fn new() -> Self {
        Self(vec![0; LANES * STRIDE].try_into().expect("the same length"))
    }

    /// Empties the sets below `bound`.
    pub(super) fn clear(&mut self, bound: usize) {
        self.0.chunks_mut(STRIDE).for_each(|lane| lane[..bound].fill(0));
    }

    pub(super) fn insert(&mut self, lane: usize, value: u16) {
        self.0[lane * STRIDE + usize::from(value)] = u8::MAX;
    }
}

/// The values below `bound`, a multiple of 64, that are missing from one lane, sixteen to a word.
pub(super) struct Missing<'a> {
    pub(super) marks: &'a SeenValues,
    pub(super) lane: usize,
    pub(super) bound: usize,
}

impl Kernel for Missing<'_> {
    type Output = Vec<u16>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<u16> {
        let mut missing = vec![0; self.bound / 16];
        let marks = self.marks.0[self.lane * STRIDE..].chunks_exact(V::LANES);
        for (missing, marks) in missing.chunks_exact_mut(V::LANES / 16).zip(marks) {
            let found = V::load(marks).top_bits();
            for (index, missing) in missing.iter_mut().enumerate() {
                *missing = !(found >> (16 * index)) as u16;
            }
        }
        missing
    }
}
