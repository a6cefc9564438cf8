//! A list of graphs in graph6, and their positions in one game.

use std::ops::Range;

use upstar_base::{Error, Limits, closest};
use upstar_games::catalogue::{self, Topic};
use upstar_games::rules::graph::Graph6;

use super::{SweepError, digests};
use crate::engine::{Engine, Erased, Part};
use crate::lang::Function;

/// The graphs are numbered from 0, in the order of their lines.
pub(super) struct Graphs {
    pub(super) game: &'static Function,
    text: String,
    lines: Vec<Range<usize>>,
}

impl Graphs {
    /// The syntax of every line is checked here, so that a long sweep does not end at a damaged one.
    pub(super) fn new(game: &str, text: String, limits: &Limits) -> Result<Self, Error> {
        let (game, mut lines) = (graph_game(game)?, Vec::new());
        for (index, line) in text.lines().enumerate() {
            limits.check()?;
            for line in line.split('\r').map(|line| line.trim_start_matches('\u{feff}').trim()) {
                if line.is_empty() {
                    continue;
                }
                let graph = Graph6::new(line).map_err(|error| {
                    Error::new(format!("line {}: {}", index + 1, error.message))
                        .with_help(error.help)
                })?;
                let start = graph.text.as_ptr().addr() - text.as_ptr().addr();
                limits.reserve(&mut lines, 1)?;
                lines.push(start..start + graph.text.len());
            }
        }
        if lines.is_empty() {
            return Err(Error::new("there are no graphs").with_help("give one a line, in graph6"));
        }
        Ok(Self { game, text, lines })
    }

    pub(super) fn count(&self) -> u64 {
        self.lines.len() as u64
    }

    pub(super) fn line(&self, number: u64) -> &str {
        &self.text[self.lines[number as usize].clone()]
    }

    pub(super) fn digest(&self) -> String {
        digests::of_text((0..self.count()).map(|number| format!("{}\n", self.line(number))))
    }

    /// A token starts on vertex 0.
    pub(super) fn position(&self, number: u64, engine: &mut Engine) -> Result<Erased, SweepError> {
        // Graphs share no positions, so the table of the last is of no more use.
        engine.forget();
        let line = self.line(number);
        let failure = |error: Error| match error.stop() {
            Some(stop) => SweepError::Stopped(stop),
            None => SweepError::Graph { graph: line.into(), error },
        };
        // Our own notation is unambiguous, whereas `Bg` is also a Hackenbush stalk.
        let graph = Graph6::new(line).expect("it was checked").graph(engine.store.limits());
        let text = graph.map_err(|error| failure(error.into()))?.text();
        let arguments: &[&str] = if self.game.takes_start() { &[&text, "0"] } else { &[&text] };
        let position = self.game.position_of(arguments, engine).map_err(failure)?;
        match (&position.0[..], position.why_no_value()) {
            (_, Some(reason)) => Err(failure(Error::new(format!("it has no value: {reason}")))),
            ([Part::Game(game)], None) => Ok(game.position.clone()),
            _ => unreachable!("a game on a graph is one part"),
        }
    }
}

pub(super) fn names() -> Vec<&'static str> {
    catalogue::all().filter(|game| game.topic == Topic::Graphs).map(|game| game.name).collect()
}

/// The game on graphs with this name.
pub(super) fn graph_game(name: &str) -> Result<&'static Function, Error> {
    let function = Function::named(&name.replace('-', "_")).ok();
    function.filter(|function| function.is_graph_game()).ok_or_else(|| {
        let names = names();
        let help = match closest(name, names.iter().copied()) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the games on graphs are {}", names.join(", ")),
        };
        Error::new(format!("`{name}` is not a game on graphs")).with_help(help)
    })
}
