//! Who wins a sum of partizan positions, without its value.
//!
//! The search splits each position into parts, cancels a part against its negative, and replaces
//! small parts by their values. Before it descends into any option, it tries to settle each by its
//! [margins](upstar_value::Margin), which are cheap bounds, and then by the transposition table. A
//! sum with Right to move is negated, so Left is to move at every node.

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

/// Does `player`, moving first, win the sum of `positions` and `plus`?
pub(super) struct SumQuestion<P> {
    pub(super) positions: Vec<P>,
    pub(super) plus: Value,
    pub(super) player: Player,
    /// Whether the table of values may hold large parts, so that every part is worth looking up.
    pub(super) knows_large_parts: bool,
}

/// The outcomes proved so far, and the calling thread's caches. A key with a handle that a helper
/// thread made also carries that helper's number, which is never reused, so no other thread matches
/// it.
pub(super) struct Solved<P> {
    /// 1 for each sum that Left wins moving first, and 0 for each that she loses.
    wins: Transpositions<Packed<P>>,
    local: Local<P>,
    helpers: u32,
}

/// One thread's caches and scratch space. Their handles belong to that thread's store.
#[derive(Clone)]
struct Local<P> {
    allowance: ValueAllowance,
    /// For each pair of handles tried, the handle of their sum, or a mark that it is too costly.
    sums: Table<u64>,
    pieces: PieceMargins<P>,
    /// Scratch space for cutting a position, one for each player.
    layers: Box<[Layers<P>; 2]>,
    /// On a helper thread: its number, and the first handle made after its store was forked.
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

    /// Answers on this thread. `values` holds the known values of parts, and gains more.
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

/// One thread's depth-first search, for one round. Each node is a sum with Left to move. Only the
/// table in `workers` is shared, and it receives only proved outcomes.
struct Solver<'a, R: Ruleset> {
    rules: &'a R,
    values: &'a mut Table<R::Position>,
    local: &'a mut Local<R::Position>,
    workers: &'a Workers<'a, Packed<R::Position>>,
}
