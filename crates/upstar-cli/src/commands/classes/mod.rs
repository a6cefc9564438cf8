//! `upstar classes`: misère classes in a bounded universe, and the tests that tell them apart.

mod grid;
mod report;
mod view;

use std::path::PathBuf;

use upstar::misere::{Classes, Classifier, Universe};
use upstar::{Limits, Stop, draw};
use upstar_requests::misere::letter;

use self::report::{ClassesReport, ClassifiedSum, Found, MatrixKeys, Reach, Stair};
use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::picture::{PictureFile, Plotted};
use crate::quantity;
use crate::rules::{self, Named};
use crate::status::Status;
use crate::sum::HeapSum;

/// A genus that takes more steps than this waits until all else is known.
const CHEAP_GENUS: u64 = 200_000;

const EXAMPLES: &str = "\
Examples:
  upstar classes dawson --heaps 9 --parts 4
  upstar classes dawson --heaps 9 --parts 4 --classify 3+5+9 --witnesses-from 7
  upstar classes kayles --heaps 15 --parts 4 --staircase";

/// Sort sums of heaps into misère classes, and find the tests that tell them apart
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ClassesArgs {
    #[arg(help = rules::HELP_WITH_POSITIONS)]
    rules: String,
    /// The largest heap [default for positions: all their followers]
    #[arg(long, value_name = "H", value_parser = quantity::count)]
    heaps: Option<u64>,
    /// The most heaps in a position
    #[arg(long, value_name = "K", value_parser = quantity::count)]
    parts: u64,
    /// The most heaps in a test [default: K]
    #[arg(long, value_name = "T", value_parser = quantity::count)]
    test_parts: Option<u64>,
    /// Find the key and the class of a sum of up to 64 heaps of up to 1,000, as in 3+5+9
    #[arg(long, value_name = "SUM")]
    classify: Option<String>,
    /// Count the classes for each bound on the heaps, beside that heap's genus
    #[arg(long)]
    staircase: bool,
    /// Count the classes that the greedy set for heaps up to N still separates
    #[arg(long, value_name = "N", value_parser = quantity::count)]
    witnesses_from: Option<u64>,
    /// Show the outcomes on all distinct tests, and not just on the greedy ones
    #[arg(long)]
    matrix: bool,
    /// Draw the outcomes, and the staircase if it is asked for, to a .svg or .tex (TikZ) file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Give the search for the minimum N steps; 1e9 take a few seconds
    #[arg(long, value_name = "N", value_parser = quantity::count, default_value = "1e9")]
    effort: u64,
    /// Play is always misère here
    #[arg(long = "misere", hide = true)]
    _misere: bool,
}

pub(crate) fn run(args: &ClassesArgs, context: &Context) -> Result<Status, CliError> {
    let mut given = rules::positions(&args.rules, context)?;
    let last_follower = given.as_ref().map(|given| given.heaps.last_heap());
    let heaps = last_follower.into_iter().chain(args.heaps).min().ok_or_else(|| {
        CliError::new("a heap game needs --heaps").help("name the largest heap, as in --heaps 9")
    })?;
    let universe = args.universe(heaps)?;
    let refusal = |heaps: &[u64]| Classifier::admit(heaps).err().map(|cause| cause.to_string());
    let read = |text| match &mut given {
        Some(given) => given
            .sum(text, context)
            .and_then(|sum| refusal(&sum.0).map_or(Ok(sum), |cause| Err(CliError::new(cause)))),
        None => HeapSum::parse(text, refusal),
    };
    let position = args.classify.as_deref().map(read).transpose()?;
    let picture = args.plot.as_deref().map(PictureFile::new).transpose()?;
    let largest = position.iter().flat_map(|sum| sum.0.iter().copied()).fold(heaps, u64::max);
    let rules = rules::through(given.as_ref(), &args.rules, largest, context)?;

    let mut report = ClassesReport {
        rules: Named(rules.clone()),
        heaps,
        parts: args.parts,
        test_parts: args.test_parts(),
        positions: universe.position_count(),
        tests: universe.test_count(),
        found: Found::default(),
        followers: given.map(|mut given| given.names(heaps, usize::MAX)).transpose()?,
        classify: None,
        witnesses_from: None,
        staircase: None,
        plotted: None,
        stopped: None,
        shows_all_tests: args.matrix,
    };
    let classifier = Classifier::new(rules);
    let mut survey =
        until_exit(ClassSurvey { args, heaps, universe, classifier, limits: &context.limits });
    report.stopped = survey.fill(&mut report, position).err();
    if let Some(file) = picture {
        let counts = Vec::from_iter(report.staircase.iter().flatten().map(|stair| stair.classes));
        let picture =
            report.found.matrix.as_ref().map(|MatrixKeys(matrix)| draw::classes(matrix, &counts));
        let plot = picture.map(|picture| file.write(&picture)).transpose()?;
        report.plotted = Some(Plotted { plot, stopped: None });
    }

    context.console.print(&report)?;
    let is_answered = report.stopped.is_none() && report.found.minimum.is_some();
    Ok(if is_answered { Status::Answered } else { Status::Limit })
}

impl ClassesArgs {
    fn test_parts(&self) -> u64 {
        self.test_parts.unwrap_or(self.parts)
    }

    fn universe(&self, heaps: u64) -> Result<Universe, CliError> {
        if self.witnesses_from.is_some_and(|from| from > heaps) {
            let help = format!("give a bound of at most {heaps}, or raise --heaps");
            return Err(CliError::new("--witnesses-from is larger than --heaps").help(help));
        }
        Universe::new(heaps, self.parts, self.test_parts()).map_err(|error| {
            CliError::new(error).help(
                "lower --heaps, --parts or --test-parts; `upstar quotient` takes any number of heaps",
            )
        })
    }
}

struct ClassSurvey<'a> {
    args: &'a ClassesArgs,
    heaps: u64,
    universe: Universe,
    classifier: Classifier,
    limits: &'a Limits,
}

impl ClassSurvey<'_> {
    /// The parts come in an order that leaves the most to show after a stop.
    fn fill(&mut self, report: &mut ClassesReport, position: Option<HeapSum>) -> Result<(), Stop> {
        if self.args.staircase {
            self.count_staircase(report.staircase.insert(Vec::new()))?;
        }
        let classes = self.classifier.classes(self.universe, self.limits)?;
        let asked = self.answer_flags(report, &classes, position);
        let minimum = classes.minimum(self.args.effort, self.limits);
        report.found = Found::new(classes, &minimum);
        asked.and(minimum.stopped.map_or(Ok(()), Err))?;
        let mut left = report.staircase.iter_mut().flatten().filter(|stair| stair.genus.is_none());
        left.try_for_each(|stair| self.add_genus(stair, u64::MAX).map(drop))
    }

    /// Counts the classes for each bound on the heaps. Genera are found on the way, until one takes
    /// too many steps.
    fn count_staircase(&mut self, stairs: &mut Vec<Stair>) -> Result<(), Stop> {
        let mut is_cheap = true;
        for heap in 1..=self.heaps {
            let classes = self.classifier.count(self.universe.up_to(heap), self.limits)?;
            stairs.push(Stair { heap, classes, genus: None, tame: None });
            is_cheap = is_cheap && self.add_genus(&mut stairs[heap as usize - 1], CHEAP_GENUS)?;
        }
        Ok(())
    }

    /// Says whether so many steps were enough.
    fn add_genus(&mut self, stair: &mut Stair, steps: u64) -> Result<bool, Stop> {
        if let Some(genus) = self.classifier.genus(stair.heap, steps, self.limits)? {
            (stair.genus, stair.tame) = (Some(genus.to_string()), Some(genus.is_tame()));
        }
        Ok(stair.genus.is_some())
    }

    /// Answers `--witnesses-from` and `--classify`.
    fn answer_flags(
        &mut self,
        report: &mut ClassesReport,
        classes: &Classes,
        position: Option<HeapSum>,
    ) -> Result<(), Stop> {
        if let Some(heaps) = self.args.witnesses_from {
            let smaller = self.classifier.classes(self.universe.up_to(heaps), self.limits)?;
            let separates = self.classifier.separated(classes, &smaller, self.limits)?;
            let greedy = HeapSum::tests(&smaller, smaller.greedy());
            report.witnesses_from = Some(Reach { heaps, greedy, separates });
        }
        if let Some(position) = position {
            let key = self.classifier.key(&position.0, classes, self.limits)?;
            let name = |class: usize| HeapSum(classes.names()[class].clone());
            report.classify = Some(ClassifiedSum {
                in_universe: self.universe.contains(&position.0),
                class: classes.class_with(&key).map(name),
                key: key.into_iter().map(letter).collect(),
                position,
            });
        }
        Ok(())
    }
}
