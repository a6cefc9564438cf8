//! The dominoes of a game in play. A position knows only which cells are blocked.

use std::sync::Arc;

use upstar_games::rules::{Diagram, Tile};
use upstar_value::Player;

use super::piece_style;
use crate::draw::Picture;
use crate::engine::Part;

/// The gap between a domino and the edge of its cells.
const INSET: f64 = 4.0;

impl Picture {
    /// Draws the domino of an earlier move in one part, if all that it did was to block two cells.
    pub(crate) fn lay_domino(&mut self, part: usize, [before, after]: [&Part; 2], mover: Player) {
        let (Diagram::Tiles(before), Diagram::Tiles(after)) = (before.diagram(), after.diagram())
        else {
            return;
        };
        let cells = self.targets.iter().filter(|target| target.part == part);
        let tiles = before.tiles.iter().zip(&after.tiles);
        let changes = Vec::from_iter(cells.zip(tiles).filter(|(_, (old, new))| old != new));
        let [(first, (Tile::Empty, Tile::Blocked)), (last, (Tile::Empty, Tile::Blocked))] =
            changes[..]
        else {
            return;
        };
        let ([left, top, ..], [x, y, width, height]) = (first.area, last.area);
        let [width, height] = [x + width - left, y + height - top].map(|side| side - 2.0 * INSET);
        let scene = Arc::get_mut(&mut self.scene).expect("the picture is new");
        scene.rectangle([left + INSET, top + INSET, width, height], piece_style(mover));
    }
}
