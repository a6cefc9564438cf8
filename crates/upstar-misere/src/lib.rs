//! Misère play, in which the last player to move loses.
//!
//! - [`MisereSolver`] finds who wins a sum (`search`), and the canonical form (`forms`), genus and
//!   parts (`structure`) of an impartial one.
//! - [`Quotient`] solves all sums of the heaps of one game at once.
//! - [`Classifier`] finds the classes that a bounded universe of tests tells apart.
//! - [`Literals`] compares and simplifies partizan games within a universe.
//!
//! It is a part of the crate `upstar`, which is the one to depend on.
#![allow(missing_docs)]

mod bit_matrix;
mod bits;
mod classes;
mod forms;
mod genus;
mod greedy;
mod heaps;
mod listing;
mod nim;
mod partizan;
mod parts;
mod quotient;
mod search;
mod structure;
mod sum;
#[cfg(test)]
mod tests;
mod tree;

pub use classes::{Classes, Classifier, Minimum, Universe, UniverseError};
pub use genus::Genus;
pub use heaps::{Heap, nim_like_heaps};
pub use nim::Tame;
pub use partizan::{Literal, LiteralForm, Literals, MisereUniverse};
pub use parts::Component;
pub use quotient::{Element, Growth, MapPeriod, Presentation, Quotient, Word};
pub use search::MisereSolver;
pub use sum::{MisereSum, TALL};
pub use tree::MisereForm;
