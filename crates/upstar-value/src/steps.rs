//! The store's share in the [`Budget`]: searches count their steps through the store that they hold.

use upstar_base::{Budget, Progress, Stop, deeper};

use super::Store;

/// A step is about as much work as a look-up in a large table.
pub(super) const MOST_STEPS_PER_LOOK: u64 = 1 << 10;

/// What has been done since the limits were set.
#[derive(Default)]
pub(super) struct Counts {
    /// The positions that searches have expanded.
    nodes: u64,
    /// The edges that theorems about graphs have read.
    edges: u64,
    /// Whether the search that is running has to forget, for want of memory.
    is_table_full: bool,
    /// How far that search is through the first moves, and through the replies to the current one:
    /// a verb such as "refuted", the number that are done, and the number in all.
    proof: [Option<(&'static str, [usize; 2])>; 2],
}

impl Store {
    /// Counts a step of work, and now and then looks at the limits.
    #[inline]
    #[doc(hidden)]
    pub fn step(&mut self) -> Result<(), Stop> {
        self.spend(1)
    }

    /// Counts several steps.
    #[inline]
    #[doc(hidden)]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        if self.budget.spend(steps) { self.look() } else { Ok(()) }
    }

    /// Runs one level of a recursion, within the limits and at any depth.
    #[inline(always)]
    #[doc(hidden)]
    pub fn descend<T>(
        &mut self,
        level: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.step()?;
        deeper(|| level(self))
    }

    /// Counts positions that a search has expanded.
    #[inline]
    #[doc(hidden)]
    pub fn count_nodes(&mut self, nodes: u64) {
        self.counts.nodes += nodes;
    }

    /// The positions expanded since the limits were set.
    pub fn nodes(&self) -> u64 {
        self.counts.nodes
    }

    /// Counts edges that a theorem has read.
    #[doc(hidden)]
    pub fn count_edges(&mut self, edges: u64) {
        self.counts.edges += edges;
    }

    /// The edges read since the limits were set.
    #[doc(hidden)]
    pub fn edges_read(&self) -> u64 {
        self.counts.edges
    }

    /// Has the progress reports say whether the table of a search is full.
    #[doc(hidden)]
    pub fn note_full_table(&mut self, is_full: bool) {
        self.counts.is_table_full = is_full;
    }

    /// Has the progress reports say how many of the first moves are done, or at `ply` 1 the replies.
    #[doc(hidden)]
    pub fn note_proof(&mut self, ply: usize, verb: &'static str, counts: [usize; 2]) {
        self.counts.proof[ply..].fill(None);
        self.counts.proof[ply] = Some((verb, counts));
    }

    /// Exchanges the limits and the counts of two stores, so that one can work for the other.
    #[doc(hidden)]
    pub fn swap_budgets(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.budget, &mut other.budget);
        std::mem::swap(&mut self.counts, &mut other.counts);
    }

    /// The steps taken since the limits were set. They are the same on every machine.
    #[doc(hidden)]
    pub fn steps(&self) -> u64 {
        self.budget.steps()
    }

    /// The result of `work`, or `None` if it needs more than this many steps.
    #[doc(hidden)]
    pub fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let attempt = self.budget.begin_attempt(steps);
        let result = work(self);
        self.budget.end_attempt(attempt, result)
    }

    #[doc(hidden)]
    pub fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stop> {
        let (values, counts) = (self.len() as u64, &self.counts);
        self.budget.look(|| match counts.nodes {
            0 => Progress::new("values", values, None, String::new()),
            done => Progress::new("positions", done, None, counts.note(values)),
        })
    }
}

impl Counts {
    fn note(&self, values: u64) -> String {
        let mut note = match self.proof {
            [Some((verb, [done, all])), _] => format!("{done} of {all} first moves {verb}"),
            [None, _] => format!("{values} values"),
        };
        if let [Some(_), Some((_, [done, all]))] = self.proof {
            note += &format!("; at reply {} of {all}", done + 1);
        }
        if self.is_table_full {
            note += "; table full, more memory would help";
        }
        note
    }
}
