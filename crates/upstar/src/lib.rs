//! A combinatorial game theory engine: who wins, with which move, and what a position is worth.
//!
//! | for | start at |
//! | --- | --- |
//! | Any built-in game or function, in the notation of the books | [`Calculator`] |
//! | Arithmetic and temperature theory on canonical forms | [`Store`] |
//! | A game of your own | [`Ruleset`] and [`Evaluator`] |
//! | Nim-values of a heap game, and their period | [`Sequence`] |
//! | Misère play of a heap game | [`Quotient`] |
//! | Bounds on time and memory, threads, and progress | [`Limits`] |
//!
//! ```
//! use upstar::{Calculator, Limits};
//!
//! let result = Calculator::new().eval("domineering(2, 3) + nim(2)", &Limits::new())?;
//! assert_eq!(result.as_deref(), Some("{2*2|-1/2*2}"));
//! # Ok::<(), upstar::Error>(())
//! ```
//!
//! A limit is an ordinary result: a long computation returns a [`Stop`], and keeps what it has
//! finished for the next call.
//!
//! ```
//! use std::time::Duration;
//! use upstar::{Limits, Sequence, Stop};
//!
//! let mut officers = Sequence::new("0.6".parse()?);
//! let brief = Limits::new().with_timeout(Duration::from_millis(10));
//! assert_eq!(officers.find_period(None, &brief).stopped, Some(Stop::Timeout));
//! officers.extend_to(100, &Limits::new())?;
//! assert_eq!(officers.get(7), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! All that these pages show stays in every later release. What they hide, such as the module
//! `internal`, serves upstar's own command and Python package, and changes with them.

mod cost;
mod draw;
mod explain;
mod lang;
mod mcgs;
mod play;
mod position;
mod sweep;

#[doc(no_inline)]
pub use dashu_int::{IBig, UBig};
pub use upstar_base::{Error, Limits, Progress, Stop};
pub use upstar_games::rules::{Ruleset, Symmetry};
pub use upstar_games::search::Evaluator;
pub use upstar_heap::{HeapRules, Period, PeriodSearch, Proof, RulesError, Sequence, Theorem};
pub use upstar_misere::{Element, Growth, MapPeriod, Presentation, Quotient, Word};
pub use upstar_value::{Dyadic, Fate, Outcome, Player, Store, Thermograph, Value};

pub use crate::draw::Picture;
pub use crate::lang::Calculator;
pub use crate::position::{Method, Move, Question, Solution, Verdict};

macro_rules! mirror {
    ($($layer:ident),*) => {
        $(pub mod $layer {
            pub use crate::$layer::*;
        })*
    };
}

/// What else the front ends need. It may change in any release, so they ask for an exact version.
#[doc(hidden)]
pub mod internal {
    pub use upstar_base::{address_space, closest, grouped};
    pub use upstar_games::rules;
    pub use upstar_heap as heap;
    pub use upstar_misere as misere;
    pub use upstar_value as value;

    mirror!(cost, draw, explain, lang, mcgs, play, position, sweep);
}
