//! `sequence` and `period` of a partizan heap game, which a function of the heap's size defines.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use upstar::ObservedPeriods;
use upstar::lang::{HeapDefinition, Table};

use crate::context::Context;
use crate::error::CliError;
use crate::files::Rendering;
use crate::picture::PictureFile;
use crate::status::Status;
use crate::text::STRONG;

/// Canonical forms mostly grow with the heap, so `period` looks only so far unless it is told.
const USUAL_LIMIT: u64 = 200;

#[derive(Serialize)]
struct ValuesReport<'a> {
    rules: &'a str,
    from: u64,
    to: u64,
    values: Vec<&'a str>,
    output: Option<String>,
    plot: Option<String>,
    #[serde(skip)]
    table: &'a Table,
}

#[derive(Serialize)]
struct PeriodsReport<'a> {
    rules: &'a str,
    #[serde(flatten)]
    periods: ObservedPeriods,
}

pub(super) fn sequence(
    game: &mut HeapDefinition,
    [from, to]: [u64; 2],
    [output, plot]: [Option<&Path>; 2],
    context: &Context,
) -> Result<Status, CliError> {
    let help = "end the name in .csv, or in .tex for LaTeX";
    let latex = |table: &Table| table.latex() + "\n";
    let prepare = |path| Rendering::with_formats(path, [("csv", Table::csv), ("tex", latex)], help);
    let output = output.map(prepare).transpose()?;
    let picture = plot.map(PictureFile::new).transpose()?;
    let table = &game.table(from, to, &context.limits)?;
    let output = output.map(|file| file.write(table)).transpose()?;
    let plot = picture.map(|file| file.write(&table.plot()?)).transpose()?;
    let values = table.texts()[1..].iter().map(|row| row[1]).collect();
    let report = ValuesReport { rules: game.name(), from, to, values, output, plot, table };
    context.console.print(&report)?;
    Ok(Status::Answered)
}

/// Nothing is proved, so the status is that of any period which is only observed.
pub(super) fn period(
    game: &mut HeapDefinition,
    limit: Option<u64>,
    context: &Context,
) -> Result<Status, CliError> {
    let periods = game.periods(limit.unwrap_or(USUAL_LIMIT), &context.limits)?;
    context.console.print(&PeriodsReport { rules: game.name(), periods })?;
    Ok(Status::Limit)
}

impl fmt::Display for ValuesReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.output.is_none() {
            writeln!(f, "{}", self.table)?;
        }
        self.output.iter().chain(&self.plot).try_for_each(|name| writeln!(f, "Wrote {name}."))
    }
}

impl fmt::Display for PeriodsReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{STRONG}{}{STRONG:#}, a partizan heap game\n{}", self.rules, self.periods)
    }
}
