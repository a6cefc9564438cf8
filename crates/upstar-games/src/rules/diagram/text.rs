//! A diagram in lines of text, for a terminal.

use std::fmt;

use dashu_int::UBig;

use super::{Diagram, Layout, Piece, Tile, Tiles, countable};

/// The indents of more rows than this would outweigh the board.
const MOST_SLANTED_ROWS: usize = 256;

impl Diagram {
    /// The position in lines of text, with the labels that moves refer to.
    pub fn text(&self, spell: impl FnOnce() -> String) -> String {
        let row = |size: &UBig| match countable(size) {
            Some(count @ 1..) => format!("\n{size:>2} {}", " o".repeat(count)),
            _ => format!("\n{size:>2}"),
        };
        match self {
            Self::Tiles(tiles) => tiles.to_string(),
            Self::Heaps(sizes) => spell() + &sizes.iter().map(row).collect::<String>(),
            _ => spell(),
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
            Self::Letter(letter) => letter,
            Self::Heads => 'H',
            Self::Tails => 't',
            Self::Chocolate => 'o',
            Self::Poison => '!',
        })
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tiles.is_empty() {
            return f.write_str("(no cells)");
        }
        let cells = match &self.letters {
            Some(letters) => Vec::from_iter(letters.iter().map(char::to_string)),
            None => Vec::from_iter(self.tiles.iter().map(|tile| tile.letters())),
        };
        let labels = Vec::from_iter((0..self.columns).map(|column| self.layout.column(column)));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Board;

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
