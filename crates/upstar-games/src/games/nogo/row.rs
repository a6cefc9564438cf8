//! NoGo on one row, for searches.
//!
//! In a row, a block acts as one stone, and stones of different colours that touch do nothing to
//! each other. So in a part no two stones touch, only a stone at an end can be down to its last
//! liberty, and the legal moves come from a few shifts.

use std::hash::Hash;

use upstar_value::Player;

use crate::rules::{Cells, Game, KeyKind, Keyed, MoveName, Ruleset, Symmetry};

pub(super) struct NoGoRow;

/// No two stones of one colour touch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ShortenedRow {
    /// Left's and Right's.
    stones: [u64; 2],
    /// A bit for each cell, from the lowest.
    cells: u64,
}

impl ShortenedRow {
    pub(super) const LONGEST: usize = 63;

    /// The row with an owner, or none, for each cell.
    pub(super) fn of(cells: impl Iterator<Item = Option<Player>>) -> Self {
        let (mut row, mut last) = (Self { stones: [0; 2], cells: 0 }, None);
        for cell in
            cells.filter(|&cell| std::mem::replace(&mut last, cell) != cell || cell.is_none())
        {
            cell.into_iter().for_each(|owner| row.stones[owner] |= row.cells + 1);
            row.cells = row.cells << 1 | 1;
        }
        row
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        self.cells ^ self.stones[0] ^ self.stones[1]
    }

    #[inline(always)]
    fn legal(&self, player: Player) -> u64 {
        let (empty, beside) = (self.empty(), |cells: u64| cells << 1 | cells >> 1);
        let between_liberties = empty << 1 & empty >> 1;
        let breathing = beside(empty | self.stones[player] & between_liberties);
        empty & breathing & !beside(self.stones[!player] & !between_liberties)
    }

    #[inline(always)]
    fn after(&self, cell: u64, player: Player) -> Self {
        let (own, mut row) = (self.stones[player], *self);
        row.stones[player] |= cell;
        // Up to two stones have joined this one, and the row closes up over them.
        let (before, after) = (own & cell >> 1, own & cell << 1);
        let (kept, lost) = ((cell - 1) ^ before, u32::from(before != 0) + u32::from(after != 0));
        let closed = |layer: u64| layer & kept | layer >> lost & !kept;
        Self { stones: row.stones.map(closed), cells: row.cells >> lost }
    }
}

impl Ruleset for NoGoRow {
    type Position = ShortenedRow;
    const KEYS: KeyKind = KeyKind::Lasting("nogo_row", 0);

    fn key(&self, part: &ShortenedRow) -> impl Keyed {
        [part.stones[0] | (part.cells + 1), part.stones[1]]
    }

    #[inline]
    fn options(
        &self,
        row: &ShortenedRow,
        player: Player,
    ) -> impl IntoIterator<Item = ShortenedRow> {
        row.legal(player).cells().map(move |cell| row.after(1 << cell, player))
    }

    #[inline]
    fn split(&self, mut row: ShortenedRow) -> impl IntoIterator<Item = ShortenedRow> {
        std::iter::from_fn(move || {
            while row.cells != 0 {
                let stones = row.stones[0] | row.stones[1];
                let ends = stones & stones >> 1 | row.cells ^ row.cells >> 1;
                let (cells, length) = (ends ^ (ends - 1), ends.trailing_zeros() + 1);
                let part = ShortenedRow { stones: row.stones.map(|layer| layer & cells), cells };
                row = ShortenedRow {
                    stones: row.stones.map(|layer| layer >> length),
                    cells: row.cells >> length,
                };
                if part.legal(Player::Left) | part.legal(Player::Right) != 0 {
                    return Some(part);
                }
            }
            None
        })
    }

    #[inline]
    fn symmetry(
        &self,
        ShortenedRow { stones: [left, right], cells }: ShortenedRow,
    ) -> Symmetry<ShortenedRow> {
        let pair = |high: u64, low: u64| u128::from(high) << 64 | u128::from(low);
        let [a, b] = [left, right].map(|layer| layer.reversed(cells.end()));
        let images =
            Symmetry::least(pair(left, right).min(pair(a, b)), pair(right, left).min(pair(b, a)));
        images.map(|pair| ShortenedRow { stones: [(pair >> 64) as u64, pair as u64], cells })
    }

    #[inline]
    fn size(&self, row: &ShortenedRow) -> usize {
        row.empty().len()
    }

    #[inline]
    fn move_order(&self, row: &ShortenedRow, player: Player) -> i32 {
        let [own, other] = [player, !player].map(|player| row.legal(player).len());
        super::move_order(own, other, (row.empty() & row.empty() >> 1).len())
    }
}

/// Only searches meet these positions, and they name no move.
impl Game for NoGoRow {
    fn parameters(&self) -> impl Hash {}

    fn spell(&self, row: &ShortenedRow) -> String {
        let owner =
            |cell| Player::BOTH.into_iter().find(|&player| row.stones[player].contains(cell));
        let letters =
            row.cells.cells().map(|cell| owner(cell).map_or('.', |owner| owner.pick('x', 'o')));
        format!("nogo_1xn(\"{}\")", String::from_iter(letters))
    }

    fn name_move(&self, _: &ShortenedRow, to: &ShortenedRow, _: Player) -> MoveName {
        MoveName::to(self.spell(to))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::NoGo;
    use crate::rules::{Board, Grid, Layout};
    use crate::testing::{check_stand_in, with_liberties};

    proptest! {
        #![proptest_config(upstar_base::seeded(60))]

        #[test]
        fn rows_agree_with_the_board(text in r"[xo.]{5}\.{2}[xo.]{2,6}") {
            let board = Board::parse(&with_liberties(text), "xo.").unwrap();
            let (rules, position) = NoGo::new(Grid::<u64>::new(&board), &board, Layout::Square).unwrap();
            check_stand_in(rules, position);
        }
    }
}
