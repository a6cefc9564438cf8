//! A game played move by move, with advice for either player.

mod advice;
mod gesture;
mod picture;
mod study;
#[cfg(test)]
mod tests;
mod typing;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use upstar_base::{Error, Limits, Stop};
use upstar_games::Position;
use upstar_value::{Fate, Player};

pub use self::advice::Advice;
pub use self::gesture::Gesture;
use crate::engine::{Arena, Convention, Engine, Heaps, Part, Step, Sum};

/// A game in progress: a position, the player to move, the moves so far, and an engine that gives
/// advice. [`Calculator::play`] starts one. It accepts only its own [`Choice`]s, and only until the
/// next call of `make`, `undo` or `advise`, so every move made is legal.
///
/// ```
/// use std::time::Duration;
/// use upstar::{Calculator, Limits, Player};
///
/// let limits = Limits::new();
/// let mut game = Calculator::new().play("nim(4, 6)", Player::Left, false, &limits)?;
/// let mine = game.find("6>5", &limits)?;
/// assert_eq!(game.gestures(&[mine.clone()], &limits)?.len(), 1);
/// assert!(game.make(&mine));
/// let reply = game.advise(Duration::from_secs(5), &limits)?.unwrap();
/// assert_eq!(reply.choice.words(), "take 1 from the heap of 5");
/// # Ok::<(), upstar::Error>(())
/// ```
///
/// [`Calculator::play`]: crate::lang::Calculator::play
pub struct Match {
    engine: Engine,
    position: Sum,
    convention: Convention,
    turn: Player,
    earlier: Vec<Made>,
    /// A choice is current if it holds this very allocation. It is replaced whenever the position,
    /// the turn or the store may change.
    stamp: Arc<()>,
}

/// A move that has been made.
struct Made {
    before: Sum,
    mover: Player,
    part: usize,
}

/// A move that the player to move can make. See [`Match`] for an example.
#[derive(Clone)]
pub struct Choice {
    code: String,
    words: String,
    step: Step,
    stamp: Arc<()>,
}

impl Choice {
    /// The move as it is typed: `a1-a2`, or `2:a1-a2` in the second part of a sum.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The move in words: `cover a1 and a2`.
    pub fn words(&self) -> &str {
        &self.words
    }
}

impl Match {
    /// Starts a game in which the last player to move wins, or under `misere` loses. The engine
    /// brings what it has found before.
    pub fn new(
        mut engine: Engine,
        position: &Position,
        turn: Player,
        misere: bool,
    ) -> Result<Self, Error> {
        let sum = engine.parts(position)?;
        let (mut position, convention) = if misere {
            (sum.for_misere()?, Convention::Misere)
        } else {
            (sum, Convention::Normal)
        };
        // A heap can be played without listing its options.
        for part in &mut position.0 {
            if let Part::Value(value) = *part
                && let Some(size) = engine.store.as_nimber(value)
                && engine.store.is_large(value)
            {
                *part = Part::Heaps(Heaps::nim(size.clone()));
            }
        }
        Ok(Self { engine, position, convention, turn, earlier: Vec::new(), stamp: Arc::default() })
    }

    /// The player to move.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// How many moves have been made, and not taken back.
    pub fn moves_made(&self) -> usize {
        self.earlier.len()
    }

    /// Whether the game is over with no winner, since this position has come for the third time with the same
    /// player to move.
    pub fn is_drawn(&self) -> bool {
        let state = |position: &Sum| Arena(&position.0).start().ok();
        let earlier = self.earlier.iter().filter(|made| made.mover == self.turn);
        self.position.may_loop()
            && state(&self.position).is_some_and(|now| {
                earlier.filter(|made| state(&made.before).as_ref() == Some(&now)).count() >= 2
            })
    }

    /// The winner, if the game is over and not [drawn](Self::is_drawn).
    pub fn winner(&mut self, limits: &Limits) -> Result<Option<Player>, Stop> {
        if !self.moves(1, limits)?.is_empty() {
            return Ok(None);
        }
        // Only a game with no value can be won by something other than the last move.
        let has_won = match self.position.why_no_value() {
            Some(_) => {
                self.convention.decide(&self.position, self.turn, &mut self.engine)?.fate
                    == Fate::Win
            }
            None => self.convention == Convention::Misere,
        };
        Ok(Some(if has_won { self.turn } else { !self.turn }))
    }

    /// The moves of the player to move, part by part. If there are more than `most`, that many
    /// are given, and each part has its share.
    pub fn moves(&mut self, most: usize, limits: &Limits) -> Result<Vec<Choice>, Stop> {
        self.engine.store.set_limits(limits.clone());
        let steps = self.some_steps(most, &mut || limits.check().map(|()| true))?;
        Ok(steps.into_iter().map(|step| self.choice(step)).collect())
    }

    /// Makes the move, and says whether it could. A choice is good only until the next call of
    /// `make`, `undo` or `advise`.
    #[must_use]
    pub fn make(&mut self, choice: &Choice) -> bool {
        let is_good = self.is_current(choice);
        if is_good {
            let (before, mover) = self.go_to(self.position.after(&choice.step), !self.turn);
            self.earlier.push(Made { before, mover, part: choice.step.part });
        }
        is_good
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|made| self.go_to(made.before, made.mover)).is_some()
    }

    fn is_current(&self, choice: &Choice) -> bool {
        Arc::ptr_eq(&choice.stamp, &self.stamp)
    }

    fn go_to(&mut self, position: Sum, turn: Player) -> (Sum, Player) {
        self.stamp = Arc::default();
        (std::mem::replace(&mut self.position, position), std::mem::replace(&mut self.turn, turn))
    }

    /// Up to `most` moves, part by part. They are drawn from the parts in turn, for as long as `go_on` allows.
    fn some_steps(
        &mut self,
        most: usize,
        go_on: &mut dyn FnMut() -> Result<bool, Stop>,
    ) -> Result<Vec<Step>, Stop> {
        let Self { engine, position, turn, .. } = self;
        let parts = (0..position.0.len())
            .map(|part| position.distinct_moves_in(part, *turn, &mut engine.store));
        let mut parts = parts.collect::<Result<VecDeque<_>, _>>()?;
        let (mut by_part, mut count) = (vec![Vec::new(); parts.len()], 0);
        while count < most
            && (count == 0 || go_on()?)
            && let Some(mut part) = parts.pop_front()
        {
            if let Some(step) = part.next() {
                by_part[step.part].push(step);
                count += 1;
                parts.push_back(part);
            }
        }
        Ok(by_part.into_iter().flatten().collect())
    }

    fn choice(&self, step: Step) -> Choice {
        let code = match self.position.0.len() {
            1 => step.name.code.clone(),
            _ => format!("{}:{}", step.part + 1, step.name.code),
        };
        Choice { code, words: self.position.words(&step), step, stamp: self.stamp.clone() }
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match").field("turn", &self.turn).finish_non_exhaustive()
    }
}

impl fmt::Debug for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Choice").field("code", &self.code).finish_non_exhaustive()
    }
}
