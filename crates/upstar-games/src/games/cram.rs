//! Cram: either player covers two empty cells that share a side.
//!
//! A cell with one neighbour is a leaf. It lets that neighbour be covered with no other loss, so
//! neither its side nor a second leaf there changes the game tree. Searches keep only the fact.

use std::hash::Hash;

use upstar_base::{Error, Limits, Stop};
use upstar_search::Notes;
use upstar_value::{Fate, Player, Store, Value};

use super::domineering::Domineering;
use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{
    Board, Cells, Decision, Diagram, Direction, Extent, Game, Grid, KeyKind, Keyed, Method,
    MoveName, Paths, PlainRules, Ruleset, SHORTEST_PATH, Symmetry, Wide, on_grid,
};

pub(crate) struct Cram<C> {
    grid: Grid<C>,
    /// It is drawn and moves are named alike.
    domineering: Domineering<C>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Region<C> {
    empty: C,
    /// The empty cells that can be covered alone, as their leaves have been taken off.
    stems: C,
}

impl<C: Cells> Cram<C> {
    pub(crate) fn new(grid: Grid<C>, board: &Board) -> (Self, Region<C>) {
        let (domineering, empty) = Domineering::new(grid.clone(), board);
        (Self { grid, domineering }, Region { empty, stems: C::default() })
    }

    /// A connected region with its leaves taken off.
    #[inline(always)]
    fn pruned(&self, Region { empty, stems }: Region<C>) -> [C; 2] {
        let kept = empty.and(&self.grid.twice_beside(&empty)).or(&stems);
        if kept.is_empty() {
            // The two cells of a domino are each other's leaves.
            return [C::only(0), C::only(0)];
        }
        let stems = self.grid.neighbours(&empty.xor(&kept)).and(&kept).or(&stems);
        [kept, stems]
    }

    /// The cell or the domino that a half turn leaves in its place, if there is one.
    #[inline]
    fn middle(&self, empty: &C) -> C {
        let (corner, [height, width]) = self.grid.frame(empty);
        let cell = |row, column| C::only(corner + row / 2 * self.grid.stride + column / 2);
        match height % 2 + width % 2 {
            0 => C::default(),
            _ => cell(height, width).or(&cell(height - 1, width - 1)),
        }
    }

    /// Whether a half turn leaves the region as it is.
    #[inline(always)]
    fn is_balanced(&self, Region { empty, stems }: &Region<C>) -> bool {
        self.grid.is_balanced(empty, empty) && self.grid.is_balanced(empty, stems)
    }
}

impl<C: Cells> Ruleset for Cram<C> {
    type Position = Region<C>;
    const KEYS: KeyKind = KeyKind::Lasting("cram", C::CAPACITY);

    fn key(&self, part: &Region<C>) -> impl Keyed {
        [&part.empty, &part.stems]
    }

    #[inline]
    fn options(&self, region: &Region<C>, player: Player) -> impl IntoIterator<Item = Region<C>> {
        let Region { empty, stems } = region;
        let places = move |(direction, next)| {
            empty.and(&self.grid.step(empty, direction)).cells().map(move |cell| (cell, next))
        };
        let [down, across] = [(Direction::North, self.grid.stride), (Direction::West, 1)];
        let dominoes = places(player.pick(down, across)).chain(places(player.pick(across, down)));
        dominoes.chain(stems.clone().cells().map(|cell| (cell, 0))).map(|(cell, next)| {
            let covered = C::only(cell).or(&C::only(cell + next));
            Region { empty: empty.xor(&covered), stems: stems.without(&covered) }
        })
    }

    fn is_impartial(&self) -> bool {
        true
    }

    #[inline]
    fn split(&self, Region { empty, stems }: Region<C>) -> impl IntoIterator<Item = Region<C>> {
        let regions = self.grid.regions(empty.and(&self.grid.neighbours(&empty)).or(&stems));
        regions.map(move |empty| Region { stems: stems.and(&empty), empty })
    }

    #[inline]
    fn symmetry(&self, region: Region<C>) -> Symmetry<Region<C>> {
        let ([empty, stems], _) = self.grid.crosswise_symmetry(self.pruned(region)).into_parts();
        Symmetry::Same(Region { empty, stems })
    }

    #[inline]
    fn size(&self, region: &Region<C>) -> usize {
        region.empty.len() + region.stems.len()
    }

    /// The second player answers each move by its image under a half turn, if no move meets its own.
    #[inline]
    fn closed_form(&self, region: &Region<C>, _: &mut Store) -> Result<Option<Value>, Stop> {
        let is_clear = self.is_balanced(region) && !self.middle(&region.empty).meets(&region.empty);
        Ok(is_clear.then_some(Value::ZERO))
    }

    /// A region that is one cell wide, and has no branch, is a heap of Dawson's Kayles.
    #[inline]
    fn own_nimber(
        &self,
        region: &Region<C>,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop> {
        let Region { empty, stems } = region;
        if empty.len() < SHORTEST_PATH || self.grid.shared_sides(empty) >= empty.len() {
            return Ok(None);
        }
        let ends = empty.without(&self.grid.twice_beside(empty));
        let is_path = ends.len() == 2 && stems.without(&ends).is_empty();
        if is_path {
            notes.of::<Paths>().nimber("0.07", self.size(region), store)
        } else {
            Ok(None)
        }
    }

    #[inline]
    fn move_order(&self, region: &Region<C>, _: Player) -> i32 {
        if !C::IS_WORD {
            return 0;
        }
        let moves = self.grid.shared_sides(&region.empty) + region.stems.len();
        5 * i32::from(self.is_balanced(region))
            + self.grid.ease_of_search(&region.empty, self.size(region), moves)
    }
}

impl<C: Cells> Game for Cram<C> {
    const IS_UNDIRECTED: bool = true;
    const CLOSED_FORM: &str = "A half turn leaves this region as it is, and no domino meets its \
        own image. So the second player can answer every move with its image.";
    const SPELLS_PARTS: bool = true;

    fn parameters(&self) -> impl Hash {
        self.grid.stride
    }

    fn spell(&self, region: &Region<C>) -> String {
        format!("cram(\"{}\")", self.plain_text(region))
    }

    fn diagram(&self, region: &Region<C>) -> Diagram {
        self.domineering.diagram(&region.empty)
    }

    fn decide(
        &self,
        region: &Region<C>,
        _: Player,
        _: &mut Store,
    ) -> Result<Option<Decision<Region<C>>>, Stop> {
        let middle = self.is_balanced(region).then(|| self.middle(&region.empty));
        Ok(middle.filter(|domino| domino.len() == 2 && domino.meets(&region.empty)).map(|middle| {
            let option = Region { empty: region.empty.xor(&middle), stems: C::default() };
            Decision { fate: Fate::Win, method: Method::Formula, option: Some(option) }
        }))
    }

    fn reasons(&self, _: &Region<C>, claim: Claim, _: &Limits) -> Result<Vec<Reason>, Stop> {
        let Claim::Winner { method: Method::Formula, is_misere: false } = claim else {
            return Ok(Self::closed_form_reasons(claim));
        };
        let text = "A half turn leaves this board as it is, and only the domino in the middle meets its \
            own image. So the first player can put that one, and then answer every move with its image.";
        Ok(vec![text.into()])
    }

    fn extent(&self, _: &Region<C>) -> Extent {
        self.grid.extent()
    }

    fn plain_rules(&self) -> Option<PlainRules> {
        Some(PlainRules::Cram)
    }

    fn plain_text(&self, region: &Region<C>) -> String {
        self.domineering.plain_text(&region.empty)
    }

    fn name_move(&self, from: &Region<C>, to: &Region<C>, player: Player) -> MoveName {
        self.domineering.name_move(&from.empty, &to.empty, player)
    }
}

/// Cram, on a board of empty and blocked cells.
pub fn cram(board: &Board) -> Result<Position, Error> {
    let board = board.holding(".#")?;
    Ok(on_grid!(board, [u64, u128, Wide], grid => Position::of(Cram::new(grid, board))))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "cram",
    topic: Topic::Boards,
    parameters: &["rows, columns", "grid"],
    summary: "Either player covers two empty cells (`.`) that share a side. `#` is blocked.",
    example: ("cram(3, 4)", "*"),
    opening: Some(("3, 4", Editor::Grid)),
    samples: Samples::Boards("....#", 10),
    sweep: Some(Sweep {
        letters: "#.",
        symmetries: Symmetries::All,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Cram::new(grid, board))),
    }),
    read: |call| cram(&call.board(".#", Board::empty)?),
}];
