//! A run that no longer stores its values.

use upstar_base::{Limits, Progress, Stop};

use super::landmarks::Landmarks;
use super::recurring::Cycle;
use crate::method::{Doubt, READING, Replay, Sliding};
use crate::period::Period;
use crate::rarity::Mask;
use crate::sequence::{Sequence, progress};

/// A run in bounded memory. It keeps the first values, the latest and some landmarks between, from
/// which any other can be recomputed. All its rare heaps are among the first values.
pub(super) struct Long {
    pub(super) sliding: Sliding,
    pub(super) landmarks: Landmarks,
    /// Each heap whose value is above all before it, with that value.
    pub(super) records: Vec<(u64, u16)>,
    pub(super) cycle: Cycle,
}

impl Long {
    /// Takes over from a stored sequence, if its rare heaps end well within the depth.
    pub(super) fn after(sequence: &Sequence, depth: usize) -> Option<Self> {
        let (rules, end) = (sequence.rules(), sequence.last_heap() + 1);
        let (values, rarity) = (sequence.short_values()?, sequence.rarity(end - 1)?);
        if !rules.is_finite_octal() || rarity.last >= Some(depth as u64) {
            return None;
        }
        let (mask, largest) = (Mask::new(rules, rarity.mask, rarity.parity)?, sequence.largest());
        let parts = [&values[..depth], values];
        let sliding = Sliding::new((rules, sequence.simd()), mask, parts, end, largest as u16)?;
        let mut landmarks = Landmarks::new(sliding.width(), depth);
        let cycle = Cycle::Unknown.or_seen(landmarks.take_in(0, values, end));
        let mut records = vec![(0, 0)];
        note_records(&mut records, 0, values);
        Some(Self { sliding, landmarks, records, cycle })
    }

    pub(super) fn last_heap(&self) -> u64 {
        self.sliding.end() - 1
    }

    pub(super) fn largest_through(&self, heap: u64) -> u64 {
        self.records.iter().rfind(|&&(at, _)| at <= heap).map_or(0, |&(_, value)| value.into())
    }

    /// The period, if the run has passed its window.
    pub(super) fn proved(&self) -> Option<Period> {
        self.period_through(self.last_heap()).filter(|period| period.proof.is_some())
    }

    /// Takes a step toward heap `goal`, or toward the proof of a period if that comes first.
    pub(super) fn advance(
        &mut self,
        goal: Option<u64>,
        limits: &Limits,
    ) -> Result<Option<Doubt>, Stop> {
        let (first, rarity) = (self.sliding.end(), Some(self.sliding.rarity()));
        limits.report(|| progress(first - 1, goal, self.largest_through(first), rarity));
        limits.check()?;
        let doubt =
            self.sliding.advance(goal.map_or(u64::MAX, |goal| goal.saturating_add(1)), limits)?;
        let (latest, end) = (self.sliding.latest(), self.sliding.end());
        note_records(&mut self.records, first, &latest[latest.len() - (end - first) as usize..]);
        self.cycle = self.cycle.or_seen(self.landmarks.take_in(first, latest, end));
        Ok(doubt)
    }

    /// The values from a heap that the run has passed, or from any once its period is proved.
    pub(super) fn replay(&self, heap: u64, limits: &Limits) -> Result<Replay, Stop> {
        let heap = match self.proved() {
            Some(period) if heap >= period.preperiod => period.fold(heap).0 as u64,
            _ => heap,
        };
        let (latest, end) = (self.sliding.latest(), self.sliding.end());
        let (end, known) = match self.landmarks.before(heap) {
            _ if heap + latest.len() as u64 >= end => (end, latest),
            Some(landmark) => landmark,
            None => (self.sliding.depth() as u64, self.sliding.first()),
        };
        let first = end - known.len() as u64;
        let mut replay = self.sliding.replay(first, known);
        each_reading(heap - first, limits, |count| replay.read(count, limits).map(drop))?;
        Ok(replay)
    }

    /// The values of so many heaps from this one.
    pub(super) fn values(&self, heap: u64, count: u64, limits: &Limits) -> Result<Vec<u16>, Stop> {
        let mut values = Vec::new();
        limits.reserve(&mut values, count.try_into().map_err(|_| Stop::TooLarge)?)?;
        let mut replay = self.replay(heap, limits)?;
        let read = |count| replay.read(count, limits).map(|read| values.extend_from_slice(read));
        each_reading(count, limits, read)?;
        Ok(values)
    }
}

/// Calls `read` with counts of at most [`READING`] that total `heaps`, checking the limits between.
pub(super) fn each_reading(
    heaps: u64,
    limits: &Limits,
    mut read: impl FnMut(usize) -> Result<(), Stop>,
) -> Result<(), Stop> {
    (0..heaps).step_by(READING).try_for_each(|done| {
        let (unit, total) = ("heaps read again", Some(heaps));
        limits.report(|| Progress::new(unit, done, total, String::new()));
        limits.check()?;
        read((heaps - done).min(READING as u64) as usize)
    })
}

fn note_records(records: &mut Vec<(u64, u16)>, first: u64, values: &[u16]) {
    let mut largest = records.last().map_or(0, |record| record.1);
    if values.iter().fold(0, |most, &value| value.max(most)) > largest {
        for (heap, &value) in (first..).zip(values) {
            if value > largest {
                largest = value;
                records.push((heap, value));
            }
        }
    }
}
