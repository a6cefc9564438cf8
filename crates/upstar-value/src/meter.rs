//! Counting steps of work, and deciding when to look at the limits.

use std::time::{Duration, Instant};

use upstar_base::{Progress, Stop, deeper};

use super::Store;

/// Looks at the limits come about this far apart, however long a step takes.
const PAUSE: Duration = Duration::from_millis(1);
const MOST_STEPS_A_LOOK: u64 = 1 << 10;

pub(super) struct Meter {
    steps: u64,
    next_look: u64,
    steps_a_look: u64,
    last_look: Instant,
    /// The step at which the present attempt is given up.
    last_step: u64,
    /// The positions that searches have expanded.
    nodes: u64,
    /// The edges that theorems about graphs have read.
    edges: u64,
    /// Whether the search that is running has to forget, for want of memory.
    is_table_full: bool,
}

/// Work that is being tried. Running out of steps unwinds it as a timeout would.
pub struct Attempt {
    /// The last step of the attempt that this one is part of.
    outer: u64,
}

impl Meter {
    pub(super) fn new() -> Self {
        let last_look = Instant::now();
        Self {
            steps: 0,
            next_look: 0,
            steps_a_look: 1,
            last_look,
            last_step: u64::MAX,
            nodes: 0,
            edges: 0,
            is_table_full: false,
        }
    }
}

impl Store {
    /// Counts a step of work, and now and then looks at the limits.
    #[inline]
    pub fn step(&mut self) -> Result<(), Stop> {
        self.spend(1)
    }

    /// Counts several steps. One is about as much work as a look-up in a large table.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.meter.steps = self.meter.steps.saturating_add(steps);
        if self.meter.steps < self.meter.next_look { Ok(()) } else { self.look() }
    }

    /// Runs one level of a recursion, within the limits and at any depth.
    #[inline(always)]
    pub fn descend<T>(
        &mut self,
        level: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.step()?;
        deeper(|| level(self))
    }

    /// Counts positions that a search has expanded.
    #[inline]
    pub fn count_nodes(&mut self, nodes: u64) {
        self.meter.nodes += nodes;
    }

    /// The positions expanded since the limits were set.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    /// Counts edges that a theorem has read.
    pub fn count_edges(&mut self, edges: u64) {
        self.meter.edges += edges;
    }

    /// The edges read since the limits were set.
    pub fn edges_read(&self) -> u64 {
        self.meter.edges
    }

    /// Has the progress reports say whether the table of a search is full.
    pub fn note_full_table(&mut self, is_full: bool) {
        self.meter.is_table_full = is_full;
    }

    /// The steps taken since the limits were set. They are the same on every machine.
    pub fn steps(&self) -> u64 {
        self.meter.steps
    }

    /// The result of `work`, or `None` if it needs more than this many steps.
    pub fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let attempt = self.begin_attempt(steps);
        let result = work(self);
        self.end_attempt(attempt, result)
    }

    #[inline]
    pub fn begin_attempt(&mut self, steps: u64) -> Attempt {
        let outer = self.meter.last_step;
        self.meter.last_step = outer.min(self.meter.steps.saturating_add(steps));
        self.meter.next_look = self.meter.next_look.min(self.meter.last_step);
        Attempt { outer }
    }

    #[inline]
    pub fn end_attempt<T>(
        &mut self,
        Attempt { outer }: Attempt,
        result: Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let given_up = (self.meter.last_step..outer).contains(&self.meter.steps);
        self.meter.last_step = outer;
        match result {
            Err(Stop::Timeout) if given_up => Ok(None),
            result => result.map(Some),
        }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stop> {
        if self.meter.steps >= self.meter.last_step {
            return Err(Stop::Timeout);
        }
        let (values, meter, now) = (self.len() as u64, &mut self.meter, Instant::now());
        let is_early = now - std::mem::replace(&mut meter.last_look, now) < PAUSE;
        let steps = if is_early { 2 * meter.steps_a_look } else { meter.steps_a_look / 4 };
        meter.steps_a_look = steps.clamp(1, MOST_STEPS_A_LOOK);
        meter.next_look = meter.last_step.min(meter.steps + meter.steps_a_look);
        self.limits.report(|| match meter.nodes {
            0 => Progress::new("values", values, None, String::new()),
            done => {
                let advice =
                    if meter.is_table_full { "; table full, more memory would help" } else { "" };
                Progress::new("positions", done, None, format!("{values} values{advice}"))
            }
        });
        self.limits.check()
    }
}
