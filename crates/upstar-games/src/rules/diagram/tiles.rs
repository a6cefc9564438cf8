//! Boards and strips as they are shown, with the labels that moves refer to.

use upstar_value::Player;

use super::Spot;
use crate::rules::graph::Owner;
use crate::rules::{Board, Cells, Grid};

/// How cells are laid out and named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Columns have letters, and rows have numbers from 1 at the top.
    Square,
    /// Likewise, with each row half a cell to the right of the one above.
    Hexagonal,
    /// Columns too have numbers, and a cell is named by its row and its column: `2,3`.
    Numbered,
    /// One row, with numbers from 1 at the left.
    Strip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Stone,
    /// A king or an amazon.
    Crown,
    /// A toad or a frog, which faces the way that it moves.
    Toad,
    /// An elephant or a rhino, which does too.
    Elephant,
    /// It stands on end, and `#` is one that both players own.
    Domino,
    /// A stone that nobody owns.
    Atom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Blocked,
    /// No part of the board any more.
    Gone,
    Piece(Piece, Owner),
    /// Left's stack if the count is positive, and otherwise Right's.
    Stack(i16),
    /// A letter of a pattern game, which may mean anything.
    Letter(char),
    Heads,
    Tails,
    Chocolate,
    Poison,
}

pub struct Tiles {
    pub layout: Layout,
    pub columns: usize,
    /// Row by row, from the top.
    pub tiles: Vec<Tile>,
    /// How many columns have dropped off at the left since the game began.
    pub(crate) dropped: usize,
    /// Whether Left joins top to bottom, and Right the two sides.
    pub has_goals: bool,
    /// How many pieces each player has yet to place.
    pub hands: Option<[u32; 2]>,
    /// The letter of each tile in a terminal, for a game whose pieces are not `x` and `o`.
    pub(crate) letters: Option<Vec<char>>,
}

impl Layout {
    pub(crate) fn name<C: Cells>(self, grid: &Grid<C>, cell: usize) -> String {
        if self == Self::Strip { (cell + 1).to_string() } else { grid.name(cell) }
    }

    /// The board with a piece for each letter. `x` and `t` are Left's, and other letters Right's.
    pub(crate) fn board(self, board: &Board, piece: Piece) -> Tiles {
        let tile = |&letter: &char| match (letter, piece) {
            ('.', _) => Tile::Empty,
            ('#', Piece::Domino) | ('x', Piece::Atom) => Tile::Piece(piece, None),
            ('#', _) => Tile::Blocked,
            ('x' | 't', _) => Tile::Piece(piece, Some(Player::Left)),
            _ => Tile::Piece(piece, Some(Player::Right)),
        };
        self.tiles(board.letters.iter().map(tile).collect(), board.columns)
    }

    pub(crate) fn tiles(self, tiles: Vec<Tile>, columns: usize) -> Tiles {
        let columns = columns.max(1);
        Tiles {
            layout: self,
            columns,
            tiles,
            dropped: 0,
            has_goals: false,
            hands: None,
            letters: None,
        }
    }

    /// The label of a column, counted from 0.
    pub fn column(self, column: usize) -> String {
        match self {
            Self::Square | Self::Hexagonal => column_name(column),
            Self::Numbered | Self::Strip => (column + 1).to_string(),
        }
    }
}

impl Tile {
    fn words(self) -> String {
        let whose = |is_left| if is_left { "Left's" } else { "Right's" };
        String::from(match self {
            Self::Empty => "empty",
            Self::Blocked => "blocked",
            Self::Gone => "gone",
            Self::Piece(piece, owner) => {
                let noun = match piece {
                    Piece::Stone | Piece::Atom => "stone",
                    Piece::Domino => "domino",
                    Piece::Crown | Piece::Toad | Piece::Elephant => "piece",
                };
                return format!("{} {noun}", owner.map_or("a", |who| whose(who == Player::Left)));
            }
            Self::Stack(count) => {
                return format!("{} stack of {}", whose(count > 0), count.unsigned_abs());
            }
            Self::Letter(letter) => return format!("the letter {letter}"),
            Self::Heads => "heads",
            Self::Tails => "tails",
            Self::Chocolate => "chocolate",
            Self::Poison => "poison",
        })
    }
}

impl Tiles {
    pub fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    /// The tiles that are there, each with its row and its column.
    pub fn present(&self) -> impl Iterator<Item = ([usize; 2], Tile)> {
        let placed = (0..).zip(&self.tiles).filter(|(_, tile)| **tile != Tile::Gone);
        placed.map(|(index, &tile)| ([index / self.columns, index % self.columns], tile))
    }

    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.present().map(|([row, column], tile)| {
            let label = self.layout.column(column);
            let name = match self.layout {
                Layout::Strip => label,
                Layout::Numbered => format!("{},{label}", row + 1),
                Layout::Square | Layout::Hexagonal => format!("{label}{}", row + 1),
            };
            Spot { name, state: tile.words(), key: [row, column + self.dropped] }
        })
    }
}

/// The letters of a column, counted from 0, as in a spreadsheet.
pub(in crate::rules) fn column_name(column: usize) -> String {
    let (mut name, mut rest) = (String::new(), column + 1);
    while rest > 0 {
        name.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    name
}
