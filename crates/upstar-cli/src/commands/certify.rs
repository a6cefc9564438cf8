//! `upstar solve --certificate`: a solution, with a strategy that `verify` can replay.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use upstar::limits::Stop;
use upstar::position::{PlainRules, Question, Solution, Strategy, Verdict};
use upstar::value::{Fate, Player};
use upstar_check::Certificate;
use upstar_check::strategy::{self, Entry, Game, Part, Side, StrategyCertificate};

use super::solve;
use crate::context::Context;
use crate::error::Error;
use crate::files::Destination;
use crate::status::Status;
use crate::text;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    solution: solve::Report,
    certificate: Written,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Written {
    Whole { file: String, positions: u64 },
    Not { stopped: Stop },
}

pub(super) fn run(
    position: &str,
    question: Question,
    file: &Path,
    context: &Context,
) -> Result<Status, Error> {
    let destination = Destination::new(file)?;
    let certified = context.calculator().certify(position, question, &context.limits);
    let (solution, strategy) = certified.map_err(|error| Error::in_source(position, &error))?;
    let is_whole = solution.stopped.is_none() && strategy.is_ok();
    let certificate = match strategy {
        Ok(strategy) => {
            let positions = strategy.positions.len() as u64;
            let json = Certificate::Strategy(certificate(&solution, strategy)?).to_json();
            destination.write(|out| writeln!(out, "{json}"))?;
            Written::Whole { file: destination.name(), positions }
        }
        Err(stopped) => Written::Not { stopped },
    };
    context.console.print(&Report { solution: solve::Report(solution), certificate })?;
    Ok(if is_whole { Status::Answered } else { Status::Limit })
}

fn certificate(solution: &Solution, strategy: Strategy) -> Result<StrategyCertificate, Error> {
    let parts =
        strategy.parts.into_iter().map(|(rules, negative)| Ok(Part::new(game(rules)?, negative)));
    let positions = strategy.positions.into_iter().map(|position| {
        let mut entry = Entry::new(position.at);
        match strategy.is_impartial {
            true => entry.either = position.moves[0],
            false => [entry.left, entry.right] = position.moves,
        }
        entry
    });
    let mut claim =
        StrategyCertificate::new(parts.collect::<Result<_, Error>>()?, positions.collect());
    claim.misere = solution.misere;
    (claim.left, claim.right) =
        (solution.left.as_ref().map(fate), solution.right.as_ref().map(fate));
    Ok(claim)
}

fn game(rules: PlainRules) -> Result<Game, Error> {
    let side = |player: Player| player.pick(Side::Left, Side::Right);
    Ok(match rules {
        PlainRules::Heaps(rules) => Game::Heaps(rules.to_string()),
        PlainRules::Domineering => Game::Domineering,
        PlainRules::Cram => Game::Cram,
        PlainRules::Graph(arcs) => Game::Graph(
            arcs.into_iter().map(|(tail, head, owner)| (tail, head, owner.map(side))).collect(),
        ),
        _ => return Err(Error::new("the checker does not know this game")),
    })
}

fn fate(verdict: &Verdict) -> strategy::Fate {
    match verdict.result {
        Fate::Win => strategy::Fate::Win,
        Fate::Draw => strategy::Fate::Draw,
        Fate::Loss => strategy::Fate::Loss,
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solution.fmt(f)?;
        match &self.certificate {
            Written::Whole { file, positions } => {
                writeln!(
                    f,
                    "Wrote a strategy of {} to {file}.",
                    text::counted(*positions, "position")
                )
            }
            Written::Not { stopped } => {
                writeln!(f, "No certificate was written. {}", text::stopped(*stopped))
            }
        }
    }
}
