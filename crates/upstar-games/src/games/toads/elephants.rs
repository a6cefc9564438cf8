//! The theory of Elephants and Rhinos, which is Toads and Frogs without jumps.
//!
//! Pieces keep their order, so a strip falls into clashes: a herd of Left's that faces one of
//! Right's. Steps behind a herd's leader are spare moves, which nobody can take away. Each cell
//! between the leaders goes to whoever moves first there, and gives a spare move to every follower
//! of that player. So it is a game of its own, like the two herds packed round one empty cell.

use std::iter::repeat_n;

use upstar_value::Player;

use crate::rules::{Cells, Pieces};

/// The steps that the player's pieces could make on an unbroken strip if it held no enemy.
pub(super) fn steps<C: Cells>(strip: &Pieces<C>, player: Player) -> usize {
    let (open, herd) = (strip.open(), strip.of(player).clone().cells());
    steps_to(herd, player.pick(open.end().saturating_sub(1), open.first().unwrap_or(0)))
}

/// The steps that a herd makes until it is packed with its leader on `goal`.
fn steps_to(herd: impl Iterator<Item = usize>, goal: usize) -> usize {
    let (count, way) =
        herd.fold((0, 0), |(count, way), cell| (count + 1, way + cell.abs_diff(goal)));
    way - (0..count).sum::<usize>()
}

/// The contested cells and the spare moves of an unbroken strip, in parts of at most `room` cells.
pub(super) fn split<C: Cells>(strip: Pieces<C>, room: usize) -> impl Iterator<Item = Pieces<C>> {
    let (open, cells): (C, Vec<usize>) = (strip.open(), strip.both().cells().collect());
    let (mut parts, mut spare) = (Vec::new(), [0, 0]);
    for clash in cells.chunk_by(|&a, &b| strip.left.contains(a) || strip.right.contains(b)) {
        let (left, right) =
            clash.split_at(clash.partition_point(|&cell| strip.left.contains(cell)));
        let goals = match (left.last(), right.first()) {
            (Some(&a), Some(&b)) => {
                parts.push(([left.len(), 1, right.len()], b - a - 1));
                [a, b]
            }
            _ => [open.end() - 1, open.first().unwrap_or(0)],
        };
        spare[0] += steps_to(left.iter().copied(), goals[0]);
        spare[1] += steps_to(right.iter().copied(), goals[1]);
    }
    let longest = room.max(2) - 1;
    for (steps, [left, right]) in spare.into_iter().zip([[1, 0], [0, 1]]) {
        let rest = steps % longest;
        parts.push(([left, longest, right], steps / longest));
        parts.push(([left, rest, right], usize::from(rest > 0)));
    }
    parts.into_iter().flat_map(|(lengths, copies)| repeat_n(lengths, copies)).map(packed)
}

/// Runs of Left's pieces, of empty cells and of Right's pieces, with these lengths.
fn packed<C: Cells>([left, empty, right]: [usize; 3]) -> Pieces<C> {
    let run =
        |start, length| if length == 0 { C::default() } else { C::below(length).shift_up(start) };
    Pieces { left: run(0, left), empty: run(left, empty), right: run(left + empty, right) }
}
