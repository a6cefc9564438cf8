//! `upstar sweep octal`: the periods of many heap games.

mod hunt;
mod report;

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use upstar::Stop;
use upstar::heap::Run;
use upstar::sweep::{Codes, examine};

use self::report::{CodeRow, OctalSummary, OctalTally};
use super::in_order::in_order;
use super::sink::Sink;
use super::{Ending, SweepArgs, list};
use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::status::Status;
use crate::{quantity, rules};

#[derive(clap::Args)]
#[group(id = "codes", conflicts_with = "boards")]
#[command(next_help_heading = "Options of `sweep octal`")]
pub(super) struct OctalFlags {
    /// Every code 0.d…d of up to D digits
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..))]
    digits: Option<u32>,
    /// The rules that a text file lists
    #[arg(long, value_name = "LIST")]
    file: Option<PathBuf>,
    /// These rules as well; may be repeated
    #[arg(long, value_name = "RULES")]
    also: Vec<String>,
    /// Give up on a game after heap N
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    limit: Option<u64>,
    /// Give up on a game after this long
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    member_timeout: Option<Duration>,
    /// Hunt: share this much time, summed over threads and resumed runs, among the games where a
    /// period is likeliest
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    #[arg(conflicts_with = "member_timeout")]
    budget: Option<Duration>,
}

pub(super) fn run(args: &SweepArgs, context: &Context) -> Result<Status, CliError> {
    let (flags, console) = (&args.octal, context.console);
    let codes = until_exit(flags.codes(context)?);
    if let Some(budget) = flags.budget {
        return hunt::run(&codes, budget, args, context);
    }
    let mut numbers = (0..codes.count()).filter(|&number| args.shard.holds(number));
    let mut tally = OctalTally::new(numbers.clone().count() as u64, flags.limit);
    let mut sink = Sink::open(&flags.describe(&codes), args, context, |row: &CodeRow| {
        tally.add(row);
        numbers.next().and_then(|number| codes.get(number)).as_ref() == Some(row.rules())
    })?;

    let (resumed, simd, limits) = (sink.resumed, context.simd, &context.limits);
    let (threads, memory) = (limits.threads(), RwLock::new(()));
    let work = |number| {
        let rules = codes.get(number).expect("it is below the count");
        let attempt = || {
            let run = Run::new(rules.clone()).with_simd(simd);
            examine(run, flags.limit, flags.member_timeout, limits)
        };
        let mut found = {
            let _shared = memory.read().unwrap_or_else(PoisonError::into_inner);
            attempt()
        };
        let stop = found.as_ref().map_or_else(|&stop| Some(stop), |found| found.search.stopped);
        // Another thread's code may be the one that filled the memory.
        if stop == Some(Stop::Memory) && threads > 1 {
            let _alone = memory.write().unwrap_or_else(PoisonError::into_inner);
            found = attempt();
        }
        Ok(CodeRow::new(&rules, found?))
    };
    let cancel = || context.interrupt.pressed.store(true, Relaxed);
    let ended = in_order(numbers, threads, work, cancel, |rows, finished| {
        for row in &rows {
            tally.add(row);
            if sink.wants_rows() { sink.push(row) } else { sink.push_text(&row.line()) }
        }
        console.bar.show("codes", finished, Some(tally.members - resumed), &tally.note());
        sink.flush()
    });
    let summary = OctalSummary::new(tally, Ending::new(args, sink.finish()?, ended.err()));
    console.print(&summary)?;
    Ok(Status::of(summary.ending.stopped))
}

impl OctalFlags {
    fn codes(&self, context: &Context) -> Result<Codes, CliError> {
        if self.digits.is_none() && self.file.is_none() && self.also.is_empty() {
            return Err(CliError::new("which codes?").help("give --digits D or --file LIST"));
        }
        if self.limit.is_none() && self.member_timeout.is_none() && self.budget.is_none() {
            let error = CliError::new("a game with no known period would keep the sweep for ever");
            return Err(error.help("give --limit N, --member-timeout TIME or --budget TIME"));
        }
        let also =
            self.also.iter().map(|text| rules::parse(text)).collect::<Result<Vec<_>, _>>()?;
        let digits = self.digits.unwrap_or(0);
        let codes = move |listed: Vec<_>| Ok(Codes::new(digits, listed.into_iter().chain(also))?);
        let Some(path) = &self.file else { return codes(Vec::new()) };
        let name = path.display().to_string();
        context.parse_file(path, move |text| codes(list::parse(&name, text)?))
    }

    /// All that decides the rows. Files hold this text, so it must not change.
    fn describe(&self, codes: &Codes) -> String {
        let words = [
            Some("octal".into()),
            self.digits.map(|digits| format!("--digits {digits}")),
            codes.list_digest().map(|digest| format!("list:{digest}")),
            self.limit.map(|limit| format!("--limit {limit}")),
            self.member_timeout.map(|time| format!("--member-timeout {}s", time.as_secs_f64())),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
