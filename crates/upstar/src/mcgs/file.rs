//! From the items of a file to its blocks.

use std::collections::VecDeque;
use std::mem;

use upstar_base::{Error, Limits};

use super::command::{self, Task};
use super::items::{self, Fragment, ItemKind};
use super::sum::{CaseSum, McgsGame, Summand};

const VERSION: &str = "start the file with `{version 1.7}`";

/// A sum, and what is asked about it.
pub(super) struct Block {
    pub(super) games: Vec<Summand>,
    pub(super) commands: VecDeque<CaseCommand>,
}

pub(super) struct CaseCommand {
    pub(super) line: usize,
    pub(super) labels: Vec<String>,
    pub(super) task: Task,
    pub(super) expected: Option<String>,
}

struct CaseLabel<'a> {
    comment: Fragment<'a>,
    /// The index of the command, unless it is for all.
    only: Option<usize>,
    words: String,
}

/// What has come since the last block.
#[derive(Default)]
struct Chunk<'a> {
    games: Vec<Summand>,
    labels: Vec<CaseLabel<'a>>,
}

/// Counts lines, for places that come in order.
struct SourceLines<'a> {
    text: &'a str,
    place: usize,
    line: usize,
}

impl SourceLines<'_> {
    fn at(&mut self, place: usize) -> usize {
        self.line += self.text[mem::replace(&mut self.place, place)..place].matches('\n').count();
        self.line
    }
}

/// A line of the file, and what is odd there.
pub(super) type Warning = (usize, &'static str);

/// The blocks that have commands, and the warnings.
pub(super) fn blocks(text: &str, limits: &Limits) -> Result<(Vec<Block>, Vec<Warning>), Error> {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut rest = Fragment { text: &text[start..], start };
    let (first, _) = rest.word();
    let opening = items::next(&mut { rest })?;
    if !opening.is_some_and(|(kind, item)| kind == ItemKind::Block && version(item).is_some()) {
        return Err(first.error("the file does not start with its version", VERSION));
    }
    let (mut blocks, mut chunk, mut title) = (Vec::new(), Chunk::default(), None);
    let (mut lines, mut warnings) = (SourceLines { text, place: 0, line: 1 }, Vec::new());
    while let Some((kind, item)) = items::next(&mut rest)? {
        limits.check()?;
        match kind {
            ItemKind::Title => title = Some(item),
            ItemKind::Comment => chunk.labels.extend(label(item)?),
            ItemKind::Game => {
                let help = "put one before it, such as `[clobber]`";
                let title = title.ok_or_else(|| item.error("this game has no title", help))?;
                chunk.games.push(Summand::new(McgsGame::named(title)?, item));
            }
            ItemKind::Block => match version(item) {
                Some("1.7") => {}
                Some(_) => {
                    let warning = "this is not version 1.7, but the file is read as if it were";
                    warnings.push((lines.at(item.start), warning));
                }
                None => blocks.push(mem::take(&mut chunk).end(item, &mut lines)?),
            },
        }
    }
    blocks.retain(|block| !block.commands.is_empty());
    if let Some(game) = chunk.games.first() {
        // A version may have come after it, and `lines` cannot go back.
        let line = 1 + text[..game.start].matches('\n').count();
        warnings.push((line, "no block follows this game, so nothing is asked about it"));
    }
    Ok((blocks, warnings))
}

/// The version that a block states. As in MCGS, that is whatever follows the word.
fn version(block: Fragment<'_>) -> Option<&str> {
    block.text.trim_start().strip_prefix("version").map(str::trim)
}

fn label(comment: Fragment<'_>) -> Result<Option<CaseLabel<'_>>, Error> {
    let (mark, rest) = comment.word();
    let malformed = || {
        let help = "start it with `_` and a space to hide it, or like `#2 ` to label one command";
        mark.error("this comment starts with an unknown mark", help)
    };
    let (only, words) = match comment.text.as_bytes().first() {
        Some(b'_') if mark.text == "_" => return Ok(None),
        Some(b'_') => return Err(malformed()),
        Some(b'#') if mark.text.contains('+') => return Err(malformed()),
        Some(b'#') => (Some(mark.text[1..].parse().map_err(|_| malformed())?), rest),
        _ => (None, comment),
    };
    let words = words.text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Some(CaseLabel { comment, only, words }))
}

impl Chunk<'_> {
    fn end(self, block: Fragment, lines: &mut SourceLines) -> Result<Block, Error> {
        // The games are read now only to find their mistakes.
        CaseSum::new(&self.games)?;
        let is_impartial = self.games.iter().all(Summand::is_impartial);
        let mut commands = VecDeque::new();
        for (index, piece) in command::split(block).into_iter().enumerate() {
            let (task, expected) = command::parse(piece)?;
            if task.needs_impartial_games() && !is_impartial {
                let help = "ask for `B` or `W`, or write each title like `[impartial clobber]`";
                return Err(piece.error("`N` needs a sum of impartial games", help));
            }
            let labels =
                self.labels.iter().filter(|label| label.only.is_none_or(|only| only == index));
            let labels =
                labels.map(|label| label.words.clone()).filter(|words| !words.is_empty()).collect();
            commands.push_back(CaseCommand { line: lines.at(piece.start), labels, task, expected });
        }
        match self.labels.iter().find(|label| label.only.is_some_and(|only| only >= commands.len()))
        {
            Some(label) => Err(label.comment.word().0.error(
                "the next block has no command of this number",
                "commands are counted from 0",
            )),
            None => Ok(Block { games: self.games, commands }),
        }
    }
}
