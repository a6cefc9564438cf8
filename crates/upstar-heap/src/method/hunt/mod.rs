//! Finite octal games with no good mask: the mex of every split, without collecting them all.
//!
//! A few thousand chosen pairs, marked one by one, give most values. After that a new one is seldom met,
//! and only the smallest of those missing matter. They are watched through a filter that tests a
//! vector of pairs at a time, going round and round the splits. As values are found, larger ones
//! take their place, until the least has been watched for a whole lap: that is the mex.
//!
//! A batch of heaps goes round together, on the splits whose parts were known before it, so that
//! they share the cache or can be given to threads. The few other moves are added in order.

mod lap;
mod nibbles;
mod scouts;
mod watch;

use std::ops::Range;

use rayon::prelude::*;
use upstar_base::{Limits, Stop};

use self::lap::{Laps, SEGMENT, Segment};
use self::scouts::{LANES, Missing, Scouts, SeenValues};
use self::watch::Watch;
use super::mirror::{ALIGNMENT, Mirror};
use super::{FIRST_SHARED, Unsplit, step};
use crate::rules::HeapRules;
use crate::simd::Simd;
use crate::table::ValueTable;

/// The heaps that go round together.
const TEAM: usize = 32;
/// The most teams in a batch.
const MOST_TEAMS: usize = 8;
/// Pairs marked one by one, for each value up to the largest.
const MARKED_A_VALUE: usize = 6;

pub(super) struct Hunt {
    rules: HeapRules,
    simd: Simd,
    moves: Unsplit,
    /// The places of the splitting digits.
    places: Vec<usize>,
    mirror: Mirror,
    /// One table of marks for each team.
    marks: Vec<SeenValues>,
    scouts: Scouts,
}

impl Hunt {
    pub(super) fn new(rules: &HeapRules, simd: Simd) -> Self {
        Self {
            rules: rules.clone(),
            simd,
            moves: Unsplit::new(rules),
            places: rules.places_leaving(2),
            mirror: Mirror::new(nibbles::bytes),
            marks: Vec::new(),
            scouts: Scouts::default(),
        }
    }

    /// About how many cycles this heap costs, if it can be done this way.
    pub(super) fn cost(rules: &HeapRules, heap: usize, largest: usize, simd: Simd) -> Option<f64> {
        let pairs = (rules.places_leaving(2).len() * heap / 2) as f64;
        let cost = 1000.0 + 12.0 * largest as f64 + pairs * 4.0 / simd.lanes() as f64;
        let has_segments =
            heap > 2 * (rules.last_place() + SEGMENT + TEAM * MOST_TEAMS + ALIGNMENT);
        // A scout might be half of the heap.
        let can_scout = !rules.splits_unequally();
        (simd.has_shuffles() && has_segments && can_scout && largest < nibbles::BOUND)
            .then_some(cost)
    }

    /// Adds some values. Says `false`, and adds none, when they have grown too large.
    pub(super) fn advance(
        &mut self,
        table: &mut ValueTable,
        end: usize,
        mut largest: usize,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let pool = if table.len() < FIRST_SHARED { None } else { limits.pool() };
        let teams = pool.map_or(1, |pool| pool.current_num_threads().min(MOST_TEAMS));
        let heaps = step(table, end, self.places.len() * table.len() / 8 + 16 * largest);
        let mut marks = std::mem::take(&mut self.marks);
        marks.resize_with(teams, SeenValues::new);
        while let ValueTable::Narrow(values) = &*table
            && values.len() < heaps.end
            && largest < nibbles::BOUND
        {
            self.mirror.catch_up(values, limits)?;
            // Both parts of a scout's split must be known before the batch, in every lane.
            let candidates = MOST_TEAMS * TEAM + LANES..values.len() - self.rules.last_place();
            let count = (MARKED_A_VALUE * largest / self.places.len()).min(values.len() / 2);
            self.scouts.review(values, candidates, count);
            let batch =
                HuntBatch::new(self, values.len()..end.min(values.len() + teams * TEAM), largest);
            let start = |(team, marks): (usize, &mut SeenValues)| batch.start(table, team, marks);
            let watches: Vec<Vec<Watch>> = match pool {
                Some(pool) => {
                    pool.install(|| marks.par_iter_mut().enumerate().map(start).collect())
                }
                None => marks.iter_mut().enumerate().map(start).collect(),
            };
            let mut watches: Vec<Watch> = watches.into_iter().flatten().collect();
            for watch in &mut watches {
                let value = batch.finish(table, watch);
                table.push(value)?;
                largest = largest.max(value);
            }
            let finds = watches.iter().flat_map(|watch| &watch.finds);
            finds.for_each(|&part| self.scouts.credit(part as usize));
        }
        self.marks = marks;
        Ok(table.len() > heaps.start)
    }
}

struct HuntBatch<'a> {
    hunt: &'a Hunt,
    heaps: Range<usize>,
    /// The small parts that the segments cover: every heap has them, beside a heap before the batch.
    parts: Range<usize>,
    segments: Vec<Segment>,
    /// A power of two above every nim-sum of the heaps before the batch, and at least 64.
    bound: usize,
}

impl<'a> HuntBatch<'a> {
    fn new(hunt: &'a Hunt, heaps: Range<usize>, largest: usize) -> Self {
        // Going past the middle only repeats some splits.
        let last_part = (heaps.end - hunt.places[0]) / 2;
        let parts =
            heaps.len().next_multiple_of(ALIGNMENT)..(last_part + 1).next_multiple_of(ALIGNMENT);
        let segments = Segment::cover(&hunt.places, parts.clone(), heaps.start);
        let bound = (largest + 1).next_power_of_two().max(64);
        Self { hunt, heaps, parts, segments, bound }
    }

    /// Settles a team's heaps as far as the heaps before the batch can.
    fn start(&self, table: &ValueTable, team: usize, marks: &mut SeenValues) -> Vec<Watch> {
        let ValueTable::Narrow(values) = table else {
            unreachable!("a batch starts with small values")
        };
        let first = self.heaps.start + team * TEAM;
        let heaps = first..self.heaps.end.min(first + TEAM);
        let mut watches = Vec::with_capacity(TEAM);
        for first in heaps.clone().step_by(LANES) {
            marks.clear(self.bound);
            for place in &self.hunt.places {
                self.hunt.scouts.mark(values, first - place, marks);
            }
            for (lane, heap) in (first..heaps.end.min(first + LANES)).enumerate() {
                self.mark_edges(values, heap, |value| marks.insert(lane, value));
                let missing = Missing { marks, lane, bound: self.bound };
                watches.push(Watch::new(self.hunt.simd.run_shuffling(missing)));
            }
        }
        self.go_round(first, &mut watches);
        watches
    }

    /// The splits into heaps before the batch that no segment covers.
    fn mark_edges(&self, values: &[u16], heap: usize, mut mark: impl FnMut(u16)) {
        for size in self.hunt.places.iter().map(|place| heap - place) {
            for part in size.saturating_sub(values.len()) + 1..self.parts.start {
                mark(values[part] ^ values[size - part]);
            }
        }
    }

    /// The value of the next heap, given what [`Self::start`] found.
    fn finish(&self, table: &ValueTable, watch: &mut Watch) -> usize {
        let heap = table.len();
        self.hunt.moves.options(table, heap).for_each(|value| watch.add(value));
        for place in &self.hunt.places {
            let size = heap - place;
            for part in 1..=size.saturating_sub(self.heaps.start) {
                watch.add(table.get(part) ^ table.get(size - part));
            }
        }
        self.go_round(heap, std::slice::from_mut(watch));
        watch.least_missing()
    }

    fn go_round(&self, first: usize, watches: &mut [Watch]) {
        let (mirror, segments, bound) = (&self.hunt.mirror, &self.segments[..], self.bound);
        self.hunt.simd.run_shuffling(Laps { mirror, segments, bound, first, watches });
    }
}

#[cfg(test)]
mod tests;
