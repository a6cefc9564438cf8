//! The forms of a census, in a fixed order: all of them, or a sample.
//!
//! A pool of `n` values has `2n` places for an option, Left's and then Right's.

use std::iter;

use dashu_int::UBig;
use smallvec::SmallVec;

/// A form, as the places that it fills, ascending.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct OptionSet(SmallVec<[usize; 8]>);

impl OptionSet {
    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    /// Left's options and Right's, given what stands for each value of the pool.
    pub(super) fn sides<T: Copy>(&self, pool: &[T]) -> [SmallVec<[T; 16]>; 2] {
        let (left, right) = self.0.split_at(self.0.partition_point(|&place| place < pool.len()));
        [(left, 0), (right, pool.len())]
            .map(|(side, first)| side.iter().map(|place| pool[place - first]).collect())
    }

    /// The next of the same width, in lexicographic order.
    fn next(&self, places: usize) -> Option<Self> {
        let width = self.width();
        let moved = (0..width).rfind(|&index| self.0[index] + (width - index) < places)?;
        let kept = self.0[..moved].iter().copied();
        Some(Self(kept.chain(self.0[moved] + 1..).take(width).collect()))
    }
}

/// How many forms there are, of one width or of any.
pub(super) fn count(places: usize, width: Option<usize>) -> UBig {
    match width {
        Some(width) => (0..width).fold(UBig::ONE, |ways, k| ways * (places - k) / (k + 1)),
        None => UBig::ONE << places,
    }
}

/// Every form, the narrowest first.
pub(super) fn all(places: usize, width: Option<usize>) -> impl Iterator<Item = OptionSet> {
    (width.unwrap_or(0)..=width.unwrap_or(places)).flat_map(move |width| {
        iter::successors(Some(OptionSet((0..width).collect())), move |last| last.next(places))
    })
}

/// Independent, uniform draws without end.
pub(super) fn drawn(
    places: usize,
    width: Option<usize>,
    seed: u64,
) -> impl Iterator<Item = OptionSet> {
    let (mut random, mut deck) = (SplitMix(seed), Vec::from_iter(0..places));
    iter::repeat_with(move || {
        let Some(width) = width else {
            return OptionSet((0..places).filter(|_| random.below(2) == 1).collect());
        };
        // The first steps of a Fisher–Yates shuffle.
        for top in 0..width {
            deck.swap(top, top + random.below((places - top) as u64) as usize);
        }
        let mut hand = SmallVec::from_slice(&deck[..width]);
        hand.sort_unstable();
        OptionSet(hand)
    })
}

/// Steele, Lea and Flood's SplitMix64. A seed must give the same sample in every release, which
/// no library promises.
struct SplitMix(u64);

impl SplitMix {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let rounds = [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB), (31, 1)];
        rounds.into_iter().fold(self.0, |z, (shift, factor)| (z ^ z >> shift).wrapping_mul(factor))
    }

    /// Draws from the last, incomplete run of `bound` numbers are rejected, so there is no bias.
    fn below(&mut self, bound: u64) -> u64 {
        loop {
            let draw = self.next();
            if draw < u64::MAX - u64::MAX % bound {
                return draw % bound;
            }
        }
    }
}
