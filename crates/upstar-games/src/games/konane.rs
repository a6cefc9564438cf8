//! Konane: a stone captures by jumping an enemy into an empty cell, and may go on in that line.

use std::hash::Hash;

use upstar_base::Error;
use upstar_value::Player;

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer};
use crate::rules::{
    Axis, Board, Cells, Diagram, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece,
    Pieces, Ruleset, Symmetry, linked, on_grid, settle,
};

pub(crate) struct Konane<C>(Grid<C>);

/// The enemies that the player can jump along an axis, going ahead or back.
#[inline(always)]
fn prey<C: Cells>(position: &Pieces<C>, player: Player, axis: &Axis<C>, ahead: bool) -> C {
    let attacked = position.of(!player).and(&axis.step(position.of(player), ahead));
    attacked.and(&axis.step(&position.empty, !ahead))
}

/// The positions after a jump over `victim`, and after each further jump.
#[inline(always)]
fn jumps<C: Cells>(
    mut position: Pieces<C>,
    mut victim: C,
    player: Player,
    (axis, ahead): (&Axis<C>, bool),
) -> impl Iterator<Item = Pieces<C>> {
    std::iter::from_fn(move || {
        let landing = axis.step(&victim, ahead);
        if !victim.meets(position.of(!player)) || !landing.meets(&position.empty) {
            return None;
        }
        let ends = axis.around(&victim);
        let (own, other) = (position.of(player).xor(&ends), position.of(!player).xor(&victim));
        position = Pieces::seen_by(player, position.empty.xor(&ends).or(&victim), own, other);
        victim = axis.step(&landing, ahead);
        Some(position.clone())
    })
}

impl<C: Cells> Konane<C> {
    pub(crate) fn new(grid: Grid<C>, board: &Board) -> (Self, Pieces<C>) {
        let position = Pieces::read(&grid, board, Pieces::<C>::LETTERS);
        (Self(grid), position)
    }

    #[inline(always)]
    fn ways(&self) -> [(&Axis<C>, bool); 4] {
        let [across, down, ..] = &self.0.axes;
        [(across, true), (across, false), (down, true), (down, false)]
    }

    /// Cells among which are all that may ever be jumped, along rows and along columns. They are
    /// found by letting a cell be at once all that it can become.
    #[inline(always)]
    fn jumped(&self, position: &Pieces<C>) -> [C; 2] {
        let jumped = settle(position.clone(), |may| {
            let mut jumped = [C::default(), C::default()];
            for (index, (axis, ahead)) in self.ways().into_iter().enumerate() {
                for player in Player::BOTH {
                    let prey = prey(may, player, axis, ahead);
                    may.empty = may.empty.or(&prey).or(&axis.step(&prey, !ahead));
                    *may.of_mut(player) = may.of(player).or(&axis.step(&prey, ahead));
                    jumped[index / 2] = jumped[index / 2].or(&prey);
                }
            }
            jumped
        });
        jumped.unwrap_or_else(|| [position.open(), position.open()])
    }

    fn board(&self, position: &Pieces<C>) -> Board {
        position.write(&self.0, Pieces::<C>::LETTERS)
    }
}

impl<C: Cells> Ruleset for Konane<C> {
    type Position = Pieces<C>;
    const KEYS: KeyKind = KeyKind::Lasting("konane", C::CAPACITY);

    fn key(&self, part: &Pieces<C>) -> impl Keyed {
        part
    }

    #[inline]
    fn options(&self, position: &Pieces<C>, player: Player) -> impl IntoIterator<Item = Pieces<C>> {
        self.ways().into_iter().flat_map(move |way| {
            let victims = prey(position, player, way.0, way.1).cells();
            victims.flat_map(move |victim| jumps(position.clone(), C::only(victim), player, way))
        })
    }

    #[inline]
    fn split(&self, position: Pieces<C>) -> impl IntoIterator<Item = Pieces<C>> {
        let jumped = self.jumped(&position);
        let links = [0, 1].map(|index| self.0.axes[index].through(&jumped[index]));
        linked(jumped[0].or(&jumped[1]), links).map(move |region| position.within(&region))
    }

    #[inline]
    fn symmetry(&self, part: Pieces<C>) -> Symmetry<Pieces<C>> {
        part.symmetry(&self.0)
    }

    fn size(&self, position: &Pieces<C>) -> usize {
        position.both().len()
    }

    fn move_order(&self, position: &Pieces<C>, player: Player) -> i32 {
        let moves = |player| -> i32 {
            self.ways()
                .iter()
                .map(|&(axis, ahead)| prey(position, player, axis, ahead).len() as i32)
                .sum()
        };
        2 * moves(player) - 3 * moves(!player)
    }
}

impl<C: Cells> Game for Konane<C> {
    fn parameters(&self) -> impl Hash {
        self.0.stride
    }

    fn spell(&self, position: &Pieces<C>) -> String {
        format!("konane(\"{}\")", self.board(position))
    }

    fn diagram(&self, position: &Pieces<C>) -> Diagram {
        Layout::Square.board(&self.board(position), Piece::Stone).into()
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.0.extent()
    }

    fn name_move(&self, before: &Pieces<C>, after: &Pieces<C>, player: Player) -> MoveName {
        let [from, to] = before.journey(after, player).map(|cell| self.0.name(cell.unwrap_or(0)));
        MoveName { words: format!("jump from {from} to {to}"), code: format!("{from}-{to}") }
    }
}

/// Konane.
pub fn konane(board: &Board) -> Result<Position, Error> {
    let board = board.holding("xo.#")?;
    Ok(on_grid!(board, [u64], grid => Position::of(Konane::new(grid, board))))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "konane",
    topic: Topic::Boards,
    parameters: &["grid"],
    summary: "A stone (`x` for Left, `o` for Right) jumps along a row or a column over an enemy next to it, into an empty cell (`.`), and the enemy is removed. In the same move it may go on jumping in the same direction. `#` is blocked.",
    example: ("konane(\"xo.o.\")", "1"),
    opening: Some(("\"xo.o.\"", Editor::Grid)),
    samples: Samples::Boards(".....xxxooo#", 18),
    sweep: Some(Sweep {
        letters: "#.xo",
        symmetries: Symmetries::All,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Konane::new(grid, board))),
    }),
    read: |call| konane(&call.grid("xo.#")?),
}];
