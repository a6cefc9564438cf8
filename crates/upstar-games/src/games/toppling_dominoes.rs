//! Toppling Dominoes: a player topples a domino of their own, or a grey one, to either side, and
//! all on that side fall with it.

use std::hash::Hash;
use std::ops::Range;

use upstar_base::{Error, Stop};
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer_by};
use crate::rules::{Board, Diagram, Game, KeyKind, Keyed, Layout, MoveName, Piece, Ruleset, Tiles};

/// A position is the range of the dominoes that still stand.
pub(crate) struct TopplingDominoes {
    letters: Vec<char>,
    /// How many more dominoes Left has than Right, before each place in the row.
    leads: Vec<i32>,
}

type StandingRange = Range<u32>;

impl TopplingDominoes {
    pub(crate) fn new(Board { letters, .. }: Board) -> (Self, StandingRange) {
        let mut leads = vec![0];
        for (index, &letter) in letters.iter().enumerate() {
            leads.push(leads[index] + i32::from(letter == 'x') - i32::from(letter == 'o'));
        }
        let all = 0..letters.len() as u32;
        (Self { letters, leads }, all)
    }

    fn belongs_to(&self, domino: u32, player: Player) -> bool {
        self.letters[domino as usize] == player.pick('x', 'o')
    }

    fn playable(&self, row: &StandingRange, player: Player) -> impl Iterator<Item = u32> {
        row.clone().filter(move |&domino| !self.belongs_to(domino, !player))
    }

    fn lead(&self, row: &StandingRange) -> i32 {
        self.leads[row.end as usize] - self.leads[row.start as usize]
    }

    fn letters(&self, row: &StandingRange) -> &[char] {
        &self.letters[row.start as usize..row.end as usize]
    }
}

impl Ruleset for TopplingDominoes {
    type Position = StandingRange;
    const KEYS: KeyKind = KeyKind::Lasting("toppling_dominoes", 0);

    fn key(&self, part: &StandingRange) -> impl Keyed {
        [part.start, part.end].map(u64::from)
    }

    fn options(
        &self,
        row: &StandingRange,
        player: Player,
    ) -> impl IntoIterator<Item = StandingRange> {
        self.playable(row, player).flat_map(|domino| [domino + 1..row.end, row.start..domino])
    }

    fn split(&self, row: StandingRange) -> impl IntoIterator<Item = StandingRange> {
        (!row.is_empty()).then_some(row)
    }

    fn size(&self, row: &StandingRange) -> usize {
        row.len()
    }

    /// A row of one colour is an integer, or a Nim heap if that is grey.
    fn closed_form(&self, row: &StandingRange, store: &mut Store) -> Result<Option<Value>, Stop> {
        if self.lead(row).unsigned_abs() as usize == row.len() {
            return store.number(i64::from(self.lead(row))).map(Some);
        }
        let is_grey = self.letters(row).iter().all(|&letter| letter == '#');
        is_grey.then(|| store.nimber(row.len())).transpose()
    }

    /// One more domino of their own at the end of a row never harms a player. So they need not
    /// topple one where they could topple the one before it and leave it standing.
    fn sensible_options(
        &self,
        row: &StandingRange,
        player: Player,
    ) -> impl IntoIterator<Item = StandingRange> {
        self.playable(row, player).flat_map(move |domino| {
            let is_needed = |before: Option<u32>| {
                let can_spare =
                    |neighbour| row.contains(&neighbour) && !self.belongs_to(neighbour, !player);
                !(self.belongs_to(domino, player) && before.is_some_and(can_spare))
            };
            let leftward = is_needed(domino.checked_sub(1)).then_some(domino + 1..row.end);
            leftward.into_iter().chain(is_needed(Some(domino + 1)).then_some(row.start..domino))
        })
    }

    fn move_order(&self, row: &StandingRange, player: Player) -> i32 {
        self.lead(row) * player.pick(1, -1)
    }
}

impl Game for TopplingDominoes {
    const CLOSED_FORM: &str = "A row of one colour gives its owner a move for each domino. A \
        grey row is a Nim heap.";

    fn parameters(&self) -> impl Hash {
        &self.letters
    }

    fn spell(&self, row: &StandingRange) -> String {
        format!("toppling_dominoes(\"{}\")", String::from_iter(self.letters(row)))
    }

    fn diagram(&self, row: &StandingRange) -> Diagram {
        let board = Board { rows: 1, columns: row.len(), letters: self.letters(row).into() };
        Tiles { dropped: row.start as usize, ..Layout::Strip.board(&board, Piece::Domino) }.into()
    }

    /// The first stretch of the row that has these dominoes.
    fn as_written(&self, row: &StandingRange) -> Option<StandingRange> {
        let mut stretches = (0..row.start).map(|start| start..start + row.end - row.start);
        stretches.find(|stretch| self.letters(stretch) == self.letters(row))
    }

    /// Dominoes are counted from the first that stands.
    fn name_move(&self, before: &StandingRange, after: &StandingRange, _: Player) -> MoveName {
        let (domino, side, letter) = match after.start - before.start {
            0 => (after.end - before.start + 1, "right", 'R'),
            fallen => (fallen, "left", 'L'),
        };
        MoveName {
            words: format!("topple {domino} to the {side}"),
            code: format!("{domino}{letter}"),
        }
    }
}

/// Toppling Dominoes, on one row with no empty cell. A blocked cell is a grey domino.
pub fn toppling_dominoes(strip: &Board) -> Result<Position, Error> {
    Ok(Position::of(TopplingDominoes::new(strip.strip_holding("xo#")?.clone())))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "toppling_dominoes",
    topic: Topic::Strips,
    parameters: &["strip"],
    summary: "A player topples a domino of their own (`x` for Left, `o` for Right) or a grey one (`#`) to the left or to the right. It is removed, with all those on that side. CGSuite's `l`, `r` and `e` are read as `x`, `o` and `#`.",
    example: ("toppling_dominoes(\"xox\")", "1/2"),
    opening: Some(("\"xox\"", Editor::Strip)),
    samples: Samples::Matching(r#""[xo#]{0,7}""#),
    sweep: Some(Sweep {
        letters: "xo#",
        symmetries: Symmetries::Reflections,
        has_diagonals: false,
        placer: |_| placer_by(toppling_dominoes),
    }),
    read: |call| toppling_dominoes(&call.strip("xo#", "lre")?),
}];
