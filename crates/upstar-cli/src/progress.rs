//! The progress bar.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::text::{self, MARKED};

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_secs(1);
const WITH_TOTAL: &str =
    "{bar:16.cyan/dim} {human_pos} {prefix}, {per_sec:0}, {eta} left{msg:.dim}";
const WITHOUT_TOTAL: &str =
    "{spinner:.cyan} {human_pos} {prefix}, {per_sec:0}, {elapsed} so far{msg:.dim}";
/// About how many columns those take before the note, with a count in the billions.
const BEFORE_NOTE: usize = 66;

/// A line or two on standard error, if that is a terminal.
pub(crate) struct Bar {
    on_terminal: bool,
    current: Mutex<Option<ProgressBar>>,
}

impl Bar {
    pub(crate) fn new() -> Self {
        Self { on_terminal: io::stderr().is_terminal(), current: Mutex::new(None) }
    }

    pub(crate) fn show(&self, unit: &'static str, done: u64, total: Option<u64>, note: &str) {
        if !self.on_terminal {
            return;
        }
        let mut current = self.current();
        // It starts out hidden, so that it knows the rate by the time it appears.
        let bar = current.get_or_insert_with(ProgressBar::hidden);
        let is_new_count = bar.prefix() != unit;
        if is_new_count || bar.length() != total {
            let template = if total.is_some() { WITH_TOTAL } else { WITHOUT_TOTAL };
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
            bar.set_prefix(unit);
            total.map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
        }
        bar.update(|state| state.set_pos(done));
        if is_new_count {
            // What was done before, perhaps in weeks of another process, is no part of the rate.
            bar.reset_eta();
        }
        if bar.is_hidden() && bar.elapsed() >= DELAY {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_message(placed(note, text::width(io::stderr())));
    }

    /// Takes the bar off the screen while `print` runs.
    pub(crate) fn suspend(&self, print: &dyn Fn() -> io::Result<()>) -> io::Result<()> {
        match &*self.current() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Prints a warning on standard error, while the bar goes on.
    pub(crate) fn warn(&self, text: fmt::Arguments) {
        let _ = self.suspend(&|| writeln!(anstream::stderr(), "{MARKED}warning{MARKED:#}: {text}"));
    }

    /// Wipes the bar. The next piece of work waits its own second.
    pub(crate) fn clear(&self) {
        if let Some(bar) = self.current().take() {
            bar.finish_and_clear();
        }
    }

    fn current(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The note stands beside the bar, or below it on a screen that would cut it off.
fn placed(note: &str, width: usize) -> String {
    match note.chars().count() {
        0 => String::new(),
        length if BEFORE_NOTE + length <= width => format!("  {note}"),
        _ => format!("\n{note}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_leaves_out_what_was_done_before() {
        let bar = Bar { on_terminal: true, current: Mutex::new(None) };
        for (unit, done) in [("heaps", 1 << 40), ("values written", 1 << 50)] {
            bar.show(unit, done, None, "");
            assert_eq!(bar.current().as_ref().map(ProgressBar::per_sec), Some(0.0));
        }
    }

    #[test]
    fn a_long_note_has_a_line_of_its_own() {
        let note = "largest value 302; 1,584 rare heaps, the latest at 20,627";
        assert_eq!(placed(note, 80), format!("\n{note}"));
        assert_eq!(placed(note, 160), format!("  {note}"));
    }
}
