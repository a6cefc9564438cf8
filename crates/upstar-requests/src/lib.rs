//! The requests that a front end makes of the engine, and the reports that come back.
//!
//! The command, the Python package and the workbench's server share them, so a result has the same
//! keys everywhere. Nothing here starts a thread or a process, opens a file, or reads a clock but
//! that of its `Limits`. The one exception is `machine`, which is a feature. It may all change in
//! any release.
#![allow(missing_docs)]

pub mod advice;
pub mod certify;
pub mod count;
pub mod failure;
pub mod grace;
pub mod line;
#[cfg(feature = "machine")]
pub mod machine;
pub mod misere;
pub mod period;
pub mod protocol;
pub mod solution;
pub mod table;
pub mod text;
pub mod workbench;
