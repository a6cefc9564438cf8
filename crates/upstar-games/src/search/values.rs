//! Canonical forms of positions.
//!
//! The value of a sum is the sum of the values of its parts, and each part is evaluated once. Most
//! options of a part need no value. Call the form made of the options evaluated so far the *guess*.
//! By the gift horse principle, a further Left option leaves its value unchanged unless the option
//! is at least the guess, and likewise for Right. An option is shown to be such a gift horse if one
//! of its [bounds](Ruleset::bounds) is one, or if the solver finds that the opponent, moving first,
//! wins the option minus the guess. The option is then not evaluated.

use smallvec::SmallVec;
use upstar_base::{Stop, Table};
use upstar_value::{Form, Player, Store, Value};

use super::solver::{Solved, SumQuestion};
use super::{Term, effort, in_order};
use crate::rules::Ruleset;

/// Options are looked up this many at a time.
const BATCH: usize = 32;
/// With fewer unknown options than this, too few are gift horses to be worth asking the solver.
const MANY: usize = 8;
/// The solver's work grows with the guess. Once one has more subpositions than this, most
/// positions will be evaluated in the end, and the solver would only repeat that work.
const SIMPLE: usize = 40;

pub(super) fn value<R: Ruleset>(
    rules: &R,
    known: &mut Table<R::Position>,
    solved: Option<&mut Solved<R::Position>>,
    position: R::Position,
    store: &mut Store,
) -> Result<Value, Stop> {
    ValueSearch { rules, known, solved, terms: Vec::new() }.sum([position], store)
}

struct ValueSearch<'a, R: Ruleset> {
    rules: &'a R,
    known: &'a mut Table<R::Position>,
    /// `None` when the solver is not to be asked.
    solved: Option<&'a mut Solved<R::Position>>,
    /// The parts of a batch of options.
    terms: Vec<Term<R::Position>>,
}

impl<R: Ruleset> ValueSearch<'_, R> {
    fn sum(
        &mut self,
        positions: impl IntoIterator<Item = R::Position>,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        let (rules, mut sum) = (self.rules, Value::ZERO);
        for part in positions.into_iter().flat_map(|position| rules.split(position)) {
            store.spend(effort(rules, &part))?;
            let Term { part, hash, is_negative } = Term::new(rules, part);
            let value = match self.known.get(hash, &part) {
                Some(handle) => Value::from_handle(handle),
                None => {
                    let value = store.descend(|store| self.expand(&part, store))?;
                    self.known.insert(hash, part, value.handle(), store.limits())?;
                    value
                }
            };
            sum = store.add_or_subtract(sum, value, is_negative)?;
        }
        Ok(sum)
    }

    fn expand(&mut self, part: &R::Position, store: &mut Store) -> Result<Value, Stop> {
        if let Some(value) = self.rules.closed_form(part, store)? {
            return Ok(value);
        }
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
        unknown =
            in_order(unknown.into_iter().map(|opt| (!opt.move_order, opt)).collect()).collect();
        // A new option for one player can make the other's gift horses matter, so they are
        // rechecked.
        loop {
            let before = unknown.len();
            let mut gifts = Vec::new();
            for mut option in unknown {
                if self.is_gift(&mut option, are_many, &mut guess, store)? {
                    gifts.push(option);
                } else {
                    let value = self.sum([option.position], store)?;
                    guess.offer(option.player, value, store)?;
                }
            }
            if gifts.is_empty() || gifts.len() == before {
                return guess.value(store);
            }
            unknown = gifts;
        }
    }

    /// The values of the player's options whose parts are all known. The others go to `unknown`.
    #[inline(always)]
    fn look_up_options(
        &mut self,
        part: &R::Position,
        player: Player,
        unknown: &mut Vec<Unknown<R::Position>>,
        store: &mut Store,
    ) -> Result<SmallVec<[Value; BATCH]>, Stop> {
        let (rules, mut values) = (self.rules, SmallVec::new());
        let mut options = rules.sensible_options(part, player).into_iter();
        loop {
            let mut batch = SmallVec::<[_; BATCH]>::new();
            self.terms.clear();
            for option in options.by_ref().take(BATCH) {
                let first = self.terms.len();
                store.spend(effort(rules, part))?;
                for part in rules.split(option.clone()) {
                    self.terms.push(Term::new(rules, part));
                }
                batch.push((option, first..self.terms.len()));
            }
            let is_last = batch.len() < BATCH;
            self.known.fetch(self.terms.iter().map(|term| term.hash));
            for (position, terms) in batch {
                match self.known_sum(&self.terms[terms], store)? {
                    Some(value) => values.push(value),
                    None => {
                        let move_order = rules.move_order(&position, player);
                        unknown.push(Unknown { position, player, move_order, gift: None });
                    }
                }
            }
            if is_last {
                return Ok(values);
            }
        }
    }

    #[inline(always)]
    fn known_sum(
        &self,
        terms: &[Term<R::Position>],
        store: &mut Store,
    ) -> Result<Option<Value>, Stop> {
        let mut sum = Value::ZERO;
        for term in terms {
            let Some(handle) = self.known.get(term.hash, &term.part) else { return Ok(None) };
            sum = store.add_or_subtract(sum, Value::from_handle(handle), term.is_negative)?;
        }
        Ok(Some(sum))
    }

    /// Whether the option is shown, without its value, not to change the guess.
    fn is_gift(
        &mut self,
        option: &mut Unknown<R::Position>,
        is_one_of_many: bool,
        guess: &mut Guess,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let Unknown { position, player, move_order, gift } = option;
        let (rules, player) = (self.rules, *player);
        match *gift {
            _ if *move_order == i32::MAX => return Ok(false),
            Some(Gift::Below(bound)) if guess.is_gift(player, bound, store)? => return Ok(true),
            Some(Gift::To(earlier)) if guess.is_as_good(player, earlier, store)? => {
                return Ok(true);
            }
            _ => {}
        }
        let size = rules.size(position);
        if is_one_of_many && self.solved.as_ref().is_some_and(|solved| !solved.is_small(size)) {
            let value = guess.value(store)?;
            self.solved.take_if(|_| !store.is_simple(value, SIMPLE));
            if let Some(solved) = &mut self.solved {
                let (positions, plus) = (vec![position.clone()], store.negate(value)?);
                let question =
                    SumQuestion { positions, plus, player: !player, knows_large_parts: true };
                let wins = solved.wins_first(rules, self.known, &question, store)?;
                *gift = Some(Gift::To(value));
                return Ok(wins);
            }
        }
        for positions in rules.bounds(position, player) {
            let bound = self.sum(positions, store)?;
            if guess.is_gift(player, bound, store)? {
                *gift = Some(Gift::Below(bound));
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// An option that has not been evaluated.
struct Unknown<P> {
    position: P,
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
