//! The caller's hold on a running check.

use crate::Failure;

/// Hears of a check's progress, and may stop it.
pub trait Monitor {
    /// Reports that `done` of `total` heaps or positions are checked. Returns whether to go on.
    ///
    /// Calls are a few milliseconds apart at most, even within one heap.
    fn progress(&mut self, done: u64, total: u64) -> bool;

    /// Asks to hold `bytes` more until the check ends. Returns whether that is allowed.
    fn allocate(&mut self, bytes: u64) -> bool;
}

/// A monitor that lets every check run to its end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unlimited;

impl Monitor for Unlimited {
    fn progress(&mut self, _done: u64, _total: u64) -> bool {
        true
    }

    fn allocate(&mut self, _bytes: u64) -> bool {
        true
    }
}

/// A step takes nanoseconds, so this many take a few milliseconds at most.
const STEPS_PER_REPORT: usize = 1 << 16;

/// Stands between a checker and its monitor. Every long loop and every growing list goes through it.
pub(crate) struct Meter<'a> {
    monitor: &'a mut dyn Monitor,
    pub(crate) done: u64,
    total: u64,
    steps: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(monitor: &'a mut dyn Monitor, total: u64) -> Self {
        Self { monitor, done: 0, total, steps: 0 }
    }

    /// Counts `steps` of work, and reports when enough have passed.
    pub(crate) fn work(&mut self, steps: usize) -> Result<(), Failure> {
        self.steps += steps;
        if self.steps < STEPS_PER_REPORT { Ok(()) } else { self.report() }
    }

    #[cold]
    pub(crate) fn report(&mut self) -> Result<(), Failure> {
        self.steps = 0;
        self.monitor.progress(self.done, self.total).then_some(()).ok_or(Failure::Stopped)
    }

    /// Asks to hold this many bytes more.
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Failure> {
        self.monitor.allocate(bytes as u64).then_some(()).ok_or(Failure::Stopped)
    }

    /// Makes room for `more` items, if the monitor and the system both allow it.
    pub(crate) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Failure> {
        self.hold(more.saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(more).map_err(|_| Failure::Stopped)
    }

    /// Appends `item`, doubling the room of a full list.
    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Failure> {
        if list.len() == list.capacity() {
            self.reserve(list, list.len().max(16))?;
        }
        list.push(item);
        Ok(())
    }
}
