//! Whether a part has a given nim-value.
//!
//! It has the nim-value `k` exactly when the second player wins its sum with `*k`, and that search
//! can stop at the first winning move (Lemoine and Viennot). Every nim-value that an option turns
//! out to have is ruled out for the part, and the table keeps that too.

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{AndOr, Player, Store};

use super::{FOUND, NimberSearch, TRIED};
use crate::rules::Ruleset;
use crate::search::{Term, effort};

/// Options are looked up in batches of this size, so that their cache misses overlap.
const PROBED: usize = 10;

/// An option that has a large part.
pub(super) struct LargeOption<P> {
    largest: Term<P>,
    /// The shared table's entry for `largest`.
    entry: u32,
    /// The other large parts, until their nim-values are needed.
    others: Vec<Term<P>>,
    /// The nim-sum of the parts that are in neither `largest` nor `others`.
    rest: u32,
    /// An estimate of the cost of searching `largest`, made when first needed.
    cost: Option<i32>,
}

/// The sum of a part and the nimber `*star`.
struct Couple<'a, P> {
    term: &'a Term<P>,
    star: u32,
    entry: u32,
}

impl<R: Ruleset> AndOr<Couple<'_, R::Position>> for NimberSearch<'_, R> {
    /// Whether the second player wins.
    type Proof = bool;

    #[inline]
    fn look_up(
        &mut self,
        couple: &mut Couple<R::Position>,
        store: &mut Store,
    ) -> Result<Option<bool>, Stop> {
        let &mut Couple { term, star, .. } = couple;
        couple.entry = self.entry(term);
        if let Some(answer) = answer(couple.entry, star) {
            return Ok(Some(answer));
        }
        if star >= TRIED || self.is_small(self.rules.size(&term.part)) {
            return Ok(Some(self.exact(term, store)? == star));
        }
        let found = self.closed_form(&term.part, store)?;
        Ok(found.inspect(|found| self.remember(term, FOUND | found, 0)).map(|found| found == star))
    }

    fn expand(
        &mut self,
        couple: &mut Couple<R::Position>,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let mut choices = self.own.spare_choices.pop().unwrap_or_default();
        couple.entry = self.search(couple.term, couple.star, couple.entry, &mut choices, store)?;
        choices.clear();
        self.own.spare_choices.push(choices);
        Ok(couple.entry == FOUND | couple.star)
    }

    #[inline]
    fn record(
        &mut self,
        couple: &mut Couple<R::Position>,
        _: &bool,
        steps: u64,
        _: &Store,
    ) -> Result<(), Stop> {
        self.remember(couple.term, couple.entry, steps);
        Ok(())
    }
}

impl<R: Ruleset> NimberSearch<'_, R> {
    pub(super) fn nimber(
        &mut self,
        term: &Term<R::Position>,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        let entry = self.entry(term);
        if entry & FOUND != 0 {
            return Ok(entry ^ FOUND);
        }
        for star in entry.trailing_ones()..TRIED {
            if self.has_nimber(term, star, store)? {
                return Ok(star);
            }
        }
        self.exact(term, store)
    }

    #[inline]
    pub(super) fn has_nimber(
        &mut self,
        term: &Term<R::Position>,
        star: u32,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        self.prove(&mut Couple { term, star, entry: 0 }, store)
    }

    /// Searches until the part's entry tells whether its nim-value is `star`, and returns that.
    fn search(
        &mut self,
        term: &Term<R::Position>,
        star: u32,
        mut ruled_out: u32,
        choices: &mut Vec<LargeOption<R::Position>>,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        self.workers.go_on()?;
        store.count_nodes(1);
        let (rules, effort) = (self.rules, effort(self.rules, &term.part));
        let mut probed = 0;
        // Four searches in five end here, mostly among the first options.
        for option in rules.sensible_options(&term.part, Player::Left) {
            store.spend(effort)?;
            ruled_out |= self.add_choice(option, choices, store)?;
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
        choices.retain(|choice| choice.entry & FOUND == 0 || !choice.others.is_empty());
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
    #[inline]
    fn probe(&self, choices: &mut [LargeOption<R::Position>]) -> u32 {
        choices.iter().for_each(|choice| self.workers.table.fetch(choice.largest.hash));
        choices.iter_mut().fold(0, |found, choice| {
            choice.entry = self.entry(&choice.largest);
            found | choice.found()
        })
    }

    /// Adds an option to `choices` and returns 0. If its parts are all small, apart from perhaps
    /// one equal pair, returns the bit of its nim-value instead.
    #[inline(always)]
    fn add_choice(
        &mut self,
        option: R::Position,
        choices: &mut Vec<LargeOption<R::Position>>,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        let (mut largest, mut others, mut rest, mut most) = (None, Vec::new(), 0, 0);
        for part in self.rules.split(option) {
            let size = self.rules.size(&part);
            if self.is_small(size) {
                rest ^= self.small_nimber(part, store)?;
                continue;
            }
            let term = Term::new(self.rules, part);
            if size < most {
                others.push(term);
            } else {
                others.extend(largest.replace(term));
                most = size;
            }
        }
        let Some(largest) = largest else { return Ok(bit(rest)) };
        if matches!(&others[..], [copy] if *copy == largest) {
            return Ok(bit(rest));
        }
        choices.push(LargeOption { largest, entry: 0, others, rest, cost: None });
        Ok(0)
    }

    /// The same small parts recur unchanged, so a cache is tried before symmetry is applied.
    #[inline(always)]
    fn small_nimber(&mut self, part: R::Position, store: &mut Store) -> Result<u32, Stop> {
        if let Some(star) = self.own.recent.get(&part) {
            return Ok(star);
        }
        let star = self.exact(&Term::new(self.rules, part.clone()), store)?;
        self.own.recent.insert(part, star);
        Ok(star)
    }

    /// Whether one of the options has this nim-value. The cheapest are tried first.
    fn has_option(
        &mut self,
        choices: &mut [LargeOption<R::Position>],
        star: u32,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let mut order = SmallVec::<[i64; 64]>::new();
        for (index, choice) in choices.iter_mut().enumerate() {
            let needed = star ^ choice.rest;
            if !choice.others.is_empty() || answer(choice.entry, needed) != Some(false) {
                let (rules, part) = (self.rules, &choice.largest.part);
                let cost = choice.cost.get_or_insert_with(|| {
                    (4 * rules.size(part).min(1 << 20) as i32)
                        .saturating_sub(rules.move_order(part, Player::Left))
                });
                // Each nim-value that is ruled out makes this one likelier, and a lower one that is not
                // may need a search of its own.
                let open = (!choice.entry & bit(needed).wrapping_sub(1)).count_ones() as i32;
                let rank = cost.saturating_add(3 * open - 7 * choice.entry.count_ones() as i32);
                order.push(i64::from(rank) << 32 | index as i64);
            }
        }
        order.sort_unstable();
        let (workers, order) = (self.workers, order.iter().map(|&key| key as u32 as usize));
        let found = workers.first_answer(
            choices,
            order,
            |choice| choice.largest.hash,
            |choice| {
                while let Some(other) = choice.others.pop() {
                    choice.rest ^= self.nimber(&other, store)?;
                }
                Ok(self.has_nimber(&choice.largest, star ^ choice.rest, store)?.then_some(()))
            },
        )?;
        Ok(found.is_some())
    }
}

impl<P> LargeOption<P> {
    /// The bit of the option's nim-value, if that is known.
    #[inline(always)]
    fn found(&self) -> u32 {
        let is_found = self.entry & FOUND != 0 && self.others.is_empty();
        if is_found { bit(self.entry ^ FOUND ^ self.rest) } else { 0 }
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
    match entry & FOUND {
        0 => (entry & bit(star) != 0).then_some(false),
        _ => Some(entry ^ FOUND == star),
    }
}
