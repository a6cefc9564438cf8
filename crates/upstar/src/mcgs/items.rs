//! The items of a file. Each is a run of words, and how the first word starts decides its kind.

use std::ops::Range;

use upstar_base::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    Block,
    Title,
    Game,
    Comment,
}

const BRACKETS: [(&str, &str, ItemKind); 4] = [
    ("{", "}", ItemKind::Block),
    ("[", "]", ItemKind::Title),
    ("(", ")", ItemKind::Game),
    ("/*", "*/", ItemKind::Comment),
];

/// A piece of the file that knows where it stands.
#[derive(Clone, Copy)]
pub(super) struct Fragment<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
}

impl<'a> Fragment<'a> {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn slice(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range] }
    }

    pub(super) fn trim(self) -> Self {
        let rest = self.text.trim_ascii_start();
        Self { start: self.span().end - rest.len(), text: rest.trim_ascii_end() }
    }

    /// The first word, which is empty if there is none, and all that follows.
    pub(super) fn word(self) -> (Self, Self) {
        let all = self.trim();
        let end = all.text.find(|c: char| c.is_ascii_whitespace()).unwrap_or(all.text.len());
        (all.slice(0..end), all.slice(end..all.text.len()).trim())
    }

    pub(super) fn error(self, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error::at(self.span(), message).with_help(help)
    }
}

/// Takes the next item off `rest`, and gives what stands between its brackets.
pub(super) fn next<'a>(rest: &mut Fragment<'a>) -> Result<Option<(ItemKind, Fragment<'a>)>, Error> {
    let all = rest.trim();
    let (first, mut word);
    (first, *rest) = all.word();
    if first.text.is_empty() {
        return Ok(None);
    }
    let brackets = BRACKETS.into_iter().find(|(open, ..)| first.text.starts_with(open));
    let (open, close, kind) = brackets.unwrap_or(("", "", ItemKind::Game));
    word = first;
    while !word.text.ends_with(close) || word.span().end - all.start < open.len() + close.len() {
        (word, *rest) = rest.word();
        if word.text.is_empty() {
            let help = format!("end it with `{close}`, and put a space after that");
            return Err(
                first.error(format!("this `{open}` is not closed at the end of a word"), help)
            );
        }
    }
    let inside = all.slice(open.len()..word.span().end - all.start - close.len());
    if matches!(kind, ItemKind::Title | ItemKind::Game) {
        check_no_brackets(inside)?;
    }
    Ok(Some((kind, inside)))
}

fn check_no_brackets(inside: Fragment) -> Result<(), Error> {
    let marks = BRACKETS.into_iter().flat_map(|(open, close, _)| [open, close]);
    match marks.filter_map(|mark| Some((inside.text.find(mark)?, mark))).min() {
        Some((at, mark)) => Err(inside.slice(at..at + mark.len()).error(
            format!("`{mark}` cannot stand inside a title or a game"),
            "put spaces between titles, games, comments and blocks, and close each",
        )),
        None => Ok(()),
    }
}
