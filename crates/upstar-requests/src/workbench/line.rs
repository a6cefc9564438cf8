//! A line of a worksheet.

use upstar::lang::{Function, Shown};
use upstar::{Calculator, Evidence, Limits, Question};

use super::Reporter;
use crate::failure::Failure;
use crate::line::{CalculatorCommand, function_for_help};
use crate::protocol::{Definition, Report};
use crate::solution::Worded;
use crate::text;

pub(super) fn answer(
    line: &str,
    definitions: &[Definition],
    calculator: &mut Calculator,
    limits: &Limits,
    reporter: Reporter,
) -> Result<(), Failure> {
    for definition in definitions {
        match definition {
            Definition::Set(source) => {
                calculator
                    .evaluate(source, limits)
                    .map_err(|error| Failure::in_source(source, &error))?;
            }
            Definition::Unset(names) => names.iter().for_each(|name| calculator.unset(name)),
        }
    }
    let statements = match CalculatorCommand::read(line) {
        CalculatorCommand::Help(name) => {
            let function = function_for_help(name).map_err(|error| Failure::from(&error))?;
            reporter.send(Report::Help(function.map_or("", Function::name)));
            return Ok(());
        }
        CalculatorCommand::Quit | CalculatorCommand::Shell => {
            return Err(Failure::new("this command belongs in a terminal")
                .help("here, games are played on the Board, and periods found under Heap games"));
        }
        CalculatorCommand::BadFlag(message, help) => return Err(Failure::new(message).help(help)),
        CalculatorCommand::Solve(source, question) => {
            solve(source, question, false, calculator, limits, reporter)?
        }
        CalculatorCommand::Explain(source, question) => {
            solve(source, question, true, calculator, limits, reporter)?
        }
        CalculatorCommand::Evaluate => {
            let result = calculator.show(line, limits, |picture| reporter.picture(picture));
            if let Some(result) = result.map_err(|error| Failure::in_source(line, &error))? {
                reporter.send(Report::Result(result));
            }
            line
        }
    };
    // What cannot be written out is computed again by the lines that use it.
    let written = calculator.written_out(statements, limits);
    reporter.send(Report::Definition(written.unwrap_or_else(|| statements.into())));
    Ok(())
}

fn solve<'a>(
    source: &'a str,
    question: Question,
    explains: bool,
    calculator: &mut Calculator,
    limits: &Limits,
    reporter: Reporter,
) -> Result<&'a str, Failure> {
    let mut evidence = Evidence::default();
    evidence.explanation = explains;
    let answer = calculator
        .show_answer(source, question, evidence, limits, |picture| reporter.picture(picture));
    let mut answer = answer.map_err(|error| Failure::in_source(source, &error))?;
    // The value stays in the text if a limit keeps it from being read back.
    let value = answer.solution.value.as_ref();
    let value = value.and_then(|text| Calculator::new().show(text, limits, drop).ok()?);
    answer.solution.value.take_if(|_| value.is_some());
    reporter.send(Report::Solution(text::plain(&Worded(&answer.solution).to_string())));
    if let Some(value) = value {
        reporter.send(Report::Fact("Value", value));
    }
    if let Some(explanation) = answer.explanation {
        reporter.send(Report::Result(Shown::Steps(explanation.steps)));
        explanation.stopped.map_or(Ok(()), Err)?;
    }
    Ok(source)
}
