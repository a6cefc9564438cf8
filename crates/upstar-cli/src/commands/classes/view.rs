//! The report of `classes` as text.

use std::fmt::{self, Formatter};
use std::io;

use upstar::misere::Classes;

use super::grid::ClassGrid;
use super::report::{ClassesReport, ClassifiedSum, MatrixKeys, Reach, Stair};
use crate::sum::HeapSum;
use crate::text::{self, FAINT, MARKED, STRONG, counted, grouped};

/// Unasked, the outcomes of at most this many classes are shown.
const FEW: usize = 48;

impl fmt::Display for ClassesReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let classes = self.found.matrix.as_ref().map(|MatrixKeys(classes)| classes);
        self.write_universe(f, classes)?;
        if let Some(classes) = classes {
            self.write_quotient(f, classes)?;
            self.write_grid(f, classes)?;
            self.write_witnesses(f, classes)?;
            if let Some(Reach { heaps, greedy, separates }) = &self.witnesses_from {
                let (tests, all) = (counted(greedy.len() as u64, "test"), classes.names().len());
                write!(f, "\nThe greedy set for heaps up to {heaps}, of {tests}, ")?;
                writeln!(f, "separates {separates} of these {all} classes.")?;
            }
        }
        self.followers.iter().try_for_each(|names| write!(f, "{names}"))?;
        if let Some(classified) = &self.classify {
            write!(f, "\n{classified}")?;
        }
        if let Some(stairs) = self.staircase.as_deref().filter(|stairs| !stairs.is_empty()) {
            write_staircase(f, stairs)?;
        }
        self.plotted.iter().try_for_each(|plotted| plotted.fmt(f))?;
        text::write_stopped(f, self.stopped)
    }
}

impl ClassesReport {
    fn write_universe(&self, f: &mut Formatter<'_>, classes: Option<&Classes>) -> fmt::Result {
        let found = match classes.map(|classes| classes.names().len() as u64) {
            None => "unfinished misère classes".into(),
            Some(1) => "1 misère class".into(),
            Some(count) => format!("{} misère classes", grouped(count)),
        };
        writeln!(f, "{STRONG}{}{STRONG:#}: {found} in a bounded universe", self.rules)?;
        writeln!(
            f,
            "It has {} of up to {} and {} of up to {}, with no heap above {}.",
            counted(self.positions, "position"),
            counted(self.parts, "heap"),
            counted(self.tests, "test"),
            self.test_parts,
            self.heaps,
        )
    }

    fn write_quotient(&self, f: &mut Formatter<'_>, classes: &Classes) -> fmt::Result {
        let quotient = format!("the true quotient of heaps up to {}", self.heaps);
        match classes.quotient_order() {
            Some(order) if order == classes.names().len() => {
                writeln!(f, "The classes match {quotient}, proved for any number of heaps.")
            }
            Some(order) => {
                let order = grouped(order as u64);
                writeln!(f, "The classes fall short of {quotient}, which has {order} elements.")
            }
            None => writeln!(f, "Longer sums may have more classes: {quotient} was not found."),
        }
    }

    fn write_grid(&self, f: &mut Formatter<'_>, classes: &Classes) -> fmt::Result {
        let all = Vec::from_iter(0..classes.tests().len());
        let (tests, which) = match self.shows_all_tests {
            true => (&all[..], "distinct"),
            false if classes.names().len() <= FEW => (classes.greedy(), "greedy"),
            false => return writeln!(f, "To see the classes and their outcomes, add --matrix."),
        };
        if tests.is_empty() {
            return Ok(());
        }
        write!(f, "{}", ClassGrid { classes, tests, width: text::width(io::stdout()) })?;
        write!(f, "\nEach column is a {which} test, read downwards. ")?;
        writeln!(f, "P: the player to move loses the sum.")
    }

    fn write_witnesses(&self, f: &mut Formatter<'_>, classes: &Classes) -> fmt::Result {
        writeln!(f, "\nTests needed to tell the classes apart (0 is the empty sum):")?;
        write_size(f, "floor", classes.floor(), &[])?;
        write_size(f, "entropy floor", classes.entropy_floor(), &[])?;
        let [greedy, best] =
            [&self.found.greedy, &self.found.best].map(|set| set.as_deref().unwrap_or_default());
        write_size(f, "greedy", greedy.len(), greedy)?;
        if self.found.minimum.is_some() {
            return write_size(f, "minimum", best.len(), best);
        }
        write_size(f, "best found", best.len(), best)?;
        let at_least = self.found.minimum_at_least.unwrap_or_default();
        let remedy = if self.stopped.is_none() { " Raise --effort to go further." } else { "" };
        writeln!(f, "The minimum is from {at_least} to {}.{remedy}", best.len())
    }
}

/// A label, a number of tests, and the tests themselves if they are known.
fn write_size(f: &mut Formatter<'_>, label: &str, size: usize, tests: &[HeapSum]) -> fmt::Result {
    let label = format!("  {label:13} {size:3} test{}", if size == 1 { "" } else { "s" });
    match tests {
        [] => writeln!(f, "{label}"),
        _ => text::write_list(
            f,
            &(label + ": "),
            &Vec::from_iter(tests.iter().map(HeapSum::to_string)),
        ),
    }
}

/// The counts that differ from the one before stand out.
fn write_staircase(f: &mut Formatter<'_>, stairs: &[Stair]) -> fmt::Result {
    let genera = stairs.iter().filter_map(|stair| stair.genus.as_ref());
    let width = genera.map(|genus| genus.chars().count()).fold("genus".len(), usize::max);
    writeln!(f, "\n{FAINT}heap  classes  genus{FAINT:#}")?;
    let mut before = 1;
    for Stair { heap, classes, genus, tame } in stairs {
        let style = if *classes == before { anstyle::Style::new() } else { MARKED };
        write!(f, "{heap:4}  {style}{classes:7}{style:#}")?;
        if let (Some(genus), Some(tame)) = (genus, tame) {
            write!(f, "  {genus:width$}  {}", if *tame { "tame" } else { "wild" })?;
        }
        writeln!(f)?;
        before = *classes;
    }
    Ok(())
}

impl fmt::Display for ClassifiedSum {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { position, in_universe, key, class } = self;
        let key = if key.is_empty() { "the empty key".into() } else { format!("the key {key}") };
        write!(f, "{STRONG}{position}{STRONG:#} has {key} on the greedy tests")?;
        match class {
            Some(class) if *in_universe => writeln!(f, ", so it is in class {class}."),
            Some(class) => {
                writeln!(f, ", as class {class} does.")?;
                f.write_str(
                    "But it lies outside this universe, so another test may tell them apart.\n",
                )
            }
            None => writeln!(f, ".\nIt lies outside this universe, and no class has that key."),
        }
    }
}
