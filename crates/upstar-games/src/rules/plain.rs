//! Rules as a certificate states them.

use upstar_heap::HeapRules;
use upstar_value::Player;

/// The games for which a strategy can be written out and checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlainRules {
    /// Any heap game.
    Heaps(HeapRules),
    /// Left covers two cells of a column, and Right two of a row.
    Domineering,
    /// Both may do either.
    Cram,
    /// A token moves along arcs.
    Graph(PlainGraph),
}

/// A directed graph with named vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlainGraph {
    /// The names.
    pub vertices: Vec<String>,
    /// The moves.
    pub arcs: Vec<PlainArc>,
}

/// A move between two vertices of a [`PlainGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlainArc {
    /// Where it starts.
    pub tail: String,
    /// Where it ends.
    pub head: String,
    /// The player who alone may use it, if there is one.
    pub owner: Option<Player>,
}
