//! Calling a user's functions, and refusing what they should not have returned.

use pyo3::exceptions::{PyException, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyIterator, PyList, PyMapping, PyString, PyTuple};
use upstar::listed::Options;

use crate::budget::Meter;

/// The most characters of an object that a message shows.
const LONGEST_NAME: usize = 300;
/// Rules that ask about other positions would add a note for each level.
const MOST_NOTES: usize = 5;

pub(crate) fn name(object: &Bound<'_, PyAny>) -> String {
    let text = format!("{object:?}");
    match text.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Adds to an exception the position whose `what` were being read.
pub(crate) fn at(what: &str, position: &Bound<'_, PyAny>) -> impl FnOnce(PyErr) -> PyErr {
    move |error| {
        let py = position.py();
        let notes = error.value(py).getattr("__notes__").and_then(|notes| notes.len()).unwrap_or(0);
        if error.is_instance_of::<PyException>(py) && notes < MOST_NOTES {
            // The user's own exception matters more than any from adding the note.
            let _ = error.add_note(py, format!("while listing the {what} of {}", name(position)));
        }
        error
    }
}

/// The error for a result that is not what the `what` of a position must be.
pub(crate) fn wrong(
    what: &str,
    position: &Bound<'_, PyAny>,
    wanted: &str,
    found: &Bound<'_, PyAny>,
) -> PyErr {
    let (position, found) = (name(position), name(found));
    PyTypeError::new_err(format!("the {what} of {position} must be {wanted}, not {found}"))
}

/// The items of a collection, if it is one. Text is far likelier to be one position than a
/// collection of letters.
pub(crate) fn items<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyIterator>>> {
    if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
        return Ok(None);
    }
    match object.try_iter() {
        Err(error) if error.is_instance_of::<PyTypeError>(object.py()) => Ok(None),
        result => result.map(Some),
    }
}

/// The same for the parts of a sum. Those of a `Counter` would lose their repeats.
pub(crate) fn summands<'py>(
    object: &Bound<'py, PyAny>,
) -> PyResult<Option<Bound<'py, PyIterator>>> {
    let is_plain = object.is_instance_of::<PyTuple>() || object.is_instance_of::<PyList>();
    if !is_plain && object.cast::<PyMapping>().is_ok() { Ok(None) } else { items(object) }
}

/// Calls `option` with the heaps that each move from `heap` leaves, ascending and none empty.
pub(crate) fn each_heap_option(
    function: &Bound<'_, PyAny>,
    heap: &Bound<'_, PyAny>,
    meter: &mut Meter,
    mut option: impl FnMut(&[u64]),
) -> PyResult<()> {
    let size: u64 = heap.extract()?;
    if size == 0 {
        return Ok(());
    }
    let noted = |error| at("options", heap)(error);
    let refuse =
        |found: &Bound<'_, PyAny>| wrong("options", heap, "heap sizes, or lists of them", found);
    let read = |part: &Bound<'_, PyAny>| match part.extract::<u64>() {
        Ok(part) if part < size => Ok(part),
        Err(error) if error.is_instance_of::<PyTypeError>(part.py()) => Err(refuse(part)),
        _ => Err(PyValueError::new_err(format!(
            "a move from the heap of {size} leaves a heap of {}, but must leave heaps of 0 to {}",
            name(part),
            size - 1
        ))),
    };
    meter.check()?;
    let (result, mut left) = (function.call1((heap,)).map_err(noted)?, Vec::new());
    let no_list = || wrong("options", heap, "a list of all that the heap may become", &result);
    for item in items(&result).map_err(noted)?.ok_or_else(no_list)? {
        let item = item.map_err(noted)?;
        meter.step()?;
        left.clear();
        let parts =
            if item.is_instance_of::<PyInt>() { None } else { summands(&item).map_err(noted)? };
        match parts {
            None => left.push(read(&item)?),
            Some(parts) => {
                for part in parts {
                    meter.step()?;
                    left.push(read(&part.map_err(noted)?)?);
                }
            }
        }
        left.retain(|&part| part > 0);
        left.sort_unstable();
        option(&left);
    }
    Ok(())
}

/// The options of a heap, as the engine takes them.
pub(crate) fn heap_options(
    function: &Bound<'_, PyAny>,
    heap: u32,
    meter: &mut Meter,
) -> PyResult<Options> {
    let (mut options, mut parts) = (Options::default(), Vec::new());
    each_heap_option(function, &PyInt::new(function.py(), heap), meter, |left| {
        parts.clear();
        parts.extend(left.iter().map(|&part| part as u32));
        options.push(&parts);
    })?;
    meter.done += 1;
    Ok(options)
}
