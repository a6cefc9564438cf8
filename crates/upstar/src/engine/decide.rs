//! Who wins a sum, by the cheapest method.
//!
//! Nobody can tell beforehand whether the values of the parts or a search of the whole is cheaper.
//! So they take turns, with growing budgets, and each goes on from what it has found.

use upstar_base::{GROWTH, Stop, in_turns};
use upstar_games::any::Tables;
use upstar_games::rules::{Decision, Method};
use upstar_value::{Fate, Outcome, Player, Store, Value};

use super::loopy_moves::LoopySum;
use super::worth::Worth;
use super::{Convention, Engine, Erased, Part, Signed, Step, Sum};

/// The budget, in steps, that each method gets on its first turn.
pub(super) const FIRST_TURN: u64 = 4_000;
const STEPS_A_PART: u64 = 64;
/// When a single position makes up the sum, finding its value is seldom cheaper than searching for
/// the winner. So the value gets the search's budget divided by this.
const LONE_SHARE: u64 = 16;
/// In turns of more steps than this, that share shrinks further: the value is computed on one
/// thread while the other threads wait.
const LONG_TURN: u64 = 1 << 20;

/// How a player fares moving first.
#[derive(Clone)]
pub(crate) struct Finding {
    pub(crate) fate: Fate,
    pub(crate) method: Method,
    /// The value of the sum, if the result was found from it.
    pub(crate) worth: Option<Worth>,
    /// The part in which a best move is made and what it becomes, if the method gave one.
    pub(super) option: Option<(usize, Signed)>,
}

impl Finding {
    /// What a game's own method has found of a position that stands alone.
    pub(super) fn of_lone(game: &Signed, decision: Decision<Erased>) -> Self {
        let Decision { fate, method, option } = decision;
        Self { fate, method, worth: None, option: option.map(|option| (0, game.at(option))) }
    }

    /// The best move, if the method gave one.
    pub(super) fn step(&self, position: &Sum, player: Player) -> Option<Step> {
        let (part, option) = self.option.as_ref()?;
        let Part::Game(game) = &position.0[*part] else { return None };
        Some(Step::in_game(*part, game, option.position.clone(), player))
    }
}

impl Sum {
    pub(crate) fn outcome(&self, engine: &mut Engine) -> Result<Outcome, Stop> {
        Convention::Normal.outcome(self, engine)
    }

    pub(crate) fn decide(&self, player: Player, engine: &mut Engine) -> Result<Finding, Stop> {
        if let [Part::Game(game)] = &self.0[..]
            && let Some(decision) = engine.tables.decide(game, player, false, &mut engine.store)?
        {
            return Ok(Finding::of_lone(game, decision));
        }
        if self.may_loop() {
            return LoopySum::new(self, Convention::Normal, engine)?.decide(player, engine);
        }
        if let Some(rest) = self.without_pairs() {
            let mut finding = rest.position.decide(player, engine)?;
            finding.option = finding.option.map(|(part, option)| (rest.places[part], option));
            return Ok(finding);
        }
        if let Some(finding) = self.decide_long(player, engine)? {
            return Ok(finding);
        }
        let mut sum = self.sorted_out(engine)?;
        let has_value = self.why_no_value().is_none();
        in_turns(FIRST_TURN, |steps| {
            if has_value {
                sum.absorb(steps, engine)?;
            }
            if sum.open.is_empty() {
                return self.decide_by_worth(sum.known.clone(), player, engine).map(Some);
            }
            let wins = if sum.needs_nimbers(&engine.store) {
                None
            } else {
                sum.search(player, steps, engine)?
            };
            Ok(wins.map(|wins| Finding {
                fate: wins.into(),
                method: Method::Search,
                worth: None,
                option: None,
            }))
        })
    }

    /// The first budget, in steps, for deciding whether a move wins. More parts get more.
    pub(super) fn first_turn_of_move(&self) -> u64 {
        FIRST_TURN.max(STEPS_A_PART * self.0.len() as u64)
    }

    pub(super) fn decide_by_worth(
        &self,
        worth: Worth,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Finding, Stop> {
        let wins = !worth.wins_second_with(Value::ZERO, !player, &mut engine.store)?;
        let (fate, method) = (wins.into(), self.method(engine)?);
        Ok(Finding { fate, method, worth: Some(worth), option: None })
    }

    /// Decides by search alone. In [`Self::decide`], small positions seldom reach the search.
    #[cfg(test)]
    pub(crate) fn wins_by_search(&self, player: Player, engine: &mut Engine) -> Result<bool, Stop> {
        Ok(self
            .sorted_out(engine)?
            .search(player, u64::MAX, engine)?
            .expect("there are steps enough"))
    }

    fn sorted_out(&self, engine: &mut Engine) -> Result<Undecided, Stop> {
        let mut sum = Undecided { open: Vec::new(), known: Worth::ZERO };
        for part in &self.0 {
            if let Part::Game(game) = part {
                sum.open.push(game.clone());
            } else {
                let value = part.value(engine)?;
                sum.known = sum.known.plus(value, &mut engine.store)?;
            }
        }
        Ok(sum)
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
    /// Adds to what is known each open position whose value is found in its share of the steps.
    fn absorb(&mut self, steps: u64, engine: &mut Engine) -> Result<(), Stop> {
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
