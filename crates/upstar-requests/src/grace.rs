//! A moment more after a limit, in which to put what is known into a result.

use std::time::Duration;

use upstar::{Limits, Stop};

/// It is short enough that a front end still ends within a second of its limit.
pub const GRACE: Duration = Duration::from_millis(300);

/// Does `work` within the limits, or else within `grace` more. An error is that of the limits.
pub fn with_grace<T>(
    limits: &Limits,
    grace: Duration,
    work: impl Fn(&Limits) -> Result<T, Stop>,
) -> Result<T, Stop> {
    work(limits).or_else(|stop| work(&Limits::new().with_timeout(grace)).map_err(|_| stop))
}

/// The same for one of several steps. `stopped` keeps the first stop, after which each step has
/// only [`GRACE`].
pub fn finish<T>(
    stopped: &mut Option<Stop>,
    limits: &Limits,
    work: impl Fn(&Limits) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let stop = match stopped.map_or_else(|| work(limits), Err) {
        Ok(result) => return Ok(result),
        Err(stop) => *stopped.insert(stop),
    };
    work(&Limits::new().with_timeout(GRACE)).map_err(|_| stop)
}
