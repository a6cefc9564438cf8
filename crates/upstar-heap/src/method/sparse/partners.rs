//! *Partners*: small parts that have given a certain rare value before, and are likely to again.
//!
//! Beside a small common part of code `a`, the rare code `x` needs a large part of code `a xor x`.
//! That code's bitmap, shifted by the size of the small part, tries this in a whole group of heaps.

use super::bitmaps::{GROUP, READ};
use crate::simd::Vector;

/// The partners in a run.
const RUN: usize = 8;
/// The most runs of one code.
const MOST_RUNS: usize = 512;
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

    #[inline(always)]
    pub(super) fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }
}

/// Partners that start at the same bit of a byte, so that one shift serves them all.
#[derive(Clone)]
struct PartnerRun {
    /// The byte of the bitmaps at which each starts. The first fills the places not yet taken.
    bytes: [u32; RUN],
    bit: u8,
    count: u8,
}

/// The partners of one rare code, in the order found, which tends to put the most useful first.
#[derive(Clone, Default)]
pub(super) struct Partners {
    runs: Vec<PartnerRun>,
    /// For each bit, the run that was begun last.
    latest: [usize; 8],
}

impl Partners {
    /// Adds the partner that looks at this bit of the bitmaps.
    pub(super) fn add(&mut self, place: u32) {
        let (byte, bit) = (place / 8, place as u8 % 8);
        let latest = &mut self.latest[usize::from(bit)];
        if let Some(run) = self.runs.get_mut(*latest)
            && run.bit == bit
            && usize::from(run.count) < RUN
        {
            run.bytes[usize::from(run.count)] = byte;
            run.count += 1;
            return;
        }
        // A list this long means that most of its partners have stopped working.
        if self.runs.len() == MOST_RUNS {
            self.runs.truncate(MOST_RUNS / 2);
        }
        *latest = self.runs.len();
        self.runs.push(PartnerRun { bytes: [byte; RUN], bit, count: 1 });
    }

    /// Those of the `open` lanes to which no partner gives the code, and how many were tried.
    #[inline(always)]
    pub(super) fn cover<V: Vector>(&self, bitmaps: &[u8], open: Lanes) -> (Lanes, usize) {
        let mut bytes = [0; READ];
        for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(open.0) {
            *bytes = (!word).to_le_bytes();
        }
        let mut done = [V::splat(0); MOST_VECTORS];
        let done = &mut done[..GROUP / 8 / V::LANES];
        for (index, done) in done.iter_mut().enumerate() {
            *done = V::load(&bytes[index * V::LANES..]);
        }
        for (tried, run) in self.runs.iter().enumerate() {
            run.unite::<V>(bitmaps, &mut bytes);
            let mut all = V::splat(u8::MAX);
            for (index, done) in done.iter_mut().enumerate() {
                *done = done.or(V::load_bits(&bytes[index * V::LANES..], run.bit.into()));
                all = all.and(*done);
            }
            if all.is_full() {
                return (Lanes::NONE, RUN * (tried + 1));
            }
        }
        for (index, done) in done.iter().enumerate() {
            done.store(&mut bytes[index * V::LANES..]);
        }
        (open.without(Lanes::from_bytes(&bytes)), RUN * self.runs.len())
    }
}

impl PartnerRun {
    /// The union of the partners' bitmaps, not yet shifted.
    #[inline(always)]
    fn unite<V: Vector>(&self, bitmaps: &[u8], union: &mut [u8; READ]) {
        let (mut vectors, mut last) = ([V::splat(0); MOST_VECTORS], 0);
        let vectors = &mut vectors[..GROUP / 8 / V::LANES];
        for byte in self.bytes {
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
}
