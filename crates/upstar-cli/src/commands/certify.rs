//! `upstar solve --certificate`: a strategy that `verify` can replay.

use std::fmt;

use serde::Serialize;
use upstar::limits::Stop;
use upstar::position::{PlainRules, Solution, Strategy, Verdict};
use upstar::value::{Fate, Player};
use upstar_check::Certificate;
use upstar_check::strategy::{self, Entry, Game, Graph, Part, Side, StrategyCertificate};

use crate::error::Error;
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
    ) -> Result<Self, Error> {
        let strategy = match strategy {
            Ok(strategy) => strategy,
            Err(stopped) => return Ok(Self::Not { stopped }),
        };
        let positions = strategy.positions.len() as u64;
        destination.write_certificate(&Certificate::Strategy(certificate(solution, strategy)?))?;
        Ok(Self::Whole { file: destination.name(), positions })
    }
}

fn certificate(solution: &Solution, strategy: Strategy) -> Result<StrategyCertificate, Error> {
    let parts = strategy.parts.into_iter().map(|it| Ok(Part::new(game(it.rules)?, it.is_negative)));
    let positions = strategy.positions.into_iter().map(|position| {
        let mut entry = Entry::new(position.at);
        match strategy.is_impartial {
            true => entry.either = position.left,
            false => (entry.left, entry.right) = (position.left, position.right),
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
        PlainRules::Graph(plain) => {
            let mut graph = Graph::new(plain.vertices);
            plain
                .arcs
                .into_iter()
                .for_each(|it| graph.add_arc(it.tail, it.head, it.owner.map(side)));
            Game::Graph(graph)
        }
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

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole { file, positions } => {
                writeln!(
                    f,
                    "Wrote a strategy of {} to {file}.",
                    text::counted(*positions, "position")
                )
            }
            Self::Not { stopped } => {
                writeln!(f, "No certificate was written. {}", text::stopped(*stopped))
            }
        }
    }
}
