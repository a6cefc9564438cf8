//! Heaps of one game, of any size.

use std::fmt;

use dashu_int::UBig;
use hashbrown::HashSet;
use upstar_base::{Limits, Stop};
use upstar_games::rules::MoveName;
use upstar_heap::HeapRules;
use upstar_value::{Stars, Store};

use super::moves::Step;
use super::state::Sequences;
use super::{Engine, Method, Part};

/// A sequence this long takes a few milliseconds.
const QUICK_HEAPS: u64 = 10_000;

/// Some heaps of one game, in the order written. They may be empty, and there may be none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heaps {
    pub(crate) rules: HeapRules,
    pub(crate) sizes: Vec<UBig>,
}

impl Heaps {
    /// One Nim heap.
    pub(crate) fn nim(size: UBig) -> Self {
        Self { rules: "nim".parse().expect("a game has this name"), sizes: vec![size] }
    }

    /// The game's own function in the language, if it has one.
    pub(crate) fn function(&self) -> Option<&'static str> {
        ["nim", "kayles", "dawson"]
            .into_iter()
            .find(|name| name.parse().as_ref() == Ok(&self.rules))
    }

    /// The nim-value of each heap.
    pub(crate) fn nim_values(
        &self,
        sequences: &mut Sequences,
        store: &mut Store,
    ) -> Result<Vec<UBig>, Stop> {
        if self.rules.is_nim() {
            return Ok(self.sizes.clone());
        }
        let sequence = sequences.of(&self.rules);
        let before = sequence.last_heap();
        let values = self.sizes.iter().map(|size| sequence.value(size, store.limits())).collect();
        store.count_nodes(sequence.last_heap() - before);
        values
    }

    pub(super) fn nim_sum(
        &self,
        sequences: &mut Sequences,
        store: &mut Store,
    ) -> Result<UBig, Stop> {
        let values = self.nim_values(sequences, store)?;
        Ok(values.into_iter().fold(UBig::ZERO, |sum, value| sum ^ value))
    }

    /// Whether the nim-values take no time to speak of.
    pub(crate) fn is_quick(&self, engine: &mut Engine) -> bool {
        let sequence = engine.sequences.of(&self.rules);
        self.sizes.iter().all(|size| *size <= QUICK_HEAPS.max(sequence.last_heap()).into())
            || sequence.proved().is_some()
            || sequence.value(&QUICK_HEAPS.into(), engine.store.limits()).is_ok()
                && sequence.proved().is_some()
    }

    /// How the nim-values were found, once they have been.
    pub(super) fn method(&self, sequences: &mut Sequences) -> Method {
        let last = UBig::from(sequences.of(&self.rules).last_heap());
        match (self.rules.is_nim(), self.sizes.iter().any(|size| *size > last)) {
            (true, _) => Method::Formula,
            (false, true) => Method::Period,
            (false, false) => Method::Values,
        }
    }

    /// Every move in all heaps, or else in only the first of equal ones. Of a heap too large to count
    /// through, those that take and leave the least.
    pub(super) fn moves(&self, part: usize, skips_equal: bool) -> impl Iterator<Item = Step> {
        let mut seen = HashSet::new();
        let is_wanted = move |&index: &usize| !skips_equal || seen.insert(&self.sizes[index]);
        (0..self.sizes.len()).filter(is_wanted).flat_map(move |index| self.moves_of(part, index))
    }

    fn moves_of(&self, part: usize, index: usize) -> impl Iterator<Item = Step> {
        let size = &self.sizes[index];
        let stand_in = self.rules.stand_in(size);
        self.rules.moves(stand_in).map(move |left| {
            let mut left: Vec<UBig> = left.into_iter().map(UBig::from).collect();
            left.last_mut().into_iter().for_each(|last| *last += size - stand_in);
            self.step(part, index, left)
        })
    }

    pub(super) fn has_move(&self) -> bool {
        self.sizes.iter().any(|size| self.rules.moves(self.rules.stand_in(size)).next().is_some())
    }

    /// The move that turns a heap of this size into those `left`, if there is such a move.
    pub(crate) fn move_leaving(
        &self,
        part: usize,
        heap: &UBig,
        mut left: Vec<UBig>,
    ) -> Option<Step> {
        let index = self.sizes.iter().position(|size| size == heap)?;
        left.retain(|size| !size.is_zero());
        left.sort_unstable();
        self.rules.allows(heap, &left).then(|| self.step(part, index, left))
    }

    /// A move that changes the nim-sum by one of `changes`. Only moves to a smaller nim-value are
    /// tried: any other can be reversed.
    pub(super) fn move_by(
        &self,
        part: usize,
        changes: &Stars,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        let values = self.nim_values(&mut engine.sequences, &mut engine.store)?;
        let target = |(index, value)| {
            Some((index, changes.plus(&value).least().filter(|target| *target < value)?))
        };
        let Some((index, target)) = values.into_iter().enumerate().find_map(target) else {
            return Ok(None);
        };
        Ok(self.moves_to(part, &mut std::iter::once((index, target)), 1, engine)?.pop())
    }

    /// Up to `most` moves that change the nim-sum by one of `changes`, which are finitely many.
    pub(super) fn moves_by(
        &self,
        part: usize,
        changes: &Stars,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        let values = self.nim_values(&mut engine.sequences, &mut engine.store)?;
        let mut targets = values.iter().enumerate().flat_map(|(index, value)| {
            changes.plus(value).listed.into_iter().map(move |target| (index, target))
        });
        self.moves_to(part, &mut targets, most, engine)
    }

    /// Up to `most` moves, each of which gives the heap with some index some nim-value.
    pub(super) fn moves_to(
        &self,
        part: usize,
        targets: &mut dyn Iterator<Item = (usize, UBig)>,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        let (sequence, limits) = (engine.sequences.of(&self.rules), engine.store.limits());
        let mut steps = Vec::new();
        for (index, target) in targets {
            if steps.len() >= most {
                break;
            }
            let moves =
                sequence.moves_to(&self.sizes[index], &target, most - steps.len(), limits)?;
            self.add_steps(&mut steps, part, index, moves, limits)?;
        }
        Ok(steps)
    }

    /// Adds a step for each of some moves in one heap. Naming a move in a huge heap takes long.
    pub(super) fn add_steps(
        &self,
        steps: &mut Vec<Step>,
        part: usize,
        index: usize,
        moves: Vec<Vec<UBig>>,
        limits: &Limits,
    ) -> Result<(), Stop> {
        for left in moves {
            limits.check()?;
            steps.push(self.step(part, index, left));
        }
        Ok(())
    }

    /// The move that turns one heap into those `left`.
    fn step(&self, part: usize, index: usize, left: Vec<UBig>) -> Step {
        let (name, mut after) = (name_move(&self.sizes[index], &left), self.clone());
        after.sizes.splice(index..=index, left);
        Step { part, name, after: Part::Heaps(after) }
    }
}

/// Each number is printed once, as it may have a million digits.
fn name_move(heap: &UBig, left: &[UBig]) -> MoveName {
    let taken = heap - left.iter().sum::<UBig>();
    let (heap, left) = (heap.to_string(), Vec::from_iter(left.iter().map(UBig::to_string)));
    let code = format!("{heap}>{}", if left.is_empty() { "0".into() } else { left.join("+") });
    let words = match left.split_last().map(|(last, others)| (others.join(", "), last)) {
        None => format!("take the whole heap of {heap}"),
        Some((others, _)) if others.is_empty() => format!("take {taken} from the heap of {heap}"),
        Some((others, last)) if taken.is_zero() => {
            format!("split the heap of {heap} into {others} and {last}")
        }
        Some((others, last)) => format!(
            "take {taken} from the heap of {heap} and split the rest into {others} and {last}"
        ),
    };
    MoveName { words, code }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut arguments: Vec<String> = self.sizes.iter().map(UBig::to_string).collect();
        let name = self.function().unwrap_or_else(|| {
            arguments.insert(0, format!("\"{}\"", self.rules));
            "heap"
        });
        write!(f, "{name}({})", arguments.join(", "))
    }
}
