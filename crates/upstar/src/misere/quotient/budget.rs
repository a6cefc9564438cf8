//! The work that a quotient may take.

use crate::limits::{Limits, Progress, Stop};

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
    /// The order of the proved quotient, and the most elements told apart since.
    pub(super) orders: [usize; 2],
}

impl<'a> Budget<'a> {
    pub(super) fn new(steps: u64, total: Option<u64>, limits: &'a Limits) -> Self {
        Self { limits, left: steps, unchecked: 0, done: 0, total, orders: [1; 2] }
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
        let note = |[proved, next]: [usize; 2]| match next > proved {
            true => format!("order {proved}, and at least {next} with the next heap"),
            false => format!("order {proved}"),
        };
        let (done, total) = (self.done, self.total);
        self.limits.report(|| Progress { unit: "heaps", done, total, note: note(self.orders) });
        Ok(self.limits.check()?)
    }
}
