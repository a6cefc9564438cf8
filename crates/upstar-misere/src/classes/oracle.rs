//! Misère outcomes of sums of heaps: from a proved quotient as far as it reaches, and by search.
//!
//! Neither is always the cheaper. A quotient may be infinite where the search is short, and a
//! search may be huge where the quotient is tiny. So the two alternate, with budgets that count
//! steps, and the search stops early at any sum whose heaps the partial quotient covers.

use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::{Limits, Progress, Stop, deeper};
use upstar_heap::HeapRules;

use super::reduced::{ReducedHeaps, ReducedSum};
use crate::Quotient;

/// The steps given to the quotient for each look-up of the search: about a third of the time.
const STEPS_PER_LOOK_UP: u64 = 32;
/// The least and the most steps that the quotient is given before any search.
const HEAD_START: (u64, u64) = (1 << 24, 1 << 31);

pub(super) struct Oracle {
    pub(super) quotient: Quotient,
    pub(super) reduced: ReducedHeaps,
    losses: HashMap<ReducedSum, bool>,
    look_ups: u64,
    /// The largest heap of the present question.
    wanted: u64,
}

impl Oracle {
    pub(super) fn new(rules: HeapRules) -> Self {
        let (quotient, reduced) = (Quotient::new(rules.clone()), ReducedHeaps::new(rules));
        Self { quotient, reduced, losses: HashMap::new(), look_ups: 0, wanted: 0 }
    }

    #[cfg(test)]
    pub(super) fn searching(rules: HeapRules) -> Self {
        let mut oracle = Self::new(rules);
        oracle.quotient.give_up();
        oracle
    }

    /// Gets ready for about so many questions on heaps up to `last`.
    pub(super) fn prepare(
        &mut self,
        last: u64,
        questions: u64,
        limits: &Limits,
    ) -> Result<(), Stop> {
        self.wanted = last;
        let steps = (questions * STEPS_PER_LOOK_UP).clamp(HEAD_START.0, HEAD_START.1);
        self.quotient.take_turn(self.wanted, steps, limits)?;
        if self.quotient.covers(last) { Ok(()) } else { self.reduced.extend_to(last, limits) }
    }

    /// The order of the quotient of the heaps up to `last`, if it is proved.
    pub(super) fn order(&self, last: u64) -> Option<usize> {
        let step = self.quotient.growth().iter().rfind(|step| step.heap <= last);
        self.quotient.covers(last).then(|| step.map_or(1, |step| step.order))
    }

    /// Whether the player to move loses. No heap may be larger than was prepared for.
    pub(super) fn is_loss(&mut self, heaps: &[u64], limits: &Limits) -> Result<bool, Stop> {
        self.look_up(heaps).map_or_else(|| self.search(self.reduced.sum(heaps), limits), Ok)
    }

    fn look_up(&self, heaps: &[u64]) -> Option<bool> {
        self.quotient.element(heaps).map(|element| self.quotient.is_losing(element))
    }

    pub(super) fn search(&mut self, sum: ReducedSum, limits: &Limits) -> Result<bool, Stop> {
        self.count_look_up(limits)?;
        let Some(&largest) = sum.last() else { return Ok(false) };
        if self.quotient.covers(largest.into()) {
            let heaps: SmallVec<[u64; 16]> = sum.iter().map(|&heap| heap.into()).collect();
            return Ok(self.look_up(&heaps).expect("the quotient covers the largest heap"));
        }
        if let Some(&is_loss) = self.losses.get(&sum) {
            return Ok(is_loss);
        }
        let is_loss = !deeper(|| self.has_winning_move(&sum, limits))?;
        limits.remember(&mut self.losses, sum, is_loss)?;
        Ok(is_loss)
    }

    /// Large heaps are tried first, as their moves lead soonest to what the quotient covers.
    fn has_winning_move(&mut self, sum: &ReducedSum, limits: &Limits) -> Result<bool, Stop> {
        for place in (0..sum.len()).rev().filter(|&place| sum.get(place + 1) != sum.get(place)) {
            let mut rest = sum.clone();
            let heap = rest.remove(place);
            for index in 0..self.reduced.options(heap).len() {
                let option = self.reduced.add(&rest, &self.reduced.options(heap)[index]);
                if self.search(option, limits)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn count_look_up(&mut self, limits: &Limits) -> Result<(), Stop> {
        self.look_ups += 1;
        if !self.look_ups.is_multiple_of(4096) {
            return Ok(());
        }
        limits.check()?;
        let (done, proved) = (self.losses.len() as u64, self.quotient.last_heap());
        let note = format!("the quotient is proved to heap {proved}");
        limits.report(|| Progress::new("sums searched", done, None, note));
        self.quotient.take_turn(self.wanted, self.look_ups * STEPS_PER_LOOK_UP, limits)
    }
}
