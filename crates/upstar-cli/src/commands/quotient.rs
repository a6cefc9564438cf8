//! `upstar quotient`: the misère quotient of a heap game.

use std::fmt::{self, Formatter};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use textwrap::Options;
use upstar::limits::{Limits, Stop};
use upstar::misere::{Element, Presentation, Quotient, Step, Word};
use upstar_check::{Certificate, QuotientCertificate};

use crate::context::Context;
use crate::error::Error;
use crate::files::Destination;
use crate::quantity;
use crate::rules::{self, Named};
use crate::status::Status;
use crate::text::{self, FAINT, STRONG, counted, grouped};

/// Without `--full`, a list is cut after this many items.
const MOST_LISTED: usize = 48;
/// After a stop, the witnesses of the last proved step may take this long.
const GRACE: Duration = Duration::from_millis(300);

const EXAMPLES: &str = "\
Examples:
  upstar quotient kayles
  upstar quotient 0.137 --heaps 13 --certificate proof.json
  upstar quotient 0.26 --timeout 10s";

/// Find and prove the misère quotient of a heap game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[arg(help = rules::HELP)]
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
}

#[derive(Serialize)]
struct Report {
    rules: Named,
    /// The largest heap that was mapped.
    heaps: u64,
    order: usize,
    p_size: usize,
    complete: bool,
    preperiod: Option<u64>,
    period: Option<u64>,
    window: Option<u64>,
    steps: Vec<Step>,
    presentation: Relations,
    losing: Vec<Word>,
    /// From heap 0, and through the first period if there is one.
    map: Vec<Word>,
    witnesses: Option<Vec<Vec<u64>>>,
    certificate: Option<String>,
    stopped: Option<Stop>,
    #[serde(skip)]
    most_listed: usize,
}

#[derive(Serialize)]
struct Relations {
    generators: Vec<Generator>,
    relations: Vec<String>,
}

#[derive(Serialize)]
struct Generator {
    name: Word,
    heap: u64,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<Status, Error> {
    let rules = rules::parse(&args.rules)?;
    if args.heaps.is_none() && !rules.is_finite_octal() {
        let cause = format!("no theorem can prove the whole quotient of {}", Named(rules));
        return Err(Error::new(cause).help("name the largest heap, as in --heaps 20"));
    }
    let destination = args.certificate.as_deref().map(Destination::new).transpose()?;

    let mut quotient = Quotient::new(rules);
    let stopped = quotient.extend_to(args.heaps.unwrap_or(u64::MAX), &context.limits).err();
    let grace = Limits::new().with_timeout(GRACE);
    let witnesses = quotient.witnesses(if stopped.is_some() { &grace } else { &context.limits });
    let stopped = stopped.or(witnesses.as_ref().err().copied());
    let mut report = Report { witnesses: witnesses.ok(), stopped, ..Report::new(&quotient, args) };
    if let Some(destination) = destination {
        let json = certificate(&quotient).to_json();
        destination.write(|file| writeln!(file, "{json}"))?;
        report.certificate = Some(destination.name());
    }
    context.console.print(&report)?;
    Ok(if stopped.is_none() { Status::Answered } else { Status::Limit })
}

fn map(quotient: &Quotient, last: u64) -> impl Iterator<Item = Element> {
    (0..=last).filter_map(|heap| quotient.element(&[heap]))
}

fn losing(quotient: &Quotient) -> impl Iterator<Item = Element> {
    quotient.elements().filter(|&x| quotient.is_losing(x))
}

fn certificate(quotient: &Quotient) -> Certificate {
    let number = |x: Element| x.index() as u32;
    let row = |x| quotient.elements().map(|y| number(quotient.product(x, y))).collect();
    let claim = QuotientCertificate::new(
        quotient.rules().to_string(),
        quotient.elements().map(row).collect(),
        losing(quotient).map(number).collect(),
        map(quotient, quotient.last_heap()).map(number).collect(),
    );
    Certificate::Quotient(match quotient.period() {
        Some(it) => claim.with_period(it.preperiod, it.period),
        None => claim,
    })
}

impl Report {
    fn new(quotient: &Quotient, args: &Args) -> Self {
        let Presentation { generators, relations, words, .. } = quotient.presentation();
        let (period, word) = (quotient.period(), |x: Element| words[x.index()].clone());
        let last = period.map_or(quotient.last_heap(), |it| it.preperiod + it.period - 1);
        Self {
            rules: Named(quotient.rules().clone()),
            heaps: quotient.last_heap(),
            order: quotient.order(),
            p_size: quotient.p_size(),
            complete: period.is_some(),
            preperiod: period.map(|it| it.preperiod),
            period: period.map(|it| it.period),
            window: period.map(|it| it.window),
            steps: quotient.steps().to_vec(),
            presentation: Relations {
                generators: generators
                    .into_iter()
                    .map(|(name, heap)| Generator { name, heap })
                    .collect(),
                relations: relations
                    .iter()
                    .map(|(left, right)| format!("{left}={right}"))
                    .collect(),
            },
            losing: losing(quotient).map(word).collect(),
            map: map(quotient, last).map(word).collect(),
            witnesses: None,
            certificate: None,
            stopped: None,
            most_listed: if args.full { usize::MAX } else { MOST_LISTED },
        }
    }

    fn write_steps(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{FAINT} heap  order  losing{FAINT:#}")?;
        for Step { heap, order, p_size, .. } in &self.steps {
            writeln!(f, "{heap:5} {order:6} {p_size:7}")?;
        }
        Ok(())
    }

    /// A label, and items that wrap under the first.
    fn write_list(
        &self,
        f: &mut Formatter<'_>,
        label: &str,
        items: impl ExactSizeIterator<Item = String>,
    ) -> fmt::Result {
        let more = items.len().saturating_sub(self.most_listed) as u64;
        let rest = (more > 0).then(|| format!("… and {} more (--full)", grouped(more)));
        let text = Vec::from_iter(items.take(self.most_listed).chain(rest)).join(", ");
        let (label, indent) = (format!("{label:12}"), " ".repeat(12));
        let options = Options::new(text::width(io::stdout())).break_words(false);
        let options = options.initial_indent(&label).subsequent_indent(&indent);
        writeln!(f, "{}", textwrap::fill(if text.is_empty() { "none" } else { &text }, options))
    }

    fn write_monoid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Relations { generators, relations } = &self.presentation;
        let generators = generators.iter().map(|it| format!("{}:{}", it.heap, it.name));
        self.write_list(f, "Generators", generators)?;
        self.write_list(f, "Relations", relations.iter().cloned())?;
        self.write_list(f, "Losing", self.losing.iter().map(Word::to_string))?;
        let heap = |heap: usize| format!("{heap}:{}", self.map[heap]);
        let cycle = self.preperiod.map_or(self.map.len(), |start| start as usize);
        if cycle > 1 {
            self.write_list(f, "Heaps", (1..cycle).map(heap))?;
        }
        if self.complete {
            self.write_list(f, "Repeating", (cycle..self.map.len()).map(heap))?;
        }
        match &self.witnesses {
            Some(tests) => self.write_list(f, "Witnesses", tests.iter().map(|it| text::sum(it))),
            None => Ok(()),
        }
    }

    fn write_standing(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nThe player to move loses a sum when the product of its heaps is losing.")?;
        if self.witnesses.as_ref().is_some_and(|tests| !tests.is_empty()) {
            writeln!(f, "A sum's outcomes beside the witnesses tell which element it is.")?;
        }
        match (self.preperiod.zip(self.period), self.window) {
            (Some((preperiod, period)), Some(window)) => writeln!(
                f,
                "Proved for all heaps: the map has period {} from heap {} through {}, so for ever\n\
                 by the periodicity theorem of Plambeck and Siegel.",
                grouped(period),
                grouped(preperiod),
                grouped(window)
            ),
            _ => writeln!(
                f,
                "Proved for any number of heaps, each of at most {}.",
                grouped(self.heaps)
            ),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let scope = match self.complete {
            true => "the whole game".into(),
            false => format!("heaps up to {}", grouped(self.heaps)),
        };
        let (order, losing) =
            (grouped(self.order as u64), counted(self.p_size as u64, "losing element"));
        writeln!(f, "{}: {STRONG}order {order} with {losing}{STRONG:#}, for {scope}", self.rules)?;
        if !self.steps.is_empty() {
            self.write_steps(f)?;
        }
        writeln!(f)?;
        self.write_monoid(f)?;
        self.write_standing(f)?;
        if let Some(stop) = self.stopped {
            writeln!(
                f,
                "{}\nSome quotients are infinite, and then no limit is enough.",
                text::stopped(stop)
            )?;
        }
        match &self.certificate {
            Some(path) => writeln!(f, "Wrote a certificate; check it with `upstar verify {path}`."),
            None => Ok(()),
        }
    }
}
