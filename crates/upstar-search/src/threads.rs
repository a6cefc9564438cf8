//! One search on several threads.
//!
//! Every thread searches from the root with a store of its own, and they share the table. A thread
//! puts off any option but the first while another is searching it, so they spread over the options
//! of lost positions, all of which must be searched (ABDADA, by Weill). The first to finish has
//! the answer.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

const MARKS: usize = 1 << 12;

/// What the threads of one round share, beside the table.
///
/// A round ends when the table must grow or be saved, which needs exclusive access. The next starts
/// again from the root, and the table lets it skip what is already proved.
pub(crate) struct Round {
    pub(crate) is_over: Arc<AtomicBool>,
    /// When a checkpoint is due.
    pub(crate) ends: Option<Instant>,
    /// The hashes of options that are being searched, or nothing for a thread that is alone. A
    /// wrong one costs only time.
    marks: Vec<AtomicU64>,
}

impl Round {
    pub(crate) fn new(threads: usize, ends: Option<Instant>) -> Self {
        let marks = if threads > 1 { MARKS } else { 0 };
        Self { is_over: Arc::default(), ends, marks: (0..marks).map(|_| 0.into()).collect() }
    }

    #[inline(always)]
    pub(crate) fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    #[inline(always)]
    pub(crate) fn is_shared(&self) -> bool {
        !self.marks.is_empty()
    }

    /// Whether another thread seems to be searching the option with this hash.
    #[inline(always)]
    pub(crate) fn is_taken(&self, hash: u64) -> bool {
        self.marks.get(hash as usize % MARKS).is_some_and(|mark| mark.load(Relaxed) == hash)
    }

    /// Lets the others know that this thread starts or ends the search of an option.
    #[inline(always)]
    pub(crate) fn mark(&self, hash: u64, is_taken: bool) {
        if let Some(mark) = self.marks.get(hash as usize % MARKS) {
            mark.store(if is_taken { hash } else { 0 }, Relaxed);
        }
    }
}
