//! Runs of any length: in bounded memory where the rare heaps have stopped, and with checkpoints.

mod checkpoint;
mod landmarks;
mod long;
mod recurring;
mod scatter;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

use either::Either;
use upstar_base::{Instant, Limits, Stop};

pub use self::checkpoint::CheckpointError;
use self::long::Long;
pub use self::scatter::{LAST_PLOTTED, Scatter};
use super::method::{Doubt, READING};
use super::table::ValueTable;
use super::{HeapRules, PeriodSearch, Rarity, Sequence, Simd};

/// How far a long run looks for a move to a rare value. Of the games that have been run for
/// billions of heaps, 0.6 needs the most: about a million (Flammenkamp).
const DEPTH: usize = 1 << 22;
/// The sparse method needs this much room. Only tests start so low.
const LEAST_DEPTH: usize = 1 << 9;
/// Heaps are stored, and searched in full, through so many times the depth.
const STORED_DEPTHS: u64 = 8;

type Save = dyn FnMut(&Run) + Send;

/// A computation of one game's nim-values that can outgrow memory and resume from a checkpoint.
///
/// It starts as a [`Sequence`]. If the rare heaps of a finite octal game have stopped, then after
/// 2^25 heaps it keeps only the first values and the latest, and recomputes the rest when asked.
/// Either way every value through [`Self::last_heap`] is certain, also after a stop.
///
/// ```
/// use upstar::heap::Run;
/// use upstar::Limits;
///
/// let mut run = Run::new("0.356".parse()?);
/// run.extend_to(5_000, &Limits::new())?;
/// let mut checkpoint = Vec::new();
/// run.write_checkpoint(&mut checkpoint)?;
///
/// let mut later = Run::new("0.356".parse()?);
/// later.resume(&checkpoint)?;
/// assert_eq!(later.find_period(None, &Limits::new()).period.map(|found| found.period), Some(142));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Run {
    phase: Phase,
    /// How many first and latest values bounded memory keeps: a power of two, doubled as needed.
    depth: usize,
    simd: Simd,
    saver: Option<Saver>,
    /// See [`Self::heap_in_doubt`].
    doubt: Option<u64>,
}

enum Phase {
    Stored(Sequence),
    Long(Box<Long>),
}

struct Saver {
    save: Box<Save>,
    interval: Duration,
    last: Instant,
}

/// The last value, the largest value and the rare heaps of a run up to some heap.
///
/// ```
/// use upstar::{Limits, heap::Run};
/// let mut kayles = Run::new("kayles".parse()?);
/// kayles.extend_to(7, &Limits::new())?;
/// let summary = kayles.summary(7, &Limits::new());
/// assert_eq!((summary.value, summary.largest), (Some(2), 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The last heap.
    pub heap: u64,
    /// Its nim-value, unless it had to be recomputed and a limit stopped that.
    pub value: Option<u64>,
    /// The largest nim-value.
    pub largest: u64,
    /// The rare heaps, in a game that has them.
    pub rarity: Option<Rarity>,
}

impl Run {
    /// The run with only heap 0 known.
    pub fn new(rules: HeapRules) -> Self {
        let phase = Phase::Stored(Sequence::new(rules));
        Self { phase, depth: DEPTH, simd: Simd::best(), saver: None, doubt: None }
    }

    /// Starts afresh, with these vector instructions in place of the best that the machine has.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        let phase = Phase::Stored(Sequence::new(self.rules().clone()).with_simd(simd));
        Self { phase, simd, ..self }
    }

    /// Calls `save`, to [write a checkpoint](Self::write_checkpoint), whenever it has worked this long.
    #[must_use]
    pub fn with_checkpoints(
        self,
        interval: Duration,
        save: impl FnMut(&Self) + Send + 'static,
    ) -> Self {
        Self { saver: Some(Saver { save: Box::new(save), interval, last: Instant::now() }), ..self }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &HeapRules {
        match &self.phase {
            Phase::Stored(sequence) => sequence.rules(),
            Phase::Long(long) => long.sliding.rules(),
        }
    }

    /// The last heap that has been computed.
    pub fn last_heap(&self) -> u64 {
        match &self.phase {
            Phase::Stored(sequence) => sequence.last_heap(),
            Phase::Long(long) => long.last_heap(),
        }
    }

    /// The values, for as long as they are all stored.
    pub fn stored(&self) -> Option<&Sequence> {
        if let Phase::Stored(sequence) = &self.phase { Some(sequence) } else { None }
    }

    /// In bounded memory: some even heaps, ascending, each with enough of the values before it to
    /// determine all later ones.
    #[doc(hidden)]
    pub fn landmarks(&self) -> impl Iterator<Item = (u64, &[u16])> {
        let long = if let Phase::Long(long) = &self.phase { Some(long) } else { None };
        long.into_iter().flat_map(|long| long.landmarks.each())
    }

    /// The next heap, if it may be rare and a stop came before all values were stored to find out.
    pub fn heap_in_doubt(&self) -> Option<u64> {
        self.doubt
    }

    /// Goes on until the values through heap `last` are computed or follow from a proved period.
    pub fn extend_to(&mut self, last: u64, limits: &Limits) -> Result<(), Stop> {
        self.compute_to(Some(last), limits)
    }

    /// Goes on until a period is proved, heap `limit` is reached or the limits stop it.
    pub fn find_period(&mut self, limit: Option<u64>, limits: &Limits) -> PeriodSearch {
        let stopped = self.compute_to(limit, limits).err();
        let last = limit.unwrap_or(u64::MAX).min(self.last_heap());
        let long = match &mut self.phase {
            Phase::Stored(sequence) => return sequence.period_so_far(last, stopped, limits),
            Phase::Long(long) => long,
        };
        let mut period = long.period_through(last);
        if let Some(period) = &mut period {
            period.exceptions = long.exceptions(period, limits);
        }
        match period.and_then(|period| period.proof) {
            Some(proof) => PeriodSearch { period, checked_to: proof.window, stopped: None },
            None => PeriodSearch { period, checked_to: last, stopped },
        }
    }

    /// The heaps through `last`, or through the last that is known.
    pub fn summary(&self, last: u64, limits: &Limits) -> Summary {
        let heap = if self.is_proved() { last } else { last.min(self.last_heap()) };
        let long = match &self.phase {
            Phase::Stored(sequence) => {
                let (value, largest) = (sequence.get(heap), sequence.largest_through(heap));
                return Summary { heap, value, largest, rarity: sequence.rarity(heap) };
            }
            Phase::Long(long) => long,
        };
        let first = long.sliding.first().get(..=heap.try_into().unwrap_or(usize::MAX));
        let rarity = match first.and_then(|first| self.stored_in(ValueTable::Narrow(first.into())))
        {
            Some(sequence) => sequence.rarity(heap),
            None => Some(long.sliding.rarity()),
        };
        let value = match long.sliding.latest().last() {
            Some(&value) if heap == long.last_heap() => Some(value),
            _ => long.values(heap, 1, limits).ok().map(|values| values[0]),
        };
        Summary { heap, value: value.map(u64::from), largest: long.largest_through(heap), rarity }
    }

    /// The values from heap 0 for as far as they are known, which with a proved period is for ever.
    pub fn values(&self) -> impl Iterator<Item = u64> + '_ {
        self.values_from(0, &Limits::new()).expect("no work is needed to reach heap 0")
    }

    /// The same from heap `first`. A run in bounded memory must compute its way back there.
    pub fn values_from<'a>(
        &'a self,
        first: u64,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = u64> + use<'a>, Stop> {
        let known = first..=if self.is_proved() { u64::MAX } else { self.last_heap() };
        Ok(match &self.phase {
            Phase::Stored(sequence) => Either::Left(known.map_while(|heap| sequence.get(heap))),
            Phase::Long(long) => {
                let mut replay = long.replay(if known.is_empty() { 0 } else { first }, limits)?;
                let limits = Limits::new();
                let readings = known.clone().step_by(READING).map_while(move |heap| {
                    let count = (known.end() - heap).min(READING as u64 - 1) as usize + 1;
                    Some(replay.read(count, &limits).ok()?.to_vec())
                });
                Either::Right(readings.flatten().map(u64::from))
            }
        })
    }

    fn is_proved(&self) -> bool {
        match &self.phase {
            Phase::Stored(sequence) => sequence.proved().is_some(),
            Phase::Long(long) => long.proved().is_some(),
        }
    }

    fn compute_to(&mut self, goal: Option<u64>, limits: &Limits) -> Result<(), Stop> {
        while self.advance(goal, limits)? {
            if let Some(mut saver) =
                self.saver.take_if(|saver| saver.last.elapsed() >= saver.interval)
            {
                (saver.save)(self);
                self.saver = Some(Saver { last: Instant::now(), ..saver });
            }
        }
        Ok(())
    }

    /// Takes one step, unless the goal is reached or a period is proved.
    fn advance(&mut self, goal: Option<u64>, limits: &Limits) -> Result<bool, Stop> {
        let (last, last_stored) = (goal.unwrap_or(u64::MAX), STORED_DEPTHS * self.depth as u64);
        match &mut self.phase {
            Phase::Stored(sequence) => {
                if sequence.advance(last.min(last_stored), goal, limits)? {
                    return Ok(true);
                }
                if sequence.proved().is_some() || sequence.last_heap() >= last {
                    return Ok(false);
                }
                match Long::after(sequence, self.depth) {
                    Some(long) => self.phase = Phase::Long(Box::new(long)),
                    None => self.depth *= 2,
                }
            }
            Phase::Long(long) => {
                long.settle(limits)?;
                if long.proved().is_some() || long.last_heap() >= last {
                    return Ok(false);
                }
                if let Some(Doubt) = long.advance(goal, limits)? {
                    self.store_all(limits)?;
                }
            }
        }
        Ok(true)
    }

    /// Whether a heap in doubt is rare depends on all its splits, so every value is stored again.
    fn store_all(&mut self, limits: &Limits) -> Result<(), Stop> {
        let Phase::Long(long) = &self.phase else { return Ok(()) };
        let heap = *self.doubt.insert(long.sliding.end());
        let depth = u32::try_from(heap).map_err(|_| Stop::TooLarge)? / STORED_DEPTHS as u32;
        let values = ValueTable::Narrow(long.values(0, heap, limits)?);
        self.phase = Phase::Stored(self.stored_in(values).ok_or(Stop::TooLarge)?);
        (self.depth, self.doubt) = ((depth as usize + 1).next_power_of_two(), None);
        Ok(())
    }

    fn stored_in(&self, table: ValueTable) -> Option<Sequence> {
        Sequence::starting_with(self.rules().clone(), self.simd, table)
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Run({} to heap {})", self.rules(), self.last_heap())
    }
}
