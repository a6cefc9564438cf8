//! Reduced canonical form: the simplest game infinitesimally close to a given one.
//!
//! Cooling by star leaves no infinitesimal but star itself, and to drop those stars gives the
//! reduced form (Calistrate; proved by Grossman and Siegel).

use upstar_base::Stop;

use super::cooling::taxed;
use super::memo::Memo;
use super::{Dyadic, Player, Store, Value};

impl Store {
    /// The reduced canonical form. Two games have the same one exactly when their difference is
    /// infinitesimal.
    pub fn reduced(&mut self, g: Value) -> Result<Value, Stop> {
        let star = self.nimber(1u8)?;
        let cooled = taxed(&mut Memo::new(), self, g, [star; 2], &mut nearby_number)?;
        taxed(&mut Memo::new(), self, cooled, [Value::ZERO; 2], &mut nearby_number)
    }
}

/// The number to which a game is infinitesimally close, if there is one.
fn nearby_number(store: &mut Store, g: Value) -> Result<Option<Dyadic>, Stop> {
    let stop = store.stop(g, Player::Left)?;
    Ok((stop == store.stop(g, Player::Right)?).then_some(stop))
}
