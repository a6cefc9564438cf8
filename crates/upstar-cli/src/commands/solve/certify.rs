//! `upstar solve --certificate`: a strategy that `verify` can replay.

use std::fmt;

use serde::Serialize;
use upstar::strategy::Strategy;
use upstar::{Solution, Stop};
use upstar_requests::certify;

use crate::error::CliError;
use crate::files::Destination;
use crate::text;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Written {
    Whole { file: String, positions: u64 },
    Not { stopped: Stop },
}

impl Written {
    /// Writes the strategy, unless a limit came first.
    pub(super) fn new(
        solution: &Solution,
        strategy: Result<Strategy, Stop>,
        destination: &Destination,
    ) -> Result<Self, CliError> {
        let strategy = match strategy {
            Ok(strategy) => strategy,
            Err(stopped) => return Ok(Self::Not { stopped }),
        };
        let positions = strategy.positions.len() as u64;
        let certificate = certify::strategy(solution, strategy)
            .ok_or_else(|| CliError::new("the checker does not know this game"))?;
        destination.write_certificate(&certificate)?;
        Ok(Self::Whole { file: destination.name(), positions })
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole { file, positions } => {
                let positions = text::counted(*positions, "position");
                writeln!(f, "Wrote a strategy of {positions} to {file}.")
            }
            Self::Not { stopped } => {
                writeln!(f, "No certificate was written. {}", text::stopped(*stopped))
            }
        }
    }
}
