//! The checker.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use upstar::{Limits, Stop};
use upstar_check::{Certificate, Failure, Monitor};

use crate::budget::{CallLimits, ProgressReport};
use crate::errors::stopped;

fn read(py: Python<'_>, json: &str) -> PyResult<Certificate> {
    py.detach(|| Certificate::from_json(json))
        .map_err(|error| PyValueError::new_err(error.to_string()))
}

#[pyfunction]
pub(crate) fn claim(py: Python<'_>, json: &str) -> PyResult<String> {
    read(py, json).map(|certificate| certificate.claim())
}

/// Why the claim is false, unless it is true.
#[pyfunction]
pub(crate) fn verify(json: &str, budget: CallLimits<'_>) -> PyResult<Option<String>> {
    let (certificate, room) = (read(budget.py(), json)?, budget.memory());
    let result = budget.run_reporting(|limits, report| {
        let mut watch = CallMonitor { limits, report, unit: certificate.unit(), room, stop: None };
        match certificate.verify(&mut watch) {
            Ok(()) => Ok(None),
            Err(Failure::Stopped) => Err(watch.stop.unwrap_or(Stop::Memory)),
            Err(failure) => Ok(Some(failure.to_string())),
        }
    });
    result?.map_err(stopped)
}

struct CallMonitor<'a> {
    limits: &'a Limits,
    report: &'a dyn Fn(ProgressReport),
    unit: &'static str,
    room: u64,
    stop: Option<Stop>,
}

impl Monitor for CallMonitor<'_> {
    fn progress(&mut self, done: u64, total: u64) -> bool {
        (self.report)((self.unit, done, Some(total), String::new()));
        self.stop = self.stop.or(self.limits.check().err());
        self.stop.is_none()
    }

    fn allocate(&mut self, bytes: u64) -> bool {
        self.room.checked_sub(bytes).map(|room| self.room = room).is_some()
    }
}
