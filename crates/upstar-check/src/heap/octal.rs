//! Finite octal codes, by the rare/common method.
//!
//! A split has a value that would make its heap common only if exactly one part is rare (see
//! [`Classes`]). So once the splits with a rare part are tried, a common value that is missing is
//! missing for good. A rare value is sought among all splits, and is usually found early. With no
//! classes, every value is sought in that way, which is the plain mex rule.

use super::value_set::ValueSet;
use super::{Classes, Code, Method};
use crate::Failure;
use crate::monitor::Meter;

/// How many witnesses are remembered for each value. This affects speed only.
const WITNESSES: usize = 512;

pub(crate) struct Octal {
    /// The sizes that a move may take if it leaves no heap, one heap and two. Each list ascends.
    whole: Vec<usize>,
    shortening: Vec<usize>,
    splitting: Vec<usize>,
    classes: Option<Classes>,
    /// The non-empty rare heaps so far.
    rare_heaps: Vec<usize>,
    /// For each value, the smaller parts of the splits in which a search lately found it.
    witnesses: Vec<Vec<usize>>,
    /// The options found so far for the present heap.
    options: ValueSet,
    /// Every split of the present heap with a part of at most this size is in `options`.
    searched: usize,
    /// No search tries a smaller part above this.
    deepest: usize,
}

impl Octal {
    pub(crate) fn new(code: &Code, classes: Option<Classes>) -> Self {
        Self {
            whole: code.places(0),
            shortening: code.places(1),
            splitting: code.places(2),
            classes,
            rare_heaps: Vec::new(),
            witnesses: Vec::new(),
            options: ValueSet::default(),
            searched: 0,
            deepest: usize::MAX,
        }
    }

    /// From now on a rare value is sought only in splits whose smaller part is below this. A heap
    /// that is called common still has its true value; one that is called rare may not.
    pub(crate) fn search_only_below(&mut self, part: usize) {
        self.deepest = part - 1;
        self.witnesses.clear();
    }

    fn is_common(&self, heap: usize, value: u32) -> bool {
        self.classes.is_some_and(|classes| classes.is_common(heap, value))
    }

    /// Whether some split has this value.
    fn search(&mut self, value: u32, g: &[u32], meter: &mut Meter) -> Result<bool, Failure> {
        if self.splitting.is_empty() {
            return Ok(false);
        }
        while self.witnesses.len() <= value as usize {
            meter.push(&mut self.witnesses, Vec::new())?;
        }
        let witnesses = &mut self.witnesses[value as usize];
        // Some values need a part with an uncommon value of its own, which the search from 1 upwards
        // takes very long to reach. A part that served once is likely to serve again.
        for &part in witnesses.iter().rev() {
            add_splits(&mut self.options, part, &self.splitting, g, meter)?;
            if self.options.contains(value) {
                return Ok(true);
            }
        }
        while self.searched < self.deepest.min(g.len() / 2) {
            self.searched += 1;
            add_splits(&mut self.options, self.searched, &self.splitting, g, meter)?;
            if self.options.contains(value) {
                if witnesses.len() == WITNESSES {
                    witnesses.remove(0);
                }
                meter.push(witnesses, self.searched)?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Method for Octal {
    fn next(&mut self, g: &[u32], meter: &mut Meter) -> Result<u32, Failure> {
        let n = g.len();
        self.options.reset(g, meter)?;
        self.searched = 0;
        if self.whole.binary_search(&n).is_ok() {
            self.options.insert(0);
        }
        for &k in self.shortening.iter().take_while(|&&k| k < n) {
            meter.work(1)?;
            self.options.insert(g[n - k]);
        }
        for &part in &self.rare_heaps {
            add_splits(&mut self.options, part, &self.splitting, g, meter)?;
        }

        let mut value = 0;
        while self.options.contains(value)
            || (!self.is_common(n, value) && self.search(value, g, meter)?)
        {
            value += 1;
        }
        if n > 0
            && self.classes.is_some()
            && !self.splitting.is_empty()
            && !self.is_common(n, value)
        {
            meter.push(&mut self.rare_heaps, n)?;
        }
        Ok(value)
    }
}

/// Adds the value of each split of heap `g.len()` that leaves a heap of size `part`.
#[inline(always)]
fn add_splits(
    options: &mut ValueSet,
    part: usize,
    splitting: &[usize],
    g: &[u32],
    meter: &mut Meter,
) -> Result<(), Failure> {
    let rest = g.len() - part;
    for &k in splitting.iter().take_while(|&&k| k < rest) {
        options.insert(g[part] ^ g[rest - k]);
    }
    meter.work(splitting.len())
}
