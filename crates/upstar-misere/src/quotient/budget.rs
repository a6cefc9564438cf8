//! The work that a quotient may take.

use upstar_base::{Limits, Progress, Stop};

/// A step is about a nanosecond, so the limits are looked at about once a millisecond.
const STEPS_PER_CHECK: u64 = 1 << 20;

/// Why work ended early.
pub(super) enum Halt {
    Stopped(Stop),
    OutOfSteps,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) struct Budget<'a> {
    pub(super) limits: &'a Limits,
    left: u64,
    unchecked: u64,
    /// The last heap that is proved, and the one that was asked for.
    pub(super) done: u64,
    total: Option<u64>,
    pub(super) proved_order: usize,
    /// The most elements that have been told apart with the next heap.
    pub(super) next_order: usize,
}

impl<'a> Budget<'a> {
    pub(super) fn new(steps: u64, total: Option<u64>, limits: &'a Limits) -> Self {
        Self { limits, left: steps, unchecked: 0, done: 0, total, proved_order: 1, next_order: 1 }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.left = self.left.checked_sub(steps as u64).ok_or(Halt::OutOfSteps)?;
        self.unchecked += steps as u64;
        if self.unchecked >= STEPS_PER_CHECK { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.unchecked = 0;
        let (proved, next) = (self.proved_order, self.next_order);
        let note = || match next > proved {
            true => format!("order {proved}, and at least {next} with the next heap"),
            false => format!("order {proved}"),
        };
        let (done, total) = (self.done, self.total);
        self.limits.report(|| Progress::new("heaps", done, total, note()));
        Ok(self.limits.check()?)
    }
}
