//! Fission: Left splits a stone into two above and below it, and Right into two beside it.

use std::hash::Hash;

use upstar_base::Error;
use upstar_value::Player;

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer};
use crate::rules::{
    Axis, Board, Cells, Diagram, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece,
    Ruleset, Symmetry, linked, on_grid, settle,
};

pub(crate) struct Fission<C>(Grid<C>);

/// A cell in neither set is blocked.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Atoms<C> {
    empty: C,
    stones: C,
}

impl<C: Cells> Fission<C> {
    pub(crate) fn new(grid: Grid<C>, board: &Board) -> (Self, Atoms<C>) {
        let atoms = Atoms { empty: grid.read(board, '.'), stones: grid.read(board, 'x') };
        (Self(grid), atoms)
    }

    #[inline(always)]
    fn axis(&self, player: Player) -> &Axis<C> {
        &self.0.axes[player.pick(1, 0)]
    }

    /// The stones that the player can split.
    #[inline(always)]
    fn fissile(&self, atoms: &Atoms<C>, player: Player) -> C {
        atoms.stones.and(&self.axis(player).between(&atoms.empty))
    }

    /// Cells among which are all those where each player may ever split a stone. They are found
    /// by letting a cell be at once all that it can become.
    #[inline(always)]
    fn centres(&self, atoms: &Atoms<C>) -> [C; 2] {
        let centres = settle(atoms.clone(), |may| {
            Player::BOTH.map(|player| {
                let centres = self.fissile(may, player);
                may.empty = may.empty.or(&centres);
                may.stones = may.stones.or(&self.axis(player).around(&centres));
                centres
            })
        });
        centres.unwrap_or_else(|| Player::BOTH.map(|_| atoms.empty.or(&atoms.stones)))
    }

    fn board(&self, atoms: &Atoms<C>) -> Board {
        self.0.write(&[(&atoms.empty, '.'), (&atoms.stones, 'x')], '#')
    }
}

impl<C: Cells> Ruleset for Fission<C> {
    type Position = Atoms<C>;
    const KEYS: KeyKind = KeyKind::Lasting("fission", C::CAPACITY);

    fn key(&self, part: &Atoms<C>) -> impl Keyed {
        [&part.empty, &part.stones]
    }

    #[inline]
    fn options(&self, atoms: &Atoms<C>, player: Player) -> impl IntoIterator<Item = Atoms<C>> {
        self.fissile(atoms, player).cells().map(move |cell| {
            let centre = C::only(cell);
            let changed = self.axis(player).around(&centre).or(&centre);
            Atoms { empty: atoms.empty.xor(&changed), stones: atoms.stones.xor(&changed) }
        })
    }

    #[inline]
    fn split(&self, atoms: Atoms<C>) -> impl IntoIterator<Item = Atoms<C>> {
        let [left, right] = self.centres(&atoms);
        let links =
            [self.axis(Player::Left).through(&left), self.axis(Player::Right).through(&right)];
        linked(left.or(&right), links).map(move |region| Atoms {
            empty: atoms.empty.and(&region),
            stones: atoms.stones.and(&region),
        })
    }

    #[inline]
    fn symmetry(&self, part: Atoms<C>) -> Symmetry<Atoms<C>> {
        let symmetry = self.0.crosswise_symmetry([part.empty, part.stones]);
        symmetry.map(|[empty, stones]| Atoms { empty, stones })
    }

    fn size(&self, atoms: &Atoms<C>) -> usize {
        atoms.empty.len()
    }

    /// Taking the opponent's moves counts most, since it also narrows the search.
    fn move_order(&self, atoms: &Atoms<C>, player: Player) -> i32 {
        let [own, other] = [player, !player].map(|side| self.fissile(atoms, side).len() as i32);
        2 * own - 3 * other
    }
}

impl<C: Cells> Game for Fission<C> {
    fn parameters(&self) -> impl Hash {
        self.0.stride
    }

    fn spell(&self, atoms: &Atoms<C>) -> String {
        format!("fission(\"{}\")", self.board(atoms))
    }

    fn diagram(&self, atoms: &Atoms<C>) -> Diagram {
        Layout::Square.board(&self.board(atoms), Piece::Atom).into()
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.0.extent()
    }

    fn name_move(&self, before: &Atoms<C>, after: &Atoms<C>, player: Player) -> MoveName {
        let cell = self.0.name(before.stones.without(&after.stones).first().unwrap_or(0));
        let (way, letter) = player.pick(("vertically", 'V'), ("horizontally", 'H'));
        MoveName { words: format!("split {cell} {way}"), code: format!("{cell}_{letter}") }
    }
}

/// Fission. Its stones belong to nobody, and are given as Left's pieces.
pub fn fission(board: &Board) -> Result<Position, Error> {
    let board = board.holding("x.#")?;
    Ok(on_grid!(board, [u64], grid => Position::of(Fission::new(grid, board))))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "fission",
    topic: Topic::Boards,
    parameters: &["grid"],
    summary: "Left replaces any stone (`x`) by two in the cells above and below it, and Right by two in the cells to its left and right. Both cells must be empty (`.`). `#` is blocked.",
    example: ("fission(\"...|.x.|...\")", "0"),
    opening: Some(("\"...|.x.|...\"", Editor::Grid)),
    samples: Samples::Boards("......xx#", 20),
    sweep: Some(Sweep {
        letters: "#.x",
        symmetries: Symmetries::Reflections,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Fission::new(grid, board))),
    }),
    read: |call| fission(&call.grid("x.#")?),
}];
