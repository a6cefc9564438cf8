//! `upstar solve --explain`: why a solution holds.

use std::{fmt, io};

use serde::{Serialize, Serializer};
use upstar::explain::Explanation;
use upstar::{Solution, Stop};

use crate::text::{self, STRONG};

/// Longer lines are hard to read, however wide the terminal.
const WIDEST: usize = 100;

#[derive(Serialize)]
pub(super) struct Why {
    #[serde(serialize_with = "steps")]
    explanation: Explanation,
    /// The limit that cut the explanation short, unless the solution has one of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Stop>,
}

impl Why {
    pub(super) fn new(explanation: Explanation, solution: &Solution) -> Self {
        Self { stopped: explanation.stopped.filter(|_| solution.stopped.is_none()), explanation }
    }
}

fn steps<S: Serializer>(explanation: &Explanation, serializer: S) -> Result<S::Ok, S::Error> {
    explanation.steps.serialize(serializer)
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = text::width(io::stdout()).min(WIDEST);
        writeln!(f, "\n{STRONG}Why{STRONG:#}\n{:width$}", self.explanation)?;
        match self.explanation.stopped {
            Some(stop) => writeln!(f, "The explanation is not complete. {}", text::stopped(stop)),
            None => Ok(()),
        }
    }
}
