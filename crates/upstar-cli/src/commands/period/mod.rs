//! `upstar period`: finds and proves the period of a heap game.

mod price;

use std::path::PathBuf;
use std::{fmt, io};

use serde::Serialize;
use upstar::heap::Run;
use upstar::{Limits, PeriodSearch, Stop};
use upstar_requests::certify;
use upstar_requests::period::{Keys, PeriodStatus, table};
use upstar_requests::table::{MARK, TextTable};

use self::price::PriceReport;
use super::sequence::RunStatistics;
use crate::context::Context;
use crate::error::CliError;
use crate::files::Destination;
use crate::picture::{PictureFile, Plotted};
use crate::rules::GivenRules;
use crate::status::Status;
use crate::text::{self, MARKED, counted, grouped};
use crate::{checkpoint, quantity, rules};

/// No theorem can prove the period of a game that a function defines, so its search needs an end.
const USUAL_LIMIT: u64 = 1_000;

const EXAMPLES: &str = "\
Examples:
  upstar period kayles
  upstar period 0.16 --certificate proof.json
  upstar period 0.47 --cost --against 0.137
  upstar period 0.6 --limit 1e6
  upstar period 0.106 --checkpoint run-106";

/// Find and prove the least period of a heap game's nim-values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PeriodArgs {
    #[arg(help = rules::HELP)]
    rules: String,
    /// Give up after heap N [default: run until proved or stopped; for a function, 1000, or 200 if it is partizan]
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    limit: Option<u64>,
    /// Write a proved period to a file that `upstar verify` checks
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Plot the values with the period, to a .svg or .tex (TikZ) file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Count the operations that reach the period, and those that prove it
    #[arg(long)]
    cost: bool,
    /// Compare the cost of the proof with that of another game's
    #[arg(long, value_name = "RULES", requires = "cost")]
    against: Option<String>,
    #[command(flatten)]
    checkpoint: checkpoint::CheckpointFlags,
}

#[derive(Serialize)]
struct PeriodReport {
    #[serde(flatten)]
    keys: Keys,
    certificate: Option<String>,
    #[serde(flatten)]
    plotted: Option<Plotted>,
    stopped: Option<Stop>,
    #[serde(flatten)]
    extent: Option<RunStatistics>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<PriceReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heap_in_doubt: Option<u64>,
    #[serde(skip)]
    wants_certificate: bool,
    /// Whether more heaps could bring a proof.
    #[serde(skip)]
    provable: bool,
    #[serde(skip)]
    table: Option<TextTable>,
}

pub(crate) fn run(args: &PeriodArgs, context: &Context) -> Result<Status, CliError> {
    let mut rules = GivenRules::read(&args.rules, context)?;
    rules.refuse_flags(&[
        ("--certificate", args.certificate.is_some()),
        ("--cost", args.cost),
        ("--checkpoint", args.checkpoint.is_given()),
    ])?;
    if let GivenRules::Defined(game) = &mut rules
        && game.is_partizan()
    {
        if args.plot.is_some() {
            return Err(CliError::new("--plot does not take a partizan game here")
                .help("`upstar sequence` plots its values"));
        }
        return super::partizan_heaps::period(game, args.limit, context);
    }
    let limit = args.limit.or(matches!(rules, GivenRules::Defined(_)).then_some(USUAL_LIMIT));
    let run = Run::new(rules.for_nim_values(limit.unwrap_or(0), context)?).with_simd(context.simd);
    let other = args.against.as_deref().map(rules::parse).transpose()?;
    let destination = args.certificate.as_deref().map(Destination::new).transpose()?;
    let picture = args.plot.as_deref().map(PictureFile::new).transpose()?;
    let (mut run, folder) = args.checkpoint.attach(run, args.limit, context)?;

    let search = run.find_period(limit, &context.limits);
    let saved = checkpoint::save(folder, &run);
    let mut report = PeriodReport::new(&run, &search, destination.is_some(), &context.limits);
    if let Some(destination) = destination
        && let Some(period) = search.period
        && let Some(certificate) = certify::period(&run, &period, &context.limits)
    {
        destination.write_certificate(&certificate)?;
        report.certificate = Some(destination.name());
    }
    let plot =
        |file: PictureFile| file.plot(&run, search.checked_to, search.period, &context.limits);
    report.plotted = picture.map(plot).transpose()?;
    let unplotted = report.plotted.as_ref().and_then(|plotted| plotted.stopped);
    report.stopped = report.stopped.or(unplotted);
    if args.cost {
        let other = other.map(|rules| {
            let mut run = Run::new(rules.clone()).with_simd(context.simd);
            let search = run.find_period(args.limit, &context.limits);
            report.stopped = report.stopped.or(search.stopped);
            (rules, search.period)
        });
        let other = other.as_ref().map(|(rules, period)| (rules, *period));
        report.cost = Some(PriceReport::new((run.rules(), search.period), other));
    }
    context.console.print(&report)?;
    saved.tell(search.stopped, context.console)?;
    let lacks_unit = report.cost.as_ref().is_some_and(PriceReport::lacks_unit);
    let is_proved = report.keys.status == PeriodStatus::Proved;
    let is_answered = is_proved && !lacks_unit && unplotted.is_none();
    Ok(if is_answered { Status::Answered } else { Status::Limit })
}

impl PeriodReport {
    fn new(run: &Run, search: &PeriodSearch, wants_certificate: bool, limits: &Limits) -> Self {
        let (rules, found) = (run.rules(), search.period);
        let keys = Keys::new(rules, search);
        let provable =
            if found.is_some() { keys.window.is_some() } else { rules.theorem().is_some() };
        Self {
            certificate: None,
            plotted: None,
            stopped: search.stopped,
            extent: (keys.status != PeriodStatus::Proved)
                .then(|| run.summary(search.checked_to, limits).into()),
            cost: None,
            heap_in_doubt: run.heap_in_doubt(),
            wants_certificate,
            provable,
            table: found
                .and_then(|period| table(run.stored()?, &period, text::width(io::stdout()))),
            keys,
        }
    }

    fn write_next_step(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.keys.status, self.stopped) {
            (PeriodStatus::Proved, _) => Ok(()),
            _ if !self.provable => f.write_str(
                "No theorem that upstar knows applies, so more heaps would not prove it.\n",
            ),
            (_, Some(stop)) => writeln!(f, "{}", text::stopped(stop)),
            (_, None) => writeln!(f, "Raise --limit to go further."),
        }
    }
}

impl fmt::Display for PeriodReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.keys.rules, self.keys.headline())?;
        if let Some(table) = &self.table {
            writeln!(f, "{table}")?;
            if table.has_marks() {
                writeln!(f, "{MARKED}{MARK}{MARKED:#} marks an exception.")?;
            }
        }
        if let (Some(period), Some(saltus @ 1..)) = (self.keys.period, self.keys.saltus) {
            writeln!(f, "The values climb: G(n + {period}) = G(n) + {saltus}.")?;
        }
        writeln!(f, "{}", self.keys.standing(self.stopped))?;
        if let Some(extent) = &self.extent {
            write!(f, "Largest value {}", grouped(extent.largest))?;
            if let Some((count, remark)) = extent.rare_heaps() {
                write!(f, "; {}{remark}", counted(count, "rare heap"))?;
            }
            writeln!(f, ".")?;
        }
        self.write_next_step(f)?;
        if let Some(heap) = self.heap_in_doubt {
            writeln!(f, "{}", text::in_doubt(heap))?;
        }
        match &self.certificate {
            Some(path) => writeln!(f, "Wrote a certificate; check it with `upstar verify {path}`."),
            None if self.wants_certificate => {
                writeln!(f, "No certificate was written, since nothing is proved.")
            }
            None => Ok(()),
        }?;
        self.plotted.iter().try_for_each(|plotted| plotted.fmt(f))?;
        self.cost.as_ref().map_or(Ok(()), |cost| cost.fmt(f))
    }
}
