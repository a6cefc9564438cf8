//! Listing forms and tests in order.

use std::hash::Hash;

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::Store;

/// The items by ascending rank. Those of equal rank keep their order.
///
/// Its callers share one instance of the sort, which is slow to compile. Unlike `upstar_base::sort`,
/// it is quick enough for a search.
pub(super) fn by_rank<T: Copy>(items: &[T], rank: impl Fn(T) -> i64) -> Vec<T> {
    let mut ranks = Vec::from_iter(items.iter().map(|&item| rank(item)).zip(0usize..));
    ranks.sort_unstable();
    ranks.into_iter().map(|(_, place)| items[place]).collect()
}

/// Some forms and all that follow from them, by ascending handle, and so each after its options.
pub(super) fn followers<'a, T: Copy + Ord + Hash + 'a, I: IntoIterator<Item = &'a T>>(
    mut waiting: Vec<T>,
    options: impl Fn(T) -> I,
    store: &mut Store,
) -> Result<Vec<T>, Stop> {
    let mut seen = HashMap::new();
    while let Some(form) = waiting.pop() {
        store.step()?;
        if !seen.contains_key(&form) {
            store.limits().remember(&mut seen, form, ())?;
            waiting.extend(options(form));
        }
    }
    let mut followers = Vec::from_iter(seen.into_keys());
    followers.sort_unstable();
    Ok(followers)
}
