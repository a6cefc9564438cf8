//! Subtraction games, straight from the definition.

use super::Method;
use super::value_set::ValueSet;
use crate::Failure;
use crate::monitor::Meter;

pub(super) struct Subtraction<'a> {
    sizes: &'a [usize],
    options: ValueSet,
}

impl<'a> Subtraction<'a> {
    pub(super) fn new(sizes: &'a [usize]) -> Self {
        Self { sizes, options: ValueSet::default() }
    }
}

impl Method for Subtraction<'_> {
    fn next(&mut self, g: &[u32], meter: &mut Meter) -> Result<u32, Failure> {
        let n = g.len();
        self.options.reset(g, meter)?;
        for &k in self.sizes.iter().take_while(|&&k| k <= n) {
            meter.work(1)?;
            self.options.insert(g[n - k]);
        }
        Ok(self.options.mex())
    }
}
