//! Whether a part has a given nim-value.
//!
//! It has the nim-value `k` exactly when the second player wins its sum with `*k`, and that search
//! can stop at the first winning move (Lemoine and Viennot). Every nim-value that an option turns
//! out to have is ruled out for the part, and the table keeps that too.

use std::ops::Range;

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{AndOr, Player, Store};

use super::{FOUND, NIMBER, TRIED, found, merged};
use crate::part::KeyedPart;
use crate::searcher::Searcher;
use crate::stack::{Splitting, StackIndex};
use crate::table::key::Key;

/// Options are looked up in batches of this size, so that their cache misses overlap.
const PROBED: usize = 10;

/// What progress reports say of the options that have failed a test.
const RULED_OUT: [&str; TRIED as usize] = [
    "are not 0",
    "are not *",
    "are not *2",
    "are not *3",
    "are not *4",
    "are not *5",
    "are not *6",
    "are not *7",
];

/// An option that has a large part.
pub(super) struct LargeOption {
    /// The key of its largest part.
    key: Key,
    /// The table's entry for that part.
    entry: u32,
    /// Where its large parts are in the stack, the largest first. The others are dropped once their
    /// nim-values are in `rest`.
    parts: Range<u32>,
    /// The nim-sum of the parts that are not in `parts`.
    rest: u32,
    /// An estimate of the cost of searching the largest part, made when first needed.
    cost: Option<i32>,
}

/// The sum of a part and the nimber `*star`.
struct Couple {
    part: KeyedPart,
    alias: Option<KeyedPart>,
    star: u32,
    entry: u32,
}

impl AndOr<Couple> for Searcher<'_, '_> {
    /// Whether the second player wins.
    type Proof = bool;

    #[inline]
    fn look_up(&mut self, couple: &mut Couple, store: &mut Store) -> Result<Option<bool>, Stop> {
        let Couple { part, alias, star, entry } = couple;
        *entry = self.entry(part);
        if let Some(answer) = answer(*entry, *star) {
            return Ok(Some(answer));
        }
        if *star >= TRIED || self.is_small(part) {
            return Ok(Some(self.exact(part, store)? == *star));
        }
        match self.without_search(part, store)? {
            Some(found) => *entry = FOUND | found,
            None => {
                *alias = self.alias(part, 0);
                *entry = alias.map_or(*entry, |alias| merged(*entry, self.entry(&alias)));
            }
        }
        Ok(answer(*entry, *star).inspect(|_| self.remember(part, None, *entry, 0)))
    }

    fn expand(&mut self, couple: &mut Couple, store: &mut Store) -> Result<bool, Stop> {
        self.go_on()?;
        store.count_nodes(1);
        let mut choices = self.local.nimbers.spare_choices.pop().unwrap_or_default();
        let (parts, height) = (self.parts.len(), self.stack(&couple.part).height());
        self.depth += 1;
        couple.entry = self.search(couple, &mut choices, store)?;
        self.depth -= 1;
        self.parts.truncate(parts);
        self.stack(&couple.part).truncate(height);
        choices.clear();
        self.local.nimbers.spare_choices.push(choices);
        Ok(couple.entry == FOUND | couple.star)
    }

    #[inline]
    fn record(&mut self, couple: &mut Couple, _: &bool, steps: u64, _: &Store) -> Result<(), Stop> {
        self.remember(&couple.part, couple.alias.as_ref(), couple.entry, steps);
        self.go_on_after_result()
    }
}

impl Searcher<'_, '_> {
    pub(crate) fn nimber(&mut self, part: &KeyedPart, store: &mut Store) -> Result<u32, Stop> {
        let entry = self.entry(part);
        if let Some(star) = found(entry) {
            return Ok(star);
        }
        for star in entry.trailing_ones()..TRIED {
            if self.has_nimber(part, star, store)? {
                return Ok(star);
            }
        }
        self.exact(part, store)
    }

    #[inline]
    pub(super) fn has_nimber(
        &mut self,
        part: &KeyedPart,
        star: u32,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        self.prove(&mut Couple { part: *part, alias: None, star, entry: 0 }, store)
    }

    /// Searches until the part's entry tells whether its nim-value is `star`, and returns that.
    #[inline(always)]
    fn search(
        &mut self,
        couple: &Couple,
        choices: &mut Vec<LargeOption>,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        let &Couple { ref part, star, entry: mut ruled_out, .. } = couple;
        let mut probed = 0;
        // Four searches in five end here, mostly among the first options.
        for option in self.stack(part).options(part.place, Player::Left, store)? {
            store.spend(part.effort())?;
            ruled_out |= self.add_choice((part.stack, option), choices, store)?;
            if choices.len() == probed + PROBED {
                ruled_out |= self.probe(&mut choices[probed..]);
                probed += PROBED;
            }
            if ruled_out & bit(star) != 0 {
                return Ok(ruled_out);
            }
        }
        ruled_out |= self.probe(&mut choices[probed..]);
        if ruled_out & bit(star) != 0 {
            return Ok(ruled_out);
        }
        choices.retain(|choice| choice.entry & FOUND == 0 || choice.parts.len() > 1);
        if self.has_option(choices, star, store)? {
            return Ok(ruled_out | bit(star));
        }
        // No option has this nim-value, so the part has it or a lower one.
        for lower in 0..star {
            if ruled_out & bit(lower) == 0 && !self.has_option(choices, lower, store)? {
                return Ok(FOUND | lower);
            }
        }
        Ok(FOUND | star)
    }

    /// Looks up some options, and returns a mask of the nim-values that they are known to have.
    #[inline(always)]
    fn probe(&self, choices: &mut [LargeOption]) -> u32 {
        choices.iter_mut().fold(0, |known, choice| {
            choice.entry = self.table.get(&choice.key).unwrap_or(0) & !NIMBER;
            let star = found(choice.entry).filter(|_| choice.parts.len() == 1);
            known | star.map_or(0, |star| bit(star ^ choice.rest))
        })
    }

    /// Adds an option to `choices` and returns 0. If its parts are all small, apart from perhaps
    /// one equal pair, returns the bit of its nim-value instead.
    #[inline(always)]
    fn add_choice(
        &mut self,
        option: (u32, StackIndex),
        choices: &mut Vec<LargeOption>,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        let (start, mut rest) = (self.parts.len(), 0);
        self.split(
            option,
            false,
            Splitting { small: self.local.nimbers.small, keeps_orientation: false },
        );
        for index in (start..self.parts.len()).rev() {
            if self.is_small(&self.parts[index]) {
                let part = self.parts.swap_remove(index);
                rest ^= self.small_nimber(&part, store)?;
            }
        }
        match &mut self.parts[start..] {
            [] => return Ok(bit(rest)),
            [_] => {}
            [part, copy] if part.rank() == copy.rank() => return Ok(bit(rest)),
            parts => parts.sort_unstable_by_key(|part| !part.size),
        }
        let (key, parts) = (self.parts[start].value_key(), start as u32..self.parts.len() as u32);
        self.table.fetch(&key);
        choices.push(LargeOption { key, entry: 0, parts, rest, cost: None });
        Ok(0)
    }

    /// Whether one of the options has this nim-value. The cheapest are tried first.
    fn has_option(
        &mut self,
        choices: &mut [LargeOption],
        star: u32,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let mut order = SmallVec::<[i64; 64]>::new();
        for (index, choice) in choices.iter_mut().enumerate() {
            let needed = star ^ choice.rest;
            if choice.parts.len() > 1 || answer(choice.entry, needed) != Some(false) {
                let cost = choice.cost.get_or_insert_with(|| {
                    let part = self.parts[choice.parts.start as usize];
                    (4 * i32::from(part.size))
                        .saturating_sub(self.stack(&part).move_order(part.place, Player::Left))
                });
                // Each nim-value that is ruled out makes this one likelier, and a lower one that is not
                // may need a search of its own.
                let open = (!choice.entry & bit(needed).wrapping_sub(1)).count_ones() as i32;
                let rank = cost.saturating_add(3 * open - 7 * choice.entry.count_ones() as i32);
                order.push(i64::from(rank) << 32 | index as i64);
            }
        }
        order.sort_unstable();
        // An option that another thread is searching is put off to the end, once.
        let (count, mut next) = (order.len(), 0);
        while let Some(&key) = order.get(next) {
            let choice = &mut choices[key as u32 as usize];
            next += 1;
            if (2..=count).contains(&next) && self.round.is_taken(choice.key.hash) {
                order.push(key);
                continue;
            }
            self.report(RULED_OUT[star as usize], next - 1 - (order.len() - count), count, store);
            self.round.mark(choice.key.hash, true);
            while choice.parts.len() > 1 {
                choice.parts.end -= 1;
                choice.rest ^=
                    self.nimber(&self.parts[choice.parts.end as usize].clone(), store)?;
            }
            let has = self.has_nimber(
                &self.parts[choice.parts.start as usize].clone(),
                star ^ choice.rest,
                store,
            );
            self.round.mark(choice.key.hash, false);
            if has? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The bit that rules out a nim-value, if it is low enough to have one.
#[inline(always)]
fn bit(star: u32) -> u32 {
    if star < TRIED { 1 << star } else { 0 }
}

/// Whether the part with this entry has this nim-value, if the entry tells.
#[inline(always)]
fn answer(entry: u32, star: u32) -> Option<bool> {
    match found(entry) {
        Some(found) => Some(found == star),
        None => (entry & bit(star) != 0).then_some(false),
    }
}
