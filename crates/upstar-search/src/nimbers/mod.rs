//! Nim-values of impartial positions.
//!
//! `couples` tests whether a large part has the nim-value 0, then 1, and so on. Each test is a
//! search, so high nim-values, and those of small parts, are left to the mex rule in `mex`.

mod couples;
mod mex;

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

pub use self::mex::Seen;
use crate::part::KeyedPart;
use crate::searcher::Searcher;
use crate::table::key::work_of;

/// Nim-values below this are tried one by one.
const TRIED: u32 = 8;
/// Parts up to this size are few and are met often.
const SMALL: u16 = 12;
/// The table's entry for a part is either `FOUND | n`, for the nim-value `n`, or a mask with bit
/// `k` set if the nim-value is known not to be `k`. So 0 says nothing.
const FOUND: u32 = 1 << 30;

/// The table has each such entry with this bit, which tells it from the id of a value.
pub(crate) const NIMBER: u32 = 1 << 31;

/// The nim-value that an entry gives, if it does.
#[inline(always)]
pub(crate) fn found(entry: u32) -> Option<u32> {
    (entry & FOUND != 0).then_some(entry & (FOUND - 1))
}

pub(crate) struct NimberScratch {
    /// [`SMALL`], which tests lower so that small boards are searched as large ones are.
    pub(crate) small: u16,
    /// Empty lists, kept so that a node allocates nothing.
    spare_choices: Vec<Vec<couples::LargeOption>>,
}

impl Default for NimberScratch {
    fn default() -> Self {
        Self { small: SMALL, spare_choices: Vec::new() }
    }
}

impl Searcher<'_, '_> {
    pub(crate) fn nim_sum(
        &mut self,
        mut parts: Vec<KeyedPart>,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        let closed = self.take_closed_forms(&mut parts, store)?;
        let rest = self.nimbers_added(&parts, store)?;
        store.nimber(closed ^ UBig::from(rest))
    }

    /// Whether the player, moving first, wins the sum of the parts and a value.
    pub(crate) fn wins_impartial(
        &mut self,
        mut parts: Vec<KeyedPart>,
        plus: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let closed = self.take_closed_forms(&mut parts, store)?;
        // The largest part needs a test for only one nim-value.
        if let Some(star) = store.as_nimber(plus).and_then(|star| narrow(&(star ^ &closed)))
            && let Some(largest) = take_largest(&mut parts)
        {
            let rest = self.nimbers_added(&parts, store)?;
            return Ok(!self.has_nimber(&largest, star ^ rest, store)?);
        }
        let rest = self.nimbers_added(&parts, store)?;
        let sum = store.nimber(closed ^ UBig::from(rest)).and_then(|sum| store.add(sum, plus))?;
        Ok(store.wins_first(sum, player))
    }

    /// Removes the parts that have a closed form, and gives their nim-sum, which may be of any size.
    fn take_closed_forms(
        &mut self,
        parts: &mut Vec<KeyedPart>,
        store: &mut Store,
    ) -> Result<UBig, Stop> {
        let mut sum = UBig::ZERO;
        for part in std::mem::take(parts) {
            match self
                .stack(&part)
                .closed_form(part.place, store)?
                .and_then(|value| store.as_nimber(value))
            {
                Some(star) => sum ^= star,
                None => parts.push(part),
            }
        }
        Ok(sum)
    }

    fn nimbers_added(&mut self, parts: &[KeyedPart], store: &mut Store) -> Result<u32, Stop> {
        parts.iter().try_fold(0, |sum, part| {
            Ok(sum
                ^ if self.suits_mex_rule(part, store)? {
                    self.exact(part, store)?
                } else {
                    self.nimber(part, store)?
                })
        })
    }

    /// Whether a part of this size is left to the mex rule. Size 0 means that none is given.
    #[inline(always)]
    fn is_small(&self, part: &KeyedPart) -> bool {
        (1..=self.local.nimbers.small).contains(&part.size)
    }

    /// The nim-value of a part, if a theorem or the game's own method gives it.
    #[inline]
    fn without_search(&mut self, part: &KeyedPart, store: &mut Store) -> Result<Option<u32>, Stop> {
        let (stack, notes) = self.stack_and_notes(part);
        match stack.closed_form(part.place, store)? {
            Some(value) => store.as_nimber(value).and_then(narrow).map(Some).ok_or(Stop::TooLarge),
            None => stack.own_nimber(part.place, notes, store),
        }
    }

    #[inline(always)]
    fn entry(&self, part: &KeyedPart) -> u32 {
        self.table.get(&part.value_key()).unwrap_or(0) & !NIMBER
    }

    /// Adds to what the table knows of a part, and of its alias.
    #[inline]
    fn remember(&mut self, part: &KeyedPart, alias: Option<&KeyedPart>, entry: u32, steps: u64) {
        let work = work_of(steps);
        for part in [&self.renewed(part, work)].into_iter().chain(alias) {
            self.table
                .update(&part.value_key(), work, |old| merged(old.unwrap_or(0), entry | NIMBER));
        }
    }
}

#[inline(always)]
fn merged(a: u32, b: u32) -> u32 {
    if (a | b) & FOUND == 0 { a | b } else { a.max(b) }
}

/// Removes the largest part that no copy cancels, and the pairs of larger ones.
fn take_largest(parts: &mut Vec<KeyedPart>) -> Option<KeyedPart> {
    parts.sort_unstable_by_key(KeyedPart::rank);
    loop {
        let largest = parts.pop()?;
        if parts.pop_if(|next| next.rank() == largest.rank()).is_none() {
            return Some(largest);
        }
    }
}

fn narrow(star: &UBig) -> Option<u32> {
    u32::try_from(star).ok().filter(|&star| star < FOUND)
}
