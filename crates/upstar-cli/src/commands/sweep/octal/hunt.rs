//! `upstar sweep octal --budget`: a hunt for periods.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use serde::Serialize;
use upstar::Stop;
use upstar::sweep::{Codes, Finding, Hunt};

use super::report::{period_phrase, rare_phrase};
use crate::commands::sweep::format::Row;
use crate::commands::sweep::sink::Sink;
use crate::commands::sweep::{Ending, SweepArgs};
use crate::context::Context;
use crate::error::CliError;
use crate::status::Status;
use crate::text::{STRONG, counted, grouped};

/// The summary lists this many proved games, and this many open ones.
const SHOWN: usize = 10;
/// It names this many of the other codes of each.
const NAMED: usize = 4;

impl Row for Finding {
    const COLUMNS: &str = "rules same status preperiod period saltus checked_to largest rare \
        last_rare stopped seconds";
    const TEXTS: &str = "rules same status stopped";
}

pub(super) fn run(
    codes: &Codes,
    budget: Duration,
    args: &SweepArgs,
    context: &Context,
) -> Result<Status, CliError> {
    let mut hunt =
        Hunt::new(codes, args.shard, budget, &context.limits)?.with_limit(args.octal.limit);
    // The budget is left out, so that a larger one goes on from the same file.
    let family = format!("{} --budget TIME", args.octal.describe(codes));
    let mut sink =
        Sink::open(&family, args, context, |row: &Finding| hunt.record(&mut row.clone()))?;
    let ended = hunt.run(context.simd, &context.limits, |finding| {
        sink.push(finding);
        sink.flush()
    });
    let summary = HuntSummary::new(&hunt, Ending::new(args, sink.finish()?, ended.err()));
    context.console.print(&summary)?;
    Ok(Status::of(summary.ending.stopped))
}

#[derive(Serialize)]
struct HuntSummary<'a> {
    members: usize,
    games: usize,
    examined: usize,
    proved: usize,
    seconds: f64,
    /// The proved games with the longest periods.
    longest: Vec<&'a Finding>,
    /// The open games with the best odds.
    likeliest: Vec<&'a Finding>,
    /// Whether a larger budget would make more attempts.
    wants_more: bool,
    #[serde(flatten)]
    ending: Ending,
}

impl<'a> HuntSummary<'a> {
    fn new(hunt: &'a Hunt, ending: Ending) -> Self {
        let (mut longest, mut likeliest): (Vec<_>, Vec<_>) =
            hunt.findings().partition(|finding| finding.is_proved());
        let [members, games] = hunt.size();
        let (proved, examined) = (longest.len(), longest.len() + likeliest.len());
        let (seconds, wants_more) = (hunt.spent().as_secs_f64(), hunt.wants_more());
        longest.sort_by_key(|finding| Reverse((finding.period, finding.preperiod)));
        likeliest.sort_by_cached_key(|finding| finding.odds());
        longest.truncate(SHOWN);
        likeliest.truncate(SHOWN);
        Self { members, games, examined, proved, seconds, longest, likeliest, wants_more, ending }
    }
}

impl fmt::Display for HuntSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [members, games, examined, proved] =
            [self.members, self.games, self.examined, self.proved].map(|count| count as u64);
        write!(f, "{}, {}: ", counted(members, "code"), counted(games, "different game"))?;
        let [proved, open] = [proved, examined - proved].map(grouped);
        write!(f, "{STRONG}{proved} proved{STRONG:#}, {open} open")?;
        match games - examined {
            0 => writeln!(f, "."),
            untried => writeln!(f, ", {} not tried.", grouped(untried)),
        }?;
        for (title, findings) in [
            ("The longest periods", &self.longest),
            ("The likeliest of the open games", &self.likeliest),
        ] {
            if !findings.is_empty() {
                writeln!(f, "{title}:")?;
            }
            for finding in findings {
                writeln!(f, "  {:7} {}", finding.rules, line(finding))?;
            }
        }
        if self.wants_more && self.ending.stopped.is_none() {
            write!(f, "The attempts took {:.1} s, and no other fits the budget. ", self.seconds)?;
            writeln!(f, "Raise it to go further.")?;
        }
        self.ending.fmt(f)
    }
}

fn line(finding: &Finding) -> String {
    let apparent = if finding.is_proved() { "" } else { "apparent " };
    let period = period_phrase(finding.period, finding.saltus, finding.preperiod);
    let mut parts = Vec::from_iter(period.map(|period| format!("{apparent}{period}")));
    if !finding.is_proved() {
        let end = if finding.stopped == Some(Stop::Memory) { "out of memory at" } else { "to" };
        parts.push(format!("{end} heap {}", grouped(finding.checked_to)));
        parts.extend(rare_phrase(finding.rare, finding.last_rare, finding.checked_to));
    }
    if let Some(same) = &finding.same {
        let codes = Vec::from_iter(same.split(' '));
        let named = codes[..codes.len().min(NAMED)].join(", ");
        parts.push(match codes.len().saturating_sub(NAMED) {
            0 => format!("also {named}"),
            more => format!("also {named} and {more} more"),
        });
    }
    parts.join("; ")
}
