//! Domineering: Left covers two empty cells of a column, and Right two of a row.

mod cuts;
mod strips;

use std::hash::Hash;

use smallvec::SmallVec;
use upstar_base::{Error, Stop};
use upstar_search::{MarginQuery, Notes};
use upstar_value::{Margin, Player, Store, Value};

use self::cuts::Cutter;
use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer};
use crate::rules::{
    Board, Cells, Diagram, Direction, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece,
    PlainRules, Ruleset, Symmetry, Wide, on_grid,
};

/// Counting moves and cutting take a pass for each cell of a line, which is too slow with more.
const MOST_COUNTED: usize = 1024;

/// A position is the set of empty cells.
pub(crate) struct Domineering<C> {
    grid: Grid<C>,
}

impl<C: Cells> Domineering<C> {
    pub(crate) fn new(grid: Grid<C>, board: &Board) -> (Self, C) {
        let empty = grid.read(board, '.');
        (Self { grid }, empty)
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
        let (mut places, [_, on]) = (self.places(empty, player), directions(player));
        let mut chosen = C::default();
        while !places.is_empty() {
            let firsts = places.without(&self.grid.step(&places, on));
            places = places.xor(&firsts).without(&self.grid.step(&firsts, on));
            chosen = chosen.or(&firsts);
        }
        chosen.len()
    }

    /// The most dominoes that the player could put where the opponent can put none.
    #[inline(always)]
    fn safe_moves(&self, empty: &C, player: Player) -> usize {
        self.room(&empty.without(&self.usable(empty, !player)), player)
    }

    /// How many more moves the player could make than the opponent, with safe ones counted twice.
    #[inline(always)]
    fn moves_ahead(&self, empty: &C, player: Player) -> i32 {
        let moves = |player| (self.room(empty, player) + self.safe_moves(empty, player)) as i32;
        if empty.len() > MOST_COUNTED { 0 } else { moves(player) - moves(!player) }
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
    const KEYS: KeyKind = KeyKind::Lasting("domineering", C::CAPACITY);

    fn key(&self, part: &C) -> impl Keyed {
        part
    }

    fn options(&self, empty: &C, player: Player) -> impl IntoIterator<Item = C> {
        self.cover(empty.clone(), self.places(empty, player), player)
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
        let owner = Player::BOTH.into_iter().find(|&owner| self.places(region, !owner).is_empty());
        owner.map(|owner| store.number((region.len() / 2) as i64 * owner.pick(1, -1))).transpose()
    }

    /// A domino one cell from the end of its line is dominated by the one at the end, if the
    /// opponent cannot use its inner cell.
    #[inline]
    fn sensible_options(&self, region: &C, player: Player) -> impl IntoIterator<Item = C> {
        let [back, on] = directions(player);
        let step = |cells: &C, direction| self.grid.step(cells, direction);
        let own = region.without(&self.usable(region, !player));
        let mut places = self.places(region, player);
        let firsts = places.without(&step(region, on));
        places = places.without(&step(&firsts, on).and(&step(&own, back)));
        let lasts = places.without(&step(&step(region, back), back));
        places = places.without(&step(&lasts, back).and(&own));
        self.cover(region.clone(), places, player)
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
        let is_cut = cells <= MOST_COUNTED;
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

    fn lead(&self, empty: &C, player: Player) -> Option<i32> {
        let lead = || self.safe_moves(empty, player) as i32 - self.room(empty, !player) as i32;
        (empty.len() <= MOST_COUNTED).then(lead)
    }

    fn margins(
        &self,
        region: &C,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<[Margin; 2]>, Stop> {
        let cutter = notes.of::<Cutter<C>>();
        cutter.cut(region, &self.grid, store)?;
        let by_lead = |player| self.lead(region, player).map_or(Margin::NONE, Margin::of_integer);
        Ok(Some(
            Player::BOTH.map(|player| cutter.margin(player).unwrap_or_else(|| by_lead(player))),
        ))
    }

    fn sure_wins(
        &self,
        region: &C,
        options: &[C],
        query: &mut MarginQuery,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let cutter = query.notes.of::<Cutter<C>>();
        cutter.cut(region, &self.grid, store)?;
        if cutter.margin(query.player).is_none() {
            query.by_leads(options.len(), &|index, player| self.lead(&options[index], player));
            return Ok(());
        }
        let dominoes = options.iter().filter_map(|option| region.xor(option).first());
        cutter.judge(
            dominoes,
            &self.grid,
            (query.player, query.is_mover, query.rest),
            query.wins,
            store,
        )
    }

    /// The player wants safe moves and many places, and to leave the opponent little room. The
    /// weights were fitted to the node counts of values.
    fn move_order(&self, empty: &C, player: Player) -> i32 {
        if empty.len() > MOST_COUNTED {
            return 0;
        }
        let safe = empty.without(&self.usable(empty, player)).len() as i32;
        let places = |player| self.places(empty, player).len() as i32;
        let rooms = 2 * self.safe_moves(empty, player) as i32 - self.room(empty, !player) as i32;
        4 * rooms + places(player) - places(!player) - safe
    }

    /// A proof is small if the winner answers alike in many lines, so that they transpose. So ties go
    /// to a fixed tiling: the second, fourth, … line from the nearest edge, and there the dominoes at
    /// an even distance from the nearest end. The edge line is last.
    fn move_ranks(&self, region: &C, player: Player) -> impl Fn(&C) -> i32 {
        let (corner, [height, width]) =
            if region.is_empty() { (0, [0; 2]) } else { self.grid.frame(region) };
        let ([lines, length], before) =
            (player.pick([width, height], [height, width]), self.moves_ahead(region, player));
        move |option| {
            let [row, column] =
                self.grid.coordinates(region.xor(option).first().unwrap_or(corner) - corner);
            let (line, place) = player.pick((column, row), (row, column));
            let (line, place) =
                (line.min(lines - 1 - line) as i32, place.min(length - 2 - place) as i32);
            let tiling = if line == 0 { 32 } else { 16 * (1 - line % 2) } + 8 * (place % 2);
            64 * (before - self.moves_ahead(option, player)) + tiling + line + place
        }
    }
}

impl<C: Cells> Game for Domineering<C> {
    const IS_UNDIRECTED: bool = true;
    const CLOSED_FORM: &str = "A single line of cells is of use to one player only, who has a \
        move for every two cells.";
    const SPELLS_PARTS: bool = true;

    fn parameters(&self) -> impl Hash {
        self.grid.stride
    }

    fn spell(&self, empty: &C) -> String {
        format!("domineering(\"{}\")", self.grid.write(&[(empty, '.')], '#'))
    }

    fn diagram(&self, empty: &C) -> Diagram {
        Layout::Square.board(&self.grid.write(&[(empty, '.')], '#'), Piece::Stone).into()
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.grid.extent()
    }

    fn plain_rules(&self) -> Option<PlainRules> {
        Some(PlainRules::Domineering)
    }

    fn plain_text(&self, empty: &C) -> String {
        self.grid.write(&[(empty, '.')], '#').to_string()
    }

    fn name_move(&self, from: &C, to: &C, _: Player) -> MoveName {
        let covered: Vec<String> = from.xor(to).cells().map(|cell| self.grid.name(cell)).collect();
        MoveName { words: format!("cover {}", covered.join(" and ")), code: covered.join("-") }
    }
}

/// Domineering, on a board of empty and blocked cells.
pub fn domineering(board: &Board) -> Result<Position, Error> {
    let board = board.holding(".#")?;
    Ok(on_grid!(board, [u64, u128, Wide], grid => Position::of(Domineering::new(grid, board))))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "domineering",
    topic: Topic::Boards,
    parameters: &["rows, columns", "grid"],
    summary: "Left covers two empty cells (`.`) of a column, and Right two of a row. `#` is blocked.",
    example: ("domineering(\"..|.#|.#\")", "1/2"),
    opening: Some(("3, 4", Editor::Grid)),
    samples: Samples::Boards("....#", 12),
    sweep: Some(Sweep {
        letters: "#.",
        symmetries: Symmetries::Reflections,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Domineering::new(grid, board))),
    }),
    read: |call| domineering(&call.board(".#", Board::empty)?),
}];

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::Evaluator;
    use crate::testing::{any_board, plain_value};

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
        #![proptest_config(upstar_base::seeded(40))]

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
                let value = on_grid!(&board, [u64, u128, Wide], grid => {
                    let (rules, position) = Domineering::new(grid, &board);
                    Evaluator::new(rules).value(&position, &mut store)?
                });
                prop_assert_eq!(value, expected, "{}", board);
            }
        }
    }
}
