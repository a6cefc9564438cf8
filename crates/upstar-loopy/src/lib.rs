//! Loopy games: those in which play can go round a cycle, and endless play is a draw.
//!
//! A game's value is its two [`Sides`]: the *onside*, in which endless play counts as a win for Left, and
//! the *offside*, in which it counts for Right. Each is a [`Node`]: nearly always a canonical *stopper*, a
//! game in which the players cannot go on moving in turn for ever. The theory is in Winning Ways,
//! chapter 11, and in Siegel's Combinatorial Game Theory, chapter VI.
//!
//! It is a part of the crate `upstar`, which is the one to depend on.
#![allow(missing_docs)]

mod arithmetic;
mod followers;
mod form;
mod graph;
mod intern;
mod names;
mod node;
mod order;
mod parity;
mod print;
mod sides;
mod smith;
mod stopper;
mod survival;
#[cfg(test)]
mod tests;

pub use followers::FollowerGraph;
pub use form::{LoopyForm, TypedOption};
pub use names::Infinitesimal;
pub use node::{Loopy, LoopyTables, Node, Sides, short_of};
pub use smith::{SmithLabels, SmithValue};
