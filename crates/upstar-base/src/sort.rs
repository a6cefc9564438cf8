//! A stable sort for the lists whose sorting takes no time to speak of.
//!
//! The standard library's sort is large, and is compiled again for each type and each closure. This
//! one sorts indices through a `dyn` comparison, so all its callers share one copy.

use std::cmp::Ordering;

/// As [`slice::sort`].
pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// As [`slice::sort_by`].
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    permute(items, sources);
}

/// As [`slice::sort_by_cached_key`].
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys = Vec::from_iter(items.iter().map(key));
    permute(items, sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
}

fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Moves the item at `sources[i]` to `i`, one cycle of the permutation at a time.
fn permute<T>(items: &mut [T], mut sources: Vec<usize>) {
    for start in 0..items.len() {
        let mut index = start;
        // An index that is done is marked as its own source.
        while sources[index] != start {
            let source = std::mem::replace(&mut sources[index], index);
            items.swap(index, source);
            index = source;
        }
        sources[index] = index;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn sorts_agree_with_the_standard_one(keys in prop::collection::vec(0..8u8, 0..60)) {
            let mut expected = Vec::from_iter(keys.into_iter().zip(0..));
            let (mut by_comparison, mut by_key) = (expected.clone(), expected.clone());
            expected.sort_by_key(|&(key, _)| key);
            sort_by(&mut by_comparison, |a, b| a.0.cmp(&b.0));
            sort_by_key(&mut by_key, |&(key, _)| key);
            prop_assert_eq!([&by_comparison, &by_key], [&expected; 2]);
        }
    }
}
