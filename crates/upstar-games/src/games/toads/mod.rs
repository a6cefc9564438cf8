//! Toads and Frogs, with slides and jumps of any length. Left's toads go right, and Right's frogs
//! go left.

mod elephants;

use std::hash::Hash;
use std::ops::RangeInclusive;

use upstar_base::{Error, Stop};
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer_by};
use crate::rules::{
    Axis, Board, Cells, Diagram, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece,
    Pieces, Ruleset, Symmetry, TextError, linked, on_grid, parameters, settle,
};

/// With longer jumps, finding the dead pieces would cost more than it saves.
const LONGEST_TRACED_JUMP: usize = 8;

/// How the pieces of [`gen_toads`] move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gait {
    shortest_slide: usize,
    longest_slide: usize,
    longest_jump: usize,
    jumps_friends: bool,
}

impl Gait {
    /// A piece slides by one of these distances, or jumps a whole run of up to `longest_jump` pieces.
    /// They must all be enemies, unless it `jumps_friends`.
    pub fn new(
        slides: RangeInclusive<usize>,
        longest_jump: usize,
        jumps_friends: bool,
    ) -> Result<Self, Error> {
        let (shortest_slide, longest_slide) = slides.into_inner();
        if !(1..=longest_slide).contains(&shortest_slide) {
            return Err(Error::new("the shortest slide must be from 1 to the longest"));
        }
        Ok(Self { shortest_slide, longest_slide, longest_jump, jumps_friends })
    }
}

const TOADS: Gait =
    Gait { shortest_slide: 1, longest_slide: 1, longest_jump: 1, jumps_friends: false };
const ELEPHANTS: Gait = Gait { longest_jump: 0, ..TOADS };

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ToadsKind {
    Toads,
    Elephants,
    General(Gait),
}

impl ToadsKind {
    fn letters(self) -> [char; 2] {
        if self == Self::Toads { ['t', 'f'] } else { ['x', 'o'] }
    }
}

/// Reads a gait and a strip.
pub(crate) fn parse(text: &str) -> Result<(ToadsKind, Board), TextError> {
    let wanted = [
        ("the shortest slide", 1, i32::MAX),
        ("the longest slide", 1, i32::MAX),
        ("the longest jump", 0, i32::MAX),
        ("the flag for jumping friends", 0, 1),
    ];
    let ([shortest_slide, longest_slide, longest_jump, friends], start) =
        parameters(text, wanted, "1,2,1,0:xx..oo")?;
    if longest_slide < shortest_slide {
        let message = "the longest slide is shorter than the shortest";
        return Err(TextError::new(message, "give the shortest first").at(0..start - 1));
    }
    let gait = Gait { shortest_slide, longest_slide, longest_jump, jumps_friends: friends == 1 };
    let strip = Board::parse_strip(&text[start..], "xo.").map_err(|error| error.shifted(start))?;
    Ok((ToadsKind::General(gait), strip))
}

/// The open cells of a position are one unbroken run.
pub(crate) struct Toads<C> {
    grid: Grid<C>,
    kind: ToadsKind,
    gait: Gait,
}

impl<C: Cells> Toads<C> {
    pub(crate) fn new(grid: Grid<C>, strip: &Board, kind: ToadsKind) -> (Self, Pieces<C>) {
        let position = Pieces::read(&grid, strip, Pieces::<C>::LETTERS);
        let gait = match kind {
            ToadsKind::Toads => TOADS,
            ToadsKind::Elephants => ELEPHANTS,
            ToadsKind::General(gait) => gait,
        };
        (Self { grid, kind, gait }, position)
    }

    #[inline(always)]
    fn hurdles(&self, position: &Pieces<C>, player: Player) -> C {
        if self.gait.jumps_friends { position.both() } else { position.of(!player).clone() }
    }

    /// Where the player's piece can go.
    #[inline(always)]
    fn targets(
        &self,
        position: &Pieces<C>,
        player: Player,
        from: usize,
    ) -> impl Iterator<Item = usize> {
        let (axis, ahead, gait) = (&self.grid.axes[0], player == Player::Left, self.gait);
        let last_hurdle =
            axis.ray(from, ahead, &self.hurdles(position, player)).take(gait.longest_jump).last();
        let jump = last_hurdle.and_then(|cell| axis.ray(cell, ahead, &position.empty).next());
        let slides = axis.ray(from, ahead, &position.empty).take(gait.longest_slide);
        slides.skip(gait.shortest_slide - 1).chain(jump)
    }

    /// Lets each cell be at once all that the player's next move could make it, and gives the
    /// cells that such a move leaves or passes. A slide is taken as so many single steps.
    #[inline(always)]
    fn widen(&self, may: &mut Pieces<C>, player: Player) -> C {
        let (axis, ahead) = (&self.grid.axes[0], player == Player::Left);
        let (hurdles, mut front, mut passed) =
            (self.hurdles(may, player), may.of(player).clone(), C::default());
        for jumped in 0..=self.gait.longest_jump {
            let next = axis.step(&front, ahead);
            let mut trail = next.and(&may.empty);
            *may.of_mut(player) = may.of(player).or(&trail);
            for _ in 0..=jumped {
                trail = axis.step(&trail, !ahead);
                passed = passed.or(&trail);
            }
            may.empty = may.empty.or(&trail);
            front = next.and(&hurdles);
        }
        passed
    }

    /// Cells among which are all whose right edge a piece may ever cross.
    #[inline(always)]
    fn crossings(&self, position: &Pieces<C>) -> C {
        let trace = |may: &mut Pieces<C>| {
            self.widen(may, Player::Left).or(&self.widen(may, Player::Right).shift_down(1))
        };
        let is_traced = self.gait.longest_jump <= LONGEST_TRACED_JUMP;
        let traced = is_traced.then(|| settle(position.clone(), trace)).flatten();
        traced.unwrap_or_else(|| position.open().and(&position.open().shift_down(1)))
    }

    fn strip(&self, position: &Pieces<C>) -> Board {
        position.write(&self.grid, self.kind.letters())
    }
}

impl<C: Cells> Ruleset for Toads<C> {
    type Position = Pieces<C>;
    const KEYS: KeyKind = KeyKind::Lasting("toads", C::CAPACITY);

    fn key(&self, part: &Pieces<C>) -> impl Keyed {
        part
    }

    #[inline]
    fn options(&self, position: &Pieces<C>, player: Player) -> impl IntoIterator<Item = Pieces<C>> {
        position.of(player).clone().cells().flat_map(move |from| {
            self.targets(position, player, from).map(move |to| position.moved(player, from, to))
        })
    }

    #[inline]
    fn split(&self, position: Pieces<C>) -> impl IntoIterator<Item = Pieces<C>> {
        if (Gait { jumps_friends: false, ..self.gait }) == ELEPHANTS {
            return either::Left(elephants::split(position, self.grid.columns));
        }
        let crossings = self.crossings(&position);
        let runs = linked(crossings.clone(), [Axis::new(1, crossings)]);
        either::Right(runs.map(move |run| position.within(&run)))
    }

    /// In a mirror, toads go as frogs do.
    #[inline]
    fn symmetry(&self, part: Pieces<C>) -> Symmetry<Pieces<C>> {
        let open = part.open();
        let Pieces { empty, left, right } = part.map(|layer| layer.reversed(open.end()));
        let same = part.map(|layer| layer.shift_down(open.first().unwrap_or(0)));
        Symmetry::least(same, Pieces { empty, left: right, right: left })
    }

    fn size(&self, position: &Pieces<C>) -> usize {
        position.open().len()
    }

    /// Pieces that meet no enemy make the most of their way by single steps.
    fn closed_form(&self, part: &Pieces<C>, store: &mut Store) -> Result<Option<Value>, Stop> {
        let owner = part.owner().filter(|_| self.gait.shortest_slide == 1);
        let steps = |owner: Player| elephants::steps(part, owner) as i64 * owner.pick(1, -1);
        owner.map(|owner| store.number(steps(owner))).transpose()
    }

    /// Short moves save the most for later, and so does blocking the enemy.
    fn move_order(&self, position: &Pieces<C>, player: Player) -> i32 {
        let pieces = |player| position.of(player).clone().cells();
        let mobile = |player| {
            pieces(player)
                .filter(|&cell| self.targets(position, player, cell).next().is_some())
                .count()
        };
        let way = |player| elephants::steps(position, player);
        (way(player) + mobile(player)) as i32 - (way(!player) + 2 * mobile(!player)) as i32
    }
}

impl<C: Cells> Game for Toads<C> {
    const CLOSED_FORM: &str = "No piece can meet an enemy, so each player just counts the \
        single steps that are left.";

    fn parameters(&self) -> impl Hash {
        self.gait
    }

    fn spell(&self, position: &Pieces<C>) -> String {
        let strip = self.strip(position);
        match self.kind {
            ToadsKind::Toads => format!("toads(\"{strip}\")"),
            ToadsKind::Elephants => format!("elephants(\"{strip}\")"),
            ToadsKind::General(Gait {
                shortest_slide,
                longest_slide,
                longest_jump,
                jumps_friends,
            }) => {
                let friends = u8::from(jumps_friends);
                format!(
                    "gen_toads(\"{shortest_slide},{longest_slide},{longest_jump},{friends}:{strip}\")"
                )
            }
        }
    }

    fn diagram(&self, position: &Pieces<C>) -> Diagram {
        let piece = if self.kind == ToadsKind::Toads { Piece::Toad } else { Piece::Elephant };
        Layout::Strip.board(&self.strip(position), piece).into()
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.grid.extent()
    }

    fn name_move(&self, before: &Pieces<C>, after: &Pieces<C>, player: Player) -> MoveName {
        let [from, to] = before.journey(after, player).map(|cell| cell.unwrap_or(0) + 1);
        MoveName { words: format!("move {from} to {to}"), code: format!("{from}-{to}") }
    }
}

/// Toads and Frogs, on one row. Left's pieces are the toads.
pub fn toads(strip: &Board) -> Result<Position, Error> {
    position(strip, ToadsKind::Toads)
}

/// Toads and Frogs with other slides and jumps.
pub fn gen_toads(strip: &Board, gait: Gait) -> Result<Position, Error> {
    position(strip, ToadsKind::General(gait))
}

/// Elephants and Rhinos, on one row. Left's pieces are the elephants.
pub fn elephants(strip: &Board) -> Result<Position, Error> {
    position(strip, ToadsKind::Elephants)
}

fn position(strip: &Board, kind: ToadsKind) -> Result<Position, Error> {
    let strip = strip.strip_holding("xo.")?;
    Ok(on_grid!(strip, [u64], grid => Position::of(Toads::new(grid, strip, kind))))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[
    Descriptor {
        name: "toads",
        topic: Topic::Strips,
        parameters: &["strip"],
        summary: "Toads and Frogs. Left's toads (`t`) go right and Right's frogs (`f`) go left. A piece steps into the next cell if that is empty (`.`), or jumps over one enemy into an empty cell; nothing is captured.",
        example: ("toads(\"t.tff\")", "^"),
        opening: Some(("\"t.tff\"", Editor::Strip)),
        samples: Samples::Matching(r#""[tf.]{0,9}""#),
        sweep: Some(Sweep {
            letters: ".tf",
            symmetries: Symmetries::None,
            has_diagonals: false,
            placer: |_| placer_by(|strip| toads(&strip.relettered("tf", "xo"))),
        }),
        read: |call| toads(&call.strip("tf.", "")?.relettered("tf", "xo")),
    },
    Descriptor {
        name: "gen_toads",
        topic: Topic::Strips,
        parameters: &["text"],
        summary: "Generalised Toads and Frogs, written `a,b,j,f:strip`, in which Left's `x` goes right and Right's `o` left. A piece slides from a to b cells over empty ones (`.`), or jumps the whole run of at most j pieces in front of it into the empty cell beyond. If f is 0 the run must be all enemies, and if it is 1 any pieces.",
        example: ("gen_toads(\"1,2,1,0:x..o\")", "0"),
        opening: Some(("\"1,2,1,0:x..o\"", Editor::Text)),
        samples: Samples::Matching(r#""(1,[123]|2,[23]|3,3),[01239],[01]:[xo.]{0,8}""#),
        sweep: None,
        read: |call| call.parse(0, parse).and_then(|(kind, strip)| position(&strip, kind)),
    },
    Descriptor {
        name: "elephants",
        topic: Topic::Strips,
        parameters: &["strip"],
        summary: "Elephants and Rhinos. Left steps an `x` to the right, and Right an `o` to the left, into an empty cell (`.`). Nothing jumps. CGSuite's `t` and `f` are read as `x` and `o`.",
        example: ("elephants(\"xx.o\")", "{1|0}"),
        opening: Some(("\"xx.o\"", Editor::Strip)),
        samples: Samples::Matching(r#""[xo.]{0,10}""#),
        sweep: Some(Sweep {
            letters: ".xo",
            symmetries: Symmetries::None,
            has_diagonals: false,
            placer: |_| placer_by(elephants),
        }),
        read: |call| elephants(&call.strip("xo.", "tf")?),
    },
];
