//! For each code, one bit a heap: which of the latest heaps are common and have that code.

use super::plan::{MOST_IN_PLANES, Plan};
use super::planes::{PLANE, Planes};
use crate::rarity::Mask;
use crate::simd::{Kernel, Simd, Vector};

/// Heaps verified together.
pub(super) const GROUP: usize = 1024;
/// The bytes read for a group, which may start at any bit.
pub(super) const READ: usize = GROUP / 8 + 1;
/// The most bits in all the bitmaps together, and in one.
const MOST_BITS: [usize; 2] = [1 << 26, 1 << 19];

pub(super) struct Bitmaps {
    simd: Simd,
    mask: Mask,
    /// How far before a batch the bitmaps reach.
    depth: usize,
    /// The bytes in one bitmap.
    stride: usize,
    bytes: Vec<u8>,
    /// The heap at bit `depth` of each bitmap, a multiple of 64.
    origin: usize,
    /// How many heaps have been recorded.
    recorded: usize,
    /// No recorded heap has a code from this one on.
    used: usize,
}

impl Bitmaps {
    /// Bitmaps for batches from heap `first` on.
    pub(super) fn new(plan: &Plan, first: usize) -> Self {
        let depth = (MOST_BITS[0] / plan.codes).min(MOST_BITS[1]).min(plan.depth) / 4;
        // An odd number of cache lines spreads the bitmaps over the whole cache.
        let stride = 4 * depth / 8 + 5 * 64;
        let origin = first - first % 64;
        Self {
            simd: plan.simd,
            mask: plan.mask,
            depth,
            stride,
            bytes: vec![0; plan.codes * stride],
            origin,
            recorded: origin.saturating_sub(depth),
            used: 0,
        }
    }

    /// How far back a bitmap can be read, and the most heaps in a batch.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Lowers every heap number by `heaps`, a multiple of 64.
    pub(super) fn shift(&mut self, heaps: usize) {
        (self.origin, self.recorded) = (self.origin - heaps, self.recorded - heaps);
    }

    pub(super) fn used(&self) -> usize {
        self.used
    }

    /// What [`Self::locate`] points into, for the group from heap `first`, a multiple of 64.
    pub(super) fn for_group(&self, first: usize) -> &[u8] {
        &self.bytes[(first - self.origin) / 8..]
    }

    /// The bit that says whether the heap `back` before a group's first has this code.
    pub(super) fn locate(&self, code: usize, back: usize) -> u32 {
        (8 * self.stride * code + self.depth - back) as u32
    }

    /// Where recording the batch from heap `first` starts.
    pub(super) fn first_unread(&self, first: usize) -> usize {
        // The heap before the batch may have turned out to be rare after it was recorded.
        self.recorded.min(first - 1) / 64 * 64
    }

    /// Records the batch from heap `first`, in place of any guesses that were thrown away.
    pub(super) fn record(&mut self, values: &[u16], planes: &Planes, first: usize) {
        let start = self.first_unread(first);
        if values.len() - self.origin > 3 * self.depth {
            let kept = (start - self.origin) / 8;
            for bitmap in self.bytes.chunks_exact_mut(self.stride).take(self.used) {
                bitmap.copy_within(kept..kept + self.depth / 8, 0);
            }
            self.origin = start;
        }
        self.recorded = values.len();
        self.simd.run(Record { bitmaps: self, values, planes, start });
    }
}

struct Record<'a> {
    bitmaps: &'a mut Bitmaps,
    values: &'a [u16],
    planes: &'a Planes,
    start: usize,
}

impl Kernel for Record<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { bitmaps, values, planes, start } = self;
        let Bitmaps { simd, mask, depth, stride, origin, .. } = *bitmaps;
        let code = |most: u16, &value: &u16| most.max(mask.short_code(value));
        bitmaps.used = bitmaps.used.max(usize::from(values[start..].iter().fold(0, code)) + 1);
        let (at, length) = ((start + depth - origin) / 8, 8 * (values.len() - start).div_ceil(64));
        let rows = bitmaps.bytes.chunks_exact_mut(stride).take(bitmaps.used);
        if simd.has_shuffles() && bitmaps.used <= MOST_IN_PLANES {
            for (code, row) in rows.enumerate() {
                let heaps = planes.plane(code / PLANE).from(start).chunks_exact(V::LANES);
                let code = V::splat((code % PLANE) as u8);
                for (bits, heaps) in row[at..][..length].chunks_exact_mut(V::LANES / 8).zip(heaps) {
                    let found = V::load(heaps).equals(code).top_bits();
                    bits.copy_from_slice(&found.to_le_bytes()[..V::LANES / 8]);
                }
            }
        } else {
            rows.for_each(|row| row[at..][..length].fill(0));
            for (heap, &value) in values.iter().enumerate().skip(start.max(1)) {
                let byte = mask.code(value.into()) * stride + at + (heap - start) / 8;
                bitmaps.bytes[byte] |= u8::from(mask.is_common(heap, value.into())) << (heap % 8);
            }
        }
    }
}
