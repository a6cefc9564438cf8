//! `upstar draw`: a picture of a position, a tree or a thermograph.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::picture::PictureFile;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  upstar draw 'hackenbush(\"0-1:b 1-2:r 1-3\")' --output bush.svg
  upstar draw 'tree(domineering(2, 3))' --output tree.tex
  upstar draw 'thermograph({3|1||0})' --output thermograph.svg";

/// Draw a position, a game tree or a thermograph
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct DrawArgs {
    /// A position, a value, a table, tree(g), canonical_tree(g), thermograph(g) or plot(rules, n)
    #[arg(value_name = "EXPR")]
    expression: String,
    /// The picture's file: .svg, or .tex for TikZ
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Serialize)]
struct DrawReport {
    description: String,
    output: String,
}

pub(crate) fn run(args: &DrawArgs, context: &Context) -> Result<Status, CliError> {
    let file = PictureFile::new(&args.output)?;
    let picture = until_exit(context.calculator()).draw(&args.expression, &context.limits);
    let picture = picture.map_err(|error| CliError::in_source(&args.expression, &error))?;
    let output = file.write(&picture)?;
    context.console.print(&DrawReport { description: picture.description().into(), output })?;
    Ok(Status::Answered)
}

impl fmt::Display for DrawReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Wrote {}: {}.", self.output, self.description)
    }
}
