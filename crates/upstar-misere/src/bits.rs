//! Sets of small numbers, as words of bits: owned, or the rows of a matrix.

use std::iter;

use hashbrown::HashSet;

/// A set of numbers below a bound. Sets that are combined have the same bound.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits(Box<[u64]>);

impl Bits {
    pub(super) fn new(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = Self(vec![0; bound.div_ceil(64)].into());
        members.into_iter().for_each(|member| bits.insert(member));
        bits
    }

    pub(super) fn insert(&mut self, member: usize) {
        insert(&mut self.0, member);
    }

    pub(super) fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    pub(super) fn contains(&self, member: usize) -> bool {
        contains(&self.0, member)
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        members(&self.0)
    }

    /// The members that are in just one of `a` and `b`.
    pub(super) fn between(&self, a: &Self, b: &Self) -> impl Iterator<Item = usize> {
        ones(self.words_between(a, b))
    }

    pub(super) fn count_between(&self, a: &Self, b: &Self) -> u32 {
        self.words_between(a, b).map(u64::count_ones).sum()
    }

    /// Whether no two of the sets agree on all these members.
    pub(super) fn separates(&self, sets: &[Self]) -> bool {
        let mut seen = HashSet::<Vec<u64>>::new();
        sets.iter().all(|set| seen.insert(set.0.iter().zip(&self.0).map(|(a, b)| a & b).collect()))
    }

    fn words_between(&self, a: &Self, b: &Self) -> impl Iterator<Item = u64> {
        self.0.iter().zip(&a.0).zip(&b.0).map(|((own, a), b)| own & (a ^ b))
    }
}

impl From<&[u64]> for Bits {
    fn from(set: &[u64]) -> Self {
        Self(set.into())
    }
}

#[inline]
pub(super) fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

#[inline]
pub(super) fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

#[inline]
pub(super) fn include(set: &mut [u64], more: &[u64]) {
    set.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
}

#[inline]
pub(super) fn is_subset(set: &[u64], other: &[u64]) -> bool {
    set.iter().zip(other).all(|(a, b)| a & !b == 0)
}

#[inline]
pub(super) fn is_disjoint(set: &[u64], other: &[u64]) -> bool {
    set.iter().zip(other).all(|(a, b)| a & b == 0)
}

#[inline]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    ones(set.iter().copied())
}

/// The set of those `i` for which `places[i]` is in this one.
#[inline]
pub(super) fn gather(set: &[u64], places: &[u32]) -> Vec<u64> {
    let bit = |&place: &u32| u64::from(contains(set, place as usize));
    places.chunks(64).map(|chunk| chunk.iter().rfold(0, |word, at| word << 1 | bit(at))).collect()
}

#[inline]
fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(place, mut word)| {
        iter::from_fn(move || {
            let member = (word != 0).then(|| 64 * place + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            member
        })
    })
}
