//! Games on a single row of cells.

use upstar_games::games::clobber;
use upstar_games::games::toads::{self, Toads};
use upstar_games::games::toppling_dominoes::TopplingDominoes;
use upstar_games::rules::{Board, Layout, on_word_or_any_grid};

use super::boards::{clobber, nogo};
use super::{Editor, Function, Playable};
use crate::lang::Error;
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const STRIPS: &[Playable] = &[
    Function {
        name: "toads",
        parameters: &["strip"],
        summary: "Toads and Frogs. Left's toads (`t`) go right and Right's frogs (`f`) go left. A piece steps into the next cell if that is empty (`.`), or jumps over one enemy into an empty cell; nothing is captured.",
        example: ("toads(\"t.tff\")", "^"),
        run: |call| Ok(toads(&strip(call, "tf.")?, toads::Kind::Toads)),
    }
    .opens_with("\"t.tff\"", Editor::Strip),
    Function {
        name: "gen_toads",
        parameters: &["text"],
        summary: "Generalised Toads and Frogs, written `a,b,j,f:strip`, in which Left's `x` goes right and Right's `o` left. A piece slides from a to b cells over empty ones (`.`), or jumps the whole run of at most j pieces in front of it into the empty cell beyond. If f is 0 the run must be all enemies, and if it is 1 any pieces.",
        example: ("gen_toads(\"1,2,1,0:x..o\")", "0"),
        run: |call| {
            let (kind, strip) = call.parse(0, toads::parse)?;
            Ok(toads(&strip, kind))
        },
    }
    .opens_with("\"1,2,1,0:x..o\"", Editor::Text),
    Function {
        name: "elephants",
        parameters: &["strip"],
        summary: "Elephants and Rhinos. Left steps an `x` to the right, and Right an `o` to the left, into an empty cell (`.`). Nothing jumps. CGSuite's `t` and `f` are read as `x` and `o`.",
        example: ("elephants(\"xx.o\")", "{1|0}"),
        run: |call| Ok(toads(&strip_in_either(call, "xo.", "tf")?, toads::Kind::Elephants)),
    }
    .opens_with("\"xx.o\"", Editor::Strip),
    Function {
        name: "toppling_dominoes",
        parameters: &["strip"],
        summary: "A player topples a domino of their own (`x` for Left, `o` for Right) or a grey one (`#`) to the left or to the right. It is removed, with all those on that side. CGSuite's `l`, `r` and `e` are read as `x`, `o` and `#`.",
        example: ("toppling_dominoes(\"xox\")", "1/2"),
        run: |call| Ok(Object::of(TopplingDominoes::new(strip_in_either(call, "xo#", "lre")?))),
    }
    .opens_with("\"xox\"", Editor::Strip),
    Function {
        name: "clobber_1xn",
        parameters: &["strip"],
        summary: "`clobber` on one row, whose cells are numbered from 1.",
        example: ("clobber_1xn(\"xo.xoo\")", "v*"),
        run: |call| Ok(clobber(&strip(call, "xo.")?, clobber::Kind::Strip)),
    }
    .opens_with("\"xo.xoo\"", Editor::Strip),
    Function {
        name: "nogo_1xn",
        parameters: &["strip"],
        summary: "`nogo` on one row with no walls, whose cells are numbered from 1.",
        example: ("nogo_1xn(\".x.\")", "1"),
        run: |call| nogo(call, &strip(call, "xo.")?, Layout::Strip),
    }
    .opens_with("\".x.\"", Editor::Strip),
];

fn strip(call: &Call, allowed: &str) -> Result<Board, Error> {
    call.parse(0, |text| Board::parse_strip(text, allowed))
}

/// A strip in our letters, or in `theirs`, each of which stands for ours in the same place.
fn strip_in_either(call: &Call, ours: &str, theirs: &str) -> Result<Board, Error> {
    let mut board = strip(call, &[ours, theirs].concat())?;
    for letter in &mut board.letters {
        *letter = theirs.find(*letter).map_or(*letter, |at| ours.as_bytes()[at].into());
    }
    Ok(board)
}

fn toads(strip: &Board, kind: toads::Kind) -> Object {
    on_word_or_any_grid!(strip, grid => Object::of(Toads::new(grid, strip, kind)))
}
