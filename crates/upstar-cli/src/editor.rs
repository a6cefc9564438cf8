//! The line editor of the calculator and of `play`, and the calculator's Tab completion.

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use upstar::lang::Function;
use upstar_requests::line::{CalculatorCommand, WORDS, is_in_name};

use crate::error::CliError;

/// It completes nothing until it is given a helper. Each type of editor is much code, so there is one.
pub(crate) type LineEditor = rustyline::Editor<NameCompleter, FileHistory>;

impl From<ReadlineError> for CliError {
    fn from(error: ReadlineError) -> Self {
        Self::new(format!("cannot read from the terminal: {error}"))
    }
}

/// Completes functions, variables and the calculator's own words.
pub(crate) struct NameCompleter {
    pub(crate) variables: Vec<String>,
}

impl NameCompleter {
    /// Where the last word of `typed` starts, and what it may become.
    fn candidates(&self, typed: &str) -> (usize, Vec<String>) {
        let before = typed.trim_end_matches(is_in_name);
        let word = &typed[before.len()..];
        let lowered = word.to_lowercase();
        let functions = Function::all().map(Function::name);
        let functions = functions.filter(|name| name.starts_with(&lowered));
        let mut found: Vec<String> = match CalculatorCommand::read(before) {
            CalculatorCommand::Help(_) => functions.map(Into::into).collect(),
            _ => {
                let variables = self.variables.iter().filter(|name| name.starts_with(word));
                functions.map(|name| format!("{name}(")).chain(variables.cloned()).collect()
            }
        };
        if before.trim().is_empty() {
            let words = WORDS.iter().filter(|word| word.starts_with(&lowered));
            found.extend(words.map(|word| format!("{word} ")));
        }
        found.sort_unstable();
        (before.len(), found)
    }
}

impl Completer for NameCompleter {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.candidates(&line[..cursor]))
    }
}

impl Hinter for NameCompleter {
    type Hint = String;
}

impl Highlighter for NameCompleter {}
impl Validator for NameCompleter {}
impl rustyline::Helper for NameCompleter {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_completed_by_its_place() {
        let names = NameCompleter { variables: vec!["quota".into()] };
        assert_eq!(names.candidates("↑ + Kayl"), (6, vec!["kayles(".into()]));
        assert_eq!(names.candidates("help kayl"), (5, vec!["kayles".into()]));
        assert_eq!(
            names.candidates("qu"),
            (0, ["queen_graph(", "quit ", "quota"].map(String::from).into())
        );
        assert_eq!(names.candidates("-qu"), (1, vec!["queen_graph(".into(), "quota".into()]));
    }
}
