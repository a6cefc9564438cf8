//! `upstar._engine`, the native half of the Python package. Only the package uses it.
//!
//! Games cross as handles that belong to no engine, and reports as JSON. A user's rules are
//! called only on the caller's thread: for a proof of who wins, or to list them for a search without the GIL.

mod budget;
mod certificates;
mod command;
mod errors;
mod explorer;
mod handle;
mod heaps;
mod hunt;
mod language;
mod misere;
mod moves;
mod sweep;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        budget::reached_limit,
        certificates::{claim, verify},
        command::command,
        explorer::PositionList,
        handle::Handle,
        heaps::{canonical_rules, listed_period, periods, plot, sequence},
        hunt::{PyHunt, attempt},
        language::{
            are_misere_equal, call, compare, cost, evaluate, follower_heaps, form, free_memory,
            functions, illustrate, latex, observed_periods, opening_moves, rebase, saved_value,
            solve, spell, table, value,
        },
        misere::{classes, quotient},
        sweep::{boards, octal_codes},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
