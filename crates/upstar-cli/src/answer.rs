//! A line of the language, with its result or its error.

use std::fmt;

use serde::Serialize;
use upstar::{Calculator, Limits};

use crate::console::Console;
use crate::error::CliError;

#[derive(Serialize)]
pub(crate) struct LineResult<'a> {
    input: &'a str,
    /// Empty for a comment, so that a script can pair every line that is not blank with an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) result: Option<String>,
    #[serde(flatten)]
    pub(crate) error: Option<CliError>,
}

impl<'a> LineResult<'a> {
    pub(crate) fn new(input: &'a str, calculator: &mut Calculator, limits: &Limits) -> Self {
        // A quick line never looks at the limits, but an endless stream of them must stop too.
        let in_time = limits.check_time().map_err(Into::into);
        match in_time.and_then(|_| calculator.eval(input, limits)) {
            Ok(result) => Self { input, result: Some(result.unwrap_or_default()), error: None },
            Err(error) => Self::failed(input, CliError::in_source(input, &error)),
        }
    }

    pub(crate) fn failed(input: &'a str, error: CliError) -> Self {
        Self { input, result: None, error: Some(error) }
    }

    pub(crate) fn print(&self, console: &Console) -> Result<(), CliError> {
        if self.error.is_some() { console.print_error(self) } else { console.print(self) }
    }
}

impl fmt::Display for LineResult<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.result, &self.error) {
            (Some(result), _) if !result.is_empty() => writeln!(f, "{result}"),
            (_, Some(error)) => error.fmt(f),
            _ => Ok(()),
        }
    }
}
