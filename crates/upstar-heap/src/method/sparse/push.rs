//! The mex of each heap of a block in turn, when a set of codes fits a machine word.
//!
//! A heap's options may depend on the heaps just before it, and with few rare heaps this serial
//! chain bounds the speed. So the options that each new code gives to later heaps come from a
//! table, and only a load, an or and a count of trailing ones lie between one heap and the next.

use std::ops::{BitOr, Shl};

use super::near::GuessedHeaps;
use super::plan::Plan;
use super::sweep::{TermSweep, to_columns};
use crate::method::marks::Term;
use crate::rarity::Mask;
use crate::simd::{Kernel, MOST_LANES, Vector};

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

/// A load waits much longer for a store that straddles two cache lines.
#[repr(align(64))]
struct Aligned([u8; MOST_LANES]);

/// The options that a heap of each code gives to the heaps after it.
pub(super) struct Pushes<S, const BYTES: usize> {
    /// To the heap `d + 1` later, by `d` and then by code. The last entry is for no heap.
    next: [[S; MOST_CODES + 1]; LOOKED_UP],
    mask: Mask,
    /// Whether any term reaches just one heap back. If none does, two heaps can overlap in time.
    has_adjacent: bool,
    /// To the heap `LOOKED_UP + d` later, by code and then at index `MOST_LANES + d`.
    later: Box<[[[u8; BYTES]; 2 * MOST_LANES]; MOST_CODES]>,
}

impl<S: PackedWord<BYTES>, const BYTES: usize> Pushes<S, BYTES> {
    /// From the terms within a block, with codes for values.
    pub(super) fn new(plan: &Plan, terms: &[Term]) -> Box<Self> {
        let mut pushes = Box::new(Self {
            next: [[S::from(0); _]; _],
            mask: plan.mask,
            has_adjacent: terms.iter().any(|term| term.back == 1),
            later: vec![[[0; BYTES]; _]; MOST_CODES].try_into().expect("an entry for each code"),
        });
        for code in 0..plan.codes {
            let options = terms.iter().map(|term| (term.back as usize, code ^ term.value as usize));
            for (back, option) in options.filter(|&(_, option)| option < 8 * BYTES) {
                let option = S::from(1) << option;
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

    /// Guesses the block after a span's guesses, given the options from heaps before the block. Says
    /// how many lanes were guessed: all, unless one is beyond the plan's codes.
    #[inline(always)]
    fn resolve<V: Vector, const ADJACENT: bool>(
        &self,
        span: &mut GuessedHeaps<'_>,
        sets: &[[u8; BYTES]; MOST_LANES + LOOKED_UP],
        block: &mut [u16; MOST_LANES],
    ) -> usize {
        // The next few sets wait in scalar registers, and the rest in vectors.
        let mut soon: [S; LOOKED_UP] = std::array::from_fn(|lane| S::from_bytes(sets[lane]));
        let mut waiting = [V::splat(0); BYTES];
        for (index, vector) in waiting.iter_mut().enumerate() {
            *vector = V::load(&sets[LOOKED_UP..].as_flattened()[index * V::LANES..]);
        }
        let (parity, width) = ((span.values.len() + span.guesses.len()) % 2, span.width);
        let (mut codes, later) = ([0u8; MOST_LANES], &*self.later);
        let (mut before, mut front) = ([MOST_CODES; LOOKED_UP], Aligned([0; MOST_LANES]));
        let front = &mut front.0;
        let in_a_vector = V::LANES / BYTES;
        for first in (0..BYTES).map(|vector| vector * in_a_vector) {
            for lane in 0..in_a_vector {
                waiting[0].store(front);
                let set = soon[0] | self.next[2][before[2]] | self.next[1][before[1]];
                let mut code = if ADJACENT { set | self.next[0][before[0]] } else { set }.mex();
                if code >= width {
                    let Some(beyond) = self.guess_alone(span, &codes[..first + lane], block) else {
                        return first + lane;
                    };
                    code = beyond % MOST_CODES;
                }
                codes[first + lane] = code as u8;
                soon = [soon[1], soon[2], S::from_bytes(front.as_chunks().0[lane])];
                before = [code, before[0], before[1]];
                let later = later[code][MOST_LANES - lane..].as_flattened();
                for (index, vector) in waiting.iter_mut().enumerate() {
                    *vector = vector.or(V::load(&later[index * V::LANES..]));
                }
            }
            for index in 1..BYTES {
                waiting[index - 1] = waiting[index];
            }
        }
        self.spell(parity, &codes[..V::LANES], block);
        V::LANES
    }

    /// The values of these codes, the first of which is in a heap of this parity.
    #[inline(always)]
    fn spell(&self, parity: usize, codes: &[u8], values: &mut [u16]) {
        for (lane, (value, &code)) in values.iter_mut().zip(codes).enumerate() {
            *value = self.mask.short_common_value((parity + lane) as u16, code.into());
        }
    }

    /// The code of the heap after the `latest`, whose guess lies beyond the width.
    #[cold]
    fn guess_alone(
        &self,
        span: &mut GuessedHeaps<'_>,
        latest: &[u8],
        block: &mut [u16],
    ) -> Option<usize> {
        self.spell(span.values.len() + span.guesses.len(), latest, block);
        span.alone.guess([span.values, span.guesses, &block[..latest.len()]])
    }
}

impl<S: PackedWord<BYTES>, const BYTES: usize> Kernel for (&Pushes<S, BYTES>, GuessedHeaps<'_>) {
    type Output = Option<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<()> {
        let ((pushes, mut span), length) = (self, BYTES * V::LANES);
        let [mut rows, mut spare] = [[[0; BYTES]; MOST_LANES]; 2];
        let (mut sets, mut block) = ([[0; BYTES]; MOST_LANES + LOOKED_UP], [0; MOST_LANES]);
        // A word that is this narrow is always full width, and the compiler gains by knowing it.
        let width = if BYTES <= 4 { 8 * BYTES } else { span.width.next_multiple_of(16) };
        for done in (0..span.count).step_by(V::LANES) {
            let [rows, spare] =
                [&mut rows, &mut spare].map(|sets| &mut sets.as_flattened_mut()[..length]);
            let sweep = TermSweep { terms: span.near, planes: span.planes, width };
            sweep.rows::<V>(span.planes.end(), rows);
            let (near, far) = (to_columns::<V>(rows, spare), span.far.get(done * BYTES..));
            for at in (0..length).step_by(V::LANES) {
                let far = far.filter(|far| !far.is_empty()).map(|far| &far[at..]);
                let far = if let Some(far) = far { V::load(far) } else { V::splat(0) };
                V::load(&near[at..]).or(far).store(&mut sets.as_flattened_mut()[at..]);
            }
            // Only the narrow words are quick enough for the difference to show.
            let guessed = match pushes.has_adjacent || BYTES > 4 {
                true => pushes.resolve::<V, true>(&mut span, &sets, &mut block),
                false => pushes.resolve::<V, false>(&mut span, &sets, &mut block),
            };
            if guessed == V::LANES && done + V::LANES <= span.count {
                span.guesses.extend_from_slice(&block[..V::LANES]);
                span.planes.record(&block[..V::LANES]);
            } else {
                let block = &block[..guessed.min(span.count - done)];
                span.guesses.extend_from_slice(block);
                span.planes.record(block);
                return (done + block.len() == span.count).then_some(());
            }
        }
        Some(())
    }
}
