//! Positions that `quotient` and `classes` take in the place of a heap game.

use std::fmt;

use serde::Serialize;
use upstar::lang::Datum;
use upstar::{Calculator, FollowerHeaps};

use crate::context::Context;
use crate::error::CliError;
use crate::sum::HeapSum;
use crate::text::{self, FAINT, grouped};

/// A longer position is cut short in the text.
const LONGEST_NAME: usize = 100;

pub(crate) struct GivenPositions {
    /// It has the functions that the positions are written with.
    calculator: Calculator,
    pub(crate) heaps: FollowerHeaps,
}

/// The position that each heap stands for, from heap 0.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct HeapNames {
    names: Vec<String>,
    #[serde(skip)]
    most_listed: usize,
}

impl GivenPositions {
    /// The followers of the position, or the list of them, that some statements end with, if they do.
    pub(crate) fn read(source: &str, context: &Context) -> Result<Option<Self>, upstar::Error> {
        let mut calculator = context.calculator();
        let data = match calculator.evaluate(source, &context.limits)? {
            Some(Datum::List(data)) => data,
            other => Vec::from_iter(other),
        };
        let position = |datum| match datum {
            Datum::Position(position) => Some(position),
            Datum::Form(form) => Some(form.into()),
            Datum::Value(value) => Some(value.into()),
            _ => None,
        };
        let positions = data.into_iter().map(position).collect::<Option<Vec<_>>>();
        let Some(positions) = positions.filter(|positions| !positions.is_empty()) else {
            return Ok(None);
        };
        let heaps = calculator.engine().follower_heaps(&positions)?;
        Ok(Some(Self { calculator, heaps }))
    }

    /// The heaps of a sum of followers, which may be given by their numbers.
    pub(crate) fn sum(&mut self, source: &str, context: &Context) -> Result<HeapSum, CliError> {
        let last = self.heaps.last_heap();
        if !source.contains(char::is_alphabetic) {
            return HeapSum::parse(source, |heaps| {
                (heaps.last() > Some(&last)).then(|| format!("the last heap is {last}"))
            });
        }
        let position = self.calculator.position(source, &context.limits);
        let heaps =
            position.and_then(|position| self.heaps.heaps_of(&position, self.calculator.engine()));
        heaps.map(HeapSum).map_err(|error| CliError::in_source(source, &error))
    }

    pub(crate) fn names(&mut self, last: u64, most_listed: usize) -> Result<HeapNames, CliError> {
        let positions = self.heaps.positions().iter().take(last as usize + 1);
        let names = positions.map(|position| self.calculator.engine().spell(position));
        Ok(HeapNames { names: names.collect::<Result<_, _>>()?, most_listed })
    }
}

impl fmt::Display for HeapNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nEach heap stands for the followers with one game tree, such as:")?;
        writeln!(f, "{FAINT} heap  position{FAINT:#}")?;
        for (heap, name) in self.names.iter().enumerate().skip(1).take(self.most_listed) {
            writeln!(f, "{heap:5}  {}", text::shortened(name, LONGEST_NAME))?;
        }
        match self.names.len().saturating_sub(self.most_listed.saturating_add(1)) {
            0 => Ok(()),
            more => writeln!(f, "    …  and {} more, which --json lists", grouped(more as u64)),
        }
    }
}
