//! A hunt for periods, whose attempts Python hands to an executor.

use pyo3::prelude::*;
use serde_json::json;
use upstar::heap::Simd;
use upstar::sweep::{self, Attempt, Codes, Shard};

use crate::budget::{CallLimits, ProgressReport, duration};
use crate::errors::{bad_input, failed, stopped};
use crate::heaps::parse;

/// Findings cross as JSON.
#[pyclass(name = "Hunt")]
pub(crate) struct PyHunt(sweep::Hunt);

#[pymethods]
impl PyHunt {
    /// The hunt through the codes of up to so many digits and the listed rules, for so many seconds.
    #[new]
    fn new(
        digits: u32,
        listed: Vec<String>,
        seconds: f64,
        budget: CallLimits<'_>,
    ) -> PyResult<Self> {
        let listed = listed.iter().map(|text| parse(text)).collect::<PyResult<Vec<_>>>()?;
        let codes = Codes::new(digits, listed).map_err(|error| failed(&error, None))?;
        let time = duration(seconds);
        let hunt = budget.run(|limits| sweep::Hunt::new(&codes, Shard::default(), time, limits))?;
        hunt.map(Self).map_err(stopped)
    }

    /// A game, and the seconds to give it.
    fn next_attempt(&mut self) -> Option<(String, f64)> {
        self.0.next_attempt().map(|next| (next.rules.to_string(), next.time.as_secs_f64()))
    }

    /// Takes in a finding, and gives the progress.
    fn record(&mut self, finding: &str) -> PyResult<ProgressReport> {
        let finding = serde_json::from_str(finding);
        self.0.record(&mut finding.map_err(|error| bad_input(&error.to_string(), None, None))?);
        let progress = self.0.progress();
        Ok((progress.unit, progress.done, progress.total, progress.note))
    }

    fn findings(&self) -> String {
        json!(Vec::from_iter(self.0.findings())).to_string()
    }
}

/// The finding of one attempt.
#[pyfunction]
pub(crate) fn attempt(
    rules: &str,
    seconds: f64,
    limit: Option<u64>,
    budget: CallLimits<'_>,
) -> PyResult<String> {
    let attempt = Attempt::new(parse(rules)?, duration(seconds), limit);
    budget.run(|limits| json!(attempt.make(Simd::best(), limits)).to_string())
}
