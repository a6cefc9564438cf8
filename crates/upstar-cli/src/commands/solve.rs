//! `upstar solve`: who wins a position, and with which move.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use upstar::{
    Answer, Calculator, Evidence, Fate, Method, Move, Player, Question, Solution, Verdict,
};

use super::certify::Written;
use super::explain::Why;
use crate::context::{Context, until_exit};
use crate::error::Error;
use crate::files::Destination;
use crate::status::Status;
use crate::text::{self, STRONG};

const EXAMPLES: &str = "\
Examples:
  upstar solve 'nim(4, 6)'
  upstar solve 'kayles(1e40) + dawson(100)'
  upstar solve 'domineering(4, 5)' --first left
  upstar solve 'nim(3, 5, 7)' --all-moves
  upstar solve 'kayles(5, 1e6)' --explain
  upstar solve 'dawson(3, 5, 9)' --misere";

/// A longer position would flood the terminal, and is left to the JSON.
const LONGEST_TEXT: usize = 300;

/// Say who wins a position, and with which move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A position or a sum of them, as in 'nim(4, 6) + kayles(9)'
    position: String,
    /// Answer only for this player moving first
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    first: Option<Side>,
    /// The last player to move loses
    #[arg(long)]
    misere: bool,
    /// List every winning move
    #[arg(long)]
    all_moves: bool,
    #[command(flatten)]
    extras: Extras,
}

/// What to give beside the solution.
#[derive(clap::Args, Default)]
pub(super) struct Extras {
    /// Write a strategy that `upstar verify` can check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Give the reasoning, step by step
    #[arg(long)]
    explain: bool,
}

impl Extras {
    pub(super) const EXPLAINED: Self = Self { certificate: None, explain: true };
}

#[derive(Clone, Copy, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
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
struct Report {
    #[serde(flatten)]
    solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Written>,
    #[serde(flatten)]
    why: Option<Why>,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<Status, Error> {
    let mut question = Question::default();
    (question.first, question.all_moves) = (args.first.map(Into::into), args.all_moves);
    question.misere = args.misere;
    answer(&args.position, question, &args.extras, &mut until_exit(context.calculator()), context)
}

/// Solves a position that may use the calculator's variables, and prints the solution.
pub(super) fn answer(
    position: &str,
    question: Question,
    extras: &Extras,
    calculator: &mut Calculator,
    context: &Context,
) -> Result<Status, Error> {
    let destination = extras.certificate.as_deref().map(Destination::new).transpose()?;
    let mut evidence = Evidence::default();
    (evidence.explanation, evidence.strategy) = (extras.explain, destination.is_some());
    let answer = calculator.answer(position, question, evidence, &context.limits);
    let Answer { solution, explanation, strategy, .. } = answer
        .map_err(|error| Error::in_source(position, &error).after(calculator.engine().nodes()))?;
    let is_cut_short = solution.stopped.is_some()
        || explanation.as_ref().is_some_and(|it| it.stopped.is_some())
        || strategy.as_ref().is_some_and(Result::is_err);
    let certificate = strategy.zip(destination).map(|(it, to)| Written::new(&solution, it, &to));
    let (certificate, why) =
        (certificate.transpose()?, explanation.map(|it| Why::new(it, &solution)));
    context.console.print(&Report { solution, certificate, why })?;
    Ok(if is_cut_short { Status::Limit } else { Status::Answered })
}

/// The solution as it is printed, with no colour.
pub(super) fn plain(solution: Solution) -> String {
    text::plain(&Report { solution, certificate: None, why: None }.to_string())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_solution(f)?;
        self.certificate.iter().try_for_each(|it| it.fmt(f))?;
        self.why.iter().try_for_each(|it| it.fmt(f))
    }
}

impl Report {
    fn write_solution(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Solution { outcome, left, right, value, method, nodes, .. } = &self.solution;
        if let Some(outcome) = outcome {
            let (initial, rest) = outcome.in_words().split_at(1);
            let winner = initial.to_uppercase() + rest;
            let play = if self.solution.misere { "misère " } else { "" };
            writeln!(f, "{STRONG}{winner}{STRONG:#} ({play}outcome {outcome}).")?;
        }
        match (left.as_ref().map(in_words), right.as_ref().map(in_words)) {
            (Some(left), Some(right)) if left == right => writeln!(f, "Whoever starts {left}")?,
            (left, right) => {
                for (player, verdict) in [("Left", left), ("Right", right)] {
                    if let Some(verdict) = verdict {
                        writeln!(f, "Moving first, {player} {verdict}")?;
                    }
                }
            }
        }
        if let Some(stop) = self.solution.stopped {
            writeln!(f, "Not all winning moves were found. {}", text::stopped(stop))?;
        }
        if let Some(value) = value {
            writeln!(f, "  value   {value}")?;
        }
        write!(f, "  method  {}", sense(*method))?;
        if *nodes > 0 {
            write!(f, " ({})", text::counted(*nodes, "position"))?;
        }
        writeln!(f)
    }
}

/// In which sense the position was solved.
fn sense(method: Method) -> String {
    let sense = match method {
        Method::Formula => "a theorem gives the answer, with no search",
        Method::Period => "the nim-values are proved to repeat",
        Method::Quotient => "a proved misère quotient gives the outcome",
        Method::Values => "the value of each part was computed",
        Method::Search => "enough lines of play were followed to prove it",
        Method::Pairing => "the cells pair up, so that the winner can answer every move",
        Method::StrategyStealing => {
            "that argument proves that a winning move exists, but not which"
        }
        _ => return method.to_string(),
    };
    format!("{}: {sense}", method.to_string().replace('_', " "))
}

fn in_words(verdict: &Verdict) -> String {
    let result = match verdict.result {
        Fate::Win => "wins",
        Fate::Draw => "draws, by playing on for ever",
        Fate::Loss => "loses",
    };
    match (verdict.moves.as_deref(), &verdict.best_move) {
        _ if verdict.no_move => "has no move, and so wins.".into(),
        (Some([only]), _) => format!("wins with one move only: {}.", spelt(only)),
        (Some(moves @ [_, ..]), _) => {
            let more = if verdict.more_moves { ", among others" } else { "" };
            let lines: String = moves.iter().map(|it| format!("\n  {}", spelt(it))).collect();
            format!("wins with any of {}{more}:{lines}", text::counted(moves.len() as u64, "move"))
        }
        (_, Some(best)) => format!("{result}: {}.", spelt(best)),
        (_, None) => format!("{result}."),
    }
}

fn spelt(Move { words, to, .. }: &Move) -> String {
    let says_all = words.strip_prefix("move to ") == Some(to);
    let words = format!("{STRONG}{}{STRONG:#}", text::shortened(words, LONGEST_TEXT));
    if says_all || to.len() > LONGEST_TEXT { words } else { format!("{words}, leaving {to}") }
}
