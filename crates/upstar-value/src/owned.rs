//! Values that outlive their store.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use dashu_int::UBig;
use upstar_base::{Stop, hash};

use super::memo::Memo;
use super::{Compact, Dyadic, Player, Store, Value};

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

#[derive(Debug, PartialEq, Eq)]
enum Subposition {
    Compact(Compact),
    /// The places of Left's options and of Right's in the list.
    Form([Vec<u32>; 2]),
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
        let (mut list, handle) = (Vec::new(), Remembered::default());
        let (_, digest) = self.enlist(value, &mut list, &mut Memo::new())?;
        handle.set(self, value);
        Ok(OwnedValue(Arc::new(Subpositions { list, digest, handle })))
    }

    /// The handle of an [exported](Self::export) value in this store.
    pub fn import(&mut self, owned: &OwnedValue) -> Result<Value, Stop> {
        if let Some(value) = owned.0.handle.get(self) {
            return Ok(value);
        }
        let value = self.rebuild(&owned.0.list)?;
        Ok(owned.0.handle.set(self, value))
    }

    /// Adds a value to the list after its options, and gives its place and its digest.
    fn enlist(
        &mut self,
        value: Value,
        list: &mut Vec<Subposition>,
        memo: &mut Memo<Value, (u32, u64)>,
    ) -> Result<(u32, u64), Stop> {
        memo.get(self, value, |memo, store| {
            let (mut places, mut digests) = ([Vec::new(), Vec::new()], [0u64; 2]);
            let compact = store.as_compact(value).cloned();
            for player in Player::BOTH.into_iter().filter(|_| compact.is_none()) {
                for option in store.stored_options(value, player).to_vec() {
                    let (place, digest) = store.enlist(option, list, memo)?;
                    places[player].push(place);
                    digests[player] = digests[player].wrapping_add(digest);
                }
            }
            let digest = hash(&(&compact, digests));
            store.limits().reserve(list, 1)?;
            list.push(compact.map_or(Subposition::Form(places), Subposition::Compact));
            Ok((list.len() as u32 - 1, digest))
        })
    }

    fn rebuild(&mut self, list: &[Subposition]) -> Result<Value, Stop> {
        let mut values = Vec::new();
        for subposition in list {
            self.step()?;
            values.push(match subposition {
                Subposition::Compact(compact) => self.compact(compact.clone())?,
                Subposition::Form(sides) => {
                    let [mut left, mut right] = sides.each_ref().map(|side| {
                        Vec::from_iter(side.iter().map(|&place| values[place as usize]))
                    });
                    self.intern([&mut left, &mut right])?
                }
            });
        }
        Ok(values[list.len() - 1])
    }
}

impl OwnedValue {
    /// The number that this is, if it is one.
    pub fn as_number(&self) -> Option<&Dyadic> {
        self.as_compact().filter(|compact| compact.is_number()).map(|compact| &compact.number)
    }

    /// The `n` for which this is `*n`, if it is a nimber.
    pub fn as_nimber(&self) -> Option<&UBig> {
        let compact = self.as_compact()?;
        (compact.number.is_zero() && compact.ups.is_zero()).then_some(&compact.star)
    }

    fn as_compact(&self) -> Option<&Compact> {
        if let [Subposition::Compact(compact)] = &self.0.list[..] { Some(compact) } else { None }
    }
}

impl From<Dyadic> for OwnedValue {
    fn from(number: Dyadic) -> Self {
        let compact = Compact::from(number);
        let digest = hash(&(&Some(&compact), [0u64; 2]));
        let (list, handle) = (vec![Subposition::Compact(compact)], Remembered::default());
        Self(Arc::new(Subpositions { list, digest, handle }))
    }
}

impl PartialEq for OwnedValue {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (&self.0.list, &other.0.list);
        self.0.digest == other.0.digest
            && (own == others || {
                let mut store = Store::new();
                store.rebuild(own) == store.rebuild(others)
            })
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
