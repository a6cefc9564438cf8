//! The engine's errors as Python's.

use std::ops::Range;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use upstar::{Error, Stop};

/// A longer text is not shown beside its error.
const LONGEST_SHOWN: usize = 200;

pyo3::import_exception!(upstar._limits, LimitError);

/// The `reason` of a `LimitError`, which is the stop's name in JSON.
pub(crate) fn reason(stop: Stop) -> Option<String> {
    serde_json::json!(stop).as_str().map(String::from)
}

pub(crate) fn stopped(stop: Stop) -> PyErr {
    LimitError::new_err(reason(stop))
}

/// `source` is the text that the error points into, if the user wrote it.
pub(crate) fn failed(error: &Error, source: Option<&str>) -> PyErr {
    match error.stop() {
        Some(stop) => stopped(stop),
        None => {
            bad_input(error.message(), error.origin().or(source.zip(error.span())), error.help())
        }
    }
}

pub(crate) fn bad_input(
    message: &str,
    place: Option<(&str, Range<usize>)>,
    help: Option<&str>,
) -> PyErr {
    let is_shown = |(text, _): &(&str, _)| text.len() <= LONGEST_SHOWN && !text.contains('\n');
    let place = place.filter(is_shown).and_then(|(text, span)| {
        let [before, within] =
            [0..span.start, span].map(|range| Some(text.get(range)?.chars().count()));
        Some(format!("\n    {text}\n    {}{}", " ".repeat(before?), "^".repeat(within?.max(1))))
    });
    let help = help.map(|help| format!("\nhelp: {help}"));
    PyValueError::new_err(String::from_iter([message.into()].into_iter().chain(place).chain(help)))
}
