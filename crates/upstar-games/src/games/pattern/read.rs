//! Reading rewrites such as `xo>.x @all`, and laying their runs out at each length.

use std::ops::Range;

use upstar_base::sort::sort;

use super::rewrite::{Letters, Rewrite, Turn, Write};
use crate::rules::{Board, TextError};

/// These mean something in a rewrite, so no cell can hold them.
const RESERVED: &str = "|>,@?*()[]\"'";
/// The most cells in all of a player's rewrites, with each run at every length that fits the board.
const MOST_CELLS: usize = 1 << 20;

/// A player's rewrites as they were written.
#[derive(Default)]
pub(super) struct Patterns {
    patterns: Vec<Pattern>,
    /// The text with single spaces, which reads back.
    pub(super) text: String,
}

struct Pattern {
    /// Before and after the move.
    sides: [Vec<CellRun>; 2],
    columns: usize,
    turns: &'static [Turn],
}

/// Cells that stand in a row once or, if they are a run, any number of times.
#[derive(Default)]
struct CellRun {
    cells: Vec<PatternToken>,
    is_run: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum PatternToken {
    Letter(char),
    /// `[xo]`. After the `>` it carries the letter that its partner matched.
    Class(Letters),
    Any,
}

/// Whether a cell may hold this letter.
pub(super) fn is_letter(letter: char) -> bool {
    letter.is_ascii_graphic() && !RESERVED.contains(letter)
}

/// A board of any letters. Capitals are letters of their own, unless the rules have only the small one.
pub(super) fn board(text: &str, rules: &[&Patterns]) -> Result<Board, TextError> {
    let is_named = |letter| rules.iter().any(|patterns| patterns.names(letter));
    let is_own = |letter: char| is_named(letter) || !is_named(letter.to_ascii_lowercase());
    let allowed =
        String::from_iter(('!'..='~').filter(|&letter| is_letter(letter) && is_own(letter)));
    let help =
        format!("a cell is any ASCII letter, digit or sign but {RESERVED}, and `|` ends a row");
    Board::parse(text, &allowed).map_err(|error| match error.message.contains("not a cell") {
        true => TextError { help, ..error },
        false => error,
    })
}

impl Patterns {
    /// Rewrites are separated by commas or line breaks.
    pub(super) fn read(text: &str) -> Result<Self, TextError> {
        let (mut all, mut start) = (Self::default(), 0);
        for piece in text.split([',', '\n', '\r']) {
            let (indent, written) = (piece.len() - piece.trim_start().len(), piece.trim());
            if !written.is_empty() {
                all.patterns
                    .push(Pattern::read(written).map_err(|error| error.shifted(start + indent))?);
                let comma = if all.text.is_empty() { "" } else { ", " };
                all.text.extend([comma, &Vec::from_iter(written.split_whitespace()).join(" ")]);
            }
            start += piece.len() + 1;
        }
        Ok(all)
    }

    fn names(&self, letter: char) -> bool {
        let stretches = self.patterns.iter().flat_map(|pattern| pattern.sides.iter().flatten());
        stretches.flat_map(|stretch| &stretch.cells).any(|&token| match token {
            PatternToken::Letter(own) => own == letter,
            PatternToken::Class(letters) => letters.has(letter),
            PatternToken::Any => false,
        })
    }

    /// Every rewrite that they stand for on a board with this longest side, sorted and each once.
    pub(super) fn rewrites(&self, side: usize) -> Result<Vec<Rewrite>, TextError> {
        let (mut rewrites, mut cells) = (Vec::new(), 0);
        for pattern in &self.patterns {
            let mut counts = vec![0; pattern.sides[0].iter().filter(|part| part.is_run).count()];
            loop {
                let rewrite = pattern.laid_out(&counts);
                rewrites.extend(pattern.turns.iter().map(|&turn| rewrite.turned(turn)));
                cells += pattern.turns.len() * pattern.length(&counts);
                if cells > MOST_CELLS {
                    let help = "use fewer runs in one rewrite, or a smaller board";
                    return Err(TextError::new(
                        "these runs can be laid out in too many ways",
                        help,
                    ));
                }
                // The counts go up as the digits of a number do, while the rewrite fits.
                let goes_up = (0..counts.len()).any(|run| {
                    counts[run] += 1;
                    pattern.length(&counts) <= side || std::mem::take(&mut counts[run]) == 0
                });
                if !goes_up {
                    break;
                }
            }
        }
        rewrites.retain(|rewrite| rewrite.size[1] > 0);
        sort(&mut rewrites);
        rewrites.dedup();
        Ok(rewrites)
    }
}

impl Pattern {
    fn read(text: &str) -> Result<Self, TextError> {
        let (body, modifier) = text.split_at(text.find('@').unwrap_or(text.len()));
        let turns: &[Turn] = match &*modifier.to_lowercase().replace(' ', "") {
            "" => &[Turn::NONE],
            "@all" => &Turn::ALL,
            "@mirror" => &[Turn::NONE, Turn::MIRROR],
            "@down" => &[Turn::TRANSPOSE],
            _ => {
                let help =
                    "end a rewrite with one of `@all`, `@mirror` and `@down`, or with a comma";
                let error = TextError::new(format!("there is no `{modifier:.24}`"), help);
                return Err(error.at(body.len()..text.len()));
            }
        };
        let whole =
            |message: &str, help| TextError::new(message, help).at(0..body.trim_end().len());
        let Some((before, after)) = body.split_once(['>', '→']) else {
            return Err(whole("this rewrite has no `>`", "write `before>after`, as in `xo>.x`"));
        };
        let (old, size) = read_side(before)?;
        let (new, new_size) =
            read_side(after).map_err(|error| error.shifted(body.len() - after.len()))?;
        let runs = |side: &[CellRun]| {
            Vec::from_iter(side.iter().filter(|part| part.is_run).map(|run| run.cells.len()))
        };
        if size != new_size || runs(&old) != runs(&new) {
            let help = match before.ends_with('-') {
                true => "write `>` alone between them: `-` is a letter",
                false => "give both as many rows, columns and runs; `?` leaves a cell as it is",
            };
            return Err(whole("the two sides of this rewrite differ in shape", help));
        }
        if size[0] * size[1] == 0 && runs(&old).is_empty() {
            return Err(whole("this rewrite has no cells", "write `before>after`, as in `xo>.x`"));
        }
        if size[0] > 1 && !runs(&old).is_empty() {
            let help = "write it as one row, and add `@down` or `@all`";
            return Err(whole("a rewrite with a run has only one row", help));
        }
        let columns = if size[0] > 1 { size[1] } else { usize::MAX };
        let pattern = Self { sides: [old, new], columns, turns };
        let [old, new] = pattern.tokens(&vec![1; runs(&pattern.sides[0]).len()]);
        let is_unmatched = |(token, from): (&(PatternToken, usize), Option<usize>)| {
            matches!(token.0, PatternToken::Class(_))
                && from.is_none_or(|from| old[from].0 != token.0)
        };
        if new.iter().zip(partners(&old, &new)).any(is_unmatched) {
            let help = "it carries the letter that the same `[…]` matched, as in `.[xo]*x>[xo]*x.`";
            return Err(whole("a `[…]` after the `>` has no partner before it", help));
        }
        Ok(pattern)
    }

    /// How many cells it has, when its runs come so many times.
    fn length(&self, counts: &[usize]) -> usize {
        let mut counts = counts.iter();
        let times = |is_run: bool| if is_run { counts.next().copied().unwrap_or(0) } else { 1 };
        let lengths = self.sides[0].iter().map(|part| part.is_run).map(times);
        lengths.zip(&self.sides[0]).map(|(times, part)| times * part.cells.len()).sum()
    }

    /// The cells of each side, each with the number of its run, or 0.
    fn tokens(&self, counts: &[usize]) -> [Vec<(PatternToken, usize)>; 2] {
        self.sides.each_ref().map(|side| {
            let (mut tokens, mut runs) = (Vec::new(), 0);
            for CellRun { cells, is_run } in side {
                runs += usize::from(*is_run);
                let (times, run) = if *is_run { (counts[runs - 1], runs) } else { (1, 0) };
                (0..times).for_each(|_| tokens.extend(cells.iter().map(|&token| (token, run))));
            }
            tokens
        })
    }

    fn laid_out(&self, counts: &[usize]) -> Rewrite {
        let [old, new] = self.tokens(counts);
        let (columns, partners) = (self.columns.min(old.len()), partners(&old, &new));
        let place = |cell: usize| [cell / columns, cell % columns];
        let cell = |index: usize| {
            let letters = match old[index].0 {
                PatternToken::Letter(letter) => Letters::only(letter),
                PatternToken::Class(letters) => letters,
                PatternToken::Any => Letters::ALL,
            };
            let write = match new[index].0 {
                PatternToken::Letter(letter) => Write::Letter(letter),
                PatternToken::Class(_) => Write::From(place(partners[index].expect("it has one"))),
                PatternToken::Any => Write::From(place(index)),
            };
            (place(index), letters, write)
        };
        Rewrite::new([old.len() / columns.max(1), columns], (0..old.len()).map(cell))
    }
}

/// For each class after the `>`, the one before it whose letter it carries. They pair off in order, within each
/// run and outside all runs.
fn partners(old: &[(PatternToken, usize)], new: &[(PatternToken, usize)]) -> Vec<Option<usize>> {
    let mut waiting =
        vec![Vec::new(); 1 + old.iter().chain(new).map(|cell| cell.1).max().unwrap_or(0)];
    let is_class = |cell: &(PatternToken, usize)| matches!(cell.0, PatternToken::Class(_));
    old.iter()
        .enumerate()
        .rev()
        .filter(|(_, cell)| is_class(cell))
        .for_each(|(place, cell)| waiting[cell.1].push(place));
    new.iter().map(|cell| if is_class(cell) { waiting[cell.1].pop() } else { None }).collect()
}

/// One side of a rewrite, with its rows and its columns outside runs.
fn read_side(text: &str) -> Result<(Vec<CellRun>, [usize; 2]), TextError> {
    let (mut stretches, mut rows) = (Vec::<CellRun>::new(), vec![0]);
    // The places of a `(` and a `[` that are open, with what they hold so far.
    let (mut group, mut class) = (None::<(usize, Vec<PatternToken>)>, None::<(usize, Letters)>);
    let mut letters = text.char_indices().filter(|(_, letter)| !letter.is_whitespace()).peekable();
    while let Some((at, typed)) = letters.next() {
        let place = at..at + typed.len_utf8();
        let (letter, times) = match typed {
            '…' => ('.', 3),
            '·' => ('.', 1),
            _ => (typed, 1),
        };
        let cells = match (letter, &mut group, &mut class) {
            // A regular expression would take these for "none of" and for a range.
            ('^' | '-', _, &mut Some((_, so_far)))
                if (letter == '^') == (so_far == Letters::NONE)
                    && letters.peek().is_some_and(|next| next.1 != ']') =>
            {
                let help = "list each letter that it matches, with any `^` or `-` last";
                return Err(TextError::new("a `[…]` has no ranges and no negation", help).at(place));
            }
            (_, _, Some((_, letters))) if is_letter(letter) => {
                *letters = letters.with(letter);
                continue;
            }
            (']', _, &mut Some((_, letters))) if letters != Letters::NONE => {
                class = None;
                vec![PatternToken::Class(letters)]
            }
            (_, _, Some(_)) => return Err(misplaced(typed, place)),
            ('[', ..) => {
                class = Some((at, Letters::NONE));
                continue;
            }
            ('(', None, _) => {
                group = Some((at, Vec::new()));
                continue;
            }
            (')', Some((_, cells)), _) if !cells.is_empty() => group.take().expect("it is open").1,
            ('|', None, _) => {
                rows.push(0);
                continue;
            }
            ('?', ..) => vec![PatternToken::Any],
            _ if is_letter(letter) => vec![PatternToken::Letter(letter); times],
            _ => return Err(misplaced(typed, place)),
        };
        if let Some((_, held)) = &mut group {
            held.extend(cells);
            continue;
        }
        let is_run = times == 1 && letters.next_if(|&(_, next)| next == '*').is_some();
        *rows.last_mut().expect("there is a first") += if is_run { 0 } else { cells.len() };
        stretches.push(CellRun { cells, is_run });
    }
    if let Some(at) = class.map(|open| open.0).or(group.map(|open| open.0)) {
        return Err(TextError::new(
            "this bracket is never closed",
            "close it before the `>` or the comma",
        )
        .at(at..at + 1));
    }
    if rows.iter().any(|&length| length != rows[0]) {
        let error = TextError::new("these rows differ in length", "fill the rectangle up with `?`");
        return Err(error.at(0..text.trim_end().len()));
    }
    Ok((stretches, [rows.len(), rows[0]]))
}

fn misplaced(typed: char, place: Range<usize>) -> TextError {
    let help = match typed {
        '>' | '→' => "put a comma between two rewrites",
        _ => {
            "a rewrite holds letters, `?`, `|`, choices such as `[xo]`, and runs such as `.*` or `(o.)*`"
        }
    };
    TextError::new(format!("`{}` cannot stand here", typed.escape_debug()), help).at(place)
}
