//! Nim-values by the mex rule. Nearly all the time goes to look-ups, so they are made in batches.

use upstar_base::Stop;
use upstar_value::{Player, Store};

use super::{FOUND, NimberSearch, TRIED};
use crate::rules::Ruleset;
use crate::search::{Term, effort};

/// The most options in a batch.
const BATCH: usize = 64;

/// The parts of some options.
pub(super) type WantedParts<P> = Vec<Wanted<P>>;

pub(super) struct Wanted<P> {
    term: Term<P>,
    /// Its option's place in the batch.
    option: u8,
    /// The part's [number](Ruleset::number), taken before symmetry was applied.
    number: Option<u32>,
}

impl<R: Ruleset> NimberSearch<'_, R> {
    #[inline(always)]
    pub(super) fn exact(
        &mut self,
        term: &Term<R::Position>,
        store: &mut Store,
    ) -> Result<u32, Stop> {
        match self.own.exact.get(term.hash, &term.part) {
            Some(star) => Ok(star),
            None => self.find_exact(term, store),
        }
    }

    /// Whether to use the mex rule: it has the answer, or some option has a small part of high
    /// value.
    pub(super) fn runs_high(
        &mut self,
        term: &Term<R::Position>,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let rules = self.rules;
        if self.own.exact.get(term.hash, &term.part).is_some() {
            return Ok(true);
        }
        if self.entry(term) & FOUND != 0 {
            return Ok(false);
        }
        for option in rules.sensible_options(&term.part, Player::Left) {
            store.spend(effort(rules, &term.part))?;
            for part in rules.split(option) {
                if self.is_small(rules.size(&part))
                    && self.exact(&Term::new(rules, part), store)? >= TRIED
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn find_exact(&mut self, term: &Term<R::Position>, store: &mut Store) -> Result<u32, Stop> {
        let (entry, steps) = (self.entry(term), store.steps());
        let star = match entry & FOUND {
            0 => match self.closed_form(&term.part, store)? {
                Some(star) => star,
                None => store.descend(|store| self.mex(term, store))?,
            },
            _ => entry ^ FOUND,
        };
        let own = &mut *self.own;
        own.is_full = own.is_full
            || own.exact.insert(term.hash, term.part.clone(), star, store.limits()).is_err();
        if entry & FOUND == 0 && (own.is_full || !self.workers.is_alone()) {
            self.remember(term, FOUND | star, store.steps() - steps);
        }
        Ok(star)
    }

    fn mex(&mut self, term: &Term<R::Position>, store: &mut Store) -> Result<u32, Stop> {
        self.workers.go_on()?;
        store.count_nodes(1);
        let (rules, mut seen) = (self.rules, Seen::default());
        let (mut batch, effort) =
            (self.own.spare_batches.pop().unwrap_or_default(), effort(rules, &term.part));
        let mut options = rules.sensible_options(&term.part, Player::Left).into_iter();
        let mut count = BATCH;
        while count == BATCH {
            let mut sums = [0; BATCH];
            count = 0;
            for option in options.by_ref().take(BATCH) {
                for part in rules.split(option) {
                    let number = rules.number(&part);
                    match number.and_then(|number| self.own.numbered.get(number as usize)) {
                        Some(star) => sums[count] ^= star,
                        None => batch.push(Wanted {
                            term: Term::new(rules, part),
                            option: count as u8,
                            number,
                        }),
                    }
                }
                count += 1;
            }
            store.spend(effort * count as u64)?;
            self.add_up(&mut batch, &mut sums, store)?;
            sums[..count].iter().for_each(|&star| seen.insert(star));
        }
        self.own.spare_batches.push(batch);
        Ok(seen.mex())
    }

    /// Empties a batch, and adds the nim-value of each part to that of its option.
    #[inline(always)]
    fn add_up(
        &mut self,
        batch: &mut WantedParts<R::Position>,
        sums: &mut [u32; BATCH],
        store: &mut Store,
    ) -> Result<(), Stop> {
        let mut put_off = Vec::new();
        self.own.exact.fetch(batch.iter().map(|wanted| wanted.term.hash));
        for wanted @ Wanted { term, option, number } in &*batch {
            let star = match self.own.exact.get(term.hash, &term.part) {
                Some(star) => star,
                None if self.workers.is_taken(term.hash) => {
                    put_off.push(wanted);
                    continue;
                }
                None => {
                    self.workers.mark(term.hash, true);
                    let star = self.find_exact(term, store)?;
                    self.workers.mark(term.hash, false);
                    star
                }
            };
            sums[usize::from(*option)] ^= star;
            if let Some(number) = number {
                let known = self.own.exact.len();
                self.own.numbered.offer(*number as usize, star, known, store.limits());
            }
        }
        for Wanted { term, option, .. } in put_off {
            sums[usize::from(*option)] ^= self.exact(term, store)?;
        }
        batch.clear();
        Ok(())
    }
}

/// The nim-values of some options.
struct Seen {
    low: [bool; 256],
    high: Vec<u32>,
}

impl Default for Seen {
    fn default() -> Self {
        Self { low: [false; _], high: Vec::new() }
    }
}

impl Seen {
    #[inline(always)]
    fn insert(&mut self, star: u32) {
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
