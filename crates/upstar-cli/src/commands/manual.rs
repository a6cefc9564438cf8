//! `upstar manual`: pages for `man`, made from the definitions of the commands.

use std::fs;
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::args::Cli;
use crate::error::CliError;
use crate::files::Destination;
use crate::status::Status;

const EXAMPLES: &str = "\
Example:
  upstar manual ~/.local/share/man/man1";

/// Write a manual page for upstar, and one for each command
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ManualArgs {
    /// Where to write them; it is made if need be
    folder: PathBuf,
}

pub(crate) fn run(args: &ManualArgs) -> Result<Status, CliError> {
    fs::create_dir_all(&args.folder).map_err(|error| {
        CliError::new(format!("cannot make {}: {error}", args.folder.display()))
    })?;
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    write_pages(&root, &args.folder).map(|()| Status::Answered)
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<(), CliError> {
    // The text after the help has examples, and perhaps notes before them and the exit status.
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let (mut sections, mut description) = (Roff::new(), command.get_about().cloned());
    for paragraph in after.split("\n\n") {
        if let Some(statuses) = paragraph.strip_prefix("Exit status: ") {
            sections.control("SH", ["EXIT STATUS"]).text([roman(statuses)]);
        } else if paragraph.starts_with("Example") {
            sections.control("SH", ["EXAMPLES"]).control("nf", []);
            for example in paragraph.lines().skip(1) {
                sections.text([roman(example.trim_start())]);
            }
            sections.control("fi", []);
        } else {
            description = description.map(|about| format!("{about}\n\n{paragraph}").into());
        }
    }
    if command.get_name() != "upstar" {
        sections.control("SH", ["SEE ALSO"]).text([roman("upstar(1)")]);
    }
    let page =
        Man::new(command.clone().after_help(None).long_about(description.unwrap_or_default()));
    Destination::new(&folder.join(page.get_filename()))?
        .write(|file| page.render(file).and_then(|()| sections.to_writer(file)))?;
    let mut shown = command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    shown.try_for_each(|command| write_pages(command, folder))
}
