//! Choosing a move in a given time.
//!
//! Most of the time goes to solving the position. If that names no move, the moves are tried in
//! turn with growing budgets, to find one that wins and to rule out those that lose.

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

/// What has been found so far. It is kept when a limit is reached.
#[derive(Default)]
struct Findings {
    /// The move to make, and what it is proved to lead to.
    chosen: Option<(Step, Option<Fate>)>,
    /// What the best move leads to, once that is known.
    best: Option<Fate>,
    ran_out_of_memory: bool,
}

impl Findings {
    /// Takes the result of one phase. A move is still made when the time for thought or the memory
    /// has run out, so this fails only if another of the caller's own `limits` is reached.
    fn note_stop(&mut self, result: Result<(), Stop>, limits: &Limits) -> Result<(), Stop> {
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
        let (started, mut findings) = (limits.check_time()?, Findings::default());
        self.stamp = Arc::default();
        self.engine.store.set_limits(limits.within(time - time / 3));
        let solved = self.solve(&mut findings);
        findings.note_stop(solved, limits)?;
        if findings.chosen.is_none() {
            self.free_memory(&mut findings, &mut Sum::default());
            let left = time.saturating_sub(limits.check_time()? - started);
            let (listing, trying) = (limits.within(left / 2), limits.within(left));
            self.engine.store.set_limits(limits.clone());
            let (steps, is_all) = self.candidates(&listing)?;
            self.engine.store.set_limits(trying);
            let tried = self.try_moves(steps, is_all, &mut findings);
            findings.note_stop(tried, limits)?;
        }
        let Some((step, fate)) = findings.chosen.take() else { return Ok(None) };
        let mut after = Sum::from(step.after);
        self.free_memory(&mut findings, &mut after);
        let choice = self.choice(Step { after: after.0.remove(0), ..step });
        Ok(Some(Advice { choice, fate, best: findings.best }))
    }

    fn solve(&mut self, findings: &mut Findings) -> Result<(), Stop> {
        let Self { engine, position, convention, turn, .. } = self;
        let finding = convention.decide(position, *turn, engine)?;
        findings.best = Some(finding.fate);
        let step = convention.best_move(position, &finding, *turn, engine)?;
        findings.chosen = step.map(|step| (step, findings.best));
        Ok(())
    }

    /// Moves to try, the most promising first, and whether they are all that there are.
    fn candidates(&mut self, limits: &Limits) -> Result<(Vec<Step>, bool), Stop> {
        let mut in_time = true;
        let mut steps = self.some_steps(MOST_TRIED, &mut || {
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

    /// Decides the `open` moves in turn, with a budget that grows, until one is as good as any can
    /// be. `is_all` says that the player has no other moves.
    fn try_moves(
        &mut self,
        mut open: Vec<Step>,
        is_all: bool,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        let is_lost = findings.best == Some(Fate::Loss);
        findings.chosen = open.first().map(|step| (step.clone(), is_lost.then_some(Fate::Loss)));
        let (mut budget, mut has_draw) = (FIRST_BUDGET, false);
        while !open.is_empty() && !is_lost {
            let mut index = 0;
            while let Some(step) = open.get(index) {
                let Some(fate) = self.fate_of(step, budget)? else {
                    index += 1;
                    continue;
                };
                let step = open.remove(index);
                if fate == Fate::Win || Some(fate) == findings.best {
                    (findings.chosen, findings.best) = (Some((step, Some(fate))), Some(fate));
                    return Ok(());
                }
                if !has_draw {
                    has_draw = fate == Fate::Draw;
                    // If all moves lose, the one that took longest to refute is the hardest to answer.
                    let guess = open.first().filter(|_| !has_draw).map(|step| (step.clone(), None));
                    findings.chosen = guess.or(Some((step, Some(fate))));
                }
            }
            budget = budget.saturating_mul(GROWTH);
        }
        if is_all && findings.best.is_none() {
            findings.best = Some(if has_draw { Fate::Draw } else { Fate::Loss });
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
    fn free_memory(&mut self, findings: &mut Findings, also: &mut Sum) {
        if std::mem::take(&mut findings.ran_out_of_memory) {
            let earlier = self.earlier.iter_mut().map(|made| &mut made.before);
            let positions = earlier.chain([&mut self.position, also]);
            self.engine.forget();
            self.engine.store.keep_only(positions.flat_map(Sum::values_mut).collect());
        }
    }
}
