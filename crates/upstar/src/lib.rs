//! A combinatorial game theory engine.
//!
//! - [`lang::Calculator`] answers questions typed in the notation of the books.
//! - [`heap::Sequence`] computes the nim-values of a heap game and proves their period.
//! - [`value::Store`] does arithmetic on canonical forms.
//! - [`rules::Ruleset`] defines a game of your own, and [`search::Evaluator`] finds its values.
//! - [`explain::Explanation`] is the reasoning behind an answer.
//! - [`draw::Picture`] is a position, a tree, a thermograph or a plot, as SVG or TikZ.
//! - [`play::Match`] is a game played move by move, with advice.
//! - [`cost::Cost`] sets the size of a position beside that of its search.
//! - [`sweep`] goes through a whole family of codes or boards.
//! - [`mcgs::TestFile`] runs the test files of the MCGS solver.
//! - [`limits::Limits`] bounds the time and memory of them all.
//!
//! ```
//! use upstar::{lang::Calculator, limits::Limits};
//!
//! let result = Calculator::new().eval("domineering(2, 3) + nim(2)", &Limits::new())?;
//! assert_eq!(result.as_deref(), Some("{2*2|-1/2*2}"));
//! # Ok::<(), upstar::lang::Error>(())
//! ```

pub mod cost;
pub mod draw;
mod error;
pub mod explain;
mod games;
pub mod heap;
pub mod lang;
pub mod limits;
pub mod mcgs;
pub mod misere;
mod options;
pub mod play;
pub mod position;
pub mod rules;
pub mod search;
mod spelling;
pub mod sweep;
mod table;
#[cfg(test)]
mod testing;
pub mod value;

pub use dashu_int::{IBig, UBig};
