//! Who wins a long sum of easy parts.
//!
//! Its canonical form may be huge all the same. But means add, and a sum is no hotter than its
//! hottest part, and both stops of a game are within its temperature of its mean (Milnor, Hanner).
//! So a player whose lead in the mean is above the temperature of every part wins, whoever starts.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{Dyadic, Fate, Player, Store, Value};

use super::decide::Finding;
use super::sum::QUICK_STEPS;
use super::{Engine, Method, Part, Position, Shared, Signed, Worth};

/// A sum is long from this many parts on.
const LONG: usize = 64;
/// The steps allowed for each part: to find its value or a move in it, and to add its value.
const STEPS_TO_FIND: u64 = 4_000;
const STEPS_TO_ADD: u64 = 200;

impl Position {
    /// How the player fares, if the sum is long and that is quick to tell.
    pub(super) fn decide_long(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Finding>, Stop> {
        let length: usize = self.0.iter().map(Part::terms).sum();
        if length < LONG {
            return Ok(None);
        }
        let length = length as u64;
        let steps = QUICK_STEPS + length * STEPS_TO_FIND;
        let Some(values) = engine.attempt(steps, |it| self.values(it))? else { return Ok(None) };
        match engine.store.attempt(length * STEPS_TO_ADD, |it| Worth::of(&values, it))? {
            Some(worth) => self.decide_by_worth(worth, player, engine).map(Some),
            None => {
                Ok(engine.store.attempt(steps, |it| self.by_means(&values, player, it))?.flatten())
            }
        }
    }

    /// The mean of the sum, and the temperature of its hottest part or 0.
    pub(crate) fn mast(&self, engine: &mut Engine) -> Result<Mast, Stop> {
        Masts::default().of_sum(&self.values(engine)?, &mut engine.store)
    }

    /// A loss if the opponent has such a lead, or a win if a move leaves the player with one.
    fn by_means(
        &self,
        values: &[Value],
        player: Player,
        store: &mut Store,
    ) -> Result<Option<Finding>, Stop> {
        let mut masts = Masts::default();
        let whole = masts.of_sum(values, store)?;
        let finding = |fate, option| Finding { fate, method: Method::Values, worth: None, option };
        if whole.is_won_by(!player) {
            return Ok(Some(finding(Fate::Loss, None)));
        }
        for (index, (part, &value)) in self.0.iter().zip(values).enumerate() {
            let Part::Game(game) = part else { continue };
            let mean = &whole.mean - &masts.of(value, store)?.mean;
            let others = Mast { mean, ..whole.clone() };
            for option in game.placed.sensible_options(game.role(player)).map(|it| game.at(it)) {
                store.step()?;
                if others.plus(&masts.of(option.value(store)?, store)?).is_won_by(player) {
                    return Ok(Some(finding(Fate::Win, Some((index, option)))));
                }
            }
        }
        Ok(None)
    }
}

impl Part {
    /// How many terms this counts as in a long sum: a board of many regions is one itself.
    fn terms(&self) -> usize {
        match self {
            Self::Game(game) if game.has_many_regions() => game.placed.split().count(),
            _ => 1,
        }
    }
}

impl Signed {
    pub(super) fn has_many_regions(&self) -> bool {
        self.placed.size() >= LONG && self.placed.split().nth(LONG - 1).is_some()
    }

    /// A move that wins a sum worth `total`, found in one region. To try each move on the whole
    /// board would add up all the regions each time.
    pub(super) fn option_by_regions(
        &self,
        total: &Worth,
        player: Player,
        store: &mut Store,
    ) -> Result<Option<Shared>, Stop> {
        let mover = self.role(player);
        for region in self.placed.split() {
            let others = total.minus(self.at(region.clone()).value(store)?, store)?;
            for option in region.sensible_options(mover) {
                let value = self.at(option.clone()).value(store)?;
                if others.wins_second_with(value, player, store)? {
                    let code = region.name_move(&*option, mover).code;
                    let mut moves = self.placed.moves(mover);
                    return Ok(moves.find_map(|(name, to)| (name.code == code).then_some(to)));
                }
            }
        }
        Ok(None)
    }
}

/// The mean of a game, and a bound on its temperature that is not negative.
#[derive(Clone, Default)]
pub(crate) struct Mast {
    pub(crate) mean: Dyadic,
    pub(crate) heat: Dyadic,
}

impl Mast {
    fn plus(&self, other: &Self) -> Self {
        Self { mean: &self.mean + &other.mean, heat: (&self.heat).max(&other.heat).clone() }
    }

    fn is_won_by(&self, player: Player) -> bool {
        match player {
            Player::Left => self.mean > self.heat,
            Player::Right => &self.mean + &self.heat < Dyadic::ZERO,
        }
    }
}

#[derive(Default)]
struct Masts(HashMap<Value, Mast>);

impl Masts {
    fn of_sum(&mut self, values: &[Value], store: &mut Store) -> Result<Mast, Stop> {
        values.iter().try_fold(Mast::default(), |sum, &it| Ok(sum.plus(&self.of(it, store)?)))
    }

    fn of(&mut self, value: Value, store: &mut Store) -> Result<Mast, Stop> {
        if let Some(mast) = self.0.get(&value) {
            return Ok(mast.clone());
        }
        let graph = store.thermograph(value)?;
        let heat = graph.temperature().clone().max(Dyadic::ZERO);
        Ok(self.0.entry(value).or_insert(Mast { mean: graph.mean().clone(), heat }).clone())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lang::Function;

    proptest! {
        #![proptest_config(upstar_base::seeded(300))]

        #[test]
        fn means_agree_with_the_value_of_the_sum(
            boards in prop::collection::vec((r"[.#]\.\.\|\.[.#]\.\|\.\.[.#]|[.#]\.\.\.\|\.[.#]{2}\.", any::<bool>()), 1..6),
            quarters in -12..12,
        ) {
            let engine = &mut Engine::new();
            let number = engine.store.number(Dyadic::new(quarters, 2))?;
            let mut sum = Position::from(Part::Value(number));
            for (board, is_negative) in boards {
                let mut term = Function::named("domineering")?.position(&board, engine)?;
                if is_negative {
                    term.negate(&mut engine.store)?;
                }
                sum.0.append(&mut term.0);
            }
            let (values, value) = (sum.values(engine)?, sum.value(engine)?);
            for player in Player::BOTH {
                let Some(finding) = sum.by_means(&values, player, &mut engine.store)? else { continue };
                prop_assert_eq!(finding.fate, engine.store.wins_first(value, player).into());
                let step = sum.best_move(&finding, player, engine)?;
                prop_assert_eq!(step.is_some(), finding.fate == Fate::Win);
                if let Some(step) = step {
                    let after = sum.after(&step).value(engine)?;
                    prop_assert!(!engine.store.wins_first(after, !player));
                }
            }
        }
    }
}
