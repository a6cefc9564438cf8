//! The kernel that collects the common options of a block of consecutive heaps, one heap a lane.
//!
//! The rare heaps are scattered, but in consecutive heaps one rare part is paired with consecutive
//! large parts. So each term is one load for the whole block. Each lane's set of options is a
//! column of bits through several registers, which hold eight codes each.

use super::plan::PAGE;
use super::planes::{PLANE, Planes};
use crate::simd::{Kernel, Vector};

/// A term as the sweep reads it: the distance back to the large part, and the rare part's code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CodeTerm {
    pub(super) back: u32,
    /// The low seven bits of the rare heap's code, four times over.
    low_bits: u32,
}

impl CodeTerm {
    pub(super) fn new(back: u32, code: usize) -> Self {
        Self { back, low_bits: u32::from_le_bytes([(code % PLANE) as u8; 4]) }
    }
}

/// Adds to `rows` the options that `terms` give to the heaps from `first`.
pub(super) struct SweepKernel<'a> {
    /// The terms, by the plane that their own code belongs to.
    pub(super) terms: &'a [&'a [CodeTerm]],
    pub(super) planes: &'a Planes,
    pub(super) first: usize,
    /// Row `r` has a byte for each lane, with a bit for each of the codes from `8 * r`.
    pub(super) rows: &'a mut [u8],
}

impl Kernel for SweepKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let pages = self.rows.len() / V::LANES / 2;
        // Four pages fill the registers of AVX2.
        for page in (0..pages).step_by(4) {
            match pages - page {
                1 => self.pass::<V, 1>(page),
                2 => self.pass::<V, 2>(page),
                3 => self.pass::<V, 3>(page),
                _ => self.pass::<V, 4>(page),
            }
        }
    }
}

impl SweepKernel<'_> {
    #[inline(always)]
    fn pass<V: Vector, const PAGES: usize>(&mut self, first_page: usize) {
        let low = V::splat_sixteen(&[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let high = V::splat_sixteen(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);
        let first_code = first_page * PAGE;
        let mut page_starts = [V::splat(0); PAGES];
        for (page, start) in page_starts.iter_mut().enumerate() {
            *start = V::splat((first_code % PLANE + page * PAGE) as u8);
        }
        let mut sets = [[V::splat(0); 2]; PAGES];
        for (own_plane, terms) in self.terms.iter().enumerate() {
            let Some(furthest) = terms.last().map(|term| term.back as usize) else { continue };
            let plane = self.planes.plane(own_plane ^ (first_code / PLANE));
            let plane = &plane.from(self.first - furthest)[..furthest + V::LANES];
            // The nearest come last, as their heaps have only just been stored.
            for term in terms.iter().rev() {
                let large = V::load(&plane[furthest - term.back as usize..]);
                let codes = large.xor(V::splat_four(term.low_bits));
                let (bits, pages) =
                    ([low.shuffle(codes), high.shuffle(codes)], codes.and(V::splat(0x70)));
                for (set, &start) in sets.iter_mut().zip(&page_starts) {
                    let on_page = pages.equals(start);
                    *set = [set[0].or(bits[0].and(on_page)), set[1].or(bits[1].and(on_page))];
                }
            }
        }
        let rows = self.rows[2 * first_page * V::LANES..].chunks_exact_mut(V::LANES);
        for (row, set) in rows.zip(sets.as_flattened()) {
            V::load(row).or(*set).store(row);
        }
    }
}
