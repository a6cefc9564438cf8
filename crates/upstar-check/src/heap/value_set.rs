//! A set of nim-values.

use crate::Failure;
use crate::monitor::Meter;

/// One flag for each value below a power of two, so that the xor of two values that fit fits too.
#[derive(Default)]
pub(super) struct ValueSet {
    flags: Vec<bool>,
}

impl ValueSet {
    /// Empties the set, and makes room for the last value of `g`. Done once a heap, this makes room
    /// for every option.
    pub(super) fn reset(&mut self, g: &[u32], meter: &mut Meter) -> Result<(), Failure> {
        let last = g.last().map_or(0, |&value| value as usize);
        // A mex is at most the number of flags, so with this bound it always fits in 32 bits.
        if last >= 1 << 31 {
            return Err(Failure::Stopped);
        }
        let size = (last + 1).next_power_of_two();
        while self.flags.len() < size {
            meter.push(&mut self.flags, false)?;
        }
        self.flags.fill(false);
        meter.work(self.flags.len())
    }

    pub(super) fn insert(&mut self, value: u32) {
        self.flags[value as usize] = true;
    }

    pub(super) fn contains(&self, value: u32) -> bool {
        self.flags.get(value as usize) == Some(&true)
    }

    pub(super) fn members(&self) -> impl Iterator<Item = u32> {
        (0..self.flags.len() as u32).filter(|&value| self.contains(value))
    }

    /// The least value that is not in the set.
    pub(super) fn mex(&self) -> u32 {
        self.flags.iter().take_while(|&&flag| flag).count() as u32
    }
}
