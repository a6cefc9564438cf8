//! Our own notation for graphs: `a-b b-c c:left`, or `a>b b>a:left`.
//!
//! A name that has other characters than letters, digits, `_` and `.` stands in single quotes.
//! There, `\u{27}` stands for the character with that number.

use std::borrow::Cow;
use std::ops::Range;

use super::graph6::Graph6;
use super::{GraphBuilder, Joining, ReadError};
use crate::rules::TextError;
use crate::rules::graph::{Dialect, Owner, pace};

const DASHES: [char; 8] = ['-', '‐', '‑', '‒', '–', '—', '―', '−'];
const ARROWS: [char; 7] = ['>', '→', '⟶', '⇒', '➔', '➝', '＞'];

pub(super) fn read(text: &str, builder: &mut GraphBuilder) -> Result<bool, ReadError> {
    let (mut reader, mut items) = (TypedReader { text, at: 0, builder }, 0);
    for turn in 0.. {
        pace(turn, reader.builder.limits)?;
        reader.skip(|letter| letter == ',' || is_line_end(letter) || is_space(letter));
        match &text[reader.at..] {
            "" => break,
            rest if rest.starts_with("//") => drop(reader.skip(|letter| !is_line_end(letter))),
            _ => items += reader.item().map(|()| 1)?,
        }
    }
    reader.refuse_other_meanings(items)?;
    Ok(true)
}

/// A name as this notation writes it.
pub(in crate::rules::graph) fn spell(name: &str) -> Cow<'_, str> {
    if !name.is_empty() && name.chars().all(is_in_name) {
        return name.into();
    }
    // The whole graph will stand between the language's own quotes, of any style.
    let letter = |letter: char| match letter.is_control() || "\\{'\"“”„‘’".contains(letter)
    {
        true => letter.escape_unicode().to_string(),
        false => letter.to_string(),
    };
    format!("'{}'", String::from_iter(name.chars().map(letter))).into()
}

/// Whether a text of one lone vertex would be read as something else.
pub(in crate::rules::graph) fn is_mistakable(text: &str) -> bool {
    is_file_name(text) || is_graph_name(text) || Graph6::new(text).is_ok()
}

/// A name such as `K4`, which books give to a whole graph.
fn is_graph_name(text: &str) -> bool {
    let size = text.strip_prefix(['K', 'C', 'P']).map(|size| size.trim_start_matches('_'));
    size.is_some_and(|size| size.parse::<u32>().is_ok()) || text.eq_ignore_ascii_case("petersen")
}

/// One name, with an ending such as `.txt`.
fn is_file_name(text: &str) -> bool {
    let is_ending = |end: &str| {
        ["g6", "s6", "d6", "gv"].contains(&end)
            || end.len() >= 3 && end.chars().all(char::is_alphabetic)
    };
    text.chars().all(is_in_name) && text.rsplit_once('.').is_some_and(|(_, end)| is_ending(end))
}

fn unescape(quoted: &str) -> Option<String> {
    let mut pieces = quoted.split("\\u{");
    let mut name = String::from(pieces.next()?);
    for piece in pieces {
        let (number, rest) = piece.split_once('}')?;
        name.push(char::from_u32(u32::from_str_radix(number, 16).ok()?)?);
        name += rest;
    }
    Some(name)
}

#[inline]
pub(super) fn is_line_end(letter: char) -> bool {
    letter == '\n' || letter == '\r'
}

/// Any space within a line, seen or unseen.
#[inline]
pub(super) fn is_space(letter: char) -> bool {
    !is_line_end(letter) && letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

#[inline]
fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '.'
}

#[inline]
pub(super) fn is_in_link(letter: char) -> bool {
    DASHES.contains(&letter) || ARROWS.contains(&letter)
}

struct TypedReader<'a, 'b> {
    text: &'a str,
    at: usize,
    builder: &'a mut GraphBuilder<'b>,
}

impl<'a> TypedReader<'a, '_> {
    /// Pairs such as `1 2 2 3`, and the name of a file, would read as lone vertices.
    fn refuse_other_meanings(&self, items: usize) -> Result<(), TextError> {
        let (text, graph) = (self.text.trim(), &self.builder.graph);
        if !graph.edges.is_empty() || graph.vertex_owners.iter().any(Option::is_some) {
            return Ok(());
        }
        let is_pair = |word: &str| word.split(',').filter(|end| !end.is_empty()).count() == 2;
        if items >= 4 && (items > graph.order() || text.split_whitespace().all(is_pair)) {
            let help = format!("{}, or give one pair a line", graph.dialect.help());
            return Err(TextError::new("this looks like a list of edges, but has none", help));
        }
        if is_file_name(text) {
            let help = format!("write `read(\"{text:.60}\")` for its text");
            return Err(TextError::new("this looks like the name of a file", help));
        }
        if is_graph_name(text) {
            let help = "use a function such as `complete_graph(4)`, `cycle_graph(5)` or \
                `petersen_graph(5, 2)`; for one vertex of this name, put a comma after it";
            return Err(TextError::new("this looks like the name of a graph", help));
        }
        if items == 0 && !text.is_empty() {
            return Err(TextError::new("this text has no vertices", graph.dialect.help()));
        }
        Ok(())
    }

    /// An edge or a lone vertex, with its label.
    fn item(&mut self) -> Result<(), ReadError> {
        let from = self.vertex()?;
        let (start, link) = (self.at, self.skip(is_in_link));
        if link.is_empty() {
            if let Some(owner) = self.label(false)?
                && self.builder.graph.vertex_owners[from as usize].replace(owner) == Some(!owner)
            {
                let name = self.builder.graph.name(from as usize);
                let help = "a vertex on which both may play needs no label";
                let error = TextError::new(format!("`{name}` is given to both players"), help);
                return Err(error.at(start..self.at).into());
            }
        } else {
            self.skip(is_space);
            let (to, owner) = (self.vertex()?, self.label(true)?);
            let kind = if link.contains(ARROWS) { Joining::Arc } else { Joining::Edge };
            self.builder.join([from, to], kind, owner, start..start + link.len())?;
        }
        match self.text[self.at..].chars().next().filter(|&next| is_in_link(next)) {
            Some(next) => {
                Err(self.error(self.at..self.at + next.len_utf8(), "an edge has only two ends"))
            }
            None => Ok(()),
        }
    }

    fn vertex(&mut self) -> Result<u32, ReadError> {
        let vertex = match self.skip(is_in_name) {
            "" => self.quoted_name().and_then(|name| Ok(self.builder.vertex(&name)?))?,
            name => self.builder.vertex(name)?,
        };
        self.skip(is_space);
        Ok(vertex)
    }

    #[cold]
    fn quoted_name(&mut self) -> Result<String, ReadError> {
        let rest = &self.text[self.at..];
        let quoted = rest.strip_prefix('\'').and_then(|rest| rest.split_once('\''));
        if let Some((quoted, _)) = quoted.filter(|(quoted, _)| !quoted.contains(is_line_end))
            && let Some(name) = unescape(quoted)
        {
            self.at += quoted.len() + 2;
            return Ok(name);
        }
        let Some(found) = rest.chars().next().filter(|&ch| ch != ',' && !is_line_end(ch)) else {
            return Err(self.error(self.at..self.at, "a vertex is missing"));
        };
        let message = format!("`{}` is not the name of a vertex", found.escape_debug());
        let help = self.builder.graph.dialect.help();
        let help = format!("a name has letters, digits, `_` and `.`, or stands in `'…'`; {help}");
        Err(TextError::new(message, help).at(self.at..self.at + found.len_utf8()).into())
    }

    fn label(&mut self, is_on_edge: bool) -> Result<Owner, ReadError> {
        let start = self.at;
        if self.skip(|letter| letter == ':').is_empty() {
            return Ok(None);
        }
        self.skip(is_space);
        let (word, dialect) = (self.skip(is_in_name), self.builder.graph.dialect);
        let message = match (dialect, is_on_edge, dialect.read_label(word)) {
            (Dialect::Edges | Dialect::EdgesOrArcs, ..) => "this game has no labels".into(),
            (Dialect::OwnedVertices, true, _) => "only a vertex has an owner in this game".into(),
            (Dialect::ColouredEdges | Dialect::OwnedArcs, false, _) => {
                "a vertex has no label in this game".into()
            }
            (.., Some(owner)) => return Ok(owner),
            _ if word.is_empty() => "a label is missing after `:`".into(),
            (Dialect::ColouredEdges, ..) => format!("`{word:.24}` is not a colour"),
            _ => format!("`{word:.24}` is not a player"),
        };
        Err(self.error(start..self.at, &message))
    }

    #[inline]
    fn skip(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.find(|letter| !test(letter)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    #[cold]
    fn error(&self, span: Range<usize>, message: &str) -> ReadError {
        TextError::new(message, self.builder.graph.dialect.help()).at(span).into()
    }
}
