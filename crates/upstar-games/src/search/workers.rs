//! One search on several threads.
//!
//! Every thread searches from the root, and they share only the table. A thread puts off any option
//! but the first while another is searching it, so they spread over the options of lost positions,
//! all of which must be searched (ABDADA, by Weill). The first to finish has the answer.
//!
//! A search runs in rounds. A round ends when the table must grow, which needs exclusive access.
//! The next starts again from the root, and the table lets it skip what is already proved.

use std::collections::VecDeque;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use upstar_base::Stop;
use upstar_value::Store;

use super::transpositions::Transpositions;

/// Helper threads start only after this many steps, a twentieth of a second or so.
const STEPS_ALONE: u64 = if cfg!(test) { 300 } else { 1 << 20 };
/// A helper starts only if it will have this much memory to work in.
const HELPER_BYTES: u64 = 32 << 20;
const MARKS: usize = 1 << 12;

/// The table and signals that the threads of one round share. The table keeps its size throughout.
/// A search must call [`Self::go_on`] at each node, so that the round can end.
pub(super) struct Workers<'a, K> {
    pub(super) table: &'a Transpositions<K>,
    /// `None` for a thread that is alone.
    shared: Option<&'a Signals>,
}

struct Signals {
    is_over: Arc<AtomicBool>,
    /// The hashes of options that are being searched. A wrong one costs only time.
    marks: Vec<AtomicU64>,
}

impl<K: Hash> Workers<'_, K> {
    /// Fails with [`Stop::EndOfRound`] if the round is over. The caller must pass that on.
    #[inline]
    pub(super) fn go_on(&self) -> Result<(), Stop> {
        let is_over =
            self.table.is_crowded() || self.shared.is_some_and(|all| all.is_over.load(Relaxed));
        if is_over { Err(Stop::EndOfRound) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn is_alone(&self) -> bool {
        self.shared.is_none()
    }

    /// The first answer that `search` gives for the options, tried in this order. Any but the first
    /// is put off to the end while another thread is searching it.
    #[inline]
    pub(super) fn first_answer<O, T>(
        &self,
        options: &mut [O],
        order: impl Iterator<Item = usize>,
        hash: impl Fn(&O) -> u64,
        mut search: impl FnMut(&mut O) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (mut order, mut put_off) = (order.enumerate().fuse(), VecDeque::new());
        while let Some((tried, index)) = order.next().or_else(|| Some((0, put_off.pop_front()?))) {
            let hash = hash(&options[index]);
            if tried > 0 && self.is_taken(hash) {
                put_off.push_back(index);
                continue;
            }
            self.mark(hash, true);
            let answer = search(&mut options[index])?;
            self.mark(hash, false);
            if answer.is_some() {
                return Ok(answer);
            }
        }
        Ok(None)
    }

    /// Whether another thread seems to be searching the option with this hash.
    #[inline]
    pub(super) fn is_taken(&self, hash: u64) -> bool {
        self.shared.is_some_and(|all| all.marks[hash as usize % MARKS].load(Relaxed) == hash)
    }

    /// Lets the others know that this thread starts or ends the search of an option.
    #[inline]
    pub(super) fn mark(&self, hash: u64, is_taken: bool) {
        if let Some(shared) = self.shared {
            shared.marks[hash as usize % MARKS].store(if is_taken { hash } else { 0 }, Relaxed);
        }
    }
}

/// Runs a search on this thread.
pub(super) fn alone<K: Hash, T>(
    table: &mut Transpositions<K>,
    store: &mut Store,
    mut search: impl FnMut(&Workers<K>, &mut Store) -> Result<T, Stop>,
) -> Result<T, Stop> {
    in_rounds(table, store, |table, store| search(&Workers { table, shared: None }, store))
}

/// Runs a search on this thread, and on all threads if it outlasts [`STEPS_ALONE`]. Each helper
/// thread has its own state and store, which `fork` makes from those of this thread.
pub(super) fn together<K: Hash + Send, S: Send, T: Send>(
    table: &mut Transpositions<K>,
    (state, store): (&mut S, &mut Store),
    mut fork: impl FnMut(&mut S, &Store) -> Result<(S, Store), Stop>,
    search: impl Fn(&Workers<K>, &mut S, &mut Store) -> Result<T, Stop> + Sync,
) -> Result<T, Stop> {
    table.reconsider();
    let limits = store.limits().clone();
    let steps = if limits.threads() > 1 { STEPS_ALONE } else { u64::MAX };
    let first =
        |store: &mut Store| alone(table, store, |workers, store| search(workers, state, store));
    if let Some(answer) = store.attempt(steps, first)? {
        return Ok(answer);
    }
    let answer = in_rounds(table, store, |table, store| {
        // With no memory for a helper, the search goes on without it.
        let helper =
            |count| limits.afford(count * HELPER_BYTES).and_then(|()| fork(state, store)).ok();
        let mut helpers = Vec::from_iter((1..limits.threads() as u64).map_while(helper));
        let Some(pool) = limits.pool().filter(|_| !helpers.is_empty()) else {
            return search(&Workers { table, shared: None }, state, store);
        };
        let shared =
            Signals { is_over: Arc::default(), marks: (0..MARKS).map(|_| 0.into()).collect() };
        let (workers, mut answers) = (Workers { table, shared: Some(&shared) }, Vec::new());
        answers.resize_with(helpers.len(), || None);
        let own = pool.in_place_scope(|scope| {
            for ((state, store), answer) in helpers.iter_mut().zip(&mut answers) {
                store.set_limits(limits.for_helper(Arc::clone(&shared.is_over)));
                scope.spawn(|_| {
                    *answer = search(&workers, state, store).ok();
                    shared.is_over.fetch_or(answer.is_some(), Relaxed);
                });
            }
            let own = search(&workers, state, store);
            shared.is_over.store(true, Relaxed);
            own
        });
        store.count_nodes(helpers.iter().map(|(_, store)| store.nodes()).sum());
        own.or_else(|stop| answers.into_iter().flatten().next().ok_or(stop))
    });
    match answer {
        Err(Stop::Memory) => alone(table, store, |workers, store| search(workers, state, store)),
        answer => answer,
    }
}

fn in_rounds<K: Hash, T>(
    table: &mut Transpositions<K>,
    store: &mut Store,
    mut round: impl FnMut(&Transpositions<K>, &mut Store) -> Result<T, Stop>,
) -> Result<T, Stop> {
    loop {
        while table.is_crowded() {
            table.grow(store.limits())?;
        }
        store.note_full_table(table.has_stopped_growing());
        match round(table, store) {
            Err(Stop::EndOfRound) if table.is_crowded() => drop(store.limits().check_time()?),
            result => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use upstar_base::Limits;

    use super::*;

    #[test]
    fn progress_says_when_the_table_is_full() {
        let (note, mut store) = (Arc::new(Mutex::new(String::new())), Store::new());
        let seen = Arc::clone(&note);
        store.set_limits(
            Limits::new().with_progress(move |now| seen.lock().unwrap().clone_from(&now.note)),
        );
        let search = |workers: &Workers<u64>, store: &mut Store| {
            store.count_nodes(1);
            (0..9).for_each(|key| workers.table.update(key, &key, 1, |_| 0));
            workers.go_on()?;
            while note.lock().unwrap().is_empty() {
                store.step()?;
            }
            Ok(())
        };
        alone(&mut Transpositions::tiny(2), &mut store, search).unwrap();
        assert!(note.lock().unwrap().contains("table full"));
    }
}
