//! Numbers the parts of sums, and caches the options, nim-value and canonical form of each.

use std::hash::Hash;
use std::ops::Range;

use dashu_int::UBig;
use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::{NumberTable, Stop, hash};
use upstar_value::{Player, Store};

use super::forms::{FormId, MOST_OPTIONS, MisereStore, mex};

/// A part of a sum, known by its game tree alone. No play goes on for ever.
pub trait Component: Clone + Eq + Hash {
    /// Every move of the player, as the parts that it leaves.
    fn options(&self, player: Player) -> impl Iterator<Item = Vec<Self>>;
    fn is_impartial(&self) -> bool;
    /// A rough size, by which moves are ordered and their cost is counted.
    fn size(&self) -> usize;
    /// The Nim heap that has this very game tree, if the part is known to be one.
    fn as_nim_heap(&self) -> Option<UBig> {
        None
    }
}

/// Below [`MOST_OPTIONS`], the Nim heap of that size. From there on, any other part.
pub(super) type PartId = u32;
pub(super) type PartIds = SmallVec<[PartId; 6]>;

pub(super) struct PartEntry<C> {
    component: C,
    /// Places in [`Parts::moves`], once they are listed. An impartial part has only Left's.
    moves: [Option<Range<u32>>; 2],
    is_impartial: bool,
    /// Whether it is a Nim heap whose moves are too many to list.
    pub(super) is_huge: bool,
    pub(super) size: u32,
    pub(super) nim_value: Option<u32>,
    pub(super) form: Option<FormId>,
    /// A Nim heap that equals this part, or else the first part that was found to. Forms are found
    /// from the ends of play, so no play leads from the stand-in back to this part.
    pub(super) stand_in: PartId,
}

/// The parts met so far, each with one [`PartId`]. What is known of a part is found when first needed.
pub(super) struct Parts<C> {
    pub(super) forms: MisereStore,
    entries: Vec<PartEntry<C>>,
    terms: NumberTable<C>,
    /// What each move leaves.
    moves: Vec<SmallVec<[PartId; 4]>>,
    stand_ins: HashMap<FormId, PartId>,
}

impl<C> Default for Parts<C> {
    fn default() -> Self {
        let (forms, entries, terms, moves, stand_ins) = Default::default();
        Self { forms, entries, terms, moves, stand_ins }
    }
}

impl<C: Component> Parts<C> {
    /// The id of a part, which is entered if it is new.
    pub(super) fn term(&mut self, component: C, store: &mut Store) -> Result<PartId, Stop> {
        let nim_heap = component.as_nim_heap().map(FormId::heap);
        if let Some(term) = nim_heap.and_then(|form| form.ok()?.as_heap()) {
            return Ok(term);
        }
        let key = hash(&component);
        if let Some(term) = self.terms.get(key, &component) {
            return Ok(term);
        }
        let term = u32::try_from(self.entries.len() + MOST_OPTIONS as usize).ok();
        let term = term.filter(|&term| term < u32::MAX).ok_or(Stop::TooLarge)?;
        store.limits().reserve(&mut self.entries, 1)?;
        self.terms.insert(key, component.clone(), term, store.limits())?;
        self.entries.push(PartEntry {
            moves: [None, None],
            is_impartial: component.is_impartial(),
            is_huge: nim_heap.is_some(),
            size: component.size().min(1 << 20) as u32,
            nim_value: None,
            form: None,
            stand_in: term,
            component,
        });
        Ok(term)
    }

    /// A Nim heap has no entry.
    #[inline]
    pub(super) fn entry(&self, term: PartId) -> Option<&PartEntry<C>> {
        term.checked_sub(MOST_OPTIONS).map(|place| &self.entries[place as usize])
    }

    fn entry_mut(&mut self, term: PartId) -> &mut PartEntry<C> {
        &mut self.entries[(term - MOST_OPTIONS) as usize]
    }

    /// The numbers of the player's moves, for [`Self::left_by`].
    pub(super) fn moves(
        &mut self,
        term: PartId,
        player: Player,
        store: &mut Store,
    ) -> Result<Range<u32>, Stop> {
        let Some(entry) = self.entry(term) else { return Ok(0..term) };
        let player = if entry.is_impartial { Player::Left } else { player };
        if let Some(moves) = &entry.moves[player] {
            return Ok(moves.clone());
        }
        if entry.is_huge {
            return Err(Stop::TooLarge);
        }
        let (component, effort) = (entry.component.clone(), 4 + u64::from(entry.size) / 64);
        let mut moves = Vec::new();
        for option in component.options(player) {
            store.spend(effort)?;
            if moves.len() == MOST_OPTIONS as usize {
                return Err(Stop::TooLarge);
            }
            let terms = option.into_iter().map(|part| self.term(part, store));
            let mut terms = terms.collect::<Result<SmallVec<_>, _>>()?;
            terms.sort_unstable();
            moves.push(terms);
        }
        moves.sort_unstable();
        moves.dedup();
        let end = u32::try_from(self.moves.len() + moves.len()).map_err(|_| Stop::TooLarge)?;
        let places = self.moves.len() as u32..end;
        store.limits().reserve(&mut self.moves, moves.len())?;
        self.moves.append(&mut moves);
        self.entry_mut(term).moves[player] = Some(places.clone());
        Ok(places)
    }

    /// What a move in this term leaves of it.
    #[inline]
    pub(super) fn left_by<'a>(&'a self, term: PartId, number: &'a u32) -> &'a [PartId] {
        if term < MOST_OPTIONS {
            std::slice::from_ref(number)
        } else {
            &self.moves[*number as usize]
        }
    }

    /// The nim-value of an impartial part under normal play.
    pub(super) fn nim_value(&mut self, term: PartId, store: &mut Store) -> Result<u32, Stop> {
        if let Some(value) = self.entry(term).map_or(Some(term), |entry| entry.nim_value) {
            return Ok(value);
        }
        let mut values = Vec::new();
        for number in self.moves(term, Player::Left, store)? {
            let mut sum = 0;
            for part in PartIds::from_slice(self.left_by(term, &number)) {
                sum ^= store.descend(|store| self.nim_value(part, store))?;
            }
            values.push(sum);
        }
        store.count_nodes(1);
        Ok(*self.entry_mut(term).nim_value.insert(mex(values.into_iter())))
    }

    /// The canonical form of a sum of impartial parts.
    pub(super) fn form_of_sum(
        &mut self,
        terms: &[PartId],
        store: &mut Store,
    ) -> Result<FormId, Stop> {
        terms.iter().try_fold(FormId::ZERO, |sum, &term| {
            let form = store.descend(|store| self.form(term, store))?;
            self.forms.add(sum, form, store)
        })
    }

    pub(super) fn form(&mut self, term: PartId, store: &mut Store) -> Result<FormId, Stop> {
        let Some(entry) = self.entry(term) else { return FormId::heap(term) };
        if let Some(form) = entry.form {
            return Ok(form);
        }
        let mut options = Vec::new();
        for number in self.moves(term, Player::Left, store)? {
            let left = PartIds::from_slice(self.left_by(term, &number));
            options.push(self.form_of_sum(&left, store)?);
        }
        store.count_nodes(1);
        let form = self.forms.form(options, store)?;
        let stand_in = form.as_heap().or(self.stand_ins.get(&form).copied()).unwrap_or(term);
        store.limits().remember(&mut self.stand_ins, form, stand_in)?;
        let nim_value = self.forms.facts(form).nim_value;
        let entry = self.entry_mut(term);
        (entry.form, entry.nim_value, entry.stand_in) = (Some(form), Some(nim_value), stand_in);
        Ok(form)
    }
}
