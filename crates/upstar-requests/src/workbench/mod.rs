//! Answers a [`Request`] of the workbench's page with reports, each sent as soon as it is found.

mod board;
mod catalogue;
mod heaps;
mod line;
mod script;

use std::time::Duration;

use upstar::heap::Simd;
use upstar::lang::{Copies, Setup, Shown};
use upstar::{Calculator, Limits, Picture};

use self::board::BoardRequest;
pub use self::catalogue::catalogue;
use self::heaps::KeptRun;
use self::line::Line;
use crate::advice::{remark, remark_on_reply};
use crate::failure::Failure;
use crate::protocol::{Report, Request};

pub struct Settings {
    pub simd: Simd,
    /// The time that one request may take, if there is a limit.
    pub time: Option<Duration>,
}

/// Keeps what the lines of a worksheet have found, and the latest heap game. The variables of a
/// line come with each request.
pub struct Workbench {
    settings: Settings,
    worksheet: Calculator,
    heaps: Option<KeptRun>,
}

#[derive(Clone, Copy)]
struct Reporter<'a>(&'a dyn Fn(Report));

impl Workbench {
    pub fn new(settings: Settings) -> Self {
        Self { worksheet: settings.calculator(), settings, heaps: None }
    }

    pub fn answer(&mut self, request: &Request, limits: &Limits, send: &dyn Fn(Report)) {
        if let Err(failure) = self.try_to_answer(request, limits, Reporter(send)) {
            send(Report::Failure(failure));
        }
        self.worksheet.clear();
    }

    fn try_to_answer(
        &mut self,
        request: &Request,
        limits: &Limits,
        reporter: Reporter,
    ) -> Result<(), Failure> {
        let Self { settings, worksheet, heaps: kept } = self;
        let board = |game| BoardRequest::new(game, settings.calculator(), limits, reporter);
        let report = match request {
            Request::Line { source, definitions, certify } => {
                kept.take_if(|_| !limits.is_roomy());
                let line = Line { source, definitions, certify: *certify, limits, reporter };
                return line.answer(worksheet);
            }
            Request::View(game) => return board(game)?.view(),
            Request::Judge(game) => return board(game)?.judge(),
            Request::Reply(game) => return board(game)?.advise(settings.time, remark_on_reply),
            Request::Hint(game) => return board(game)?.advise(settings.time, remark),
            Request::Measure(game) => return board(game)?.measure(settings.calculator()),
            Request::Period { rules, limit, reached } => {
                if kept.is_none() && !limits.is_roomy() {
                    *worksheet = settings.calculator();
                }
                let (game, last) = KeptRun::of(rules, limit, kept, settings, limits)?;
                return game.period(last, *reached, settings, limits, reporter);
            }
            Request::Save { rules, limit, kind } => {
                let (game, last) = KeptRun::of(rules, limit, kept, settings, limits)?;
                Report::File(game.file(*kind, last, limits)?)
            }
            Request::Names(lines) => {
                Report::Names(lines.iter().map(|line| script::assigned(line)).collect())
            }
            Request::Split(text) => Report::Lines(script::split(text)),
            Request::Script(lines) => Report::File(script::script(lines)),
            Request::Import { text, game } => {
                let line = Setup::from_file(text, game.as_deref(), limits);
                Report::File(line.map_err(|error| Failure::in_source(text, &error))?)
            }
            Request::Catalogue => Report::Catalogue(catalogue()),
        };
        reporter.send(report);
        Ok(())
    }
}

impl Settings {
    /// It is given no reader of files.
    fn calculator(&self) -> Calculator {
        Calculator::new().with_simd(self.simd)
    }
}

/// The result of some statements, with its copies and without its picture.
fn show(
    calculator: &mut Calculator,
    source: &str,
    limits: &Limits,
) -> Result<Option<(Shown, Option<Copies>)>, upstar::Error> {
    calculator.show_with_copies(source, limits, |_, _| ())
}

impl Reporter<'_> {
    fn send(self, report: Report) {
        self.0(report);
    }

    /// Sends a result, or the fact of this name, with its copies.
    fn result(self, name: Option<&'static str>, (shown, copies): (Shown, Option<Copies>)) {
        let chart = if let Shown::Table(table) = &shown { table.plot().ok() } else { None };
        self.send(match name {
            Some(name) => Report::Fact(name, shown),
            None => Report::Result(shown),
        });
        copies.into_iter().for_each(|copies| self.send(Report::Copies(copies)));
        chart.iter().for_each(|chart| self.send(Report::Chart(chart.into())));
    }

    fn picture(self, picture: Picture) {
        self.send(Report::Picture((&picture).into()));
    }
}
