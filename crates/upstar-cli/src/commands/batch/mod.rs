//! `upstar batch`: runs the test files of the MCGS solver.

mod report;
mod sources;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use upstar::Limits;

use self::report::{BatchReport, BatchSummary};
use self::sources::Source;
use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::quantity;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  upstar batch clobber.test
  upstar batch tests/ --case-timeout 100ms --json

Exit status: 2 a file is malformed, else 1 a case failed, else 3 a case is unfinished, else 0.";

/// Run the .test files of the MCGS solver, and check what they expect
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct BatchArgs {
    /// Files, or folders to search for .test files
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Give up a case after this long, and go on with the next
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = quantity::duration)]
    case_timeout: Duration,
}

pub(crate) fn run(args: &BatchArgs, context: &Context) -> Result<Status, CliError> {
    let started = Instant::now();
    let mut summary = BatchSummary::default();
    // All files are read first, so that a mistake shows at once and the bar knows its end.
    let mut sources = until_exit(Vec::new());
    for source in sources::read(&args.paths, context.memory, &context.limits) {
        match source {
            Ok(source) => {
                for (line, cause) in source.file.warnings() {
                    context.console.bar.warn(format_args!("{}:{line}: {cause}", source.name));
                }
                sources.push(source);
            }
            Err(bad) if bad.error.stop().is_some() => {
                summary.stopped = bad.error.stop();
                break;
            }
            Err(bad) => {
                summary.bad_files += 1;
                context.console.print_error(&bad)?;
            }
        }
    }
    let total = sources.iter().map(|source| source.file.remaining() as u64).sum();
    for source in sources.iter_mut() {
        run_file(source, args.case_timeout, total, &mut summary, context)?;
    }
    summary.close(total, started.elapsed());
    context.console.print(&summary)?;
    Ok(summary.status())
}

fn run_file(
    Source { name, file }: &mut Source,
    time: Duration,
    total: u64,
    summary: &mut BatchSummary,
    context: &Context,
) -> Result<(), CliError> {
    let console = context.console;
    for _ in 0..file.remaining() {
        summary.stopped = summary.stopped.or(context.limits.check_time().err());
        if summary.stopped.is_some() || console.is_closed() {
            break;
        }
        let limits = counting_cases(context, summary.cases(), total, name);
        let started = Instant::now();
        let Some(case) = file.run_next(time, &limits) else { break };
        if case.stopped.is_some() {
            summary.stopped = context.limits.check_time().err();
        }
        let report = BatchReport::new(name, case, started.elapsed(), summary.stopped.is_some());
        summary.count(&report);
        if console.is_json() || report.is_worth_showing() {
            console.print_above_bar(&report)?;
        }
    }
    Ok(())
}

/// The limits, with a bar that counts cases in place of one search's positions.
fn counting_cases(context: &Context, done: u64, total: u64, file: &str) -> Limits {
    let (bar, file) = (Arc::clone(&context.console.bar), file.to_owned());
    let show = move || bar.show("cases", done, Some(total), &file);
    show();
    context.limits.clone().with_progress(move |_| show())
}
