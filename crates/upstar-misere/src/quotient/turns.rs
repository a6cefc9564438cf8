//! Building a quotient in instalments that alternate with a direct search of the sums, since the
//! quotient may be infinite where the search is short.

use upstar_base::{Limits, Stop};

use super::Quotient;

/// Work on an unfinished heap is lost, so a new turn needs this many times the steps that failed.
const RETRY_FACTOR: u64 = 4;

/// Why the last turn fell short of its heap.
#[derive(Clone, Copy)]
pub(super) enum Shortfall {
    TooFew(u64),
    /// No number of steps will do, though the search may yet finish.
    GivenUp(Stop),
}

impl Quotient {
    /// Whether the quotient holds for the heaps up to this one.
    pub(crate) fn covers(&self, heap: u64) -> bool {
        heap <= self.last_heap() || self.period.is_some()
    }

    /// Spends up to so many steps on the heaps through `last`, unless that is known to be in vain.
    #[doc(hidden)]
    pub fn take_turn(&mut self, last: u64, steps: u64, limits: &Limits) -> Result<(), Stop> {
        let is_vain = self.shortfall.is_some_and(|shortfall| match shortfall {
            Shortfall::TooFew(too_few) => steps / RETRY_FACTOR < too_few,
            Shortfall::GivenUp(_) => true,
        });
        if !is_vain && !self.covers(last) {
            self.shortfall = match self.extend_within(last, steps, limits) {
                Ok(is_done) => (!is_done).then_some(Shortfall::TooFew(steps)),
                Err(stop @ (Stop::Memory | Stop::TooLarge)) => Some(Shortfall::GivenUp(stop)),
                Err(stop) => return Err(stop),
            };
        }
        Ok(())
    }

    /// The stop after which no more turns are taken, if there was one.
    #[doc(hidden)]
    pub fn given_up(&self) -> Option<Stop> {
        if let Some(Shortfall::GivenUp(stop)) = self.shortfall { Some(stop) } else { None }
    }

    #[cfg(test)]
    pub(crate) fn give_up(&mut self) {
        self.shortfall = Some(Shortfall::GivenUp(Stop::TooLarge));
    }
}
