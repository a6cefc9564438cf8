//! Whether the last player to move wins or loses.

use upstar_base::Stop;
use upstar_value::{Fate, Outcome, Player};

use super::decide::Finding;
use super::loopy_moves::LoopySum;
use super::{Engine, Step, Sum};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Convention {
    Normal,
    /// Only for a sum that holds no value.
    Misere,
}

impl Convention {
    pub(crate) fn outcome(self, position: &Sum, engine: &mut Engine) -> Result<Outcome, Stop> {
        let left = self.decide(position, Player::Left, engine)?.fate;
        let right = match position.is_impartial(&engine.store) {
            true => left,
            false => self.decide(position, Player::Right, engine)?.fate,
        };
        Ok(Outcome::from_fates([left, right]))
    }

    pub(crate) fn decide(
        self,
        position: &Sum,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Finding, Stop> {
        match self {
            Self::Normal => position.decide(player, engine),
            Self::Misere => position.decide_misere(player, engine),
        }
    }

    /// A move that wins, or else one that draws, if the finding leads to one.
    pub(crate) fn best_move(
        self,
        position: &Sum,
        finding: &Finding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        if let Some(step) = finding.step(position, player) {
            return Ok(Some(step));
        }
        match self {
            _ if position.may_loop() && finding.fate != Fate::Loss => {
                LoopySum::new(position, self, engine)?.best_move(finding.fate, player, engine)
            }
            _ if position.may_loop() => Ok(None),
            Self::Normal => {
                let step = position.best_normal_move(finding, player, engine)?;
                step.map(|step| position.best_by_stop(step, finding, player, engine)).transpose()
            }
            Self::Misere => position.best_misere_move(finding, player, engine),
        }
    }

    pub(crate) fn winning_moves(
        self,
        position: &Sum,
        finding: &Finding,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        match self {
            _ if position.may_loop() => {
                LoopySum::new(position, self, engine)?.winning_moves(player, most, engine)
            }
            Self::Normal => position.winning_moves(finding, player, most, engine),
            Self::Misere => position.winning_misere_moves(finding, player, most, engine),
        }
    }
}
