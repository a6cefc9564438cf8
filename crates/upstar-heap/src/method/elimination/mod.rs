//! Finite octal games with no sparse space: the mex by eliminating candidates.
//!
//! Marking the splits that have a *priority part* gives most of a heap's option values, and the
//! values not marked are the candidates for its mex. The splits are then scanned cyclically, a
//! vector at a time, through a filter for the smallest candidates. Each candidate that is met is
//! eliminated, and the least is the mex once it has survived a full pass.
//!
//! If few heaps are [rare](crate::rarity), all their splits are marked too. Then a common candidate
//! is certainly no option, and only the rare ones below it are sought.
//!
//! Any thread can do all this for a group of heaps, over the splits whose parts are known by then.
//! The few other moves are added in order.

mod batch;
mod candidates;
mod nibbles;
mod priority;
mod scan;

use upstar_base::{Limits, Stop};

use self::batch::{Batch, GROUP};
use self::priority::PriorityParts;
use super::marks::{Marks, Term};
use super::mirror::Mirror;
use super::{FIRST_SHARED, Unsplit, pipeline, step};
use crate::rarity::Mask;
use crate::rules::HeapRules;
use crate::simd::Simd;
use crate::table::ValueTable;

/// The groups in a batch for each thread. More would leave threads idle less often, between batches.
/// But every small part up to a batch's length must be marked, which costs more than to scan it.
const GROUPS_PER_THREAD: usize = 8;
/// The first heap at which the splits are enough for the scan, in a short code.
const FIRST_HEAP: usize = 1600;

/// The method's state between batches. All of it is derived from the table of values, and what it
/// learns (the priority parts) affects the speed but never a value.
pub(super) struct Elimination {
    rules: HeapRules,
    simd: Simd,
    moves: Unsplit,
    /// The places of the splitting digits.
    places: Vec<usize>,
    mirror: Mirror,
    /// One table of marks for each thread.
    marks: Vec<Marks>,
    priority: PriorityParts,
    /// The mask whose rare heaps are all marked, if any.
    mask: Option<Mask>,
    /// Those heaps with their values, as terms of the size that is split.
    rare: Vec<Term>,
    /// The first heap that has not been looked at for that list.
    listed: usize,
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
            mask: None,
            rare: Vec::new(),
            listed: 1,
        }
    }

    /// About how many cycles this heap costs, if it can be done this way. If rare heaps are to be
    /// marked, `rare` has their number and their share of the latest heaps.
    pub(super) fn cost(
        (rules, simd): (&HeapRules, Simd),
        heap: usize,
        largest: usize,
        rare: Option<(usize, f64)>,
    ) -> Option<f64> {
        let places = rules.places_leaving(2).len() as f64;
        let pass = places * heap as f64 * 2.0 / simd.lanes() as f64;
        let priority = 12.0 * largest as f64 / places.sqrt();
        let splits = rare.map_or(priority + pass, |(count, share)| {
            priority / 2.0 + 1.5 * count as f64 + (share + 0.1) * pass
        });
        // Grundy's game forbids equal parts, and a marked part might be half of the heap.
        let is_possible = heap >= FIRST_HEAP + 4 * rules.last_place() && !rules.splits_unequally();
        (simd.has_shuffles() && is_possible && largest < nibbles::BOUND).then_some(1000.0 + splits)
    }

    /// Marks the rare heaps of this mask from now on, or none.
    pub(super) fn follow(&mut self, mask: Option<Mask>) {
        if self.mask != mask {
            (self.mask, self.rare, self.listed) = (mask, Vec::new(), 1);
        }
    }

    /// Adds some values. Returns `false`, and adds none, once a value reaches [`nibbles::BOUND`].
    pub(super) fn advance(
        &mut self,
        table: &mut ValueTable,
        end: usize,
        mut largest: usize,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let heaps = step(table, end, self.places.len() * table.len() / 16 + 8 * largest);
        let ValueTable::Narrow(values) = table else { return Ok(false) };
        let pool = if values.len() < FIRST_SHARED { None } else { limits.pool() };
        let mut add_batches = || {
            while values.len() < heaps.end && largest < nibbles::BOUND {
                let added = self.next_values(values, end, largest, limits, pool)?;
                largest = added.iter().fold(largest, |most, &value| most.max(value.into()));
                values.extend(added);
            }
            Ok(values.len() > heaps.start)
        };
        match pool {
            Some(pool) => pool.install(add_batches),
            None => add_batches(),
        }
    }

    /// The values of a batch short of heap `end`.
    fn next_values(
        &mut self,
        values: &[u16],
        end: usize,
        largest: usize,
        limits: &Limits,
        pool: Option<&rayon::ThreadPool>,
    ) -> Result<Vec<u16>, Stop> {
        limits.check()?;
        self.mirror.catch_up(values, limits)?;
        if let Some(mask) = self.mask {
            let heaps = values.iter().enumerate().skip(self.listed);
            let rare = heaps.filter(|&(heap, &value)| !mask.is_common(heap, value.into()));
            self.rare.extend(rare.map(|(heap, &value)| Term::new(heap, value)));
            self.listed = values.len();
        }
        let room = values.len() / (8 * GROUP * GROUPS_PER_THREAD);
        let threads = pool.map_or(1, |pool| pool.current_num_threads().min(room.max(1)));
        let heaps = values.len()..end.min(values.len() + threads * GROUPS_PER_THREAD * GROUP);
        let lead = if threads > 1 { threads } else { 0 };
        self.priority.review(values, largest, self.places.len(), self.mask);

        let mut marks = std::mem::take(&mut self.marks);
        marks.resize_with(marks.len().max(threads), Marks::new);
        let batch = Batch::new(self, values, heaps.clone(), lead, largest);
        let (mut latest, mut finds) = (batch.before().to_vec(), Vec::new());
        pipeline::run(
            heaps.len().div_ceil(GROUP),
            &[lead],
            (pool, &mut marks[..threads]),
            |marks, job| batch.prepare(marks, job),
            |_, _, mut groups| batch.finish(groups.pop()?, &mut latest, &mut finds),
        );
        let added = latest.split_off(batch.before().len());
        finds.into_iter().for_each(|part| self.priority.credit(part as usize));
        self.marks = marks;
        Ok(added)
    }
}

#[cfg(test)]
mod tests;
