//! Who wins a long sum of easy parts.
//!
//! Its canonical form may be huge all the same. But means add, and a sum is no hotter than its
//! hottest part, and both stops of a game are within its temperature of its mean (Milnor, Hanner).
//! So a player whose lead in the mean is above the temperature of every part wins, whoever starts.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{Dyadic, Fate, Player, Store, Value};

use super::sum::QUICK_STEPS;
use super::{Engine, Erased, FirstPlayerFinding, Method, Part, Signed, Sum, Worth};

/// A sum is long from this many parts on.
const LONG: usize = 64;
/// The steps allowed for each part: to find its value or a move in it, and to add its value.
const STEPS_TO_FIND: u64 = 4_000;
const STEPS_TO_ADD: u64 = 200;

impl Sum {
    /// How the player fares, if the sum is long and that is quick to tell.
    pub(super) fn decide_long(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<FirstPlayerFinding>, Stop> {
        let length: usize = self.0.iter().map(Part::term_count).sum();
        if length < LONG {
            return Ok(None);
        }
        let length = length as u64;
        let steps = QUICK_STEPS + length * STEPS_TO_FIND;
        let Some(values) = engine.attempt(steps, |engine| self.values(engine))? else {
            return Ok(None);
        };
        match engine.store.attempt(length * STEPS_TO_ADD, |store| Worth::of(&values, store))? {
            Some(worth) => self.decide_by_worth(worth, player, engine).map(Some),
            None => engine
                .attempt(steps, |engine| self.by_means(&values, player, engine))
                .map(Option::flatten),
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
        engine: &mut Engine,
    ) -> Result<Option<FirstPlayerFinding>, Stop> {
        let mut masts = Masts::default();
        let whole = masts.of_sum(values, &mut engine.store)?;
        if whole.is_won_by(!player) {
            return Ok(Some(FirstPlayerFinding::new(Fate::Loss, Method::Values)));
        }
        for (index, (part, &value)) in self.0.iter().zip(values).enumerate() {
            let Part::Game(game) = part else { continue };
            let mean = &whole.mean - &masts.of(value, &mut engine.store)?.mean;
            let others = Mast { mean, ..whole.clone() };
            for option in game.position.sensible_options(game.role(player)) {
                engine.store.step()?;
                let option = game.at(option);
                let mast = masts.of(engine.value_of(&option)?, &mut engine.store)?;
                if others.plus(&mast).is_won_by(player) {
                    let option = Some((index, option));
                    return Ok(Some(FirstPlayerFinding {
                        option,
                        ..FirstPlayerFinding::new(Fate::Win, Method::Values)
                    }));
                }
            }
        }
        Ok(None)
    }
}

impl Part {
    /// How many terms this counts as in a long sum: a board of many regions is one itself.
    fn term_count(&self) -> usize {
        match self {
            Self::Game(game) if has_many_regions(game) => game.position.split().count(),
            _ => 1,
        }
    }
}

pub(super) fn has_many_regions(game: &Signed) -> bool {
    game.position.size() >= LONG && game.position.split().nth(LONG - 1).is_some()
}

/// A move that wins a sum worth `total`, found in one region. To try each move on the whole
/// board would add up all the regions each time.
pub(super) fn option_by_regions(
    game: &Signed,
    total: &Worth,
    player: Player,
    engine: &mut Engine,
) -> Result<Option<Erased>, Stop> {
    let mover = game.role(player);
    for region in game.position.split() {
        let others = total.minus(engine.value_of(&game.at(region.clone()))?, &mut engine.store)?;
        for option in region.sensible_options(mover) {
            let value = engine.value_of(&game.at(option.clone()))?;
            if others.wins_second_with(value, player, &mut engine.store)? {
                let code = region.name_move(&*option, mover).code;
                let mut moves = game.position.moves(mover);
                return Ok(moves.find_map(|(name, to)| (name.code == code).then_some(to)));
            }
        }
    }
    Ok(None)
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
        values.iter().try_fold(Mast::default(), |sum, &value| Ok(sum.plus(&self.of(value, store)?)))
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
    use upstar_games::games::domineering;

    use super::*;

    proptest! {
        #![proptest_config(upstar_base::seeded(300))]

        #[test]
        fn means_agree_with_the_value_of_the_sum(
            boards in prop::collection::vec((r"[.#]\.\.\|\.[.#]\.\|\.\.[.#]|[.#]\.\.\.\|\.[.#]{2}\.", any::<bool>()), 1..6),
            quarters in -12..12,
        ) {
            let engine = &mut Engine::new();
            let number = engine.store.number(Dyadic::new(quarters, 2))?;
            let mut sum = Sum::from(Part::Value(number));
            for (board, is_negative) in boards {
                let term = domineering(&board.parse()?)?;
                let term = if is_negative { -term } else { term };
                sum.0.append(&mut Sum::unlisted(&term, &mut engine.store)?.0);
            }
            let (values, value) = (sum.values(engine)?, sum.value(engine)?);
            for player in Player::BOTH {
                let Some(finding) = sum.by_means(&values, player, engine)? else { continue };
                prop_assert_eq!(finding.fate, engine.store.wins_first(value, player).into());
                let step = crate::engine::Convention::Normal.best_move(&sum, &finding, player, engine)?;
                prop_assert_eq!(step.is_some(), finding.fate == Fate::Win);
                if let Some(step) = step {
                    let after = sum.after(&step).value(engine)?;
                    prop_assert!(!engine.store.wins_first(after, !player));
                }
            }
        }
    }
}
