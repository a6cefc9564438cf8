//! Nim-values of impartial positions.
//!
//! `couples` tests whether a large part has the nim-value 0, then 1, and so on. Each test is a
//! search, so high nim-values, and those of small parts, are left to the mex rule in `mex`.

mod couples;
mod mex;
mod numbered;
#[cfg(test)]
mod tests;

use std::hash::Hash;

use dashu_int::UBig;
use upstar_base::{Stop, Table};
use upstar_value::{Player, Store, Value};

use self::numbered::Numbered;
use super::Term;
use super::recent::Recent;
use super::transpositions::Transpositions;
use super::workers::{Workers, alone, together};
use crate::rules::Ruleset;

/// Nim-values below this are tried one by one.
const TRIED: u32 = 8;
/// Parts up to this size are few and are met often.
const SMALL: usize = 12;
/// An entry of the shared table is either `FOUND | n`, for the nim-value `n`, or a mask with bit
/// `k` set if the nim-value is known not to be `k`. So 0 says nothing.
const FOUND: u32 = 1 << 30;

/// What is known of one impartial ruleset's parts. The shared table holds nim-values and partial
/// results (see [`FOUND`]), and may evict either. Nothing here is a handle, so any store will do.
pub(super) struct Nimbers<P> {
    shared: Transpositions<P>,
    own: Own<P>,
}

/// What a thread keeps to itself.
struct Own<P> {
    /// The results of the mex rule. They are read far more often than the others, and need no lock.
    exact: Table<P>,
    /// Whether memory is too short for more of them.
    is_full: bool,
    numbered: Numbered,
    /// The nim-values of the latest small parts, before symmetry.
    recent: Recent<P>,
    /// [`SMALL`], which tests lower so that small boards are searched as large ones are.
    small: usize,
    /// Empty lists, kept so that a node allocates nothing.
    spare_choices: Vec<Vec<couples::LargeOption<P>>>,
    spare_batches: Vec<mex::WantedParts<P>>,
}

impl<P> Default for Nimbers<P> {
    fn default() -> Self {
        Self { shared: Transpositions::default(), own: Own::default() }
    }
}

impl<P> Default for Own<P> {
    fn default() -> Self {
        let (exact, numbered, recent, spare_choices, spare_batches) = Default::default();
        Self { exact, is_full: false, numbered, recent, small: SMALL, spare_choices, spare_batches }
    }
}

/// Asks for the nim-sum of some parts. With a guess it asks only whether the guess is right, which
/// is cheaper: the answer is then the guess if so, and some other number if not.
pub(super) struct NimberQuestion<P> {
    terms: Terms<P>,
    guess: Option<u32>,
}

type Terms<P> = Vec<Term<P>>;

/// A way to run a search: [`Nimbers::alone`] or [`Nimbers::together`].
pub(super) type Runner<R, P> =
    fn(&mut Nimbers<P>, &R, &NimberQuestion<P>, &mut Store) -> Result<u32, Stop>;

impl<P: Clone + Eq + Hash> Nimbers<P> {
    pub(super) fn value<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        run: Runner<R, P>,
        position: P,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        let (sum, terms) = open_terms(rules, vec![position], store)?;
        let rest = run(self, rules, &NimberQuestion { terms, guess: None }, store)?;
        store.nimber(sum ^ UBig::from(rest))
    }

    pub(super) fn wins_first<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        run: Runner<R, P>,
        (positions, plus): (Vec<P>, Value),
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let (sum, terms) = open_terms(rules, positions, store)?;
        let guess = store.as_nimber(plus).and_then(|star| narrow(&(star ^ &sum)));
        let rest = run(self, rules, &NimberQuestion { terms, guess }, store)?;
        if let Some(guess) = guess {
            return Ok(rest != guess);
        }
        let sum = store.nimber(sum ^ UBig::from(rest)).and_then(|sum| store.add(sum, plus))?;
        Ok(store.wins_first(sum, player))
    }

    pub(super) fn alone(
        &mut self,
        rules: &impl Ruleset<Position = P>,
        question: &NimberQuestion<P>,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        let Self { shared, own } = self;
        alone(shared, store, |workers, store| {
            NimberSearch { rules, workers, own }.answer(question, store)
        })
    }

    pub(super) fn together(
        &mut self,
        rules: &(impl Ruleset<Position = P> + Sync),
        question: &NimberQuestion<P>,
        store: &mut Store,
    ) -> Result<u32, Stop>
    where
        P: Send + Sync,
    {
        // The limits may have changed since memory ran short.
        self.own.is_full = self.own.is_full && !store.limits().is_roomy();
        let fork = |_: &mut Own<P>, _: &Store| Ok((Own::default(), Store::new()));
        together(&mut self.shared, (&mut self.own, store), fork, |workers, own, store| {
            NimberSearch { rules, workers, own }.answer(question, store)
        })
    }
}

/// The nim-sum of the parts that have a closed form, which may be of any size, and the others.
fn open_terms<R: Ruleset>(
    rules: &R,
    positions: Vec<R::Position>,
    store: &mut Store,
) -> Result<(UBig, Terms<R::Position>), Stop> {
    let (mut sum, mut terms) = (UBig::ZERO, Vec::new());
    for part in positions.into_iter().flat_map(|position| rules.split(position)) {
        match rules.closed_form(&part, store)?.and_then(|value| store.as_nimber(value)) {
            Some(star) => sum ^= star,
            None => terms.push(Term::new(rules, part)),
        }
    }
    Ok((sum, terms))
}

fn narrow(star: &UBig) -> Option<u32> {
    u32::try_from(star).ok().filter(|&star| star < FOUND)
}

struct NimberSearch<'a, R: Ruleset> {
    rules: &'a R,
    workers: &'a Workers<'a, R::Position>,
    own: &'a mut Own<R::Position>,
}

impl<R: Ruleset> NimberSearch<'_, R> {
    fn answer(
        &mut self,
        question: &NimberQuestion<R::Position>,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        let (mut terms, mut sum) = (question.terms.clone(), 0);
        let asked = question.guess.and_then(|guess| Some((guess, self.take_largest(&mut terms)?)));
        for term in &terms {
            sum ^= match self.runs_high(term, store)? {
                true => self.exact(term, store)?,
                false => self.nimber(term, store)?,
            };
        }
        let Some((guess, largest)) = asked else { return Ok(sum) };
        Ok(guess ^ u32::from(!self.has_nimber(&largest, guess ^ sum, store)?))
    }

    /// Removes the largest term that no copy cancels. It needs a test for only one nim-value.
    fn take_largest(&self, terms: &mut Terms<R::Position>) -> Option<Term<R::Position>> {
        loop {
            let index =
                (0..terms.len()).max_by_key(|&index| self.rules.size(&terms[index].part))?;
            let largest = terms.swap_remove(index);
            let Some(copy) = terms.iter().position(|term| *term == largest) else {
                return Some(largest);
            };
            terms.swap_remove(copy);
        }
    }

    /// Whether a part of this size is left to the mex rule. Size 0 means that none is given.
    #[inline(always)]
    fn is_small(&self, size: usize) -> bool {
        (1..=self.own.small).contains(&size)
    }

    #[inline]
    fn closed_form(&self, part: &R::Position, store: &mut Store) -> Result<Option<u32>, Stop> {
        let value = self.rules.closed_form(part, store)?;
        value.map(|value| store.as_nimber(value).and_then(narrow).ok_or(Stop::TooLarge)).transpose()
    }

    #[inline(always)]
    fn entry(&self, term: &Term<R::Position>) -> u32 {
        self.workers.table.get(term.hash, &term.part).unwrap_or(0)
    }

    /// Adds to what the shared table knows of a part.
    #[inline]
    fn remember(&self, term: &Term<R::Position>, entry: u32, steps: u64) {
        self.workers.table.update(term.hash, &term.part, steps, |old| match old {
            Some(old) if old & FOUND != 0 => old,
            Some(old) if entry & FOUND == 0 => old | entry,
            _ => entry,
        });
    }
}
