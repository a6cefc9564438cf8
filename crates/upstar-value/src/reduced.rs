//! Reduced canonical form: the simplest game infinitesimally close to a given one.
//!
//! Cooling by star leaves no infinitesimal but star itself, and to drop those stars gives the
//! reduced form (Calistrate; proved by Grossman and Siegel).

use upstar_base::Stop;

use super::memo::Memo;
use super::{Player, Store, Value};

impl Store {
    /// The reduced canonical form. Two games have the same one exactly when their difference is
    /// infinitesimal.
    pub fn reduced(&mut self, g: Value) -> Result<Value, Stop> {
        let star = self.nimber(1u8)?;
        let cooled = without_infinitesimals(&mut Memo::new(), self, g, star)?;
        without_infinitesimals(&mut Memo::new(), self, cooled, Value::ZERO)
    }
}

/// `g` with a number for each subposition that is infinitesimally close to one, and `tax` added
/// for each move that remains.
fn without_infinitesimals(
    memo: &mut Memo<Value, Value>,
    store: &mut Store,
    g: Value,
    tax: Value,
) -> Result<Value, Stop> {
    memo.get(store, g, |memo, store| {
        let stop = store.stop(g, Player::Left)?;
        if stop == store.stop(g, Player::Right)? {
            return store.number(stop);
        }
        store.form_of_images(g, |store, _, option| {
            let option = without_infinitesimals(memo, store, option, tax)?;
            store.add(option, tax)
        })
    })
}
