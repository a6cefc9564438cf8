//! Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::process;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::status::Status;

/// Ctrl-C raises a flag, which the limits watch. A second one ends the process.
#[derive(Clone, Default)]
pub(crate) struct Interrupt {
    pub(crate) pressed: Arc<AtomicBool>,
    survives: Arc<AtomicBool>,
}

impl Interrupt {
    pub(crate) fn catch() -> Self {
        let interrupt = Self::default();
        let Self { pressed, survives } = interrupt.clone();
        // Without a handler Ctrl-C still ends the process, so a failure is no reason to give up.
        let _ = ctrlc::set_handler(move || {
            if io::stderr().is_terminal() {
                // The next words then cover the `^C` that the terminal echoed.
                let _ = io::stderr().write_all(b"\r");
            }
            if pressed.swap(true, Relaxed) && !survives.load(Relaxed) {
                process::exit(Status::Limit as i32);
            }
        });
        interrupt
    }

    /// From now on no Ctrl-C ends the process, however many come.
    pub(crate) fn survive(&self) {
        self.survives.store(true, Relaxed);
    }

    /// Lowers the flag, and says whether it was raised.
    pub(crate) fn take(&self) -> bool {
        self.pressed.swap(false, Relaxed)
    }
}
