//! Searches for who wins, for canonical forms and for nim-values, in any game.
//!
//! They are compiled once. A game's own positions stay behind a [`PositionStack`], and a search
//! sees only their [`KeyedPart`]s, which carry keys of a fixed size. All results go into one table,
//! which [`Knowledge`] owns.
//!
//! It is a part of the crate `upstar`, which is the one to depend on.
#![allow(missing_docs)]

mod checkpoints;
mod dictionary;
mod key_words;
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

pub use checkpoints::{Checkpoint, CheckpointSaver};
pub use key_words::{KeyWords, Keyed};
pub use knowledge::{Knowledge, RulesName, SearchAnswer, SearchQuestion};
pub use nimbers::Seen;
pub use outcomes::OrderWeights;
pub use part::{GameNumber, KeyedPart};
pub use saved::{SavedError, SavedKind};
pub use stack::{MarginQuery, Notes, PositionStack, SearchTerm, Splitting, StackIndex, StackRange};
