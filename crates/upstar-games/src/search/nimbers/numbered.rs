//! Nim-values by the [number](crate::rules::Ruleset::number) of their part, a byte each.
//!
//! This stands in front of the tables. It needs no symmetry and no hash, and an option's number is
//! mostly near that of the last, so a look-up seldom waits for memory.

use upstar_base::Limits;

/// It takes at most so many bytes for each part that is known, as numbers may be sparse.
const SPARSEST: usize = 64;

#[derive(Default)]
pub(super) struct Numbered {
    /// One more than the nim-value, or 0.
    stars: Vec<u8>,
    is_full: bool,
}

impl Numbered {
    #[inline(always)]
    pub(super) fn get(&self, number: usize) -> Option<u32> {
        self.stars.get(number)?.checked_sub(1).map(u32::from)
    }

    /// Keeps the nim-value if there is room, when so many parts are known.
    #[inline]
    pub(super) fn offer(&mut self, number: usize, star: u32, known: usize, limits: &Limits) {
        if (self.stars.len()..known * SPARSEST / 2).contains(&number) && !self.is_full {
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
