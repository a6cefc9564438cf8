//! Nim-sequences and their periods.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use serde_json::{Value, json};
use upstar::cost::Price;
use upstar::heap::Run;
use upstar::listed::ListedSequence;
use upstar::{HeapRules, Limits, RulesError, Stop, draw};
use upstar_requests::certify;
use upstar_requests::period::Keys;

use crate::budget::{CallLimits, check_now};
use crate::errors::{bad_input, reason, stopped};
use crate::handle::{PictureTexts, picture_texts};
use crate::moves::heap_options;

/// The values that are copied between two checks of the limits.
const VALUES_PER_CHECK: usize = 1 << 17;
/// After a timeout, the values that are known are copied for this long.
const GRACE: Duration = Duration::from_millis(200);

/// The text of some rules, or a user's function.
#[derive(FromPyObject)]
pub(crate) enum Rules<'py> {
    Text(String),
    Function(Bound<'py, PyAny>),
}

impl Rules<'_> {
    /// Rules that are true through heap `last`.
    pub(crate) fn through(&self, last: u64, budget: &CallLimits<'_>) -> PyResult<HeapRules> {
        match self {
            Self::Text(text) => parse(text),
            Self::Function(function) => {
                let mut meter = budget.meter("heaps listed", Some(last));
                let heaps =
                    (1..=listable(last)?).map(|heap| heap_options(function, heap, &mut meter));
                heaps.collect::<PyResult<_>>().map(HeapRules::listed)
            }
        }
    }
}

pub(crate) fn parse(text: &str) -> PyResult<HeapRules> {
    text.parse().map_err(|error: RulesError| {
        bad_input(&error.to_string(), Some((text, error.span())), Some(error.help()))
    })
}

fn listable(heap: u64) -> PyResult<u32> {
    heap.try_into().map_err(|_| stopped(Stop::TooLarge))
}

/// The one spelling of some rules, and whether they are a finite octal code.
#[pyfunction]
pub(crate) fn canonical_rules(text: &str) -> PyResult<(String, bool)> {
    parse(text).map(|rules| (rules.to_string(), rules.is_finite_octal()))
}

/// The values of a user's game through heap `last`, or until a limit.
fn listed(
    function: &Bound<'_, PyAny>,
    last: u64,
    budget: &CallLimits<'_>,
) -> PyResult<(ListedSequence, Option<Stop>)> {
    let (mut sequence, mut meter) = (ListedSequence::default(), budget.meter("heaps", Some(last)));
    for heap in 1..=listable(last)? {
        let stop = match heap_options(function, heap, &mut meter) {
            Ok(options) => sequence.push(&options, &meter.limits).err(),
            Err(error) => Some(meter.stop.ok_or(error)?),
        };
        if stop.is_some() {
            return Ok((sequence, stop));
        }
    }
    Ok((sequence, None))
}

/// The values of heaps `first` to `last`, eight bytes each, and the limit that cut them short.
#[pyfunction]
pub(crate) fn sequence<'py>(
    rules: Rules<'py>,
    first: u64,
    last: u64,
    budget: CallLimits<'py>,
) -> PyResult<(Bound<'py, PyByteArray>, Option<String>)> {
    let (limits, bytes) = (budget.within(Duration::MAX), PyByteArray::new(budget.py(), &[]));
    let count = last.saturating_add(1).saturating_sub(first);
    let stop = match rules {
        Rules::Function(function) => {
            let (sequence, stop) = listed(&function, last, &budget)?;
            let values = sequence.iter().skip(first.try_into().unwrap_or(usize::MAX));
            stop.or(copy(values, count, &bytes, &limits, &budget)?)
        }
        Rules::Text(text) => {
            let run = &mut Run::new(parse(&text)?);
            let (stop, values) = budget.run(move |limits| {
                let (stop, run) = (run.extend_to(last, limits).err(), &*run);
                let in_grace = limits.clone().with_timeout(GRACE);
                (stop, run.values_from(first, if stop.is_some() { &in_grace } else { limits }))
            })?;
            match values {
                // To copy until the memory is full would only delay the same refusal.
                Ok(_) if stop.is_none() && count > budget.memory() / size_of::<i64>() as u64 => {
                    return Err(stopped(Stop::Memory));
                }
                Ok(values) => stop.or(copy(values, count, &bytes, &limits, &budget)?),
                Err(later) => stop.or(Some(later)),
            }
        }
    };
    Ok((bytes, stop.and_then(reason)))
}

/// Appends `count` values to `bytes`, and gives the limit that cut them short. The first few are
/// copied whatever the limits, so that a stop still gives something of what is known.
fn copy(
    mut values: impl Iterator<Item = u64>,
    count: u64,
    bytes: &Bound<'_, PyByteArray>,
    limits: &Limits,
    budget: &CallLimits<'_>,
) -> PyResult<Option<Stop>> {
    let (mut chunk, mut in_grace) = (Vec::new(), None);
    for done in (0..count).step_by(VALUES_PER_CHECK) {
        if in_grace.is_none() && limits.check_time().is_err() {
            in_grace = Some(limits.clone().with_timeout(GRACE));
        }
        let limits = in_grace.as_ref().unwrap_or(limits);
        if let Err(stop) = check_now(limits)
            && done > 0
        {
            return Ok(Some(stop));
        }
        budget.tell(Some(("heaps copied", done, Some(count), String::new())))?;
        let wanted = (count - done).min(VALUES_PER_CHECK as u64) as usize;
        chunk.clear();
        let filled = (0..wanted).try_for_each(|_| {
            let value = i64::try_from(values.next().ok_or(Stop::Memory)?);
            chunk.extend_from_slice(&value.map_err(|_| Stop::TooLarge)?.to_ne_bytes());
            Ok(())
        });
        bytes.call_method1("extend", (PyBytes::new(budget.py(), &chunk),))?;
        if let Err(stop) = filled {
            return Ok(Some(stop));
        }
    }
    Ok(None)
}

/// The plot of a user's heaps 0 to `last`, with the period that they show.
#[pyfunction]
pub(crate) fn plot(rules: Rules<'_>, last: u64, budget: CallLimits<'_>) -> PyResult<PictureTexts> {
    let mut run = Run::new(rules.through(last, &budget)?);
    let picture = budget.run(|limits| {
        let search = run.find_period(Some(last), limits);
        search.stopped.map_or_else(|| draw::plot(&run, last, search.period, limits), Err)
    });
    Ok(picture_texts(&picture?.map_err(stopped)?))
}

/// The period of each game, until a limit stops one.
#[pyfunction]
pub(crate) fn periods(
    rules: Vec<String>,
    limit: Option<u64>,
    certify: bool,
    budget: CallLimits<'_>,
) -> PyResult<String> {
    let games = rules.iter().map(|text| parse(text)).collect::<PyResult<Vec<_>>>()?;
    budget.run(|limits| {
        let mut rows = Vec::<Value>::new();
        for rules in games {
            if rows.last().is_none_or(|row| row["stopped"].is_null()) {
                rows.push(period(Run::new(rules), limit, certify, limits));
            }
        }
        Value::from(rows).to_string()
    })
}

fn period(mut run: Run, limit: Option<u64>, certify: bool, limits: &Limits) -> Value {
    let search = run.find_period(limit, limits);
    let summary = run.summary(search.checked_to, limits);
    let mut row = row(Keys::new(run.rules(), &search), summary.largest, search.stopped);
    row["rare"] = json!(summary.rarity.map(|rarity| rarity.count));
    if let Some(period) = search.period {
        let price = Price::of(run.rules(), &period);
        row["discovery"] = json!(price.discovery.operations.to_string());
        row["proof"] = json!(price.proof.map(|proof| proof.operations.to_string()));
        let certificate = certify.then(|| certify::period(&run, &period, limits)).flatten();
        row["certificate"] = json!(certificate.map(|certificate| certificate.to_json()));
    }
    row
}

/// The period that is observed in a user's game.
#[pyfunction]
pub(crate) fn listed_period(
    function: Bound<'_, PyAny>,
    limit: u64,
    budget: CallLimits<'_>,
) -> PyResult<String> {
    let (sequence, stop) = listed(&function, limit, &budget)?;
    let period = budget.run(|limits| sequence.observed_period(limits))?;
    let (period, stop) = (period.unwrap_or(None), stop.or(period.err()));
    let (last, largest) = (sequence.iter().len() as u64 - 1, sequence.iter().max().unwrap_or(0));
    Ok(row(Keys::of(&HeapRules::listed(Vec::new()), period, last), largest, stop).to_string())
}

fn row(keys: Keys, largest: u64, stopped: Option<Stop>) -> Value {
    let mut row = json!(keys);
    (row["largest"], row["stopped"]) = (json!(largest), json!(stopped));
    row
}
