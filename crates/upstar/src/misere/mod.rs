//! Misère play, in which the last player to move loses.

mod bit_matrix;
mod bits;
mod classes;
mod forms;
mod genus;
mod greedy;
mod heaps;
mod nim;
mod parts;
mod quotient;
mod search;
mod sum;
#[cfg(test)]
mod tests;
mod tree;

pub use classes::{Classes, Classifier, Minimum, Universe, UniverseError};
pub use genus::Genus;
pub(crate) use heaps::Heap;
pub(crate) use heaps::nim_like_heaps;
pub(crate) use nim::Tame;
pub(crate) use parts::Component;
pub use quotient::{Element, Growth, MapPeriod, Presentation, Quotient, Word};
pub(crate) use search::Solver;
pub(crate) use sum::{Sum, TALL};
pub(crate) use tree::Tree;
