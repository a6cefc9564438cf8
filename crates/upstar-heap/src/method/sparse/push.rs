//! The mex of each heap of a block in turn, when a set of codes fits a machine word.
//!
//! A heap's options may depend on the heaps just before it, and with few rare heaps this serial
//! chain bounds the speed. So the options that each new code gives to later heaps come from a
//! table, and only a load, an or and a count of trailing ones lie between one heap and the next.

use std::ops::{BitOr, Shl};

use super::near::Resolve;
use crate::simd::{MOST_LANES, Vector};

/// The most codes that the tables hold.
pub(super) const MOST_CODES: usize = 256;
/// Options from this many preceding heaps are looked up directly: a vector would arrive too late.
const LOOKED_UP: usize = 3;

/// A set of codes in one word of `BYTES` bytes.
pub(super) trait PackedWord<const BYTES: usize>:
    Copy + From<u8> + BitOr<Output = Self> + Shl<usize, Output = Self>
{
    fn mex(self) -> usize;
    fn from_bytes(bytes: [u8; BYTES]) -> Self;
    fn to_bytes(self) -> [u8; BYTES];
}

macro_rules! words {
    ($($word:ty: $bytes:literal),*) => {$(
        impl PackedWord<$bytes> for $word {
            #[inline(always)]
            fn mex(self) -> usize {
                self.trailing_ones() as usize
            }

            #[inline(always)]
            fn from_bytes(bytes: [u8; $bytes]) -> Self {
                Self::from_le_bytes(bytes)
            }

            #[inline(always)]
            fn to_bytes(self) -> [u8; $bytes] {
                self.to_le_bytes()
            }
        }
    )*};
}
words!(u16: 2, u32: 4, u64: 8, u128: 16);

/// The options that a heap of each code gives to the heaps after it.
pub(super) struct Pushes<S, const BYTES: usize> {
    /// To the heap `d + 1` later, by `d` and then by code. The last entry is for no heap.
    next: [[S; MOST_CODES + 1]; LOOKED_UP],
    /// The common value of each code, in even heaps and in odd ones.
    values: [[u16; MOST_CODES]; 2],
    /// To the heap `LOOKED_UP + d` later, by code and then at index `MOST_LANES + d`.
    later: Box<[[[u8; BYTES]; 2 * MOST_LANES]; MOST_CODES]>,
}

impl<S: PackedWord<BYTES>, const BYTES: usize> Pushes<S, BYTES> {
    /// From how far back each term reaches, with its code, and the common values of each code.
    pub(super) fn new(terms: &[(usize, usize)], values: &[[u16; 2]]) -> Box<Self> {
        let later = vec![[[0; BYTES]; _]; MOST_CODES].try_into().expect("an entry for each code");
        let mut pushes = Box::new(Self { next: [[S::from(0); _]; _], values: [[0; _]; _], later });
        for (code, values) in values.iter().enumerate() {
            [pushes.values[0][code], pushes.values[1][code]] = *values;
            for &(back, other) in terms.iter().filter(|(_, other)| code ^ other < 8 * BYTES) {
                let option = S::from(1) << (code ^ other);
                if let Some(next) = pushes.next.get_mut(back - 1) {
                    next[code] = next[code] | option;
                } else {
                    let set = &mut pushes.later[code][MOST_LANES + back - LOOKED_UP];
                    *set = (S::from_bytes(*set) | option).to_bytes();
                }
            }
        }
        pushes
    }

    /// Says how many lanes were guessed, as [`Resolve::run`] does.
    #[inline(always)]
    pub(super) fn resolve<V: Vector>(&self, mut block: Resolve<'_>, width: usize) -> usize {
        let sets = columns::<V, BYTES>(block.rows);
        // The next few sets wait in scalar registers, and the rest in vectors.
        let mut soon: [S; LOOKED_UP] = std::array::from_fn(|lane| S::from_bytes(sets[lane]));
        let mut waiting = [V::splat(0); BYTES];
        for (index, vector) in waiting.iter_mut().enumerate() {
            *vector = V::load(&sets[LOOKED_UP..].as_flattened()[index * V::LANES..]);
        }
        let parity = block.values.len() % 2;
        let values = [&self.values[parity], &self.values[1 - parity]];
        let (mut before, mut front) = ([MOST_CODES; LOOKED_UP], [0; MOST_LANES]);
        let in_a_vector = V::LANES / BYTES;
        for first in (0..BYTES).map(|vector| vector * in_a_vector) {
            for lane in 0..in_a_vector {
                waiting[0].store(&mut front);
                let earlier = soon[0] | self.next[2][before[2]] | self.next[1][before[1]];
                let mut code = (earlier | self.next[0][before[0]]).mex();
                if code >= width {
                    let Some(beyond) = block.guess_alone(first + lane) else { return first + lane };
                    code = beyond % MOST_CODES;
                }
                block.guesses[first + lane] = values[lane % 2][code];
                soon = [soon[1], soon[2], S::from_bytes(front.as_chunks().0[lane])];
                before = [code, before[0], before[1]];
                let later = self.later[code][MOST_LANES - lane..].as_flattened();
                for (index, vector) in waiting.iter_mut().enumerate() {
                    *vector = vector.or(V::load(&later[index * V::LANES..]));
                }
            }
            for index in 1..BYTES {
                waiting[index - 1] = waiting[index];
            }
        }
        V::LANES
    }
}

/// The set of each lane, from rows that have a byte for each.
#[inline(always)]
fn columns<V: Vector, const BYTES: usize>(rows: &[u8]) -> [[u8; BYTES]; MOST_LANES + LOOKED_UP] {
    let mut sets = [[0; BYTES]; MOST_LANES + LOOKED_UP];
    let mut vectors = [V::splat(0); BYTES];
    for (index, vector) in vectors.iter_mut().enumerate() {
        if let Some(row) = rows.get(index * V::LANES..(index + 1) * V::LANES) {
            *vector = V::load(row);
        }
    }
    // Each perfect shuffle moves one bit of a byte's row number to the low end of its index.
    for _ in 0..BYTES.ilog2() {
        let halves = vectors;
        for index in 0..BYTES / 2 {
            [vectors[2 * index], vectors[2 * index + 1]] =
                halves[index].interleave(halves[BYTES / 2 + index]);
        }
    }
    for (index, vector) in vectors.iter().enumerate() {
        vector.store(&mut sets.as_flattened_mut()[index * V::LANES..]);
    }
    sets
}
