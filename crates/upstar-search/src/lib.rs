//! Searches for who wins, for canonical forms and for nim-values, in any game.
//!
//! They are compiled once. A game's own positions stay behind a [`PositionStack`], and a search
//! sees only their [`Part`]s, which carry keys of a fixed size. All results go into one table,
//! which [`Knowledge`] owns.
//!
//! It is a part of the crate `upstar`, which is the one to depend on.
#![allow(missing_docs)]

mod checkpoints;
mod dictionary;
mod knowledge;
mod nimbers;
mod outcomes;
mod part;
mod recent;
mod saved;
mod searcher;
mod stack;
mod table;
mod threads;
mod values;

pub use checkpoints::{Checkpoint, Saver};
pub use knowledge::{Answer, Knowledge, Question, RulesName};
pub use nimbers::Seen;
pub use outcomes::OrderWeights;
pub use part::{GameNumber, KeyWords, Keyed, Part};
pub use saved::{Saved, SavedError};
pub use stack::{Judge, Notes, Place, Places, PositionStack, Splitting, Summand};
