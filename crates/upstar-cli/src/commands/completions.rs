//! `upstar completions`: a script for a shell, made from the definitions of the commands.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Cli;
use crate::context::Context;
use crate::error::CliError;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  upstar completions bash > ~/.local/share/bash-completion/completions/upstar
  upstar completions fish > ~/.config/fish/completions/upstar.fish";

/// Print a script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CompletionsArgs {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &CompletionsArgs, context: &Context) -> Result<Status, CliError> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "upstar", &mut script);
    context.console.print_lines(&script).map(|()| Status::Answered)
}
