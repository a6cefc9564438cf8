//! Nim-values by the [number](crate::rules::Ruleset::number) of their part, a byte each.
//!
//! This stands in front of the tables. It needs no symmetry and no hash, and an option's number is
//! mostly near that of the last, so a look-up seldom waits for memory.

use crate::limits::Limits;

/// It takes at most so many bytes for each nim-value that it was given, as numbers may be sparse.
const SPARSEST: usize = 256;

#[derive(Default)]
pub(super) struct Numbered {
    /// One more than the nim-value, or 0.
    stars: Vec<u8>,
    given: usize,
}

impl Numbered {
    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> Option<u32> {
        self.stars.get(number)?.checked_sub(1).map(u32::from)
    }

    /// Keeps the nim-value if there is room.
    #[inline]
    pub(super) fn offer(&mut self, number: usize, star: u32, limits: &Limits) {
        self.given += 1;
        if (self.stars.len()..self.given * SPARSEST / 2).contains(&number) {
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
            // It will not ask again for a long time.
            Err(_) => self.given = 0,
        }
    }
}
