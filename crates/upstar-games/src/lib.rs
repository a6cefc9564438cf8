//! What a game is, the searches that work on any game, and the built-in games.
//!
//! It is a part of the crate `upstar`, which is the one to depend on.
#![allow(missing_docs)]

pub mod any;
mod arguments;
pub mod catalogue;
pub mod games;
mod literal;
mod loopy_form;
mod own;
mod position;
pub mod rules;
pub mod search;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod trees;

pub use arguments::Arguments;
pub use literal::LiteralGame;
pub use loopy_form::FormGame;
pub use own::OwnGame;
pub use position::{Leaf, Position, Shape, no_value};
