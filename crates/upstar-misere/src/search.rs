//! Who wins a sum under misère play, by a search over multisets of parts.
//!
//! Misère play has no analogue of the nim-sum. But in an impartial sum a part may be replaced by
//! any other with the same canonical form, and a sum of tame parts needs no search. So the search
//! alternates with computing canonical forms, which are found for the small parts first.

use upstar_base::{NumberTable, Stop, hash, in_turns};
use upstar_value::{AndOr, Player, Store};

use super::forms::{Facts, MOST_OPTIONS};
use super::nim::tame_misere_value;
use super::parts::{Component, PartId, PartIds, Parts};

/// The steps of the first turn.
const FIRST_TURN: u64 = 1_000;
/// Nim-values and forms each get this many times fewer steps than the search.
const SHARE: u64 = 4;

/// The player to move, or `None` in a sum whose parts are all impartial.
pub(super) type Mover = Option<Player>;

/// Solves misère sums of parts of type `C`, and keeps their options, canonical forms and outcomes.
///
/// Only finished results are recorded, so all that it holds stays true after a stop. Outcomes are
/// keyed by the sorted parts, so the order of a sum does not matter.
pub struct MisereSolver<C> {
    pub(super) parts: Parts<C>,
    /// For each mover, 1 for a sum that is won and 0 for one that is lost.
    solved: [NumberTable<PartIds>; 3],
}

impl<C> Default for MisereSolver<C> {
    fn default() -> Self {
        Self { parts: Parts::default(), solved: Default::default() }
    }
}

impl<C: Component> AndOr<(PartIds, Mover)> for MisereSolver<C> {
    /// Whether the mover wins.
    type Proof = bool;

    #[inline]
    fn look_up(
        &mut self,
        (sum, mover): &mut (PartIds, Mover),
        _: &mut Store,
    ) -> Result<Option<bool>, Stop> {
        Ok(self.known(sum, *mover))
    }

    fn expand(
        &mut self,
        (sum, mover): &mut (PartIds, Mover),
        store: &mut Store,
    ) -> Result<bool, Stop> {
        match self.beside_huge_heap(sum, *mover) {
            Some(rest) => self.wins_by_huge_heap(&rest, store),
            None => self.search(sum, *mover, store),
        }
    }

    #[inline]
    fn record(
        &mut self,
        (sum, mover): &mut (PartIds, Mover),
        &wins: &bool,
        _: u64,
        store: &Store,
    ) -> Result<(), Stop> {
        let solved = &mut self.solved[table(*mover)];
        solved.insert(hash(sum), std::mem::take(sum), wins.into(), store.limits())
    }
}

impl<C: Component> MisereSolver<C> {
    /// Whether the mover wins. In an impartial sum the search alternates with work on the parts.
    pub(super) fn wins_in_turns(
        &mut self,
        terms: &[PartId],
        mover: Mover,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        if mover.is_some() {
            return self.wins(terms.into(), mover, store);
        }
        in_turns(FIRST_TURN, |steps| {
            if let Some(wins) =
                store.attempt(steps, |store| self.wins(terms.into(), None, store))?
            {
                return Ok(Some(wins));
            }
            let share = steps / SHARE / terms.len().max(1) as u64;
            for &term in terms {
                let value = store.attempt(share, |store| self.parts.nim_value(term, store));
                let form = store.attempt(share, |store| self.parts.form(term, store));
                // The search can do without either.
                let mut stops = value.err().into_iter().chain(form.err());
                stops.find(|&stop| stop != Stop::TooLarge).map_or(Ok(()), Err)?;
            }
            Ok(None)
        })
    }

    #[inline]
    fn wins(&mut self, sum: PartIds, mover: Mover, store: &mut Store) -> Result<bool, Stop> {
        self.prove(&mut (sum, mover), store)
    }

    /// The rest of an impartial sum that has just one huge Nim heap.
    fn beside_huge_heap(&self, sum: &[PartId], mover: Mover) -> Option<PartIds> {
        let is_huge = |term: &PartId| self.parts.entry(*term).is_some_and(|entry| entry.is_huge);
        (mover.is_none() && sum.iter().filter(|term| is_huge(term)).count() == 1)
            .then(|| sum.iter().copied().filter(|term| !is_huge(term)).collect())
    }

    /// A huge Nim heap wins by moving to the misère nim-value of the rest, which is seldom large.
    fn wins_by_huge_heap(&mut self, rest: &[PartId], store: &mut Store) -> Result<bool, Stop> {
        for heap in 0..MOST_OPTIONS {
            store.step()?;
            if !self.wins(rest.iter().copied().chain([heap]).collect(), None, store)? {
                return Ok(true);
            }
        }
        Err(Stop::TooLarge)
    }

    /// Looks every option up before it searches any.
    fn search(&mut self, sum: &[PartId], mover: Mover, store: &mut Store) -> Result<bool, Stop> {
        store.count_nodes(1);
        let (next, mut open, mut can_move) = (mover.map(|player| !player), Vec::new(), false);
        for (index, &term) in sum.iter().enumerate() {
            if sum.get(index + 1) == Some(&term) {
                continue;
            }
            for number in self.parts.moves(term, mover.unwrap_or(Player::Left), store)? {
                store.spend(1 + sum.len() as u64 / 8)?;
                can_move = true;
                let mut option = PartIds::from_slice(sum);
                option.swap_remove(index);
                option.extend_from_slice(self.parts.left_by(term, &number));
                match self.known(&mut option, next) {
                    Some(false) => return Ok(true),
                    Some(true) => {}
                    None => open.push((self.rank(&option), option)),
                }
            }
        }
        open.sort_by_key(|&(rank, _)| rank);
        for (_, option) in open {
            if !self.wins(option, next, store)? {
                return Ok(true);
            }
        }
        Ok(!can_move)
    }

    /// Normalizes the sum to its key in the table, and looks up whether the mover wins.
    #[inline]
    fn known(&self, sum: &mut PartIds, mover: Mover) -> Option<bool> {
        if mover.is_none() {
            self.simplify(sum);
            if let Some(wins) = self.by_rule(sum) {
                return Some(wins);
            }
        }
        sum.sort_unstable();
        self.solved[table(mover)].get(hash(sum), sum).map(|wins| wins == 1)
    }

    /// Uses the stand-ins, and that `*n + *1` is `*(n ^ 1)`, to leave at most one odd Nim heap.
    #[inline]
    fn simplify(&self, sum: &mut PartIds) {
        let mut odd = 0;
        sum.retain(|term| {
            *term = self.parts.entry(*term).map_or(*term, |entry| entry.stand_in);
            if *term < MOST_OPTIONS {
                odd ^= *term & 1;
                *term &= !1;
            }
            *term != 0
        });
        match sum.iter_mut().min().filter(|least| **least < MOST_OPTIONS) {
            Some(heap) => *heap |= odd,
            None => sum.extend((odd == 1).then_some(1)),
        }
    }

    /// Who wins a sum of tame parts, or one known form beside at most one Nim heap.
    #[inline]
    fn by_rule(&self, sum: &[PartId]) -> Option<bool> {
        let facts = |term: PartId| match self.parts.entry(term) {
            Some(entry) => entry.form.map(|form| self.parts.forms.facts(form)),
            None => Some(Facts::of_heap(term)),
        };
        match *sum {
            [term] => Some(facts(term)?.misere_value != 0),
            [a, b] if a.min(b) < MOST_OPTIONS => Some(facts(a.max(b))?.misere_value != a.min(b)),
            _ => {
                let (mut nim_value, mut is_firm) = (0, false);
                for &term in sum {
                    let part = facts(term).filter(|facts| facts.is_tame)?;
                    (nim_value, is_firm) = (nim_value ^ part.nim_value, is_firm || part.is_firm());
                }
                Some(tame_misere_value(nim_value, is_firm) != 0)
            }
        }
    }

    /// Most moves that win under misère play also win under normal play, so those are tried first.
    /// Among equals, small sums are the quickest to settle.
    fn rank(&self, sum: &[PartId]) -> (u8, u64) {
        let (mut nim_sum, mut weight) = (Some(0), 0u64);
        for &term in sum {
            let entry = self.parts.entry(term);
            let (value, size) =
                entry.map_or((Some(term), term), |entry| (entry.nim_value, entry.size));
            nim_sum = nim_sum.zip(value).map(|(sum, value)| sum ^ value);
            weight = weight.saturating_add(u64::from(size).pow(2));
        }
        (nim_sum.map_or(1, |sum| if sum == 0 { 0 } else { 2 }), weight)
    }
}

fn table(mover: Mover) -> usize {
    mover.map_or(2, |player| player as usize)
}
