//! The followers of some impartial positions as the heaps of one game, which has a misère quotient and classes.

use hashbrown::HashMap;
use upstar_base::{Error, Options, Stop};
use upstar_games::Position;
use upstar_games::rules::reason::brief;
use upstar_heap::HeapRules;
use upstar_value::{Player, Store};

use super::{Arena, Engine, Heaps, Part, State, Sum, multiset};

/// Some impartial positions and all their followers, numbered as heaps. Followers with the same game tree
/// share a number, each has options with lower numbers, and 0 has no move.
///
/// ```
/// use upstar::{Board, Engine, Limits, Quotient, games};
///
/// let (mut engine, board) = (Engine::new(), games::cram(&Board::empty(2, 4)?)?);
/// let heaps = engine.follower_heaps(&[board.clone()])?;
/// let mut quotient = Quotient::new(heaps.rules().clone());
/// quotient.extend_to(heaps.last_heap(), &Limits::new())?;
/// let sum = heaps.heaps_of(&(&board + &board), &mut engine)?;
/// assert_eq!((quotient.order(), quotient.is_losing(quotient.element(&sum).unwrap())), (6, false));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone)]
pub struct FollowerHeaps {
    rules: HeapRules,
    numbers: HashMap<Position, u64>,
    /// The first position that was met with each number.
    positions: Vec<Position>,
}

impl Engine {
    /// The followers of these positions, or of each of their terms if they are sums.
    pub fn follower_heaps(&mut self, positions: &[Position]) -> Result<FollowerHeaps, Error> {
        self.ask(|engine| {
            let mut parts = Vec::new();
            for position in positions {
                let sum = engine.parts(position)?.for_misere()?;
                sum.impartial_misere_sum(engine)?;
                parts.extend(sum.0);
            }
            Ok(FollowerHeaps::new(&Sum(parts), &mut engine.store)?)
        })
    }
}

impl FollowerHeaps {
    pub(super) fn new(sum: &Sum, store: &mut Store) -> Result<Self, Stop> {
        let mut listing = HeapListing::default();
        for part in sum.0.iter().flat_map(terms) {
            let arena = Arena(std::slice::from_ref(&part));
            listing.number(arena, &arena.start()?, store)?;
        }
        let HeapListing { numbers, positions, mut heaps, .. } = listing;
        heaps.drain(..heaps.len().min(1));
        Ok(Self { rules: HeapRules::listed_as("the followers", heaps), numbers, positions })
    }

    /// The moves of each heap.
    pub fn rules(&self) -> &HeapRules {
        &self.rules
    }

    /// The highest number.
    pub fn last_heap(&self) -> u64 {
        self.positions.len().saturating_sub(1) as u64
    }

    /// A position for each heap, from 0.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Every follower with its heap, in no particular order.
    pub fn followers(&self) -> impl Iterator<Item = (&Position, u64)> {
        self.numbers.iter().map(|(position, &heap)| (position, heap))
    }

    /// The heaps that a sum of followers is, ascending and with none empty.
    pub fn heaps_of(&self, position: &Position, engine: &mut Engine) -> Result<Vec<u64>, Error> {
        let mut heaps = Vec::new();
        for part in Sum::unlisted(position, &mut engine.store)?.0 {
            let Some(own) = self.heaps_of_part(&part, &mut engine.store)? else {
                let text = brief(part.spell(&mut engine.store).unwrap_or_default());
                return Err(Error::new(format!("{text} is not a follower of the given positions")));
            };
            heaps.extend(own);
        }
        Ok(multiset(heaps))
    }

    pub(super) fn heaps_of_part(
        &self,
        part: &Part,
        store: &mut Store,
    ) -> Result<Option<Vec<u64>>, Stop> {
        let mut heap = |part: Part| {
            let arena = Arena(std::slice::from_ref(&part));
            Ok(self.numbers.get(&arena.position(&arena.start()?).to_position(store)?).copied())
        };
        match heap(part.clone())? {
            Some(whole) => Ok(Some(vec![whole])),
            None => terms(part).into_iter().map(heap).collect(),
        }
    }
}

impl std::fmt::Debug for FollowerHeaps {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "FollowerHeaps({} positions)", self.numbers.len())
    }
}

/// Each heap by itself. An impartial game is its own negative, so it loses its sign.
fn terms(part: &Part) -> Vec<Part> {
    match part {
        Part::Heaps(Heaps { rules, sizes }) => sizes
            .iter()
            .map(|size| Part::Heaps(Heaps { rules: rules.clone(), sizes: vec![size.clone()] }))
            .collect(),
        Part::Game(game) => vec![Part::Game(game.position.clone().into())],
        Part::Value(_) => vec![part.clone()],
    }
}

/// The followers that have been numbered so far.
#[derive(Default)]
struct HeapListing {
    numbers: HashMap<Position, u64>,
    positions: Vec<Position>,
    /// The number for each set of options.
    trees: HashMap<Vec<u32>, u64>,
    heaps: Vec<Options>,
}

impl HeapListing {
    fn number(&mut self, arena: Arena, state: &State, store: &mut Store) -> Result<u64, Stop> {
        let position = arena.position(state).to_position(store)?;
        if let Some(&number) = self.numbers.get(&position) {
            return Ok(number);
        }
        let mut options = Vec::new();
        for option in arena.options(state, Some(Player::Left), store)? {
            options.push(store.descend(|store| self.number(arena, &option, store))? as u32);
        }
        options.sort_unstable();
        options.dedup();
        let number = *self.trees.entry(options).or_insert_with_key(|options| {
            let mut moves = Options::default();
            options.iter().for_each(|&option| moves.push(&[option][..usize::from(option > 0)]));
            self.heaps.push(moves);
            self.positions.push(position.clone());
            self.heaps.len() as u64 - 1
        });
        store.limits().remember(&mut self.numbers, position, number).map(|()| number)
    }
}
