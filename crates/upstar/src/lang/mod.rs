//! The calculator's language.

mod calculator;
mod call;
mod datum;
mod draw;
mod evaluate;
mod explain;
mod formula;
mod functions;
mod object;
mod setup;
mod syntax;
#[cfg(test)]
mod tests;
mod worksheet;

pub use calculator::Calculator;
pub use datum::Datum;
pub(crate) use evaluate::position;
pub(crate) use formula::Formula;
pub use functions::Function;
pub use setup::Setup;
use upstar_base::Error;
pub use worksheet::Shown;
