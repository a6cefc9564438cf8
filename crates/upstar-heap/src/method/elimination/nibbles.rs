//! A value as four fields in two bytes, so that one xor gives shuffle indices for a nim-sum.

/// The values that fit. Each byte keeps its top bit clear, as a shuffle needs.
pub(super) const BOUND: usize = 1 << 14;
/// The values whose highest field is 0.
pub(super) const LOW_BOUND: usize = 1 << 11;

/// The fields, from the lowest: four bits, four, three and three.
#[inline(always)]
pub(super) fn nibbles(value: usize) -> [usize; 4] {
    [value & 15, value >> 4 & 15, value >> 8 & 7, value >> 11 & 7]
}

/// The two middle fields, and the two at the ends.
pub(super) fn bytes(value: u16) -> [u8; 2] {
    let [member, low, middle, high] = nibbles(value.into());
    [(low | middle << 4) as u8, (member | high << 4) as u8]
}

#[inline(always)]
pub(super) fn value([middle, ends]: [u8; 2]) -> usize {
    usize::from(ends & 15) | usize::from(middle) << 4 | usize::from(ends >> 4) << 11
}
