//! Text that is laid out for the terminal.

use std::io::{self, IsTerminal};

use terminal_size::{Width, terminal_size};
use textwrap::Options;
pub(crate) use upstar_requests::text::*;

/// The columns to lay text out in: the terminal's, or a fixed number for files and pipes.
pub(crate) fn width(stream: impl IsTerminal) -> usize {
    let size = stream.is_terminal().then(terminal_size).flatten();
    size.map_or(100, |(Width(columns), _)| columns.into())
}

/// A label, and items with commas between them that wrap under the first.
pub(crate) fn wrapped(label: &str, items: impl IntoIterator<Item = String>) -> String {
    let indent = " ".repeat(label.chars().count());
    let options = Options::new(width(io::stdout())).break_words(false);
    let options = options.initial_indent(label).subsequent_indent(&indent);
    textwrap::fill(&Vec::from_iter(items).join(", "), options)
}
