//! Boards as people type them: rows of letters, joined by `|`.

use std::ops::Range;

use upstar_base::Error;
use upstar_value::Player;

use super::TextError;

/// Old Macs end a line with a carriage return alone.
pub(crate) const ROW_ENDS: [char; 3] = ['|', '\n', '\r'];

/// The most cells on a board.
const MOST_CELLS: usize = 1 << 16;

/// What a cell of a [`Board`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing: `.`.
    Empty,
    /// A wall, or a domino that both players own: `#`.
    Blocked,
    /// A player's piece: `x` for Left, and `o` for Right.
    Piece(Player),
}

impl Cell {
    #[doc(hidden)]
    pub fn letter(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Blocked => '#',
            Self::Piece(owner) => owner.pick('x', 'o'),
        }
    }
}

/// A rectangle of up to 65,536 cells, on which a game can be set up. It parses from its rows, and
/// displays as them.
///
/// ```
/// use upstar::{Board, Cell, Player};
///
/// let corner = |row, column| if row + column == 0 { Cell::Piece(Player::Left) } else { Cell::Empty };
/// assert_eq!(Board::new(2, 3, corner)?, "x..|...".parse()?);
/// assert_eq!(Board::checkered(2, 2)?.to_string(), "xo|ox");
/// assert_eq!(Board::checkered(2, 2)?.cell(0, 1), Some(Cell::Piece(Player::Right)));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    #[doc(hidden)]
    pub rows: usize,
    #[doc(hidden)]
    pub columns: usize,
    /// Row by row, from the top. Each is a letter, `.` or `#`.
    #[doc(hidden)]
    pub letters: Vec<char>,
}

impl Board {
    /// The board with what `cell` gives for each row and column, from 0 at the top left.
    pub fn new(
        rows: usize,
        columns: usize,
        cell: impl Fn(usize, usize) -> Cell,
    ) -> Result<Self, Error> {
        Ok(Self::from_fn([rows, columns], |row, column| cell(row, column).letter())?)
    }

    /// The board whose cells are all empty.
    pub fn empty(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::new(rows, columns, |_, _| Cell::Empty)
    }

    /// The board that is full of alternating pieces, with Left's at the top left.
    pub fn checkered(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::new(rows, columns, |row, column| Cell::Piece(Player::BOTH[(row + column) % 2]))
    }

    /// What a cell holds, unless it is off the board.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        let is_inside = row < self.rows && column < self.columns;
        let letter = is_inside.then(|| self.letters[row * self.columns + column])?;
        let cells =
            [Cell::Empty, Cell::Blocked, Cell::Piece(Player::Left), Cell::Piece(Player::Right)];
        cells.into_iter().find(|cell| cell.letter() == letter)
    }

    /// The board itself, if it has only the `allowed` letters.
    pub(crate) fn holding(&self, allowed: &str) -> Result<&Self, Error> {
        let other = self.letters.iter().find(|&&letter| !allowed.contains(letter));
        other.map_or(Ok(self), |&letter| Err(unknown(letter, allowed).into()))
    }

    /// The same, if it has only one row too.
    pub(crate) fn strip_holding(&self, allowed: &str) -> Result<&Self, Error> {
        if self.rows > 1 {
            Err(Error::new("a strip has only one row"))
        } else {
            self.holding(allowed)
        }
    }

    /// The board with each letter of `old` replaced by the one of `new` in the same place.
    pub(crate) fn relettered(&self, old: &str, new: &str) -> Self {
        let letter =
            |&letter: &char| old.find(letter).map_or(letter, |at| new.as_bytes()[at].into());
        Self { letters: self.letters.iter().map(letter).collect(), ..*self }
    }

    /// The board with the letter that `letter` gives for each row and column.
    #[doc(hidden)]
    pub fn from_fn(
        [rows, columns]: [usize; 2],
        letter: impl Fn(usize, usize) -> char,
    ) -> Result<Self, TextError> {
        if rows.saturating_mul(columns) > MOST_CELLS {
            return Err(too_large());
        }
        let letters: Vec<char> =
            (0..rows * columns).map(|i| letter(i / columns, i % columns)).collect();
        let [rows, columns] = if letters.is_empty() { [0, 0] } else { [rows, columns] };
        Ok(Self { rows, columns, letters })
    }

    /// Reads rows of the `allowed` letters, in either case if only one is allowed. Spaces and empty rows are skipped,
    /// and a line break ends a row as `|` does.
    #[doc(hidden)]
    pub fn parse(text: &str, allowed: &str) -> Result<Self, TextError> {
        let mut board = Self { rows: 0, columns: 0, letters: Vec::new() };
        let mut row_start = 0;
        for (at, typed) in text.char_indices().chain([(text.len(), '|')]) {
            match if allowed.contains(typed) { typed } else { typed.to_ascii_lowercase() } {
                end if ROW_ENDS.contains(&end) => {
                    board.end_row().map_err(|error| error.at(row_start..at))?;
                    row_start = at + 1;
                }
                '·' if allowed.contains('.') => board.letters.push('.'),
                '…' if allowed.contains('.') => board.letters.extend(['.'; 3]),
                letter if allowed.contains(letter) => board.letters.push(letter),
                space if space.is_whitespace() => {}
                _ => return Err(unknown(typed, allowed).at(at..at + typed.len_utf8())),
            }
            board.check_size()?;
        }
        Ok(board)
    }

    /// Reads a single row.
    #[doc(hidden)]
    pub fn parse_strip(text: &str, allowed: &str) -> Result<Self, TextError> {
        let help = format!("write one row, in which {}", choice(allowed));
        let end = text.trim_end();
        let start = end.len() - end.trim_start().len();
        match end[start..].find(ROW_ENDS).map(|at| start + at) {
            Some(at) => Err(TextError::new("a strip has only one row", help).at(at..at + 1)),
            None => Self::parse(text, allowed).map_err(|error| match error.span {
                Some(_) => TextError { help: choice(allowed), ..error },
                None => error,
            }),
        }
    }

    /// Where the letter with this index stands in the text of a board.
    #[doc(hidden)]
    pub fn place_in(text: &str, index: usize) -> Range<usize> {
        let typed =
            text.char_indices().filter(|&(_, letter)| letter != '|' && !letter.is_whitespace());
        let mut places = typed.flat_map(|(at, letter)| {
            std::iter::repeat_n(at..at + letter.len_utf8(), if letter == '…' { 3 } else { 1 })
        });
        places.nth(index).unwrap_or(0..text.len())
    }

    pub(crate) fn check_size(&self) -> Result<(), TextError> {
        if self.letters.len() > MOST_CELLS { Err(too_large()) } else { Ok(()) }
    }

    /// Closes the row of the letters that have come since the last one.
    pub(crate) fn end_row(&mut self) -> Result<(), TextError> {
        let length = self.letters.len() - self.rows * self.columns;
        if length > 0 && self.rows > 0 && length != self.columns {
            let (row, first) = (self.rows + 1, self.columns);
            let message = format!("row {row} has length {length}, but row 1 has length {first}");
            return Err(TextError::new(message, "all rows of a board are equally long"));
        }
        if length > 0 {
            (self.rows, self.columns) = (self.rows + 1, length);
        }
        Ok(())
    }
}

fn choice(allowed: &str) -> String {
    let letters: Vec<String> = allowed.chars().map(|letter| format!("`{letter}`")).collect();
    format!("each cell is one of {}", letters.join(", "))
}

fn unknown(typed: char, allowed: &str) -> TextError {
    let help = format!("{}, and `|` ends a row", choice(allowed));
    TextError::new(format!("`{}` is not a cell in this game", typed.escape_debug()), help)
}

fn too_large() -> TextError {
    TextError::new("the board is too large", format!("a board has at most {MOST_CELLS} cells"))
}

impl std::str::FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::parse(text, "xo.#")?)
    }
}

impl std::fmt::Display for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rows = self.letters.chunks(self.columns.max(1)).map(String::from_iter);
        f.write_str(&rows.collect::<Vec<_>>().join("|"))
    }
}
