//! Which heaps of a plot stand out from the rest.

use upstar_heap::{Period, Scatter};

use super::grouped;

/// Rare heaps that have not stopped are marked if they are at most one in so many.
const SPARSE: u64 = 10;

pub(super) struct Marked {
    /// The period whose exceptions are marked. With none, the rare heaps are.
    exceptions_to: Option<Period>,
    /// Their line in the key.
    pub(super) words: String,
}

impl Marked {
    pub(super) fn new(scatter: &Scatter, period: Option<Period>) -> Option<Self> {
        Self::rare(scatter, period).or_else(|| Self::exceptions(scatter, period?))
    }

    fn rare(scatter: &Scatter, period: Option<Period>) -> Option<Self> {
        let (count, last) = scatter.rarity.and_then(|rarity| Some((rarity.count, rarity.last?)))?;
        // One that is in a cycle comes back for ever.
        if period.is_some_and(|period| last >= period.preperiod) {
            return None;
        }
        // Whether a heap is rare may depend on its parity, so it takes two cycles to tell.
        let has_stopped = last <= scatter.last / 2
            || period.is_some_and(|p| p.preperiod + 2 * p.period <= scatter.last + 1);
        let words = match has_stopped {
            true => format!("rare heaps: {}, the last being {}", grouped(count), grouped(last)),
            false if count > (scatter.last + 1) / SPARSE => return None,
            false => format!("rare heaps: {} so far", grouped(count)),
        };
        Some(Self { exceptions_to: None, words })
    }

    fn exceptions(scatter: &Scatter, period: Period) -> Option<Self> {
        // The heap before the first cycle is always one, so it shows whether they are known.
        let are_known = scatter.is_exception(&period, period.preperiod.checked_sub(1)?);
        let words = format!("exceptions to the period: {}", grouped(period.exceptions?));
        (are_known && period.proof.is_some()).then_some(Self { exceptions_to: Some(period), words })
    }

    pub(super) fn has(&self, scatter: &Scatter, heap: u64, is_rare: bool) -> bool {
        self.exceptions_to.as_ref().map_or(is_rare, |period| scatter.is_exception(period, heap))
    }
}
