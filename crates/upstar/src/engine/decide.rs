//! Who wins a short sum under normal play, by the cheapest method.
//!
//! Nobody can tell beforehand whether the values of the parts or a search of the whole is cheaper.
//! So they take turns, with growing budgets, and each goes on from what it has found.

use upstar_base::{GROWTH, Stop, in_turns};
use upstar_games::any::Tables;
use upstar_games::rules::Method;
use upstar_value::{Outcome, Player, Store, Value};

use super::{Convention, Engine, FirstPlayerFinding, Part, Signed, Sum, Worth};

/// The budget, in steps, that each method gets on its first turn.
pub(super) const FIRST_TURN: u64 = 4_000;
/// When a single position makes up the sum, finding its value is seldom cheaper than searching for
/// the winner. So the value gets the search's budget divided by this.
const LONE_SHARE: u64 = 16;
/// In turns of more steps than this, that share shrinks further: the value is computed on one
/// thread while the other threads wait.
const LONG_TURN: u64 = 1 << 20;

impl Sum {
    pub(crate) fn outcome(&self, engine: &mut Engine) -> Result<Outcome, Stop> {
        Convention::Normal.outcome(self, engine)
    }

    pub(crate) fn decide(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<FirstPlayerFinding, Stop> {
        Convention::Normal.decide(self, player, engine)
    }

    pub(super) fn decide_normal(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<FirstPlayerFinding, Stop> {
        if let Some(rest) = self.without_pairs() {
            let mut finding = rest.position.decide(player, engine)?;
            finding.option = finding.option.map(|(part, option)| (rest.places[part], option));
            return Ok(finding);
        }
        if let Some(finding) = self.decide_long(player, engine)? {
            return Ok(finding);
        }
        let mut sum = Undecided::new(self, engine)?;
        let has_value = self.why_no_value().is_none();
        in_turns(FIRST_TURN, |steps| {
            if has_value {
                sum.evaluate_parts(steps, engine)?;
            }
            if sum.open.is_empty() {
                return self.decide_by_worth(sum.known.clone(), player, engine).map(Some);
            }
            if sum.needs_nimbers(&engine.store) {
                return Ok(None);
            }
            Ok(sum
                .search(player, steps, engine)?
                .map(|wins| FirstPlayerFinding::new(wins, Method::Search)))
        })
    }

    pub(super) fn decide_by_worth(
        &self,
        worth: Worth,
        player: Player,
        engine: &mut Engine,
    ) -> Result<FirstPlayerFinding, Stop> {
        let wins = !worth.wins_second_with(Value::ZERO, !player, &mut engine.store)?;
        Ok(FirstPlayerFinding {
            worth: Some(worth),
            ..FirstPlayerFinding::new(wins, self.method(engine)?)
        })
    }

    /// Decides by search alone. In [`Self::decide`], small positions seldom reach the search.
    #[cfg(test)]
    pub(crate) fn wins_by_search(&self, player: Player, engine: &mut Engine) -> Result<bool, Stop> {
        let wins = Undecided::new(self, engine)?.search(player, u64::MAX, engine)?;
        Ok(wins.expect("there are steps enough"))
    }

    /// How the values of the parts were found, once they have been.
    pub(super) fn method(&self, engine: &mut Engine) -> Result<Method, Stop> {
        let mut dearest = if self.0.is_empty() { Method::Values } else { Method::Formula };
        for part in &self.0 {
            dearest = dearest.or_dearer(match part {
                Part::Heaps(heaps) => heaps.method(&mut engine.sequences),
                Part::Game(game) if dearest != Method::Values && !engine.needed_search(game)? => {
                    Method::Formula
                }
                _ => Method::Values,
            });
        }
        Ok(dearest)
    }
}

/// A sum that is being decided.
struct Undecided {
    /// The positions whose values are not known.
    open: Vec<Signed>,
    /// The value of the other parts.
    known: Worth,
}

impl Undecided {
    /// At first only the values and the heaps are known.
    fn new(sum: &Sum, engine: &mut Engine) -> Result<Self, Stop> {
        let mut known = Worth::ZERO;
        for part in sum.0.iter().filter(|part| part.as_game().is_none()) {
            known = known.plus(part.value(engine)?, &mut engine.store)?;
        }
        Ok(Self { open: sum.games().cloned().collect(), known })
    }

    /// Adds to what is known each open position whose value is found in its share of the steps.
    fn evaluate_parts(&mut self, steps: u64, engine: &mut Engine) -> Result<(), Stop> {
        let store = &mut engine.store;
        let is_lone =
            self.open.len() == 1 && self.known.rest == Value::ZERO && self.known.star.is_zero();
        // When memory is short, leave it to the search instead of computing the last unknown value.
        if self.open.len() == 1
            && steps > FIRST_TURN * LONE_SHARE
            && !store.limits().is_roomy()
            && self.is_searchable(store)?
        {
            return Ok(());
        }
        let lone_share = if steps > LONG_TURN { LONE_SHARE * GROWTH } else { LONE_SHARE };
        let share = steps / if is_lone { lone_share } else { self.open.len().max(1) as u64 };
        for game in std::mem::take(&mut self.open) {
            let add =
                |engine: &mut Engine| self.known.plus(engine.value_of(&game)?, &mut engine.store);
            match engine.attempt(share.max(FIRST_TURN), add)? {
                Some(known) => self.known = known,
                None => self.open.push(game),
            }
        }
        Ok(())
    }

    /// No search of a sum of impartial parts is shorter than finding the nim-values of all but one
    /// of them (Lemoine and Viennot, "Nimbers are inevitable").
    fn needs_nimbers(&self, store: &Store) -> bool {
        self.open.len() > 1
            && store.as_nimber(self.known.rest).is_some()
            && self.open.iter().all(|game| game.position.is_impartial())
    }

    /// Whether the known value is small enough: a search tries each option of a large nimber.
    fn is_searchable(&self, store: &mut Store) -> Result<bool, Stop> {
        let star = store.nimber(self.known.star.clone())?;
        Ok(!store.is_large(star) && !store.is_large(self.known.rest))
    }

    /// Whether the player wins moving first, if a search of so many steps tells.
    fn search(
        &self,
        player: Player,
        steps: u64,
        engine: &mut Engine,
    ) -> Result<Option<bool>, Stop> {
        if self.open.len() > Tables::MOST_SUMMANDS || !self.is_searchable(&mut engine.store)? {
            return Ok(None);
        }
        let Engine { store, tables, .. } = engine;
        store.attempt(steps, |store| {
            tables.wins_first(&self.open, self.known.value(store)?, player, store)
        })
    }
}
