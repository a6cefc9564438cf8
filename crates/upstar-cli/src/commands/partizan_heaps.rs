//! `sequence` and `period` of a partizan heap game, which a function of the heap's size defines.

use std::fmt;
use std::io::Write;
use std::path::Path;

use serde::Serialize;
use upstar::ObservedPeriods;
use upstar::lang::{HeapDefinition, Table};

use crate::context::Context;
use crate::error::Error;
use crate::files::{self, Destination};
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
) -> Result<Status, Error> {
    let formats =
        [("csv", Table::csv as fn(&Table) -> String), ("tex", |table| table.latex() + "\n")];
    let prepare = |path| {
        Ok::<_, Error>((
            files::format(path, formats, "end the name in .csv, or in .tex for LaTeX")?,
            Destination::new(path)?,
        ))
    };
    let (output, picture) =
        (output.map(prepare).transpose()?, plot.map(PictureFile::new).transpose()?);
    let table = game.table(from, to, &context.limits)?;
    let write = |(text, file): (fn(&Table) -> String, Destination)| {
        file.write(|file| file.write_all(text(&table).as_bytes())).map(|()| file.name())
    };
    let draw = |file: PictureFile| file.write(&table.plot()?);
    let (output, plot) = (output.map(write).transpose()?, picture.map(draw).transpose()?);
    let values = table.texts()[1..].iter().map(|row| row[1]).collect();
    context.console.print(&ValuesReport {
        rules: game.name(),
        from,
        to,
        values,
        output,
        plot,
        table: &table,
    })?;
    Ok(Status::Answered)
}

/// Nothing is proved, so the status is that of any period which is only observed.
pub(super) fn period(
    game: &mut HeapDefinition,
    limit: Option<u64>,
    context: &Context,
) -> Result<Status, Error> {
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
