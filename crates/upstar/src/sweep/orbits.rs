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
    blank: Board,
}

/// The boards that share their high cells.
pub(super) struct HighCells {
    /// The first of their numbers, and its images.
    first: (u64, Images),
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
            blank,
        };
        let low = |number| {
            let (images, board) = orbits.spell_out(number);
            (images, board.letters[..orbits.low_cells].to_vec())
        };
        orbits.low = (0..base.pow(orbits.low_cells as u32)).map(low).collect();
        orbits
    }

    pub(super) fn block_length(&self) -> u64 {
        self.low.len() as u64
    }

    /// The block that holds this number.
    pub(super) fn block(&self, number: u64) -> HighCells {
        let first = number - number % self.block_length();
        let (images, board) = self.spell_out(first);
        HighCells { first: (first, images), board }
    }

    /// The board of a number in a block, unless a reflection has a lower number.
    #[inline]
    pub(super) fn least<'a>(&self, number: u64, block: &'a mut HighCells) -> Option<&'a Board> {
        let (first, high) = &block.first;
        let (low, letters) = &self.low[(number - first) as usize];
        if low.iter().zip(high).any(|(low, high)| low + high < number) {
            return None;
        }
        block.board.letters[..self.low_cells].copy_from_slice(letters);
        Some(&block.board)
    }

    pub(super) fn board(&self, number: u64) -> Board {
        self.spell_out(number).1
    }

    fn spell_out(&self, mut number: u64) -> (Images, Board) {
        let (mut images, mut board, base) = ([0; 7], self.blank.clone(), self.letters.len() as u64);
        for (letter, weights) in board.letters.iter_mut().zip(&self.weights) {
            let digit = number % base;
            (*letter, number) = (self.letters[digit as usize], number / base);
            images.iter_mut().zip(weights).for_each(|(image, weight)| *image += digit * weight);
        }
        (images, board)
    }
}
