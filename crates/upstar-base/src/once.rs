//! Results that are kept once they are found, by work that a limit may stop.

use std::sync::OnceLock;

use crate::Stop;

/// What the cell holds, which is made now unless an earlier try ran to its end.
pub fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, Stop>) -> Result<&T, Stop> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
