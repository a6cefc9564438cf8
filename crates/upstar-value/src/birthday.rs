//! The height and the size of a canonical form.

use dashu_int::UBig;
use upstar_base::Stop;

use super::memo::Memo;
use super::words::sides;
use super::{Store, Value};

impl Store {
    /// Whether a value has at most this many subpositions, not counting those of numbers.
    #[doc(hidden)]
    pub fn is_simple(&self, value: Value, most: usize) -> bool {
        let (mut found, mut next) = (vec![value], 0);
        while next < found.len() && found.len() <= most {
            if self.is_large(found[next]) {
                return false;
            }
            for &option in sides(&self.words, found[next]).into_iter().flatten() {
                if !found.contains(&option) {
                    found.push(option);
                }
            }
            next += 1;
        }
        found.len() <= most
    }

    /// The day on which a value is born: one after the latest of its options.
    pub fn birthday(&mut self, value: Value) -> Result<UBig, Stop> {
        birthday(&mut Memo::new(), self, value)
    }
}

fn birthday(memo: &mut Memo<Value, UBig>, store: &mut Store, value: Value) -> Result<UBig, Stop> {
    if let Some(compact) = store.as_compact(value) {
        return Ok(compact.birthday());
    }
    memo.get(store, value, |memo, store| {
        let mut latest = UBig::ZERO;
        for option in sides(&store.words, value).concat() {
            latest = latest.max(birthday(memo, store, option)?);
        }
        Ok(latest + 1u8)
    })
}
