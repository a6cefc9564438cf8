//! The engine: what it keeps, and how it decides a sum of positions of any games.

mod arena;
mod convention;
mod decide;
mod followers;
mod heaps;
mod long;
mod misere;
mod misere_errors;
mod misere_moves;
mod moves;
mod opening;
mod pairs;
mod quotients;
mod saving;
mod solution;
mod solve;
mod state;
mod strategy;
mod sum;
mod winning;
mod worth;

pub(crate) use arena::{Arena, State, multiset};
pub(crate) use convention::Convention;
pub(crate) use heaps::Heaps;
pub(crate) use misere::MiserePart;
pub(crate) use misere_errors::misere_search_stop;
pub(crate) use moves::Step;
pub use solution::{Move, Question, Solution, Verdict};
pub(crate) use solve::Opening;
pub use state::Engine;
pub use strategy::{Entry, PlainPart, Strategy};
pub(crate) use sum::{Part, Sum};
pub(crate) use upstar_games::any::{Erased, Signed};
pub(crate) use upstar_games::no_value;
pub(crate) use upstar_games::rules::Method;
pub(crate) use worth::Worth;
