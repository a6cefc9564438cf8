//! `upstar quotient`: the misère quotient of a heap game.

mod report;
mod view;

use std::path::PathBuf;

use upstar::{Quotient, Stop};
use upstar_requests::certify;
use upstar_requests::grace::finish;

use self::report::{MOST_LISTED, QuotientReport};
use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::files::Destination;
use crate::quantity;
use crate::rules::{self, Named};
use crate::status::Status;
use crate::sum::HeapSum;

/// A product or a heap takes two bytes in the quotient, and four in the certificate.
const BYTES_PER_ENTRY: u64 = 6;

const EXAMPLES: &str = "\
Examples:
  upstar quotient kayles --classify 12+77+1e9
  upstar quotient 0.137 --heaps 13 --certificate proof.json
  upstar quotient 'cram(3, 3)' --classify 'cram(3, 3) + cram(3, 3)'
  upstar quotient 0.26 --timeout 10s";

/// Find and prove the misère quotient of a heap game, or of any impartial positions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct QuotientArgs {
    #[arg(help = rules::HELP_WITH_POSITIONS)]
    rules: String,
    /// Take in heaps up to N [default: until a period proves the whole game]
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    heaps: Option<u64>,
    /// Write what is proved to a file that `upstar verify` checks
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print long lists whole, as --json does
    #[arg(long)]
    full: bool,
    /// Find the element of a sum of heaps, as in 3+5+9, or of followers, and whether it is losing
    #[arg(long, value_name = "SUM")]
    classify: Option<String>,
    /// Play is always misère here
    #[arg(long = "misere", hide = true)]
    _misere: bool,
}

pub(crate) fn run(args: &QuotientArgs, context: &Context) -> Result<Status, CliError> {
    let mut given = rules::positions(&args.rules, context)?;
    let last_follower = given.as_ref().map(|given| given.heaps.last_heap());
    let heaps = last_follower.into_iter().chain(args.heaps).min();
    let rules = rules::through(given.as_ref(), &args.rules, heaps.unwrap_or(0), context)?;
    if heaps.is_none() && !rules.is_finite_octal() {
        let cause = format!("no theorem can prove the whole quotient of {}", Named(rules));
        return Err(CliError::new(cause).help("name the largest heap, as in --heaps 20"));
    }
    let destination = args.certificate.as_deref().map(Destination::new).transpose()?;

    let refusal = |heaps: &[u64]| {
        (heaps.last() == Some(&u64::MAX)).then(|| "a heap may have at most 2^53 counters".into())
    };
    let read = |text| match &mut given {
        Some(given) => given.sum(text, context),
        None => HeapSum::parse(text, refusal),
    };
    let position = args.classify.as_deref().map(read).transpose()?;
    let most_listed = if args.full { usize::MAX } else { MOST_LISTED };
    let names = given.map(|mut given| given.names(heaps.unwrap_or(0), most_listed)).transpose()?;

    let (mut quotient, limits) = (until_exit(Quotient::new(rules)), &context.limits);
    let mut stopped = quotient.extend_to(heaps.unwrap_or(u64::MAX), limits).err();
    let presentation = finish(&mut stopped, limits, |limits| quotient.presentation(limits)).ok();
    let mut report = QuotientReport::new(&quotient, presentation.as_ref(), position, most_listed);
    report.followers = names;
    report.witnesses = finish(&mut stopped, limits, |limits| quotient.witnesses(limits)).ok();
    if let Some(destination) = destination {
        let entries = (quotient.order() as u64).pow(2) + quotient.last_heap();
        if BYTES_PER_ENTRY * entries > context.memory {
            stopped = Some(Stop::Memory);
            let note = "No certificate is written: its table would pass the memory limit.\n";
            context.console.tell(&note);
        } else {
            destination.write_certificate(&certify::quotient(&quotient))?;
            report.certificate = Some(destination.name());
        }
    }
    report.stopped = stopped;
    context.console.print(&report)?;
    Ok(Status::of(stopped))
}
