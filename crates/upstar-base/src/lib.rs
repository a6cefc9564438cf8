//! What every other crate of upstar uses: limits, errors, hash tables and a shared sort.
//!
//! It is a part of the crate `upstar`, which is the one to depend on.
#![allow(missing_docs)]

mod budget;
#[cfg(target_arch = "wasm32")]
mod clock;
mod csv;
mod error;
mod grouping;
mod limits;
mod once;
mod options;
pub mod sort;
mod spelling;
mod table;
#[cfg(any(test, feature = "testing"))]
mod testing;

#[cfg(not(target_arch = "wasm32"))]
pub use std::time::Instant;

pub use budget::{Budget, GROWTH, OpenAttempt, in_turns};
#[cfg(target_arch = "wasm32")]
pub use clock::Instant;
pub use csv::csv_cell;
pub use error::{Error, Span};
pub use grouping::grouped;
pub use limits::{Limits, Progress, Stop, address_space, deeper};
pub use once::once;
pub use options::{Options, unpack};
pub use spelling::closest;
pub use table::{NumberTable, hash};
#[cfg(any(test, feature = "testing"))]
pub use testing::seeded;
