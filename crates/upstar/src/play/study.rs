//! Questions about the present position. They serve the workbench, and may change in any release.

use std::sync::Arc;

use super::{Choice, Match};
use crate::limits::{Limits, Stop};
use crate::position::Convention;
use crate::value::{Outcome, Player, Typeset};

#[doc(hidden)]
impl Match {
    /// Lets this player move next, whoever moved last.
    pub fn give_turn(&mut self, player: Player) {
        (self.turn, self.stamp) = (player, Arc::default());
    }

    /// Whether both players always have the same moves.
    pub fn is_impartial(&self) -> bool {
        self.position.is_impartial(&self.engine.store)
    }

    /// The position as an expression that reads back.
    pub fn spell(&mut self, limits: &Limits) -> Result<String, Stop> {
        self.engine.store.set_limits(limits.clone());
        self.position.spell(&mut self.engine.store)
    }

    /// Who wins, whoever is to move.
    pub fn outcome(&mut self, limits: &Limits) -> Result<Outcome, Stop> {
        self.engine.store.set_limits(limits.clone());
        self.convention.outcome(&self.position, &mut self.engine)
    }

    /// Up to `most` winning moves of the player to move.
    pub fn winning_moves(&mut self, most: usize, limits: &Limits) -> Result<Vec<Choice>, Stop> {
        let Self { engine, position, convention, turn, .. } = self;
        engine.store.set_limits(limits.clone());
        let finding = convention.decide(position, *turn, engine)?;
        let steps = convention.winning_moves(position, &finding, *turn, most, engine)?;
        Ok(steps.iter().map(|step| self.choice(step)).collect())
    }

    /// The value of the position, or of what a move leaves. Misère play has none, nor has Hex.
    pub fn value(
        &mut self,
        after: Option<&Choice>,
        limits: &Limits,
    ) -> Result<Option<Typeset>, Stop> {
        let position = after.map_or(&self.position, |choice| &choice.after);
        if self.convention == Convention::Misere || position.why_no_value().is_some() {
            return Ok(None);
        }
        self.engine.store.set_limits(limits.clone());
        let value = position.value(&mut self.engine)?;
        self.engine.store.typeset(value).map(Some)
    }
}
