//! The geometry of a rectangular board: steps and regions of sets of cells.

use super::axis::flood;
use super::diagram::column_name;
use super::{Axis, Board, Cells, Extent};

/// Binds `$grid` to the grid of a board, with the first of some kinds of [`Cells`] that holds it, or
/// else with integers of any size. Each kind takes seconds to compile.
macro_rules! on_grid {
    ($board:expr, [$($kind:ty),*], $grid:ident => $body:expr) => {
        $(if $board.letters.len() <= <$kind as $crate::rules::Cells>::CAPACITY {
            let $grid = $crate::rules::Grid::<$kind>::standard($board);
            $body
        } else)* {
            let $grid = $crate::rules::Grid::<dashu_int::UBig>::standard($board);
            $body
        }
    };
}
pub(crate) use on_grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// The cell in row `r` and column `c`, both from 0 at the top left, has the index `r * stride + c`.
#[derive(Clone)]
pub struct Grid<C> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// The columns that play may use. A search turns a tall figure on its side, past the board's own.
    pub(crate) width: usize,
    /// At least the width. It is 8 if the board fits eight by eight, which transposes quickly.
    pub(crate) stride: usize,
    /// `2^40 / stride`, rounded up. To multiply by it is several times faster than to divide.
    reciprocal: u64,
    /// The cells that play may use.
    pub all: C,
    /// Those of them that are on the board.
    own: C,
    /// Ahead is to the right, down, down to the left, and down to the right.
    pub(crate) axes: [Axis<C>; 4],
    pub(super) first_row: C,
    /// The main diagonal of the largest square at the top left, and the rest of it that is above that.
    pub(super) diagonal_and_above: [C; 2],
    but_first_column: C,
    but_last_column: C,
}

impl<C: Cells> Grid<C> {
    /// The grid that has just the cells of the board.
    pub fn new(board: &Board) -> Self {
        let stride = if board.rows.max(board.columns) <= 8 { 8 } else { board.columns };
        Self::with_layout(board, board.columns, stride)
    }

    /// A grid that numbers cells as those of similar boards do, so that they can share a table:
    /// all boards up to eight by eight, and all wider ones that have as many rows.
    pub(crate) fn standard(board: &Board) -> Self {
        let &Board { rows, columns, .. } = board;
        match rows.max(columns) {
            side @ ..=8 => Self::with_layout(board, side, 8),
            _ if C::IS_WORD && rows < columns => {
                Self::with_layout(board, columns, C::CAPACITY / rows)
            }
            _ => Self::new(board),
        }
    }

    fn with_layout(&Board { rows, columns, .. }: &Board, width: usize, stride: usize) -> Self {
        let in_columns = |columns: std::ops::Range<usize>| {
            C::of(
                (0..rows).flat_map(|row| columns.clone().map(move |column| row * stride + column)),
            )
        };
        let (all, but_first_column) = (in_columns(0..width), in_columns(1..width));
        let but_last_column = in_columns(0..width.saturating_sub(1));
        let but_last_row = all.shift_down(stride);
        let axes = [
            Axis::new(1, but_last_column.clone()),
            Axis::new(stride, but_last_row.clone()),
            Axis::new(stride - 1, but_last_row.and(&but_first_column)),
            Axis::new(stride + 1, but_last_row.and(&but_last_column)),
        ];
        let (first_row, own) = (C::below(stride), in_columns(0..columns));
        let side = rows.min(width);
        let above =
            (0..side).flat_map(|row| (row + 1..side).map(move |column| row * stride + column));
        let diagonal_and_above = [C::of((0..side).map(|row| row * (stride + 1))), C::of(above)];
        Self {
            diagonal_and_above,
            rows,
            columns,
            width,
            stride,
            reciprocal: (1u64 << 40).div_ceil(stride as u64),
            all,
            own,
            axes,
            first_row,
            but_first_column,
            but_last_column,
        }
    }

    /// Whether the board is a single row or column, and long enough for rules of its own to pay.
    pub(crate) fn is_line(&self) -> bool {
        self.rows.min(self.columns) == 1 && self.rows.max(self.columns) > 8
    }

    /// The cells of the board, row by row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.own.clone().cells()
    }

    /// The cells of the board that hold this letter.
    pub fn read(&self, board: &Board, letter: char) -> C {
        let cells = self.cells().zip(&board.letters);
        C::of(cells.filter(|(_, written)| **written == letter).map(|(cell, _)| cell))
    }

    /// All the cells of the board, in play or not.
    pub(crate) fn extent(&self) -> Extent {
        Extent::Cells((self.rows * self.columns).into())
    }

    /// The board with each set's letter in its cells, and `rest` in all others.
    pub(crate) fn write(&self, layers: &[(&C, char)], rest: char) -> Board {
        let letter = |cell| {
            layers.iter().find(|(cells, _)| cells.contains(cell)).map_or(rest, |layer| layer.1)
        };
        let letters = self.cells().map(letter).collect();
        Board { rows: self.rows, columns: self.columns, letters }
    }

    /// The row and the column of a cell.
    #[inline(always)]
    pub(crate) fn coordinates(&self, cell: usize) -> [usize; 2] {
        let row = if C::IS_WORD {
            ((cell as u64 * self.reciprocal) >> 40) as usize
        } else {
            cell / self.stride
        };
        [row, cell - row * self.stride]
    }

    pub(crate) fn name(&self, cell: usize) -> String {
        cell_name([cell / self.stride, cell % self.stride])
    }

    /// The cells one step from these, of which those that leave the board are lost.
    #[inline(always)]
    pub(crate) fn step(&self, cells: &C, direction: Direction) -> C {
        match direction {
            Direction::North => cells.shift_down(self.stride),
            Direction::East => cells.and(&self.but_last_column).shift_up(1),
            Direction::South => cells.shift_up(self.stride).and(&self.all),
            Direction::West => cells.and(&self.but_first_column).shift_down(1),
        }
    }

    /// The cells that share a side with one of these.
    #[inline(always)]
    pub fn neighbours(&self, cells: &C) -> C {
        let step = |direction| self.step(cells, direction);
        let vertical = step(Direction::North).or(&step(Direction::South));
        vertical.or(&step(Direction::East)).or(&step(Direction::West))
    }

    /// The cells that share a side with at least two of these.
    #[inline(always)]
    pub(crate) fn twice_beside(&self, cells: &C) -> C {
        let step = |direction| self.step(cells, direction);
        let [a, b] = [step(Direction::North), step(Direction::South)];
        let [c, d] = [step(Direction::East), step(Direction::West)];
        a.and(&b).or(&c.and(&d)).or(&a.or(&b).and(&c.or(&d)))
    }

    /// How many sides these cells share with each other.
    #[inline(always)]
    pub(crate) fn shared_sides(&self, cells: &C) -> usize {
        self.axes[..2].iter().map(|axis| axis.ahead(cells).and(cells).len()).sum()
    }

    /// The parts of a set that hang together by their cells' sides.
    #[inline]
    pub(crate) fn regions(&self, mut cells: C) -> impl Iterator<Item = C> {
        std::iter::from_fn(move || {
            let region = self.region(cells.first()?, &cells);
            cells = cells.xor(&region);
            Some(region)
        })
    }

    /// The cells of `within` that can be reached from `start`.
    #[inline(always)]
    pub(crate) fn region(&self, start: usize, within: &C) -> C {
        self.spread(C::only(start), within)
    }

    /// The cells of `within` that can be reached from some of them.
    #[inline(always)]
    pub(crate) fn spread(&self, seeds: C, within: &C) -> C {
        let links = [0, 1].map(|index| self.axes[index].within(within));
        flood(seeds, &links, Some(within))
    }

    /// The cells that share a side or a corner with one of these.
    #[inline(always)]
    pub fn surroundings(&self, cells: &C) -> C {
        self.axes.iter().fold(C::default(), |found, axis| found.or(&axis.around(cells)))
    }
}

/// A cell's column in letters and its row from 1 at the top, as in a spreadsheet: `b3`.
pub(crate) fn cell_name([row, column]: [usize; 2]) -> String {
    format!("{}{}", column_name(column), row + 1)
}
