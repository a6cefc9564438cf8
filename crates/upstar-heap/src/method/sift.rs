//! The kernel that finds, among many splits, the few whose nim-sum is not yet a known option.
//!
//! The values still missing from the mex set are a table of bits held in registers. A value's bits
//! 3 to 10 pick a byte of it by a shuffle, and its low three bits pick the bit.

use crate::simd::{Kernel, Vector};
use crate::value_set::ValueSet;

/// Pairs tested at a time.
pub(super) const STEP: usize = 64;
/// The most pairs in one call.
pub(super) const MOST_PAIRS: usize = 128 * STEP;
/// The values that sixteen bytes of the table cover.
pub(super) const PAGE: usize = 128;
/// The values that the whole table covers.
pub(super) const WINDOW: usize = 8 * PAGE;

/// A value as two bytes whose nim-sums index the table as they are: bits 3 to 10, and then bits 0
/// to 2 with 11 to 15.
pub(super) fn bytes(value: u16) -> [u8; 2] {
    [(value >> 3) as u8, (value & 7 | value >> 11 << 3) as u8]
}

/// Sets `hits` to the places at which `small` xor `large` is not `found` and lies in the first
/// `pages` pages from `window`.
pub(super) struct Sift<'a> {
    pub(super) small: [&'a [u8]; 2],
    pub(super) large: [&'a [u8]; 2],
    pub(super) found: &'a ValueSet,
    pub(super) window: usize,
    pub(super) pages: usize,
    pub(super) largest: usize,
    pub(super) hits: &'a mut Vec<u16>,
}

impl Kernel for Sift<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut steps = [(0, 0); MOST_PAIRS / STEP];
        let mut count = match (self.window == 0 && self.largest < 2 * WINDOW, self.pages) {
            (true, 1) => self.test::<V, 1, false>(&mut steps),
            (true, 2) => self.test::<V, 2, false>(&mut steps),
            (true, 3) => self.test::<V, 3, false>(&mut steps),
            (true, 4) => self.test::<V, 4, false>(&mut steps),
            (true, 5) => self.test::<V, 5, false>(&mut steps),
            (true, 6) => self.test::<V, 6, false>(&mut steps),
            (true, 7) => self.test::<V, 7, false>(&mut steps),
            (true, _) => self.test::<V, 8, false>(&mut steps),
            (false, ..=2) => self.test::<V, 2, true>(&mut steps),
            (false, ..=4) => self.test::<V, 4, true>(&mut steps),
            (false, _) => self.test::<V, 8, true>(&mut steps),
        };
        // Each round takes one hit from every step that has any left, so no branch depends on them.
        self.hits.clear();
        while count > 0 {
            let firsts = steps[..count].iter().map(|&(at, bits)| at + bits.trailing_zeros() as u16);
            self.hits.extend(firsts);
            let mut left = 0;
            for index in 0..count {
                let (at, bits) = steps[index];
                steps[left] = (at, bits & (bits - 1));
                left += usize::from(bits & (bits - 1) != 0);
            }
            count = left;
        }
    }
}

impl Sift<'_> {
    /// Lists the steps that have hits, each with a bit for every hit, and counts them.
    #[inline(always)]
    fn test<V: Vector, const PAGES: usize, const HIGH_VALUES: bool>(
        &self,
        steps: &mut [(u16, u64); MOST_PAIRS / STEP],
    ) -> usize {
        let mut missing = [0; WINDOW / 8];
        for (index, bytes) in missing.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = (!self.found.word(self.window / 64 + index)).to_le_bytes();
        }
        let missing = V::table::<PAGES>(&missing);
        let bits = V::splat_sixteen(&[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let [middle, ends] = bytes(self.window as u16);
        let window = [V::splat(middle), V::splat(ends)];

        let [a, b, c, d] = [self.small[0], self.large[0], self.small[1], self.large[1]];
        let [a, b, c, d] = [a, b, c, d].map(|plane| plane.as_chunks::<STEP>().0);
        let mut count = 0;
        for (step, (((a, b), c), d)) in a.iter().zip(b).zip(c).zip(d).enumerate() {
            let mut hits = 0;
            for vector in 0..STEP / V::LANES {
                let lane = vector * V::LANES;
                let mut middle = V::load(&a[lane..]).xor(V::load(&b[lane..]));
                let mut ends = V::load(&c[lane..]).xor(V::load(&d[lane..]));
                if HIGH_VALUES {
                    // A value outside the window gets an index that shuffles to 0.
                    middle = middle.xor(window[0]);
                    ends = ends.xor(window[1]).saturating_add(V::splat(0x70));
                }
                let byte = V::look_up::<PAGES>(&missing, middle);
                hits |= byte.and(bits.shuffle(ends)).non_zero() << lane;
            }
            steps[count % steps.len()] = ((step * STEP) as u16, hits);
            count += usize::from(hits != 0);
        }
        count
    }
}
