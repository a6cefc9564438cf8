//! Who wins a sum, by the cheapest method.
//!
//! Nobody can tell beforehand whether the values of the parts or a search of the whole is cheaper.
//! So they take turns, with growing budgets, and each goes on from what it has found.

use upstar_base::Stop;
use upstar_games::rules::{Decision, Method};
use upstar_value::{Fate, Outcome, Player, Store, Value};

use super::mixed::{Mixed, Signed};
use super::worth::Worth;
use super::{Convention, Engine, Part, Position, Shared, Step};

/// The steps of the first turn, and how many times longer each later one is.
pub(super) const FIRST_TURN: u64 = 4_000;
pub(super) const GROWTH: u64 = 4;
const STEPS_A_PART: u64 = 64;
/// A lone position's value is seldom the cheaper way, so it gets this many times fewer steps.
const LONE_SHARE: u64 = 16;
/// In longer turns it gets fewer still, as it runs on one thread while the others wait.
const LONG_TURN: u64 = 1 << 20;

/// How a player fares moving first.
#[derive(Clone)]
pub(crate) struct Finding {
    pub(crate) fate: Fate,
    pub(crate) method: Method,
    /// The value of the sum, if that was the way.
    pub(crate) worth: Option<Worth>,
    /// The part in which a best move is made and what it becomes, if the method gave one.
    pub(super) option: Option<(usize, Signed)>,
}

impl Finding {
    /// What a game's own method has found of a position that stands alone.
    pub(super) fn of_lone(game: &Signed, decision: Decision<Shared>) -> Self {
        let Decision { fate, method, option } = decision;
        Self { fate, method, worth: None, option: option.map(|option| (0, game.at(option))) }
    }

    /// The best move, if the method gave one.
    pub(super) fn step(&self, position: &Position, player: Player) -> Option<Step> {
        let (part, option) = self.option.as_ref()?;
        let Part::Game(game) = &position.0[*part] else { return None };
        Some(Step::in_game(*part, game, option.placed.clone(), player))
    }
}

impl Position {
    pub(crate) fn outcome(&self, engine: &mut Engine) -> Result<Outcome, Stop> {
        Convention::Normal.outcome(self, engine)
    }

    pub(crate) fn decide(&self, player: Player, engine: &mut Engine) -> Result<Finding, Stop> {
        if let [Part::Game(game)] = &self.0[..]
            && let Some(decision) = game.placed.decide(game.role(player), &mut engine.store)?
        {
            return Ok(Finding::of_lone(game, decision));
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
        let mut steps = FIRST_TURN;
        loop {
            if self.why_no_value().is_none() {
                sum.absorb(steps, &mut engine.store)?;
            }
            if sum.open.is_empty() {
                return self.decide_by_worth(sum.known, player, engine);
            }
            if let Some(wins) = sum.search(player, steps, engine)? {
                return Ok(Finding {
                    fate: wins.into(),
                    method: Method::Search,
                    worth: None,
                    option: None,
                });
            }
            steps = steps.saturating_mul(GROWTH);
        }
    }

    /// The steps that a move is first given to be decided in. Each part takes some.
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
        let (fate, method) = (wins.into(), self.method(engine));
        Ok(Finding { fate, method, worth: Some(worth), option: None })
    }

    /// The search alone, which small positions seldom get as far as.
    #[cfg(test)]
    pub(crate) fn wins_by_search(&self, player: Player, engine: &mut Engine) -> Result<bool, Stop> {
        Ok(self
            .sorted_out(engine)?
            .search(player, u64::MAX, engine)?
            .expect("there are steps enough"))
    }

    fn sorted_out(&self, engine: &mut Engine) -> Result<Sum, Stop> {
        let mut sum = Sum { open: Vec::new(), known: Worth::ZERO };
        for part in self.with_twins_shared().0 {
            if let Part::Game(game) = part {
                sum.open.push(game);
            } else {
                let value = part.value(&mut engine.sequences, &mut engine.store)?;
                sum.known = sum.known.plus(value, &mut engine.store)?;
            }
        }
        Ok(sum)
    }

    /// How the values of the parts were found, once they have been.
    pub(super) fn method(&self, engine: &mut Engine) -> Method {
        let methods = self.0.iter().map(|part| match part {
            Part::Heaps(heaps) => heaps.method(&mut engine.sequences),
            Part::Game(game) if !game.placed.has_been_searched() => Method::Formula,
            _ => Method::Values,
        });
        methods.reduce(Method::or_dearer).unwrap_or(Method::Values)
    }
}

/// A sum that is being decided.
struct Sum {
    /// The positions whose values are not known.
    open: Vec<Signed>,
    /// The value of the other parts.
    known: Worth,
}

impl Sum {
    /// Adds to what is known each open position whose value is found in its share of the steps.
    fn absorb(&mut self, steps: u64, store: &mut Store) -> Result<(), Stop> {
        let is_lone =
            self.open.len() == 1 && self.known.rest == Value::ZERO && self.known.star.is_zero();
        // The last value may not take the memory that the search needs.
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
                |store: &mut Store| game.value(store).and_then(|it| self.known.plus(it, store));
            match store.attempt(share.max(FIRST_TURN), add)? {
                Some(known) => self.known = known,
                None => self.open.push(game),
            }
        }
        Ok(())
    }

    /// A search would try each option of a large nimber.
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
        if !self.is_searchable(&mut engine.store)? {
            return Ok(None);
        }
        engine.store.attempt(steps, |store| match (&self.open[..], self.known.value(store)?) {
            ([game], known) => {
                let plus = game.signed(known, store)?;
                game.placed.wins_first(plus, game.role(player), store)
            }
            (open, known) => {
                let rules = Mixed { is_impartial: false };
                engine.mixed.wins_partizan(&rules, (open.to_vec(), known), player, store)
            }
        })
    }
}
