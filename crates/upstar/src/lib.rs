//! A combinatorial game theory engine: who wins, with which move, and what a position is worth.
//!
//! ```
//! use upstar::{Board, Engine, games};
//!
//! let position = games::domineering(&Board::empty(2, 3)?)? + games::nim([2u8]);
//! let mut engine = Engine::new();
//! let value = engine.value(&position)?;
//! assert_eq!(engine.print(value)?, "{2*2|-1/2*2}");
//! # Ok::<(), upstar::Error>(())
//! ```
//!
//! | for | start at |
//! | --- | --- |
//! | A position of a built-in game | [`games`] |
//! | A game of your own | [`Ruleset`] and [`OwnGame`] |
//! | Its value, its winner, its moves and its picture | [`Engine`] |
//! | Arithmetic and temperature theory on canonical forms | [`Store`] |
//! | The same from text, in the notation of the books | [`Calculator`] |
//! | Nim-values of a heap game, their period, and checkpoints | [`Sequence`] and [`heap::Run`] |
//! | Misère play of a heap game | [`Quotient`] and [`misere`] |
//! | Whole families of games | [`sweep`] |
//! | Bounds on time and memory, threads, and progress | [`Limits`] |
//!
//! A limit is an ordinary result: a long computation returns a [`Stop`], and keeps what it has
//! finished for the next call, unless it was memory that ran out. All that these pages show stays in every later release.

pub mod cost;
pub mod draw;
mod engine;
pub mod explain;
pub mod lang;
pub mod mcgs;
pub mod play;
mod questions;
pub mod sweep;
mod threads;

#[doc(no_inline)]
pub use dashu_int::{IBig, UBig};
#[doc(inline)]
pub use {
    upstar_base::{Error, Limits, Progress, Stop, address_space},
    upstar_games::rules::graph::Graph,
    upstar_games::rules::{Board, Cell, Method, Ruleset, Symmetry},
    upstar_games::search::Evaluator,
    upstar_games::{OwnGame, Position, games},
    upstar_heap::{HeapRules, Period, PeriodSearch, Proof, RulesError, Sequence, Theorem},
    upstar_loopy::SmithValue,
    upstar_misere::{
        Element, Genus, Growth, MapPeriod, MisereForm, MisereUniverse, Presentation, Quotient, Word,
    },
    upstar_search::{Checkpoint, SavedError},
    upstar_value::{Dyadic, Fate, Outcome, OwnedValue, Player, Store, Thermograph, Typeset, Value},
};

pub use crate::draw::Picture;
pub use crate::engine::{
    Engine, FollowerHeaps, Move, ObservedCycle, ObservedPeriods, Question, Solution, Verdict,
};
pub use crate::lang::Calculator;
pub use crate::questions::{Answer, Evidence};

/// Long runs of a heap game, with their checkpoints.
pub mod heap {
    #[doc(inline)]
    pub use upstar_heap::{CheckpointError, Rarity, Run, Simd, SimdError, Summary};
}

/// Games that are given as lists of positions, for rules that are written in another language.
pub mod listed {
    #[doc(hidden)]
    pub use upstar_games::rules::{Lister, MoveSource};
    #[doc(inline)]
    pub use {
        upstar_base::Options,
        upstar_games::rules::{ListedGame, ListedTerm},
        upstar_heap::ListedSequence,
    };
}

/// The classes of misère positions that no test from a bounded universe tells apart.
pub mod misere {
    #[doc(inline)]
    pub use upstar_misere::{Classes, Classifier, Minimum, Universe, UniverseError};
}

/// A strategy written out in full, as [`Evidence`] asks for it.
pub mod strategy {
    #[doc(inline)]
    pub use upstar_games::rules::plain::{PlainArc, PlainGraph, PlainRules};

    pub use crate::engine::{Entry, PlainPart, Strategy};
}

/// Runs the examples in the guide.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;
