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

/// What searches have found about the positions of one ruleset.
pub struct Known<P> {
    /// The value of each part that stands for its symmetries.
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

/// The same searches, on all the threads that the limits allow. They stand apart, so that a game
/// compiles only those that it needs.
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

/// The steps that splitting an option of this part and looking it up count as.
#[inline(always)]
fn effort<R: Ruleset>(rules: &R, part: &R::Position) -> u64 {
    1 + rules.size(part).min(1 << 16) as u64 / 64
}

/// The items by ascending rank, and equals as they came. Only words are sorted, which is quick to
/// run and, for each game, to compile.
#[inline]
fn in_order<T>(ranked: Vec<(i32, T)>) -> impl Iterator<Item = T> {
    let key = |(index, &(rank, _)): (usize, &(i32, T))| i64::from(rank) << 32 | index as i64;
    let mut keys: Vec<i64> = ranked.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    let mut items: Vec<_> = ranked.into_iter().map(|(_, item)| Some(item)).collect();
    keys.into_iter().filter_map(move |key| items[key as u32 as usize].take())
}

/// A part of a position, as the tables know it.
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
    /// The player whose moves `player` makes in the part.
    #[inline(always)]
    fn role(&self, player: Player) -> Player {
        if self.is_negative { !player } else { player }
    }
}
