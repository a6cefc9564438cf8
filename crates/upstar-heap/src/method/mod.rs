//! The ways to compute the next nim-values, one for each shape of rules.

mod all_but;
mod dense;
mod elimination;
mod general;
mod marks;
mod mirror;
mod octal;
mod pipeline;
mod sift;
mod sparse;
mod splits;
mod subtraction;

use upstar_base::{Limits, Stop};

use self::all_but::AllBut;
use self::general::General;
use self::octal::Octal;
pub(super) use self::sparse::{Doubt, READING, Replay, Sliding};
use self::subtraction::Subtraction;
use super::listed::mex;
use super::rarity::Tally;
use super::rules::HeapRules;
use super::simd::Simd;
use super::table::ValueTable;

/// About how many processor cycles a method works between checks of the limits.
const CYCLES_PER_STEP: usize = 30_000_000;
/// Below this heap, sharing the work among threads costs more than it saves.
const FIRST_SHARED: usize = 8192;

/// The method that suits some rules, with its working state. The state is derived from the table of
/// values, so any method can start on a table that is partly filled.
pub(super) enum SequenceMethod {
    Subtraction(Subtraction),
    AllBut(AllBut),
    Octal(Box<Octal>),
    General(Box<General>),
    Listed(HeapRules),
}

impl SequenceMethod {
    pub(super) fn new(rules: &HeapRules, simd: Simd) -> Self {
        if rules.list().is_some() {
            Self::Listed(rules.clone())
        } else if rules.is_all_but() {
            Self::AllBut(AllBut::new(rules.excluded()))
        } else if rules.has_rare_heaps() {
            Self::Octal(Box::new(Octal::new(rules, simd)))
        } else if rules.may_have_saltus() {
            Self::General(Box::new(General::new(rules, simd)))
        } else {
            Self::Subtraction(Subtraction::new(rules))
        }
    }

    /// Adds at least one value, for heaps below `end`. `largest` is the largest value in the table.
    pub(super) fn advance(
        &mut self,
        table: &mut ValueTable,
        end: usize,
        largest: usize,
        limits: &Limits,
    ) -> Result<(), Stop> {
        match self {
            Self::Subtraction(method) => method.advance(table, end),
            Self::AllBut(method) => method.advance(table, end),
            Self::Octal(method) => method.advance(table, end, largest, limits),
            Self::General(method) => method.advance(table, end, limits),
            Self::Listed(rules) => table.push(mex(table, rules.listed_moves(table.len() as u64))),
        }
    }

    /// Counts the values that the tally lacks.
    pub(super) fn update_tally(&mut self, table: &ValueTable, largest: usize) {
        if let (Self::Octal(method), ValueTable::Narrow(values)) = (self, table) {
            method.tally.count(values, largest);
        }
    }

    /// The values counted so far, in games that have rare heaps.
    pub(super) fn tally(&self) -> Option<&Tally> {
        match self {
            Self::Octal(method) => Some(&method.tally),
            _ => None,
        }
    }
}

/// The heaps of one step, from the table's end, when each costs about this many cycles.
fn step(table: &ValueTable, end: usize, cycles_a_heap: usize) -> std::ops::Range<usize> {
    table.len()..end.min(table.len() + 1 + CYCLES_PER_STEP / cycles_a_heap.max(1))
}

/// The moves that leave no heap or one.
struct Unsplit {
    leaving_none: Vec<usize>,
    leaving_one: Vec<usize>,
}

impl Unsplit {
    fn new(rules: &HeapRules) -> Self {
        Self { leaving_none: rules.places_leaving(0), leaving_one: rules.places_leaving(1) }
    }

    /// The nim-values of the options that these moves give this heap.
    fn options(&self, table: &ValueTable, heap: usize) -> impl Iterator<Item = usize> {
        let taken = self.leaving_one.iter().take_while(move |&&taken| taken < heap);
        let emptied = self.leaving_none.binary_search(&heap).ok().map(|_| 0);
        taken.map(move |taken| table.get(heap - taken)).chain(emptied)
    }
}
