//! Nim-values by the mex rule. Nearly all the time goes to look-ups, so they are made in batches.

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{Player, Store};

use super::{FOUND, TRIED, found};
use crate::part::KeyedPart;
use crate::searcher::{BATCH, BatchKeys, Searcher};
use crate::stack::{Splitting, StackIndex, StackRange};

/// A part with this many options has a few of them evaluated before all are listed. Otherwise a
/// long chain of such parts would have all their options in memory at once.
const WIDE: usize = 512;

impl Searcher<'_, '_> {
    #[inline(always)]
    pub(super) fn exact(&mut self, part: &KeyedPart, store: &mut Store) -> Result<u32, Stop> {
        found(self.entry(part)).map_or_else(|| self.find_exact(part, store), Ok)
    }

    /// The same small parts recur unchanged, so a cache is tried before symmetry is applied.
    #[inline(always)]
    pub(super) fn small_nimber(
        &mut self,
        part: &KeyedPart,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        match self.local.recent.get(part.tag, part.words) {
            Some(star) => Ok(star),
            None => self.find_small_nimber(part, store),
        }
    }

    #[inline(never)]
    fn find_small_nimber(&mut self, raw: &KeyedPart, store: &mut Store) -> Result<u32, Stop> {
        let part = if raw.is_raw { self.normalise(raw) } else { *raw };
        let star = self.exact(&part, store)?;
        self.local.recent.insert(raw.tag, raw.words, star);
        Ok(star)
    }

    /// Whether to ask for the exact value: it needs no search, or some option has a small part of
    /// high value.
    pub(super) fn suits_mex_rule(
        &mut self,
        part: &KeyedPart,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        if found(self.entry(part)).is_some() || self.without_search(part, store)?.is_some() {
            return Ok(true);
        }
        let (start, mut is_high) = (self.parts.len(), false);
        let options = self.stack(part).options(part.place, Player::Left, store)?;
        for option in options.clone() {
            store.spend(part.effort())?;
            self.split(
                (part.stack, option),
                false,
                Splitting { small: self.local.nimbers.small, keeps_orientation: false },
            );
            while self.parts.len() > start {
                let part = self.parts.pop().expect("there is one");
                is_high =
                    is_high || self.is_small(&part) && self.small_nimber(&part, store)? >= TRIED;
            }
            self.stack(part).truncate(options.end);
        }
        self.stack(part).truncate(options.start);
        Ok(is_high)
    }

    #[inline(never)]
    fn find_exact(&mut self, part: &KeyedPart, store: &mut Store) -> Result<u32, Stop> {
        let (start, mut alias) = (store.steps(), None);
        let mut star = self.without_search(part, store)?;
        if star.is_none() {
            alias = self.alias(part, 0);
            star = alias.and_then(|alias| found(self.entry(&alias)));
        }
        let star = match star {
            Some(star) => star,
            None => {
                let hash = part.value_key().hash;
                self.round.mark(hash, true);
                let star = store.descend(|store| self.mex(part, store));
                self.round.mark(hash, false);
                star?
            }
        };
        self.remember(part, alias.as_ref(), FOUND | star, store.steps() - start);
        self.go_on_after_result().map(|()| star)
    }

    fn mex(&mut self, part: &KeyedPart, store: &mut Store) -> Result<u32, Stop> {
        self.go_on()?;
        store.count_nodes(1);
        self.depth += 1;
        let mut seen = Seen::default();
        for most in [WIDE, usize::MAX] {
            let (stack, notes) = self.stack_and_notes(part);
            let options = stack.unseen_options(part.place, most, &mut seen, notes, store)?;
            let is_all = options.len() < most;
            let end = if is_all { options.end } else { options.start + BATCH as StackIndex };
            self.see(part, options.start..end, &mut seen, store)?;
            self.stack(part).truncate(options.start);
            if is_all {
                break;
            }
        }
        self.depth -= 1;
        Ok(seen.mex())
    }

    /// Finds the nim-values of some of a part's options.
    #[inline(always)]
    fn see(
        &mut self,
        part: &KeyedPart,
        options: StackRange,
        seen: &mut Seen,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let (start, height) = (self.parts.len(), self.stack(part).height());
        let mut put_off = Vec::new();
        for first in options.clone().step_by(BATCH) {
            let batch = first..options.end.min(first + BATCH as StackIndex);
            store.spend(part.effort() * batch.len() as u64)?;
            let mut keys = BatchKeys::new();
            let ends = self.split_batch(part, batch.clone(), &mut keys);
            let mut next = 0;
            'options: for (option, end) in batch.zip(ends) {
                let mut sum = 0;
                for index in std::mem::replace(&mut next, end)..end {
                    sum ^= match self.table.get(&keys[index]).and_then(found) {
                        Some(star) => star,
                        None if self.round.is_taken(keys[index].hash) => {
                            put_off.push(option);
                            continue 'options;
                        }
                        None => {
                            self.report(
                                "evaluated",
                                (option - options.start) as usize,
                                options.len(),
                                store,
                            );
                            self.find_exact(&self.parts[start + index].clone(), store)?
                        }
                    };
                }
                seen.insert(sum);
                if seen.wants_notes {
                    let (stack, notes) = self.stack_and_notes(part);
                    stack.note_nimber(option, sum, notes, store);
                }
            }
            self.parts.truncate(start);
            self.stack(part).truncate(height);
        }
        for option in put_off {
            self.split((part.stack, option), false, Splitting::PLAIN);
            let parts: SmallVec<[KeyedPart; 4]> = self.parts.drain(start..).collect();
            seen.insert(parts.iter().try_fold(0, |sum, part| Ok(sum ^ self.exact(part, store)?))?);
        }
        Ok(())
    }
}

/// The nim-values of some options.
pub struct Seen {
    low: [bool; 256],
    high: Vec<u32>,
    /// Whether the stack would [note](crate::PositionStack::note_nimber) those of the others.
    pub wants_notes: bool,
}

impl Default for Seen {
    fn default() -> Self {
        Self { low: [false; _], high: Vec::new(), wants_notes: false }
    }
}

impl Seen {
    #[inline(always)]
    pub fn insert(&mut self, star: u32) {
        match self.low.get_mut(star as usize) {
            Some(is_seen) => *is_seen = true,
            None => self.high.push(star),
        }
    }

    fn mex(mut self) -> u32 {
        self.low.iter().position(|&is_seen| !is_seen).map(|mex| mex as u32).unwrap_or_else(|| {
            self.high.sort_unstable();
            self.high.iter().fold(self.low.len() as u32, |mex, &star| mex + u32::from(star == mex))
        })
    }
}
