//! One step of an explanation, as a game or a method gives it.

use serde::Serialize;

use super::Method;

/// A table has no more rows than this, and a list no more items, before it is cut short.
pub const MOST_ROWS: usize = 10;

/// One step of an explanation. See `upstar::explain::Explanation` for an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reason {
    /// A few sentences for people, whose wording may change.
    pub text: String,
    /// The rows of a table that goes with them, its headings first. All are equally long.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<Vec<String>>,
}

/// What a game is asked to give its reasons for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The closed form of a part.
    Value,
    /// Who wins a position alone, as this method found it.
    Winner { method: Method, is_misere: bool },
}

impl Reason {
    /// Adds a table of the first rows, with a row of dots for any others.
    pub fn with_table<const N: usize>(
        mut self,
        headings: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        self.table = vec![headings.iter().map(ToString::to_string).collect()];
        for row in rows.into_iter().take(MOST_ROWS + 1) {
            self.table.push(if self.table.len() <= MOST_ROWS {
                row.into()
            } else {
                vec!["…".into(); N]
            });
        }
        self
    }
}

impl<T: Into<String>> From<T> for Reason {
    fn from(text: T) -> Self {
        Self { text: text.into(), table: Vec::new() }
    }
}

/// The text, without the middle of any long number, nor its own if it is too long for a sentence.
pub fn brief(text: impl ToString) -> String {
    shortened(&text.to_string())
}

fn shortened(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let run = |run: &[char]| match run.len() {
        ..=24 => String::from_iter(run),
        count => {
            let [head, tail] = [&run[..4], &run[count - 4..]].map(String::from_iter);
            let is_all = count == letters.len();
            format!("{head}…{tail}")
                + &if is_all { format!(" ({count} digits)") } else { "".into() }
        }
    };
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let text: String = runs.map(run).collect();
    let count = text.chars().count();
    if count <= 72 {
        return text;
    }
    text.chars().take(40).chain(['…']).chain(text.chars().skip(count - 20)).collect()
}

/// The first items with `between` between them, and dots for any others.
pub fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    let mut texts = Vec::new();
    for item in items.into_iter().take(MOST_ROWS + 1) {
        texts.push(if texts.len() < MOST_ROWS { brief(item) } else { "…".into() });
    }
    texts.join(between)
}
