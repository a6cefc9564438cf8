//! `upstar sweep`: a whole family of codes, boards or graphs.

mod boards;
mod format;
mod in_order;
mod journal;
mod list;
mod octal;
mod sink;

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use upstar::Stop;
use upstar::sweep::Shard;

use crate::context::Context;
use crate::error::CliError;
use crate::status::Status;
use crate::text::{self, grouped};

const EXAMPLES: &str = "\
Examples:
  upstar sweep octal --digits 4 --limit 1000
  upstar sweep octal --file codes.txt --limit 1e9 --member-timeout 10s --output codes.csv
  upstar sweep octal --digits 4 --budget 2h --output hunt.jsonl
  upstar sweep domineering --size 4x5 --connected --rank temperature
  upstar sweep clobber --size 3x3 --where 'board > 0' --shard 2/8 --output part-2.jsonl
  geng -c 8 | upstar sweep snort --graphs - --rank temperature";

/// Go through every octal code of some length, every board of some size, or a list of graphs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SweepArgs {
    #[arg(help = families())]
    family: String,
    /// Write the rows to a .jsonl or .csv file, and resume from those that it holds
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take only share I of N, with I from 1
    #[arg(long, value_name = "I/N", default_value_t)]
    shard: Shard,
    #[command(flatten)]
    octal: octal::OctalFlags,
    #[command(flatten)]
    boards: boards::BoardFlags,
}

fn families() -> String {
    let [grids, strips, graphs] = upstar::sweep::game_names().map(|names| names.join(", "));
    format!(
        "`octal`; a game on a grid: {grids}; a strip: {strips}; a pattern_game(…) whose board lists \
         the letters; or one on graphs: {graphs}"
    )
}

pub(crate) fn run(args: &SweepArgs, context: &Context) -> Result<Status, CliError> {
    match args.family.eq_ignore_ascii_case("octal") {
        true => octal::run(args, context),
        false => boards::run(args, context),
    }
}

/// How a sweep ended. It closes the summary of every family.
#[derive(Serialize)]
struct Ending {
    shard: String,
    output: Option<String>,
    /// The rows that the output held already.
    resumed: u64,
    stopped: Option<Stop>,
}

impl Ending {
    fn new(args: &SweepArgs, resumed: u64, stopped: Option<Stop>) -> Self {
        let output = args.output.as_ref().map(|path| path.display().to_string());
        Self { shard: args.shard.to_string(), output, resumed, stopped }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shard != Shard::default().to_string() {
            writeln!(f, "This is shard {} alone.", self.shard)?;
        }
        match (&self.output, self.resumed) {
            (Some(name), 0) => writeln!(f, "The rows are in {name}.")?,
            (Some(name), rows) => {
                writeln!(f, "The rows are in {name}, which held {} already.", grouped(rows))?;
            }
            (None, _) => {}
        }
        match (self.stopped, &self.output) {
            (Some(stop), Some(_)) => {
                writeln!(f, "{} The same command resumes.", text::stopped(stop))
            }
            (Some(stop), None) => writeln!(f, "{}", text::stopped(stop)),
            (None, _) => Ok(()),
        }
    }
}
