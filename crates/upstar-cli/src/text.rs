//! Text that is laid out for the terminal.

use std::fmt;
use std::io::{self, IsTerminal};

use terminal_size::{Width, terminal_size};
use textwrap::Options;
use upstar::Stop;
pub(crate) use upstar_requests::text::*;

/// The columns to lay text out in: the terminal's, or a fixed number for files and pipes.
pub(crate) fn width(stream: impl IsTerminal) -> usize {
    let size = stream.is_terminal().then(terminal_size).flatten();
    size.map_or(100, |(Width(columns), _)| columns.into())
}

/// Lines of at most `width` columns: the text after its label, and further lines indented to match.
pub(crate) fn wrapped(label: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(label.chars().count());
    let options = Options::new(width).break_words(false);
    textwrap::fill(text, options.initial_indent(label).subsequent_indent(&indent)) + "\n"
}

/// A label, and items with commas between them that wrap under the first.
pub(crate) fn write_list(f: &mut fmt::Formatter<'_>, label: &str, items: &[String]) -> fmt::Result {
    f.write_str(&wrapped(label, &items.join(", "), width(io::stdout())))
}

/// The line on why the work ended early, if it did.
pub(crate) fn write_stopped(f: &mut fmt::Formatter<'_>, stop: Option<Stop>) -> fmt::Result {
    stop.map_or(Ok(()), |stop| writeln!(f, "{}", stopped(stop)))
}
