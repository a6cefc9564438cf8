//! Canonical forms of impartial games under misère play.
//!
//! A game simplifies to `H` if it has all of `H`'s options, and each of its others has a move back
//! to `H`. The proviso is that a game simplifies to 0 only if the first player wins it. Games that
//! do not simplify, at any depth, are equal only if they are the same (Conway).
//!
//! Equal here means alike in every sum with an *impartial* game. Beside a partizan game even
//! `* + *` differs from 0.

use hashbrown::{HashMap, HashTable};
use upstar_base::{Stop, hash};
use upstar_value::Store;

use super::listing::followers;
use super::nim::{Tame, tame_misere_value};

/// The most options of one part. The handles below this are the Nim heaps.
pub(super) const MOST_OPTIONS: u32 = 1 << 20;

/// A handle to a form in a [`MisereStore`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FormId(u32);

impl FormId {
    pub(super) const ZERO: Self = Self(0);

    pub(super) fn heap(size: impl TryInto<u32>) -> Result<Self, Stop> {
        size.try_into().ok().filter(|&size| size < MOST_OPTIONS).map(Self).ok_or(Stop::TooLarge)
    }

    pub(super) fn as_heap(self) -> Option<u32> {
        (self.0 < MOST_OPTIONS).then_some(self.0)
    }
}

/// The invariants of a form, computed when it is stored.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) nim_value: u32,
    /// The one Nim heap whose sum with the form the second player wins.
    pub(super) misere_value: u32,
    pub(super) birthday: u32,
    pub(super) is_tame: bool,
}

impl Facts {
    pub(super) fn of_heap(size: u32) -> Self {
        let misere_value = tame_misere_value(size, size > 1);
        Self { nim_value: size, misere_value, birthday: size, is_tame: true }
    }

    pub(super) fn is_firm(self) -> bool {
        self.nim_value == self.misere_value
    }

    pub(super) fn tame(self) -> Option<Tame> {
        self.is_tame.then(|| Tame::new(self.nim_value.into(), self.is_firm()))
    }
}

/// The misère canonical forms met so far, each stored once, so that two games are equal exactly
/// when their [`FormId`]s are. A Nim heap is not stored: its id is its size. Forms are never
/// removed, and a form's id is greater than those of its options.
#[derive(Default)]
pub(super) struct MisereStore {
    /// The options of each form that is no heap, ascending.
    stored: Vec<(Box<[FormId]>, Facts)>,
    /// Places in `stored`, by the hash of the options.
    places: HashTable<u32>,
    sums: HashMap<[FormId; 2], FormId>,
}

impl MisereStore {
    /// The options, ascending.
    pub(super) fn options(&self, form: FormId) -> impl Iterator<Item = FormId> {
        (0..form.as_heap().unwrap_or(0)).map(FormId).chain(self.listed(form).iter().copied())
    }

    fn listed(&self, form: FormId) -> &[FormId] {
        form.0.checked_sub(MOST_OPTIONS).map_or(&[], |place| &self.stored[place as usize].0)
    }

    #[inline]
    pub(super) fn facts(&self, form: FormId) -> Facts {
        match form.as_heap() {
            Some(size) => Facts::of_heap(size),
            None => self.stored[(form.0 - MOST_OPTIONS) as usize].1,
        }
    }

    /// The canonical form of the game with these options.
    pub(super) fn form(
        &mut self,
        mut options: Vec<FormId>,
        store: &mut Store,
    ) -> Result<FormId, Stop> {
        store.spend(1 + options.len() as u64 / 4)?;
        options.sort_unstable();
        options.dedup();
        let Some(&last) = options.last() else { return Ok(FormId::ZERO) };
        if last.as_heap().is_some_and(|size| size as usize + 1 == options.len()) {
            return FormId::heap(options.len());
        }
        let simpler = self.options(last).find(|&simpler| self.simplifies(&options, simpler));
        simpler.map_or_else(|| self.intern(options, store), Ok)
    }

    /// Whether the game with these options simplifies to `simpler`. Ids ascend from option to form,
    /// so the options that the two share must be the first ones, and the reversible ones the rest.
    fn simplifies(&self, options: &[FormId], simpler: FormId) -> bool {
        let count = simpler.as_heap().map_or(self.listed(simpler).len(), |size| size as usize);
        let Some((kept, reversible @ [_, ..])) = options.split_at_checked(count) else {
            return false;
        };
        let reverses = |&option: &FormId| match option.as_heap() {
            Some(_) => simpler < option,
            None => self.listed(option).binary_search(&simpler).is_ok(),
        };
        kept.last().is_none_or(|&last| last < simpler)
            && reversible[0] > simpler
            && self.options(simpler).eq(kept.iter().copied())
            && reversible.iter().all(reverses)
            && (count > 0 || options.iter().any(|&option| self.facts(option).misere_value == 0))
    }

    fn intern(&mut self, options: Vec<FormId>, store: &mut Store) -> Result<FormId, Stop> {
        let key = hash(&&options[..]);
        if let Some(place) =
            self.places.find(key, |&place| *self.stored[place as usize].0 == *options)
        {
            return Ok(FormId(MOST_OPTIONS + place));
        }
        let form = u32::try_from(self.stored.len() + MOST_OPTIONS as usize);
        let form = form.map_err(|_| Stop::TooLarge)?;
        let facts = self.facts_from(&options);
        store.limits().reserve(&mut self.stored, 1)?;
        self.stored.push((options.into(), facts));
        let rehash = |&place: &u32| hash(&&*self.stored[place as usize].0);
        self.places.insert_unique(key, form - MOST_OPTIONS, rehash);
        Ok(FormId(form))
    }

    /// The facts of a form that has options.
    fn facts_from(&self, options: &[FormId]) -> Facts {
        let facts: Vec<Facts> = options.iter().map(|&option| self.facts(option)).collect();
        let nim_value = mex(facts.iter().map(|option| option.nim_value));
        let misere_value = mex(facts.iter().map(|option| option.misere_value));
        let is_like_nim = nim_value == misere_value || nim_value + misere_value == 1;
        Facts {
            nim_value,
            misere_value,
            birthday: 1 + facts.iter().map(|option| option.birthday).max().unwrap_or(0),
            is_tame: is_like_nim && facts.iter().all(|option| option.is_tame),
        }
    }

    pub(super) fn add(&mut self, a: FormId, b: FormId, store: &mut Store) -> Result<FormId, Stop> {
        let (a, b) = (a.min(b), a.max(b));
        if a == FormId::ZERO || a == FormId(1) && b.as_heap().is_some() {
            return Ok(FormId(a.0 ^ b.0));
        }
        if let Some(&sum) = self.sums.get(&[a, b]) {
            return Ok(sum);
        }
        let moves = self.options(a).map(|a| [a, b]).chain(self.options(b).map(|b| [a, b]));
        let moves: Vec<[FormId; 2]> = moves.collect();
        store.spend(moves.len() as u64)?;
        store.count_nodes(1);
        let options = store.descend(|store| {
            moves.into_iter().map(|[a, b]| self.add(a, b, store)).collect::<Result<_, _>>()
        })?;
        let sum = self.form(options, store)?;
        store.limits().remember(&mut self.sums, [a, b], sum)?;
        Ok(sum)
    }

    /// The form and all that follow from it, ascending. The options of a heap are left out.
    pub(super) fn followers(&self, form: FormId, store: &mut Store) -> Result<Vec<FormId>, Stop> {
        followers(vec![form], |form| self.listed(form), store)
    }
}

/// The least number that is not among these.
pub(super) fn mex(numbers: impl Iterator<Item = u32>) -> u32 {
    let (mut small, mut large) = (0u64, Vec::new());
    numbers.for_each(|number| if number < 64 { small |= 1 << number } else { large.push(number) });
    large.sort_unstable();
    large.into_iter().fold(small.trailing_ones(), |mex, number| mex + u32::from(number == mex))
}
