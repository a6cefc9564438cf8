//! Finite octal games with no sparse space: the mex by eliminating candidates.
//!
//! Marking the splits that have a *priority part* gives most of a heap's option values, and the
//! values not marked are the candidates for its mex. The splits are then scanned cyclically, a
//! vector at a time, through a filter for the smallest candidates. Each candidate that is met is
//! eliminated, and the least is the mex once it has survived a full pass.
//!
//! A batch of heaps is scanned together, over the splits whose parts were known before the batch,
//! so that they share the cache or can be given to threads. The other moves are added in order.

mod candidates;
mod nibbles;
mod priority;
mod scan;

use std::ops::Range;

use rayon::prelude::*;
use upstar_base::{Limits, Stop};

use self::candidates::Candidates;
use self::priority::{LANES, Missing, PriorityParts, SeenValues};
use self::scan::{CyclicScan, SEGMENT, ScanSegment};
use super::mirror::{ALIGNMENT, Mirror};
use super::{FIRST_SHARED, Unsplit, step};
use crate::rules::HeapRules;
use crate::simd::Simd;
use crate::table::ValueTable;

/// The heaps that one thread scans together.
const GROUP: usize = 32;
const MOST_GROUPS: usize = 8;
/// Pairs marked one by one, for each value up to the largest.
const MARKED_A_VALUE: usize = 6;

/// The method's state between batches. All of it is derived from the table of values, and what it
/// learns (the priority parts) affects the speed but never a value.
pub(super) struct Elimination {
    rules: HeapRules,
    simd: Simd,
    moves: Unsplit,
    /// The places of the splitting digits.
    places: Vec<usize>,
    mirror: Mirror,
    /// One table of marks for each group.
    marks: Vec<SeenValues>,
    priority: PriorityParts,
}

impl Elimination {
    pub(super) fn new(rules: &HeapRules, simd: Simd) -> Self {
        Self {
            rules: rules.clone(),
            simd,
            moves: Unsplit::new(rules),
            places: rules.places_leaving(2),
            mirror: Mirror::new(nibbles::bytes),
            marks: Vec::new(),
            priority: PriorityParts::default(),
        }
    }

    /// About how many cycles this heap costs, if it can be done this way.
    pub(super) fn cost(rules: &HeapRules, heap: usize, largest: usize, simd: Simd) -> Option<f64> {
        let pairs = (rules.places_leaving(2).len() * heap / 2) as f64;
        let cost = 1000.0 + 12.0 * largest as f64 + pairs * 4.0 / simd.lanes() as f64;
        let has_segments =
            heap > 2 * (rules.last_place() + SEGMENT + GROUP * MOST_GROUPS + ALIGNMENT);
        // Grundy's game forbids equal parts, and a priority part might be half of the heap.
        let allows_halves = !rules.splits_unequally();
        (simd.has_shuffles() && has_segments && allows_halves && largest < nibbles::BOUND)
            .then_some(cost)
    }

    /// Adds some values. Returns `false`, and adds none, once a value reaches [`nibbles::BOUND`].
    pub(super) fn advance(
        &mut self,
        table: &mut ValueTable,
        end: usize,
        mut largest: usize,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let pool = if table.len() < FIRST_SHARED { None } else { limits.pool() };
        let groups = pool.map_or(1, |pool| pool.current_num_threads().min(MOST_GROUPS));
        let heaps = step(table, end, self.places.len() * table.len() / 8 + 16 * largest);
        let mut marks = std::mem::take(&mut self.marks);
        marks.resize_with(groups, SeenValues::new);
        while let ValueTable::Narrow(values) = &*table
            && values.len() < heaps.end
            && largest < nibbles::BOUND
        {
            self.mirror.catch_up(values, limits)?;
            // A priority part and the rest of the heap must both be known before the batch.
            let eligible = MOST_GROUPS * GROUP + LANES..values.len() - self.rules.last_place();
            let count = (MARKED_A_VALUE * largest / self.places.len()).min(values.len() / 2);
            self.priority.review(values, eligible, count);
            let batch = EliminationBatch::new(
                self,
                values.len()..end.min(values.len() + groups * GROUP),
                largest,
            );
            let start = |(group, marks): (usize, &mut SeenValues)| batch.start(table, group, marks);
            let sets: Vec<Vec<Candidates>> = match pool {
                Some(pool) => {
                    pool.install(|| marks.par_iter_mut().enumerate().map(start).collect())
                }
                None => marks.iter_mut().enumerate().map(start).collect(),
            };
            let mut sets: Vec<Candidates> = sets.into_iter().flatten().collect();
            for candidates in &mut sets {
                let value = batch.finish(table, candidates);
                table.push(value)?;
                largest = largest.max(value);
            }
            let finds = sets.iter().flat_map(|candidates| &candidates.finds);
            finds.for_each(|&part| self.priority.credit(part as usize));
        }
        self.marks = marks;
        Ok(table.len() > heaps.start)
    }
}

struct EliminationBatch<'a> {
    method: &'a Elimination,
    heaps: Range<usize>,
    /// The smaller parts that the segments cover. Their larger parts all precede the batch.
    parts: Range<usize>,
    segments: Vec<ScanSegment>,
    /// A power of two above every nim-sum of the heaps before the batch, and at least 64.
    bound: usize,
}

impl<'a> EliminationBatch<'a> {
    fn new(method: &'a Elimination, heaps: Range<usize>, largest: usize) -> Self {
        // Going past the middle only repeats some splits.
        let last_part = (heaps.end - method.places[0]) / 2;
        let parts =
            heaps.len().next_multiple_of(ALIGNMENT)..(last_part + 1).next_multiple_of(ALIGNMENT);
        let segments = ScanSegment::cover(&method.places, parts.clone(), heaps.start);
        let bound = (largest + 1).next_power_of_two().max(64);
        Self { method, heaps, parts, segments, bound }
    }

    /// The candidates of a group's heaps, after the splits into heaps before the batch.
    fn start(&self, table: &ValueTable, group: usize, marks: &mut SeenValues) -> Vec<Candidates> {
        let ValueTable::Narrow(values) = table else {
            unreachable!("a batch starts with small values")
        };
        let first = self.heaps.start + group * GROUP;
        let heaps = first..self.heaps.end.min(first + GROUP);
        let mut sets = Vec::with_capacity(GROUP);
        for first in heaps.clone().step_by(LANES) {
            marks.clear(self.bound);
            for place in &self.method.places {
                self.method.priority.mark(values, first - place, marks);
            }
            for (lane, heap) in (first..heaps.end.min(first + LANES)).enumerate() {
                self.mark_edges(values, heap, |value| marks.insert(lane, value));
                let missing = Missing { marks, lane, bound: self.bound };
                sets.push(Candidates::new(self.method.simd.run_shuffling(missing)));
            }
        }
        self.scan(first, &mut sets);
        sets
    }

    /// The splits into heaps before the batch that no segment covers.
    fn mark_edges(&self, values: &[u16], heap: usize, mut mark: impl FnMut(u16)) {
        for size in self.method.places.iter().map(|place| heap - place) {
            for part in size.saturating_sub(values.len()) + 1..self.parts.start {
                mark(values[part] ^ values[size - part]);
            }
        }
    }

    /// The value of the next heap, given what [`Self::start`] found.
    fn finish(&self, table: &ValueTable, candidates: &mut Candidates) -> usize {
        let heap = table.len();
        self.method.moves.options(table, heap).for_each(|value| candidates.add(value));
        for place in &self.method.places {
            let size = heap - place;
            for part in 1..=size.saturating_sub(self.heaps.start) {
                candidates.add(table.get(part) ^ table.get(size - part));
            }
        }
        self.scan(heap, std::slice::from_mut(candidates));
        candidates.least_missing()
    }

    fn scan(&self, first: usize, sets: &mut [Candidates]) {
        let (mirror, segments, bound) = (&self.method.mirror, &self.segments[..], self.bound);
        self.method.simd.run_shuffling(CyclicScan { mirror, segments, bound, first, sets });
    }
}

#[cfg(test)]
mod tests;
