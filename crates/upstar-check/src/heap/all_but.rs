//! All-but subtraction games, and Nim.
//!
//! The values of the heaps below n are 0, 1, … up to their largest, since each is a mex of earlier
//! ones. So G(n) is the least value that only forbidden heaps have, or else the first new one.

use super::Method;
use crate::Failure;
use crate::monitor::Meter;

pub(super) struct AllBut<'a> {
    forbidden: &'a [usize],
    /// For each value so far, how many heaps have it.
    counts: Vec<usize>,
}

impl<'a> AllBut<'a> {
    pub(super) fn new(forbidden: &'a [usize]) -> Self {
        Self { forbidden, counts: Vec::new() }
    }
}

impl Method for AllBut<'_> {
    fn next(&mut self, g: &[u32], meter: &mut Meter) -> Result<u32, Failure> {
        let n = g.len();
        let barred = self.forbidden.iter().take_while(|&&k| k <= n).map(|k| g[n - k] as usize);
        let mut mex = self.counts.len();
        for value in barred.clone() {
            meter.work(1)?;
            self.counts[value] -= 1;
            if self.counts[value] == 0 {
                mex = mex.min(value);
            }
        }
        barred.for_each(|value| self.counts[value] += 1);

        if mex == self.counts.len() {
            meter.push(&mut self.counts, 0)?;
        }
        self.counts[mex] += 1;
        u32::try_from(mex).map_err(|_| Failure::Stopped)
    }
}
