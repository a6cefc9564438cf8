//! `upstar solve`: who wins a position, and with which move.

mod certify;
mod explain;

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use upstar::{Answer, Calculator, Evidence, Player, Question, Solution};
use upstar_requests::solution::Worded;

use self::certify::Written;
use self::explain::Why;
use crate::checkpoint::SearchFlags;
use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::files::Destination;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  upstar solve 'nim(4, 6)'
  upstar solve 'kayles(1e40) + dawson(100)'
  upstar solve 'domineering(4, 5)' --first left
  upstar solve 'nim(3, 5, 7)' --all-moves
  upstar solve 'kayles(5, 1e6)' --explain
  upstar solve 'clobber(3, 10)' --first left --checkpoint run
  upstar solve 'dawson(3, 5, 9)' --misere";

/// Say who wins a position, and with which move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SolveArgs {
    /// A position or a sum of them, as in 'nim(4, 6) + kayles(9)'
    position: String,
    /// Answer only for this player moving first
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    first: Option<Side>,
    /// The last player to move loses
    #[arg(long, conflicts_with_all = ["checkpoint", "parts"])]
    misere: bool,
    /// List every winning move
    #[arg(long)]
    all_moves: bool,
    /// Write a strategy that `upstar verify` can check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Give the reasoning, step by step
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    folders: SearchFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Side {
    Left,
    Right,
}

impl From<Side> for Player {
    fn from(side: Side) -> Self {
        match side {
            Side::Left => Self::Left,
            Side::Right => Self::Right,
        }
    }
}

#[derive(Serialize)]
struct SolveReport {
    #[serde(flatten)]
    solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Written>,
    #[serde(flatten)]
    why: Option<Why>,
}

pub(crate) fn run(args: &SolveArgs, context: &Context) -> Result<Status, CliError> {
    let mut question = Question::default();
    question.first = args.first.map(Into::into);
    question.all_moves = args.all_moves;
    question.misere = args.misere;
    args.folders.around(&mut until_exit(context.calculator()), context, &|calculator| {
        let certificate = args.certificate.as_deref();
        answer(&args.position, question, args.explain, certificate, calculator, context)
    })
}

/// Solves a position that may use the calculator's variables, and prints the solution.
pub(super) fn answer(
    position: &str,
    question: Question,
    explain: bool,
    certificate: Option<&Path>,
    calculator: &mut Calculator,
    context: &Context,
) -> Result<Status, CliError> {
    let destination = certificate.map(Destination::new).transpose()?;
    let mut evidence = Evidence::default();
    evidence.explanation = explain;
    evidence.strategy = destination.is_some();
    let answer = calculator.answer(position, question, evidence, &context.limits);
    let Answer { solution, explanation, strategy, .. } = answer.map_err(|error| {
        CliError::in_source(position, &error).after(calculator.engine().nodes())
    })?;
    let is_cut_short = solution.stopped.is_some()
        || explanation.as_ref().is_some_and(|explanation| explanation.stopped.is_some())
        || strategy.as_ref().is_some_and(Result::is_err);
    let write = |(strategy, destination)| Written::new(&solution, strategy, &destination);
    let certificate = strategy.zip(destination).map(write).transpose()?;
    let why = explanation.map(|explanation| Why::new(explanation, &solution));
    context.console.print(&SolveReport { solution, certificate, why })?;
    Ok(if is_cut_short { Status::Limit } else { Status::Answered })
}

impl fmt::Display for SolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Worded(&self.solution).fmt(f)?;
        self.certificate.iter().try_for_each(|certificate| certificate.fmt(f))?;
        self.why.iter().try_for_each(|why| why.fmt(f))
    }
}
