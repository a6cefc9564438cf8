//! Boards and strips as they are shown, with the labels that moves refer to.

use std::fmt;

use super::Spot;
use crate::rules::graph::Owner;
use crate::rules::{Board, Cells, Grid};
use crate::value::Player;

/// The indents of more rows than this would outweigh the board.
const MOST_SLANTED_ROWS: usize = 256;

/// How cells are laid out and named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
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
pub(crate) enum Piece {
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
pub(crate) enum Tile {
    Empty,
    Blocked,
    /// No part of the board any more.
    Gone,
    Piece(Piece, Owner),
    /// Left's stack if the count is positive, and otherwise Right's.
    Stack(i16),
    Heads,
    Tails,
    Chocolate,
    Poison,
}

pub(crate) struct Tiles {
    pub(crate) layout: Layout,
    pub(crate) columns: usize,
    /// Row by row, from the top.
    pub(crate) tiles: Vec<Tile>,
    /// How many columns have dropped off at the left since the game began.
    pub(crate) dropped: usize,
    /// Whether Left joins top to bottom, and Right the two sides.
    pub(crate) has_goals: bool,
    /// How many pieces each player has yet to place.
    pub(crate) hands: Option<[u32; 2]>,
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
        Tiles { layout: self, columns, tiles, dropped: 0, has_goals: false, hands: None }
    }

    /// The label of a column, counted from 0.
    pub(crate) fn column(self, column: usize) -> String {
        match self {
            Self::Square | Self::Hexagonal => column_name(column),
            Self::Numbered | Self::Strip => (column + 1).to_string(),
        }
    }
}

impl Tile {
    fn letters(self) -> String {
        String::from(match self {
            Self::Empty => '.',
            Self::Gone => ' ',
            Self::Piece(Piece::Toad, Some(owner)) => owner.pick('t', 'f'),
            Self::Piece(_, Some(owner)) => owner.pick('x', 'o'),
            Self::Piece(Piece::Atom, None) => 'x',
            Self::Blocked | Self::Piece(_, None) => '#',
            Self::Stack(count) => return count.to_string(),
            Self::Heads => 'H',
            Self::Tails => 't',
            Self::Chocolate => 'o',
            Self::Poison => '!',
        })
    }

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
                return format!("{} {noun}", owner.map_or("a", |it| whose(it == Player::Left)));
            }
            Self::Stack(count) => {
                return format!("{} stack of {}", whose(count > 0), count.unsigned_abs());
            }
            Self::Heads => "heads",
            Self::Tails => "tails",
            Self::Chocolate => "chocolate",
            Self::Poison => "poison",
        })
    }
}

impl Tiles {
    pub(crate) fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    /// The tiles that are there, each with its row and its column.
    pub(crate) fn present(&self) -> impl Iterator<Item = ([usize; 2], Tile)> {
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

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tiles.is_empty() {
            return f.write_str("(no cells)");
        }
        let cells = Vec::from_iter(self.tiles.iter().map(|tile| tile.letters()));
        let labels = Vec::from_iter((0..self.columns).map(|it| self.layout.column(it)));
        let widest = labels.iter().chain(&cells).map(String::len).max().unwrap_or(1);
        // Half a cell, with its space, must be a whole number of characters.
        let width = widest | usize::from(self.layout == Layout::Hexagonal);
        let line = |texts: &[String]| {
            texts.iter().map(|text| format!("{text:>width$}")).collect::<Vec<_>>().join(" ")
        };
        if self.layout == Layout::Strip {
            return write!(f, "{}\n{}", line(&labels), line(&cells));
        }
        let margin = self.rows().to_string().len();
        let slant = if self.layout == Layout::Hexagonal { width.div_ceil(2) } else { 0 };
        write!(f, "{:margin$} {}", "", line(&labels))?;
        for (index, row) in cells.chunks(self.columns).enumerate() {
            let indent = " ".repeat(index.min(MOST_SLANTED_ROWS) * slant);
            write!(f, "\n{indent}{:>margin$} {}", index + 1, line(row).trim_end())?;
        }
        if self.has_goals {
            f.write_str("\nx joins top to bottom, and o the two sides")?;
        }
        self.hands.map_or(Ok(()), |[left, right]| write!(f, "\nin hand: {left} x, {right} o"))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stand_under_their_labels() {
        let draw = |layout: Layout, text| {
            layout.board(&Board::parse(text, "xo.").unwrap(), Piece::Stone).to_string()
        };
        assert_eq!(draw(Layout::Square, "x..|..o"), "  a b c\n1 x . .\n2 . . o");
        assert_eq!(draw(Layout::Hexagonal, "x.|.o"), "  a b\n1 x .\n 2 . o");
        assert_eq!(
            draw(Layout::Strip, "x........o"),
            " 1  2  3  4  5  6  7  8  9 10\n x  .  .  .  .  .  .  .  .  o"
        );
    }
}
