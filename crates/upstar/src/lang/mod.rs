//! The calculator's language.

mod calculator;
mod call;
mod error;
mod evaluate;
mod explain;
mod functions;
mod object;
mod syntax;
#[cfg(test)]
mod tests;

pub use calculator::Calculator;
pub use error::Error;
pub use functions::Function;
