//! Eventually periodic sequences.

use smallvec::SmallVec;

/// The preperiod and one period, both least, so that equal sequences compare and hash as equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct EventuallyPeriodic {
    items: SmallVec<[u32; 6]>,
    /// The index at which the cycle starts.
    start: usize,
}

impl EventuallyPeriodic {
    pub(super) fn new(mut items: SmallVec<[u32; 6]>, mut start: usize) -> Self {
        let cycle = &items[start..];
        let repeats = |&step: &usize| {
            cycle.len().is_multiple_of(step)
                && cycle[step..].iter().eq(&cycle[..cycle.len() - step])
        };
        let period = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
        while start > 0 && items[start - 1] == items[start - 1 + period] {
            start -= 1;
        }
        items.truncate(start + period);
        Self { items, start }
    }

    pub(super) fn first(&self) -> u32 {
        self.items[0]
    }

    /// The sequence without its first item.
    pub(super) fn rest(&self) -> Self {
        let mut items: SmallVec<_> = self.items[1..].into();
        items.extend((self.start == 0).then_some(self.items[0]));
        Self { items, start: self.start.saturating_sub(1) }
    }

    pub(super) fn mapped(&self, images: &[u32]) -> Self {
        Self::new(self.items.iter().map(|&item| images[item as usize]).collect(), self.start)
    }
}
