//! One batch of heaps: what any thread prepares for a group of them, and what is left to do in order.
//!
//! A split's small part decides who deals with it. The *near* parts are added in order, since the
//! large part may not be known any sooner. The other parts up to the batch's length, its *edge*, are
//! marked. Past those the large part precedes the batch, and the split is scanned.

use std::ops::Range;

use super::Elimination;
use super::candidates::Candidates;
use super::scan::{CyclicScan, ScanSegment};
use crate::method::marks::{LANES, Marks, Term, unite};
use crate::method::mirror::ALIGNMENT;
use crate::method::pipeline::Job;

/// The heaps that one thread scans together, so that they share the cache.
pub(super) const GROUP: usize = 32;

pub(super) struct Batch<'a> {
    method: &'a Elimination,
    values: &'a [u16],
    heaps: Range<usize>,
    /// The first part that is not near.
    near: usize,
    edge: Vec<Term>,
    /// The rare parts and the priority parts past the edge.
    marked: [&'a [Term]; 2],
    /// The small parts that are scanned.
    scanned: Range<usize>,
    /// A power of two above every value, and at least 64.
    bound: usize,
    /// The values that no scan need seek, sixteen to a word, in even heaps and in odd ones.
    common: [Vec<u16>; 2],
}

pub(super) struct HeapGroup {
    first: usize,
    pub(super) sets: Vec<Candidates>,
    pub(super) segments: Vec<ScanSegment>,
    /// The parts of the splits that gave a missing value.
    pub(super) finds: Vec<u32>,
}

impl<'a> Batch<'a> {
    /// A group is prepared without the values of the `lead` groups before it.
    pub(super) fn new(
        method: &'a Elimination,
        values: &'a [u16],
        heaps: Range<usize>,
        lead: usize,
        largest: usize,
    ) -> Self {
        // The sizes that are marked together may start this far before a group's first heap.
        let (near, early) = ((lead + 1) * GROUP, method.rules.last_place() + LANES);
        let edge =
            (heaps.len().next_multiple_of(GROUP) + early).max(near).next_multiple_of(ALIGNMENT);
        let past_edge = |terms: &'a [Term]| {
            &terms
                [Term::nearer_than(terms, edge)..Term::nearer_than(terms, heaps.start - early + 1)]
        };
        // Going past the middle only repeats some splits.
        let last_part = (heaps.end - method.places[0]) / 2;
        let bound = (largest + 1).next_power_of_two().max(64);
        let common = [0, 1].map(|heap| {
            let is_common = |value| method.mask.is_some_and(|mask| mask.is_common(heap, value));
            let family = |first: usize| {
                (first..first + 16).rfold(0, |bits, value| bits << 1 | u16::from(is_common(value)))
            };
            (0..bound).step_by(16).map(family).collect()
        });
        Self {
            method,
            values,
            near,
            edge: (near..edge).map(|part| Term::new(part, values[part])).collect(),
            marked: [past_edge(&method.rare), past_edge(method.priority.chosen())],
            scanned: edge..(last_part + 1).next_multiple_of(ALIGNMENT),
            heaps,
            bound,
            common,
        }
    }

    /// The values before the batch that are paired with near parts and with the edge.
    pub(super) fn before(&self) -> &'a [u16] {
        &self.values
            [self.heaps.start - self.scanned.start - self.method.rules.last_place() - LANES..]
    }

    /// The candidates of a group's heaps, after all splits but the near ones.
    pub(super) fn prepare(&self, marks: &mut Marks, job: Job<'_>) -> HeapGroup {
        let (first, bytes) = (self.heaps.start + job.step * GROUP, self.bound / 8);
        let mut latest = self.before().to_vec();
        let skipped = self.heaps.start - latest.len();
        job.finished_from(0).for_each(|values| latest.extend(values));
        let mut options = vec![0; GROUP * bytes];
        // Digits that are close together split nearly the same sizes, which are marked once.
        for places in self.method.places.chunk_by(|a, b| b - a < GROUP) {
            let end = first + GROUP - places[0];
            let count = (GROUP + places[places.len() - 1] - places[0]).next_multiple_of(LANES);
            let mut sizes = vec![0; count * bytes];
            for (sets, size) in sizes.chunks_mut(LANES * bytes).zip((end - count..).step_by(LANES))
            {
                marks.mark(&latest, size - skipped, &self.edge);
                self.marked.iter().for_each(|terms| marks.mark(self.values, size, terms));
                marks.take(self.method.simd, sets);
            }
            for place in places {
                unite(&mut options, &sizes[(first - place - (end - count)) * bytes..]);
            }
        }
        let sets = (first..self.heaps.end).zip(options.chunks(bytes));
        let sets = sets.map(|(heap, options)| Candidates::new(options, &self.common[heap % 2]));
        let segments = ScanSegment::cover(&self.method.places, self.scanned.clone(), first);
        let mut group = HeapGroup { first, sets: sets.collect(), segments, finds: Vec::new() };
        // A near split may well eliminate the least common candidate, but seldom the next one too.
        group.sets.iter_mut().for_each(|candidates| candidates.seek_below_common(1));
        self.scan(&mut group, 0..GROUP.min(self.heaps.end - first));
        group
    }

    /// Adds the values of a group to the `latest`, which start with [`Self::before`], and gives them.
    /// A value that reaches the bound is added too, but ends the batch.
    pub(super) fn finish(
        &self,
        mut group: HeapGroup,
        latest: &mut Vec<u16>,
        finds: &mut Vec<u32>,
    ) -> Option<Vec<u16>> {
        let Elimination { moves, places, .. } = self.method;
        for index in 0..group.sets.len() {
            let (candidates, heap) = (&mut group.sets[index], latest.len());
            moves.leaving_one.iter().for_each(|place| candidates.add(latest[heap - place].into()));
            for place in places {
                let pairs =
                    self.values[1..self.near].iter().zip(latest[..heap - place].iter().rev());
                pairs.for_each(|(small, large)| candidates.add((small ^ large).into()));
            }
            candidates.seek_below_common(0);
            self.scan(&mut group, index..index + 1);
            let value = group.sets[index].least_missing();
            latest.push(value as u16);
            if value == self.bound {
                return None;
            }
        }
        finds.append(&mut group.finds);
        Some(latest[latest.len() - group.sets.len()..].to_vec())
    }

    fn scan(&self, group: &mut HeapGroup, sets: Range<usize>) {
        self.method.simd.run_shuffling(CyclicScan {
            mirror: &self.method.mirror,
            segments: &group.segments,
            bound: self.bound,
            first: group.first + sets.start,
            sets: &mut group.sets[sets],
            finds: &mut group.finds,
        });
    }
}
