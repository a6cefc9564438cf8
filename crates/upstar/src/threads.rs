//! Sharing work among the threads of some limits, each of which keeps tables of its own.

use upstar_base::Limits;

type ThreadJob<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Calls `work` with each worker and its index, side by side, and gives the results in that order.
/// If the limits have no pool of threads, only the first worker is called.
pub(crate) fn with_each<W: Send, T: Send>(
    workers: &mut [W],
    limits: &Limits,
    work: impl Fn(usize, &mut W) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::from_iter(workers.iter().map(|_| None));
    let (work, mut jobs) = (&work, Vec::<ThreadJob>::new());
    for (index, (worker, result)) in workers.iter_mut().zip(&mut results).enumerate() {
        jobs.push(Box::new(move || *result = Some(work(index, worker))));
    }
    run(jobs, limits);
    results.into_iter().flatten().collect()
}

/// The caller's thread does the first job.
fn run(mut jobs: Vec<ThreadJob>, limits: &Limits) {
    let own = jobs.remove(0);
    let Some(pool) = limits.pool() else { return own() };
    pool.in_place_scope(|scope| {
        jobs.into_iter().for_each(|job| scope.spawn(|_| job()));
        own();
    });
}
