//! `upstar` alone: the interactive calculator.

mod help;
mod prompt;

use std::borrow::Cow;

use upstar::Calculator;
use upstar_requests::line::CalculatorCommand;

use self::prompt::Prompt;
use super::solve;
use crate::answer::LineResult;
use crate::context::Context;
use crate::error::CliError;
use crate::status::Status;
use crate::text::{self, grouped};

const GREETING: &str = concat!(
    "upstar ",
    env!("CARGO_PKG_VERSION"),
    ". Try `{2|0} + ^*`, `solve nim(4, 6)`, `help` or `quit`.\n"
);
/// More characters than this would push the rest of the work out of the terminal.
const LONGEST_RESULT: usize = 20_000;

pub(crate) fn run(mut context: Context) -> Result<Status, CliError> {
    // An impatient second Ctrl-C must not cost the variables.
    context.interrupt.survive();
    let console = context.console;
    let mut calculator = context.calculator();
    let mut prompt = Prompt::new()?;
    console.tell(&GREETING);
    while !console.is_closed()
        && let Some(line) = prompt.read(calculator.variables())?
    {
        // Ctrl-C at the prompt of a terminal that cannot edit lines raises the flag too.
        context.interrupt.take();
        context.renew_limits();
        let done = match CalculatorCommand::read(&line) {
            CalculatorCommand::Quit => break,
            CalculatorCommand::Help(name) => help::page(name).map(|page| console.tell(&page)),
            CalculatorCommand::Solve { position, question, explain } => {
                solve::answer(position, question, explain, None, &mut calculator, &context)
                    .map(drop)
            }
            CalculatorCommand::BadFlag(message, help) => Err(CliError::new(message).help(help)),
            CalculatorCommand::Shell => Err(CliError::new("this command belongs in the shell")
                .help(format!("leave with `quit`, and run `upstar {}`", line.trim()))),
            CalculatorCommand::Evaluate => evaluate(&line, &mut calculator, &context),
        };
        if let Err(error) = done {
            console.fail(&error);
        }
        if context.interrupt.take() {
            prompt.drop_waiting_lines();
        }
    }
    Ok(Status::Answered)
}

fn evaluate(line: &str, calculator: &mut Calculator, context: &Context) -> Result<(), CliError> {
    let mut answer = LineResult::new(line, calculator, &context.limits);
    answer.result = answer.result.map(abridged);
    answer.print(context.console)
}

fn abridged(result: String) -> String {
    let Cow::Owned(ends) = text::shortened(&result, LONGEST_RESULT) else { return result };
    let length = grouped(result.chars().count() as u64);
    format!("{ends}\n(`upstar eval` prints all {length} characters)")
}
