//! A line of a worksheet.

use upstar::lang::{Function, Shown};
use upstar::{Calculator, Evidence, Limits, Question};

use super::{Reporter, show};
use crate::failure::Failure;
use crate::line::{CalculatorCommand, function_for_help};
use crate::protocol::{Definition, Report};
use crate::solution::Worded;
use crate::{certify, text};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) source: &'a str,
    pub(super) definitions: &'a [Definition],
    pub(super) certify: bool,
    pub(super) limits: &'a Limits,
    pub(super) reporter: Reporter<'a>,
}

impl Line<'_> {
    pub(super) fn answer(&self, calculator: &mut Calculator) -> Result<(), Failure> {
        let Self { source: line, limits, reporter, .. } = *self;
        for definition in self.definitions {
            match definition {
                Definition::Set(source) => {
                    calculator
                        .evaluate(source, limits)
                        .map_err(|error| self.failure(source, &error))?;
                }
                Definition::Unset(names) => names.iter().for_each(|name| calculator.unset(name)),
            }
        }
        let statements = match CalculatorCommand::read(line) {
            CalculatorCommand::Help(name) => {
                let function = function_for_help(name)?;
                reporter.send(Report::Help(function.map_or("", Function::name)));
                return Ok(());
            }
            CalculatorCommand::Quit | CalculatorCommand::Shell => {
                return Err(Failure::new("this command belongs in a terminal").help(
                    "here, games are played on the Board, and periods found under Heap games",
                ));
            }
            CalculatorCommand::BadFlag(message, help) => {
                return Err(Failure::new(message).help(help));
            }
            CalculatorCommand::Solve { position, question, explain } => {
                self.solve(position, question, explain, calculator)?;
                position
            }
            CalculatorCommand::Evaluate => {
                self.evaluate(calculator)?;
                line
            }
        };
        // What cannot be written out is computed again by the lines that use it.
        let written = calculator.written_out(statements, limits);
        reporter.send(Report::Definition(written.unwrap_or_else(|| statements.into())));
        Ok(())
    }

    fn evaluate(&self, calculator: &mut Calculator) -> Result<(), Failure> {
        let Self { source, limits, reporter, .. } = *self;
        let result = calculator.show_with_copies(source, limits, |picture, position| {
            reporter.picture(picture);
            position.into_iter().for_each(|position| reporter.send(Report::Position(position)));
        });
        // Only a definition has a name and no result.
        let defined = || {
            let name = Calculator::assigned(source).pop()?;
            Some((Shown::Remark(format!("The function `{name}` is defined.")), None))
        };
        let result = result.map_err(|error| self.failure(source, &error))?.or_else(defined);
        result.into_iter().for_each(|result| reporter.result(None, result));
        Ok(())
    }

    fn solve(
        &self,
        source: &str,
        question: Question,
        explain: bool,
        calculator: &mut Calculator,
    ) -> Result<(), Failure> {
        let Self { limits, reporter, certify, .. } = *self;
        let mut evidence = Evidence::default();
        evidence.explanation = explain && !certify;
        evidence.strategy = certify;
        let answer = calculator
            .show_answer(source, question, evidence, limits, |picture| reporter.picture(picture));
        let mut answer = answer.map_err(|error| self.failure(source, &error))?;
        if let Some(strategy) = answer.strategy {
            let certificate = certify::strategy(&answer.solution, strategy?);
            let certificate =
                certificate.ok_or_else(|| Failure::new("the checker does not know this game"))?;
            reporter.send(Report::File(certificate.to_json() + "\n"));
            return Ok(());
        }
        // The value stays in the text if a limit keeps it from being read back.
        let value = answer.solution.value.as_ref();
        let value = value.and_then(|text| show(&mut Calculator::new(), text, limits).ok()?);
        answer.solution.value.take_if(|_| value.is_some());
        reporter.send(Report::Solution(text::plain(&Worded(&answer.solution).to_string())));
        value.into_iter().for_each(|value| reporter.result(Some("Value"), value));
        if let Some(explanation) = answer.explanation {
            reporter.send(Report::Result(Shown::Steps(explanation.steps)));
            explanation.stopped.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// The engine would say that a variable does not exist, where the line that sets it has no result.
    fn failure(&self, source: &str, error: &upstar::Error) -> Failure {
        let place = error.origin().or_else(|| Some((source, error.span()?)));
        let blamed = place.and_then(|(text, span)| text.get(span)).unwrap_or_default();
        let sets = |definition: &&Definition| match definition {
            Definition::Set(source) => {
                Calculator::assigned(source).iter().any(|name| name == blamed)
            }
            Definition::Unset(names) => names.iter().any(|name| name == blamed),
        };
        let failure = Failure::in_source(source, error);
        match self.definitions.iter().rfind(sets) {
            Some(Definition::Unset(_)) => failure
                .reworded(format!(
                    "`{blamed}` has no value, since the line that sets it failed or was stopped"
                ))
                .help("mend that line or try it again, and this one will follow"),
            _ => failure,
        }
    }
}
