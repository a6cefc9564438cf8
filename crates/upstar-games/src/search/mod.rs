//! What joins a [`Ruleset`] to the searches, which are compiled once for all games.

pub mod backward;
mod evaluator;
#[cfg(test)]
mod heap_tests;
mod numbered;
mod positions;
mod serials;
#[cfg(test)]
mod tests;

pub use self::evaluator::Evaluator;
pub(crate) use self::positions::{Positions, representative};
pub(crate) use self::serials::Serials;
#[cfg(doc)]
use crate::rules::Ruleset;
