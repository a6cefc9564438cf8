//! Runs long work within limits and without the GIL, while Python shows its progress and can stop it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use upstar::{Limits, Progress, Stop};
use upstar_requests::machine::{all_cores, half_the_memory};

use crate::errors::{reason, stopped};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// Work with the GIL reads the clock once in this many steps, each of under a microsecond.
const STEPS_PER_CHECK: u32 = 256;
/// Work that checks the memory between its steps may take this much in one.
const BYTES_PER_STEP: u64 = 1 << 20;

static ALL_CORES: LazyLock<usize> = LazyLock::new(all_cores);
static HALF_THE_MEMORY: LazyLock<u64> = LazyLock::new(half_the_memory);

/// The unit, how many are done, of how many, and a note.
pub(crate) type ProgressReport = (&'static str, u64, Option<u64>, String);

type Computation<'a> = Box<dyn FnOnce(&Limits, &dyn Fn(ProgressReport)) + Send + 'a>;

/// Read from `upstar._limits.Call`.
#[derive(FromPyObject)]
pub(crate) struct CallLimits<'py> {
    seconds: Option<f64>,
    memory: Option<u64>,
    threads: Option<usize>,
    /// Shows progress. It stops the work by raising.
    watch: Bound<'py, PyAny>,
}

impl<'py> CallLimits<'py> {
    pub(crate) fn py(&self) -> Python<'py> {
        self.watch.py()
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(|| *HALF_THE_MEMORY)
    }

    /// The limits of one thread, with no more than `most` of the time. The clock starts now.
    pub(crate) fn within(&self, most: Duration) -> Limits {
        let time = self.seconds.map_or(Duration::MAX, duration);
        Limits::new().with_memory(self.memory()).with_timeout(time.min(most))
    }

    /// Does `work` on another thread, while this one runs Python's signal handlers.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce(&Limits) -> T + Send) -> PyResult<T> {
        self.run_reporting(|limits, _| work(limits))
    }

    /// The same, for work that reports some of its progress itself.
    pub(crate) fn run_reporting<T: Send>(
        &self,
        work: impl FnOnce(&Limits, &dyn Fn(ProgressReport)) -> T + Send,
    ) -> PyResult<T> {
        let mut result = None;
        self.supervise(Box::new(|limits, report| result = Some(work(limits, report))))?;
        Ok(result.expect("the work has ended"))
    }

    /// A thread is much code, so this is compiled once, and not for each kind of work.
    fn supervise(&self, work: Computation<'_>) -> PyResult<()> {
        let (cancel, latest) = (Arc::new(AtomicBool::new(false)), Latest::default());
        let (listener, reporter) = (latest.clone(), latest.clone());
        let limits = (self.within(Duration::MAX).with_threads(self.threads.unwrap_or(*ALL_CORES)))
            .with_cancel(cancel.clone())
            .with_progress(move |Progress { unit, done, total, note, .. }| {
                listener.replace(Some((unit, *done, *total, note.clone())));
            });
        let (working, mut finished) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _until_finished = working;
                    work(&limits, &|report| drop(reporter.replace(Some(report))))
                })?;
            let mut watched = Ok(());
            while watched.is_ok() {
                let finished = &mut finished;
                match self.py().detach(move || finished.recv_timeout(POLL_INTERVAL)) {
                    Err(RecvTimeoutError::Timeout) => watched = self.tell(latest.replace(None)),
                    _ => break,
                }
            }
            cancel.store(true, Relaxed);
            let result = self.py().detach(|| worker.join());
            watched.map(|()| result.unwrap_or_else(|payload| panic::resume_unwind(payload)))
        })
    }

    /// For work that calls Python, and so stays on this thread.
    pub(crate) fn meter(&self, unit: &'static str, total: Option<u64>) -> Meter<'_, 'py> {
        let (limits, told) = (self.within(Duration::MAX), Instant::now());
        Meter { budget: self, limits, unit, done: 0, total, steps: 0, told, stop: None }
    }

    /// Shows progress, and runs the signal handlers and the other threads of Python.
    pub(crate) fn tell(&self, report: Option<ProgressReport>) -> PyResult<()> {
        self.py().check_signals()?;
        self.watch.call1((report,)).map(drop)
    }
}

/// So many seconds, or for ever if they are too many to count.
pub(crate) fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// Unlike [`Limits::check`], this checks the memory every time.
pub(crate) fn check_now(limits: &Limits) -> Result<(), Stop> {
    limits.check_time()?;
    limits.afford(BYTES_PER_STEP)
}

/// The limit that has been reached, for long work that is done in Python.
#[pyfunction]
pub(crate) fn reached_limit(budget: CallLimits<'_>) -> Option<String> {
    check_now(&budget.within(Duration::MAX)).err().and_then(reason)
}

/// The latest progress that Python has not been told of.
#[derive(Clone, Default)]
struct Latest(Arc<Mutex<Option<ProgressReport>>>);

impl Latest {
    fn replace(&self, report: Option<ProgressReport>) -> Option<ProgressReport> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), report)
    }
}

/// Checks the limits and reports progress, for work that holds the GIL.
pub(crate) struct Meter<'a, 'py> {
    budget: &'a CallLimits<'py>,
    pub(crate) limits: Limits,
    unit: &'static str,
    pub(crate) done: u64,
    total: Option<u64>,
    steps: u32,
    told: Instant,
    /// The limit that was reached, if one has been.
    pub(crate) stop: Option<Stop>,
}

impl Meter<'_, '_> {
    /// Counts a short step, and now and then checks.
    pub(crate) fn step(&mut self) -> PyResult<()> {
        self.steps = (self.steps + 1) % STEPS_PER_CHECK;
        if self.steps == 0 { self.check() } else { Ok(()) }
    }

    /// Checks the limits, and now and then tells Python of the progress.
    pub(crate) fn check(&mut self) -> PyResult<()> {
        if self.told.elapsed() >= POLL_INTERVAL {
            self.told = Instant::now();
            self.budget.tell(Some((self.unit, self.done, self.total, String::new())))?;
        }
        self.limits.check().map_err(|stop| stopped(*self.stop.insert(stop)))
    }
}
