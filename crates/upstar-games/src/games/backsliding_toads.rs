//! Backsliding Toads and Frogs, in which a piece may also step back (Winning Ways, chapter 11).

use std::hash::Hash;

use upstar_base::Error;
use upstar_value::Player;

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::{Board, Diagram, Extent, Game, Layout, MoveName, Piece, Ruleset};

/// A position is a strip of `t`, `f` and `.`.
pub(crate) struct BackslidingToads;

impl Ruleset for BackslidingToads {
    type Position = Board;

    fn options(&self, strip: &Board, player: Player) -> impl IntoIterator<Item = Board> {
        let (own, enemy, ahead) = player.pick(('t', 'f', 1), ('f', 't', -1));
        let pieces = (0..strip.letters.len()).filter(move |&cell| strip.letters[cell] == own);
        pieces.flat_map(move |from| {
            let holding = move |steps: isize, letter| {
                from.checked_add_signed(steps)
                    .filter(|&cell| strip.letters.get(cell) == Some(&letter))
            };
            let jump = holding(ahead, enemy).and(holding(2 * ahead, '.'));
            [holding(ahead, '.'), jump, holding(-ahead, '.')].into_iter().flatten().map(move |to| {
                let mut after = strip.clone();
                after.letters.swap(from, to);
                after
            })
        })
    }

    fn may_loop(&self, _: &Board) -> bool {
        true
    }
}

impl Game for BackslidingToads {
    fn parameters(&self) -> impl Hash {}

    fn spell(&self, strip: &Board) -> String {
        format!("backsliding_toads(\"{strip}\")")
    }

    fn diagram(&self, strip: &Board) -> Diagram {
        Layout::Strip.board(strip, Piece::Toad).into()
    }

    fn extent(&self, strip: &Board) -> Extent {
        Extent::Cells(strip.letters.len().into())
    }

    fn name_move(&self, before: &Board, after: &Board, _: Player) -> MoveName {
        let [from, to] = [[before, after], [after, before]].map(|[own, other]| {
            1 + own
                .letters
                .iter()
                .zip(&other.letters)
                .take_while(|&(&own, &other)| own == other || own == '.')
                .count()
        });
        MoveName { words: format!("move {from} to {to}"), code: format!("{from}-{to}") }
    }
}

/// Backsliding Toads and Frogs, on one row. Left's pieces are the toads.
pub fn backsliding_toads(strip: &Board) -> Result<Position, Error> {
    Ok(Position::of((BackslidingToads, strip.strip_holding("xo.")?.relettered("xo", "tf"))))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "backsliding_toads",
    topic: Topic::Strips,
    parameters: &["strip"],
    summary: "As `toads`, but a piece may also step back into an empty cell.",
    example: ("backsliding_toads(\"ff.t\")", "{0|off}"),
    opening: Some(("\"tt..ff\"", Editor::Strip)),
    samples: Samples::Matching(r#""[tf.]{0,6}""#),
    sweep: None,
    read: |call| backsliding_toads(&call.strip("tf.", "")?.relettered("tf", "xo")),
}];
