//! Where rows go: to the output file, and with `--json` to standard output.

use std::ops::ControlFlow;

use super::SweepArgs;
use super::format::{Row, RowFormat};
use super::journal::Journal;
use crate::console::Console;
use crate::context::Context;
use crate::error::CliError;

/// Rows that are read back are printed in batches of about this many bytes.
const BATCH: usize = 1 << 16;

pub(super) struct Sink<'a> {
    console: &'a Console,
    journal: Option<Journal>,
    /// What has yet to be printed.
    lines: Vec<u8>,
    /// Why a write failed. None is tried after it.
    failure: Option<CliError>,
    /// How many rows the file held.
    pub(super) resumed: u64,
}

impl<'a> Sink<'a> {
    /// Opens the output of the sweep that `family` describes. Each row that it holds goes to
    /// `take`, which says whether it is in its place.
    pub(super) fn open<R: Row>(
        family: &str,
        args: &SweepArgs,
        context: &Context<'a>,
        mut take: impl FnMut(&R) -> bool,
    ) -> Result<Self, CliError> {
        let mut sink = Self {
            console: context.console,
            journal: None,
            lines: Vec::new(),
            failure: None,
            resumed: 0,
        };
        let Some(path) = &args.output else { return Ok(sink) };
        let format = RowFormat::of(path)?;
        let mut journal = Journal::open(path, format, &format!("{family} --shard {}", args.shard))?;
        let mut read = 0;
        sink.resumed = journal.resume(R::COLUMNS, &context.limits, &mut |fields| {
            let Some(row) = format.read(fields).filter(&mut take) else { return Ok(false) };
            sink.push(&row);
            read += 1;
            if read % BATCH as u64 == 0 || sink.lines.len() >= BATCH {
                context.console.bar.show("rows read", read, None, "");
                sink.write(false)?;
            }
            Ok(true)
        })?;
        context.console.bar.clear();
        Ok(Self { journal: Some(journal), ..sink })
    }

    pub(super) fn wants_rows(&self) -> bool {
        self.journal.is_some() || self.console.is_json()
    }

    pub(super) fn push(&mut self, row: &impl Row) {
        if let Some(journal) = &mut self.journal {
            journal.push(row);
        }
        if self.console.is_json() {
            serde_json::to_writer(&mut self.lines, row).expect("a row is JSON");
            self.lines.push(b'\n');
        }
    }

    /// Adds a line for people, in the place of a row that is not wanted.
    pub(super) fn push_text(&mut self, line: &str) {
        self.lines.extend_from_slice(line.as_bytes());
    }

    /// Writes what has been pushed. It breaks if that fails, or if rows have nowhere left to go.
    pub(super) fn flush(&mut self) -> ControlFlow<()> {
        if self.failure.is_none() {
            self.failure = self.write(false).err();
        }
        let is_unread = self.journal.is_none() && self.console.is_closed();
        if self.failure.is_some() || is_unread {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Writes the rest, or reports the write that failed. It gives how many rows the file held.
    pub(super) fn finish(mut self) -> Result<u64, CliError> {
        self.failure.take().map_or_else(|| self.write(true), Err)?;
        Ok(self.resumed)
    }

    fn write(&mut self, at_last: bool) -> Result<(), CliError> {
        if let Some(journal) = &mut self.journal {
            journal.flush(at_last)?;
        }
        match std::mem::take(&mut self.lines) {
            lines if lines.is_empty() => Ok(()),
            lines => self.console.print_lines(&lines),
        }
    }
}
