//! The boards of one size as numbers, and the least of each set of reflections.
//!
//! Cell `i`, counted row by row, is digit `i` of the number, from the lowest. The number of a
//! reflection is a sum over the cells, so it is that of the low cells, which a table holds, plus
//! that of the high cells, which a whole block of boards shares.

use upstar_games::catalogue::Symmetries;
use upstar_games::rules::Board;

/// A block has at most this many boards.
const BLOCK: u64 = 1 << 12;

/// A number under each symmetry of the square but the identity. A rectangle's come twice.
type Images = [u64; 7];

pub(super) struct Orbits {
    letters: Vec<char>,
    /// What a unit in each cell adds to the images.
    weights: Vec<Images>,
    low_cells: usize,
    /// The images and the letters of each board of the first block.
    low: Vec<(Images, Vec<char>)>,
    /// The first number of the present block, and its images.
    high: (u64, Images),
    board: Board,
}

impl Orbits {
    pub(super) fn new(blank: Board, letters: &str, symmetries: Symmetries) -> Self {
        let (rows, columns, base) = (blank.rows, blank.columns, letters.len() as u64);
        let weight = |cell: usize, symmetry: usize| {
            let symmetry = if symmetries == Symmetries::None { 0 } else { symmetry };
            let (row, column) = (cell / columns, cell % columns);
            let row = if symmetry & 1 == 0 { row } else { rows - 1 - row };
            let column = if symmetry & 2 == 0 { column } else { columns - 1 - column };
            let turns = symmetry & 4 != 0 && symmetries == Symmetries::All && rows == columns;
            base.pow(if turns { column * columns + row } else { row * columns + column } as u32)
        };
        let cells = 0..rows * columns;
        let mut orbits = Self {
            letters: letters.chars().collect(),
            low_cells: cells.len().min(BLOCK.ilog(base) as usize),
            weights: cells.map(|cell| std::array::from_fn(|i| weight(cell, i + 1))).collect(),
            low: Vec::new(),
            high: (0, [0; 7]),
            board: blank,
        };
        let low = |number| {
            let (images, board) = orbits.spell_out(number);
            (images, board.letters[..orbits.low_cells].to_vec())
        };
        orbits.low = (0..base.pow(orbits.low_cells as u32)).map(low).collect();
        orbits
    }

    /// The end of the block that holds this number, which becomes the present one.
    pub(super) fn enter_block(&mut self, number: u64) -> u64 {
        let (length, first) = (self.low.len() as u64, number - number % self.low.len() as u64);
        let (images, board) = self.spell_out(first);
        (self.high, self.board) = ((first, images), board);
        first + length
    }

    /// The board of a number in the present block, unless a reflection has a lower number.
    #[inline]
    pub(super) fn least(&mut self, number: u64) -> Option<&Board> {
        let ((first, high), low_cells) = (&self.high, self.low_cells);
        let (low, letters) = &self.low[(number - first) as usize];
        if low.iter().zip(high).any(|(low, high)| low + high < number) {
            return None;
        }
        self.board.letters[..low_cells].copy_from_slice(letters);
        Some(&self.board)
    }

    pub(super) fn board(&self, number: u64) -> Board {
        self.spell_out(number).1
    }

    fn spell_out(&self, mut number: u64) -> (Images, Board) {
        let (mut images, mut board, base) = ([0; 7], self.board.clone(), self.letters.len() as u64);
        for (letter, weights) in board.letters.iter_mut().zip(&self.weights) {
            let digit = number % base;
            (*letter, number) = (self.letters[digit as usize], number / base);
            images.iter_mut().zip(weights).for_each(|(image, weight)| *image += digit * weight);
        }
        (images, board)
    }
}
