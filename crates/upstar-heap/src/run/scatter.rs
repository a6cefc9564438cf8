//! The points of a nim-sequence's plot, with no more work than a plot can show.

use either::Either;
use hashbrown::HashSet;
use upstar_base::{Limits, Progress, Stop};

use super::long::{Long, each_reading};
use super::{Phase, Run};
use crate::rarity::Mask;
use crate::{HeapRules, Period, Rarity, Sequence};

/// A long run recomputes at most this many values for a plot. Beyond, it plots those it has kept.
const MOST_READ_AGAIN: u64 = 1 << 32;
/// No plot goes further, so that its counts stay well within 64 bits.
pub const LAST_PLOTTED: u64 = 1 << 53;
/// The limits are looked at once in so many heaps.
const STRIDE: u64 = 1 << 16;

/// Heaps 0 to `last` of one game.
pub struct Scatter<'a> {
    source: Either<&'a Sequence, &'a Long>,
    pub rules: &'a HeapRules,
    pub last: u64,
    pub largest: u64,
    pub rarity: Option<Rarity>,
}

impl Run {
    /// The heaps through `last`, or through the last that is known.
    #[doc(hidden)]
    pub fn scatter(&self, last: u64) -> Scatter<'_> {
        let long = match &self.phase {
            Phase::Stored(sequence) => return sequence.scatter(last),
            Phase::Long(long) => &**long,
        };
        let last = last.min(long.last_heap());
        let rarity = Some(long.sliding.rarity()).filter(|rarity| rarity.last <= Some(last));
        let largest = long.largest_through(last);
        Scatter { source: Either::Right(long), rules: self.rules(), last, largest, rarity }
    }
}

impl Sequence {
    /// As [`Run::scatter`].
    #[doc(hidden)]
    pub fn scatter(&self, last: u64) -> Scatter<'_> {
        let last = last.min(LAST_PLOTTED);
        let last = if self.get(last).is_some() { last } else { last.min(self.last_heap()) };
        let (rules, largest, rarity) =
            (self.rules(), self.largest_through(last), self.rarity(last));
        Scatter { source: Either::Left(self), rules, last, largest, rarity }
    }
}

impl Scatter<'_> {
    /// As [`Sequence::is_exception`]. A long run no longer knows, and says no.
    pub fn is_exception(&self, period: &Period, heap: u64) -> bool {
        self.source
            .left()
            .is_some_and(|sequence| heap < period.preperiod && sequence.is_exception(period, heap))
    }

    /// Visits heaps with their values, and whether they are rare. Where a proved period repeats
    /// many times within `width` heaps, a few cycles stand for them all. Says whether that was
    /// all: a long run that is too long to go through again, or is stopped, gives what it has kept.
    pub fn visit(
        &self,
        width: u64,
        limits: &Limits,
        mut visit: impl FnMut(u64, u64, bool),
    ) -> Result<bool, Stop> {
        let mask = self.rarity.and_then(|rarity| Mask::new(self.rules, rarity.mask, rarity.parity));
        let mut visit = |heap: u64, value: u64| {
            let is_rare =
                mask.is_some_and(|mask| !mask.is_common(heap as usize % 2, value as usize));
            if heap <= self.last {
                visit(heap, value, is_rare);
            }
        };
        match self.source {
            Either::Left(sequence) => {
                let stored = self.last.min(sequence.last_heap());
                self.read(sequence, 0..=stored, limits, &mut visit)?;
                let period = sequence.proved().filter(|_| stored < self.last);
                period.map_or(Ok(()), |period| {
                    self.repeat(sequence, period, width, limits, &mut visit)
                })?;
                Ok(true)
            }
            Either::Right(long) => {
                if self.last <= MOST_READ_AGAIN && self.replay(long, limits, &mut visit).is_ok() {
                    return Ok(true);
                }
                let (kept, latest) = (&long.landmarks.kept, long.sliding.latest());
                let landmarks =
                    (1..).zip(&kept.stretches).map(|(n, stretch)| (n * kept.spacing, &stretch[..]));
                let first = long.sliding.first();
                let ends = [(first.len() as u64, first), (long.sliding.end(), latest)];
                for (end, values) in landmarks.chain(ends) {
                    let heaps = end - values.len() as u64..;
                    heaps.zip(values).for_each(|(heap, &value)| visit(heap, value.into()));
                }
                long.records.iter().for_each(|&(heap, value)| visit(heap, value.into()));
                Ok(false)
            }
        }
    }

    fn replay(
        &self,
        long: &Long,
        limits: &Limits,
        visit: &mut impl FnMut(u64, u64),
    ) -> Result<(), Stop> {
        let (mut replay, mut heaps) = (long.sliding.replay(0, long.sliding.first()), 0..);
        each_reading(self.last + 1, limits, |count| {
            let values = replay.read(count, limits)?.iter().zip(&mut heaps);
            values.for_each(|(&value, heap)| visit(heap, value.into()));
            Ok(())
        })
    }

    fn read(
        &self,
        sequence: &Sequence,
        heaps: std::ops::RangeInclusive<u64>,
        limits: &Limits,
        visit: &mut impl FnMut(u64, u64),
    ) -> Result<(), Stop> {
        for heap in heaps {
            if heap % STRIDE == STRIDE - 1 {
                let (unit, total) = ("heaps plotted", Some(self.last));
                limits.report(|| Progress::new(unit, heap, total, String::new()));
                limits.check()?;
            }
            visit(heap, sequence.get(heap).ok_or(Stop::TooLarge)?);
        }
        Ok(())
    }

    /// The heaps after the stored ones.
    fn repeat(
        &self,
        sequence: &Sequence,
        period: Period,
        width: u64,
        limits: &Limits,
        visit: &mut impl FnMut(u64, u64),
    ) -> Result<(), Stop> {
        // Whether a heap is rare may depend on its parity.
        let (first, cycle) = (sequence.last_heap() + 1, 2 * period.period);
        if width < 2 * cycle {
            return self.read(sequence, first..=self.last, limits, visit);
        }
        let mut kinds = HashSet::new();
        self.read(sequence, first..=first + cycle - 1, limits, &mut |heap, value| {
            kinds.insert((heap % 2, value));
        })?;
        let starts = std::iter::successors(Some(first), |start| start.checked_add(width / 2));
        for start in starts.take_while(|&start| start < self.last) {
            if period.saltus == 0 {
                kinds.iter().for_each(|&(parity, value)| visit(start & !1 | parity, value));
            } else {
                let end = self.last.min(start.saturating_add(cycle));
                self.read(sequence, start..=end, limits, visit)?;
            }
        }
        Ok(())
    }
}
