//! Standard output and standard error.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, StdoutLock, Write};
use std::sync::Arc;

use serde::Serialize;

use crate::error::CliError;
use crate::progress::Bar;
use crate::status::Status;

/// What can be printed both as text and as JSON.
pub(crate) trait Printable: Display {
    fn write_json(&self, out: &mut BufWriter<StdoutLock>) -> serde_json::Result<()>;
}

impl<T: Serialize + Display> Printable for T {
    fn write_json(&self, out: &mut BufWriter<StdoutLock>) -> serde_json::Result<()> {
        serde_json::to_writer(out, self)
    }
}

/// Prints results as text or as JSON. Colour is dropped wherever it is not wanted.
pub(crate) struct Console {
    json: bool,
    closed: Cell<bool>,
    pub(crate) bar: Arc<Bar>,
}

impl Console {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, closed: Cell::new(false), bar: Arc::new(Bar::new()) }
    }

    /// Prints a result on standard output, and flushes it.
    pub(crate) fn print(&self, report: &dyn Printable) -> Result<(), CliError> {
        self.bar.clear();
        self.settle(self.write(report))
    }

    /// Prints one of many results, while the bar goes on.
    pub(crate) fn print_above_bar(&self, report: &dyn Printable) -> Result<(), CliError> {
        self.above_bar(&|| self.write(report))
    }

    /// Prints whole lines of results at once, while the bar goes on.
    pub(crate) fn print_lines(&self, lines: &[u8]) -> Result<(), CliError> {
        self.above_bar(&|| io::stdout().write_all(lines).and_then(|()| io::stdout().flush()))
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    fn write(&self, report: &dyn Printable) -> io::Result<()> {
        if self.json {
            let mut out = BufWriter::new(io::stdout().lock());
            report.write_json(&mut out)?;
            writeln!(out)?;
            out.flush()
        } else {
            let mut out = anstream::stdout().lock();
            out.write_all(report.to_string().as_bytes())?;
            out.flush()
        }
    }

    fn above_bar(&self, write: &dyn Fn() -> io::Result<()>) -> Result<(), CliError> {
        self.settle(if io::stdout().is_terminal() { self.bar.suspend(write) } else { write() })
    }

    /// A reader that has gone is no error, but it closes the console.
    fn settle(&self, written: io::Result<()>) -> Result<(), CliError> {
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.closed.set(true),
            Err(error) => return Err(CliError::new(format!("cannot print the result: {error}"))),
            Ok(()) => {}
        }
        Ok(())
    }

    /// Prints an error: as text on standard error, or as JSON in the place of its result.
    pub(crate) fn print_error(&self, report: &dyn Printable) -> Result<(), CliError> {
        if self.json {
            return self.print(report);
        }
        // An error stands in the place of a result, so here too a reader that has gone ends the work.
        if self.try_tell(report).is_err_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            self.closed.set(true);
        }
        Ok(())
    }

    /// Prints the error that ends the command.
    pub(crate) fn fail(&self, error: &CliError) -> Status {
        if self.print_error(error).is_err() {
            self.tell(error);
        }
        error.status()
    }

    /// Whether the reader of the results, or of the errors, has gone.
    pub(crate) fn is_closed(&self) -> bool {
        self.closed.get()
    }

    /// Prints what is no result, on standard error.
    pub(crate) fn tell(&self, text: &dyn Display) {
        // If standard error is closed too, there is nobody left to tell.
        let _ = self.try_tell(text);
    }

    fn try_tell(&self, text: &dyn Display) -> io::Result<()> {
        self.bar.clear();
        anstream::stderr().write_all(text.to_string().as_bytes())
    }
}
