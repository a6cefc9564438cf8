//! `help` and `help NAME`, made from the engine's table of functions.

use std::io;

use upstar::lang::Function;
use upstar_requests::line::{NOTATION, function_for_help, is_notation};

use crate::error::CliError;
use crate::text::{self, STRONG};

const WIDEST: usize = 100;

const COMMANDS: [(&str, &str); 5] = [
    (
        "solve POSITION",
        "Who wins, and how: solve nim(4, 6). It takes --all-moves, --misere, --explain",
    ),
    ("help NAME", "A function, with an example"),
    ("Tab, Up", "Complete a name; recall a line"),
    ("Ctrl-C", "Cancel a calculation and keep the variables"),
    ("quit, exit, Ctrl-D", "Leave"),
];

/// The overview, or the page of one function.
pub(super) fn page(name: &str) -> Result<String, CliError> {
    match name {
        "" => Ok([section("Notation", NOTATION), functions(), commands()].join("\n")),
        _ => match function_for_help(name).map_err(|error| CliError::in_source(name, &error))? {
            Some(function) => Ok(describe(function)),
            None if is_notation(name) => Ok(section("Notation", NOTATION)),
            None => Ok(commands()),
        },
    }
}

fn describe(function: &Function) -> String {
    let (input, result) = function.example();
    let (signature, summary) = (function.signature(), wrapped("  ", function.summary()));
    let result = result.replace('\n', "\n  ");
    format!("{STRONG}{signature}{STRONG:#}\n{summary}\n  > {input}\n  {result}\n")
}

fn commands() -> String {
    section("Commands", COMMANDS)
}

fn functions() -> String {
    let all: Vec<_> = Function::all().collect();
    let topics = all.chunk_by(|a, b| a.topic() == b.topic()).map(|functions| {
        let names: Vec<_> = functions.iter().map(|function| function.name()).collect();
        (functions[0].topic(), names.join(", "))
    });
    section("Functions", topics)
}

fn section<'a>(title: &str, rows: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>) -> String {
    let rows = rows.into_iter().map(|(key, text)| wrapped(&format!("  {key:25} "), text.as_ref()));
    format!("{STRONG}{title}{STRONG:#}\n{}", rows.collect::<String>())
}

fn wrapped(label: &str, text: &str) -> String {
    text::wrapped(label, text, text::width(io::stderr()).min(WIDEST))
}
