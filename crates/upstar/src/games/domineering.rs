//! Domineering: Left covers two empty cells of a column, and Right two of a row. In Cram
//! both may do either.

use smallvec::SmallVec;

use crate::limits::Stop;
use crate::rules::{
    Board, Cells, Direction, Extent, Game, Grid, Layout, MoveName, PlainRules, Ruleset, Symmetry,
};
use crate::value::{Player, Store, Value};

/// Counting moves and cutting take a pass for each cell of a line, which is too slow with more.
const MOST_COUNTED: usize = 1024;

/// A position is the set of empty cells.
pub(crate) struct Domineering<C> {
    grid: Grid<C>,
    is_cram: bool,
}

impl<C: Cells> Domineering<C> {
    pub(crate) fn new(grid: Grid<C>, board: &Board) -> (Self, C) {
        let empty = grid.read(board, '.');
        (Self { grid, is_cram: false }, empty)
    }

    pub(crate) fn cram(grid: Grid<C>, board: &Board) -> (Self, C) {
        let empty = grid.read(board, '.');
        (Self { grid, is_cram: true }, empty)
    }

    /// The top or left cell of each place where the player can put a domino.
    #[inline(always)]
    fn places(&self, empty: &C, player: Player) -> C {
        empty.and(&self.grid.step(empty, directions(player)[0]))
    }

    /// The empty cells that the player can cover.
    #[inline(always)]
    fn usable(&self, empty: &C, player: Player) -> C {
        let [back, on] = directions(player).map(|direction| self.grid.step(empty, direction));
        empty.and(&back.or(&on))
    }

    /// The most dominoes that the player could put in these cells.
    #[inline(always)]
    fn room(&self, empty: &C, player: Player) -> usize {
        let (mut places, [_, on], mut count) = (self.places(empty, player), directions(player), 0);
        while !places.is_empty() {
            let firsts = places.without(&self.grid.step(&places, on));
            places = places.xor(&firsts).without(&self.grid.step(&firsts, on));
            count += firsts.len();
        }
        count
    }

    #[inline(always)]
    fn cover(&self, empty: C, places: C, player: Player) -> impl Iterator<Item = C> {
        let next = player.pick(self.grid.stride, 1);
        places.cells().map(move |cell| empty.xor(&C::only(cell).or(&C::only(cell + next))))
    }
}

#[inline(always)]
fn directions(player: Player) -> [Direction; 2] {
    player.pick([Direction::North, Direction::South], [Direction::West, Direction::East])
}

impl<C: Cells> Ruleset for Domineering<C> {
    type Position = C;

    fn options(&self, empty: &C, player: Player) -> impl IntoIterator<Item = C> {
        let shared = if self.is_cram { self.places(empty, !player) } else { C::default() };
        let own = self.cover(empty.clone(), self.places(empty, player), player);
        own.chain(self.cover(empty.clone(), shared, !player))
    }

    fn is_impartial(&self) -> bool {
        self.is_cram
    }

    #[inline]
    fn split(&self, empty: C) -> impl IntoIterator<Item = C> {
        self.grid.regions(empty.and(&self.grid.neighbours(&empty)))
    }

    /// Transposing a board exchanges the players.
    #[inline]
    fn symmetry(&self, region: C) -> Symmetry<C> {
        self.grid.crosswise_symmetry([region]).map(|[region]| region)
    }

    fn size(&self, empty: &C) -> usize {
        empty.len()
    }

    /// A region that one player cannot use is a single line.
    fn closed_form(&self, region: &C, store: &mut Store) -> Result<Option<Value>, Stop> {
        if self.is_cram {
            return Ok(None);
        }
        let owner = Player::BOTH.into_iter().find(|&owner| self.places(region, !owner).is_empty());
        owner.map(|owner| store.number((region.len() / 2) as i64 * owner.pick(1, -1))).transpose()
    }

    /// A domino one cell from the end of its line is dominated by the one at the end, if the
    /// opponent cannot use its inner cell.
    #[inline]
    fn sensible_options(&self, region: &C, player: Player) -> impl IntoIterator<Item = C> {
        if self.is_cram {
            return either::Left(self.options(region, player).into_iter());
        }
        let [back, on] = directions(player);
        let step = |cells: &C, direction| self.grid.step(cells, direction);
        let own = region.without(&self.usable(region, !player));
        let mut places = self.places(region, player);
        let firsts = places.without(&step(region, on));
        places = places.without(&step(&firsts, on).and(&step(&own, back)));
        let lasts = places.without(&step(&step(region, back), back));
        places = places.without(&step(&lasts, back).and(&own));
        either::Right(self.cover(region.clone(), places, player))
    }

    /// A straight cut across the opponent's dominoes takes none of the player's. Cuts near the
    /// edge are no use: their larger side is as hard as the whole.
    fn bounds(
        &self,
        empty: &C,
        player: Player,
    ) -> impl IntoIterator<Item = impl IntoIterator<Item = C>> {
        let (crossing, [_, on]) = (self.places(empty, !player), directions(!player));
        let (cells, mut cuts) = (empty.len(), SmallVec::<[_; 8]>::new());
        let mut line = self.grid.all.without(&self.grid.step(&self.grid.all, on));
        let mut side = C::default();
        let is_cut = !self.is_cram && cells <= MOST_COUNTED;
        while is_cut && !line.is_empty() && crossing.meets(&self.grid.all.without(&side)) {
            side = side.or(&line);
            let (lost, part) = (crossing.and(&line).len(), empty.and(&side));
            let smaller = part.len().min(cells - part.len());
            if lost > 0 && 5 * smaller >= cells {
                cuts.push((2 * lost as isize - smaller as isize, part));
            }
            line = self.grid.step(&line, on);
        }
        cuts.sort_unstable();
        cuts.into_iter().map(|(_, part)| [empty.xor(&part), part])
    }

    fn lead(&self, region: &C, player: Player) -> Option<i32> {
        if self.is_cram || region.len() > MOST_COUNTED {
            return None;
        }
        let own = region.without(&self.usable(region, !player));
        Some(self.room(&own, player) as i32 - self.room(region, !player) as i32)
    }

    /// The moves that each player has room for, and those of them that cannot be taken away.
    fn promise(&self, empty: &C, player: Player) -> i32 {
        if empty.len() > MOST_COUNTED {
            return 0;
        }
        let strength = |player: Player| {
            let own = empty.without(&self.usable(empty, !player));
            self.room(empty, player) + self.room(&own, player)
        };
        strength(player) as i32 - strength(!player) as i32
    }
}

impl<C: Cells> Game for Domineering<C> {
    const HAS_OWN_SEARCH: bool = C::IS_WORD;
    const CLOSED_FORM: &str = "A single line of cells is of use to one player only, who has a \
        move for every two cells.";
    const SPELLS_PARTS: bool = true;

    fn spell(&self, empty: &C) -> String {
        let function = if self.is_cram { "cram" } else { "domineering" };
        format!("{function}(\"{}\")", self.grid.write(&[(empty, '.')], '#'))
    }

    fn draw(&self, empty: &C) -> String {
        Layout::Square.draw(&self.grid.write(&[(empty, '.')], '#'))
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.grid.extent()
    }

    fn plain_rules(&self) -> Option<PlainRules> {
        Some(if self.is_cram { PlainRules::Cram } else { PlainRules::Domineering })
    }

    fn plain_text(&self, empty: &C) -> String {
        self.grid.write(&[(empty, '.')], '#').to_string()
    }

    fn name_move(&self, from: &C, to: &C, _: Player) -> MoveName {
        let covered: Vec<String> = from.xor(to).cells().map(|cell| self.grid.name(cell)).collect();
        MoveName { words: format!("cover {}", covered.join(" and ")), code: covered.join("-") }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::testing::{any_board, plain_value};
    use crate::rules::on_grid;
    use crate::search::Evaluator;

    /// The counts guard the speed, and are the same on every machine.
    #[test]
    fn empty_boards_have_their_values_at_little_cost() {
        for (size, expected, most_nodes) in [
            ([4, 4], "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}", 600),
            ([5, 5], "0", 3_500),
            ([4, 7], "1", 20_000),
            ([3, 7], "{-3/4|-3}", 4_000),
        ] {
            let (board, mut store) = (Board::from_fn(size, |_, _| '.').unwrap(), Store::new());
            let (rules, position) = Domineering::new(Grid::<u64>::new(&board), &board);
            let value = Evaluator::new(rules).value(&position, &mut store).unwrap();
            assert_eq!(store.print(value).unwrap(), expected);
            assert!(store.nodes() <= most_nodes, "{size:?}: {}", store.nodes());
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn shortcuts_agree_with_plain_search_on_any_board(
            text in any_board("....#", 20),
            margins in [0..8usize, 0..8usize, 0..5usize, 0..5usize],
        ) {
            let (board, mut store) = (Board::parse(&text, ".#").unwrap(), Store::new());
            let (rules, position) = Domineering::new(Grid::<u64>::new(&board), &board);
            let expected = plain_value(&rules, &position, &mut store, &mut Default::default());
            let [top, left, bottom, right] = margins;
            let size = [top + board.rows + bottom, left + board.columns + right];
            let framed = Board::from_fn(size, |row, column| {
                let (row, column) = (row.wrapping_sub(top), column.wrapping_sub(left));
                let inside = row < board.rows && column < board.columns;
                if inside { board.letters[row * board.columns + column] } else { '#' }
            });
            for board in [framed.unwrap(), board] {
                let value = on_grid!(&board, grid => {
                    let (rules, position) = Domineering::new(grid, &board);
                    Evaluator::new(rules).value(&position, &mut store)?
                });
                prop_assert_eq!(value, expected, "{}", board);
            }
        }
    }
}
