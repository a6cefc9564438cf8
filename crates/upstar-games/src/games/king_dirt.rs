//! King Dirt: a player places a king from the hand, or steps one and blocks the cell it leaves.

use std::hash::Hash;

use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::{
    Board, Cells, Diagram, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece, Pieces,
    Ruleset, Symmetry, TextError, Tiles, linked, on_grid, parameters,
};

pub(crate) struct KingDirt<C> {
    grid: Grid<C>,
    must_place: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kings<C> {
    pieces: Pieces<C>,
    /// The kings that Left and Right have yet to place.
    hands: [u32; 2],
}

/// The two hands and whether placing is forced, and the board.
fn parse(text: &str) -> Result<([usize; 3], Board), TextError> {
    let wanted = [
        ("Left's kings in hand", 0, i32::MAX),
        ("Right's kings in hand", 0, i32::MAX),
        ("the flag that forces placing", 0, 1),
    ];
    let (numbers, start) = parameters(text, wanted, "1,1,0:x..|..o")?;
    Ok((numbers, Board::parse(&text[start..], "xo.#").map_err(|error| error.shifted(start))?))
}

impl<C: Cells> KingDirt<C> {
    pub(crate) fn new(
        grid: Grid<C>,
        board: &Board,
        hands: [u32; 2],
        must_place: bool,
    ) -> (Self, Kings<C>) {
        let pieces = Pieces::read(&grid, board, Pieces::<C>::LETTERS);
        (Self { grid, must_place }, Kings { pieces, hands })
    }

    fn board(&self, kings: &Kings<C>) -> Board {
        kings.pieces.write(&self.grid, Pieces::<C>::LETTERS)
    }
}

impl<C: Cells> Ruleset for KingDirt<C> {
    type Position = Kings<C>;
    const KEYS: KeyKind = KeyKind::Lasting("king_dirt", C::CAPACITY);

    fn key(&self, part: &Kings<C>) -> impl Keyed {
        (&part.pieces, u64::from(part.hands[0]) << 32 | u64::from(part.hands[1]))
    }

    #[inline]
    fn options(&self, kings: &Kings<C>, player: Player) -> impl IntoIterator<Item = Kings<C>> {
        let (Kings { pieces, hands }, hand) = (kings, player.pick(0, 1));
        let arrive = move |own: &C, cell: usize, hands: [u32; 2]| {
            let (cell, other) = (C::only(cell), pieces.of(!player).clone());
            Kings {
                pieces: Pieces::seen_by(player, pieces.empty.xor(&cell), own.or(&cell), other),
                hands,
            }
        };
        let (own, can_place) = (pieces.of(player), hands[hand] > 0);
        let places = if can_place { pieces.empty.clone() } else { C::default() };
        let movers = if can_place && self.must_place { C::default() } else { own.clone() };
        let placed = places.cells().map(move |cell| {
            let mut hands = *hands;
            hands[hand] -= 1;
            arrive(own, cell, hands)
        });
        placed.chain(movers.cells().map(C::only).flat_map(move |from| {
            let (others, steps) =
                (own.xor(&from), self.grid.surroundings(&from).and(&pieces.empty));
            steps.cells().map(move |cell| arrive(&others, cell, *hands))
        }))
    }

    /// No cell ever becomes empty, so kings meet only at empty cells. A king in hand can go
    /// anywhere, and holds the board together.
    #[inline]
    fn split(&self, Kings { pieces, hands }: Kings<C>) -> impl IntoIterator<Item = Kings<C>> {
        let hands = hands.map(|hand| hand.min(pieces.empty.len() as u32));
        let mobile = pieces.both().and(&self.grid.surroundings(&pieces.empty));
        let live = mobile.or(&pieces.empty);
        let regions = match hands {
            [0, 0] => {
                let links =
                    self.grid.axes.each_ref().map(|axis| axis.joining(&pieces.empty, &live));
                either::Left(linked(mobile, links))
            }
            _ => either::Right(std::iter::once(live)),
        };
        regions.map(move |region| Kings { pieces: pieces.within(&region), hands })
    }

    #[inline]
    fn symmetry(&self, Kings { pieces, hands }: Kings<C>) -> Symmetry<Kings<C>> {
        let [same, negative] = pieces.least_images(&self.grid);
        Symmetry::least(
            Kings { pieces: same, hands },
            Kings { pieces: negative, hands: [hands[1], hands[0]] },
        )
    }

    /// Where placing is forced, a king's colour tells which hand must be empty for it to move.
    fn colourless(&self, part: Kings<C>) -> Kings<C> {
        let [left, right] = part.hands;
        if self.must_place && part.hands != [0, 0] {
            return part;
        }
        Kings { pieces: part.pieces.colourless(), hands: [left + right, 0] }
    }

    fn size(&self, kings: &Kings<C>) -> usize {
        kings.pieces.empty.len()
    }

    /// Each move costs an empty cell, so nothing beats a tour of them all.
    fn closed_form(&self, part: &Kings<C>, store: &mut Store) -> Result<Option<Value>, Stop> {
        if part.hands != [0, 0] {
            return Ok(None);
        }
        part.pieces.toured_territory(&self.grid).map(|moves| store.number(moves)).transpose()
    }

    fn move_order(&self, kings: &Kings<C>, player: Player) -> i32 {
        kings.pieces.territory(&self.grid, player)
    }
}

impl<C: Cells> Game for KingDirt<C> {
    const CLOSED_FORM: &str = "One player alone has kings here, and can tour every empty cell, \
        with a move for each.";

    fn parameters(&self) -> impl Hash {
        (self.grid.stride, self.must_place)
    }

    fn spell(&self, kings: &Kings<C>) -> String {
        let ([left, right], must_place) = (kings.hands, u8::from(self.must_place));
        format!("gen_king_dirt(\"{left},{right},{must_place}:{}\")", self.board(kings))
    }

    fn diagram(&self, kings: &Kings<C>) -> Diagram {
        Tiles { hands: Some(kings.hands), ..Layout::Square.board(&self.board(kings), Piece::Crown) }
            .into()
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.grid.extent()
    }

    fn name_move(&self, before: &Kings<C>, after: &Kings<C>, player: Player) -> MoveName {
        let [from, to] = before.pieces.journey(&after.pieces, player);
        let to = self.grid.name(to.unwrap_or(0));
        match from.map(|from| self.grid.name(from)) {
            Some(from) => {
                MoveName { words: format!("move {from} to {to}"), code: format!("{from}-{to}") }
            }
            None => MoveName {
                words: format!("place {} on {to}", player.pick('x', 'o')),
                code: format!("{to}_{}", player.pick('X', 'O')),
            },
        }
    }
}

/// King Dirt, with so many kings in Left's hand and in Right's. With `must_place`, a player who
/// can place a king must.
pub fn gen_king_dirt(board: &Board, hands: [u32; 2], must_place: bool) -> Position {
    on_grid!(board, [u64], grid => Position::of(KingDirt::new(grid, board, hands, must_place)))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "gen_king_dirt",
    topic: Topic::Boards,
    parameters: &["text"],
    summary: "King Dirt, written `l,r,m:grid`, where Left has l kings (`x`) in hand and Right has r (`o`). A player places one on any empty cell (`.`), or steps a king to one of the eight cells round it that is empty, which blocks the cell it leaves (`#`). If m is 1 and not 0, a player who can place must.",
    example: ("gen_king_dirt(\"1,0,0:..|.#\")", "3"),
    opening: Some(("\"1,0,0:..|.#\"", Editor::Text)),
    samples: Samples::Matching(
        r#""(0,0|0,0|0,1|1,0|1,1|2,0),[01]:([.#xo]\.[.#][.#xo](\|[.#][#xo]\.[.#])?|[.#xo][.#](\|[.#xo][.#]){1,3})""#,
    ),
    sweep: None,
    read: |call| {
        let ([left, right, must_place], board) = call.parse(0, parse)?;
        Ok(gen_king_dirt(&board, [left as u32, right as u32], must_place == 1))
    },
}];
