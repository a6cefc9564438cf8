//! Values that outlive their store.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use dashu_int::UBig;
use hashbrown::HashMap;
use upstar_base::{Stop, hash};

use super::list::Subposition;
use super::{Compact, Dyadic, Store, Value};

/// A canonical form that belongs to no store, and so means the same to every store and thread.
///
/// It holds a list of its subpositions, and remembers its handle in the store that used it last.
/// There an import is free; elsewhere it takes one pass over the list. A clone is cheap.
///
/// ```
/// use upstar::{Store, Value};
///
/// let (mut first, mut second) = (Store::new(), Store::new());
/// let star = first.form(&[Value::ZERO], &[Value::ZERO])?;
/// let owned = first.export(star)?;
/// assert_eq!(second.import(&owned)?, second.nimber(1u8)?);
/// # Ok::<(), upstar::Stop>(())
/// ```
#[derive(Clone, Debug)]
pub struct OwnedValue(Arc<Subpositions>);

#[derive(Debug)]
struct Subpositions {
    /// Each comes after its options, so the last is the value itself.
    list: Vec<Subposition>,
    /// It depends on the value alone, whereas the order of the list depends on the store.
    digest: u64,
    handle: Remembered,
}

/// A handle together with its store, for something that may meet several stores.
#[derive(Debug, Default)]
pub struct Remembered(Mutex<Option<(Weak<()>, Value)>>);

impl Remembered {
    /// The handle, if it is one of this store's.
    pub fn get(&self, store: &Store) -> Option<Value> {
        let held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        held.as_ref().filter(|(home, _)| home.ptr_eq(&store.identity())).map(|&(_, value)| value)
    }

    pub fn set(&self, store: &Store, value: Value) -> Value {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((store.identity(), value));
        value
    }
}

impl Store {
    /// The value in a form that any store can [import](Self::import).
    pub fn export(&mut self, value: Value) -> Result<OwnedValue, Stop> {
        let (mut list, mut digests, handle) = (Vec::new(), Vec::new(), Remembered::default());
        self.enlist(value, &mut list, &mut HashMap::new(), self.limits())?;
        for subposition in &list {
            self.step()?;
            digests.push(digest(subposition, &digests));
        }
        let digest = digests[list.len() - 1];
        handle.set(self, value);
        Ok(OwnedValue(Arc::new(Subpositions { list, digest, handle })))
    }

    /// The handle of an [exported](Self::export) value in this store.
    pub fn import(&mut self, owned: &OwnedValue) -> Result<Value, Stop> {
        if let Some(value) = owned.0.handle.get(self) {
            return Ok(value);
        }
        let value = owned.rebuilt_in(self)?;
        Ok(owned.0.handle.set(self, value))
    }
}

/// A hash of a value, given those of the entries before it. The order of its options is ignored.
fn digest(subposition: &Subposition, earlier: &[u64]) -> u64 {
    let sum =
        |side: &[u32]| side.iter().map(|&place| earlier[place as usize]).fold(0, u64::wrapping_add);
    hash(&match subposition {
        Subposition::Compact(compact) => (Some(compact), [0, 0]),
        Subposition::Form([left, right]) => (None, [sum(left), sum(right)]),
    })
}

impl OwnedValue {
    /// The number that this is, if it is one.
    pub fn as_number(&self) -> Option<&Dyadic> {
        self.as_compact()?.as_number()
    }

    /// The `n` for which this is `*n`, if it is a nimber.
    pub fn as_nimber(&self) -> Option<&UBig> {
        self.as_compact()?.as_nimber()
    }

    fn as_compact(&self) -> Option<&Compact> {
        if let [Subposition::Compact(compact)] = &self.0.list[..] { Some(compact) } else { None }
    }

    fn rebuilt_in(&self, store: &mut Store) -> Result<Value, Stop> {
        let values = store.rebuild(&self.0.list)?.expect("an exported list is not damaged");
        Ok(values[values.len() - 1])
    }
}

impl From<Dyadic> for OwnedValue {
    fn from(number: Dyadic) -> Self {
        let only = Subposition::Compact(number.into());
        let (digest, handle) = (digest(&only, &[]), Remembered::default());
        Self(Arc::new(Subpositions { list: vec![only], digest, handle }))
    }
}

impl PartialEq for OwnedValue {
    fn eq(&self, other: &Self) -> bool {
        if self.0.digest != other.0.digest {
            return false;
        }
        self.0.list == other.0.list || {
            let store = &mut Store::new();
            self.rebuilt_in(store) == other.rebuilt_in(store)
        }
    }
}

impl Eq for OwnedValue {}

impl Hash for OwnedValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.digest);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::any_tree;

    proptest! {
        #![proptest_config(upstar_base::seeded(200))]

        #[test]
        fn a_value_means_the_same_in_every_store(g in any_tree(), h in any_tree()) {
            let (first, second) = (&mut Store::new(), &mut Store::new());
            let (h_there, g_there, g_here) = (h.value(second), g.value(second), g.value(first));
            let owned = first.export(g_here)?;
            prop_assert_eq!(second.import(&owned)?, g_there);
            prop_assert_eq!(first.import(&owned)?, g_here);
            prop_assert_eq!(&owned, &second.export(g_there)?);
            prop_assert_eq!(owned == second.export(h_there)?, g_there == h_there);
            if let Some(number) = first.as_number(g_here) {
                prop_assert_eq!(OwnedValue::from(number.clone()), owned);
            }
        }
    }
}
