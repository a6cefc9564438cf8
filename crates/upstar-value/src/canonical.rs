//! Canonical forms: a game with no dominated and no reversible option is the only such form of
//! its value (Conway).
//!
//! Dominated options are dropped as they arrive, so that lists stay short. Reversibility is
//! tested against the form being reduced, which is never stored.

use smallvec::SmallVec;
use upstar_base::{Stop, deeper};

use super::order::order_by_keys;
use super::section::SectionKey;
use super::store::Storage;
use super::{Player, Store, Value};

pub(crate) type OptionList = SmallVec<[Value; 12]>;

/// A form being built: for each player, options of which none dominates another.
#[derive(Clone, Default)]
pub struct Form(pub(super) [OptionList; 2]);

/// An option that a reduction removed.
pub struct Change {
    pub player: Player,
    pub option: Value,
    /// The reply that reversed it, and the options that took its place. None if it was dominated.
    pub bypass: Option<(Value, Vec<Value>)>,
}

/// Records the changes of a reduction, for explanations. With `()` it compiles to nothing.
pub trait Trace {
    #[inline(always)]
    fn note(&mut self, _: Player, _option: Value, _bypass: Option<(Value, &[Value])>) {}
}

impl Trace for () {}

impl Trace for Vec<Change> {
    fn note(&mut self, player: Player, option: Value, bypass: Option<(Value, &[Value])>) {
        let bypass = bypass.map(|(reply, replacements)| (reply, replacements.into()));
        self.push(Change { player, option, bypass });
    }
}

impl Store {
    /// The value of `{left | right}`.
    pub fn form(&mut self, left: &[Value], right: &[Value]) -> Result<Value, Stop> {
        self.traced_form(left, right, &mut ())
    }

    #[doc(hidden)]
    pub fn traced_form(
        &mut self,
        left: &[Value],
        right: &[Value],
        trace: &mut impl Trace,
    ) -> Result<Value, Stop> {
        let mut form = Form::default();
        for player in Player::BOTH {
            for &option in player.pick(left, right) {
                self.traced_offer(&mut form, player, option, trace)?;
            }
        }
        self.traced_reduce(form, trace)
    }

    /// Offers the options with the best stops first, since those dominate most of the others.
    #[doc(hidden)]
    pub fn offer_all(
        &mut self,
        form: &mut Form,
        player: Player,
        options: &[Value],
    ) -> Result<(), Stop> {
        let rank = |&option: &Value| {
            let [left, right] = self.keys(option).map(|key| i64::from(key.0));
            ((left + right) / 2 * player.pick(-1, 1)) << 32 | i64::from(option.0)
        };
        let mut ranked: SmallVec<[i64; 32]> = options.iter().map(rank).collect();
        ranked.sort_unstable();
        ranked.dedup();
        ranked
            .into_iter()
            .try_for_each(|rank| self.offer(form, player, Value(rank as u32)).map(drop))
    }

    /// Gives the player an option and drops those that it dominates, or says `false` if it is
    /// dominated itself.
    #[doc(hidden)]
    pub fn offer(&mut self, form: &mut Form, player: Player, option: Value) -> Result<bool, Stop> {
        self.traced_offer(form, player, option, &mut ())
    }

    fn traced_offer(
        &mut self,
        form: &mut Form,
        player: Player,
        option: Value,
        trace: &mut impl Trace,
    ) -> Result<bool, Stop> {
        let options = &mut form.0[player];
        self.spend(options.len() as u64 / 4)?;
        if options.contains(&option) || self.any_as_good(player, options, option)? {
            trace.note(player, option, None);
            return Ok(false);
        }
        let mut kept = 0;
        for index in 0..options.len() {
            options[kept] = options[index];
            let is_dominated = self.is_as_good(player, option, options[index])?;
            if is_dominated {
                trace.note(player, options[kept], None);
            }
            kept += usize::from(!is_dominated);
        }
        options.truncate(kept);
        options.push(option);
        Ok(true)
    }

    /// The value of a form.
    #[doc(hidden)]
    pub fn reduce(&mut self, form: Form) -> Result<Value, Stop> {
        self.traced_reduce(form, &mut ())
    }

    fn traced_reduce(&mut self, form: Form, trace: &mut impl Trace) -> Result<Value, Stop> {
        self.step()?;
        let keys = Player::BOTH.map(|player| self.best_key(&form.0[player], player));
        if (keys[0] < keys[1] || keys[0] == keys[1] && !keys[0].is_exact())
            && let Some(number) = self.fitting_number([&form.0[0], &form.0[1]])?
        {
            return self.number(number);
        }
        let serial = self.form_comparisons.begin();
        let mut reduction = Reduction { store: self, form, keys, serial };
        reduction.bypass_all(Player::Left, trace)?;
        reduction.bypass_all(Player::Right, trace)?;
        let [mut left, mut right] = reduction.form.0;
        self.intern([&mut left, &mut right])
    }
}

/// A form that is not a number. Its options change, but never its value.
struct Reduction<'a> {
    store: &'a mut Store,
    form: Form,
    keys: [SectionKey; 2],
    /// Stands for the form in the cache.
    serial: u32,
}

impl Reduction<'_> {
    /// Bypasses the player's reversible options, and any that this brings in.
    #[inline(always)]
    fn bypass_all(&mut self, player: Player, trace: &mut impl Trace) -> Result<(), Stop> {
        let mut waiting = self.form.0[player].clone();
        while let Some(option) = waiting.pop() {
            let Some(place) = self.form.0[player].iter().position(|&other| other == option) else {
                continue;
            };
            let Some(reply) = self.reversing_reply(!player, option)? else { continue };
            self.form.0[player].swap_remove(place);
            let replacements: OptionList = match self.store.kind(reply) {
                Storage::Large => self.store.options(reply, player)?.into(),
                _ => self.store.stored_options(reply, player).into(),
            };
            trace.note(player, option, Some((reply, &replacements)));
            for &replacement in &replacements {
                self.store.traced_offer(&mut self.form, player, replacement, trace)?;
            }
            waiting.extend(replacements);
        }
        Ok(())
    }

    /// An option of the player in `game` that is at least as good for that player as the form.
    #[inline(always)]
    fn reversing_reply(&mut self, player: Player, game: Value) -> Result<Option<Value>, Stop> {
        if self.store.kind(game) == Storage::Large {
            return self.reversing_reply_in_large(player, game);
        }
        for place in self.store.option_places(game)[player].clone() {
            let reply = self.store.option_at(place);
            if self.is_as_good_as_form(player, reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    #[cold]
    fn reversing_reply_in_large(
        &mut self,
        player: Player,
        game: Value,
    ) -> Result<Option<Value>, Stop> {
        for reply in
            self.store.candidate_options(game, player, [&self.form.0[0], &self.form.0[1]])?
        {
            if self.is_as_good_as_form(player, reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn is_as_good_as_form(&mut self, player: Player, game: Value) -> Result<bool, Stop> {
        self.store.compared += 1;
        let keys = self.store.keys(game);
        match order_by_keys(player.pick(self.keys, keys), player.pick(keys, self.keys)) {
            Some(answer) => Ok(answer),
            None => self.is_as_good_by_options(player, game),
        }
    }

    /// The game is as good as the form unless the player has an option in the form that is as
    /// good as the game, or the opponent has one in the game that is as good as the form.
    fn is_as_good_by_options(&mut self, player: Player, game: Value) -> Result<bool, Stop> {
        let asked = 2 * self.serial + player as u32;
        if let Some(answer) = self.store.form_comparisons.get(asked, game.0) {
            return Ok(answer);
        }
        self.store.step()?;
        let answer = !self.store.any_as_good(player, &self.form.0[player], game)?
            && deeper(|| self.reversing_reply(!player, game))?.is_none();
        self.store.form_comparisons.set(asked, game.0, answer, &self.store.budget.limits);
        Ok(answer)
    }
}
