//! Canonical forms of positions.
//!
//! The value of a sum is the sum of the values of its parts, and each part is evaluated once. Most
//! options of a part need no value. Call the form made of the options evaluated so far the *guess*.
//! By the gift horse principle, a further Left option leaves its value unchanged unless the option
//! is at least the guess, and likewise for Right. An option is shown to be such a gift horse if one
//! of its [bounds](crate::PositionStack::bounds) is one, or if a search finds that the opponent,
//! moving first, wins the option minus the guess. The option is then not evaluated.

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{Form, Player, Store, Value};

use crate::part::KeyedPart;
use crate::searcher::{BATCH, BatchKeys, Searcher};
use crate::stack::{Splitting, StackIndex, StackRange};
use crate::table::key::{Key, work_of};

/// With fewer unknown options than this, too few are gift horses to be worth a search for who wins.
const MANY: usize = 8;
/// That search's work grows with the guess. Once one has more subpositions than this, most
/// positions will be evaluated in the end, and the search would only repeat that work. That is
/// not so in a game with margins, which cut most searches short.
const SIMPLE: usize = 40;

impl Searcher<'_, '_> {
    pub(crate) fn sum_of_parts(
        &mut self,
        parts: &[KeyedPart],
        store: &mut Store,
    ) -> Result<Value, Stop> {
        let mut sum = Value::ZERO;
        for part in parts {
            store.spend(part.effort())?;
            let value = self.position_value(part, store)?;
            sum = store.add_or_subtract(sum, value, part.is_negative())?;
        }
        Ok(sum)
    }

    /// The value of a part's position, whatever the part's sign.
    pub(crate) fn position_value(
        &mut self,
        part: &KeyedPart,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        let key = part.value_key();
        if let Some(id) = self.table.get(&key) {
            return self.value(id, store);
        }
        let start = store.steps();
        let (value, alias) = match self.stack(part).closed_form(part.place, store)? {
            Some(value) => (value, None),
            None => self.by_alias_or_search(part, &key, store)?,
        };
        let (id, work) = (self.id(value, store)?, work_of(store.steps() - start));
        self.table.update(&self.renewed(part, work).value_key(), work, |_| id);
        if let Some(alias) = alias {
            let value = store.add_or_subtract(Value::ZERO, value, alias.is_negative())?;
            let id = self.id(value, store)?;
            self.table.update(&alias.value_key(), work, |_| id);
        }
        self.go_on_after_result().map(|()| value)
    }

    /// The value, and the part's alias if the table lacks it.
    #[inline(always)]
    fn by_alias_or_search(
        &mut self,
        part: &KeyedPart,
        key: &Key,
        store: &mut Store,
    ) -> Result<(Value, Option<KeyedPart>), Stop> {
        let alias = self.alias(part, 0);
        if let Some(alias) = &alias
            && let Some(id) = self.table.get(&alias.value_key())
        {
            let value = self.value(id, store)?;
            return Ok((store.add_or_subtract(Value::ZERO, value, alias.is_negative())?, None));
        }
        self.go_on()?;
        let height = self.stack(part).height();
        self.round.mark(key.hash, true);
        self.depth += 1;
        let value = store.descend(|store| self.expand_value(part, store));
        self.depth -= 1;
        self.round.mark(key.hash, false);
        self.stack(part).truncate(height);
        Ok((value?, alias))
    }

    /// The value of a sum of positions that are on the stack of `parent`.
    fn sum(
        &mut self,
        parent: &KeyedPart,
        positions: StackRange,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        let start = self.parts.len();
        positions
            .for_each(|position| self.split((parent.stack, position), false, Splitting::PLAIN));
        let parts: SmallVec<[KeyedPart; 4]> = self.parts.drain(start..).collect();
        self.sum_of_parts(&parts, store)
    }

    fn expand_value(&mut self, part: &KeyedPart, store: &mut Store) -> Result<Value, Stop> {
        store.count_nodes(1);
        let (mut guess, mut unknown) = (Guess::default(), Vec::new());
        for player in Player::BOTH {
            let first = unknown.len();
            let values = self.look_up_options(part, player, &mut unknown, store)?;
            store.offer_all(&mut guess.form, player, &values)?;
            // If none of the player's options is known, the most promising is evaluated first.
            let best = unknown[first..].iter_mut().max_by_key(|option| option.move_order);
            best.into_iter()
                .filter(|_| values.is_empty())
                .for_each(|opt| opt.move_order = i32::MAX);
        }
        let are_many = unknown.len() >= MANY;
        unknown.sort_by_key(|option| !option.move_order);
        // A new option for one player can make the other's gift horses matter, so they are
        // rechecked. Options that another thread is evaluating are put off, once.
        let mut may_put_off = self.round.is_shared();
        loop {
            let (mut gifts, mut is_done) = (Vec::new(), true);
            let count = unknown.len();
            for (done, mut option) in unknown.into_iter().enumerate() {
                self.report("weighed", done, count, store);
                if may_put_off && option.move_order < i32::MAX && self.round.is_taken(option.hash) {
                    is_done = false;
                    gifts.push(option);
                } else if self.is_gift(part, &mut option, are_many, &mut guess, store)? {
                    gifts.push(option);
                } else {
                    let value = self.sum(part, option.place..option.place + 1, store)?;
                    guess.offer(option.player, value, store)?;
                    is_done = false;
                }
            }
            if gifts.is_empty() || is_done {
                return guess.value(store);
            }
            (unknown, may_put_off) = (gifts, false);
        }
    }

    /// The values of the player's options whose parts are all known. The others go to `unknown`.
    #[inline(always)]
    fn look_up_options(
        &mut self,
        part: &KeyedPart,
        player: Player,
        unknown: &mut Vec<Unknown>,
        store: &mut Store,
    ) -> Result<SmallVec<[Value; BATCH]>, Stop> {
        let (mut values, start) = (SmallVec::new(), self.parts.len());
        let options = self.stack(part).options(part.place, player, store)?;
        for first in options.clone().step_by(BATCH) {
            let batch = first..options.end.min(first + BATCH as StackIndex);
            store.spend(part.effort() * batch.len() as u64)?;
            let mut keys = BatchKeys::new();
            let ends = self.split_batch(part, batch.clone(), &mut keys);
            let mut next = 0;
            'options: for (place, end) in batch.zip(ends) {
                let mut sum = Value::ZERO;
                for index in std::mem::replace(&mut next, end)..end {
                    let Some(id) = self.table.get(&keys[index]) else {
                        let (move_order, hash) =
                            (self.stack(part).move_order(place, player), keys[index].hash);
                        unknown.push(Unknown { place, hash, player, move_order, gift: None });
                        continue 'options;
                    };
                    let value = self.value(id, store)?;
                    sum = store.add_or_subtract(
                        sum,
                        value,
                        self.parts[start + index].is_negative(),
                    )?;
                }
                values.push(sum);
            }
            self.parts.truncate(start);
            self.stack(part).truncate(options.end);
        }
        Ok(values)
    }

    /// Whether the option is shown, without its value, not to change the guess.
    fn is_gift(
        &mut self,
        part: &KeyedPart,
        option: &mut Unknown,
        is_one_of_many: bool,
        guess: &mut Guess,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let &mut Unknown { place, player, move_order, ref mut gift, .. } = option;
        match *gift {
            _ if move_order == i32::MAX => return Ok(false),
            Some(Gift::Below(bound)) if guess.is_gift(player, bound, store)? => return Ok(true),
            Some(Gift::To(earlier)) if guess.is_as_good(player, earlier, store)? => {
                return Ok(true);
            }
            _ => {}
        }
        let small = self.local.outcomes.allowance.small;
        if is_one_of_many && self.asks_outcomes && self.stack(part).size(place) > small.into() {
            let value = guess.value(store)?;
            let (stack, notes) = self.stack_and_notes(part);
            self.asks_outcomes = stack.margins(part.place, notes, store)?.is_some()
                || store.is_simple(value, SIMPLE);
            if self.asks_outcomes {
                *gift = Some(Gift::To(value));
                return self.wins_difference((part.stack, place), value, !player, store);
            }
        }
        let mut bounds = Vec::new();
        self.stack(part).bounds(place, player, &mut bounds);
        for positions in bounds {
            let bound = self.sum(part, positions, store)?;
            if guess.is_gift(player, bound, store)? {
                *gift = Some(Gift::Below(bound));
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// An option that has not been evaluated.
struct Unknown {
    place: StackIndex,
    /// The hash of a part of it that the table lacked.
    hash: u64,
    player: Player,
    move_order: i32,
    gift: Option<Gift>,
}

/// Why an option was a gift horse when last checked. Checking that reason again is cheap.
#[derive(Clone, Copy)]
enum Gift {
    /// This bound is at least as good for the player as the option, and was itself a gift horse.
    Below(Value),
    /// The opponent, moving first, wins the option minus this earlier guess.
    To(Value),
}

/// The form of the options that have been evaluated.
#[derive(Default)]
struct Guess {
    form: Form,
    /// Its value, if that has been asked for since it last changed.
    value: Option<Value>,
}

impl Guess {
    fn offer(&mut self, player: Player, option: Value, store: &mut Store) -> Result<(), Stop> {
        if store.offer(&mut self.form, player, option)? {
            self.value = None;
        }
        Ok(())
    }

    fn value(&mut self, store: &mut Store) -> Result<Value, Stop> {
        let value = self.value.map_or_else(|| store.reduce(self.form.clone()), Ok)?;
        Ok(*self.value.insert(value))
    }

    fn is_as_good(
        &mut self,
        player: Player,
        other: Value,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        self.value(store).and_then(|value| store.is_as_good(player, value, other))
    }

    fn is_gift(&mut self, player: Player, option: Value, store: &mut Store) -> Result<bool, Stop> {
        let value = self.value(store)?;
        Ok(!store.is_as_good(player, option, value)?)
    }
}
