//! NoGo: the players place stones as in Go, but every block must keep a liberty.
//!
//! A cell that is forbidden to a player stays so. One that is forbidden to both is a liberty for
//! ever, and the blocks beside it are safe. Parts leave out such cells and blocks, and mark the
//! *havens* instead: the empty cells where a player's stone would be safe too. A haven is held as a
//! cell that is both empty and the player's.

mod row;

use std::hash::Hash;

use upstar_base::Error;
use upstar_value::Player;

use self::row::{NoGoRow, ShortenedRow};
use crate::any::{Erased, Eraser};
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer, placer_by};
use crate::rules::{
    Board, Cells, Diagram, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece, Pieces,
    Ruleset, Symmetry, TextError, linked, on_grid,
};
use crate::{Arguments, Position};

pub(crate) struct NoGo<C> {
    grid: Grid<C>,
    layout: Layout,
}

#[inline(always)]
fn stones<C: Cells>(position: &Pieces<C>, player: Player) -> C {
    position.of(player).without(&position.empty)
}

impl<C: Cells> NoGo<C> {
    /// Fails with the index in the board of a stone whose block has no liberty.
    pub(crate) fn new(
        grid: Grid<C>,
        board: &Board,
        layout: Layout,
    ) -> Result<(Self, Pieces<C>), usize> {
        let position = Pieces::read(&grid, board, Pieces::<C>::LETTERS);
        let breathing = grid.neighbours(&position.empty);
        let blocks =
            Player::BOTH.into_iter().flat_map(|player| grid.regions(position.of(player).clone()));
        let captured =
            blocks.filter(|block| !block.meets(&breathing)).filter_map(|block| block.first()).min();
        match captured {
            Some(cell) => Err(cell / grid.stride * grid.columns + cell % grid.stride),
            None => Ok((Self { grid, layout }, position)),
        }
    }

    /// The cells where Left may play, and those where Right may.
    #[inline(always)]
    fn legal(&self, position: &Pieces<C>) -> [C; 2] {
        let (empty, roomy) = (&position.empty, self.grid.neighbours(&position.empty));
        let [[left, last_of_left], [right, last_of_right]] = Player::BOTH.map(|player| {
            let (mut breathing, mut last) = (roomy.or(position.of(player)), C::default());
            // The blocks of stones that have two liberties of their own are found all at once.
            let (own, mut safe) = (stones(position, player), self.grid.twice_beside(empty));
            safe = self.grid.spread(safe.and(&own), &own);
            breathing = breathing.or(&self.grid.neighbours(&safe));
            for block in self.grid.regions(own.xor(&safe)) {
                let liberties = self.grid.neighbours(&block).and(empty);
                let set = if liberties.len() == 1 { &mut last } else { &mut breathing };
                *set = set.or(&liberties);
            }
            [breathing.and(empty), last]
        });
        [left.without(&last_of_right), right.without(&last_of_left)]
    }

    /// Takes off the player's blocks that hold a `safe` cell, and makes havens of their liberties.
    #[inline(always)]
    fn retire(&self, position: &mut Pieces<C>, player: Player, safe: &C) {
        let mut own = stones(position, player);
        while let Some(cell) = own.and(safe).first() {
            let block = self.grid.region(cell, &own);
            let havens = self.grid.neighbours(&block).and(&position.empty);
            *position.of_mut(player) = position.of(player).xor(&block).or(&havens);
            own = own.xor(&block);
        }
    }

    /// Takes off the cells where nobody may play, with the blocks that they make safe.
    #[inline(always)]
    fn without_dead_cells(&self, position: Pieces<C>) -> Pieces<C> {
        let [left, right] = self.legal(&position);
        let dead = position.empty.xor(&left.or(&right));
        if dead.is_empty() {
            return position;
        }
        let (mut position, safe) =
            (position.map(|cells| cells.without(&dead)), self.grid.neighbours(&dead));
        for player in Player::BOTH {
            self.retire(&mut position, player, &safe);
            *position.of_mut(player) = position.of(player).or(&safe.and(&position.empty));
        }
        position
    }

    /// In a single row, a block acts as one stone.
    #[inline(always)]
    fn shortened(&self, part: Pieces<C>) -> Pieces<C> {
        let [left, right] = Player::BOTH.map(|player| stones(&part, player));
        let repeated = left.and(&left.shift_down(1)).or(&right.and(&right.shift_down(1)));
        if self.grid.rows > 1 || repeated.is_empty() {
            return part;
        }
        let kept = part.open().xor(&repeated);
        part.map(|layer| {
            let cells = kept.clone().cells().enumerate();
            C::of(cells.filter(|&(_, cell)| layer.contains(cell)).map(|(index, _)| index))
        })
    }

    fn board(&self, position: &Pieces<C>) -> Board {
        position.write(&self.grid, Pieces::<C>::LETTERS)
    }
}

impl<C: Cells> Ruleset for NoGo<C> {
    type Position = Pieces<C>;
    const KEYS: KeyKind = KeyKind::Lasting("nogo", C::CAPACITY);

    fn key(&self, part: &Pieces<C>) -> impl Keyed {
        part
    }

    #[inline]
    fn options(&self, position: &Pieces<C>, player: Player) -> impl IntoIterator<Item = Pieces<C>> {
        let [left, right] = self.legal(position);
        player.pick(left, right).cells().map(C::only).map(move |cell| {
            let (own, other) = (position.of(player), position.of(!player));
            let mut option = Pieces::seen_by(
                player,
                position.empty.xor(&cell),
                own.or(&cell),
                other.without(&cell),
            );
            if own.meets(&cell) {
                self.retire(&mut option, player, &cell);
            }
            option
        })
    }

    /// Stones of different colours do nothing to each other.
    #[inline]
    fn split(&self, position: Pieces<C>) -> impl IntoIterator<Item = Pieces<C>> {
        let position = self.without_dead_cells(position);
        let [left, right] = Player::BOTH.map(|player| position.of(player).or(&position.empty));
        let links = [0, 1].map(|index| {
            let axis = &self.grid.axes[index];
            axis.joining(&left, &left).or(&axis.joining(&right, &right))
        });
        linked(position.empty.clone(), links)
            .map(move |region| self.shortened(position.within(&region)))
    }

    #[inline]
    fn symmetry(&self, part: Pieces<C>) -> Symmetry<Pieces<C>> {
        part.symmetry(&self.grid)
    }

    fn size(&self, position: &Pieces<C>) -> usize {
        position.empty.len()
    }

    fn move_order(&self, position: &Pieces<C>, player: Player) -> i32 {
        let legal = self.legal(position);
        move_order(
            legal[player].len(),
            legal[!player].len(),
            self.grid.shared_sides(&position.empty),
        )
    }
}

/// Taking the opponent's moves counts most, since it also narrows the search. So does breaking up
/// the empty space, whose cells share so many sides.
#[inline(always)]
fn move_order(own_moves: usize, other_moves: usize, shared_sides: usize) -> i32 {
    4 * own_moves as i32 - 6 * other_moves as i32 - shared_sides as i32
}

impl<C: Cells> Game for NoGo<C> {
    fn parameters(&self) -> impl Hash {
        self.grid.stride
    }

    fn spell(&self, position: &Pieces<C>) -> String {
        let function = if self.layout == Layout::Strip { "nogo_1xn" } else { "nogo" };
        format!("{function}(\"{}\")", self.board(position))
    }

    fn diagram(&self, position: &Pieces<C>) -> Diagram {
        self.layout.board(&self.board(position), Piece::Stone).into()
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.grid.extent()
    }

    fn for_search(&self, position: &Pieces<C>) -> Option<Erased> {
        let (open, has_havens) = (position.open(), position.both().meets(&position.empty));
        let is_row = self.grid.is_line()
            && open.len() <= ShortenedRow::LONGEST
            && self.grid.shared_sides(&open) + 1 == open.len();
        let owner =
            |cell| Player::BOTH.into_iter().find(|&player| position.of(player).contains(cell));
        (is_row && !has_havens)
            .then(|| Eraser::new(NoGoRow).erase(ShortenedRow::of(open.cells().map(owner))))
    }

    fn name_move(&self, before: &Pieces<C>, after: &Pieces<C>, player: Player) -> MoveName {
        let cell =
            self.layout.name(&self.grid, before.empty.xor(&after.empty).first().unwrap_or(0));
        MoveName {
            words: format!("place {} on {cell}", player.pick('x', 'o')),
            code: format!("{cell}_{}", player.pick('X', 'O')),
        }
    }
}

/// NoGo. Every block of stones must have a liberty.
pub fn nogo(board: &Board) -> Result<Position, Error> {
    Ok(position(board, Layout::Square).map_err(|_| no_liberty())?)
}

/// NoGo on one row with no walls, whose cells are numbered.
pub fn nogo_1xn(strip: &Board) -> Result<Position, Error> {
    Ok(position(strip.strip_holding("xo.")?, Layout::Strip).map_err(|_| no_liberty())?)
}

fn position(board: &Board, layout: Layout) -> Result<Position, usize> {
    on_grid!(board, [u64, u128], grid => NoGo::new(grid, board, layout).map(Position::of))
}

fn no_liberty() -> TextError {
    let help = "in NoGo every block of stones has an empty cell beside it";
    TextError::new("this stone's block has no liberty", help)
}

/// The position on a board that was read from the first argument, into which an error points.
fn located(board: &Board, layout: Layout, call: &dyn Arguments) -> Result<Position, Error> {
    position(board, layout)
        .or_else(|stone| call.parse(0, |text| Err(no_liberty().at(Board::place_in(text, stone)))))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[
    Descriptor {
        name: "nogo",
        topic: Topic::Boards,
        parameters: &["rows, columns", "grid"],
        summary: "A player puts a stone (`x` for Left, `o` for Right) on an empty cell (`.`). As in Go, stones of one colour that share sides form a block; every block must always have an empty cell beside it. `#` is a wall.",
        example: ("nogo(\"x..\")", "*"),
        opening: Some(("3, 4", Editor::Grid)),
        samples: Samples::Boards("....xxoo#", 10),
        sweep: Some(Sweep {
            letters: "#.xo",
            symmetries: Symmetries::All,
            has_diagonals: false,
            placer: |blank| {
                placer(blank, |grid, board| NoGo::new(grid, board, Layout::Square).ok())
            },
        }),
        read: |call| located(&call.board("xo.#", Board::empty)?, Layout::Square, call),
    },
    Descriptor {
        name: "nogo_1xn",
        topic: Topic::Strips,
        parameters: &["strip"],
        summary: "`nogo` on one row with no walls, whose cells are numbered from 1.",
        example: ("nogo_1xn(\".x.\")", "1"),
        opening: Some(("\".x.\"", Editor::Strip)),
        samples: Samples::Matching(r#""(\.|[xo.]){0,11}""#),
        sweep: Some(Sweep {
            letters: ".xo",
            symmetries: Symmetries::Reflections,
            has_diagonals: false,
            placer: |_| placer_by(nogo_1xn),
        }),
        read: |call| located(&call.strip("xo.", "")?, Layout::Strip, call),
    },
];
