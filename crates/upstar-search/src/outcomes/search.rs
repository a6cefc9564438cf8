//! The search of one thread, node by node.

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{AndOr, Player, Store};

use super::margins::{MarginSum, Rests};
use super::sum::SumNode;
use crate::searcher::{Searcher, WORTH_RENEWING};
use crate::stack::{MarginQuery, Splitting};
use crate::table::key::work_of;

/// Copying or scanning this many parts counts as one step of the budget.
const PARTS_PER_STEP: usize = 32;

/// An option is looked up once so many more have been made, by when its bucket has been fetched.
const LAG: usize = 3;
/// Parts up to this size recur in the same places, and are looked up before symmetry is applied.
const TINY: u16 = 6;

/// A move of Left.
#[derive(Clone, Copy, Default)]
pub(super) struct LeftMove {
    /// The index of the summand in its node, counting the parts and then the values.
    pub(super) summand: u32,
    /// The place of the option in a part, or the id of the negative of the option in a value.
    pub(super) option: u32,
    /// The lowest is tried first.
    pub(super) rank: i32,
    /// The index of the node that it leads to, once that is made.
    pub(super) reply: u32,
    /// Where its history is kept.
    pub(super) slot: u16,
}

impl AndOr<SumNode> for Searcher<'_, '_> {
    /// Whether Left wins moving first.
    type Proof = bool;

    #[inline(always)]
    fn look_up(&mut self, node: &mut SumNode, store: &mut Store) -> Result<Option<bool>, Stop> {
        self.evaluate_small_parts(node, store)?;
        node.key = node.key.or_else(|| self.key(node, Some(0)));
        self.known(node, store)
    }

    fn expand(&mut self, node: &mut SumNode, store: &mut Store) -> Result<bool, Stop> {
        self.go_on()?;
        let mut rests = Rests::new();
        let margins = self.margins(node, &mut rests, store)?;
        if let Some(wins) =
            margins.and_then(|(whole, is_weight)| whole.left_wins(Player::Left, is_weight))
        {
            return Ok(wins);
        }
        let (rests, is_weight) =
            margins.map_or((&[][..], false), |(_, is_weight)| (&rests[..], is_weight));
        store.count_nodes(1);
        let (tops, moves, replies) =
            (self.tops(), self.outcomes.moves.len(), self.outcomes.replies.len());
        let mut heights = SmallVec::<[u32; 4]>::new();
        for part in &self.parts[node.parts()] {
            heights.push(self.summands[part.stack as usize].stack.height());
        }
        self.depth += 1;
        let wins = self.list_moves(node, rests, is_weight, store)?
            || self.try_moves(node, moves, store)?;
        self.depth -= 1;
        self.truncate(tops);
        self.outcomes.moves.truncate(moves);
        self.outcomes.replies.truncate(replies);
        for (part, height) in self.parts[node.parts()].iter().zip(heights) {
            self.summands[part.stack as usize].stack.truncate(height);
        }
        Ok(wins)
    }

    #[inline(always)]
    fn record(
        &mut self,
        node: &mut SumNode,
        &wins: &bool,
        steps: u64,
        _: &Store,
    ) -> Result<(), Stop> {
        let work = work_of(steps);
        if work >= WORTH_RENEWING {
            for index in node.parts() {
                self.parts[index] = self.renewed(&self.parts[index].clone(), work);
            }
            node.key = self.key(node, Some(work));
        }
        if let Some(key) = &node.key {
            self.table.update(key, work, |_| wins.into());
        }
        self.go_on_after_result()
    }
}

impl Searcher<'_, '_> {
    /// Whether Left wins moving first, if that needs no search.
    #[inline(always)]
    fn known(&mut self, node: &SumNode, store: &mut Store) -> Result<Option<bool>, Stop> {
        if let Some(key) = &node.key {
            return Ok(self.table.get(key).map(|wins| wins == 1));
        }
        let (g, h) = match (node.parts().len(), &self.outcomes.ids[node.ids()]) {
            (0, []) => return Ok(Some(false)),
            (0, &[g]) => (g, 0),
            (0, &[g, h]) => (g, h),
            _ => return Ok(None),
        };
        let (g, h) = (self.value(g, store)?, self.value(h, store)?);
        Ok(Some(!store.negate(h).and_then(|negative| store.at_most(g, negative))?))
    }

    /// Pushes Left's moves with their ranks, unless the margins show that one wins. Those that they
    /// show to lose are left out. `rests` is empty if the node has no margins.
    #[inline(always)]
    fn list_moves(
        &mut self,
        node: &SumNode,
        rests: &[MarginSum],
        is_weight: bool,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let count = node.parts().len();
        for (summand, index) in (count..).zip(node.ids()) {
            let id = self.outcomes.ids[index];
            let is_hot = self.value(id, store).map(|value| store.is_hot(value))?;
            for reply in self.replies_in(id, store)? {
                let option = self.local.outcomes.options[reply as usize];
                // Hot values come first, and other values last.
                let mut rank = if is_hot { i32::MIN } else { i32::MAX };
                if let Some(rest) = rests.get(summand) {
                    let after =
                        rest.plus(self.value_margins(option, is_weight, store)?.negated_if(true));
                    match after.left_wins(Player::Right, is_weight) {
                        Some(true) => return Ok(true),
                        Some(false) => continue,
                        None if count == 0 => {
                            rank = after.0[1].moving_first() - after.0[0].moving_second()
                        }
                        None => {}
                    }
                }
                self.outcomes.moves.push(LeftMove {
                    rank,
                    summand: summand as u32,
                    option,
                    ..LeftMove::default()
                });
            }
        }
        for (summand, index) in node.parts().enumerate() {
            let part = self.parts[index];
            if summand > 0 && self.parts[index - 1].rank() == part.rank() {
                continue;
            }
            let mover = part.mover();
            let stack = &mut *self.summands[part.stack as usize].stack;
            let options = stack.options(part.place, mover, store)?;
            let steps = options.len() as u64 * (part.effort() + (count / PARTS_PER_STEP) as u64);
            store.spend(steps)?;
            // Margins already show most of what exact values would.
            self.local.outcomes.allowance.steps_left +=
                if rests.is_empty() { steps } else { steps / 4 };
            let super::OutcomeScratch { judged, moves, .. } = &mut self.outcomes;
            judged.clear();
            if let Some(MarginSum([left, right])) = rests.get(summand) {
                let notes = &mut self.local.notes[usize::from(part.game().0)];
                let query = &mut MarginQuery {
                    player: mover,
                    is_mover: true,
                    rest: *left,
                    notes,
                    wins: judged,
                };
                stack.sure_wins(part.place, options.clone(), query, store)?;
                if !query.wins.is_empty() {
                    return Ok(true);
                }
                (query.player, query.is_mover, query.rest) = (!mover, false, *right);
                stack.sure_wins(part.place, options.clone(), query, store)?;
            }
            let mut lost = judged.iter().peekable();
            for option in options.clone() {
                if lost.next_if_eq(&&(option - options.start)).is_none() {
                    moves.push(LeftMove { summand: summand as u32, option, ..LeftMove::default() });
                }
            }
        }
        Ok(false)
    }

    /// Whether one of the moves from `first` on wins.
    #[inline(always)]
    fn try_moves(&mut self, node: &SumNode, first: usize, store: &mut Store) -> Result<bool, Stop> {
        let (count, negatives) = (self.outcomes.moves.len() - first, self.outcomes.ids.len());
        for index in node.ids() {
            let negative = self.negative(self.outcomes.ids[index], store)?;
            self.outcomes.ids.push(negative);
        }
        // 1. Look up the options, each a while after it has been fetched, and keep the open ones.
        let (replies, mut end) = (self.outcomes.replies.len(), first);
        for step in 0..count + LAG {
            if step < count {
                let reply =
                    self.reply(node, negatives, self.outcomes.moves[first + step], store)?;
                reply.key.iter().for_each(|key| self.table.fetch(key));
                self.outcomes.replies.push(reply);
            }
            let Some(step) = step.checked_sub(LAG) else { continue };
            match self.known(&self.outcomes.replies[replies + step].clone(), store)? {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => {
                    self.outcomes.moves[end] = LeftMove {
                        reply: (replies + step) as u32,
                        ..self.outcomes.moves[first + step]
                    };
                    end += 1;
                }
            }
        }
        self.outcomes.moves.truncate(end);
        // 2. Search those, the most promising first. Any that another thread is searching is put
        // off to the end, once.
        if end > first + 1 {
            self.sort_moves(node, first);
        }
        let (mut next, mut refuted) = (first, count - (end - first));
        while let Some(&choice) = self.outcomes.moves.get(next) {
            next += 1;
            let key = self.outcomes.replies[choice.reply as usize].key;
            if next > first + 1
                && next <= end
                && key.is_some_and(|key| self.round.is_taken(key.hash))
            {
                self.outcomes.moves.push(choice);
                continue;
            }
            self.report("refuted", refuted, count, store);
            let wins = self.try_reply(node, choice.reply as usize, store)?;
            self.local.outcomes.history.record(choice.slot, wins == Some(true));
            if let Some(wins) = wins {
                return Ok(wins);
            }
            refuted += 1;
        }
        Ok(false)
    }

    /// Whether Left wins the node, if the reply with this index settles that.
    #[inline(always)]
    fn try_reply(
        &mut self,
        node: &SumNode,
        index: usize,
        store: &mut Store,
    ) -> Result<Option<bool>, Stop> {
        let mut reply = self.outcomes.replies[index];
        if !self.round.is_shared() {
            return Ok((!self.prove(&mut reply, store)?).then_some(true));
        }
        // Another thread may have finished this very node.
        if let Some(wins) = self.known(node, store)? {
            return Ok(Some(wins));
        }
        reply.key = reply.key.or_else(|| self.key(&reply, Some(0)));
        let hash = reply.key.map_or(0, |key| key.hash);
        self.round.mark(hash, true);
        let wins = self.prove(&mut reply, store);
        self.round.mark(hash, false);
        Ok((!wins?).then_some(true))
    }

    /// The negative of the node after a move. The negatives of its values start at `negatives`.
    #[inline(always)]
    fn reply(
        &mut self,
        node: &SumNode,
        negatives: usize,
        choice: LeftMove,
        store: &mut Store,
    ) -> Result<SumNode, Stop> {
        let (starts, summand, count) = (self.tops(), choice.summand as usize, node.parts().len());
        for index in (0..node.ids().len()).filter(|index| count + index != summand) {
            self.outcomes.ids.push(self.outcomes.ids[negatives + index]);
        }
        if summand < count {
            let part = &self.parts[node.parts().start + summand];
            let small = self.local.outcomes.allowance.small.min(TINY);
            self.split(
                (part.stack, choice.option),
                !part.is_subtracted,
                Splitting { small, keeps_orientation: true },
            );
            self.take_known_values(starts, store)?;
        } else {
            self.add_value(starts.ids, choice.option, store)?;
        }
        for index in (0..count).filter(|&index| index != summand) {
            self.parts.push(self.parts[node.parts().start + index].negated_if(true));
        }
        Ok(self.seal(starts))
    }
}
