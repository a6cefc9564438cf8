//! The codes of the common heaps as bytes, which is what vectors read.

use std::ops::Range;

use upstar_base::{Limits, Stop};

use super::plan::{MOST_IN_PLANES, Plan};
use crate::rarity::Mask;
use crate::simd::MOST_LANES;

/// The codes in one plane.
pub(super) const PLANE: usize = 128;
/// Stands for a heap that is rare, is not known yet or has its code in another plane. It keeps its
/// top bit under xor with a code, so it equals no code and shuffles to 0.
const ABSENT: u8 = 128;
/// The fewest heaps that are dropped at once.
const LEAST_DROPPED: usize = 1 << 17;

/// Plane `p` has, for each common heap with a code from `128 * p`, the low seven bits of the code.
/// Heaps that no term reaches any more are dropped, so that the same memory serves again.
pub(super) struct Planes {
    mask: Mask,
    /// The heaps that are held.
    heaps: Range<usize>,
    planes: Vec<Vec<u8>>,
}

#[derive(Clone, Copy)]
pub(super) struct Plane<'a> {
    first: usize,
    bytes: &'a [u8],
}

impl<'a> Plane<'a> {
    #[inline(always)]
    pub(super) fn from(self, heap: usize) -> &'a [u8] {
        &self.bytes[heap - self.first..]
    }
}

impl Planes {
    pub(super) fn new(plan: &Plan) -> Self {
        // Only shuffles read them.
        let codes = if plan.simd.has_shuffles() { plan.codes.min(MOST_IN_PLANES) } else { 0 };
        Self { mask: plan.mask, heaps: 0..0, planes: vec![Vec::new(); codes.div_ceil(PLANE)] }
    }

    #[inline(always)]
    pub(super) fn plane(&self, index: usize) -> Plane<'_> {
        Plane { first: self.heaps.start, bytes: &self.planes[index] }
    }

    /// Holds the `values` from the first of these heaps, and makes room for the rest of them.
    pub(super) fn hold(
        &mut self,
        heaps: Range<usize>,
        values: &[u16],
        limits: &Limits,
    ) -> Result<(), Stop> {
        if !self.heaps.contains(&heaps.start) {
            self.heaps = heaps.start..heaps.start;
        } else if heaps.start - self.heaps.start >= heaps.len().max(LEAST_DROPPED) {
            self.planes
                .iter_mut()
                .for_each(|plane| drop(plane.drain(..heaps.start - self.heaps.start)));
            self.heaps.start = heaps.start;
        }
        for plane in &mut self.planes {
            let length = heaps.end + MOST_LANES - self.heaps.start;
            plane.truncate(self.heaps.len());
            limits.reserve(plane, length - plane.len())?;
            plane.resize(length, ABSENT);
        }
        for (heap, &value) in values.iter().enumerate().skip(self.heaps.end.max(1)) {
            if heap.is_multiple_of(1 << 20) {
                limits.check()?;
            }
            if self.mask.is_common(heap, value.into()) {
                self.record(heap, &[value]);
            }
        }
        self.heaps.end = values.len();
        Ok(())
    }

    /// Records common heaps from `first` on.
    #[inline(always)]
    pub(super) fn record(&mut self, first: usize, values: &[u16]) {
        for (index, plane) in self.planes.iter_mut().enumerate() {
            let bytes = &mut plane[first - self.heaps.start..][..values.len()];
            for (byte, &value) in bytes.iter_mut().zip(values) {
                let code = self.mask.short_code(value);
                *byte = (code ^ (index * PLANE) as u16).min(ABSENT.into()) as u8;
            }
        }
    }

    pub(super) fn forget(&mut self) {
        self.heaps = 0..0;
    }

    /// Keeps what was recorded below this heap.
    pub(super) fn confirm(&mut self, heap: usize) {
        self.heaps.end = heap;
    }
}
