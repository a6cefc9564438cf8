//! A line of a worksheet.

use upstar::lang::{Function, Shown};
use upstar::{Calculator, Evidence, Limits, Question};

use super::{send, send_picture};
use crate::commands::calculator::{Request, function_for_help};
use crate::commands::serve::failure::Failure;
use crate::commands::serve::protocol::{Definition, Event};
use crate::commands::solve;

pub(super) fn answer(
    line: &str,
    definitions: &[Definition],
    mut calculator: Calculator,
    limits: &Limits,
) -> Result<(), Failure> {
    for definition in definitions {
        match definition {
            Definition::Set(source) => {
                calculator
                    .evaluate(source, limits)
                    .map_err(|it| Failure::in_source(source, &it))?;
            }
            Definition::Unset(names) => names.iter().for_each(|name| calculator.unset(name)),
        }
    }
    let statements = match Request::read(line) {
        Request::Help(name) => {
            let function = function_for_help(name).map_err(|it| Failure::from(&it))?;
            send(&Event::Help(function.map_or("", Function::name)));
            return Ok(());
        }
        Request::Quit | Request::Shell => {
            return Err(Failure::new("this command belongs in a terminal")
                .help("here, games are played on the Board, and periods found under Heap games"));
        }
        Request::BadFlag(message, help) => return Err(Failure::new(message).help(help)),
        Request::Solve(source, question) => {
            solve(source, question, false, &mut calculator, limits)?
        }
        Request::Explain(source, question) => {
            solve(source, question, true, &mut calculator, limits)?
        }
        Request::Evaluate => {
            let result = calculator.show(line, limits, send_picture);
            if let Some(result) = result.map_err(|it| Failure::in_source(line, &it))? {
                send(&Event::Result(result));
            }
            line
        }
    };
    // What cannot be written out is computed again by the lines that use it.
    let written = calculator.written_out(statements, limits);
    send(&Event::Definition(written.unwrap_or_else(|| statements.into())));
    Ok(())
}

fn solve<'a>(
    source: &'a str,
    question: Question,
    explains: bool,
    calculator: &mut Calculator,
    limits: &Limits,
) -> Result<&'a str, Failure> {
    let mut evidence = Evidence::default();
    evidence.explanation = explains;
    let answer = calculator.show_answer(source, question, evidence, limits, send_picture);
    let mut answer = answer.map_err(|it| Failure::in_source(source, &it))?;
    // The value stays in the text if a limit keeps it from being read back.
    let value = answer.solution.value.as_ref();
    let value = value.and_then(|text| Calculator::new().show(text, limits, drop).ok()?);
    answer.solution.value.take_if(|_| value.is_some());
    send(&Event::Solution(solve::plain(answer.solution)));
    if let Some(value) = value {
        send(&Event::Fact("Value", value));
    }
    if let Some(explanation) = answer.explanation {
        send(&Event::Result(Shown::Steps(explanation.steps)));
        explanation.stopped.map_or(Ok(()), Err)?;
    }
    Ok(source)
}
