//! What a strategy certificate says.

use serde::{Deserialize, Serialize};

use crate::certificate::FORMAT;

/// The claim of how each player fares moving first in a sum, with the moves that bear it out.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct StrategyCertificate {
    format: u64,
    kind: String,
    /// Whether a player with no move wins.
    pub misere: bool,
    /// How Left fares moving first, if that is claimed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Fate>,
    /// How Right fares moving first, if that is claimed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<Fate>,
    /// The rules of each part of the sum.
    pub parts: Vec<Part>,
    /// Distinct positions, of which the first is the start.
    pub positions: Vec<Entry>,
}

/// How a player fares with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// The player can force a win.
    Win,
    /// Neither player can.
    Draw,
    /// The opponent can.
    Loss,
}

/// One of the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Left.
    Left,
    /// Right.
    Right,
}

/// A game in a sum.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    game: Game,
    /// Whether the players exchange their roles.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) negative: bool,
}

/// The rules of a part, and how its positions are written.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Game {
    /// The heap game with this canonical text. Heaps ascend and none is empty: `3 5 7`.
    Heaps(String),
    /// Left covers two empty cells of a column, and Right two of a row: `..|.#`.
    Domineering,
    /// Both may do either.
    Cram,
    /// A token moves along arcs. A position is the name of a vertex.
    Graph(Graph),
}

/// A directed graph with named vertices.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Graph {
    pub(super) vertices: Vec<String>,
    /// The tail, the head and any owner of each.
    pub(super) arcs: Vec<(String, String, Option<Side>)>,
}

impl Graph {
    /// A graph with no arc yet.
    pub fn new(vertices: Vec<String>) -> Self {
        Self { vertices, arcs: Vec::new() }
    }

    /// Adds an arc, which only its owner may use if it has one.
    pub fn add_arc(&mut self, tail: String, head: String, owner: Option<Side>) {
        self.arcs.push((tail, head, owner));
    }
}

/// A position, with the index of the one to move to wherever a strategy needs it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entry {
    /// The text of each part.
    pub at: Vec<String>,
    /// Left's move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<usize>,
    /// Right's move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<usize>,
    /// The move of a player who has none of their own here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub either: Option<usize>,
}

impl Side {
    pub(super) fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl Part {
    /// The game, or its negative.
    pub fn new(game: Game, negative: bool) -> Self {
        Self { game, negative }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The player whose moves `side` makes here.
    pub(super) fn role(&self, side: Side) -> Side {
        if self.negative { side.other() } else { side }
    }
}

impl Entry {
    /// A position with no move yet.
    pub fn new(at: Vec<String>) -> Self {
        Self { at, left: None, right: None, either: None }
    }

    pub(super) fn reply(&self, side: Side) -> Option<usize> {
        if side == Side::Left { self.left } else { self.right }.or(self.either)
    }
}

impl StrategyCertificate {
    pub(crate) const KIND: &str = "strategy";

    /// A certificate for normal play that claims nothing yet.
    pub fn new(parts: Vec<Part>, positions: Vec<Entry>) -> Self {
        let kind = Self::KIND.into();
        Self { format: FORMAT, kind, misere: false, left: None, right: None, parts, positions }
    }

    /// The text of each part that is a heap game.
    pub(crate) fn heap_rules(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match &part.game {
            Game::Heaps(rules) => Some(rules.as_str()),
            _ => None,
        })
    }

    /// Each first player for whom something is claimed.
    pub(super) fn fates(&self) -> impl Iterator<Item = (Side, Fate)> {
        [Side::Left, Side::Right]
            .into_iter()
            .zip([self.left, self.right])
            .filter_map(|(side, claim)| Some((side, claim?)))
    }
}
