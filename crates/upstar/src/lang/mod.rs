//! The calculator's language.

// A `Calculator` has `syntax` parse a line, and a `Scope` (in `evaluate`) turn its tree into an
// `Object`, which `print` writes. The scope hands each kind of expression to a file of its own:
// `notation`, `form`, `sum`, `compare`, `list` and `apply`. A built-in function is a row of the
// table in `functions`, and reads its arguments from a `Call`.

mod apply;
mod assignments;
mod calculator;
mod call;
mod compare;
mod datum;
mod defined;
mod draw;
mod environment;
mod evaluate;
mod explain;
mod form;
mod formula;
mod functions;
mod heap_definition;
mod list;
mod literal;
mod notation;
mod object;
mod print;
mod setup;
mod sum;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod worksheet;

pub use calculator::Calculator;
pub use datum::Datum;
pub(crate) use evaluate::position;
pub use form::form;
pub(crate) use formula::Formula;
pub use functions::Function;
pub use heap_definition::HeapDefinition;
pub use setup::Setup;
pub use table::Table;
pub(crate) use table::TableEntry;
use upstar_base::Error;
#[doc(hidden)]
pub use worksheet::Copies;
pub use worksheet::Shown;
