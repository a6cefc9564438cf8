//! `upstar eval`: evaluates arguments, or the lines of a file.

use std::path::PathBuf;

use upstar::{Calculator, Stop};
use upstar_requests::line::{CalculatorCommand, Joiner};

use super::solve;
use crate::answer::LineResult;
use crate::checkpoint::SearchFlags;
use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::input::InputLines;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  upstar eval '{2|0} + ^*'
  upstar eval 'g = domineering(3, 4)' 'temperature(g)'
  upstar eval 'f(n) = domineering(2, n)' 'csv(table(f, 1..9))'
  upstar eval --file games.txt --json";

/// Evaluate expressions, and print their canonical forms
#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub(crate) struct EvalArgs {
    /// Expressions or assignments [default: the lines of standard input]
    #[arg(value_name = "EXPR")]
    expressions: Vec<String>,
    /// Evaluate each line of this file, before any EXPR. A statement may take several, and a line may
    /// be `solve POSITION`
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Print values, tables and explanations as LaTeX
    #[arg(long)]
    latex: bool,
    #[command(flatten)]
    folders: SearchFlags,
}

pub(crate) fn run(args: &EvalArgs, context: &Context) -> Result<Status, CliError> {
    let mut calculator = until_exit(context.calculator().with_latex(args.latex));
    args.folders
        .around(&mut calculator, context, &|calculator| answer_all(args, calculator, context))
}

fn answer_all(
    args: &EvalArgs,
    calculator: &mut Calculator,
    context: &Context,
) -> Result<Status, CliError> {
    let mut script = Script { calculator, context, status: Status::Answered, ended: false };
    if args.file.is_some() || args.expressions.is_empty() {
        let mut lines = InputLines::open(args.file.as_deref(), context.memory)?;
        let mut joiner = Joiner::default();
        while !script.ended {
            // On standard input each line has its answer at once, so that a program can wait for it.
            let mut read = || lines.next(&context.limits);
            let Some(line) = (if args.file.is_some() { joiner.next(read) } else { read() })? else {
                break;
            };
            let number = lines.number - joiner.ahead() - line.matches('\n').count();
            script.answer(&line, &|error| error.on_line(&lines.name, number))?;
        }
    }
    for expression in &args.expressions {
        script.answer(expression, &|error| error)?;
    }
    Ok(script.status)
}

/// Lines that share their variables and one budget.
struct Script<'a> {
    calculator: &'a mut Calculator,
    context: &'a Context<'a>,
    status: Status,
    /// The time is up, or nobody reads the answers any more.
    ended: bool,
}

impl Script<'_> {
    /// `locate` adds to an error where the line came from.
    fn answer(
        &mut self,
        line: &str,
        locate: &dyn Fn(CliError) -> CliError,
    ) -> Result<(), CliError> {
        if self.ended {
            return Ok(());
        }
        if line.trim().is_empty() {
            self.context.limits.check_time()?;
            return Ok(());
        }
        let Self { calculator, context, .. } = self;
        let mut answer = match CalculatorCommand::in_script(line, calculator) {
            CalculatorCommand::Solve { position, question, explain } => {
                match solve::answer(position, question, explain, None, calculator, context) {
                    Ok(status) => {
                        self.status = self.status.max(status);
                        return Ok(());
                    }
                    Err(error) => LineResult::failed(line, error),
                }
            }
            CalculatorCommand::BadFlag(message, help) => {
                LineResult::failed(line, CliError::new(message).help(help))
            }
            _ => LineResult::new(line, calculator, &context.limits),
        };
        answer.error = answer.error.map(locate);
        answer.print(self.context.console)?;
        if let Some(error) = &answer.error {
            self.status = self.status.max(error.status());
            self.ended = error.stop().is_some_and(|stop| stop != Stop::Memory);
        }
        self.ended |= self.context.console.is_closed();
        Ok(())
    }
}
