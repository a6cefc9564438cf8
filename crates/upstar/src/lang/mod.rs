//! The calculator's language.

mod answer;
mod calculator;
mod call;
mod draw;
mod embed;
mod evaluate;
mod explain;
mod formula;
mod functions;
mod growing;
mod object;
mod setup;
mod syntax;
#[cfg(test)]
mod tests;
mod worksheet;

pub use answer::{Answer, Evidence};
pub use calculator::Calculator;
pub use embed::Output;
pub(crate) use formula::Formula;
pub use functions::Function;
pub use setup::Setup;
pub use upstar_base::Error;
pub use worksheet::Shown;
