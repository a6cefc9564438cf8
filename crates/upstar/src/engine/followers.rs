//! The positions that play reaches from another.

use hashbrown::HashSet;
use upstar_base::{Error, Stop};
use upstar_games::Position;
use upstar_value::{Player, Store};

use super::{Arena, State, Sum};

impl Sum {
    /// The positions to which the player can move, each once. The sum may be unlisted.
    pub(crate) fn options(
        &self,
        player: Player,
        store: &mut Store,
    ) -> Result<Vec<Position>, Error> {
        self.list_one_move(store)?;
        let (arena, mut found) = (Arena(&self.0), Distinct::default());
        found.add(arena.options(&arena.start()?, Some(player), store)?, store)?;
        Ok(found.positions(arena, store)?)
    }

    /// The position itself, and then all that any moves lead to, each once and the nearest first.
    pub(crate) fn followers(&self, store: &mut Store) -> Result<Vec<Position>, Stop> {
        let (arena, mut found) = (Arena(&self.0), Distinct::default());
        found.add(vec![arena.start()?], store)?;
        for next in 0.. {
            let Some(state) = found.states.get(next) else { break };
            found.add(arena.options(state, None, store)?, store)?;
        }
        // A state has its heaps in order, and the position may not.
        let mut followers = found.positions(arena, store)?;
        followers[0] = self.to_position(store)?;
        Ok(followers)
    }
}

/// States in the order in which they first came.
#[derive(Default)]
struct Distinct {
    states: Vec<State>,
    seen: HashSet<State>,
}

impl Distinct {
    fn add(&mut self, states: Vec<State>, store: &mut Store) -> Result<(), Stop> {
        for state in states {
            store.step()?;
            if self.seen.len() == self.seen.capacity() {
                store.limits().afford(3 * self.seen.allocation_size() as u64)?;
            }
            if self.seen.insert(state.clone()) {
                self.states.push(state);
            }
        }
        Ok(())
    }

    fn positions(self, arena: Arena, store: &mut Store) -> Result<Vec<Position>, Stop> {
        self.states.iter().map(|state| arena.position(state).to_position(store)).collect()
    }
}
