//! Where rows go: to the output file, and with `--json` to standard output.

use super::SweepArgs;
use super::format::Row;
use super::journal::Journal;
use crate::console::Console;
use crate::context::Context;
use crate::error::Error;

/// Rows that are read back are printed in batches of about this many bytes.
const BATCH: usize = 1 << 16;

pub(super) struct Sink<'a> {
    console: &'a Console,
    journal: Option<Journal>,
    lines: Vec<u8>,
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
    ) -> Result<Self, Error> {
        let mut sink =
            Self { console: context.console, journal: None, lines: Vec::new(), resumed: 0 };
        let Some(path) = &args.output else { return Ok(sink) };
        let mut journal = Journal::open(path, &format!("{family} --shard {}", args.shard))?;
        let mut read = 0;
        sink.resumed = journal.resume(&context.limits, |row: R| {
            if !take(&row) {
                return Ok(false);
            }
            sink.push(&row);
            read += 1;
            if read % BATCH as u64 == 0 || sink.lines.len() >= BATCH {
                context.console.bar.show("rows read", read, None, "");
                sink.flush()?;
            }
            Ok(true)
        })?;
        context.console.bar.clear();
        Ok(Self { journal: Some(journal), ..sink })
    }

    pub(super) fn wants_rows(&self) -> bool {
        self.journal.is_some() || self.console.is_json()
    }

    /// Whether rows have nowhere left to go.
    pub(super) fn is_closed(&self) -> bool {
        self.journal.is_none() && self.console.is_closed()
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

    pub(super) fn flush(&mut self) -> Result<(), Error> {
        self.write(false)
    }

    pub(super) fn finish(mut self) -> Result<(), Error> {
        self.write(true)
    }

    fn write(&mut self, at_last: bool) -> Result<(), Error> {
        if let Some(journal) = &mut self.journal {
            journal.flush(at_last)?;
        }
        match std::mem::take(&mut self.lines) {
            lines if lines.is_empty() => Ok(()),
            lines => self.console.print_lines(&lines),
        }
    }
}
