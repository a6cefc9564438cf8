//! Amazons: a piece moves like a queen, and then shoots an arrow, likewise, that blocks a cell.

use std::hash::Hash;

use upstar_base::{Error, Stop};
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer};
use crate::rules::{
    Board, Cells, Diagram, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece, Pieces,
    Ruleset, Symmetry, linked, on_grid,
};

pub(crate) struct Amazons<C>(Grid<C>);

impl<C: Cells> Amazons<C> {
    pub(crate) fn new(grid: Grid<C>, board: &Board) -> (Self, Pieces<C>) {
        let position = Pieces::read(&grid, board, Pieces::<C>::LETTERS);
        (Self(grid), position)
    }

    /// Where a queen can go from a cell.
    #[inline(always)]
    fn reach(&self, cell: usize, empty: &C) -> C {
        let mut reach = C::default();
        for axis in &self.0.axes {
            axis.ray(cell, true, empty).for_each(|cell| reach.insert(cell));
            axis.ray(cell, false, empty).for_each(|cell| reach.insert(cell));
        }
        reach
    }

    fn board(&self, position: &Pieces<C>) -> Board {
        position.write(&self.0, Pieces::<C>::LETTERS)
    }
}

impl<C: Cells> Ruleset for Amazons<C> {
    type Position = Pieces<C>;
    const KEYS: KeyKind = KeyKind::Lasting("amazons", C::CAPACITY);

    fn key(&self, part: &Pieces<C>) -> impl Keyed {
        part
    }

    #[inline]
    fn options(&self, position: &Pieces<C>, player: Player) -> impl IntoIterator<Item = Pieces<C>> {
        position.of(player).clone().cells().flat_map(move |from| {
            self.reach(from, &position.empty).cells().flat_map(move |to| {
                let moved = position.moved(player, from, to);
                let arrows = self.reach(to, &moved.empty).cells();
                arrows.map(move |arrow| Pieces {
                    empty: moved.empty.xor(&C::only(arrow)),
                    ..moved.clone()
                })
            })
        })
    }

    /// An amazon is no wall, since it may leave.
    #[inline]
    fn split(&self, position: Pieces<C>) -> impl IntoIterator<Item = Pieces<C>> {
        let open = position.open();
        let links = self.0.axes.each_ref().map(|axis| axis.joining(&open, &open));
        let parts = linked(position.both(), links).map(move |region| position.within(&region));
        parts.filter(|part| !part.empty.is_empty())
    }

    #[inline]
    fn symmetry(&self, part: Pieces<C>) -> Symmetry<Pieces<C>> {
        part.symmetry(&self.0)
    }

    fn colourless(&self, part: Pieces<C>) -> Pieces<C> {
        part.colourless()
    }

    fn size(&self, position: &Pieces<C>) -> usize {
        position.empty.len()
    }

    /// Each move costs an empty cell, and an amazon that steps and shoots back wastes none. Where
    /// no such tour is found the territory may be defective, and is searched.
    fn closed_form(&self, part: &Pieces<C>, store: &mut Store) -> Result<Option<Value>, Stop> {
        part.toured_territory(&self.0).map(|moves| store.number(moves)).transpose()
    }

    fn move_order(&self, position: &Pieces<C>, player: Player) -> i32 {
        position.territory(&self.0, player)
    }
}

impl<C: Cells> Game for Amazons<C> {
    const CLOSED_FORM: &str = "One player alone has amazons here, and can use every empty cell, \
        with a move for each.";
    const SPELLS_PARTS: bool = true;

    fn parameters(&self) -> impl Hash {
        self.0.stride
    }

    fn spell(&self, position: &Pieces<C>) -> String {
        format!("amazons(\"{}\")", self.board(position))
    }

    fn diagram(&self, position: &Pieces<C>) -> Diagram {
        Layout::Square.board(&self.board(position), Piece::Crown).into()
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.0.extent()
    }

    fn name_move(&self, before: &Pieces<C>, after: &Pieces<C>, player: Player) -> MoveName {
        let ([from, to], arrow) = (before.journey(after, player), before.open().xor(&after.open()));
        let [from, to, arrow] =
            [from, to, arrow.first()].map(|cell| self.0.name(cell.unwrap_or(0)));
        MoveName {
            words: format!("move {from} to {to} and shoot at {arrow}"),
            code: format!("{from}-{to}-{arrow}"),
        }
    }
}

/// Amazons, in which each piece is an amazon.
pub fn amazons(board: &Board) -> Result<Position, Error> {
    let board = board.holding("xo.#")?;
    Ok(on_grid!(board, [u64], grid => Position::of(Amazons::new(grid, board))))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "amazons",
    topic: Topic::Boards,
    parameters: &["grid"],
    summary: "A player moves an amazon (`x` for Left, `o` for Right) like a chess queen, and from there shoots an arrow, also like a queen, which blocks the cell where it lands (`#`). Both pass only over empty cells (`.`).",
    example: ("amazons(\"x..o\")", "+-1"),
    opening: Some(("\"x..|...|..o\"", Editor::Grid)),
    samples: Samples::Boards("...##xo", 8),
    sweep: Some(Sweep {
        letters: "#.xo",
        symmetries: Symmetries::All,
        has_diagonals: true,
        placer: |blank| placer(blank, |grid, board| Some(Amazons::new(grid, board))),
    }),
    read: |call| amazons(&call.grid("xo.#")?),
}];
