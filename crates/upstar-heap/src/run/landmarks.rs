//! *Landmarks*: short stretches of a long run's values, kept at even distances. They detect a
//! cycle, and any value can be recomputed from the landmark before it.
//!
//! A *state* is `width` consecutive values, enough to determine all later guesses, and is named by
//! the heap after them. A landmark holds `stride` consecutive states, and every `stride` heaps the
//! current state is looked up among them all. So a cycle is seen in its first repetition after a
//! landmark, for the price of one hash a stride.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
/// The landmarks together hold about this many values at most.
const MOST_VALUES: usize = 1 << 22;

/// The landmarks of a run, with an index of their states. When they grow too many, every other is dropped.
pub(super) struct Landmarks {
    width: usize,
    /// A power of two, as the spacing is.
    stride: usize,
    pub(super) kept: Stretches,
    /// A state for each hash.
    states: HashMap<u64, u64>,
}

/// The values of the landmarks, as a checkpoint holds them. Each has `width + stride`.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Stretches {
    /// Landmark `i` ends before heap `spacing * (i + 1)`.
    pub(super) spacing: u64,
    pub(super) stretches: Vec<Vec<u16>>,
}

impl Landmarks {
    pub(super) fn new(width: usize, depth: usize) -> Self {
        let stride = (width / 4).clamp(1 << 12, 1 << 16).next_power_of_two().min(depth / 4);
        let kept = Stretches { spacing: depth as u64, stretches: Vec::new() };
        Self { width, stride, kept, states: HashMap::new() }
    }

    /// Adopts the landmarks of a checkpoint at heap `end`, or `None` if their shape is wrong.
    pub(super) fn with(mut self, kept: Stretches, end: u64) -> Option<Self> {
        let Stretches { spacing, stretches } = &kept;
        let is_whole = stretches.iter().all(|stretch| stretch.len() == self.width + self.stride);
        let fits = spacing.is_power_of_two() && *spacing >= self.kept.spacing;
        (is_whole && fits && stretches.len() as u64 == end / spacing).then(|| {
            self.kept = kept;
            (0..self.kept.stretches.len()).for_each(|index| self.enter(index));
            self
        })
    }

    /// Takes in the heaps after `from`, through the end of the `latest` values before heap `end`.
    /// Gives the first two equal states that it finds.
    pub(super) fn take_in(&mut self, from: u64, latest: &[u16], end: u64) -> Option<[u64; 2]> {
        let mut found = None;
        for heap in ((from + 1).next_multiple_of(self.stride as u64)..=end).step_by(self.stride) {
            let values = &latest[..latest.len() - (end - heap) as usize];
            if heap.is_multiple_of(self.kept.spacing) {
                self.add(&values[values.len() - self.width - self.stride..]);
            }
            if found.is_none() && !self.states.is_empty() {
                let state = &values[values.len() - self.width..];
                let earlier =
                    self.states.get(&hash(state)).filter(|&&earlier| self.state(earlier) == state);
                found = earlier.map(|&earlier| [earlier, heap]);
            }
        }
        found
    }

    /// The last landmark whose final state starts no later than this heap: its end, and that state.
    pub(super) fn before(&self, heap: u64) -> Option<(u64, &[u16])> {
        self.each().take_while(|&(end, _)| end <= heap + self.width as u64).last()
    }

    /// The end of each landmark, with its final state.
    pub(super) fn each(&self) -> impl Iterator<Item = (u64, &[u16])> {
        let ends = (1..).map(|count| count * self.kept.spacing);
        ends.zip(self.kept.stretches.iter().map(|stretch| &stretch[self.stride..]))
    }

    /// One of the states that are entered.
    fn state(&self, heap: u64) -> &[u16] {
        let (index, early) =
            (heap / self.kept.spacing, self.kept.spacing - heap % self.kept.spacing);
        &self.kept.stretches[index as usize][self.stride - early as usize..][..self.width]
    }

    fn add(&mut self, stretch: &[u16]) {
        let Stretches { spacing, stretches } = &mut self.kept;
        stretches.push(stretch.to_vec());
        let mut new = stretches.len() - 1..stretches.len();
        if stretches.len() >= (MOST_VALUES / stretch.len()).clamp(8, 128) / 2 * 2 {
            *stretches = std::mem::take(stretches).into_iter().skip(1).step_by(2).collect();
            (*spacing, new) = (2 * *spacing, 0..stretches.len());
            self.states.clear();
        }
        new.for_each(|index| self.enter(index));
    }

    /// Enters all the states of a landmark but its final one.
    fn enter(&mut self, index: usize) {
        let stretch = &self.kept.stretches[index];
        let first = self.kept.spacing * (index as u64 + 1) - self.stride as u64;
        let (mut sum, oldest) =
            (hash(&stretch[..self.width]), MULTIPLIER.wrapping_pow(self.width as u32));
        for (heap, (&old, &new)) in (first..).zip(stretch.iter().zip(&stretch[self.width..])) {
            self.states.insert(sum, heap);
            sum = append(sum, &new).wrapping_sub(oldest.wrapping_mul(old.into()));
        }
    }
}

/// A polynomial hash, taken sixteen values at a time so that the multiplications can overlap.
fn hash(state: &[u16]) -> u64 {
    let (runs, rest) = state.as_chunks::<16>();
    let join = |sum: u64, run: &[u16; 16]| {
        sum.wrapping_mul(const { MULTIPLIER.wrapping_pow(16) })
            .wrapping_add(run.iter().fold(0, append))
    };
    rest.iter().fold(runs.iter().fold(0, join), append)
}

#[inline]
fn append(sum: u64, &value: &u16) -> u64 {
    sum.wrapping_mul(MULTIPLIER).wrapping_add(value.into())
}
