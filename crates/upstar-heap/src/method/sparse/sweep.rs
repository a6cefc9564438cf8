//! The kernel that collects the common options of a block of consecutive heaps, one heap a lane.
//!
//! The rare heaps are scattered, but in consecutive heaps one rare part is paired with consecutive
//! large parts. So each term is one load for the whole block. Each lane's set of options is a
//! column of bits through several registers, which hold eight codes each.

use super::plan::PAGE;
use super::planes::{PLANE, Planes};
use crate::method::marks::Term;
use crate::simd::Vector;

/// Terms by the plane that their own code belongs to.
pub(super) struct SweptTerms(Vec<PlaneTerms>);

#[derive(Default)]
struct PlaneTerms {
    /// How far back the first term reaches.
    furthest: usize,
    /// How much nearer each is, with the low seven bits of its code four times over. The nearest
    /// come last, as their heaps have only just been stored.
    terms: Vec<(u32, u32)>,
}

impl SweptTerms {
    /// From terms that are nearest first, and have codes for values.
    pub(super) fn new(terms: &[Term]) -> Self {
        let mut planes: Vec<PlaneTerms> = Vec::new();
        for term in terms.iter().rev() {
            let code = usize::from(term.value);
            planes.resize_with(planes.len().max(code / PLANE + 1), PlaneTerms::default);
            let plane = &mut planes[code / PLANE];
            plane.furthest = plane.furthest.max(term.back as usize);
            let low_bits = u32::from_le_bytes([(code % PLANE) as u8; 4]);
            plane.terms.push((plane.furthest as u32 - term.back, low_bits));
        }
        Self(planes)
    }
}

/// Collects the codes below `width`, which is whole pages.
#[derive(Clone, Copy)]
pub(super) struct TermSweep<'a> {
    pub(super) terms: &'a SweptTerms,
    pub(super) planes: &'a Planes,
    pub(super) width: usize,
}

impl TermSweep<'_> {
    /// Writes the options of the block from heap `first`. Row `r` has a byte for each lane, with a
    /// bit for each of the codes from `8 * r`. Rows past the width are left as they are.
    #[inline(always)]
    pub(super) fn rows<V: Vector>(self, first: usize, rows: &mut [u8]) {
        let (pages, mut page) = (self.width / PAGE, 0);
        // Four pages fill the registers of AVX2.
        while page < pages {
            let rows = &mut rows[2 * page * V::LANES..];
            match pages - page {
                1 => self.pass::<V, 1>(first, page, rows),
                2 => self.pass::<V, 2>(first, page, rows),
                3 => self.pass::<V, 3>(first, page, rows),
                _ => self.pass::<V, 4>(first, page, rows),
            }
            page += 4;
        }
    }

    #[inline(always)]
    fn pass<V: Vector, const PAGES: usize>(self, first: usize, first_page: usize, rows: &mut [u8]) {
        let low = V::splat_sixteen(&[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let high = V::splat_sixteen(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);
        let first_code = first_page * PAGE;
        let mut page_starts = [V::splat(0); PAGES];
        for (page, start) in page_starts.iter_mut().enumerate() {
            *start = V::splat((first_code % PLANE + page * PAGE) as u8);
        }
        let mut sets = [[V::splat(0); 2]; PAGES];
        for (own_plane, PlaneTerms { furthest, terms }) in self.terms.0.iter().enumerate() {
            let plane = self.planes.plane(own_plane ^ (first_code / PLANE));
            let plane = &plane[self.planes.index(first) - furthest..][..furthest + V::LANES];
            for &(nearer, low_bits) in terms {
                let start = nearer as usize;
                let codes = V::load(&plane[start..start + V::LANES]).xor(V::splat_four(low_bits));
                let (bits, pages) =
                    ([low.shuffle(codes), high.shuffle(codes)], codes.and(V::splat(0x70)));
                for (set, &start) in sets.iter_mut().zip(&page_starts) {
                    let on_page = pages.equals(start);
                    *set = [set[0].or(bits[0].and(on_page)), set[1].or(bits[1].and(on_page))];
                }
            }
        }
        for (row, set) in rows.chunks_exact_mut(V::LANES).zip(sets.as_flattened()) {
            set.store(row);
        }
    }
}

/// Turns a power of two of rows into the set of each lane in turn, in one of the two slices.
#[inline(always)]
pub(super) fn to_columns<'a, V: Vector>(
    mut rows: &'a mut [u8],
    mut spare: &'a mut [u8],
) -> &'a mut [u8] {
    // Each perfect shuffle moves one bit of a byte's row number to the low end of its index.
    for _ in 0..(rows.len() / V::LANES).ilog2() {
        let (low, high) = rows.split_at(rows.len() / 2);
        let pairs = low.chunks_exact(V::LANES).zip(high.chunks_exact(V::LANES));
        for ((low, high), both) in pairs.zip(spare.chunks_exact_mut(2 * V::LANES)) {
            let [first, second] = V::load(low).interleave(V::load(high));
            first.store(both);
            second.store(&mut both[V::LANES..]);
        }
        (rows, spare) = (spare, rows);
    }
    rows
}
