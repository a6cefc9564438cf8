//! `upstar census`: what reducing costs against deciding, over the forms on a pool.

use std::fmt;

use serde::Serialize;
use upstar::Stop;
use upstar::cost::census::{Census, CensusError, DearForm, Pool, Sample, Totals};

use crate::context::Context;
use crate::error::CliError;
use crate::quantity;
use crate::status::Status;
use crate::text::{self, FAINT, MARKED, STRONG, grouped};

/// The characters that the pool or a form may take in text.
const LONGEST_LIST: usize = 76;
const HEADINGS: &str =
    "width forms values decide reduce ratio differences comparisons free compared steps";

const EXAMPLES: &str = "\
Examples:
  upstar census --day 1
  upstar census --pool '0, 1, -1, 2'
  upstar census --day 2 --width 3
  upstar census --day 2 --width 8 --sample 1e5 --seed 1";

/// Count what reducing a form costs against deciding it, over the forms on a pool of values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("source").args(["day", "pool"]).required(true))]
pub(crate) struct CensusArgs {
    /// Take options from the values born by day D, up to 3
    #[arg(long, value_name = "D", value_parser = quantity::count)]
    day: Option<u64>,
    /// Take options from these values, as in '0, 1, -1, *'
    #[arg(long, value_name = "VALUES")]
    pool: Option<String>,
    /// Count only the forms with exactly W options
    #[arg(long, value_name = "W", value_parser = quantity::count)]
    width: Option<u64>,
    /// Count N forms drawn at random, and not all of them
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    sample: Option<u64>,
    /// The same seed draws the same forms [default: 0]
    #[arg(long, value_name = "S", value_parser = quantity::count, requires = "sample")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct CensusReport<'a> {
    pool: &'a [String],
    population: String,
    sample: Option<Sample>,
    #[serde(flatten)]
    all: CensusRow,
    by_width: Vec<CensusRow>,
    dearest: Vec<DearForm>,
    stopped: Option<Stop>,
}

#[derive(Serialize)]
struct CensusRow {
    width: Option<usize>,
    #[serde(flatten)]
    totals: Totals,
    ratio: Option<f64>,
}

pub(crate) fn run(args: &CensusArgs, context: &Context) -> Result<Status, CliError> {
    if args.sample == Some(0) {
        return Err(CliError::new("a sample needs at least one form").help("try --sample 1000"));
    }
    let size = |count| usize::try_from(count).unwrap_or(usize::MAX);
    let pool = match (&args.pool, args.day) {
        (Some(values), _) => read_pool(values, context)?,
        (None, day) => Pool::born_by(day.map_or(0, size), &context.limits)
            .map_err(|error| args.refusal(error))?,
    };
    let width = args.width.map(size);
    let sample = args.sample.map(|size| Sample::new(size, args.seed.unwrap_or(0)));
    let census =
        pool.census(width, sample, &context.limits).map_err(|error| args.refusal(error))?;
    let report = CensusReport::new(&pool, width, sample, census);
    context.console.print(&report)?;
    Ok(Status::of(report.stopped))
}

fn read_pool(values: &str, context: &Context) -> Result<Pool, CliError> {
    context.calculator().pool(&format!("[{values}]"), &context.limits).map_err(|error| {
        // The user typed no brackets.
        let span = error.span().unwrap_or(0..usize::MAX);
        let [start, end] =
            [span.start, span.end].map(|place| place.saturating_sub(1).min(values.len()));
        let failure = CliError::from(error).at(values, start..end);
        match failure.stop().is_none() && !values.contains(',') && values.trim().contains(' ') {
            true => failure.help("put commas between the values, as in --pool '0, 1, *'"),
            false => failure,
        }
    })
}

/// The first names that fit in a line, each whole.
fn first_names(names: &[String]) -> String {
    let mut room = LONGEST_LIST;
    let fits =
        |name: &&String| room.checked_sub(name.len() + 2).inspect(|&left| room = left).is_some();
    let mut shown: Vec<_> = names.iter().take_while(fits).map(String::as_str).collect();
    shown.extend((shown.len() < names.len()).then_some("…"));
    shown.join(", ")
}

impl CensusArgs {
    fn refusal(&self, error: CensusError) -> CliError {
        CliError::new(error).help(match error {
            CensusError::Stopped(stop) => return stop.into(),
            CensusError::Width(_) => "lower --width",
            CensusError::TooMany if self.sample.is_some() => "lower --sample",
            CensusError::TooMany => {
                "count narrow forms with --width 2, or draw some with --sample 1000"
            }
            _ => "give a --day from 0 to 3, or list the values with --pool",
        })
    }
}

impl CensusRow {
    fn new(width: Option<usize>, totals: Totals) -> Self {
        Self { width, ratio: totals.ratio(), totals }
    }

    fn cells(&self) -> Vec<String> {
        let totals = &self.totals;
        let mut cells = vec![self.width.map_or("all".into(), |width| width.to_string())];
        cells.extend([totals.forms, totals.values, totals.decide, totals.reduce].map(grouped));
        cells.push(format!("{:.2}", self.ratio.unwrap_or(0.0)));
        cells.extend([totals.differences, totals.comparisons, totals.free].map(grouped));
        cells.extend([totals.engine_comparisons, totals.engine_steps].map(grouped));
        cells
    }
}

impl<'a> CensusReport<'a> {
    fn new(pool: &'a Pool, width: Option<usize>, sample: Option<Sample>, census: Census) -> Self {
        let rows =
            census.by_width.into_iter().map(|(width, totals)| CensusRow::new(Some(width), totals));
        Self {
            pool: pool.names(),
            population: census.population.to_string(),
            sample,
            all: CensusRow::new(width, census.totals),
            by_width: rows.collect(),
            dearest: census.dearest,
            stopped: census.stopped,
        }
    }

    fn write_headline(&self, f: &mut fmt::Formatter<'_>, ratio: f64) -> fmt::Result {
        let about = if self.sample.is_some() { "about " } else { "" };
        let is_partial = self.stopped.is_some() && self.sample.is_none();
        let start = if is_partial { "On the forms counted so far, reducing" } else { "Reducing" };
        let times = format!("{STRONG}{about}{ratio:.2} times{STRONG:#}");
        writeln!(f, "{start} costs {times} as much as deciding.")?;
        let values = text::counted(self.pool.len() as u64, "value");
        writeln!(f, "Pool of {values}: {}", first_names(self.pool))?;
        let forms = text::counted(self.all.totals.forms, "form");
        let width = self.all.width.map(|width| format!(" of width {width}")).unwrap_or_default();
        let population = text::grouped(&self.population);
        let population = text::shortened(&population, LONGEST_LIST / 2);
        match (self.sample, self.stopped) {
            (Some(Sample { seed, .. }), _) => writeln!(
                f,
                "{MARKED}A sample{MARKED:#}: {forms}{width}, drawn from {population} with seed {seed}."
            ),
            (None, Some(_)) => writeln!(
                f,
                "Only the first {forms}{width}, of {population}: the ratio is no estimate of the whole."
            ),
            (None, None) => writeln!(f, "Every form{width} is counted."),
        }
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.all.width.is_none().then_some(&self.all);
        let mut lines = vec![HEADINGS.split(' ').map(String::from).collect()];
        lines.extend(self.by_width.iter().chain(total).map(CensusRow::cells));
        write_columns(f, &lines)?;
        writeln!(f, "\nDecide and reduce count positions, as the textbook visits them.")?;
        writeln!(f, "Compared and steps count what upstar itself did to reduce the same forms.")
    }

    fn write_dearest(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{FAINT}decide     reduce  dearest forms{FAINT:#}")?;
        self.dearest.iter().try_for_each(|costly| {
            let [decide, reduce] = [costly.decide, costly.reduce].map(grouped);
            writeln!(f, "{decide:>6}  {reduce:>9}  {}", text::shortened(&costly.form, LONGEST_LIST))
        })
    }
}

/// Columns set flush right, under a line of headings.
fn write_columns(f: &mut fmt::Formatter<'_>, lines: &[Vec<String>]) -> fmt::Result {
    let widest = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let widths: Vec<_> = (0..lines[0].len()).filter_map(widest).collect();
    let mut lines = lines.iter().map(|line| {
        let cells = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}"));
        cells.collect::<Vec<_>>().join("  ")
    });
    writeln!(f, "\n{FAINT}{}{FAINT:#}", lines.next().unwrap_or_default())?;
    lines.try_for_each(|line| writeln!(f, "{line}"))
}

impl fmt::Display for CensusReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.all.ratio {
            Some(ratio) => {
                self.write_headline(f, ratio)?;
                self.write_table(f)?;
                self.write_dearest(f)?;
            }
            None => writeln!(f, "No form was counted.")?,
        }
        text::write_stopped(f, self.stopped)
    }
}
