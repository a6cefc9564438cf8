//! The `upstar` command. It is a library so that the Python package can hold it too, and so that it
//! can compile while the engine still does.

mod answer;
mod args;
mod checkpoint;
mod commands;
mod console;
mod context;
mod editor;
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

use std::ffi::OsString;

use crate::args::Cli;
use crate::console::Console;
use crate::context::Context;
use crate::status::Status;

/// Runs the command, and gives its exit status. `args` starts with the command's name.
///
/// `launcher` is a program, with any arguments, that runs the command in another process.
pub fn main(launcher: &[OsString], args: Vec<OsString>) -> u8 {
    let status = match Cli::read(args) {
        Ok(cli) => run(cli, launcher),
        Err(usage) => usage.print(),
    };
    status as u8
}

fn run(cli: Cli, launcher: &[OsString]) -> Status {
    let console = Console::new(cli.flags.json);
    Context::new(&cli.flags, &console)
        .and_then(|context| commands::run(cli.command, context, launcher))
        .unwrap_or_else(|error| console.fail(&error))
}
