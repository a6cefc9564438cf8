//! Periods of nim-sequences, and the theorems that prove them. `docs/theorems.md` has the proofs.

use std::fmt;

use upstar_base::{Limits, Stop};

use super::recurrence::{self, Recurrence};
use super::rules::{HeapRules, RulesFamily};
use super::table::{StoredValue, ValueTable, with_values};

/// `G(n + period) = G(n) + saltus` for every `n` from `preperiod` on, both being least.
///
/// ```
/// use upstar::{Limits, Sequence, Theorem};
/// let search = Sequence::new("kayles".parse()?).find_period(None, &Limits::new());
/// let found = search.period.unwrap();
/// assert_eq!((found.preperiod, found.period, found.saltus), (71, 12, 0));
/// let proof = found.proof.unwrap();
/// assert_eq!((proof.theorem, proof.window), (Theorem::GuySmith, 168));
/// # Ok::<(), upstar::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The first heap of the first cycle.
    pub preperiod: u64,
    /// The length of a cycle.
    pub period: u64,
    /// How much the values increase in each cycle.
    pub saltus: u64,
    /// How many heaps below the preperiod differ from the cycle continued backwards.
    /// A run in bounded memory leaves them uncounted past a preperiod of 2^30, or after a stop.
    pub exceptions: Option<u64>,
    /// Why it holds for ever; `None` if it was only observed in the heaps computed.
    pub proof: Option<Proof>,
}

/// A theorem, and the heaps that were checked to apply it. [`Period`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The theorem.
    pub theorem: Theorem,
    /// The last heap that it needs.
    pub window: u64,
    /// In a proof by the recurring window, how far the searches for rare values reached.
    pub depth: Option<u64>,
}

/// What a search for a period found. [`Period`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PeriodSearch {
    /// A proved period or, failing that, one that spans two cycles and half of the heaps computed.
    pub period: Option<Period>,
    /// The last heap looked at.
    pub checked_to: u64,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
}

/// A theorem by which finitely many heaps prove a period. [`Period`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theorem {
    /// For finite octal codes.
    GuySmith,
    /// Its extension to finite codes with three-way splits.
    Hexadecimal,
    /// Its extension to codes with a repeating tail.
    RepeatingTail,
    /// For finite subtraction sets.
    Subtraction,
    /// For all-but games, as sets or as codes, and Nim. It alone proves a saltus.
    AllBut,
    /// For finite octal codes whose rare heaps have stopped.
    RecurringWindow,
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GuySmith => "the Guy–Smith periodicity theorem",
            Self::Hexadecimal => "the periodicity theorem for hexadecimal codes",
            Self::RepeatingTail => "the periodicity theorem for repeating tails",
            Self::Subtraction => "the periodicity theorem for subtraction games",
            Self::AllBut => "the periodicity theorem for all-but games",
            Self::RecurringWindow => "the theorem of the recurring window",
        })
    }
}

impl HeapRules {
    /// The theorem that can prove a period of this game. Grundy's game has none.
    pub fn theorem(&self) -> Option<Theorem> {
        Some(match &*self.0 {
            RulesFamily::Grundy | RulesFamily::Listed(..) => return None,
            RulesFamily::Subtraction(_) => Theorem::Subtraction,
            _ if self.is_all_but() => Theorem::AllBut,
            _ if !self.tail().is_empty() => Theorem::RepeatingTail,
            _ if self.most_parts() == 3 => Theorem::Hexadecimal,
            _ => Theorem::GuySmith,
        })
    }

    /// The last heap through which this period must hold to be proved, if a theorem applies.
    pub fn window(&self, period: &Period) -> Option<u64> {
        let Period { preperiod, period, saltus, .. } = *period;
        if period == 0 || preperiod.max(period) > u64::from(u32::MAX) << 12 {
            return None;
        }
        let (parts, last_place) = (self.most_parts().max(2) as u64, self.last_place() as u64);
        // A cycle that starts at heap 0 cannot stand in for a part, which is never empty.
        let start = preperiod.max(1);
        Some(match self.theorem()? {
            Theorem::AllBut => preperiod + period + 2 * last_place,
            _ if saltus > 0 => return None,
            Theorem::Subtraction => preperiod + period + last_place - 1,
            Theorem::GuySmith | Theorem::Hexadecimal | Theorem::RecurringWindow => {
                parts * (start + period) + last_place
            }
            Theorem::RepeatingTail => {
                let period = self.common_period(period);
                parts * (start + period) + last_place + period
            }
        })
    }

    /// The least multiple of `period` after which the tail's digits repeat too.
    pub(super) fn common_period(&self, period: u64) -> u64 {
        let tail = self.tail().len().max(1) as u64;
        period * (1..tail).find(|times| (times * period).is_multiple_of(tail)).unwrap_or(tail)
    }
}

impl Period {
    /// The heap of the first cycle that is congruent to `heap`, and the cycles between the two.
    pub(super) fn fold(&self, heap: u64) -> (usize, i128) {
        let (beyond, period) = (i128::from(heap) - i128::from(self.preperiod), self.period.into());
        (self.preperiod as usize + beyond.rem_euclid(period) as usize, beyond.div_euclid(period))
    }

    /// Whether `heap` differs from the cycle continued backwards.
    pub(super) fn excepts(&self, table: &ValueTable, heap: u64) -> bool {
        let (like, cycles) = self.fold(heap);
        let regular = table.get(like) as i128 + cycles * i128::from(self.saltus);
        heap < self.preperiod && table.get(heap as usize) as i128 != regular
    }
}

/// The least period, if the first `heaps` values prove it.
pub(super) fn prove(
    rules: &HeapRules,
    table: &ValueTable,
    heaps: usize,
    limits: &Limits,
) -> Result<Option<Period>, Stop> {
    let Some(theorem) = rules.theorem() else { return Ok(None) };
    let last_place = rules.last_place();
    let with_saltus = theorem == Theorem::AllBut;
    // A match shorter than this cannot satisfy the theorem.
    let shortest = match theorem {
        Theorem::AllBut => 2 * last_place,
        Theorem::Subtraction => last_place,
        _ => heaps - heaps.saturating_sub(last_place + 1) / rules.most_parts().max(2),
    };
    let found = find(table, heaps, with_saltus, shortest, &|_| true, limits)?;
    Ok(found.and_then(|period| {
        let window = rules.window(&period).filter(|&window| window < heaps as u64)?;
        Some(Period { proof: Some(Proof { theorem, window, depth: None }), ..period })
    }))
}

/// The least period that spans two cycles and half of the first `heaps` values.
pub(super) fn observe(
    rules: &HeapRules,
    table: &ValueTable,
    heaps: usize,
    limits: &Limits,
) -> Result<Option<Period>, Stop> {
    let attempt = |with_saltus: bool| {
        // A run of differences spans one more heap than it has members.
        let span = |found: Recurrence| found.shift + found.length + usize::from(with_saltus);
        let accept = |found| span(found) >= heaps.div_ceil(2).max(2 * found.shift);
        let shortest = (heaps / 4).saturating_sub(1).max(1);
        find(table, heaps, with_saltus, shortest, &accept, limits)
    };
    match attempt(false)? {
        None if rules.may_have_saltus() => attempt(true),
        found => Ok(found),
    }
}

/// The least acceptable period of the values or, `with_saltus`, of their differences.
fn find(
    table: &ValueTable,
    heaps: usize,
    with_saltus: bool,
    shortest: usize,
    accept: &dyn Fn(Recurrence) -> bool,
    limits: &Limits,
) -> Result<Option<Period>, Stop> {
    let found = if shortest >= heaps {
        None
    } else if with_saltus {
        recurrence::nearest(&differences(table, heaps, limits)?, shortest, accept, limits)?
    } else {
        with_values!(table, values => recurrence::nearest(&values[..heaps], shortest, accept, limits)?)
    };
    Ok(found.and_then(|Recurrence { shift: period, length }| {
        let preperiod = heaps - usize::from(with_saltus) - length - period;
        let saltus = table.get(preperiod + period).checked_sub(table.get(preperiod))?;
        let exceptions = with_values!(table, v => count_exceptions(v, preperiod, period, saltus));
        let [preperiod, period, saltus] = [preperiod, period, saltus].map(|count| count as u64);
        Some(Period { preperiod, period, saltus, exceptions: Some(exceptions), proof: None })
    }))
}

/// How far each of the first `heaps` values lies above the one before it.
fn differences(table: &ValueTable, heaps: usize, limits: &Limits) -> Result<Vec<i64>, Stop> {
    let mut differences = Vec::new();
    limits.reserve(&mut differences, heaps)?;
    for heap in 1..heaps {
        if heap.is_multiple_of(recurrence::STRIDE) {
            limits.check()?;
        }
        differences.push(table.get(heap) as i64 - table.get(heap - 1) as i64);
    }
    Ok(differences)
}

fn count_exceptions<T: StoredValue>(
    values: &[T],
    preperiod: usize,
    period: usize,
    saltus: usize,
) -> u64 {
    let cycle = &values[preperiod..preperiod + period];
    let differing = |(cycles, earlier): (usize, &[T])| {
        let pairs = earlier.iter().rev().zip(cycle.iter().rev());
        pairs.filter(|(early, late)| early.value() + cycles * saltus != late.value()).count() as u64
    };
    (1..).zip(values[..preperiod].rchunks(period)).map(differing).sum()
}
