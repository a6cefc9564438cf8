//! On an oblong board, the player whose sides are closer wins by pairing (Shannon).
//!
//! If those sides are `n` apart, `n` by `n + 1` cells make two triangles, each the other's glide
//! reflection. Whoever has a cell of each pair of images has joined the closer sides.

use upstar_value::Player;

use super::field::{Claims, Field};
use crate::rules::Cells;

/// If the pairing settles the position, the mover's winning cell, or none where the mover loses.
pub(super) fn decide<C: Cells>(
    field: &Field<C>,
    stones: &Claims<C>,
    mover: Player,
) -> Option<Option<usize>> {
    let grid = &field.grid;
    if grid.rows == grid.columns {
        return None;
    }
    let owner = if grid.rows < grid.columns { Player::Left } else { Player::Right };
    let n = grid.rows.min(grid.columns);
    let [down, across] = owner.pick([grid.stride, 1], [1, grid.stride]);
    let (mut reply, mut free) = (None, None);
    for (row, column) in (0..n).flat_map(|row| (0..n - row).map(move |column| (row, column))) {
        let pair = [row * down + column * across, (n - 1 - column) * down + (n - row) * across];
        if pair.iter().any(|&cell| stones[owner].contains(cell)) {
            continue;
        }
        match pair.map(|cell| stones[!owner].contains(cell)) {
            [false, false] => free = Some(pair[0]),
            [true, true] => return None,
            _ if reply.is_some() || mover != owner => return None,
            [is_first_taken, _] => reply = Some(pair[usize::from(is_first_taken)]),
        }
    }
    Some(reply.or(free).filter(|_| mover == owner))
}
