//! A list of graphs in graph6, and their positions in one game.
//!
//! Graphs share no positions, so each thread takes the next graph as soon as it is free.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use upstar_base::{Error, Limits, Progress, closest};
use upstar_games::rules::graph::Graph6;

use super::judge::Judge;
use super::{Kept, Shard, SweepError, digests};
use crate::engine::{Engine, Erased, Part};
use crate::lang::Function;

/// A round lasts this long, and then its rows are passed on.
const ROUND: Duration = Duration::from_millis(100);
/// Threads wait for each other after a round, so it has at least this many graphs for each.
const LEAST_A_THREAD: u64 = 8;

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

    /// Examines a round of graphs from `first` on, and adds those that pass to `kept`. It gives the
    /// number before which all are done, and the error of that graph if it has one.
    pub(super) fn round(
        &self,
        first: u64,
        shard: Shard,
        judges: &mut [Judge],
        limits: &Limits,
        kept: &mut Vec<Kept>,
    ) -> (u64, Option<SweepError>) {
        let (started, least) = (Instant::now(), first + LEAST_A_THREAD * judges.len() as u64);
        let (next, end, results) =
            (AtomicU64::new(first), AtomicU64::new(self.count()), Mutex::new(Vec::new()));
        let work = |thread: usize, judge: &mut Judge| {
            while next.load(Relaxed) < least || started.elapsed() < ROUND {
                let number = next.fetch_add(1, Relaxed);
                if number >= end.load(Relaxed) {
                    break;
                }
                if !shard.holds(number) {
                    continue;
                }
                let board = self.position(number, &mut judge.engine);
                let passed =
                    board.and_then(|board| judge.examine(&board, || self.line(number).into()));
                if passed.is_err() {
                    end.fetch_min(number, Relaxed);
                }
                let passed = passed.transpose().map(|passed| (number, thread, passed));
                results.lock().expect("a push does not panic").extend(passed);
                if thread == 0 {
                    let total = Some(self.count());
                    limits.report(|| Progress::new("graphs", number, total, String::new()));
                }
            }
        };
        let (own, others) = judges.split_first_mut().expect("a sweep has a judge");
        match limits.pool() {
            Some(pool) => pool.in_place_scope(|scope| {
                (1..).zip(others).for_each(|(thread, judge)| {
                    let work = &work;
                    scope.spawn(move |_| work(thread, judge));
                });
                work(0, own);
            }),
            None => work(0, own),
        }
        let mut results = results.into_inner().expect("a push does not panic");
        results.sort_unstable_by_key(|&(number, ..)| number);
        for (number, judge, passed) in results {
            match passed {
                Ok((value, rank)) => kept.push(Kept { number, rank, value, judge }),
                Err(error) => return (number, Some(error)),
            }
        }
        (next.into_inner().min(self.count()), None)
    }

    /// A token starts on vertex 0.
    fn position(&self, number: u64, engine: &mut Engine) -> Result<Erased, SweepError> {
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

/// The game on graphs with this name.
pub(super) fn graph_game(name: &str) -> Result<&'static Function, Error> {
    let function = Function::named(&name.replace('-', "_")).ok();
    function.filter(|function| function.is_graph_game()).ok_or_else(|| {
        let names =
            Vec::from_iter(Function::all().filter(|f| f.is_graph_game()).map(Function::name));
        let help = match closest(name, names.iter().copied()) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the games on graphs are {}", names.join(", ")),
        };
        Error::new(format!("`{name}` is not a game on graphs")).with_help(help)
    })
}
