//! What a game is, and the parts that games are built from.

mod axis;
mod board;
mod cells;
pub mod diagram;
mod figure;
pub mod fractions;
mod game;
pub mod graph;
mod grid;
pub mod listed;
pub mod method;
mod numbers;
mod pieces;
pub mod plain;
pub mod reason;
mod ruleset;
mod text_error;
mod variant;

pub(crate) use axis::{Axis, linked, settle};
pub(crate) use board::ROW_ENDS;
pub use board::{Board, Cell};
pub use cells::Cells;
pub use diagram::{Diagram, Layout, MOST_SPOTS, Piece, Tile, Tiles};
pub use game::{Decision, Extent, Game, MoveName};
pub use grid::Grid;
pub(crate) use grid::{Direction, on_grid, on_word_or_any_grid};
pub use listed::{ListedGame, ListedTerm};
pub use method::Method;
pub use numbers::read_count;
pub(crate) use numbers::{numbers, parameters};
pub(crate) use pieces::Pieces;
pub use plain::PlainRules;
pub use ruleset::{Ruleset, Symmetry};
pub use text_error::TextError;
pub use upstar_base::Options;
pub use variant::Variant;
