//! The nim-sequence of a heap game, computed as far as it is needed.

use std::time::Duration;

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use upstar_base::{Limits, Progress, Stop, grouped};

use super::method::SequenceMethod;
use super::period::{self, Period, PeriodSearch};
use super::rarity::{Rarity, Tally};
use super::rules::HeapRules;
use super::simd::Simd;
use super::table::ValueTable;

/// The fewest heaps computed between attempts at a proof.
const FIRST_ATTEMPT: usize = 64;
/// The most heaps added between looks at the limits.
const STRIDE: usize = 1 << 16;
/// After a stop, the last look for a period may take this long.
const GRACE: Duration = Duration::from_millis(300);

/// The nim-values of heaps 0, 1, 2, … of one game.
///
/// It stores the value of every heap through [`Self::last_heap`], and each is certain. A proved
/// period gives all later ones. Values are kept when a limit is reached, and later calls go on from
/// there. The method of computing them is chosen from the rules and the values so far.
///
/// ```
/// use upstar::{Limits, Sequence};
///
/// let mut kayles = Sequence::new("kayles".parse()?);
/// kayles.extend_to(7, &Limits::new())?;
/// assert!(kayles.iter().eq([0, 1, 2, 3, 1, 4, 3, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sequence {
    rules: HeapRules,
    /// Never empty: it starts with heap 0.
    table: ValueTable,
    largest: usize,
    simd: Simd,
    method: SequenceMethod,
    /// The length at which a proof is tried next. Each is a quarter more than the last, so all the
    /// attempts together take linear time, and they do not depend on what was asked for before.
    next_attempt: usize,
    proved: Option<Period>,
}

impl Sequence {
    /// The sequence with only heap 0 known.
    pub fn new(rules: HeapRules) -> Self {
        Self::of(rules, Simd::best(), ValueTable::Narrow(vec![0]))
    }

    /// A sequence that goes on from these values, unless they cannot be the first of any.
    pub(super) fn starting_with(rules: HeapRules, simd: Simd, table: ValueTable) -> Option<Self> {
        // No play from a heap has more moves than twice its size, and that bounds its nim-value.
        let is_possible =
            table.len() > 0 && (0..).zip(table.iter()).all(|(heap, value)| value <= 2 * heap);
        is_possible.then(|| Self::of(rules, simd, table))
    }

    fn of(rules: HeapRules, simd: Simd, table: ValueTable) -> Self {
        let (method, largest) = (SequenceMethod::new(&rules, simd), table.largest_from(0));
        Self { rules, table, largest, simd, method, next_attempt: FIRST_ATTEMPT, proved: None }
    }

    /// Starts afresh, with these vector instructions in place of the best that the machine has.
    #[doc(hidden)]
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self::of(self.rules, simd, ValueTable::Narrow(vec![0]))
    }

    /// The rules of the game.
    pub fn rules(&self) -> &HeapRules {
        &self.rules
    }

    /// The last heap whose value is stored.
    pub fn last_heap(&self) -> u64 {
        self.table.len() as u64 - 1
    }

    /// The nim-value of a heap, if it is stored or follows from a period that has been proved.
    pub fn get(&self, heap: u64) -> Option<u64> {
        if heap <= self.last_heap() {
            return Some(self.table.get(heap as usize) as u64);
        }
        let period = self.proved?;
        let (like, cycles) = period.fold(heap);
        u64::try_from(self.table.get(like) as i128 + cycles * i128::from(period.saltus)).ok()
    }

    /// The stored values, from heap 0.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = u64> + '_ {
        self.table.iter()
    }

    /// The largest stored value.
    pub fn largest(&self) -> u64 {
        self.largest as u64
    }

    /// The largest value through a heap that is stored or follows from a proved period.
    pub(super) fn largest_through(&self, last: u64) -> u64 {
        let (first, known) = match self.proved {
            _ if last < self.last_heap() => (0, 0),
            Some(period) if period.saltus > 0 => (last + 1 - period.period, self.largest()),
            _ => return self.largest(),
        };
        (first..=last).filter_map(|heap| self.get(heap)).fold(known, u64::max)
    }

    /// The rare heaps through heap `last`, among those that are stored or follow from a proved
    /// period. Only finite octal codes with a splitting digit, and Grundy's game, have them.
    pub fn rarity(&self, last: u64) -> Option<Rarity> {
        let (ValueTable::Narrow(values), Some(tally)) = (&self.table, self.method.tally()) else {
            return None;
        };
        let values = &values[..=last.min(self.last_heap()) as usize];
        let mut tally =
            if tally.counted() <= values.len() { tally.clone() } else { Tally::default() };
        tally.count(values, self.largest);
        if let Some(period) = self.proved.filter(|_| last > self.last_heap()) {
            tally.count_repeats(values, 2 * period.period as usize, last);
        }
        Some(tally.rarity(tally.best_mask(&self.rules)))
    }

    /// Whether a stored heap differs from the cycle of a period found in this sequence.
    pub fn is_exception(&self, period: &Period, heap: u64) -> bool {
        period.period > 0
            && period.preperiod.saturating_add(period.period) <= self.table.len() as u64
            && period.excepts(&self.table, heap)
    }

    /// Stores the values through heap `last`.
    pub fn extend_to(&mut self, last: u64, limits: &Limits) -> Result<(), Stop> {
        self.compute_to(Some(last), limits)?;
        while let Some(period) = self.proved
            && self.last_heap() < last
        {
            let (first, length) = (self.table.len(), period.period as usize);
            let count = (last - self.last_heap()).min(STRIDE as u64) as usize;
            self.prepare(count, Some(last), limits)?;
            let filled = (first..first + count).try_for_each(|heap| {
                self.table.push(self.table.get(heap - length) + period.saltus as usize)
            });
            self.largest = self.largest.max(self.table.largest_from(first));
            filled?;
        }
        Ok(())
    }

    /// Computes values until a period is proved, heap `limit` is reached or the limits stop it.
    ///
    /// ```
    /// use upstar::{Limits, Sequence};
    ///
    /// let mut kayles = Sequence::new("0.77".parse()?);
    /// let period = kayles.find_period(None, &Limits::new()).period.unwrap();
    /// assert_eq!((period.preperiod, period.period), (71, 12));
    /// assert!(period.proof.is_some());
    /// # Ok::<(), upstar::RulesError>(())
    /// ```
    pub fn find_period(&mut self, limit: Option<u64>, limits: &Limits) -> PeriodSearch {
        let stopped = self.compute_to(limit, limits).err();
        self.period_so_far(limit.unwrap_or(u64::MAX).min(self.last_heap()), stopped, limits)
    }

    /// What the stored heaps through `checked_to` show.
    pub(super) fn period_so_far(
        &mut self,
        checked_to: u64,
        stopped: Option<Stop>,
        limits: &Limits,
    ) -> PeriodSearch {
        let mut look = |limits: &Limits| self.period_through(checked_to, limits);
        let (period, stopped) = match stopped.map_or_else(|| look(limits), Err) {
            Ok(period) => (period, None),
            Err(stop) => {
                (look(&limits.memory_only().with_timeout(GRACE)).ok().flatten(), Some(stop))
            }
        };
        let is_proved = period.is_some_and(|period| period.proof.is_some());
        PeriodSearch { period, checked_to, stopped: stopped.filter(|_| !is_proved) }
    }

    /// The period that the heaps through `last` prove or, failing that, suggest.
    fn period_through(&mut self, last: u64, limits: &Limits) -> Result<Option<Period>, Stop> {
        let within_limit = |period: &Period| period.proof.is_some_and(|proof| proof.window <= last);
        if let Some(period) = self.proved.filter(within_limit) {
            return Ok(Some(period));
        }
        let heaps = last as usize + 1;
        match period::prove(&self.rules, &self.table, heaps, limits)? {
            Some(period) => {
                self.proved.get_or_insert(period);
                Ok(Some(period))
            }
            None => period::observe(&self.rules, &self.table, heaps, limits),
        }
    }

    /// The nim-value of a heap of any size, from a proved period or else by computing up to it.
    ///
    /// ```
    /// use upstar::{Limits, Sequence, UBig};
    ///
    /// let mut kayles = Sequence::new("kayles".parse()?);
    /// assert_eq!(kayles.value(&UBig::from(10u8).pow(40), &Limits::new())?, UBig::ONE);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn value(&mut self, heap: &UBig, limits: &Limits) -> Result<UBig, Stop> {
        let small = u64::try_from(heap).ok();
        self.compute_to(small, limits)?;
        Ok(match (small.and_then(|heap| self.get(heap)), self.proved) {
            (Some(value), _) => value.into(),
            (None, Some(period)) => {
                let (cycles, place) = (heap - period.preperiod).div_rem(period.period);
                cycles * period.saltus + self.table.get((period.preperiod + place) as usize)
            }
            (None, None) => unreachable!("a heap is reached by its value or by a period"),
        })
    }

    pub(super) fn simd(&self) -> Simd {
        self.simd
    }

    pub(super) fn table(&self) -> &ValueTable {
        &self.table
    }

    /// The stored values, unless one needs more than two bytes.
    pub(super) fn short_values(&self) -> Option<&[u16]> {
        if let ValueTable::Narrow(values) = &self.table { Some(values) } else { None }
    }

    /// The period, if it has been proved so far.
    #[doc(hidden)]
    pub fn proved(&self) -> Option<Period> {
        self.proved
    }

    /// Computes values until heap `goal` is stored or a period is proved.
    fn compute_to(&mut self, goal: Option<u64>, limits: &Limits) -> Result<(), Stop> {
        while self.advance(goal.unwrap_or(u64::MAX), goal, limits)? {}
        Ok(())
    }

    /// Takes one step, unless heap `last` is stored or a period is proved. `goal` is for progress.
    pub(super) fn advance(
        &mut self,
        last: u64,
        goal: Option<u64>,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let first = self.table.len();
        if self.proved.is_none() && self.next_attempt <= first {
            self.proved = period::prove(&self.rules, &self.table, self.next_attempt, limits)?;
            self.next_attempt += (self.next_attempt / 4).max(FIRST_ATTEMPT);
            return Ok(true);
        }
        if self.proved.is_some() || self.last_heap() >= last {
            return Ok(false);
        }
        let count =
            (last - self.last_heap()).min(STRIDE.min(self.next_attempt - first) as u64) as usize;
        self.prepare(count, goal, limits)?;
        let advanced = self.method.advance(&mut self.table, first + count, self.largest, limits);
        self.largest = self.largest.max(self.table.largest_from(first));
        advanced.map(|()| true)
    }

    /// Reports progress, and makes room for `count` more heaps if the limits allow.
    fn prepare(&mut self, count: usize, goal: Option<u64>, limits: &Limits) -> Result<(), Stop> {
        limits.report(|| {
            self.method.update_tally(&self.table, self.largest);
            progress(self.last_heap(), goal, self.largest(), self.rarity(self.last_heap()))
        });
        limits.check()?;
        self.table.reserve(count, limits)
    }
}

pub(super) fn progress(
    done: u64,
    total: Option<u64>,
    largest: u64,
    rarity: Option<Rarity>,
) -> Progress {
    let rare = match rarity {
        Some(Rarity { count, last: Some(last), .. }) => {
            format!("; {} rare heaps, the latest at {}", grouped(count), grouped(last))
        }
        _ => String::new(),
    };
    Progress::new("heaps", done, total, format!("largest value {largest}{rare}"))
}

impl std::fmt::Debug for Sequence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sequence({} to heap {})", self.rules, self.last_heap())
    }
}

#[cfg(test)]
mod tests;
