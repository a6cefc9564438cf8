//! *Partners*: small parts that have given a certain rare value before, and are likely to again.
//!
//! Beside a small common part of code `a`, the rare code `x` needs a large part of code `a xor x`.
//! That code's bitmap, shifted by the size of the small part, tries this in a whole group of heaps.

use super::bitmaps::{GROUP, READ};
use crate::simd::Vector;

/// The most partners of one code.
const MOST_PARTNERS: usize = 4096;
/// A search for one heap costs about as much as the partners that would have spared it, when there is
/// one in a group for so many partners.
const PARTNERS_PER_SEARCH: isize = 100;
/// The vectors that hold a group, when they are narrowest.
const MOST_VECTORS: usize = GROUP / 8 / 16;

/// A bit for each heap of a group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lanes(pub(super) [u64; GROUP / 64]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; GROUP / 64]);

    /// The first `count` lanes.
    #[inline(always)]
    pub(super) fn below(count: usize) -> Self {
        let word = |index: usize| !u64::MAX.unbounded_shl(count.saturating_sub(64 * index) as u32);
        Self(std::array::from_fn(word))
    }

    /// The bits of `bitmaps` from bit `at`.
    #[inline(always)]
    pub(super) fn read<V: Vector>(bitmaps: &[u8], at: u32) -> Self {
        let (from, mut bytes) = (&bitmaps[at as usize / 8..][..READ], [0; GROUP / 8]);
        for byte in (0..GROUP / 8).step_by(V::LANES) {
            V::load_bits(&from[byte..], at % 8).store(&mut bytes[byte..]);
        }
        Self::from_bytes(&bytes)
    }

    #[inline(always)]
    fn from_bytes(bytes: &[u8]) -> Self {
        Self(std::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index])))
    }

    #[inline(always)]
    pub(super) fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    /// These lanes, and those that are `shift` above any of `others`. The shift is from 1 to 63.
    #[inline(always)]
    pub(super) fn or_shifted(self, others: &Self, shift: usize) -> Self {
        let mut below = Self::NONE;
        below.0[1..].copy_from_slice(&others.0[..GROUP / 64 - 1]);
        self.zip(others.zip(below, |word, below| word << shift | below >> (64 - shift)), |a, b| {
            a | b
        })
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }
}

/// The partners of one rare code.
#[derive(Clone, Default)]
pub(super) struct Partners {
    /// The byte of the bitmaps at which each starts, by the bit of that byte, so that one shift
    /// serves many.
    by_bit: [Vec<u32>; 8],
    count: usize,
    /// How far the searches of late exceed their due, counted in partners.
    excess: isize,
    /// How many have been dropped.
    dropped: usize,
    /// The small part from which to [glance](super::witness::Witnesses::glance) next.
    pub(super) cursor: usize,
}

impl Partners {
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Notes that the partners left so many heaps of a group, and drops one if they seldom leave any.
    pub(super) fn note_left(&mut self, heaps: usize) {
        self.excess += heaps as isize * PARTNERS_PER_SEARCH - self.count as isize;
        if self.excess < -4 * self.count as isize {
            self.excess = 0;
            self.drop_one();
        }
    }

    /// Notes that so many of the heaps that were left needed no search after all.
    pub(super) fn note_spared(&mut self, heaps: usize) {
        self.excess -= heaps as isize * PARTNERS_PER_SEARCH;
    }

    /// Whether so many heaps have been left that more partners would pay.
    pub(super) fn are_too_few(&self) -> bool {
        self.excess > 2 * self.count as isize + 4 * PARTNERS_PER_SEARCH
    }

    /// Adds the partner that looks at this bit of the bitmaps.
    pub(super) fn add(&mut self, place: u32) {
        while self.count >= MOST_PARTNERS {
            self.drop_one();
        }
        self.by_bit[place as usize % 8].push(place / 8);
        self.count += 1;
    }

    /// Drops an old partner, unless the bit whose turn it is has none. The codes that are frequent
    /// change as the heaps grow, so the oldest are the least use.
    fn drop_one(&mut self) {
        self.dropped += 1;
        let bytes = &mut self.by_bit[self.dropped % 8];
        if !bytes.is_empty() {
            bytes.remove(0);
            self.count -= 1;
        }
    }

    /// The lanes to which some partner gives the code.
    #[inline(always)]
    pub(super) fn cover<V: Vector>(&self, bitmaps: &[u8]) -> Lanes {
        let mut unions = [[0; READ]; 8];
        for (bytes, union) in self.by_bit.iter().zip(&mut unions) {
            let (mut vectors, mut last) = ([V::splat(0); MOST_VECTORS], 0);
            let vectors = &mut vectors[..GROUP / 8 / V::LANES];
            for &byte in bytes {
                let from = &bitmaps[byte as usize..byte as usize + READ];
                for (index, vector) in vectors.iter_mut().enumerate() {
                    *vector = vector.or(V::load(&from[index * V::LANES..]));
                }
                last |= from[READ - 1];
            }
            for (index, vector) in vectors.iter().enumerate() {
                vector.store(&mut union[index * V::LANES..]);
            }
            union[READ - 1] = last;
        }
        let mut covered = [0; GROUP / 8];
        for at in (0..GROUP / 8).step_by(V::LANES) {
            let mut vector = V::load(&unions[0][at..]);
            for (bit, union) in (0..).zip(&unions).skip(1) {
                vector = vector.or(V::load_bits(&union[at..], bit));
            }
            vector.store(&mut covered[at..]);
        }
        Lanes::from_bytes(&covered)
    }
}
