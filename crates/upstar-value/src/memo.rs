//! Recursion over the subpositions of a value, each visited once.

use std::hash::Hash;

use hashbrown::HashMap;
use upstar_base::Stop;

use super::Store;

/// The results of one recursion. A value is a graph, and its tree can be exponentially larger.
pub(super) struct Memo<K, T>(HashMap<K, T>);

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Eq + Hash, T: Clone> Memo<K, T> {
    pub(super) fn new() -> Self {
        Self::default()
    }

    /// The result for `key`, computed within the limits and at any depth if it is not known.
    pub(super) fn get(
        &mut self,
        store: &mut Store,
        key: K,
        compute: impl FnOnce(&mut Self, &mut Store) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if let Some(known) = self.0.get(&key) {
            return Ok(known.clone());
        }
        let result = store.descend(|store| compute(self, store))?;
        store.budget.limits.remember(&mut self.0, key, result.clone())?;
        Ok(result)
    }
}
