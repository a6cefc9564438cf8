//! Clobber: a stone takes the place of an enemy beside it or, if it is a cannibal, of any stone.

use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::rules::{
    Board, Cells, Diagram, Direction, Extent, Game, Grid, Layout, MoveName, Piece, Ruleset,
    Symmetry,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Board,
    Strip,
    Cannibal,
}

pub struct Clobber<C> {
    grid: Grid<C>,
    kind: Kind,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stones<C> {
    left: C,
    right: C,
    /// The way the last stone went, for a cannibal leaves the same board whichever friend it eats.
    /// Parts do not have it.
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
    pub fn new(grid: Grid<C>, board: &Board, kind: Kind) -> (Self, Stones<C>) {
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
        let mut cannibals = if self.kind == Kind::Cannibal { own.clone() } else { C::default() };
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
                Stones { left, right, last_step: Some(direction) }
            })
        })
    }

    fn board(&self, stones: &Stones<C>) -> Board {
        self.grid.write(&[(&stones.left, 'x'), (&stones.right, 'o')], '.')
    }

    fn layout(&self) -> Layout {
        if self.kind == Kind::Strip { Layout::Strip } else { Layout::Square }
    }
}

impl<C: Cells> Ruleset for Clobber<C> {
    type Position = Stones<C>;

    #[inline]
    fn options(&self, stones: &Stones<C>, player: Player) -> impl IntoIterator<Item = Stones<C>> {
        self.moves(stones, player, true)
    }

    #[inline]
    fn split(&self, stones: Stones<C>) -> impl IntoIterator<Item = Stones<C>> {
        let all = stones.left.or(&stones.right);
        let regions = self.grid.regions(all.and(&self.grid.neighbours(&all)));
        let parts =
            regions.map(move |it| Stones::new([stones.left.and(&it), stones.right.and(&it)]));
        parts.filter(|it| {
            self.kind == Kind::Cannibal || !(it.left.is_empty() || it.right.is_empty())
        })
    }

    #[inline]
    fn symmetry(&self, part: Stones<C>) -> Symmetry<Stones<C>> {
        let [same, negative] = self.grid.least_images([part.left, part.right]);
        Symmetry::least(same, negative).map(Stones::new)
    }

    fn size(&self, stones: &Stones<C>) -> usize {
        stones.left.len() + stones.right.len()
    }

    /// Cannibals of one colour can go one by one, from the leaves of a spanning tree.
    fn closed_form(&self, part: &Stones<C>, store: &mut Store) -> Result<Option<Value>, Stop> {
        let (left, right) = (part.left.len() as i64, part.right.len() as i64);
        let is_owned = self.kind == Kind::Cannibal && (left == 0 || right == 0);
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

    /// The sooner the board falls apart, the sooner it is judged. Stones are strong beside their
    /// friends. Cannibals count their spare moves instead: all but one stone of each block.
    fn promise(&self, stones: &Stones<C>, player: Player) -> i32 {
        let cohesion = self.grid.shared_sides(&stones.left.or(&stones.right)) as i32;
        if self.kind != Kind::Cannibal {
            let [own, other] = stones.sides(player);
            let strength = |own: &C, other: &C| {
                let exposed = own.and(&self.grid.neighbours(other)).len() as i32;
                3 * self.grid.shared_sides(own) as i32 - exposed
            };
            return strength(own, other) - strength(other, own) - 4 * cohesion;
        }
        let spare = |side: &C| (side.len() - self.grid.regions(side.clone()).count()) as i32;
        let [own, other] = stones.sides(player).map(spare);
        2 * (own - other) - cohesion
    }
}

impl<C: Cells> Game for Clobber<C> {
    const HAS_OWN_SEARCH: bool = C::IS_WORD;
    const HAS_OWN_NIMBERS: bool = C::IS_WORD;
    const CLOSED_FORM: &str = "Cannibals of one colour can eat each other one by one, until a \
        single stone is left.";
    const SPELLS_PARTS: bool = true;

    fn spell(&self, stones: &Stones<C>) -> String {
        let function = match self.kind {
            Kind::Board => "clobber",
            Kind::Strip => "clobber_1xn",
            Kind::Cannibal => "cannibal_clobber",
        };
        format!("{function}(\"{}\")", self.board(stones))
    }

    fn diagram(&self, stones: &Stones<C>) -> Diagram {
        self.layout().board(&self.board(stones), Piece::Stone).into()
    }

    fn as_written(&self, stones: Stones<C>) -> Stones<C> {
        Stones { last_step: None, ..stones }
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.grid.extent()
    }

    fn name_move(&self, before: &Stones<C>, after: &Stones<C>, player: Player) -> MoveName {
        let from = before.sides(player)[0].without(after.sides(player)[0]);
        let to = self.grid.step(&from, after.last_step.expect("a move has a direction"));
        let [from, to] =
            [from, to].map(|it| self.layout().name(&self.grid, it.first().unwrap_or(0)));
        MoveName { words: format!("take {to} with {from}"), code: format!("{from}-{to}") }
    }

    fn colourless(&self, part: Stones<C>) -> Stones<C> {
        match self.kind {
            Kind::Cannibal => Stones::new([part.left.or(&part.right), C::default()]),
            _ => part,
        }
    }
}
