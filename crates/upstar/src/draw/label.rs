//! Words and mathematics in a picture.

use upstar_base::Stop;
use upstar_value::{Store, Value};

/// What the engine's LaTeX stands for. A command comes before any that it starts with.
const SYMBOLS: [(&str, &str); 17] = [
    (r"\uparrow", "↑"),
    (r"\downarrow", "↓"),
    (r"\Uparrow", "⇑"),
    (r"\Downarrow", "⇓"),
    (r"\ast", "∗"),
    (r"\pm", "±"),
    (r"\times", "×"),
    (r"\mid", "|"),
    (r"\parallel", "‖"),
    (r"\mathrel", ""),
    (r"\boldsymbol{+}", "✚"),
    (r"\boldsymbol{-}", "━"),
    (r"\quad", " "),
    (r"\{", "{"),
    (r"\}", "}"),
    (r"\,", " "),
    ("-", "−"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Label {
    /// Any text, a user's too. It never becomes markup.
    Words(String),
    /// LaTeX that the engine wrote.
    Mathematics(String),
}

/// How high letters stand and how large they are, in units of the label's size.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Level {
    pub(super) rise: f64,
    pub(super) size: f64,
}

impl Level {
    pub(super) const BASE: Self = Self { rise: 0.0, size: 1.0 };

    /// That of a superscript if the sign is 1, and of a subscript if it is -1.
    fn script(self, sign: f64) -> Self {
        Self { rise: self.rise + sign * 0.3 * self.size, size: (0.75 * self.size).max(0.5) }
    }
}

pub(super) type TextRun = (Level, String);

impl Label {
    pub(super) fn value(value: Value, store: &mut Store) -> Result<Self, Stop> {
        store.latex(value).map(Self::Mathematics)
    }

    /// The text without its middle, if it has more letters than this. Names often differ at the end.
    pub(super) fn clipped(text: &str, most: usize) -> Self {
        let mut letters = Vec::from_iter(text.chars());
        if letters.len() > most {
            letters.splice(most / 2..letters.len() - (most - 1) / 2, ['…']);
        }
        Self::Words(String::from_iter(letters))
    }

    pub(super) fn runs(&self) -> Vec<TextRun> {
        match self {
            Self::Words(words) => vec![(Level::BASE, words.clone())],
            Self::Mathematics(latex) => runs(latex),
        }
    }

    /// LaTeX stacks a fraction.
    pub(super) fn height(&self, size: f64) -> f64 {
        let is_tall = matches!(self, Self::Mathematics(latex) if latex.contains(r"\frac"));
        size * if is_tall { 1.5 } else { 1.1 }
    }

    /// An estimate that is seldom too small, since the font is the reader's.
    pub(super) fn width(&self, size: f64) -> f64 {
        let letter = |letter: char| match letter {
            ' ' | ',' | '.' | ':' | ';' | '|' | '/' | 'i' | 'j' | 'l' => 0.33,
            '(' | ')' | 'f' | 'r' | 't' => 0.42,
            'm' | 'w' | 'A'..='Z' | '+' | '=' | '±' => 0.85,
            '\u{2e80}'.. | '…' => 1.0,
            '\u{2000}'.. => 0.75,
            _ => 0.6,
        };
        let run = |(level, text): &TextRun| text.chars().map(letter).sum::<f64>() * level.size;
        size * self.runs().iter().map(run).sum::<f64>()
    }
}

fn runs(mut latex: &str) -> Vec<TextRun> {
    // The level of each open group, and what its end is written as.
    let mut groups = vec![(Level::BASE, "")];
    let mut runs: Vec<TextRun> = Vec::new();
    while let Some(letter) = latex.chars().next() {
        let level = groups.last().map_or(Level::BASE, |group| group.0);
        let openings = [
            (r"\frac{", (level, "/")),
            ("^{", (level.script(1.0), "")),
            ("_{", (level.script(-1.0), "")),
            ("{", (level, "")),
        ];
        let (length, text) = if let Some((start, group)) = starting(latex, openings) {
            groups.push(group);
            (start, "")
        } else if let Some(symbol) = starting(latex, SYMBOLS) {
            symbol
        } else if letter == '}' {
            (1, groups.pop().map_or("", |group| group.1))
        } else {
            (letter.len_utf8(), &latex[..letter.len_utf8()])
        };
        match runs.last_mut() {
            Some((last, run)) if *last == level => *run += text,
            _ if text.is_empty() => {}
            _ => runs.push((level, text.into())),
        }
        latex = &latex[length..];
    }
    runs
}

/// The length of the first key that the text starts with, and its entry.
fn starting<T>(
    text: &str,
    table: impl IntoIterator<Item = (&'static str, T)>,
) -> Option<(usize, T)> {
    table.into_iter().find(|(key, _)| text.starts_with(key)).map(|(key, entry)| (key.len(), entry))
}

impl From<&str> for Label {
    fn from(words: &str) -> Self {
        Self::Words(words.into())
    }
}

impl From<String> for Label {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}
