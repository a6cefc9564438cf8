//! `upstar sweep GAME`: every board of one size, or every graph of a list.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use upstar::sweep::{BoardRow, Boards, Kept, SweepError};
use upstar::{Dyadic, Stop};

use super::format::Row;
use super::sink::Sink;
use super::{Ending, SweepArgs};
use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::input::InputLines;
use crate::quantity;
use crate::status::Status;
use crate::text::{self, FAINT, STRONG, counted, grouped};

/// The text shortens a longer value.
const LONGEST_VALUE: usize = 60;

#[derive(clap::Args)]
#[group(id = "boards")]
#[command(next_help_heading = "Options of `sweep GAME`")]
pub(super) struct BoardFlags {
    /// Rows and columns, as in 4x5, or the length of a strip
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<[usize; 2]>,
    /// A file with one graph a line in graph6, or `-` for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "connected"])]
    graphs: Option<PathBuf>,
    /// Only boards whose cells in play form one region
    #[arg(long)]
    connected: bool,
    /// Keep a board if this is true of `board`; may be repeated
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filters: Vec<String>,
    /// Rank by this number, highest first: an expression in `board`, or a function's name
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    rank: Option<String>,
    /// Show this many boards in the summary
    #[arg(long, value_name = "K", value_parser = quantity::count, default_value = "10")]
    top: u64,
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or(("1", text));
    let side = |text: &str| text.trim().parse().map_err(|_| "write rows and columns like 4x5");
    Ok([side(rows)?, side(columns)?])
}

impl Row for BoardRow {
    const COLUMNS: &str = "number board value rank";
    const TEXTS: &str = "board value rank";
}

pub(super) fn run(args: &SweepArgs, context: &Context) -> Result<Status, CliError> {
    let mut boards = until_exit(prepare(args, context)?);
    let mut top = Top { most: args.boards.top, seen: 0, ranked: 0, rows: BTreeMap::new() };
    let (family, mut last) = (args.boards.describe(&boards), None);
    let mut sink = Sink::open(&family, args, context, |row: &BoardRow| {
        if top.admits(row.rank()) {
            top.insert(row.clone());
        }
        last.replace(row.number) < Some(row.number) && args.shard.holds(row.number)
    })?;
    if let Some(number) = last {
        boards.skip_through(number);
    }

    let mut kept = Vec::new();
    let ended = loop {
        let advanced = boards.advance(&mut kept);
        let passed_on =
            kept.drain(..).try_for_each(|board| pass_on(board, &mut boards, &mut top, &mut sink));
        let goes_on = sink.flush().is_continue();
        match passed_on.map_err(SweepError::from).and(advanced) {
            Ok(true) if goes_on => {}
            ended => break ended,
        }
    };
    let resumed = sink.finish()?;
    let stopped = match ended {
        Ok(_) => None,
        Err(SweepError::Stopped(stop)) => Some(stop),
        Err(SweepError::Expression { text, board, error }) => {
            return Err(
                CliError::in_source(&text, &error).about(format!("when `board` is {board}"))
            );
        }
        Err(SweepError::Graph { graph, error }) => {
            return Err(CliError::from(error).about(format!("on the graph {graph}")));
        }
        Err(error) => return Err(CliError::new(error)),
    };
    let summary = BoardSummary {
        game: boards.game(),
        size: args.boards.size,
        // A stop may come before the boards in the file have all been counted again.
        examined: boards.examined().max(top.seen),
        kept: top.seen,
        unranked: boards.rank_text().map(|_| top.seen - top.ranked),
        top: top.rows.into_values().collect(),
        ending: Ending::new(args, resumed, stopped),
    };
    context.console.print(&summary)?;
    Ok(Status::of(summary.ending.stopped))
}

fn prepare(args: &SweepArgs, context: &Context) -> Result<Boards, CliError> {
    let (flags, game, limits) = (&args.boards, &args.family, &context.limits);
    let boards = match &flags.graphs {
        Some(path) => Boards::of_graphs(game, read_graphs(path, context)?, limits),
        None => Boards::new(game, flags.size.unwrap_or([1, 1]), limits),
    }?;
    if flags.graphs.is_none() && flags.size.is_none() {
        return Err(CliError::new("which boards?").help("give --size, as in 4x5"));
    }
    let mut boards = boards.with_shard(args.shard).with_connected(flags.connected);
    for filter in &flags.filters {
        boards.add_filter(filter).map_err(|error| CliError::in_source(filter, &error))?;
    }
    if let Some(rank) = &flags.rank {
        boards.set_rank(rank).map_err(|error| CliError::in_source(rank, &error))?;
    }
    Ok(boards)
}

/// The whole list, since a file of rows names it by a digest.
fn read_graphs(path: &Path, context: &Context) -> Result<String, CliError> {
    let mut lines = InputLines::open((path != "-").then_some(path), context.memory)?;
    let mut text = String::new();
    while let Some(line) = lines.next(&context.limits)? {
        context.limits.check()?;
        context.console.bar.show("graphs read", lines.number as u64, None, "");
        text.extend([&line, "\n"]);
    }
    Ok(text)
}

/// A board is made into text only if somebody is to read it.
fn pass_on(kept: Kept, boards: &mut Boards, top: &mut Top, sink: &mut Sink) -> Result<(), Stop> {
    let is_top = top.admits(kept.rank.clone());
    if is_top || sink.wants_rows() {
        let row = boards.row(&kept)?;
        sink.push(&row);
        if is_top {
            top.insert(row);
        }
    }
    Ok(())
}

impl BoardFlags {
    /// All that decides the rows. Files hold this text, so it must not change.
    fn describe(&self, boards: &Boards) -> String {
        let quoted =
            |text: &str| format!("'{}'", text.trim().replace('\n', "\\n").replace('\r', "\\r"));
        let mut words = vec![boards.game_text().to_owned()];
        words.extend(self.size.map(|[rows, columns]| format!("--size {rows}x{columns}")));
        words.extend(boards.graphs_digest().map(|digest| format!("--graphs {digest}")));
        words.extend(self.connected.then(|| "--connected".into()));
        words.extend(boards.filter_texts().map(|filter| format!("--where {}", quoted(filter))));
        words.extend(boards.rank_text().map(|rank| format!("--rank {}", quoted(rank))));
        words.join(" ")
    }
}

/// The boards of highest rank, and among equals the earliest. Those with no rank come last.
struct Top {
    most: u64,
    seen: u64,
    ranked: u64,
    rows: BTreeMap<(Reverse<Option<Dyadic>>, u64), BoardRow>,
}

impl Top {
    /// Counts the next board, and says whether it belongs here.
    fn admits(&mut self, rank: Option<Dyadic>) -> bool {
        self.seen += 1;
        self.ranked += u64::from(rank.is_some());
        let last = self.rows.last_key_value();
        self.seen <= self.most || last.is_some_and(|((Reverse(lowest), _), _)| rank > *lowest)
    }

    fn insert(&mut self, row: BoardRow) {
        self.rows.insert((Reverse(row.rank()), row.number), row);
        if self.rows.len() as u64 > self.most {
            self.rows.pop_last();
        }
    }
}

#[derive(Serialize)]
struct BoardSummary {
    game: &'static str,
    /// `None` in a sweep of graphs.
    size: Option<[usize; 2]>,
    examined: u64,
    kept: u64,
    /// The kept boards whose rank is not a number, in a sweep that has ranks.
    unranked: Option<u64>,
    top: Vec<BoardRow>,
    #[serde(flatten)]
    ending: Ending,
}

impl fmt::Display for BoardSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.size.is_some() { "board" } else { "graph" };
        let part = if self.ending.stopped.is_some() { "unfinished, after " } else { "" };
        let count = format!("{part}{STRONG}{}{STRONG:#}", counted(self.examined, noun));
        match self.size {
            Some([rows, columns]) => {
                write!(f, "{} {rows}x{columns}: {count} up to symmetry", self.game)?
            }
            None => write!(f, "{}: {count}", self.game)?,
        }
        if self.kept < self.examined {
            write!(f, ", {} kept", grouped(self.kept))?;
        }
        writeln!(f, ".")?;
        if let Some(count @ 1..) = self.unranked {
            let boards = counted(count, noun);
            writeln!(f, "Ranked last, since the rank is not a number: {boards}.")?;
        }
        if self.ending.stopped.is_some() && self.unranked.is_some() && !self.top.is_empty() {
            writeln!(f, "These rank highest so far:")?;
        }
        let ranks = self.top.iter().filter_map(|row| row.rank.as_ref().map(String::len)).max();
        let width = self.top.iter().map(|row| row.board.len()).fold(noun.len(), usize::max);
        let line = |rank: &str, board: &str, value: &str| {
            let rank = ranks.map(|width| format!("{rank:>0$}  ", width.max("rank".len())));
            format!("{}{board:width$}  {value}", rank.unwrap_or_default())
        };
        if !self.top.is_empty() {
            writeln!(f, "{FAINT}{}{FAINT:#}", line("rank", noun, "value"))?;
        }
        for row in &self.top {
            let value = text::shortened(&row.value, LONGEST_VALUE);
            writeln!(f, "{}", line(row.rank.as_deref().unwrap_or("-"), &row.board, &value))?;
        }
        self.ending.fmt(f)
    }
}
