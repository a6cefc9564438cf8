//! Answers a [`Request`] of the workbench's page with reports, each sent as soon as it is found.

mod board;
mod heaps;
mod line;

use std::time::Duration;

use upstar::heap::Simd;
use upstar::{Calculator, Limits, Picture};

use self::board::BoardRequest;
use crate::failure::Failure;
use crate::protocol::{Report, Request};

pub struct Settings {
    pub simd: Simd,
    /// The time that one request may take, if there is a limit.
    pub time: Option<Duration>,
}

/// It keeps what the lines of a worksheet have found. Their variables come with each request.
pub struct Workbench {
    settings: Settings,
    worksheet: Calculator,
}

#[derive(Clone, Copy)]
struct Reporter<'a>(&'a dyn Fn(Report));

impl Workbench {
    pub fn new(settings: Settings) -> Self {
        Self { worksheet: settings.calculator(), settings }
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
        let Self { settings, worksheet } = self;
        let board = |game| BoardRequest::new(game, settings.calculator(), limits, reporter);
        match request {
            Request::Line { source, definitions } => {
                line::answer(source, definitions, worksheet, limits, reporter)
            }
            Request::View(game) => board(game)?.view(),
            Request::Judge(game) => board(game)?.judge(),
            Request::Reply(game) => board(game)?.reply(settings.time),
            Request::Measure(game) => board(game)?.measure(settings.calculator()),
            Request::Period { rules, limit } => {
                heaps::period(rules, limit, settings, limits, reporter)
            }
        }
    }
}

impl Settings {
    /// It is given no reader of files.
    fn calculator(&self) -> Calculator {
        Calculator::new().with_simd(self.simd)
    }
}

impl Reporter<'_> {
    fn send(self, report: Report) {
        self.0(report);
    }

    fn picture(self, picture: Picture) {
        self.send(Report::Picture((&picture).into()));
    }
}
