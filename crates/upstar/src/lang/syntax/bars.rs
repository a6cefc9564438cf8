//! Splitting `{2|1||0|||-1}` at its longest run of bars, and each half likewise.
//!
//! A run is an operator that binds less tightly the longer it is, so a stack does it in one pass.

use upstar_base::{Error, Span};

use super::tree::{Expr, Kind};
use super::{MAX_DEPTH, mistakes};

/// The options on one side of a run of bars.
pub(super) struct BarSide {
    pub(super) options: Vec<Expr>,
    /// The depth of its most deeply nested part, given the runs joined so far.
    pub(super) deepest: usize,
}

pub(super) struct BarRun {
    pub(super) length: usize,
    pub(super) span: Span,
}

/// The runs that still wait for their Right options, each with its Left ones, longest first.
#[derive(Default)]
pub(super) struct Bars(Vec<(BarSide, BarRun)>);

impl Bars {
    /// Takes the next run, and the options just before it.
    pub(super) fn push(&mut self, mut side: BarSide, run: BarRun) -> Result<(), Error> {
        while let Some((left, shorter)) = self.0.pop_if(|(_, last)| last.length < run.length) {
            side = join(left, shorter, side)?;
        }
        if self.0.last().is_some_and(|(_, last)| last.length == run.length) {
            return Err(Error::at(run.span, "two runs of bars at one level are equally long")
                .with_help("the longest run splits first: write `{1||0|-1}` or `{1|0||-1}`"));
        }
        self.0.push((side, run));
        Ok(())
    }

    /// Takes the last options. Gives the whole form and its depth, or `None` if it had no bar.
    pub(super) fn finish(mut self, mut right: BarSide) -> Result<Option<(Kind, usize)>, Error> {
        while let Some((left, run)) = self.0.pop() {
            // The outermost run is the level of the braces, which is already counted.
            if self.0.is_empty() {
                let form = Kind::Form { left: left.options, right: right.options };
                return Ok(Some((form, left.deepest.max(right.deepest))));
            }
            right = join(left, run, right)?;
        }
        Ok(None)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Makes a form without braces, which is the only option on its side of a longer run.
fn join(left: BarSide, run: BarRun, right: BarSide) -> Result<BarSide, Error> {
    let deepest = left.deepest.max(right.deepest) + 1;
    if deepest > MAX_DEPTH {
        return Err(mistakes::too_deep(run.span));
    }
    let start = left.options.first().map_or(run.span.start, |first| first.span.start);
    let end = right.options.last().map_or(run.span.end, |last| last.span.end);
    let kind = Kind::Form { left: left.options, right: right.options };
    Ok(BarSide { options: vec![Expr { span: start..end, kind }], deepest })
}
