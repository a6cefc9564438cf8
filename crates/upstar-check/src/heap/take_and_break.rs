//! Codes with three-way splits or a repeating tail.
//!
//! A split of m counters into j heaps is one heap a and a split of m − a into j − 1. Listing the
//! distinct values of each once saves a factor of n over trying every split at every heap.

use super::value_set::ValueSet;
use super::{Code, Method};
use crate::Failure;
use crate::monitor::Meter;

pub(super) struct TakeAndBreak<'a> {
    code: &'a Code,
    /// The most heaps that a move leaves, counted as at least 1.
    parts: usize,
    /// `splits[j][m]` lists the values of the ways to make j non-empty heaps of m counters.
    splits: [Vec<Vec<u32>>; 4],
    set: ValueSet,
}

impl<'a> TakeAndBreak<'a> {
    pub(super) fn new(code: &'a Code) -> Self {
        let digits = code.digits().take(1 + code.last_place() + code.tail_length());
        let parts = digits.fold(2, |all, (_, digit)| all | digit).ilog2() as usize;
        Self { code, parts, splits: Default::default(), set: ValueSet::default() }
    }

    /// Lists the splits of n = `g.len()` counters into j ≥ 2 heaps, all of which are below n.
    fn split(&mut self, j: usize, g: &[u32], meter: &mut Meter) -> Result<(), Failure> {
        let n = g.len();
        self.set.reset(g, meter)?;
        for (smallest, value) in g.iter().enumerate().skip(1).take(n / j) {
            let rests = &self.splits[j - 1][n - smallest];
            meter.work(1 + rests.len())?;
            rests.iter().for_each(|rest| self.set.insert(value ^ rest));
        }
        push_list(&mut self.splits[j], self.set.members(), meter)
    }
}

impl Method for TakeAndBreak<'_> {
    fn next(&mut self, g: &[u32], meter: &mut Meter) -> Result<u32, Failure> {
        let n = g.len();
        push_list(&mut self.splits[0], (n == 0).then_some(0), meter)?;
        for j in 2..=self.parts {
            self.split(j, g, meter)?;
        }

        self.set.reset(g, meter)?;
        for (k, digit) in self.code.digits().take(n + 1) {
            meter.work(1)?;
            for j in (0..=self.parts).filter(|j| digit & (1 << j) != 0) {
                let options = &self.splits[j][n - k];
                meter.work(options.len())?;
                options.iter().for_each(|&option| self.set.insert(option));
            }
        }
        let value = self.set.mex();
        push_list(&mut self.splits[1], (n > 0).then_some(value), meter)?;
        Ok(value)
    }
}

fn push_list(
    lists: &mut Vec<Vec<u32>>,
    values: impl IntoIterator<Item = u32>,
    meter: &mut Meter,
) -> Result<(), Failure> {
    let mut list = Vec::new();
    values.into_iter().try_for_each(|value| meter.push(&mut list, value))?;
    meter.push(lists, list)
}
