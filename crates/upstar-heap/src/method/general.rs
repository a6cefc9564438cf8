//! Codes with three-way splits or a repeating tail.
//!
//! The values of all splits of each size are kept as a set. A split in three is a part and a
//! split in two of the rest, and the tail's options of a heap include all those of the heap one
//! repetition earlier.

use std::collections::VecDeque;

use upstar_base::{Limits, Stop};

use super::splits::Splitter;
use super::{Unsplit, step};
use crate::rules::HeapRules;
use crate::simd::Simd;
use crate::table::ValueTable;
use crate::value_set::{ValueSet, mex};

pub(crate) struct General {
    rules: HeapRules,
    moves: Unsplit,
    /// The places in the head that leave two heaps, and those that leave three.
    splitting_places: [Vec<usize>; 2],
    splitter: Splitter,
    /// The values of the splits in two of the next heap's size and each smaller one, as far back
    /// as they are needed.
    twos: VecDeque<ValueSet>,
    /// The same for splits in three.
    threes: VecDeque<ValueSet>,
    /// For each residue of a heap modulo the tail's length: the tail's options, and their mex.
    tails: Vec<(ValueSet, usize)>,
    /// The first heap that those sets have not taken in.
    next: usize,
}

impl General {
    pub(super) fn new(rules: &HeapRules, simd: Simd) -> Self {
        Self {
            rules: rules.clone(),
            moves: Unsplit::new(rules),
            splitting_places: [2, 3].map(|heaps| rules.places_leaving(heaps)),
            splitter: Splitter::new(simd),
            twos: VecDeque::new(),
            threes: VecDeque::new(),
            tails: vec![Default::default(); rules.tail().len().max(1)],
            next: 1,
        }
    }

    pub(super) fn advance(
        &mut self,
        table: &mut ValueTable,
        end: usize,
        limits: &Limits,
    ) -> Result<(), Stop> {
        self.catch_up(table, limits)?;
        let parts = self.rules.most_parts();
        let words = self.splitter.bound() / 64;
        let splitting = [0, table.len(), table.len() * words][parts - 1];
        let digits = self.rules.last_place() + self.tails.len();
        let mut singles = Vec::new();
        for heap in step(table, end, 1000 + splitting + digits * words) {
            let tail = self.take_in(table, heap, limits)?;
            let (tail, first) = &self.tails[tail];
            let [in_two, in_three] = &self.splitting_places;
            let twos = in_two.iter().filter_map(|&taken| self.twos.get(taken));
            let threes = in_three.iter().filter_map(|&taken| self.threes.get(taken));
            singles.clear();
            singles.extend(self.moves.options(table, heap));
            table.push(mex(twos.chain(threes).chain([tail]), &singles, *first))?;
        }
        Ok(())
    }

    /// Takes in the heaps that the table began with. A tail needs the splits of every size.
    fn catch_up(&mut self, table: &ValueTable, limits: &Limits) -> Result<(), Stop> {
        let mut first = self.next;
        if self.rules.tail().is_empty() {
            first = first.max(table.len().saturating_sub(self.rules.last_place() + 2));
            self.splitter.catch_up(table, limits)?;
            self.next = self.next.max((first - first / 3).saturating_sub(2));
        }
        while self.next < table.len() {
            limits.check()?;
            if self.next < first {
                self.twos.push_front(self.splitter.all_splits(table, self.next));
                self.next += 1;
            } else {
                self.take_in(table, self.next, limits)?;
            }
        }
        Ok(())
    }

    /// Brings the sets up to this heap, and returns its index in `tails`.
    fn take_in(&mut self, table: &ValueTable, heap: usize, limits: &Limits) -> Result<usize, Stop> {
        if self.rules.most_parts() > 1 {
            self.splitter.catch_up(table, limits)?;
            self.split(table, heap);
        }
        self.next = heap + 1;
        Ok(self.add_tail_options(table, heap))
    }

    /// Records the splits of `size`, the next heap's.
    fn split(&mut self, table: &ValueTable, size: usize) {
        let needed = self.rules.last_place() + self.tails.len() + 1;
        self.twos.push_front(self.splitter.all_splits(table, size));
        if self.rules.most_parts() < 3 {
            return self.twos.truncate(needed);
        }
        // The low six bits of a value move bits within words, which is slow, so that is done once
        // for all the smallest parts that share them.
        let mut by_low_bits = vec![ValueSet::default(); self.splitter.largest().min(63) + 1];
        for smallest in 1..=size / 3 {
            let value = table.get(smallest);
            by_low_bits[value % 64].insert_sums(&self.twos[smallest], value - value % 64);
        }
        let mut threes = ValueSet::default();
        by_low_bits.iter().enumerate().for_each(|(low, sums)| threes.insert_sums(sums, low));
        self.threes.push_front(threes);
        self.threes.truncate(needed);
        self.twos.truncate(needed.max(size / 3 + 2));
    }

    /// Adds the options from the tail's first repetition to this heap's residue, and returns that.
    fn add_tail_options(&mut self, table: &ValueTable, heap: usize) -> usize {
        let class = heap % self.tails.len();
        let (options, least_missing) = &mut self.tails[class];
        for (taken, digit) in (self.rules.last_place() + 1..=heap).zip(self.rules.tail()) {
            if digit.leaves(usize::from(taken < heap)) {
                options.insert(table.get(heap - taken));
            }
            for (parts, splits) in [(2, &self.twos), (3, &self.threes)] {
                if let Some(splits) = splits.get(taken).filter(|_| digit.leaves(parts)) {
                    options.insert_sums(splits, 0);
                }
            }
        }
        *least_missing = options.first_missing(*least_missing);
        class
    }
}
