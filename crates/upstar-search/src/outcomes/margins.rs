//! Bounds on a sum from its summands' margins, which settle some nodes and some moves.

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{Margin, Player, Store, Value};

use super::sum::SumNode;
use crate::dictionary::Id;
use crate::searcher::Searcher;

/// Left's [`Margin`] and Right's for one sum: its lower and upper bounds. A winner that they show
/// is certain, but they may show none. [`Self::plus`] settles its result, so any number can be
/// added.
#[derive(Clone, Copy)]
pub(super) struct MarginSum(pub(super) [Margin; 2]);

impl MarginSum {
    #[inline(always)]
    pub(super) fn plus(self, Self([left, right]): Self) -> Self {
        Self([self.0[0].plus(left).settled(), self.0[1].plus(right).settled()])
    }

    #[inline(always)]
    pub(super) fn negated_if(self, negates: bool) -> Self {
        if negates { Self([self.0[1], self.0[0]]) } else { self }
    }

    /// Whether Left wins when this player starts, if the margins tell. A player who wins the atomic
    /// weight moving first wins the game so, but moving second she needs a weight of two.
    #[inline(always)]
    pub(super) fn left_wins(&self, first: Player, is_weight: bool) -> Option<bool> {
        let second = self.0[!first].plus_moves(if is_weight { -2 } else { 0 });
        let (is_won, is_lost) = (self.0[first].wins_first(), second.wins_second());
        (is_won || is_lost).then_some(is_won == (first == Player::Left))
    }
}

/// For each part of a node and then each value, the margins of the sum without it.
pub(super) type Rests = SmallVec<[MarginSum; 4]>;

impl Searcher<'_, '_> {
    /// The margins of a node, if each of its parts has some. It then fills `rests`. If it has only
    /// all-small values, they are those of its atomic weight.
    #[inline(always)]
    pub(super) fn margins(
        &mut self,
        node: &SumNode,
        rests: &mut Rests,
        store: &mut Store,
    ) -> Result<Option<(MarginSum, bool)>, Stop> {
        let mut whole = None;
        let mut add = |own: MarginSum| {
            rests.iter_mut().for_each(|rest| *rest = rest.plus(own));
            rests.push(whole.unwrap_or(MarginSum([Margin::ZERO; 2])));
            whole = Some(whole.map_or(own, |whole: MarginSum| whole.plus(own)));
        };
        for index in node.parts() {
            let part = self.parts[index];
            let (stack, notes) = self.stack_and_notes(&part);
            let Some(own) = stack.margins(part.place, notes, store)? else { return Ok(None) };
            store.spend(4)?;
            add(MarginSum(own).negated_if(part.is_subtracted));
        }
        let mut is_weight = node.parts().is_empty();
        for index in node.ids() {
            is_weight = is_weight && self.weight(self.outcomes.ids[index], store)?.is_some();
        }
        for index in node.ids() {
            add(self.value_margins(self.outcomes.ids[index], is_weight, store)?);
        }
        Ok(whole.map(|whole| (whole, is_weight)))
    }

    /// The margins of a value, or of its atomic weight, which it must then have.
    #[inline]
    pub(super) fn value_margins(
        &mut self,
        id: Id,
        is_weight: bool,
        store: &mut Store,
    ) -> Result<MarginSum, Stop> {
        let value = match is_weight {
            true => {
                self.weight(id, store)?.expect("the followers of an all-small game are all-small")
            }
            false => self.value(id, store)?,
        };
        self.local.outcomes.margins.of(value, store).map(MarginSum)
    }

    #[inline]
    fn weight(&mut self, id: Id, store: &mut Store) -> Result<Option<Value>, Stop> {
        let value = self.value(id, store)?;
        self.local.outcomes.weights.of(value, store)
    }
}
