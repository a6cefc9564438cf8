//! Misère sums of the heaps of one game, by look-up in its quotient.

use dashu_int::UBig;
use hashbrown::hash_map::Entry;
use upstar_base::{Stop, in_turns};
use upstar_games::rules::Method;
use upstar_heap::HeapRules;
use upstar_misere::{Element, Quotient, nim_like_heaps};
use upstar_value::Player;

use super::decide::FIRST_TURN;
use super::{Engine, FirstPlayerFinding, FollowerHeaps, Heaps, Part, Step, Sum};

/// A quotient takes about this many of its steps in the time of one step of a search.
const PACE: u64 = 100;

/// A search seldom finishes a heap of this size, unless its game is a subtraction game.
const LARGE_HEAP: UBig = UBig::from_word(100);

/// A search of fewer positions is as quick as their quotient.
const FEWEST_POSITIONS: usize = 3;
/// The steps of the search that comes before the followers are listed, and those of listing them.
const STEPS_TO_SEARCH: u64 = 500_000;
const STEPS_TO_LIST: u64 = 50_000;

/// A sum as heaps of one game. Subtraction games have a rule of their own.
pub(crate) struct HeapGame {
    pub(crate) rules: HeapRules,
    /// The heaps that each part equals.
    pub(crate) parts: Vec<Vec<UBig>>,
}

impl Sum {
    /// The sum as one game's heaps, if its other parts have no move, or are Nim heaps with the
    /// canonical forms of heaps of that game.
    pub(crate) fn heap_game(&self, engine: &mut Engine) -> Result<Option<HeapGame>, Stop> {
        let first = self.heaps_to_search().find(|heaps| heaps.has_move());
        first.map_or(Ok(None), |heaps| self.as_heaps_of(&heaps.rules, engine))
    }

    /// How the first player fares in a sum of many impartial positions. If a short search does not tell, their
    /// followers are listed, so that their quotient can take turns with it. `None` if they are too many.
    pub(super) fn decide_by_followers(
        &self,
        engine: &mut Engine,
    ) -> Result<Option<FirstPlayerFinding>, Stop> {
        if self.games().count() < FEWEST_POSITIONS || !self.is_impartial(&engine.store) {
            return Ok(None);
        }
        if self.as_followers(engine)?.is_none() {
            let sum = self.misere_sum(engine)?;
            let search = |engine: &mut Engine| {
                engine.misere.wins_first(&sum, Player::Left, &mut engine.store)
            };
            if let Some(wins) = engine.attempt(STEPS_TO_SEARCH, search)? {
                return Ok(Some(FirstPlayerFinding::new(wins, Method::Search)));
            }
            let list = |engine: &mut Engine| FollowerHeaps::new(self, &mut engine.store);
            match engine.attempt(STEPS_TO_LIST, list) {
                Ok(Some(heaps)) => engine.followers = Some(heaps),
                Ok(None) | Err(Stop::TooLarge) => return Ok(None),
                Err(stop) => return Err(stop),
            }
        }
        self.as_followers(engine)?.map(|game| self.decide_heap_game(&game, engine)).transpose()
    }

    /// The sum as heaps, if its parts are among the followers that were listed last.
    pub(crate) fn as_followers(&self, engine: &mut Engine) -> Result<Option<HeapGame>, Stop> {
        let Some(heaps) = &engine.followers else { return Ok(None) };
        let mut parts = Vec::new();
        for part in &self.0 {
            match heaps.heaps_of_part(part, &mut engine.store) {
                Ok(Some(sizes)) => parts.push(sizes.into_iter().map(UBig::from).collect()),
                Ok(None) | Err(Stop::TooLarge) => return Ok(None),
                Err(stop) => return Err(stop),
            }
        }
        Ok(Some(HeapGame { rules: heaps.rules().clone(), parts }))
    }

    /// As [`Self::heap_game`], for a given game.
    pub(crate) fn as_heaps_of(
        &self,
        rules: &HeapRules,
        engine: &mut Engine,
    ) -> Result<Option<HeapGame>, Stop> {
        let mut parts = Vec::new();
        for part in &self.0 {
            let sizes = match part {
                Part::Heaps(heaps) if heaps.rules == *rules => Some(heaps.sizes.clone()),
                _ if !part.is_live() => Some(Vec::new()),
                Part::Heaps(heaps) if heaps.rules.is_nim() => {
                    like_nim(rules, &heaps.sizes, engine)?
                }
                _ => None,
            };
            let Some(sizes) = sizes else { return Ok(None) };
            parts.push(sizes);
        }
        Ok(Some(HeapGame { rules: rules.clone(), parts }))
    }

    /// Whether only a quotient is likely to decide some heap of the sum.
    pub(crate) fn needs_quotient(&self) -> bool {
        self.heaps_to_search().flat_map(|heaps| &heaps.sizes).any(|size| *size >= LARGE_HEAP)
    }

    fn heaps_to_search(&self) -> impl Iterator<Item = &Heaps> {
        self.heaps().filter(|heaps| !heaps.rules.is_subtraction())
    }

    /// How the first player fares. The quotient may be infinite and a search may be hopeless,
    /// so they take turns.
    pub(super) fn decide_heap_game(
        &self,
        game: &HeapGame,
        engine: &mut Engine,
    ) -> Result<FirstPlayerFinding, Stop> {
        let rules = &game.rules;
        let largest = game.heaps().map(|heap| heap.try_into().unwrap_or(u64::MAX)).max();
        let sum = match self.misere_sum(engine) {
            Err(Stop::TooLarge) if rules.is_finite_octal() => None,
            sum => Some(sum?),
        };
        in_turns(FIRST_TURN, |steps| {
            let Engine { store, sequences, misere, .. } = engine;
            let fresh = || Quotient::new(rules.clone());
            let quotient = sequences.quotients.entry(rules.clone()).or_insert_with(fresh);
            let (before, turn) = (quotient.last_heap(), steps.saturating_mul(PACE));
            quotient.take_turn(largest.unwrap_or(0), turn, store.limits())?;
            store.count_nodes(quotient.last_heap() - before);
            if let Some(element) = game.element(quotient) {
                return Ok(Some(FirstPlayerFinding::new(
                    !quotient.is_losing(element),
                    Method::Quotient,
                )));
            }
            if let (None, Some(stop)) = (&sum, quotient.given_up()) {
                return Err(stop);
            }
            store.spend(steps)?;
            let Some(sum) = &sum else { return Ok(None) };
            let wins = store.attempt(steps, |store| misere.wins_first(sum, Player::Left, store))?;
            Ok(wins.map(|wins| FirstPlayerFinding::new(wins, Method::Search)))
        })
    }
}

/// The heaps of a game that equal these Nim heaps, if it has them all.
fn like_nim(
    rules: &HeapRules,
    nim_heaps: &[UBig],
    engine: &mut Engine,
) -> Result<Option<Vec<UBig>>, Stop> {
    let likes = match engine.sequences.like_nim.entry(rules.clone()) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => new.insert(nim_like_heaps(rules, engine.store.limits())?),
    };
    let like = |heap| Some(UBig::from(*likes.get(usize::try_from(heap).ok()?)?));
    Ok(nim_heaps.iter().map(like).collect())
}

impl HeapGame {
    pub(crate) fn heaps(&self) -> impl Iterator<Item = &UBig> {
        self.parts.iter().flatten()
    }

    /// What stands beside each heap, if a known quotient holds for the whole sum.
    pub(super) fn contexts(&self, engine: &Engine) -> Option<HeapContexts> {
        let quotient = engine.sequences.quotients.get(&self.rules)?;
        let elements: Vec<_> =
            self.heaps().map(|heap| quotient.of_large_heap(heap)).collect::<Option<_>>()?;
        // A monoid has no division, so the others are those before a heap times those after it.
        let mut afters = vec![quotient.identity(); elements.len() + 1];
        for (index, &element) in elements.iter().enumerate().rev() {
            afters[index] = quotient.product(element, afters[index + 1]);
        }
        let mut before = quotient.identity();
        let mut others = elements.iter().zip(&afters[1..]).map(|(&element, &after)| {
            let others = quotient.product(before, after);
            before = quotient.product(before, element);
            others
        });
        let others =
            self.parts.iter().map(|heaps| others.by_ref().take(heaps.len()).collect()).collect();
        Some(HeapContexts { rules: self.rules.clone(), others })
    }

    pub(crate) fn element(&self, quotient: &Quotient) -> Option<Element> {
        self.heaps().try_fold(quotient.identity(), |x, heap| {
            Some(quotient.product(x, quotient.of_large_heap(heap)?))
        })
    }
}

/// For each heap of each part, the element of all the other heaps. It holds only until the quotient
/// is taken further.
pub(super) struct HeapContexts {
    rules: HeapRules,
    others: Vec<Vec<Element>>,
}

impl HeapContexts {
    /// Up to `most` winning moves in a part, if its heaps are those of the quotient's game.
    pub(super) fn winning_moves(
        &self,
        part: usize,
        heaps: &Heaps,
        most: usize,
        engine: &Engine,
    ) -> Result<Option<Vec<Step>>, Stop> {
        if heaps.rules != self.rules {
            return Ok(None);
        }
        let (quotient, mut steps) = (&engine.sequences.quotients[&self.rules], Vec::new());
        for (index, (heap, &others)) in heaps.sizes.iter().zip(&self.others[part]).enumerate() {
            let moves =
                quotient.winning_moves(heap, others, most - steps.len(), engine.store.limits())?;
            heaps.add_steps(&mut steps, part, index, moves, engine.store.limits())?;
        }
        Ok(Some(steps))
    }
}
