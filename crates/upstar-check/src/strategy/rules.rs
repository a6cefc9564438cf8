//! The moves of each game, on the text of its positions.

use std::collections::HashMap;

use super::{Game, Graph, Side};
use crate::failure::{Failure, brief, require};
use crate::heap::HeapGame;
use crate::monitor::Meter;

/// Bounds a pass over the amounts that may be taken, which need not report to the monitor.
const LARGEST_HEAP: usize = 1_000_000;
/// About what an arc or a vertex takes in a table.
const BYTES_PER_ARC: usize = 160;

/// Hears of the text after a move.
pub(super) type Visit<'a> = dyn FnMut(String, &mut Meter) -> Result<(), Failure> + 'a;

pub(super) enum Rules<'a> {
    Heaps(HeapGame),
    Dominoes {
        is_cram: bool,
    },
    /// The arcs out of each vertex.
    Graph(HashMap<&'a str, Vec<(&'a str, Option<Side>)>>),
}

impl<'a> Rules<'a> {
    pub(super) fn new(game: &'a Game, meter: &mut Meter) -> Result<Self, Failure> {
        Ok(match game {
            Game::Heaps(rules) => {
                meter.work(rules.len())?;
                Self::Heaps(HeapGame::parse(rules)?)
            }
            Game::Domineering => Self::Dominoes { is_cram: false },
            Game::Cram => Self::Dominoes { is_cram: true },
            Game::Graph(Graph { vertices, arcs }) => {
                meter.hold((vertices.len() + arcs.len()).saturating_mul(BYTES_PER_ARC))?;
                let mut out = HashMap::new();
                for vertex in vertices {
                    meter.work(BYTES_PER_ARC + vertex.len())?;
                    out.insert(vertex.as_str(), Vec::new());
                }
                for (tail, head, owner) in arcs {
                    meter.work(BYTES_PER_ARC + tail.len() + head.len())?;
                    for end in [tail, head] {
                        require!(
                            out.contains_key(&**end),
                            "an arc ends at \"{}\", which is not a vertex",
                            brief(end)
                        );
                    }
                    out.entry(tail).or_default().push((head.as_str(), *owner));
                }
                Self::Graph(out)
            }
        })
    }

    /// Checks that the text is a position of this game.
    pub(super) fn read(&self, text: &str) -> Result<(), Failure> {
        match self {
            Self::Heaps(_) => heaps(text).map(drop),
            Self::Dominoes { .. } => width(text).map(drop),
            Self::Graph(out) => {
                require!(
                    out.contains_key(text),
                    "\"{}\" is not a vertex of the graph",
                    brief(text)
                );
                Ok(())
            }
        }
    }

    /// Visits the text after each of the player's moves.
    pub(super) fn each_move(
        &self,
        text: &str,
        side: Side,
        meter: &mut Meter,
        visit: &mut Visit,
    ) -> Result<(), Failure> {
        meter.work(1 + text.len())?;
        match self {
            Self::Heaps(game) => heap_moves(game, text, meter, visit),
            Self::Dominoes { is_cram } => {
                let down = (*is_cram || side == Side::Left).then_some(width(text)? + 1);
                let across = (*is_cram || side == Side::Right).then_some(1);
                down.into_iter().chain(across).try_for_each(|step| cover(text, step, meter, visit))
            }
            Self::Graph(out) => {
                for &(head, owner) in out.get(text).into_iter().flatten() {
                    meter.work(1)?;
                    if owner != Some(side.other()) {
                        visit(head.into(), meter)?;
                    }
                }
                Ok(())
            }
        }
    }
}

fn heap_moves(
    game: &HeapGame,
    text: &str,
    meter: &mut Meter,
    visit: &mut Visit,
) -> Result<(), Failure> {
    let heaps = heaps(text)?;
    for (place, &heap) in heaps.iter().enumerate() {
        meter.work(heap.min(game.last_octal_place().unwrap_or(heap)) + 1)?;
        game.each_move(heap, |left| {
            let mut after = [&heaps[..place], left, &heaps[place + 1..]].concat();
            after.sort_unstable();
            visit(written(&after), meter)
        })?;
    }
    Ok(())
}

fn heaps(text: &str) -> Result<Vec<usize>, Failure> {
    let size = |word: &str| word.parse().ok().filter(|size| (1..=LARGEST_HEAP).contains(size));
    let heaps: Option<Vec<usize>> = text.split_terminator(' ').map(size).collect();
    heaps.filter(|heaps| heaps.is_sorted() && written(heaps) == text).ok_or_else(|| {
        Failure::False(format!(
            "\"{}\" is not a list of heaps from 1 to {LARGEST_HEAP}, ascending, with spaces between",
            brief(text)
        ))
    })
}

fn written(heaps: &[usize]) -> String {
    heaps.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

/// The number of columns of a board.
fn width(board: &str) -> Result<usize, Failure> {
    let width = board.find('|').unwrap_or(board.len());
    let is_row =
        |row: &str| row.len() == width && row.chars().all(|cell| cell == '.' || cell == '#');
    require!(
        board.split('|').all(is_row),
        "\"{}\" is not a board with equal rows of . and #",
        brief(board)
    );
    Ok(width)
}

/// Covers each two empty cells that are `step` apart in the text. A `|` keeps the rows apart.
fn cover(board: &str, step: usize, meter: &mut Meter, visit: &mut Visit) -> Result<(), Failure> {
    for (cell, _) in board.match_indices('.') {
        if board.as_bytes().get(cell + step) == Some(&b'.') {
            let mut after = board.to_owned();
            after.replace_range(cell..=cell, "#");
            after.replace_range(cell + step..=cell + step, "#");
            visit(after, meter)?;
        }
    }
    Ok(())
}
