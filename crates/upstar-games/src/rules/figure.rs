//! Reflections of figures on a grid. A figure is several layers of cells, not all of them empty.

use std::hint::select_unpredictable;

use super::{Cells, Grid, Symmetry};

impl<C: Cells> Grid<C> {
    /// The least of a figure's reflections, moved to the top left corner, and the least of those
    /// of its transpose. One is left out if the other is wider than high and fits the grid.
    #[inline]
    pub(crate) fn orientations<const N: usize>(&self, figure: [C; N]) -> [Option<[C; N]>; 2] {
        self.oriented(figure, true, least)
    }

    /// The figure as it is, upside down, turned by half and mirrored, in the top left corner, and the
    /// same of its transpose. One set is left out as in [`Self::orientations`].
    #[inline(always)]
    pub(crate) fn images<const N: usize>(
        &self,
        figure: [C; N],
        may_transpose: bool,
    ) -> [Option<[[C; N]; 4]>; 2] {
        self.oriented(figure, may_transpose, |images| images)
    }

    /// Whether the half turn of the least rectangle round `outline` leaves a layer of it as it is.
    #[inline(always)]
    pub(crate) fn is_balanced(&self, outline: &C, layer: &C) -> bool {
        let (first, end) = (outline.first().unwrap_or(0), outline.end());
        let is_whole = || {
            // Reversing the indices is a half turn only if no cell passes the end of a row.
            let (corner, [height, width]) = self.frame(outline);
            first + end == 2 * corner + (height - 1) * self.stride + width
        };
        end > 0 && layer.reversed(end) == layer.shift_down(first) && is_whole()
    }

    /// The symmetry of a game in which transposing the board exchanges the players.
    #[inline]
    pub(crate) fn crosswise_symmetry<const N: usize>(&self, figure: [C; N]) -> Symmetry<[C; N]> {
        match self.orientations(figure) {
            [Some(upright), Some(transposed)] => Symmetry::least(upright, transposed),
            [Some(upright), None] => Symmetry::Same(upright),
            [None, transposed] => Symmetry::Negative(transposed.expect("there is one")),
        }
    }

    /// The least image of a figure under all symmetries of the square, and the least with its last
    /// two layers, the players' pieces, exchanged.
    #[inline]
    pub(crate) fn least_images<const N: usize>(&self, figure: [C; N]) -> [[C; N]; 2] {
        let exchanged = |mut figure: [C; N]| {
            figure.swap(N - 2, N - 1);
            figure
        };
        match self
            .oriented(figure, true, |images| [least(images.clone()), least(images.map(exchanged))])
        {
            [Some([a, b]), Some([c, d])] => [lesser(a, c), lesser(b, d)],
            [upright, transposed] => upright.or(transposed).expect("there is one"),
        }
    }

    /// What `choose` makes of the four reflections of the figure, and of those of its transpose.
    #[inline(always)]
    fn oriented<const N: usize, T>(
        &self,
        figure: [C; N],
        may_transpose: bool,
        choose: impl Fn([[C; N]; 4]) -> T,
    ) -> [Option<T>; 2] {
        let outline = figure[1..].iter().fold(figure[0].clone(), |all, layer| all.or(layer));
        let (corner, [height, width]) = self.frame(&outline);
        let figure = each(&figure, |layer| layer.shift_down(corner));
        if !may_transpose || height < width || width > self.rows || height > self.width {
            return [Some(choose(self.reflections(figure, [height, width]))), None];
        }
        let transpose = each(&figure, |layer| self.transposed(layer, height));
        let upright = (height == width).then(|| choose(self.reflections(figure, [height, width])));
        [upright, Some(choose(self.reflections(transpose, [width, height])))]
    }

    /// The top left cell, and the height and width, of the least rectangle round some cells.
    #[inline(always)]
    pub(crate) fn frame(&self, cells: &C) -> (usize, [usize; 2]) {
        let row_of = |cell: usize| self.coordinates(cell)[0];
        let top = row_of(cells.first().expect("a figure is not empty"));
        let height = row_of(cells.end() - 1) + 1 - top;
        let mut columns = cells.shift_down(top * self.stride);
        let mut folded = 1;
        while folded < if C::IS_WORD { self.rows } else { height } {
            columns = columns.or(&columns.shift_down(folded * self.stride));
            folded *= 2;
        }
        let columns = columns.and(&self.first_row);
        let left = columns.first().unwrap_or(0);
        (top * self.stride + left, [height, columns.end() - left])
    }

    #[inline(always)]
    fn reflections<const N: usize>(&self, figure: [C; N], size: [usize; 2]) -> [[C; N]; 4] {
        let count = (size[0] - 1) * self.stride + size[1];
        let flipped = each(&figure, |layer| self.upside_down(layer, size[0]));
        let turned = each(&figure, |layer| layer.reversed(count));
        let mirrored = each(&turned, |layer| self.upside_down(layer, size[0]));
        [figure, flipped, turned, mirrored]
    }

    #[inline(always)]
    fn upside_down(&self, cells: &C, height: usize) -> C {
        if self.stride == 8
            && let Some(flipped) = cells.upside_down_eight_by_eight()
        {
            return flipped.shift_down(8 * (8 - height));
        }
        if self.rows == 1 {
            return cells.clone();
        }
        if !C::IS_WORD && height > 8 {
            let flip = |cell| (height - 1 - cell / self.stride) * self.stride + cell % self.stride;
            return C::of(cells.clone().cells().map(flip));
        }
        // A count that never changes is a branch that is never missed.
        let rows = if C::IS_WORD { self.rows } else { height };
        let flipped = (0..rows).fold(C::default(), |flipped, row| {
            let row = cells.shift_down(row * self.stride).and(&self.first_row);
            flipped.shift_up(self.stride).or(&row)
        });
        flipped.shift_down((rows - height) * self.stride)
    }

    /// The cells must lie in the top left square with this side, and that on the grid.
    #[inline(always)]
    fn transposed(&self, cells: &C, side: usize) -> C {
        if self.stride == 8
            && let Some(transposed) = cells.transposed_eight_by_eight()
        {
            return transposed;
        }
        // Each diagonal moves onto the main one, and from there to the other side.
        let [diagonal, above] = &self.diagonal_and_above;
        let (mut upper, mut lower) = (cells.and(above), cells.without(above));
        (1..side).fold(cells.and(diagonal), |transposed, distance| {
            (upper, lower) = (upper.shift_down(1), lower.shift_down(self.stride));
            let below = upper.and(diagonal).shift_up(distance * self.stride);
            transposed.or(&below).or(&lower.and(diagonal).shift_up(distance))
        })
    }
}

/// As `array::map`, which is not always inlined.
#[inline(always)]
fn each<C: Clone, const N: usize>(figure: &[C; N], change: impl Fn(&C) -> C) -> [C; N] {
    let mut figure = figure.clone();
    for layer in &mut figure {
        *layer = change(layer);
    }
    figure
}

#[inline(always)]
fn least<C: Cells, const N: usize>([a, b, c, d]: [[C; N]; 4]) -> [C; N] {
    lesser(lesser(a, b), lesser(c, d))
}

/// As `min`, but with no branch: which image is less is a toss of a coin.
#[inline(always)]
pub(crate) fn lesser<C: Cells, const N: usize>(mut a: [C; N], b: [C; N]) -> [C; N] {
    let is_less = b.iter().zip(&a).rev().fold(false, |later, (b, a)| (b < a) | ((b == a) & later));
    for (a, b) in a.iter_mut().zip(b) {
        *a = select_unpredictable(is_less, b, std::mem::take(a));
    }
    a
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::rules::{Board, Cells, Wide, on_grid};

    proptest! {
        #![proptest_config(upstar_base::seeded(200))]

        #[test]
        fn a_transpose_exchanges_rows_and_columns(size in [1..16usize, 1..16usize], cells in prop::collection::vec([0..99usize, 0..99usize], 0..60)) {
            let (board, side) = (Board::from_fn(size, |_, _| '.').unwrap(), size[0].min(size[1]));
            on_grid!(&board, [u64, u128, Wide], grid => {
                let figure = |[a, b]: [usize; 2]| Cells::of(cells.iter().map(|cell| cell[a] % side * grid.stride + cell[b] % side));
                prop_assert!(grid.transposed(&figure([0, 1]), side) == figure([1, 0]));
            });
        }
    }
}
