//! Bounds on a sum from its summands' margins, which settle some moves and order the others.

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{Margin, Player, Store};

use super::Solver;
use super::layers::{Cutter, Layers};
use super::search::{LeftMove, TERMS_A_STEP};
use super::sum::SplitSum;
use crate::rules::Ruleset;

/// Left's [`Margin`] and Right's for one sum: its lower and upper bounds. A winner that they show
/// is certain, but they may show none. [`Self::plus`] settles its result, so any number can be
/// added.
#[derive(Clone, Copy)]
pub(super) struct MarginSum([Margin; 2]);

impl MarginSum {
    const ZERO: Self = Self([Margin::ZERO; 2]);

    #[inline]
    fn plus(self, Self([left, right]): Self) -> Self {
        Self([self.0[0].plus(left).settled(), self.0[1].plus(right).settled()])
    }

    /// Whether Left wins when this player starts, if the margins tell.
    #[inline]
    pub(super) fn left_wins(&self, first: Player) -> Option<bool> {
        let (is_won, is_lost) = (self.0[first].wins_first(), self.0[!first].wins_second());
        (is_won || is_lost).then_some(is_won == (first == Player::Left))
    }

    /// How good the sum seems for Left with Right to move, in the units of
    /// [`Ruleset::move_order`].
    #[inline]
    fn move_order(&self) -> i32 {
        let [left, right] = self.0;
        4 * (left.moving_first() - right.moving_second()) + 2 * left.mean()
    }
}

/// The margins of a sum and, for each term and then each value, those of the sum without it.
pub(super) struct MarginSums {
    pub(super) whole: MarginSum,
    rests: SmallVec<[MarginSum; 4]>,
}

impl<R: Ruleset> Solver<'_, R> {
    #[inline(always)]
    fn cutter(&mut self) -> (Cutter<'_, R>, &mut [Layers<R::Position>; 2]) {
        let Self { rules, values, local, .. } = self;
        (Cutter { rules, values, pieces: &mut local.pieces }, &mut local.layers)
    }

    /// `None` unless each term can be cut for some player. The last term's cuts stay in `layers`.
    pub(super) fn margin_sums(
        &mut self,
        sum: &SplitSum<R::Position>,
        store: &mut Store,
    ) -> Result<Option<MarginSums>, Stop> {
        let is_cut = |part| Player::BOTH.into_iter().any(|who| self.rules.layers(part, who) > 0);
        if sum.terms.is_empty() || !sum.terms.iter().all(|term| is_cut(&term.part)) {
            return Ok(None);
        }
        let (mut whole, mut rests) = (MarginSum::ZERO, SmallVec::<[MarginSum; 4]>::new());
        for index in 0..sum.terms.len() + sum.values.len() {
            let own = match sum.terms.get(index) {
                Some(_) => self.lay_out(sum, index, store)?,
                None => MarginSum(
                    self.local.pieces.values.of(sum.values[index - sum.terms.len()], store)?,
                ),
            };
            rests.iter_mut().for_each(|rest| *rest = rest.plus(own));
            rests.push(whole);
            whole = whole.plus(own);
        }
        Ok(Some(MarginSums { whole, rests }))
    }

    fn lay_out(
        &mut self,
        sum: &SplitSum<R::Position>,
        index: usize,
        store: &mut Store,
    ) -> Result<MarginSum, Stop> {
        let ((mut cutter, layers), term, mut margin_sum) =
            (self.cutter(), &sum.terms[index], MarginSum::ZERO);
        store.spend(4 + (index / TERMS_A_STEP) as u64)?;
        for player in Player::BOTH {
            margin_sum.0[player] =
                layers[player].lay_out(&mut cutter, &term.part, term.role(player), store)?;
        }
        Ok(margin_sum)
    }

    /// Whether one of Left's moves is sure to win. If not, it lists those that are not sure to
    /// lose, each with its rank.
    pub(super) fn judge_moves(
        &mut self,
        sum: &SplitSum<R::Position>,
        MarginSums { rests, .. }: &MarginSums,
        moves: &mut Vec<(i32, LeftMove<R::Position>)>,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let rules = self.rules;
        for (&value, rest) in sum.values.iter().zip(&rests[sum.terms.len()..]) {
            for option in store.options(value, Player::Left)? {
                let margin_sum = rest.plus(MarginSum(self.local.pieces.values.of(option, store)?));
                match margin_sum.left_wins(Player::Right) {
                    Some(true) => return Ok(true),
                    Some(false) => {}
                    None => {
                        moves.push((!margin_sum.move_order(), LeftMove::InValue(value, option)))
                    }
                }
            }
        }
        for (index, term) in sum.distinct_terms() {
            if sum.terms.len() > 1 {
                self.lay_out(sum, index, store)?;
            }
            let (mover, (mut cutter, [left, right])) = (term.role(Player::Left), self.cutter());
            let mut options = SmallVec::<[_; 32]>::new();
            left.set_beside(rests[index].0[0]);
            for position in rules.sensible_options(&term.part, mover) {
                store.step()?;
                let margin = left.of_option(&mut cutter, &position, store)?;
                if margin.wins_second() {
                    return Ok(true);
                }
                options.push((position, margin));
            }
            let (before, count) = (rules.move_order(&term.part, mover), options.len() as u64);
            right.set_beside(rests[index].0[1]);
            for (position, left) in options {
                let right = right.of_option(&mut cutter, &position, store)?;
                if !right.wins_first() {
                    let gain = rules.move_order(&position, mover).saturating_sub(before);
                    let move_order = gain.saturating_add(MarginSum([left, right]).move_order());
                    moves.push((!move_order, LeftMove::InTerm(index, position)));
                }
            }
            // The allowance grows slowly here: margins already show most of what exact values
            // would.
            self.local.allowance.steps_left += count / 4;
        }
        Ok(false)
    }
}
