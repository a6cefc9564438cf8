//! The work that a quotient may take, and how far it has come.

use upstar_base::{Budget, Limits, Progress, Stop};

/// A step is about a nanosecond.
const MOST_STEPS_PER_LOOK: u64 = 1 << 20;

pub(super) struct QuotientBudget<'a> {
    pub(super) limits: &'a Limits,
    budget: Budget,
    /// The last heap that is proved, and the one that was asked for.
    pub(super) done: u64,
    total: Option<u64>,
    pub(super) proved_order: usize,
    /// The most elements that have been told apart with the next heap.
    pub(super) next_order: usize,
}

impl<'a> QuotientBudget<'a> {
    /// After so many steps, spending gives [`Stop::OutOfSteps`].
    pub(super) fn new(steps: u64, total: Option<u64>, limits: &'a Limits) -> Self {
        let mut budget = Budget::new(limits.clone(), MOST_STEPS_PER_LOOK);
        budget.begin_attempt(steps.saturating_add(1));
        Self { limits, budget, done: 0, total, proved_order: 1, next_order: 1 }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        if self.budget.spend(steps as u64) { self.look() } else { Ok(()) }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stop> {
        let note = || match (self.proved_order, self.next_order) {
            (proved, next) if next > proved => {
                format!("order {proved}, and at least {next} with the next heap")
            }
            (proved, _) => format!("order {proved}"),
        };
        self.budget.look(|| Progress::new("heaps", self.done, self.total, note()))
    }
}
