//! The engine: what it keeps, and how it decides a sum of positions of any games.
//!
//! A question flattens its position into a [`Sum`] of [`Part`]s, and most modules add methods to that.
//! `convention` is the way in: it tries a game's own theorem, and then chooses the kind of play.
//!
//! | play | who wins | with which move | helped by |
//! | --- | --- | --- | --- |
//! | Normal | `decide` | `normal_moves`, `ranking` | `pairs`, `long_sums`, `worth`, `move_search` |
//! | Misère | `misere` | `misere_moves` | `quotients`, `follower_heaps`, `move_search` |
//! | Loopy | `loopy_moves` | `loopy_moves` | `loopy` |
//! | A user's game, listed on demand | `on_demand` | `on_demand` | `proof_graph` |
//!
//! `solve` puts the findings together as a [`Solution`]. `moves` lists the moves of a sum with their
//! names, and `arena` lists them without, for code that visits many followers.

mod arena;
mod convention;
mod decide;
mod first_moves;
mod follower_heaps;
mod followers;
mod heaps;
mod long_sums;
mod loopy;
mod loopy_moves;
mod misere;
mod misere_errors;
mod misere_moves;
mod move_search;
mod moves;
mod normal_moves;
mod on_demand;
mod pairs;
mod periods;
mod proof_graph;
mod quotients;
mod ranking;
mod saving;
mod solution;
mod solve;
mod state;
mod strategy;
mod sum;
mod universes;
mod worth;

pub(crate) use arena::{Arena, State, multiset};
pub(crate) use convention::{Convention, FirstPlayerFinding};
pub use follower_heaps::FollowerHeaps;
pub(crate) use heaps::Heaps;
pub(crate) use loopy::{no_stopper, not_short};
pub(crate) use loopy_moves::LoopyMethod;
pub(crate) use misere::MiserePart;
pub(crate) use misere_errors::misere_search_stop;
pub(crate) use moves::Step;
pub use periods::{ObservedCycle, ObservedPeriods};
pub use solution::{Move, Question, Solution, Verdict};
pub(crate) use solve::Opening;
pub use state::Engine;
pub use strategy::{Entry, PlainPart, Strategy};
pub(crate) use sum::{Part, Sum};
pub(crate) use universes::{other_universe, universe_of};
pub(crate) use upstar_games::any::{Erased, Signed};
pub(crate) use upstar_games::no_value;
pub(crate) use upstar_games::rules::Method;
pub(crate) use worth::Worth;
