//! How soon the search of an impartial region is likely to end.

use super::{Cells, Direction, Grid};

/// Cuts are not weighed in regions of a smaller size.
const FEWEST_CUT: usize = 18;

impl<C: Cells> Grid<C> {
    /// A region is soon searched if it has few moves, and above all if it is nearly cut in half.
    #[inline]
    pub(crate) fn ease_of_search(&self, cells: &C, size: usize, moves: usize) -> i32 {
        let cut = if size < FEWEST_CUT || !C::IS_WORD { 0 } else { self.best_cut(cells) };
        -((moves + 4 * cut) as i32)
    }

    /// The least cost of a straight cut: the cells of its larger side, and six for each shared side that it crosses.
    #[inline]
    fn best_cut(&self, cells: &C) -> usize {
        let (corner, [height, width]) = self.frame(cells);
        let (cells, all) = (cells.shift_down(corner), &self.all);
        let (count, mut best) = (cells.len(), usize::MAX);
        // Any move nearly cuts a thin region. To favour that would put off the moves that split it.
        if height.min(width) <= 2 {
            return count / 2 + 12;
        }
        for (lines, on) in [(width, Direction::East), (height, Direction::South)] {
            let crossing = cells.and(&self.step(&cells, on.opposite()));
            let (mut line, mut side) = (all.without(&self.step(all, on)), 0);
            for _ in 0..lines {
                side += cells.and(&line).len();
                // The last line has nothing beyond it.
                if side < count {
                    best = best.min(6 * crossing.and(&line).len() + side.max(count - side));
                }
                line = self.step(&line, on);
            }
        }
        best.min(4 * count)
    }
}
