//! Misère sums of the heaps of one game, by look-up in its quotient.

use dashu_int::UBig;

use super::decide::{FIRST_TURN, GROWTH};
use super::{Engine, Part, Position, Step};
use crate::heap::HeapRules;
use crate::limits::Stop;
use crate::misere::{Element, Quotient};
use crate::rules::Method;
use crate::value::Player;

/// A quotient takes about this many of its steps in the time of one step of a search.
const PACE: u64 = 100;

impl Position {
    /// The rules, if the sum is only heaps of one game. Subtraction games have a rule of their own.
    pub(crate) fn heap_game(&self) -> Option<&HeapRules> {
        let Part::Heaps(first) = self.0.first()? else { return None };
        let is_like = |part: &Part| matches!(part, Part::Heaps(it) if it.rules == first.rules);
        (!first.rules.is_subtraction() && self.0.iter().all(is_like)).then_some(&first.rules)
    }

    /// Whether the first player wins. The quotient may be infinite and a search may be hopeless,
    /// so they take turns.
    pub(super) fn wins_heap_game(
        &self,
        rules: &HeapRules,
        engine: &mut Engine,
    ) -> Result<(bool, Method), Stop> {
        let largest = self.heaps().map(|heap| heap.try_into().unwrap_or(u64::MAX)).max();
        let sum = match self.misere_sum(engine) {
            Err(Stop::TooLarge) if rules.is_finite_octal() => None,
            sum => Some(sum?),
        };
        let mut steps = FIRST_TURN;
        loop {
            let Engine { store, sequences, misere, .. } = engine;
            let quotient = sequences
                .quotients
                .entry(rules.clone())
                .or_insert_with(|| Quotient::new(rules.clone()));
            let (before, turn) = (quotient.last_heap(), steps.saturating_mul(PACE));
            quotient.extend_within(largest.unwrap_or(0), turn, store.limits())?;
            store.count_nodes(quotient.last_heap() - before);
            if let Some(element) = element(quotient, self.heaps()) {
                return Ok((!quotient.is_losing(element), Method::Quotient));
            }
            store.spend(steps)?;
            if let Some(sum) = &sum
                && let Some(wins) =
                    store.attempt(steps, |it| misere.wins_first(sum, Player::Left, it))?
            {
                return Ok((wins, Method::Search));
            }
            steps = steps.saturating_mul(GROWTH);
        }
    }

    /// Up to `most` winning moves in a part, if a known quotient holds for the whole sum.
    pub(super) fn moves_by_quotient(
        &self,
        part: usize,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Option<Vec<Step>>, Stop> {
        let quotient = self.heap_game().and_then(|rules| engine.sequences.quotients.get(rules));
        let (Some(quotient), Part::Heaps(heaps)) = (quotient, &self.0[part]) else {
            return Ok(None);
        };
        let elements: Option<Vec<_>> = self.heaps().map(|it| quotient.of_large_heap(it)).collect();
        let Some(elements) = elements else { return Ok(None) };
        // A monoid has no division, so the others are those before a heap times those after it.
        let mut afters = vec![Element::IDENTITY; elements.len() + 1];
        for (index, &element) in elements.iter().enumerate().rev() {
            afters[index] = quotient.product(element, afters[index + 1]);
        }
        let first = self.0[..part].iter().flat_map(sizes).count();
        let times = |x, &y| quotient.product(x, y);
        let (mut before, mut steps) =
            (elements[..first].iter().fold(Element::IDENTITY, times), vec![]);
        for (index, heap) in heaps.sizes.iter().enumerate() {
            engine.store.limits().check()?;
            let others = times(before, &afters[first + index + 1]);
            let moves = quotient.winning_moves(heap, others, most - steps.len());
            steps.extend(moves.into_iter().map(|left| heaps.step(part, index, left)));
            before = times(before, &elements[first + index]);
        }
        Ok(Some(steps))
    }

    pub(crate) fn heaps(&self) -> impl Iterator<Item = &UBig> {
        self.0.iter().flat_map(sizes)
    }
}

fn sizes(part: &Part) -> &[UBig] {
    if let Part::Heaps(heaps) = part { &heaps.sizes } else { &[] }
}

fn element<'a>(quotient: &Quotient, mut heaps: impl Iterator<Item = &'a UBig>) -> Option<Element> {
    heaps.try_fold(Element::IDENTITY, |x, heap| {
        Some(quotient.product(x, quotient.of_large_heap(heap)?))
    })
}
