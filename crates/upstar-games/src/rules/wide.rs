//! Sets of cells in a few words, which need no memory of their own.

use std::array::from_fn;

use upstar_search::{KeyWords, Keyed};

use super::Cells;

const WORDS: usize = 3;

/// As many cells as a key holds, the lowest word first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wide([u64; WORDS]);

impl Wide {
    #[inline(always)]
    fn zip(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|index| join(self.0[index], other.0[index])))
    }

    /// The 64 cells from `start` on, which may lie beyond either end.
    #[inline(always)]
    fn window(&self, start: isize) -> u64 {
        let word = |index: isize| self.0.get(index as usize).map_or(0, |&word| u128::from(word));
        ((word((start >> 6) + 1) << 64 | word(start >> 6)) >> (start & 63)) as u64
    }
}

impl Keyed for Wide {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        self.0.write(key);
    }
}

impl Cells for Wide {
    const IS_WORD: bool = true;
    const CAPACITY: usize = 64 * WORDS;

    #[inline]
    fn only(cell: usize) -> Self {
        Self(from_fn(|index| u64::from(cell / 64 == index) << (cell % 64)))
    }
    fn below(count: usize) -> Self {
        Self([u64::MAX; WORDS]).shift_down(Self::CAPACITY - count)
    }
    #[inline]
    fn and(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
    #[inline]
    fn or(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
    #[inline]
    fn xor(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
    fn plus(&self, other: &Self) -> Self {
        let mut sum = 0u128;
        Self(from_fn(|index| {
            sum = (sum >> 64) + u128::from(self.0[index]) + u128::from(other.0[index]);
            sum as u64
        }))
    }
    fn shift_up(&self, by: usize) -> Self {
        Self(from_fn(|index| self.window(64 * index as isize - by as isize)))
    }
    fn shift_down(&self, by: usize) -> Self {
        Self(from_fn(|index| self.window((64 * index + by) as isize)))
    }
    fn reversed(&self, count: usize) -> Self {
        Self(from_fn(|index| self.0[WORDS - 1 - index].reverse_bits()))
            .shift_down(Self::CAPACITY - count)
    }
    #[inline]
    fn contains(&self, cell: usize) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word.contains(cell % 64))
    }
    #[inline]
    fn insert(&mut self, cell: usize) {
        self.0[cell / 64].insert(cell % 64);
    }
    #[inline]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
    #[inline]
    fn len(&self) -> usize {
        self.0.iter().map(Cells::len).sum()
    }
    #[inline]
    fn first(&self) -> Option<usize> {
        // With no branch for each word: which one has the first cell is a toss of a coin.
        let zeros = self
            .0
            .iter()
            .rev()
            .fold(0, |later, word| word.trailing_zeros() + if *word == 0 { later } else { 0 });
        (!self.is_empty()).then_some(zeros as usize)
    }
    #[inline]
    fn end(&self) -> usize {
        (0..WORDS)
            .rfind(|&index| self.0[index] != 0)
            .map_or(0, |index| 64 * index + self.0[index].end())
    }
    #[inline]
    fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&cell| self = self.xor(&Self::only(cell))))
    }
    fn as_u32(&self) -> Option<u32> {
        (self.end() <= 32).then_some(self.0[0] as u32)
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;
    use proptest::prelude::*;

    use super::*;

    fn results<C: Cells>(
        [a, b]: &[Vec<usize>; 2],
        by: usize,
    ) -> (Vec<Vec<usize>>, [usize; 3], Option<usize>) {
        let (a, b, all) = (C::of(a.clone()), C::of(b.clone()), C::below(Wide::CAPACITY));
        let sets = [
            a.or(&b),
            a.without(&b),
            a.plus(&b),
            a.shift_up(by),
            a.shift_down(by),
            C::below(by + 1),
            a.reversed(a.end().max(by + 1)),
        ];
        (
            sets.map(|set| set.and(&all).cells().collect()).into(),
            [a.len(), a.end(), a.contains(by).into()],
            a.first(),
        )
    }

    proptest! {
        #![proptest_config(upstar_base::seeded(200))]

        #[test]
        fn wide_sets_agree_with_integers(
            sets in prop::array::uniform2(prop::collection::vec(0..Wide::CAPACITY, 0..200)),
            by in 0..Wide::CAPACITY,
        ) {
            prop_assert_eq!(results::<Wide>(&sets, by), results::<UBig>(&sets, by));
        }
    }
}
