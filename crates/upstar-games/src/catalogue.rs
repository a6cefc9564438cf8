//! The list of the built-in games, from which the language, sweeps, the workbench and the tests
//! learn of each.

use upstar_base::Error;

use crate::any::{Erased, Eraser};
use crate::arguments::Arguments;
use crate::rules::graph::Dialect;
use crate::rules::{Board, Game, Grid};
use crate::{Leaf, Position, games};

/// All that the rest of upstar knows about one game's function.
#[derive(Debug)]
pub struct Descriptor {
    pub name: &'static str,
    pub topic: Topic,
    /// Each way to call it, as in `rows, columns`. A last `…` allows any number of the one before.
    pub parameters: &'static [&'static str],
    /// The rules, in a sentence or two.
    pub summary: &'static str,
    /// An expression that uses it, and the result. A test runs it.
    pub example: (&'static str, &'static str),
    /// The arguments of a position to start playing from, and how the workbench changes them.
    pub opening: Option<(&'static str, Editor)>,
    /// Positions on which the tests hold all its shortcuts against plain search.
    pub samples: Samples,
    pub sweep: Option<Sweep>,
    /// Makes the position. The number of arguments has been checked.
    pub read: fn(&mut dyn Arguments) -> Result<Position, Error>,
}

/// The headings of the reference, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Heaps,
    Boards,
    Strips,
    Graphs,
    Classics,
    Values,
}

/// How a position is changed. Any rules come before these arguments, as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    /// Rows of letters.
    Grid,
    /// One such row.
    Strip,
    /// Any number of sizes.
    Heaps,
    /// Two whole numbers.
    Pair,
    /// A graph, and then any vertex at which play starts.
    Graph(Dialect),
    /// Rows of letters, and then rules that say which letters matter.
    Patterns,
    /// It can only be typed.
    Text,
}

/// Random arguments that are small enough for plain search. Those that the game refuses are skipped.
#[derive(Debug)]
pub enum Samples {
    /// The text between the brackets matches this regular expression.
    Matching(&'static str),
    /// Boards whose letters are drawn evenly from these, with up to so many cells.
    Boards(&'static str, usize),
}

/// How to go through all the boards of one size.
#[derive(Debug)]
pub struct Sweep {
    /// What a cell may hold. On a board, the first is a cell that is out of play.
    pub letters: &'static str,
    pub symmetries: Symmetries,
    /// Whether cells that share only a corner are connected.
    pub has_diagonals: bool,
    /// Starts from a board that has no cell in play.
    pub placer: fn(&Board) -> Placer,
}

/// The images of a board that have its value. A sweep takes one of each set, as in the example of `Boards::from_fn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetries {
    /// Every board is taken.
    None,
    /// Those from left to right and from top to bottom.
    Reflections,
    /// Also those that exchange rows and columns.
    All,
}

/// Gives the position on a board, if it is legal. It builds the rules only once.
pub type Placer = Box<dyn Fn(&Board) -> Option<Erased> + Send + Sync>;

pub(crate) fn placer<G: Game>(
    blank: &Board,
    read: impl Fn(Grid<u64>, &Board) -> Option<(G, G::Position)> + Send + Sync + 'static,
) -> Placer {
    let grid = Grid::new(blank);
    let eraser = Eraser::new(read(grid.clone(), blank).expect("a blank board is legal").0);
    Box::new(move |board| read(grid.clone(), board).map(|(_, position)| eraser.erase(position)))
}

/// The placer of a game that makes each position by itself.
pub(crate) fn placer_by(game: fn(&Board) -> Result<Position, Error>) -> Placer {
    Box::new(move |board| match game(board).ok()?.leaves().next()? {
        (Leaf::Game(game), _) => Some(game.position.clone()),
        _ => None,
    })
}

/// Every built-in game, in the order of `games/mod.rs`.
pub fn all() -> impl Iterator<Item = &'static Descriptor> {
    games::DESCRIPTORS.iter().copied().flatten()
}

impl Topic {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Heaps => "Heap games",
            Self::Boards => "Board games",
            Self::Strips => "Strip games",
            Self::Graphs => "Graph games",
            Self::Classics => "Classic games",
            Self::Values => "Values as games",
        }
    }
}
