//! Work that threads share, with its results in the order of the work.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use upstar::Stop;

const TICK: Duration = Duration::from_millis(100);

/// Each thread takes the next item as soon as it is free, however far that is ahead of a slow one.
///
/// About every tick, `take` is given the results that are next in order, and the count of all
/// that are finished. If it breaks or an item is stopped, `cancel` must end the work in hand.
pub(super) fn in_order<I: Iterator + Send, T: Send>(
    items: I,
    threads: usize,
    work: impl Fn(I::Item) -> Result<T, Stop> + Sync,
    cancel: impl Fn(),
    mut take: impl FnMut(Vec<T>, u64) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let (items, (sender, receiver)) = (Mutex::new(items.enumerate()), mpsc::channel());
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = |sender: mpsc::Sender<_>| {
        while let Some((place, item)) = next() {
            let result = work(item);
            let is_last = result.is_err();
            if sender.send(result.map(|result| (place, result))).is_err() || is_last {
                break;
            }
        }
    };
    thread::scope(|scope| {
        let start = |sender| thread::Builder::new().spawn_scoped(scope, || serve(sender)).ok();
        let started = std::iter::repeat_n(sender, threads).filter_map(start).count();
        let mut stop = (started == 0).then_some(Stop::Memory);
        let (mut early, mut turn, mut tick) = (HashMap::new(), 0, Instant::now());
        loop {
            let received = receiver.recv_timeout(TICK.saturating_sub(tick.elapsed()));
            let is_over = matches!(received, Err(RecvTimeoutError::Disconnected));
            match received {
                Ok(Ok((place, result))) => drop(early.insert(place, result)),
                Ok(Err(cause)) if stop.is_none() => {
                    stop = Some(cause);
                    cancel();
                }
                _ => {}
            }
            if !is_over && tick.elapsed() < TICK {
                continue;
            }
            let ready: Vec<T> = (turn..).map_while(|place| early.remove(&place)).collect();
            (turn, tick) = (turn + ready.len(), Instant::now());
            if take(ready, (turn + early.len()) as u64).is_break() {
                cancel();
                return Ok(());
            }
            if is_over {
                return stop.map_or(Ok(()), Err);
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_slow_item_holds_back_no_work_and_keeps_its_place() {
        let (first_and_last, mut results) = (Barrier::new(2), Vec::new());
        let work = |item| {
            if item == 0 || item == 99 {
                first_and_last.wait();
            }
            Ok(item)
        };
        let take = |ready, _| {
            results.extend(ready);
            ControlFlow::Continue(())
        };
        assert_eq!(in_order(0..100, 2, work, || (), take), Ok(()));
        assert!(results.into_iter().eq(0..100));
    }
}
