//! Choosing a move in a given time.
//!
//! Most of the time goes to solving the position. If that names no move, the moves are tried in
//! turn with growing budgets, to find one that wins and to weed out those that lose.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use upstar_base::{GROWTH, Limits, Stop};
use upstar_value::Fate;

use super::{Choice, Match};
use crate::engine::{Convention, Part, Step, Sum};

/// The most moves that are tried one by one.
const MOST_TRIED: usize = 5_000;
/// Enough steps to see that a move ends the game.
const FIRST_BUDGET: u64 = 256;

/// The best move that was found. See [`Match`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The move.
    pub choice: Choice,
    /// What the move is proved to lead to, with best play. It is `None` for a guess.
    pub fate: Option<Fate>,
    /// What the best move leads to, if that is known. A proof that a win exists may name no move.
    pub best: Option<Fate>,
}

/// What has been found so far, which outlasts a stop.
#[derive(Default)]
struct Thought {
    /// The move to make, and what it is proved to lead to.
    favourite: Option<(Step, Option<Fate>)>,
    best: Option<Fate>,
    ran_out_of_memory: bool,
}

impl Thought {
    /// The end of the time to think, or of the memory, is no reason not to move.
    fn survive(&mut self, result: Result<(), Stop>, limits: &Limits) -> Result<(), Stop> {
        self.ran_out_of_memory |= result == Err(Stop::Memory);
        match limits.check() {
            Err(Stop::Memory) => Ok(()),
            checked => checked,
        }
    }
}

impl Match {
    /// The best move that can be found in `time`, unless there is no move.
    pub fn advise(&mut self, time: Duration, limits: &Limits) -> Result<Option<Advice>, Stop> {
        let (started, mut thought) = (limits.check_time()?, Thought::default());
        self.stamp = Arc::default();
        self.engine.store.set_limits(limits.within(time - time / 3));
        let solved = self.solve(&mut thought);
        thought.survive(solved, limits)?;
        if thought.favourite.is_none() {
            self.free_memory(&mut thought, &mut Sum::default());
            let left = time.saturating_sub(limits.check_time()? - started);
            let (listing, sifting) = (limits.within(left / 2), limits.within(left));
            self.engine.store.set_limits(limits.clone());
            let (steps, is_all) = self.candidates(&listing)?;
            self.engine.store.set_limits(sifting);
            let sifted = self.sift(steps, is_all, &mut thought);
            thought.survive(sifted, limits)?;
        }
        let Some((step, fate)) = thought.favourite.take() else { return Ok(None) };
        let mut after = Sum::from(step.after);
        self.free_memory(&mut thought, &mut after);
        let choice = self.choice(Step { after: after.0.remove(0), ..step });
        Ok(Some(Advice { choice, fate, best: thought.best }))
    }

    fn solve(&mut self, thought: &mut Thought) -> Result<(), Stop> {
        let Self { engine, position, convention, turn, .. } = self;
        let finding = convention.decide(position, *turn, engine)?;
        thought.best = Some(finding.fate);
        let step = convention.best_move(position, &finding, *turn, engine)?;
        thought.favourite = step.map(|step| (step, thought.best));
        Ok(())
    }

    /// Moves to try, the most promising first, and whether they are all that there are.
    fn candidates(&mut self, limits: &Limits) -> Result<(Vec<Step>, bool), Stop> {
        let mut in_time = true;
        let mut steps = self.some_steps(MOST_TRIED, || {
            in_time = limits.check().is_ok();
            Ok(in_time)
        })?;
        let is_all = in_time && steps.len() < MOST_TRIED;
        // `move_order` favours getting the last move, so misère play reverses it.
        let sign = if self.convention == Convention::Misere { -1 } else { 1 };
        let move_order = |part: &Part| match part {
            Part::Game(game) => sign * i64::from(game.position.move_order(game.role(self.turn))),
            _ => 0,
        };
        let before: Vec<i64> = self.position.0.iter().map(move_order).collect();
        let gain =
            |step: &Step| limits.check().ok().map(|()| move_order(&step.after) - before[step.part]);
        steps.sort_by_cached_key(|step| Reverse(gain(step)));
        Ok((steps, is_all))
    }

    fn sift(
        &mut self,
        mut open: Vec<Step>,
        is_all: bool,
        thought: &mut Thought,
    ) -> Result<(), Stop> {
        let is_lost = thought.best == Some(Fate::Loss);
        thought.favourite = open.first().map(|step| (step.clone(), is_lost.then_some(Fate::Loss)));
        let (mut budget, mut has_draw) = (FIRST_BUDGET, false);
        while !open.is_empty() && !is_lost {
            let mut index = 0;
            while let Some(step) = open.get(index) {
                let Some(fate) = self.fate_of(step, budget)? else {
                    index += 1;
                    continue;
                };
                let step = open.remove(index);
                if fate == Fate::Win || Some(fate) == thought.best {
                    (thought.favourite, thought.best) = (Some((step, Some(fate))), Some(fate));
                    return Ok(());
                }
                if !has_draw {
                    has_draw = fate == Fate::Draw;
                    // If all moves lose, the one that took longest to refute is the best trap.
                    let guess = open.first().filter(|_| !has_draw).map(|step| (step.clone(), None));
                    thought.favourite = guess.or(Some((step, Some(fate))));
                }
            }
            budget = budget.saturating_mul(GROWTH);
        }
        if is_all && thought.best.is_none() {
            thought.best = Some(if has_draw { Fate::Draw } else { Fate::Loss });
        }
        Ok(())
    }

    /// How the player to move fares after this move, if so many steps can tell.
    fn fate_of(&mut self, step: &Step, budget: u64) -> Result<Option<Fate>, Stop> {
        self.engine.store.limits().check()?;
        let (after, opponent) = (self.position.after(step), !self.turn);
        let reply = self
            .engine
            .attempt(budget, |engine| self.convention.decide(&after, opponent, engine))?;
        Ok(reply.map(|reply| match reply.fate {
            Fate::Win => Fate::Loss,
            Fate::Draw => Fate::Draw,
            Fate::Loss => Fate::Win,
        }))
    }

    /// If the memory ran out, drops all that the game so far and `also` do not need.
    fn free_memory(&mut self, thought: &mut Thought, also: &mut Sum) {
        if std::mem::take(&mut thought.ran_out_of_memory) {
            let positions = self
                .earlier
                .iter_mut()
                .map(|made| &mut made.before)
                .chain([&mut self.position, also]);
            self.engine.forget();
            self.engine.store.keep_only(positions.flat_map(Sum::values_mut).collect());
        }
    }
}
