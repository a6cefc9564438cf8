//! The size of a position, and of its search.

use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use serde::{Serialize, Serializer};
use upstar_base::Stop;
use upstar_games::rules::Extent;

use super::Work;
use crate::engine::{Part, Sum};

/// A reader of JSON may round a number of more bits.
const SAFE_BITS: usize = 53;

/// What a position costs. A figure that was not counted is `None`. [Example](crate::cost).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// How much there is to read.
    #[serde(flatten)]
    pub input: InputSize,
    /// Whether both players always have the same moves, so that the two trees are one.
    #[serde(rename = "impartial")]
    pub is_impartial: bool,
    /// The game tree in which either player may move at every turn.
    #[serde(flatten)]
    pub tree: TreeSize,
    /// The game tree in which they take turns, Left first.
    pub alternating: TreeSize,
    /// The nodes of that tree which are left when the winner keeps only one winning move. In Nim
    /// it is in the smallest heap that has one, and elsewhere it leaves the fewest nodes.
    #[serde(serialize_with = "as_text")]
    pub strategy: Option<Count>,
    /// The fewest nodes that any choice of winning moves leaves.
    #[serde(serialize_with = "as_text")]
    pub smallest_strategy: Option<Count>,
    /// What the engine does to say who wins.
    pub work: Option<Work>,
    /// The limit that kept a figure from being counted, if one did.
    pub stopped: Option<Stop>,
}

/// The size of the input, in each unit that some part of it has. [Example](crate::cost).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InputSize {
    /// The binary digits of all heaps.
    pub digits: Option<Count>,
    /// The sum of all heaps.
    pub counters: Option<Count>,
    /// The cells of all boards and strips, full or empty.
    pub cells: Option<Count>,
    /// The vertices of all graphs.
    pub vertices: Option<Count>,
    /// The edges and arcs of all graphs.
    pub edges: Option<Count>,
    /// The parts that are values. Each is played as its canonical form, however it was typed.
    pub values: Option<Count>,
}

/// The size of a game tree. [Example](crate::cost).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TreeSize {
    /// The distinct positions, with the start and the ends.
    pub positions: Option<Count>,
    /// The nodes: one for each way to reach a position.
    #[serde(serialize_with = "as_text")]
    pub routes: Option<Count>,
    /// The moves in the longest line.
    pub depth: Option<Count>,
}

/// How many there are. It is serialised as a number below 2^53, and otherwise as text.
/// [Example](crate::cost).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// This many.
    Exactly(UBig),
    /// No end of them, since play can go round a cycle.
    Infinite,
}

impl InputSize {
    pub(super) fn of(position: &Sum) -> Self {
        let mut totals: [Option<UBig>; 6] = Default::default();
        let [digits, counters, cells, vertices, edges, values] = &mut totals;
        for part in &position.0 {
            let extent = match part {
                Part::Value(_) => {
                    *values.get_or_insert_default() += 1u8;
                    continue;
                }
                Part::Heaps(heaps) => Extent::Heaps(heaps.sizes.clone()),
                Part::Game(game) => game.position.extent(),
            };
            match extent {
                Extent::Heaps(sizes) => {
                    *digits.get_or_insert_default() +=
                        sizes.iter().map(UBig::bit_len).sum::<usize>();
                    *counters.get_or_insert_default() += sizes.iter().sum::<UBig>();
                }
                Extent::Cells(count) => *cells.get_or_insert_default() += count,
                Extent::Graph { vertices: order, edges: size } => {
                    *vertices.get_or_insert_default() += order;
                    *edges.get_or_insert_default() += size;
                }
                Extent::Form => {}
            }
        }
        let [digits, counters, cells, vertices, edges, values] =
            totals.map(|total| total.map(Count::Exactly));
        Self { digits, counters, cells, vertices, edges, values }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => count.fmt(f),
            Self::Infinite => f.write_str("infinite"),
        }
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Exactly(count) if count.bit_len() <= SAFE_BITS => {
                u64::try_from(count).ok().serialize(serializer)
            }
            _ => serializer.collect_str(self),
        }
    }
}

/// For counts that are seldom small, so that a reader meets only one type.
fn as_text<S: Serializer>(count: &Option<Count>, serializer: S) -> Result<S::Ok, S::Error> {
    count.as_ref().map(Count::to_string).serialize(serializer)
}
