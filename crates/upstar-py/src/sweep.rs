//! The members of a family.

use pyo3::prelude::*;
use upstar::Limits;
use upstar::sweep::{BoardRow, Boards, Codes, SweepError};

use crate::budget::CallLimits;
use crate::errors::{bad_input, failed, reason};

/// Rows go to Python in texts of about this length, each of which it reads in milliseconds.
const BYTES_PER_BATCH: usize = 1 << 17;

/// How many codes have up to so many digits, and those with numbers from `start` to before `end`.
#[pyfunction]
pub(crate) fn octal_codes(digits: u32, start: u64, end: u64) -> PyResult<(u64, Vec<String>)> {
    let codes = Codes::new(digits, []).map_err(|error| failed(&error, None))?;
    let listed = (start..end).map_while(|number| codes.get(number)).map(|code| code.to_string());
    Ok((codes.count(), listed.collect()))
}

#[derive(FromPyObject)]
enum SweptMembers {
    /// One a line, in graph6.
    Graphs(String),
    /// All boards with so many rows and columns.
    Grids([usize; 2]),
}

/// Read from `upstar._sweep.Boards`.
#[derive(FromPyObject)]
pub(crate) struct BoardFamily {
    game: String,
    members: SweptMembers,
    connected: bool,
    conditions: Vec<String>,
    rank: Option<String>,
}

/// Gives `keep` the boards of one shard, such as `2/8`, that meet the conditions. The result is the
/// limit that cut them short, if one did.
///
/// `keep` is called as the sweep goes, so its time and memory count against the limits. It takes a
/// text with the number, the rows, the value and the rank of some boards, each followed by a tab.
#[pyfunction]
pub(crate) fn boards(
    family: BoardFamily,
    shard: &str,
    keep: Py<PyAny>,
    budget: CallLimits<'_>,
) -> PyResult<Option<String>> {
    let shard = shard.parse().map_err(|error| failed(&error, None))?;
    budget.run(|limits| {
        let boards = match family.members {
            SweptMembers::Graphs(text) => Boards::of_graphs(&family.game, text, limits),
            SweptMembers::Grids(size) => Boards::new(&family.game, size, limits),
        };
        let boards = boards.map_err(|error| failed(&error, None))?;
        let mut boards = boards.with_shard(shard).with_connected(family.connected);
        for text in &family.conditions {
            boards.add_filter(text).map_err(|error| failed(&error, Some(text)))?;
        }
        if let Some(text) = &family.rank {
            boards.set_rank(text).map_err(|error| failed(&error, Some(text)))?;
        }
        let Err(error) = send_rows(boards, &keep, limits)? else { return Ok(None) };
        let (place, help) = match &error {
            SweepError::Stopped(stop) => return Ok(reason(*stop)),
            SweepError::Expression { text, error: cause, .. } => {
                (cause.span().map(|span| (text.as_str(), span)), cause.help())
            }
            SweepError::Graph { error: cause, .. } => (None, cause.help()),
            _ => (None, None),
        };
        Err(bad_input(&error.to_string(), place, help))
    })?
}

/// The outer error is one that `keep` raised.
fn send_rows(
    mut boards: Boards,
    keep: &Py<PyAny>,
    limits: &Limits,
) -> PyResult<Result<(), SweepError>> {
    let send = |batch: &str| Python::attach(|py| keep.call1(py, (batch,)).map(drop));
    let (mut kept, mut batch, mut has_more) = (Vec::new(), String::new(), Ok(true));
    while let Ok(true) = has_more {
        has_more = boards.advance(&mut kept);
        for board in kept.drain(..) {
            let BoardRow { number, board, value, rank, .. } = match boards.row(&board) {
                Ok(row) => row,
                Err(stop) => return send(&batch).map(|()| Err(stop.into())),
            };
            for cell in [number.to_string(), board, value, rank.unwrap_or_default()] {
                batch.extend([&cell, "\t"]);
            }
            if batch.len() >= BYTES_PER_BATCH {
                send(&std::mem::take(&mut batch))?;
                if let Err(stop) = limits.check() {
                    return Ok(Err(stop.into()));
                }
            }
        }
    }
    send(&batch)?;
    Ok(has_more.map(drop))
}
