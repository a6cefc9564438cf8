//! The `upstar` command. It is a library only so that it can compile while the engine still does.

mod answer;
mod args;
mod checkpoint;
mod commands;
mod console;
mod context;
mod error;
mod export;
mod files;
mod followers;
mod input;
mod interrupt;
mod picture;
mod progress;
mod quantity;
mod rules;
mod status;
mod sum;
mod text;

use std::env;
use std::process::ExitCode;

use crate::args::Cli;
use crate::console::Console;
use crate::context::Context;
use crate::status::Status;

/// Runs the command with the arguments of this process.
pub fn main() -> ExitCode {
    let status = match Cli::read(env::args_os()) {
        Ok(cli) => run(cli),
        Err(usage) => usage.print(),
    };
    status.into()
}

fn run(cli: Cli) -> Status {
    let console = Console::new(cli.flags.json);
    Context::new(&cli.flags, &console)
        .and_then(|context| commands::run(cli.command, context))
        .unwrap_or_else(|error| console.fail(&error))
}
