//! The periods that a sequence of values shows, such as those of the heaps of a partizan game.

use std::fmt;

use serde::Serialize;
use upstar_base::{Error, Limits, Stop, grouped};
use upstar_heap::recurrence::{self, Recurrence};
use upstar_value::{Store, Value};

use super::Engine;

/// A saltus is sought for periods up to this. Each takes a difference of two games.
const LONGEST_WITH_SALTUS: usize = 200;
/// A difference that takes more steps is no saltus worth naming.
const STEPS_PER_DIFFERENCE: u64 = 200_000;
/// A cycle prints no more characters than this.
const LONGEST_SHOWN: usize = 120;

/// What repeats over two cycles and the last half of a sequence. It may break later.
///
/// ```
/// let mut engine = upstar::Engine::new();
/// let values: Vec<_> = (0..8).map(|n| engine.parse_value(&format!("times({n}, ^*)"))).collect::<Result<_, _>>()?;
/// let periods = engine.observed_periods(&values)?;
/// assert_eq!(periods.outcomes.unwrap().cycle, ["L"]);
/// assert_eq!(periods.values.unwrap().saltus, "^*");
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObservedPeriods {
    /// The last heap, counted from 0.
    pub checked_to: u64,
    /// The period of who wins, if there is one.
    pub outcomes: Option<ObservedCycle>,
    /// That of the canonical forms.
    pub values: Option<ObservedCycle>,
}

/// From heap `preperiod` on, `G(n + period) = G(n) + saltus`. [`ObservedPeriods`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObservedCycle {
    /// The first heap of the first cycle.
    pub preperiod: u64,
    /// The length of a cycle.
    pub period: u64,
    /// A value as it prints. It is 0 for outcomes.
    pub saltus: String,
    /// The first cycle, as it prints.
    pub cycle: Vec<String>,
}

impl Engine {
    /// The periods of the outcomes and of the values of heaps 0, 1, 2, ….
    pub fn observed_periods(&mut self, values: &[Value]) -> Result<ObservedPeriods, Error> {
        let store = &mut self.store;
        let outcomes = Vec::from_iter(values.iter().map(|&value| store.outcome(value).to_string()));
        let of_outcomes = repeated(&outcomes, store.limits())?.map(|[preperiod, period]| {
            ObservedCycle::new(preperiod, "0".into(), outcomes[preperiod..][..period].to_vec())
        });
        let handles = Vec::from_iter(values.iter().map(|value| value.handle()));
        let found = match repeated(&handles, store.limits())? {
            Some(cycle) => Some((cycle, Value::ZERO)),
            None => repeated_with_saltus(values, store)?,
        };
        let of_values = found.map(|([preperiod, period], saltus)| {
            let cycle = values[preperiod..][..period].iter().map(|&value| store.print(value));
            let cycle = cycle.collect::<Result<_, _>>()?;
            Ok::<_, Stop>(ObservedCycle::new(preperiod, store.print(saltus)?, cycle))
        });
        let checked_to = values.len().saturating_sub(1) as u64;
        Ok(ObservedPeriods { checked_to, outcomes: of_outcomes, values: of_values.transpose()? })
    }
}

fn spans_enough(Recurrence { shift, length }: Recurrence, count: usize) -> bool {
    shift + length >= count.div_ceil(2).max(2 * shift)
}

/// The preperiod and the least period.
fn repeated<T: Ord>(items: &[T], limits: &Limits) -> Result<Option<[usize; 2]>, Stop> {
    let (count, shortest) = (items.len(), (items.len() / 4).saturating_sub(1).max(1));
    if shortest >= count {
        return Ok(None);
    }
    let found = recurrence::nearest(items, shortest, |found| spans_enough(found, count), limits)?;
    Ok(found.map(|Recurrence { shift, length }| [count - shift - length, shift]))
}

/// The same, with the saltus, for values that grow by a fixed game in each cycle.
fn repeated_with_saltus(
    values: &[Value],
    store: &mut Store,
) -> Result<Option<([usize; 2], Value)>, Stop> {
    let count = values.len();
    // Any two values differ by some game, so a saltus must be seen over two whole cycles.
    for shift in 1..=LONGEST_WITH_SALTUS.min(count / 3) {
        let mut differences = (shift..count).rev().map(|heap| {
            store.attempt(STEPS_PER_DIFFERENCE, |store| {
                store.subtract(values[heap], values[heap - shift])
            })
        });
        let Some(saltus) = differences.next().transpose()?.flatten() else { continue };
        let mut length = 1;
        while differences.next().transpose()? == Some(Some(saltus)) {
            length += 1;
        }
        if length >= 2 * shift && spans_enough(Recurrence { shift, length }, count) {
            return Ok(Some(([count - shift - length, shift], saltus)));
        }
    }
    Ok(None)
}

impl ObservedCycle {
    fn new(preperiod: usize, saltus: String, cycle: Vec<String>) -> Self {
        Self { preperiod: preperiod as u64, period: cycle.len() as u64, saltus, cycle }
    }
}

impl fmt::Display for ObservedCycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "period {}", grouped(self.period))?;
        if self.saltus != "0" {
            write!(f, " with saltus {}", self.saltus)?;
        }
        write!(f, " from heap {}", grouped(self.preperiod))?;
        let cycle = self.cycle.join(" ");
        if cycle.len() <= LONGEST_SHOWN { write!(f, ": {cycle}") } else { Ok(()) }
    }
}

impl fmt::Display for ObservedPeriods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, cycle) in [("Outcomes", &self.outcomes), ("Values", &self.values)] {
            match cycle {
                Some(cycle) => writeln!(f, "{name}: {cycle}")?,
                None => writeln!(f, "{name}: no period")?,
            }
        }
        write!(f, "Observed through heap {}, but not proved.", grouped(self.checked_to))
    }
}
