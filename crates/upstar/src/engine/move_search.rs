//! Finding a winning move in a sum that a search has shown to have one.
//!
//! The move that the search found is quick to prove again, but refuting another may be slow. So the
//! moves are tried in rounds, with a growing budget for each.

use hashbrown::HashSet;
use upstar_base::{Stop, in_turns};
use upstar_value::Player;

use super::decide::FIRST_TURN;
use super::{Convention, Engine, Step, Sum};

/// In a long sum, each move is first given this many steps for each part.
const STEPS_PER_PART: u64 = 64;

/// What the rounds have found so far. The caller chooses which moves each round tries.
pub(super) struct MoveSearch<'a> {
    sum: &'a Sum,
    convention: Convention,
    player: Player,
    /// The moves that do not win, each as its part and its index among the moves tried there.
    refuted: HashSet<(usize, usize)>,
    /// What each move is given in this round.
    pub(super) steps: u64,
    /// Whether this round has left some move undecided or untried, so that another must follow.
    pub(super) is_open: bool,
}

impl<'a> MoveSearch<'a> {
    pub(super) fn new(sum: &'a Sum, convention: Convention, player: Player) -> Self {
        let steps = FIRST_TURN.max(STEPS_PER_PART * sum.0.len() as u64);
        let steps = if convention.is_misere() { steps } else { 4 * steps };
        Self { sum, convention, player, refuted: HashSet::new(), steps, is_open: false }
    }

    /// Runs rounds until one gives a winning move or leaves nothing open.
    pub(super) fn run(
        mut self,
        mut round: impl FnMut(&mut Self) -> Result<Option<Step>, Stop>,
    ) -> Result<Option<Step>, Stop> {
        in_turns(self.steps, |steps| {
            (self.steps, self.is_open) = (steps, false);
            let found = round(&mut self)?;
            Ok((found.is_some() || !self.is_open).then_some(found))
        })
    }

    /// Whether this round proves that a move wins. The move must have the same index in every round.
    pub(super) fn proves(
        &mut self,
        index: usize,
        step: &Step,
        engine: &mut Engine,
    ) -> Result<bool, Stop> {
        if self.refuted.contains(&(step.part, index)) {
            return Ok(false);
        }
        let wins = engine.attempt(self.steps, |engine| {
            self.convention.wins_by(self.sum, step, self.player, engine)
        })?;
        self.is_open |= wins.is_none();
        self.refuted.extend((wins == Some(false)).then_some((step.part, index)));
        Ok(wins == Some(true))
    }
}
