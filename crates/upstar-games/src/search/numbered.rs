//! Nim-values by the [number](crate::rules::Ruleset::number) of their part, a byte each.
//!
//! This array is tried before the table. It needs no symmetry and no hash, and successive
//! options mostly have nearby numbers, so a look-up seldom misses the cache.

use upstar_base::Limits;

/// Numbers may be sparse, so the array is limited to this many bytes for each part that is offered.
const SPARSEST: usize = 16;

#[derive(Default)]
pub(super) struct Numbered {
    /// One more than the nim-value, or 0 if unknown.
    stars: Vec<u8>,
    offered: usize,
    is_full: bool,
}

impl Numbered {
    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> Option<u32> {
        self.stars.get(number)?.checked_sub(1).map(u32::from)
    }

    /// Stores the nim-value if the array may reach `number`.
    #[inline]
    pub(super) fn offer(&mut self, number: usize, star: u32, limits: &Limits) {
        self.offered += 1;
        if (self.stars.len()..self.offered * SPARSEST / 2).contains(&number) && !self.is_full {
            self.grow((number + 1).next_power_of_two(), limits);
        }
        if let Some(place) = self.stars.get_mut(number) {
            *place = u8::try_from(star + 1).unwrap_or(0);
        }
    }

    #[cold]
    fn grow(&mut self, length: usize, limits: &Limits) {
        let more = length - self.stars.len();
        match limits.reserve(&mut self.stars, more) {
            Ok(()) => self.stars.resize(length, 0),
            Err(_) => self.is_full = true,
        }
    }
}
