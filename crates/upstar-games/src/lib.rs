//! What a game is, the searches that work on any game, and the built-in games.
//!
//! It is a part of the crate `upstar`, which is the one to depend on.
#![allow(missing_docs)]

pub mod games;
pub mod rules;
pub mod search;
