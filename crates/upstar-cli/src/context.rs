//! What every command is given: its budget, and the console.

use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::Arc;

use upstar::heap::Simd;
use upstar::{Calculator, Limits, address_space};
use upstar_requests::machine::{all_cores, half_the_memory};

use crate::args::Flags;
use crate::console::Console;
use crate::error::CliError;
use crate::interrupt::Interrupt;
use crate::{files, input};

pub(crate) struct Context<'a> {
    pub(crate) console: &'a Console,
    /// One budget for the whole command, with the progress bar listening.
    pub(crate) limits: Limits,
    /// The bytes that `limits` allows.
    pub(crate) memory: u64,
    pub(crate) interrupt: Interrupt,
    pub(crate) flags: &'a Flags,
    pub(crate) simd: Simd,
}

impl<'a> Context<'a> {
    pub(crate) fn new(flags: &'a Flags, console: &'a Console) -> Result<Self, CliError> {
        let simd =
            Simd::from_env().map_err(|error| CliError::new(format!("UPSTAR_SIMD: {error}")))?;
        let memory =
            flags.memory.unwrap_or_else(half_the_memory).min(address_space().unwrap_or(u64::MAX));
        let interrupt = Interrupt::catch();
        let mut context = Self { console, limits: Limits::new(), memory, interrupt, flags, simd };
        context.renew_limits();
        Ok(context)
    }

    /// Starts the clock again.
    pub(crate) fn renew_limits(&mut self) {
        let bar = Arc::clone(&self.console.bar);
        let limits = Limits::new()
            .with_threads(self.flags.threads.unwrap_or_else(all_cores))
            .with_memory(self.memory)
            .with_cancel(Arc::clone(&self.interrupt.pressed))
            .with_progress(move |now| bar.show(now.unit, now.done, now.total, &now.note));
        self.limits = match self.flags.timeout {
            Some(timeout) => limits.with_timeout(timeout),
            None => limits,
        };
    }

    /// What `parse` makes of the text of a file, unless a limit comes first.
    pub(crate) fn parse_file<T: Send + 'static>(
        &self,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T, CliError> + Send + 'static,
    ) -> Result<T, CliError> {
        let text = input::whole_file(path, self.memory / 2, &self.limits)
            .map_err(|error| files::unreadable(path.display(), &error))?;
        input::watched(&self.limits, move || parse(&text))?
    }

    /// A calculator with no variables.
    pub(crate) fn calculator(&self) -> Calculator {
        // The text has yet to become a position.
        let most = self.memory / 2;
        let reader =
            move |name: &str, limits: &Limits| input::whole_file(name.as_ref(), most, limits);
        Calculator::new().with_simd(self.simd).with_reader(reader)
    }
}

/// Leaves large tables for the system to take back. To free them would only delay the exit.
pub(crate) fn until_exit<T>(tables: T) -> ManuallyDrop<T> {
    ManuallyDrop::new(tables)
}
