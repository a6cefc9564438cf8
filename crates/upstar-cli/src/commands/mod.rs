//! One file a command. Each builds one struct, which is printed as text or as JSON.

mod batch;
mod calculator;
mod census;
mod classes;
mod completions;
mod cost;
mod crosscheck;
mod draw;
mod eval;
mod manual;
mod partizan_heaps;
mod period;
mod play;
mod quotient;
mod sequence;
mod serve;
mod solve;
mod sweep;
mod verify;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use crate::context::Context;
use crate::error::CliError;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Eval(eval::EvalArgs),
    Solve(solve::SolveArgs),
    Play(play::PlayArgs),
    Draw(draw::DrawArgs),
    Sequence(sequence::SequenceArgs),
    Period(period::PeriodArgs),
    Classes(classes::ClassesArgs),
    Quotient(quotient::QuotientArgs),
    Cost(cost::CostArgs),
    Crosscheck(crosscheck::CrosscheckArgs),
    Census(census::CensusArgs),
    Sweep(sweep::SweepArgs),
    Batch(batch::BatchArgs),
    Verify(verify::VerifyArgs),
    Serve(serve::ServeArgs),
    Completions(completions::CompletionsArgs),
    Manual(manual::ManualArgs),
}

pub(crate) fn run(
    command: Option<Command>,
    context: Context,
    launcher: &[OsString],
) -> Result<Status, CliError> {
    match command {
        Some(Command::Eval(args)) => eval::run(&args, &context),
        Some(Command::Solve(args)) => solve::run(&args, &context),
        Some(Command::Play(args)) => play::run(&args, &context),
        Some(Command::Draw(args)) => draw::run(&args, &context),
        Some(Command::Sequence(args)) => sequence::run(&args, &context),
        Some(Command::Period(args)) => period::run(&args, &context),
        Some(Command::Classes(args)) => classes::run(&args, &context),
        Some(Command::Quotient(args)) => quotient::run(&args, &context),
        Some(Command::Cost(args)) => cost::run(&args, &context),
        Some(Command::Crosscheck(args)) => crosscheck::run(&args, &context),
        Some(Command::Census(args)) => census::run(&args, &context),
        Some(Command::Sweep(args)) => sweep::run(&args, &context),
        Some(Command::Batch(args)) => batch::run(&args, &context),
        Some(Command::Verify(args)) => verify::run(&args, &context),
        Some(Command::Serve(args)) => serve::run(&args, &context, launcher),
        Some(Command::Completions(args)) => completions::run(&args, &context),
        Some(Command::Manual(args)) => manual::run(&args),
        None if io::stdin().is_terminal() => calculator::run(context),
        None => eval::run(&eval::EvalArgs::default(), &context),
    }
}
