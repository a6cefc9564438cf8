//! The cells of a long plot as boxes, few enough for a small file.

use crate::draw::point::Area;

/// So many leave room for the labels in an indented line of LaTeX's `article`.
pub(super) const COLUMNS: usize = 408;
pub(super) const ROWS: usize = 256;
/// Between the axes and the marks.
pub(super) const INSET: f64 = 8.0;
/// The grid is made coarser until it has no more boxes than this, which TeX can hold.
const MOST_BOXES: usize = 12_000;

/// The boxes of the common heaps and of the rare ones, as fine as they can be.
pub(super) fn layers(grids: &[Vec<[bool; COLUMNS]>; 2]) -> [Vec<Area>; 2] {
    let mut layers =
        [1, 2, 3, 4, 6, 8, 12].into_iter().map(|n| grids.each_ref().map(|grid| boxes(grid, n)));
    layers
        .find(|layer| layer[0].len() + layer[1].len() <= MOST_BOXES)
        .expect("the coarsest grid has fewer runs")
}

/// A box for each run of filled cells, when so many columns count as one.
fn boxes(grid: &[[bool; COLUMNS]], coarseness: usize) -> Vec<Area> {
    let (pitch, mut boxes) = (ROWS as f64 / grid.len() as f64, Vec::new());
    let height = if pitch > 2.0 { (0.7 * pitch).min(4.0) } else { pitch };
    for (index, row) in grid.iter().enumerate() {
        let cells = Vec::from_iter(row.chunks(coarseness).map(|chunk| chunk.contains(&true)));
        let (mut x, y) = (INSET, -INSET - (index as f64 + 0.5) * pitch - height / 2.0);
        for run in cells.chunk_by(|a, b| a == b) {
            let width = (run.len() * coarseness) as f64;
            boxes.extend(run[0].then_some([x, y, width, height]));
            x += width;
        }
    }
    boxes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Picture;
    use crate::draw::scene::{Mark, Scene};
    use crate::draw::style::{RED, fill};

    /// A chequered grid has the most boxes at each coarseness.
    #[test]
    fn no_plot_reaches_a_megabyte() {
        for width in [1, 2, 3, 4, 6, 8] {
            for rows in [ROWS, MOST_BOXES * width / COLUMNS].map(|rows| rows.min(ROWS)) {
                let grid = vec![std::array::from_fn(|column| column / width % 2 == 0); rows];
                let mut scene = Scene::default();
                for layer in layers(&[grid.clone(), grid]) {
                    assert!(!layer.is_empty());
                    scene.add(Mark::Boxes(layer), fill(RED));
                }
                let picture = Picture::new(scene, "");
                assert!(picture.svg().len().max(picture.tikz().len()) < 600_000);
            }
        }
    }
}
