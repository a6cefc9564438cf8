//! Who wins a sum of partizan positions, without its value.
//!
//! The search splits each position into parts, cancels a part against its negative, and replaces
//! small parts by their values. It tries the margins of all options, and then looks them all up,
//! before it descends into any. A sum is always held with Left to move, so a sum and its negative
//! share an entry.

mod layers;
mod margin_sum;
mod packed;
mod search;
mod sum;
#[cfg(test)]
mod tests;

use upstar_base::{Stop, Table};
use upstar_value::{Player, Store, Value};

use self::layers::{Layers, PieceMargins};
use self::packed::Packed;
use self::sum::ValueAllowance;
use super::transpositions::Transpositions;
use super::workers::{self, Workers};
use crate::rules::Ruleset;

/// Positions and a value, and who starts in their sum.
pub(super) struct SumQuestion<P> {
    pub(super) positions: Vec<P>,
    pub(super) plus: Value,
    pub(super) player: Player,
    /// Whether another search has found the values of larger parts than the solver asks for.
    pub(super) knows_large_parts: bool,
}

/// What the solver keeps from one question to the next.
pub(super) struct Solved<P> {
    /// 1 for each sum that Left wins moving first, and 0 for each that she loses.
    wins: Transpositions<Packed<P>>,
    local: Local<P>,
    helpers: u32,
}

/// What goes with one thread's store.
#[derive(Clone)]
struct Local<P> {
    allowance: ValueAllowance,
    /// The sum of each two values that have met, if it is cheap.
    sums: Table<u64>,
    pieces: PieceMargins<P>,
    /// Room in which to cut a position for each player.
    layers: Box<[Layers<P>; 2]>,
    /// A helper's number, and the first handle that is its own.
    helper: Option<(u32, u32)>,
}

impl<P> Default for Solved<P> {
    fn default() -> Self {
        let (allowance, sums, pieces, layers) = Default::default();
        let local = Local { allowance, sums, pieces, layers, helper: None };
        Self { wins: Transpositions::default(), local, helpers: 0 }
    }
}

impl<P: Clone + Eq + std::hash::Hash> Solved<P> {
    pub(super) fn is_small(&self, size: usize) -> bool {
        size <= self.local.allowance.small
    }

    /// Whether the player wins. `values` has those of the parts that are known.
    pub(super) fn wins_first(
        &mut self,
        rules: &impl Ruleset<Position = P>,
        values: &mut Table<P>,
        question: &SumQuestion<P>,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let Self { wins, local, .. } = self;
        workers::alone(wins, store, |workers, store| {
            Solver { rules, values, local, workers }.answer(question, store)
        })
    }

    /// The same, on all threads. A helper starts with a copy of the store, so that the handles so
    /// far mean the same to all.
    pub(super) fn wins_first_together(
        &mut self,
        rules: &(impl Ruleset<Position = P> + Sync),
        values: &mut Table<P>,
        question: &SumQuestion<P>,
        store: &mut Store,
    ) -> Result<bool, Stop>
    where
        P: Send + Sync,
    {
        let mut own =
            (std::mem::take(values), std::mem::replace(&mut self.local, Self::default().local));
        let fork = |(values, local): &mut (Table<P>, Local<P>), store: &Store| {
            store.limits().afford(2 * (values.bytes() + local.sums.bytes() + store.bytes()))?;
            self.helpers += 1;
            let local =
                Local { helper: Some((self.helpers, store.next_handle())), ..local.clone() };
            Ok(((values.clone(), local), store.fork()))
        };
        let wins =
            workers::together(&mut self.wins, (&mut own, store), fork, |workers, own, store| {
                Solver { rules, values: &mut own.0, local: &mut own.1, workers }
                    .answer(question, store)
            });
        (*values, self.local) = own;
        wins
    }
}

struct Solver<'a, R: Ruleset> {
    rules: &'a R,
    values: &'a mut Table<R::Position>,
    local: &'a mut Local<R::Position>,
    workers: &'a Workers<'a, Packed<R::Position>>,
}
