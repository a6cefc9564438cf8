//! `upstar sequence`: the nim-values of a heap game.

use std::path::PathBuf;
use std::{fmt, io};

use serde::Serialize;
use upstar::Stop;
use upstar::heap::{Run, Summary};
use upstar_requests::table::TextTable;

use crate::context::Context;
use crate::error::CliError;
use crate::export::{self, Export};
use crate::picture::{PictureFile, Plotted};
use crate::rules::{self, GivenRules, Named};
use crate::status::Status;
use crate::text::{self, STRONG, grouped};
use crate::{checkpoint, quantity};

/// Values are listed when the last heap is at most this far beyond the first.
const FEW: u64 = 500;

const EXAMPLES: &str = "\
Examples:
  upstar sequence kayles --to 100
  upstar sequence my-game.txt --to 100
  upstar sequence 0.6 --from 1 --to 1e6 --output officers.txt
  upstar sequence 0.6 --to 1e6 --plot officers.svg";

/// Compute the nim-values of heaps 0 to N
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SequenceArgs {
    #[arg(help = rules::HELP)]
    rules: String,
    /// The first heap to list or write, such as the offset of an OEIS entry
    #[arg(long, value_name = "N", default_value = "0", value_parser = quantity::count)]
    from: u64,
    /// The last heap, as in 1000000, 1e6 or 2^20
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    to: u64,
    /// Write the values to a .txt (an OEIS b-file), .csv or .json file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Plot the values, to a .svg or .tex (TikZ) file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    checkpoint: checkpoint::CheckpointFlags,
}

#[derive(Serialize)]
struct SequenceReport {
    rules: Named,
    from: u64,
    to: u64,
    checked_to: u64,
    last: Option<u64>,
    #[serde(flatten)]
    extent: RunStatistics,
    values: Option<Vec<u64>>,
    output: Option<String>,
    written_to: Option<u64>,
    #[serde(flatten)]
    plotted: Option<Plotted>,
    stopped: Option<Stop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heap_in_doubt: Option<u64>,
}

/// The largest value and the rare heaps, through some heap.
#[derive(Serialize)]
pub(super) struct RunStatistics {
    #[serde(skip)]
    heap: u64,
    pub(super) largest: u64,
    rare: Option<u64>,
    last_rare: Option<u64>,
}

impl From<Summary> for RunStatistics {
    fn from(Summary { heap, largest, rarity, .. }: Summary) -> Self {
        let rare = rarity.map(|rarity| rarity.count);
        Self { heap, largest, rare, last_rare: rarity.and_then(|rarity| rarity.last) }
    }
}

impl RunStatistics {
    /// How many heaps are rare, and the words on the latest that follow that count.
    pub(super) fn rare_heaps(&self) -> Option<(u64, String)> {
        Some((self.rare?, text::last_rare(self.last_rare?, self.heap)))
    }
}

pub(crate) fn run(args: &SequenceArgs, context: &Context) -> Result<Status, CliError> {
    let mut rules = GivenRules::read(&args.rules, context)?;
    rules.refuse_flags(&[("--checkpoint", args.checkpoint.is_given())])?;
    if args.from > args.to {
        return Err(CliError::new("--from is beyond --to").help("give the smaller heap to --from"));
    }
    if let GivenRules::Defined(game) = &mut rules
        && game.is_partizan()
    {
        let files = [args.output.as_deref(), args.plot.as_deref()];
        return super::partizan_heaps::sequence(game, [args.from, args.to], files, context);
    }
    let export = args.output.as_deref().map(Export::new).transpose()?;
    let picture = args.plot.as_deref().map(PictureFile::new).transpose()?;
    let run = Run::new(rules.for_nim_values(args.to, context)?).with_simd(context.simd);
    let (mut run, folder) = args.checkpoint.attach(run, Some(args.to), context)?;

    let stopped = run.extend_to(args.to, &context.limits).err();
    let saved = checkpoint::save(folder, &run);
    let summary = run.summary(args.to, &context.limits);
    let Summary { heap, value, .. } = summary;
    let stopped = stopped.or_else(|| context.limits.check().err().filter(|_| value.is_none()));
    let exported = export.map(|export| export.write(&run, args.from..=heap, context));
    let exported = exported.transpose()?;
    let listed = (args.to - args.from <= FEW).then(|| {
        let values = export::values_from(&run, args.from, &context.limits)?;
        Ok((args.from..=heap).zip(values).map(|(_, value)| value).collect())
    });
    let listed = listed.transpose();
    let stopped = stopped.or(listed.as_ref().err().copied());
    let plotted = picture.map(|file| {
        let period = run.find_period(Some(heap), &context.limits).period;
        file.plot(&run, heap, period, &context.limits)
    });
    let plotted = plotted.transpose()?;
    let stopped = stopped.or(plotted.as_ref().and_then(|plotted| plotted.stopped));

    let report = SequenceReport {
        rules: Named(run.rules().clone()),
        from: args.from,
        to: args.to,
        checked_to: heap,
        last: value,
        extent: summary.into(),
        values: listed.unwrap_or_default(),
        heap_in_doubt: run.heap_in_doubt(),
        written_to: exported.as_ref().and_then(|exported| exported.last_heap),
        stopped: stopped.or(exported.as_ref().and_then(|exported| exported.stopped)),
        output: exported.map(|exported| exported.path),
        plotted,
    };
    context.console.print(&report)?;
    saved.tell(report.stopped, context.console)?;
    Ok(Status::of(report.stopped))
}

impl fmt::Display for SequenceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            self.values.as_ref().filter(|values| self.output.is_none() && !values.is_empty());
        // A summary covers every heap that was computed.
        let first = grouped(list.map_or(0, |_| self.from));
        let last = grouped(self.checked_to);
        write!(f, "{STRONG}{}{STRONG:#}, heaps {first} to {last}", self.rules)?;
        if self.checked_to < self.to {
            write!(f, " of the {} asked for", grouped(self.to))?;
        }
        writeln!(f)?;
        match list {
            Some(values) => {
                write!(f, "{}", TextTable::list(self.from, values, text::width(io::stdout())))
            }
            None => self.write_summary(f),
        }?;
        self.plotted.iter().try_for_each(|plotted| plotted.fmt(f))?;
        text::write_stopped(f, self.stopped)?;
        self.heap_in_doubt.map_or(Ok(()), |heap| writeln!(f, "{}", text::in_doubt(heap)))
    }
}

impl SequenceReport {
    fn write_summary(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(last) = self.last {
            writeln!(f, "  last value     {}", grouped(last))?;
        }
        writeln!(f, "  largest value  {}", grouped(self.extent.largest))?;
        if let Some((count, remark)) = self.extent.rare_heaps() {
            writeln!(f, "  rare heaps     {}{remark}", grouped(count))?;
        }
        match (&self.output, self.written_to) {
            (Some(path), Some(last)) => {
                let only = if last < self.to { "only " } else { "" };
                let [first, last] = [self.from, last].map(grouped);
                writeln!(f, "Wrote {only}heaps {first} to {last} to {path}.")
            }
            (Some(path), None) => {
                writeln!(f, "Wrote no values to {path}, since a limit came first.")
            }
            _ => writeln!(f, "To keep the values, add --output FILE.txt, .csv or .json."),
        }
    }
}
