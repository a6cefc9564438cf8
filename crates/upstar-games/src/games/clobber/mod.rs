//! Clobber: a stone takes the place of an enemy beside it or, if it is a cannibal, of any stone.

mod row;

use std::hash::Hash;

use upstar_base::{Error, Stop};
use upstar_search::OrderWeights;
use upstar_value::{Player, Store, Value};

use self::row::{ClobberRow, Runs};
use crate::Position;
use crate::any::{Erased, Eraser};
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer, placer_by};
use crate::rules::{
    Board, Cells, Diagram, Direction, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece,
    Ruleset, Symmetry, on_grid,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ClobberKind {
    Board,
    Strip,
    Cannibal,
}

pub(crate) struct Clobber<C> {
    grid: Grid<C>,
    kind: ClobberKind,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Stones<C> {
    left: C,
    right: C,
    /// The way that the last stone went, if it is a cannibal: that leaves the same board whichever
    /// friend it eats. Parts do not have it.
    last_step: Option<Direction>,
}

impl<C: Cells> Stones<C> {
    #[inline(always)]
    fn new([left, right]: [C; 2]) -> Self {
        Self { left, right, last_step: None }
    }

    /// The player's stones, and the opponent's.
    #[inline(always)]
    fn sides(&self, player: Player) -> [&C; 2] {
        player.pick([&self.left, &self.right], [&self.right, &self.left])
    }
}

impl<C: Cells> Clobber<C> {
    pub(crate) fn new(grid: Grid<C>, board: &Board, kind: ClobberKind) -> (Self, Stones<C>) {
        let stones = Stones::new(['x', 'o'].map(|letter| grid.read(board, letter)));
        (Self { grid, kind }, stones)
    }

    /// The player's moves. Of those that leave the same board, one is enough unless `all` is set.
    #[inline(always)]
    fn moves(
        &self,
        stones: &Stones<C>,
        player: Player,
        all: bool,
    ) -> impl Iterator<Item = Stones<C>> {
        let [own, other] = stones.sides(player);
        let is_cannibal = self.kind == ClobberKind::Cannibal;
        let mut cannibals = if is_cannibal { own.clone() } else { C::default() };
        Direction::ALL.into_iter().flat_map(move |direction| {
            let facing = |prey| self.grid.step(prey, direction.opposite());
            let eating = cannibals.and(&facing(own));
            if !all {
                cannibals = cannibals.xor(&eating);
            }
            own.and(&facing(other)).or(&eating).cells().map(move |from| {
                let from = C::only(from);
                let to = self.grid.step(&from, direction);
                let (own, other) = (own.xor(&from).or(&to), other.without(&to));
                let (left, right) =
                    if player == Player::Left { (own, other) } else { (other, own) };
                Stones { left, right, last_step: is_cannibal.then_some(direction) }
            })
        })
    }

    fn board(&self, stones: &Stones<C>) -> Board {
        self.grid.write(&[(&stones.left, 'x'), (&stones.right, 'o')], '.')
    }

    fn layout(&self) -> Layout {
        if self.kind == ClobberKind::Strip { Layout::Strip } else { Layout::Square }
    }
}

impl<C: Cells> Ruleset for Clobber<C> {
    type Position = Stones<C>;
    const KEYS: KeyKind = KeyKind::Lasting("clobber", C::CAPACITY);

    fn key(&self, part: &Stones<C>) -> impl Keyed {
        [&part.left, &part.right]
    }

    #[inline]
    fn options(&self, stones: &Stones<C>, player: Player) -> impl IntoIterator<Item = Stones<C>> {
        self.moves(stones, player, true)
    }

    #[inline]
    fn split(&self, stones: Stones<C>) -> impl IntoIterator<Item = Stones<C>> {
        let all = stones.left.or(&stones.right);
        let regions = self.grid.regions(all.and(&self.grid.neighbours(&all)));
        let parts = regions
            .map(move |region| Stones::new([stones.left.and(&region), stones.right.and(&region)]));
        parts.filter(|part| {
            self.kind == ClobberKind::Cannibal || !(part.left.is_empty() || part.right.is_empty())
        })
    }

    #[inline]
    fn symmetry(&self, part: Stones<C>) -> Symmetry<Stones<C>> {
        let [same, negative] = self.grid.least_images([part.left, part.right]);
        Symmetry::least(same, negative).map(Stones::new)
    }

    fn colourless(&self, part: Stones<C>) -> Stones<C> {
        match self.kind {
            ClobberKind::Cannibal => Stones::new([part.left.or(&part.right), C::default()]),
            _ => part,
        }
    }

    fn size(&self, stones: &Stones<C>) -> usize {
        stones.left.len() + stones.right.len()
    }

    /// Cannibals of one colour can go one by one, from the leaves of a spanning tree.
    fn closed_form(&self, part: &Stones<C>, store: &mut Store) -> Result<Option<Value>, Stop> {
        let (left, right) = (part.left.len() as i64, part.right.len() as i64);
        let is_owned = self.kind == ClobberKind::Cannibal && (left == 0 || right == 0);
        is_owned.then(|| store.number(left - right - (left - right).signum())).transpose()
    }

    #[inline]
    fn sensible_options(
        &self,
        part: &Stones<C>,
        player: Player,
    ) -> impl IntoIterator<Item = Stones<C>> {
        self.moves(part, player, false)
    }

    /// A stone is best taken from the middle of the long side, and ties go by the cell. The weights
    /// here and in `order_weights` were fitted to node counts on boards of 20 to 28 cells.
    fn move_ranks(&self, part: &Stones<C>, player: Player) -> impl Fn(&Stones<C>) -> i32 {
        let (before, Grid { rows, columns, .. }) = (self.move_order(part, player), &self.grid);
        move |option| {
            let from = part.sides(player)[0].without(option.sides(player)[0]);
            let [row, column] = self.grid.coordinates(from.first().unwrap_or(0));
            let [across, along] =
                if rows > columns { [column, row] } else { [row, column] }.map(|at| at as i32);
            let off_centre = (2 * along + 1 - *rows.max(columns) as i32).abs();
            64 * (before - self.move_order(option, player)) + 64 * off_centre - 16 * along
                + 10 * across
        }
    }

    fn order_weights(&self) -> OrderWeights {
        OrderWeights { size: 160, history: 4000 }
    }

    /// The sooner the board falls apart, the sooner it is judged. Stones are strong beside their
    /// friends. Cannibals count their spare moves instead: all but one stone of each block.
    fn move_order(&self, stones: &Stones<C>, player: Player) -> i32 {
        let cohesion = self.grid.shared_sides(&stones.left.or(&stones.right)) as i32;
        if self.kind != ClobberKind::Cannibal {
            let [own, other] = stones.sides(player);
            let strength = |own: &C, other: &C| {
                let exposed = own.and(&self.grid.neighbours(other)).len() as i32;
                3 * self.grid.shared_sides(own) as i32 - exposed
            };
            return 2 * (strength(own, other) - strength(other, own)) - 5 * cohesion;
        }
        let spare = |side: &C| (side.len() - self.grid.regions(side.clone()).count()) as i32;
        let [own, other] = stones.sides(player).map(spare);
        2 * (own - other) - cohesion
    }
}

impl<C: Cells> Game for Clobber<C> {
    const CLOSED_FORM: &str = "Cannibals of one colour can eat each other one by one, until a \
        single stone is left.";
    const SPELLS_PARTS: bool = true;

    fn parameters(&self) -> impl Hash {
        (self.grid.stride, self.kind == ClobberKind::Cannibal)
    }

    fn spell(&self, stones: &Stones<C>) -> String {
        let function = match self.kind {
            ClobberKind::Board => "clobber",
            ClobberKind::Strip => "clobber_1xn",
            ClobberKind::Cannibal => "cannibal_clobber",
        };
        format!("{function}(\"{}\")", self.board(stones))
    }

    fn diagram(&self, stones: &Stones<C>) -> Diagram {
        self.layout().board(&self.board(stones), Piece::Stone).into()
    }

    fn as_written(&self, stones: &Stones<C>) -> Option<Stones<C>> {
        stones.last_step.map(|_| Stones { last_step: None, ..stones.clone() })
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.grid.extent()
    }

    fn name_move(&self, before: &Stones<C>, after: &Stones<C>, player: Player) -> MoveName {
        let ([own, _], [moved, _]) = (before.sides(player), after.sides(player));
        let from = own.without(moved);
        let to =
            after.last_step.map_or_else(|| moved.without(own), |way| self.grid.step(&from, way));
        let [from, to] =
            [from, to].map(|cell| self.layout().name(&self.grid, cell.first().unwrap_or(0)));
        MoveName { words: format!("take {to} with {from}"), code: format!("{from}-{to}") }
    }

    fn for_search(&self, stones: &Stones<C>) -> Option<Erased> {
        (self.grid.is_line() && self.kind != ClobberKind::Cannibal).then(|| {
            let owner = |cell| {
                Player::BOTH.into_iter().find(|&player| stones.sides(player)[0].contains(cell))
            };
            Eraser::new(ClobberRow).erase(Runs::of(self.grid.cells().map(owner)))
        })
    }
}

/// Clobber, on a board with no blocked cells.
pub fn clobber(board: &Board) -> Result<Position, Error> {
    Ok(position(board.holding("xo.")?, ClobberKind::Board))
}

/// Clobber in which a stone of either colour may be taken.
pub fn cannibal_clobber(board: &Board) -> Result<Position, Error> {
    Ok(position(board.holding("xo.")?, ClobberKind::Cannibal))
}

/// Clobber on one row, whose cells are numbered.
pub fn clobber_1xn(strip: &Board) -> Result<Position, Error> {
    Ok(position(strip.strip_holding("xo.")?, ClobberKind::Strip))
}

fn position(board: &Board, kind: ClobberKind) -> Position {
    on_grid!(board, [u64, u128], grid => Position::of(Clobber::new(grid, board, kind)))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[
    Descriptor {
        name: "clobber",
        topic: Topic::Boards,
        parameters: &["rows, columns", "grid"],
        summary: "A player moves a stone (`x` for Left, `o` for Right) onto an enemy stone beside, above or below it, which is removed. `.` is empty. Rows and columns give a checkerboard with `x` at the top left.",
        example: ("clobber(\"xxo\")", "^"),
        opening: Some(("3, 4", Editor::Grid)),
        samples: Samples::Boards("xxoo.", 9),
        sweep: Some(Sweep {
            letters: ".xo",
            symmetries: Symmetries::All,
            has_diagonals: false,
            placer: |blank| {
                placer(blank, |grid, board| Some(Clobber::new(grid, board, ClobberKind::Board)))
            },
        }),
        read: |call| clobber(&call.board("xo.", Board::checkered)?),
    },
    Descriptor {
        name: "cannibal_clobber",
        topic: Topic::Boards,
        parameters: &["rows, columns", "grid"],
        summary: "As `clobber`, but the stone that is taken may be of either colour.",
        example: ("cannibal_clobber(\"xx|x.\")", "2"),
        opening: Some(("3, 4", Editor::Grid)),
        samples: Samples::Boards("xxoo.", 6),
        sweep: Some(Sweep {
            letters: ".xo",
            symmetries: Symmetries::All,
            has_diagonals: false,
            placer: |blank| {
                placer(blank, |grid, board| Some(Clobber::new(grid, board, ClobberKind::Cannibal)))
            },
        }),
        read: |call| cannibal_clobber(&call.board("xo.", Board::checkered)?),
    },
    Descriptor {
        name: "clobber_1xn",
        topic: Topic::Strips,
        parameters: &["strip"],
        summary: "`clobber` on one row, whose cells are numbered from 1.",
        example: ("clobber_1xn(\"xo.xoo\")", "v*"),
        opening: Some(("\"xo.xoo\"", Editor::Strip)),
        samples: Samples::Matching(r#""[xo]{0,5}[xo.]{0,5}""#),
        sweep: Some(Sweep {
            letters: ".xo",
            symmetries: Symmetries::Reflections,
            has_diagonals: false,
            placer: |_| placer_by(clobber_1xn),
        }),
        read: |call| clobber_1xn(&call.strip("xo.", "")?),
    },
];
