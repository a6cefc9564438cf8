//! The values of the splits of one size into two heaps: `{G(i) xor G(size - i)}`.
//!
//! The first pairs are marked one by one, since most of them bring a new value. Soon hardly any
//! does, and the rest are sifted a vector at a time through a table of the values still missing.

use std::ops::Range;

use upstar_base::{Limits, Stop};

use super::mirror::Mirror;
use super::sift::{self, PAGE, Sift, WINDOW};
use crate::simd::Simd;
use crate::table::{StoredValue, ValueTable, with_values};
use crate::value_set::ValueSet;

/// Pairs marked one by one, for each value up to the largest.
const MARKED_PER_VALUE: usize = 3;

/// The nim-sums of some splits. The set is complete below `sure_below`, and may have gaps above.
#[derive(Default)]
pub(super) struct Splits {
    pub(super) values: ValueSet,
    pub(super) sure_below: usize,
}

/// The values so far, in the layout that sifting reads.
pub(super) struct Splitter {
    simd: Simd,
    largest: usize,
    /// How many heaps have been taken in.
    heaps: usize,
    mirror: Mirror,
}

impl Splitter {
    pub(super) fn new(simd: Simd) -> Self {
        Self { simd, largest: 0, heaps: 0, mirror: Mirror::new(sift::bytes) }
    }

    pub(super) fn largest(&self) -> usize {
        self.largest
    }

    /// A power of two above every nim-sum of the values, and at least 64.
    pub(super) fn bound(&self) -> usize {
        (self.largest + 1).next_power_of_two().max(64)
    }

    /// Takes in the values that are new in the table.
    pub(super) fn catch_up(&mut self, table: &ValueTable, limits: &Limits) -> Result<(), Stop> {
        if let ValueTable::Narrow(values) = table
            && self.simd.has_shuffles()
        {
            self.mirror.catch_up(values, limits)?;
        }
        self.largest = self.largest.max(table.largest_from(self.heaps));
        self.heaps = table.len();
        Ok(())
    }

    pub(super) fn all_splits(&self, table: &ValueTable, size: usize) -> ValueSet {
        self.splits(table, size, 1..size / 2 + 1, usize::MAX).values
    }

    /// The splits of `size` whose smaller part is in `parts`, of heaps that have been taken in.
    pub(super) fn splits(
        &self,
        table: &ValueTable,
        size: usize,
        parts: Range<usize>,
        sure_below: usize,
    ) -> Splits {
        let marked = parts.start + (MARKED_PER_VALUE * self.largest).max(sift::STEP);
        let values = match table {
            ValueTable::Narrow(values) if self.simd.has_shuffles() && marked < parts.end => values,
            _ => {
                let values = with_values!(table, values => mark(values, size, parts, self.bound()));
                return Splits { values, sure_below: usize::MAX };
            }
        };
        let mut found = mark(values, size, parts.start..marked, self.bound());
        let (mut start, mut hits) = (marked, Vec::new());
        let end = sure_below.min(self.bound());
        while start < parts.end {
            let next = (start + start / 2).min(start + sift::MOST_PAIRS).min(parts.end);
            // Overlapping the pairs before makes the length whole steps.
            let chunk = next - (next - start).next_multiple_of(sift::STEP)..next;
            let mut first = found.first_missing(0);
            while first < end {
                let window = first - first % WINDOW;
                self.sift(size, chunk.clone(), window..end, &found, &mut hits);
                for part in hits.iter().map(|&hit| next - 1 - usize::from(hit)) {
                    found.insert(usize::from(values[part] ^ values[size - part]));
                }
                first = found.first_missing(window + WINDOW);
            }
            start = next;
        }
        Splits { values: found, sure_below }
    }

    /// Sets `hits` to the `parts`, counted from the last, whose splits have a value that is among
    /// the first window of those `sought` and has not been `found`.
    fn sift(
        &self,
        size: usize,
        parts: Range<usize>,
        sought: Range<usize>,
        found: &ValueSet,
        hits: &mut Vec<u16>,
    ) {
        let (forward, backward) = (self.mirror.forward(), self.mirror.backward());
        self.simd.run_shuffling(Sift {
            small: backward.slices(backward.len() - parts.end, parts.len()),
            large: forward.slices(size + 1 - parts.end, parts.len()),
            found,
            window: sought.start,
            pages: sought.len().min(WINDOW).div_ceil(PAGE),
            largest: self.largest,
            hits,
        });
    }
}

/// The plain loop, which marks each pair's value.
fn mark<T: StoredValue>(values: &[T], size: usize, parts: Range<usize>, bound: usize) -> ValueSet {
    let mut marks = vec![[0; 64]; bound / 64];
    if !parts.is_empty() {
        let marks = &mut marks.as_flattened_mut()[..=bound - 1];
        let large = &values[size + 1 - parts.end..=size - parts.start];
        let (mut small, mut large) = (values[parts].chunks_exact(8), large.rchunks_exact(8));
        let mut mark_all = |small: &[T], large: &[T]| {
            for (a, b) in small.iter().zip(large.iter().rev()) {
                marks[(a.value() ^ b.value()) & (bound - 1)] = 1;
            }
        };
        small.by_ref().zip(large.by_ref()).for_each(|(small, large)| mark_all(small, large));
        mark_all(small.remainder(), large.remainder());
    }
    ValueSet::from_marks(&marks)
}
