//! Every position that play can reach in a sum, in a form that a table can hold.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use super::{Heaps, Part, Signed, Sum};

/// Where play stands in one part.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Standing {
    /// Ascending, and none empty.
    Heaps(Vec<u64>),
    Value(Value),
    Game(Signed),
}

/// Where play stands in each part.
pub(crate) type State = SmallVec<[Standing; 1]>;

/// The moves of a sum as it is written, with no symmetry and no splitting.
///
/// It borrows the parts of the first position, which give the heaps their rules. So it takes only
/// the states that follow from its own [start](Self::start).
#[derive(Clone, Copy)]
pub(crate) struct Arena<'a>(pub(crate) &'a [Part]);

impl Sum {
    /// The same sum with all heaps of one game in one part, ascending, and none empty.
    pub(crate) fn with_heaps_joined(&self) -> Self {
        let (mut parts, mut places) = (Vec::new(), HashMap::new());
        for part in &self.0 {
            let place = match part {
                Part::Heaps(heaps) => *places.entry(&heaps.rules).or_insert(parts.len()),
                _ => parts.len(),
            };
            match (parts.get_mut(place), part) {
                (Some(Part::Heaps(all)), Part::Heaps(more)) => all.sizes.extend(more.sizes.clone()),
                _ => parts.push(part.clone()),
            }
        }
        let mut joined = Self(parts);
        joined.sort_heaps();
        joined
    }
}

impl Heaps {
    /// The heaps that are not empty, ascending, if each fits a word.
    pub(crate) fn words(&self) -> Result<Vec<u64>, Stop> {
        let sizes = self.sizes.iter().map(|size| size.try_into().map_err(|_| Stop::TooLarge));
        sizes.collect::<Result<_, _>>().map(multiset)
    }
}

/// The heaps that are not empty, ascending.
pub(crate) fn multiset(mut heaps: Vec<u64>) -> Vec<u64> {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    heaps
}

impl Standing {
    pub(crate) fn of(part: &Part) -> Result<Self, Stop> {
        Ok(match part {
            Part::Heaps(heaps) => Self::Heaps(heaps.words()?),
            Part::Value(value) => Self::Value(*value),
            Part::Game(game) => Self::Game(game.clone()),
        })
    }
}

impl Arena<'_> {
    pub(crate) fn start(self) -> Result<State, Stop> {
        self.0.iter().map(Standing::of).collect()
    }

    /// The state as a sum to be solved.
    pub(crate) fn position(self, state: &State) -> Sum {
        let parts = state.iter().enumerate().map(|(index, standing)| match standing {
            Standing::Heaps(sizes) => Part::Heaps(Heaps {
                rules: self.heaps(index).rules.clone(),
                sizes: sizes.iter().map(|&size| size.into()).collect(),
            }),
            Standing::Value(value) => Part::Value(*value),
            Standing::Game(game) => Part::Game(game.clone()),
        });
        Sum(parts.collect())
    }

    /// The state after each move of the player, or of either player. Equal heaps give separate
    /// moves, and a move that is open to both players is one.
    pub(crate) fn options(
        self,
        state: &State,
        player: Option<Player>,
        store: &mut Store,
    ) -> Result<Vec<State>, Stop> {
        let mut options = Vec::new();
        for (index, standing) in state.iter().enumerate() {
            let mut add = |option: Standing, store: &mut Store| {
                store.spend(state.len() as u64)?;
                store.limits().reserve(&mut options, 1)?;
                let (before, after) = (state[..index].iter(), state[index + 1..].iter());
                options.push(before.cloned().chain([option]).chain(after.cloned()).collect());
                Ok::<_, Stop>(())
            };
            match standing {
                Standing::Heaps(heaps) => {
                    for (place, &heap) in heaps.iter().enumerate() {
                        for left in self.heaps(index).rules.moves(heap) {
                            let after = [&heaps[..place], &left, &heaps[place + 1..]].concat();
                            add(Standing::Heaps(multiset(after)), store)?;
                        }
                    }
                }
                &Standing::Value(value) => {
                    let mut seen = HashSet::new();
                    for mover in Player::BOTH.into_iter().filter(|&mover| player != Some(!mover)) {
                        for option in store.options(value, mover)? {
                            if seen.insert(option) {
                                add(Standing::Value(option), store)?;
                            }
                        }
                    }
                }
                Standing::Game(game) => {
                    let mover = player.map(|player| game.role(player));
                    for option in game.position.written_options(mover) {
                        add(Standing::Game(game.at(option)), store)?;
                    }
                }
            }
        }
        Ok(options)
    }

    fn heaps(&self, index: usize) -> &Heaps {
        match &self.0[index] {
            Part::Heaps(heaps) => heaps,
            _ => unreachable!("a move keeps the kind of each part"),
        }
    }
}
