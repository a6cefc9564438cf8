//! Searches that work on any [`Ruleset`].

pub(crate) mod backward;
#[cfg(test)]
mod heap_tests;
mod nimbers;
mod recent;
mod solver;
mod transpositions;
mod values;
mod workers;

use std::hash::Hash;
use std::sync::Weak;

use upstar_base::{Stop, Table, hash};
use upstar_value::{Player, Store, Value};

use self::nimbers::Nimbers;
use self::solver::SumQuestion;
use crate::rules::Ruleset;

/// Finds the values of a game's positions, and remembers those of all the parts that it meets.
///
/// Given another [`Store`] than the last time, it starts afresh. It obeys the store's limits, but
/// runs on one thread, and after a stop it goes on from what it knows. It does not notice a cycle
/// of moves, and follows one until a limit is reached or memory runs out.
///
/// See [`Ruleset`] for an example.
pub struct Evaluator<R: Ruleset> {
    rules: R,
    known: Known<R::Position>,
    /// The store that the known values belong to.
    store: Weak<()>,
}

impl<R: Ruleset> Evaluator<R> {
    /// An evaluator that knows nothing yet.
    pub fn new(rules: R) -> Self {
        Self { rules, known: Known::default(), store: Weak::new() }
    }

    /// The value of a position under normal play.
    pub fn value(&mut self, position: &R::Position, store: &mut Store) -> Result<Value, Stop> {
        self.follow(store);
        self.known.value(&self.rules, position.clone(), store)
    }

    /// Whether the player wins moving first. That is mostly far cheaper than the value.
    pub fn wins_first(
        &mut self,
        position: &R::Position,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        self.follow(store);
        self.known.wins_first(&self.rules, vec![position.clone()], Value::ZERO, player, store)
    }

    fn follow(&mut self, store: &Store) {
        if !std::mem::replace(&mut self.store, store.identity()).ptr_eq(&store.identity()) {
            self.known = Known::default();
        }
    }
}

impl<R: Ruleset> std::fmt::Debug for Evaluator<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}

/// All that searches have found about one ruleset. Every call must pass the same rules and the same
/// store, whose handles the tables hold. Only finished results are kept, so a stop spoils none.
pub struct Known<P> {
    /// The values of partizan parts, keyed by their representatives under symmetry.
    parts: Table<P>,
    nimbers: Nimbers<P>,
    sums: solver::Solved<P>,
}

impl<P> Default for Known<P> {
    fn default() -> Self {
        Self {
            parts: Table::default(),
            nimbers: Nimbers::default(),
            sums: solver::Solved::default(),
        }
    }
}

impl<P: Clone + Eq + Hash> Known<P> {
    pub(crate) fn value(
        &mut self,
        rules: &impl Ruleset<Position = P>,
        position: P,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        match rules.is_impartial() {
            true => self.nimbers.value(rules, Nimbers::alone, position, store),
            false => values::value(rules, &mut self.parts, Some(&mut self.sums), position, store),
        }
    }

    /// Whether the player, moving first, wins the sum of the positions and a value.
    pub(crate) fn wins_first(
        &mut self,
        rules: &impl Ruleset<Position = P>,
        positions: Vec<P>,
        plus: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        match rules.is_impartial() {
            true => {
                self.nimbers.wins_first(rules, Nimbers::alone, (positions, plus), player, store)
            }
            false => {
                let question = SumQuestion { positions, plus, player, knows_large_parts: false };
                self.sums.wins_first(rules, &mut self.parts, &question, store)
            }
        }
    }
}

/// The same searches, on all threads except for `partizan_value`. They are separate methods so that
/// a game compiles only those it needs.
impl<P: Clone + Eq + Hash + Send + Sync> Known<P> {
    pub fn impartial_value(
        &mut self,
        rules: &(impl Ruleset<Position = P> + Sync),
        position: P,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        self.nimbers.value(rules, Nimbers::together, position, store)
    }

    pub fn partizan_value(
        &mut self,
        rules: &impl Ruleset<Position = P>,
        position: P,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        values::value(rules, &mut self.parts, Some(&mut self.sums), position, store)
    }

    pub fn wins_impartial(
        &mut self,
        rules: &(impl Ruleset<Position = P> + Sync),
        sum: (Vec<P>, Value),
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        self.nimbers.wins_first(rules, Nimbers::together, sum, player, store)
    }

    pub fn wins_partizan(
        &mut self,
        rules: &(impl Ruleset<Position = P> + Sync),
        (positions, plus): (Vec<P>, Value),
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let question = SumQuestion { positions, plus, player, knows_large_parts: false };
        self.sums.wins_first_together(rules, &mut self.parts, &question, store)
    }
}

/// How many steps of the budget it costs to split one option of this part and look it up.
#[inline(always)]
fn effort<R: Ruleset>(rules: &R, part: &R::Position) -> u64 {
    1 + rules.size(part).min(1 << 16) as u64 / 64
}

/// A stable sort by ascending rank. Sorting integer keys is fast, and is compiled only once.
#[inline]
fn in_order<T>(ranked: Vec<(i32, T)>) -> impl Iterator<Item = T> {
    let key = |(index, &(rank, _)): (usize, &(i32, T))| i64::from(rank) << 32 | index as i64;
    let mut keys: Vec<i64> = ranked.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    let mut items: Vec<_> = ranked.into_iter().map(|(_, item)| Some(item)).collect();
    keys.into_iter().filter_map(move |key| items[key as u32 as usize].take())
}

/// A summand: a part's representative under symmetry, or its negative. Both have the same hash.
#[derive(Clone, PartialEq, Eq)]
struct Term<P> {
    hash: u64,
    is_negative: bool,
    part: P,
}

impl<P: Hash> Term<P> {
    #[inline(always)]
    fn new(rules: &impl Ruleset<Position = P>, part: P) -> Self {
        let (part, is_negative) = rules.symmetry(part).into_parts();
        Self { hash: hash(&part), is_negative, part }
    }
}

impl<P> Term<P> {
    /// The side that `player` plays in `part`: the opposite one if the term is negated.
    #[inline(always)]
    fn role(&self, player: Player) -> Player {
        if self.is_negative { !player } else { player }
    }
}
