//! `upstar solve --explain`: a solution, and then why it holds.

use std::{fmt, io};

use serde::{Serialize, Serializer};
use upstar::explain::Explanation;
use upstar::lang::Calculator;
use upstar::limits::Stop;
use upstar::position::Question;

use super::solve::Report;
use crate::context::Context;
use crate::error::Error;
use crate::status::Status;
use crate::text::{self, STRONG};

/// Longer lines are hard to read, however wide the terminal.
const WIDEST: usize = 100;

#[derive(Serialize)]
struct Explained {
    #[serde(flatten)]
    report: Report,
    #[serde(serialize_with = "steps")]
    explanation: Explanation,
    /// The limit that cut the explanation short, unless the report has one of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Stop>,
}

/// Solves a position that may use the calculator's variables, and prints the solution and why.
pub(super) fn answer(
    position: &str,
    question: Question,
    calculator: &mut Calculator,
    context: &Context,
) -> Result<Status, Error> {
    let explained = calculator.explain(position, question, &context.limits);
    let (solution, explanation) = explained.map_err(|error| Error::in_source(position, &error))?;
    let is_whole = solution.stopped.or(explanation.stopped).is_none();
    let stopped = explanation.stopped.filter(|_| solution.stopped.is_none());
    context.console.print(&Explained { report: Report(solution), explanation, stopped })?;
    Ok(if is_whole { Status::Answered } else { Status::Limit })
}

fn steps<S: Serializer>(explanation: &Explanation, serializer: S) -> Result<S::Ok, S::Error> {
    explanation.steps.serialize(serializer)
}

impl fmt::Display for Explained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = text::width(io::stdout()).min(WIDEST);
        writeln!(f, "{}\n{STRONG}Why{STRONG:#}\n{:width$}", self.report, self.explanation)?;
        match self.explanation.stopped {
            Some(stop) => writeln!(f, "The explanation is not complete. {}", text::stopped(stop)),
            None => Ok(()),
        }
    }
}
