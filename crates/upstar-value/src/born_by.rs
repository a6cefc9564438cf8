//! The games born by a day: each side of one is an antichain of the games born a day earlier.

use hashbrown::HashSet;
use upstar_base::Stop;

use super::{Store, Value};

/// Day 4 has more than 10^28 games (Suetsugu), and nobody knows how many.
const LAST_DAY: usize = 3;

impl Store {
    /// Every game born by a day, in the order in which options print. It is `None` after day 3,
    /// when there are far too many to list.
    pub fn born_by(&mut self, day: usize) -> Result<Option<Vec<Value>>, Stop> {
        if day > LAST_DAY {
            return Ok(None);
        }
        let mut games = vec![Value::ZERO];
        for _ in 0..day {
            let sides = self.antichains(&games)?;
            let mut born = HashSet::new();
            for left in &sides {
                for right in &sides {
                    born.insert(self.form(left, right)?);
                }
            }
            games = self.sorted(&Vec::from_iter(born))?;
        }
        Ok(Some(games))
    }

    /// Every set of the games in which each is confused with all the others.
    fn antichains(&mut self, games: &[Value]) -> Result<Vec<Vec<Value>>, Stop> {
        let mut antichains = vec![Vec::new()];
        for &game in games {
            'antichains: for index in 0..antichains.len() {
                for &other in &antichains[index] {
                    if self.compare(game, other)?.is_some() {
                        continue 'antichains;
                    }
                }
                antichains.push([&antichains[index][..], &[game]].concat());
            }
        }
        Ok(antichains)
    }
}
