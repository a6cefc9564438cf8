//! Counting steps of work, and deciding when to look at the limits.
//!
//! Where nobody can tell which of two methods is cheaper, they take turns, each an *attempt* of so many
//! steps. Steps are counted and not timed, so the same method wins on every machine.

use std::time::Duration;

use crate::{Limits, Progress, Stop};

/// Looks at the limits come about this far apart, however long a step takes.
const PAUSE: Duration = Duration::from_millis(1);
/// Each turn is this many times longer than the last.
pub const GROWTH: u64 = 4;

/// The [`Limits`] of a computation, with the steps that it has taken.
///
/// Attempts nest, and an inner one never outlasts an outer one. One that runs out of steps unwinds
/// with [`Stop::OutOfSteps`], which its own end takes back, so no caller outside ever sees that stop.
pub struct Budget {
    pub limits: Limits,
    steps: u64,
    /// The step at which the innermost attempt is given up.
    last_step: u64,
    next_look: u64,
    steps_a_look: u64,
    most_steps_a_look: u64,
    last_look: Duration,
}

/// Work that is being tried.
pub struct OpenAttempt {
    /// The last step of the attempt that this one is part of.
    outer: u64,
}

impl Budget {
    /// However quick steps seem to be, the limits are looked at once in `most_steps_a_look`.
    pub fn new(limits: Limits, most_steps_a_look: u64) -> Self {
        let (last_step, last_look) = (u64::MAX, Duration::ZERO);
        Self {
            limits,
            steps: 0,
            last_step,
            next_look: 0,
            steps_a_look: 1,
            most_steps_a_look,
            last_look,
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Counts some steps, and says whether it is time to [look](Self::look).
    #[inline]
    #[must_use]
    pub fn spend(&mut self, steps: u64) -> bool {
        self.steps = self.steps.saturating_add(steps);
        self.steps >= self.next_look
    }

    /// Says whether the work may go on, and reports its progress.
    pub fn look(&mut self, progress: impl FnOnce() -> Progress) -> Result<(), Stop> {
        if self.steps >= self.last_step {
            // No time would be enough for more steps than can be counted.
            return Err(if self.last_step == u64::MAX { Stop::Timeout } else { Stop::OutOfSteps });
        }
        let now = self.limits.check_time()?;
        let is_early = now.saturating_sub(std::mem::replace(&mut self.last_look, now)) < PAUSE;
        let steps = if is_early { 2 * self.steps_a_look } else { self.steps_a_look / 4 };
        self.steps_a_look = steps.clamp(1, self.most_steps_a_look);
        self.next_look = self.last_step.min(self.steps.saturating_add(self.steps_a_look));
        self.limits.report(progress);
        self.limits.check()
    }

    #[inline]
    pub fn begin_attempt(&mut self, steps: u64) -> OpenAttempt {
        let outer = self.last_step;
        self.last_step = outer.min(self.steps.saturating_add(steps));
        self.next_look = self.next_look.min(self.last_step);
        OpenAttempt { outer }
    }

    /// The result of the attempt, or `None` if it was given up.
    #[inline]
    pub fn end_attempt<T>(
        &mut self,
        OpenAttempt { outer }: OpenAttempt,
        result: Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.last_step = outer;
        match result {
            Err(Stop::OutOfSteps) if self.steps < outer => Ok(None),
            result => result.map(Some),
        }
    }
}

/// Gives `turn` more and more steps, starting with `first`, until it has an answer.
pub fn in_turns<T>(
    first: u64,
    mut turn: impl FnMut(u64) -> Result<Option<T>, Stop>,
) -> Result<T, Stop> {
    let mut steps = first;
    loop {
        if let Some(answer) = turn(steps)? {
            return Ok(answer);
        }
        steps = steps.saturating_mul(GROWTH);
    }
}
