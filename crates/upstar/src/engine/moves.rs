//! The moves of a sum, on the parts as the user wrote them.

use hashbrown::HashSet;
use upstar_base::Stop;
use upstar_games::Position;
use upstar_games::rules::MoveName;
use upstar_value::{Player, Store, Value};

use super::{Engine, Erased, Move, Part, Signed, Sum};

/// A longer value is no help in a solution or in the name of a move.
pub(super) const LONGEST_VALUE: usize = 200;
/// The most moves in one part whose values are listed. A huge heap has countless.
const MOST_OPTIONS: usize = 1 << 20;

/// A move in one part of a sum.
#[derive(Clone)]
pub(crate) struct Step {
    /// The index of the part.
    pub(crate) part: usize,
    pub(crate) name: MoveName,
    /// What the part becomes.
    pub(crate) after: Part,
}

/// Moves that are listed only as far as they are wanted, since there may be too many.
type Steps<'a> = Box<dyn Iterator<Item = Step> + 'a>;

impl Step {
    pub(crate) fn in_game(part: usize, game: &Signed, option: Erased, player: Player) -> Self {
        let name = game.position.name_move(&*option, game.role(player));
        Self { part, name, after: Part::Game(game.at(option)) }
    }

    pub(super) fn in_value(part: usize, option: Value, store: &mut Store) -> Result<Self, Stop> {
        // However long, the code is whole, since it must tell this move from the others.
        let code = store.print(option)?;
        let words = format!("move to {}", if code.len() <= LONGEST_VALUE { &code } else { "…" });
        Ok(Self { part, name: MoveName { words, code }, after: Part::Value(option) })
    }
}

impl Sum {
    /// All of the player's moves, part by part.
    #[cfg(test)]
    pub(crate) fn moves(&self, player: Player, store: &mut Store) -> Result<Steps<'_>, Stop> {
        let parts = (0..self.0.len()).map(|part| self.moves_in(part, player, store));
        Ok(Box::new(parts.collect::<Result<Vec<_>, _>>()?.into_iter().flatten()))
    }

    /// The player's moves in one part. A value's moves are those of its canonical form.
    pub(crate) fn moves_in(
        &self,
        part: usize,
        player: Player,
        store: &mut Store,
    ) -> Result<Steps<'_>, Stop> {
        Ok(match &self.0[part] {
            &Part::Value(value) => {
                let options =
                    store.options(value, player).and_then(|options| store.sorted(&options))?;
                let steps = options.into_iter().map(|option| Step::in_value(part, option, store));
                Box::new(steps.collect::<Result<Vec<_>, _>>()?.into_iter())
            }
            Part::Heaps(heaps) => Box::new(heaps.moves(part, false)),
            Part::Game(game) => {
                let step =
                    move |(name, option)| Step { part, name, after: Part::Game(game.at(option)) };
                Box::new(game.position.moves(game.role(player)).map(step))
            }
        })
    }

    /// The same, with only the first of equal heaps.
    pub(crate) fn distinct_moves_in(
        &self,
        part: usize,
        player: Player,
        store: &mut Store,
    ) -> Result<Steps<'_>, Stop> {
        match &self.0[part] {
            Part::Heaps(heaps) => Ok(Box::new(heaps.moves(part, true))),
            _ => self.moves_in(part, player, store),
        }
    }

    /// Up to `most` of the moves in one part that `wins` accepts, found by trying each.
    pub(super) fn try_moves(
        &self,
        part: usize,
        player: Player,
        most: usize,
        engine: &mut Engine,
        wins: &dyn Fn(&Step, &mut Engine) -> Result<bool, Stop>,
    ) -> Result<Vec<Step>, Stop> {
        let (mut winning, mut seen) = (Vec::new(), HashSet::new());
        for step in self.moves_in(part, player, &mut engine.store)? {
            engine.store.step()?;
            if winning.len() == most {
                break;
            }
            if wins(&step, engine)?
                && seen.insert((step.name.code.clone(), step.after.spell(&mut engine.store)?))
            {
                winning.push(step);
            }
        }
        Ok(winning)
    }

    /// The values that the player's moves lead to, each once.
    pub(crate) fn option_values(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Vec<Value>, Stop> {
        let (mut values, mut seen) = (Vec::new(), HashSet::new());
        for part in self.distinct_parts() {
            let steps = self.distinct_moves_in(part, player, &mut engine.store)?;
            for (count, step) in steps.enumerate() {
                engine.store.step()?;
                if count == MOST_OPTIONS {
                    return Err(Stop::TooLarge);
                }
                let value = self.after(&step).value(engine)?;
                values.extend(seen.insert(value).then_some(value));
            }
        }
        Ok(values)
    }

    pub(crate) fn after(&self, step: &Step) -> Self {
        let mut position = self.clone();
        position.0[step.part] = step.after.clone();
        position
    }

    /// The move as a user sees it. All moves share the [`terms`](Self::terms) that they leave alone.
    pub(super) fn present(
        &self,
        step: &Step,
        terms: &[Position],
        store: &mut Store,
    ) -> Result<Move, Stop> {
        let mut terms = terms.to_vec();
        terms[step.part] = step.after.to_position(store)?;
        Ok(Move {
            words: self.words(step),
            to: self.after(step).spell(store)?,
            stop: None,
            position: terms.into_iter().sum(),
        })
    }

    pub(crate) fn words(&self, step: &Step) -> String {
        match self.0.len() {
            1 => step.name.words.clone(),
            _ => format!("in part {}, {}", step.part + 1, step.name.words),
        }
    }
}
