//! Whole families of games: heap codes, the boards of one size, and lists of graphs.
//!
//! The members of a family are numbered, and a [`Shard`] takes a share of the numbers. Codes do not
//! depend on each other, so [`examine`] may run anywhere, and a [`Hunt`] shares a budget among them.
//! [`Boards`] of one size share one table of values.
//!
//! ```
//! use upstar::heap::Run;
//! use upstar::sweep::{examine, Codes, Likeness};
//! use upstar::Limits;
//!
//! let (codes, mut likeness) = (Codes::new(0, ["0.161".parse()?, "0.36".parse()?])?, Likeness::new());
//! for rules in (0..codes.count()).filter_map(|number| codes.get(number)) {
//!     let found = examine(Run::new(rules.clone()), Some(518), None, &Limits::new())?;
//!     likeness.add(rules.to_string(), &found.digests, 518);
//! }
//! assert_eq!(likeness.groups()[0].codes, ["0.161", "0.36"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod boards;
mod codes;
mod digests;
mod games;
mod graphs;
mod grids;
mod hunt;
mod judge;
mod likeness;
mod orbits;
mod rounds;
mod shard;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Finding};
pub use boards::{BoardRow, Boards, Kept, SweepError};
pub use codes::{Codes, Examined, examine};
pub use digests::Digests;
#[doc(hidden)]
pub use games::game_names;
pub use hunt::Hunt;
pub use likeness::{Group, Likeness};
pub use shard::Shard;
#[doc(inline)]
pub use upstar_games::catalogue::Symmetries;
