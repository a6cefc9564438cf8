//! Sharing out the members of a sweep among threads, and putting their rows back in order.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use upstar_base::sort::sort_by_key;
use upstar_base::{Instant, Limits};

use super::judge::Judge;
use super::{Kept, SweepError};
use crate::threads;

/// A round lasts this long, and then its rows are passed on.
const ROUND: Duration = Duration::from_millis(100);
/// Threads wait for each other after a round, so it has at least this many blocks for each.
const LEAST_PER_THREAD: u64 = 8;

/// Consecutive numbers of members, which one thread goes through.
pub(super) struct MemberBlock {
    /// Those that are not done.
    pub(super) numbers: Range<u64>,
    /// The index of the thread's judge.
    pub(super) judge: usize,
    pub(super) examined: u64,
    pub(super) kept: Vec<Kept>,
}

/// Has each thread take the next block of `length` numbers as soon as it is free, for one round.
/// The blocks come back in order, and none after one that has failed.
pub(super) fn round(
    numbers: Range<u64>,
    length: u64,
    judges: &mut [Judge],
    limits: &Limits,
    examine: impl Fn(&mut MemberBlock, &mut Judge) -> Result<(), SweepError> + Sync,
) -> Vec<(MemberBlock, Result<(), SweepError>)> {
    let (started, first) = (Instant::now(), numbers.start / length);
    let least = first + LEAST_PER_THREAD * judges.len() as u64;
    let (next, end) = (AtomicU64::new(first), AtomicU64::new(numbers.end.div_ceil(length)));
    let work = |thread: usize, judge: &mut Judge| {
        let mut blocks = Vec::new();
        while next.load(Relaxed) < least || started.elapsed() < ROUND {
            let index = next.fetch_add(1, Relaxed);
            if index >= end.load(Relaxed) {
                break;
            }
            let numbers = numbers.start.max(index * length)..numbers.end.min((index + 1) * length);
            let mut block = MemberBlock { numbers, judge: thread, examined: 0, kept: Vec::new() };
            let result = examine(&mut block, judge);
            if result.is_err() {
                end.fetch_min(index + 1, Relaxed);
            }
            blocks.push((block, result));
        }
        blocks
    };
    let mut blocks = Vec::from_iter(threads::with_each(judges, limits, work).into_iter().flatten());
    sort_by_key(&mut blocks, |(block, _)| block.numbers.end);
    blocks.truncate(end.into_inner().saturating_sub(first) as usize);
    blocks
}
