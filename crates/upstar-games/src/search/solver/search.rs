//! The search of one thread, node by node.

use smallvec::SmallVec;
use upstar_base::{Stop, hash};
use upstar_value::{AndOr, Player, Store, Value};

use super::sum::SplitSum;
use super::{Solver, SumQuestion};
use crate::rules::Ruleset;
use crate::search::{Term, effort};

/// Copying or scanning this many terms counts as one step of the budget.
pub(super) const TERMS_A_STEP: usize = 32;

/// A move of Left.
pub(super) enum LeftMove<P> {
    /// In the term with this index, to this position.
    InTerm(usize, P),
    /// From one of the values to its option.
    InValue(Value, Value),
}

/// An option of Left, negated so that Left is to move again. If she loses it, her move wins.
struct Reply<P> {
    hash: u64,
    sum: SplitSum<P>,
}

impl<R: Ruleset> AndOr<Reply<R::Position>> for Solver<'_, R> {
    /// Whether Left wins moving first.
    type Proof = bool;

    #[inline]
    fn look_up(
        &mut self,
        node: &mut Reply<R::Position>,
        store: &mut Store,
    ) -> Result<Option<bool>, Stop> {
        if self.replace_small_parts(&mut node.sum, store)? {
            self.seal(node);
        }
        self.known(node, store)?
            .map_or_else(|| self.workers.go_on().map(|()| None), |wins| Ok(Some(wins)))
    }

    fn expand(&mut self, node: &mut Reply<R::Position>, store: &mut Store) -> Result<bool, Stop> {
        self.search(node, store)
    }

    #[inline]
    fn record(
        &mut self,
        node: &mut Reply<R::Position>,
        &wins: &bool,
        steps: u64,
        _: &Store,
    ) -> Result<(), Stop> {
        self.workers.table.update(node.hash, &node.sum, steps, |_| wins.into());
        Ok(())
    }
}

impl<R: Ruleset> Solver<'_, R> {
    pub(super) fn answer(
        &mut self,
        question: &SumQuestion<R::Position>,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        self.local.allowance.knows_large_parts = question.knows_large_parts;
        let (mut sum, is_negative) = (SplitSum::new(), question.player == Player::Right);
        self.add_value(&mut sum.values, question.plus, is_negative, store)?;
        for position in &question.positions {
            self.add(&mut sum, position.clone(), is_negative, store)?;
        }
        let mut reply = Reply { hash: 0, sum };
        self.seal(&mut reply);
        self.prove(&mut reply, store)
    }

    /// Recomputes the sum's owner and hash. It must follow any change, before the table is used.
    #[inline]
    fn seal(&self, Reply { hash: own, sum }: &mut Reply<R::Position>) {
        let is_own =
            |&(_, first): &(u32, u32)| sum.values.last().is_some_and(|g| g.handle() >= first);
        sum.owner = self.local.helper.filter(is_own).map_or(0, |(helper, _)| helper);
        *own = hash(sum);
    }

    #[inline]
    fn known(
        &self,
        Reply { hash, sum }: &Reply<R::Position>,
        store: &mut Store,
    ) -> Result<Option<bool>, Stop> {
        Ok(match (&sum.terms[..], &sum.values[..]) {
            ([], []) => Some(false),
            ([], &[g]) => Some(store.wins_first(g, Player::Left)),
            ([], &[g, h]) => {
                Some(!store.negate(h).and_then(|negative| store.at_most(g, negative))?)
            }
            _ => self
                .workers
                .table
                .get(*hash, sum)
                .map(|wins| wins == 1)
                .or_else(|| self.by_leads(sum, store)),
        })
    }

    /// Whether Left wins moving first, if the integer bounds from [`Ruleset::lead`] decide it.
    fn by_leads(&self, sum: &SplitSum<R::Position>, store: &Store) -> Option<bool> {
        let value =
            (sum.values.len() < 2).then(|| sum.values.first().copied().unwrap_or(Value::ZERO))?;
        Player::BOTH.into_iter().find_map(|player| {
            let lead = |term: &Term<_>| {
                self.rules.lead(&term.part, if term.is_negative { !player } else { player })
            };
            let lead =
                sum.terms.iter().map(|term| lead(term).map(i64::from)).sum::<Option<i64>>()?;
            let wins = store.left_wins_first_with(value, lead * player.pick(1, -1))?;
            (wins == (player == Player::Left)).then_some(wins)
        })
    }

    fn search(&mut self, node: &Reply<R::Position>, store: &mut Store) -> Result<bool, Stop> {
        // 1. The margins of the sum may settle it, or those of an option.
        let margin_sums = self.margin_sums(&node.sum, store)?;
        if let Some(wins) =
            margin_sums.as_ref().and_then(|bounds| bounds.whole.left_wins(Player::Left))
        {
            return Ok(wins);
        }
        store.count_nodes(1);
        let mut moves = Vec::with_capacity(32);
        let is_won = match &margin_sums {
            Some(margin_sums) => self.judge_moves(&node.sum, margin_sums, &mut moves, store)?,
            None => self.list_moves(&node.sum, &mut moves, store).map(|()| false)?,
        };
        if is_won {
            return Ok(true);
        }

        // 2. Look up every option in the table. Each is a copy of the sum, so long sums cost more.
        store.spend((moves.len() * (node.sum.terms.len() / TERMS_A_STEP)) as u64)?;
        let (negative, mut replies) = (node.sum.negative(store)?, Vec::with_capacity(moves.len()));
        let mut order = SmallVec::<[i64; 32]>::new();
        for (rank, choice) in moves {
            order.push(i64::from(rank) << 32 | replies.len() as i64);
            replies.push(Reply { hash: 0, sum: SplitSum::new() });
            let reply = replies.last_mut().expect("it has just been pushed");
            self.reply(&negative, choice, reply, store)?;
        }
        replies.iter().for_each(|reply| self.workers.table.fetch(reply.hash));
        for (reply, key) in replies.iter().zip(&mut order) {
            match self.known(reply, store)? {
                Some(false) => return Ok(true),
                Some(true) => *key = -1,
                None => {}
            }
        }

        // 3. The others are searched, the most promising first.
        order.retain(|key| *key != -1);
        order.sort_unstable();
        let (workers, order) = (self.workers, order.iter().map(|&key| key as u32 as usize));
        let wins = workers.first_answer(
            &mut replies,
            order,
            |reply| reply.hash,
            |reply| {
                // Another thread may have finished this very node.
                if !workers.is_alone()
                    && let Some(wins) = workers.table.get(node.hash, &node.sum)
                {
                    return Ok(Some(wins == 1));
                }
                Ok((!self.prove(reply, store)?).then_some(true))
            },
        )?;
        Ok(wins.unwrap_or(false))
    }

    /// Lists Left's moves with ranks, lowest best: hot values first, and other values last.
    #[inline]
    fn list_moves(
        &mut self,
        sum: &SplitSum<R::Position>,
        moves: &mut Vec<(i32, LeftMove<R::Position>)>,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let rules = self.rules;
        for (index, term) in sum.distinct_terms() {
            let mover = term.role(Player::Left);
            let (before, effort) = (rules.move_order(&term.part, mover), effort(rules, &term.part));
            for position in rules.sensible_options(&term.part, mover) {
                store.spend(effort)?;
                self.local.allowance.steps_left += effort;
                let rank = before.saturating_sub(rules.move_order(&position, mover));
                moves.push((rank, LeftMove::InTerm(index, position)));
            }
        }
        for &value in &sum.values {
            let rank = if store.is_hot(value) { i32::MIN } else { i32::MAX };
            let options = store.options(value, Player::Left)?.into_iter();
            moves.extend(options.map(|option| (rank, LeftMove::InValue(value, option))));
        }
        Ok(())
    }

    /// The sum after a move, made from the negative of the sum before it. `reply` starts empty.
    #[inline]
    fn reply(
        &mut self,
        negative: &SplitSum<R::Position>,
        choice: LeftMove<R::Position>,
        reply: &mut Reply<R::Position>,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let sum = &mut reply.sum;
        negative.values.iter().for_each(|&value| sum.values.push(value));
        match choice {
            LeftMove::InTerm(index, position) => {
                for (_, term) in negative.terms.iter().enumerate().filter(|&(i, _)| i != index) {
                    sum.terms.push(term.clone());
                }
                self.add(sum, position, negative.terms[index].is_negative, store)?;
            }
            LeftMove::InValue(from, to) => {
                negative.terms.iter().for_each(|term| sum.terms.push(term.clone()));
                let from = store.negate(from)?;
                sum.values.remove(sum.values.partition_point(|g| g.handle() < from.handle()));
                self.add_value(&mut sum.values, to, true, store)?;
            }
        }
        self.seal(reply);
        Ok(())
    }
}
