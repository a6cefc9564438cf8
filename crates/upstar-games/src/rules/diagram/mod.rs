//! How a position looks, as data. Its picture, its lines of text and its targets all come from this.

mod network;
mod text;
mod tiles;

use dashu_int::UBig;

pub use self::network::{Edge, Network, Vertex};
pub(super) use self::tiles::column_name;
pub use self::tiles::{Layout, Piece, Tile, Tiles};

/// The most cells, counters, vertices and edges in a picture of a position.
pub const MOST_SPOTS: usize = 4096;
/// A larger heap, or a cake with a longer side, is shown by its size alone.
const MOST_COUNTERS: usize = 40;

pub enum Diagram {
    /// A board or a strip.
    Tiles(Tiles),
    Heaps(Vec<UBig>),
    /// Rectangles, each by its columns and its rows.
    Cakes(Vec<[UBig; 2]>),
    Network(Network),
    /// There is nothing to see but the position's spelling.
    Spelling,
    /// Nor here, but for a name that is better than the spelling.
    Name(String),
    TooLarge,
}

/// A cell, counter, cut, vertex or edge: something that a player can point at.
pub struct Spot {
    /// What a move's code calls it.
    pub name: String,
    /// What it is or holds, in a word or two.
    pub state: String,
    /// It stays the same from move to move, even where the name does not.
    pub key: [usize; 2],
}

/// The size of a heap or a side, if it is small enough to be shown unit by unit.
pub fn countable(size: &UBig) -> Option<usize> {
    usize::try_from(size).ok().filter(|&size| size <= MOST_COUNTERS)
}

impl Diagram {
    /// Whether it is more than words.
    pub fn has_look(&self) -> bool {
        !matches!(self, Self::Spelling | Self::Name(_))
    }

    /// The spots, in the order in which they are drawn, unless there are too many.
    pub fn spots(&self) -> Option<Vec<Spot>> {
        let spots: Box<dyn Iterator<Item = Spot>> = match self {
            Self::Tiles(tiles) => Box::new(tiles.spots()),
            Self::Heaps(sizes) => Box::new((1..).zip(sizes).flat_map(heap_spots)),
            Self::Cakes(cakes) if cakes.len() > MOST_SPOTS => return None,
            Self::Cakes(cakes) => {
                Box::new((1..).zip(cakes).flat_map(|cake| cake_spots(cake, cakes.len() > 1)))
            }
            Self::Network(network) => Box::new(network.spots()),
            Self::Spelling | Self::Name(_) => return Some(Vec::new()),
            Self::TooLarge => return None,
        };
        Some(Vec::from_iter(spots.take(MOST_SPOTS + 1))).filter(|spots| spots.len() <= MOST_SPOTS)
    }
}

/// The heap as a whole, and then its counters.
fn heap_spots((heap, size): (usize, &UBig)) -> impl Iterator<Item = Spot> {
    let state = format!("of size {}", super::reason::brief(size));
    let counters = (1..=countable(size).unwrap_or(0)).map(move |counter| Spot {
        name: format!("{heap}.{counter}"),
        state: format!("counter {counter} of heap {heap}"),
        key: [heap, counter],
    });
    [Spot { name: format!("heap {heap}"), state, key: [heap, 0] }].into_iter().chain(counters)
}

/// The cuts between columns, and then those between rows.
fn cake_spots((number, cake): (usize, &[UBig; 2]), is_numbered: bool) -> Vec<Spot> {
    let [Some(columns), Some(rows)] = cake.each_ref().map(countable) else { return Vec::new() };
    let prefix = if is_numbered { number.to_string() } else { String::new() };
    let cuts = (1..columns).map(|col| ("column", col)).chain((1..rows).map(|row| ("row", row)));
    let spot = |(index, (line, at)): (usize, (&str, usize))| Spot {
        name: format!("{prefix}{}{at}", &line[..1]),
        state: format!("the cut after {line} {at}"),
        key: [number, index],
    };
    cuts.enumerate().map(spot).collect()
}

impl From<Tiles> for Diagram {
    fn from(tiles: Tiles) -> Self {
        Self::Tiles(tiles)
    }
}
