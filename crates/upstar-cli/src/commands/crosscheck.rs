//! `upstar crosscheck`: full search beside the nim-sum, on all small positions of a heap game.

use std::fmt;

use serde::Serialize;
use upstar::cost::CrossCheck;

use super::cost::counted;
use crate::context::Context;
use crate::error::CliError;
use crate::quantity;
use crate::rules::{self, Named};
use crate::status::Status;
use crate::text::{self, STRONG, WRONG};

/// Check the nim-sum against a full search, on every short list of small heaps
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar crosscheck kayles --heaps 11 --parts 4")]
pub(crate) struct CrosscheckArgs {
    #[arg(help = rules::HELP)]
    rules: String,
    /// The largest heap
    #[arg(long, value_name = "H", value_parser = quantity::count)]
    heaps: u64,
    /// The most heaps in a list
    #[arg(long, value_name = "K", value_parser = quantity::count)]
    parts: u64,
}

#[derive(Serialize)]
struct CrosscheckReport {
    rules: Named,
    heaps: u64,
    parts: u64,
    #[serde(flatten)]
    check: CrossCheck,
}

pub(crate) fn run(args: &CrosscheckArgs, context: &Context) -> Result<Status, CliError> {
    let CrosscheckArgs { heaps, parts, .. } = *args;
    let rules = rules::parse(&args.rules)?;
    let check = CrossCheck::new(&rules, heaps, parts, &context.limits);
    let has_failed = check.disagreement.is_some();
    let status = if has_failed { Status::CheckFailed } else { Status::of(check.stopped) };
    context.console.print(&CrosscheckReport { rules: Named(rules), heaps, parts, check })?;
    Ok(status)
}

impl fmt::Display for CrosscheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, heaps, parts, check } = self;
        let (parts, heaps) = (text::counted(*parts, "heap"), text::counted(*heaps, "counter"));
        writeln!(f, "{rules}: ordered lists of up to {parts}, each of up to {heaps}")?;
        let lists = counted(&check.lists, "list");
        let agrees = "Full search agrees with the nim-sum";
        match (&check.disagreement, check.stopped) {
            (Some(list), _) => {
                writeln!(f, "{WRONG}Full search differs from the nim-sum{WRONG:#} on {list:?}.")?
            }
            (None, Some(_)) => writeln!(f, "{agrees} on {lists} so far.")?,
            (None, None) => writeln!(f, "{STRONG}{agrees}{STRONG:#} on all {lists}.")?,
        }
        writeln!(f, "  losses    {}", counted(&check.losses, "list"))?;
        writeln!(f, "  searched  {}", text::counted(check.nodes, "position"))?;
        text::write_stopped(f, check.stopped)
    }
}
