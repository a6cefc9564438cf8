//! The order in which options are listed. It is total, and depends on the values alone.
//!
//! Numbers come first, then nimbers, then the other uptimals, and then all other games, which
//! compare by their sorted Left options and then their sorted Right ones.

use std::cmp::Ordering;
use std::rc::Rc;

use hashbrown::HashMap;
use upstar_base::Stop;

use super::uptimal::{Expansions, Uptimal, expansion};
use super::{Player, Store, Value};

/// A comparison that goes down more levels than this is remembered.
const LONG_DESCENT: usize = 32;

impl Store {
    /// The values, in the order in which options print.
    pub fn sorted(&mut self, values: &[Value]) -> Result<Vec<Value>, Stop> {
        let mut listing = Listing::default();
        let places = listing.sorted(self, values)?;
        Ok(places.into_iter().map(|place| listing.entries[place].value).collect())
    }
}

/// A value with all that decides its order.
pub(super) struct ListedValue {
    pub(super) value: Value,
    pub(super) uptimal: Option<Rc<Uptimal>>,
    /// The places of its options, in order. A compact value has none.
    pub(super) options: [Vec<usize>; 2],
}

/// Values and their subpositions, each at a place after all of its options.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) entries: Vec<ListedValue>,
    places: HashMap<Value, usize>,
    expansions: Expansions,
    long_descents: HashMap<[usize; 2], Ordering>,
}

impl Listing {
    /// The place of a value, which is entered if it is new.
    pub(super) fn place(&mut self, store: &mut Store, value: Value) -> Result<usize, Stop> {
        if let Some(&place) = self.places.get(&value) {
            return Ok(place);
        }
        let mut options = [Vec::new(), Vec::new()];
        if store.as_compact(value).is_none() {
            for player in Player::BOTH {
                let side = store.stored_options(value, player).to_vec();
                options[player] = store.descend(|store| self.sorted(store, &side))?;
            }
        }
        let uptimal = expansion(&mut self.expansions, store, value)?;
        let place = self.entries.len();
        store.budget.limits.reserve(&mut self.entries, 1)?;
        self.entries.push(ListedValue { value, uptimal, options });
        store.budget.limits.remember(&mut self.places, value, place)?;
        Ok(place)
    }

    fn sorted(&mut self, store: &mut Store, values: &[Value]) -> Result<Vec<usize>, Stop> {
        let places = values.iter().map(|&value| self.place(store, value));
        let mut places = places.collect::<Result<Vec<_>, _>>()?;
        places.sort_unstable_by(|&a, &b| self.order([a, b]));
        Ok(places)
    }

    /// The first pair of options that differ decides, so only one path is followed down.
    fn order(&mut self, start: [usize; 2]) -> Ordering {
        let (mut pair, mut levels) = (start, 0);
        let order = loop {
            let [a, b] = pair.map(|place| &self.entries[place]);
            match (&a.uptimal, &b.uptimal) {
                (Some(a), Some(b)) => break uptimal_order(a, b),
                (Some(_), None) => break Ordering::Less,
                (None, Some(_)) => break Ordering::Greater,
                (None, None) => {}
            }
            if let Some(&order) = self.long_descents.get(&pair) {
                break order;
            }
            let side = usize::from(a.options[0] == b.options[0]);
            let (a, b) = (&a.options[side], &b.options[side]);
            match a.iter().zip(b).find(|(a, b)| a != b) {
                Some((&a, &b)) => (pair, levels) = ([a, b], levels + 1),
                None => break a.len().cmp(&b.len()),
            }
        };
        if levels > LONG_DESCENT {
            self.long_descents.insert(start, order);
        }
        order
    }
}

fn uptimal_order(a: &Uptimal, b: &Uptimal) -> Ordering {
    let class = |uptimal: &Uptimal| match uptimal.digits.len() {
        0 if uptimal.star.is_zero() => 0,
        0 if uptimal.number.is_zero() => 1,
        _ => 2,
    };
    (class(a), &a.number)
        .cmp(&(class(b), &b.number))
        .then_with(|| a.digits.lexical_order(&b.digits))
        .then_with(|| a.star.cmp(&b.star))
}
