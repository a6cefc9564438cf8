//! The group of games: sums, negatives and multiples.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign};
use hashbrown::HashMap;
use upstar_base::{Stop, hash};

use super::canonical::{Form, OptionList};
use super::store::Storage;
use super::{Compact, Player, Store, Value};

/// Up to this many games are added in the order given.
const FEW_TERMS: usize = 8;

impl Store {
    /// `-g`: the game with the players' roles exchanged.
    #[inline]
    pub fn negate(&mut self, g: Value) -> Result<Value, Stop> {
        match self.known_negative(g) {
            Some(negative) => Ok(negative),
            None => self.descend(|store| store.negate_afresh(g)),
        }
    }

    fn negate_afresh(&mut self, g: Value) -> Result<Value, Stop> {
        let negative = match self.as_compact(g) {
            Some(compact) => self.compact(compact.negative())?,
            None => {
                let [mut left, mut right] = self.map_options(g, Self::negate)?;
                self.intern([&mut right, &mut left])?
            }
        };
        self.set_negatives(g, negative);
        Ok(negative)
    }

    /// `g + h`: the game in which a move is a move in either.
    #[inline]
    pub fn add(&mut self, g: Value, h: Value) -> Result<Value, Stop> {
        let (first, last) = (g.0.min(h.0), g.0.max(h.0));
        if Value(first) == Value::ZERO {
            return Ok(Value(last));
        }
        let pair = u64::from(first) << 32 | u64::from(last);
        match self.sums.get(hash(&pair), &pair) {
            Some(sum) => Ok(Value(sum)),
            None => self.add_and_remember(g, h, pair),
        }
    }

    #[inline(never)]
    fn add_and_remember(&mut self, g: Value, h: Value, pair: u64) -> Result<Value, Stop> {
        let sum = self.descend(|store| store.add_afresh(g, h))?;
        self.sums.insert(hash(&pair), pair, sum.0, &self.budget.limits)?;
        Ok(sum)
    }

    fn add_afresh(&mut self, g: Value, h: Value) -> Result<Value, Stop> {
        if let (Some(g), Some(h)) = (self.as_compact(g), self.as_compact(h)) {
            return self.compact(g.plus(h));
        }
        if self.known_negative(g) == Some(h) {
            return Ok(Value::ZERO);
        }
        let (g, h) = if self.kind(g) == Storage::Form { (g, h) } else { (h, g) };
        if self.kind(h) == Storage::Number {
            // Number translation keeps a form canonical.
            let [mut left, mut right] =
                self.map_options(g, |store, option| store.add(option, h))?;
            return self.intern([&mut left, &mut right]);
        }
        let mut form = Form::default();
        for player in Player::BOTH {
            for (moved, other) in [(g, h), (h, g)] {
                for place in self.option_places(moved)[player].clone() {
                    let option = self.add(self.option_at(place), other)?;
                    self.offer(&mut form, player, option)?;
                }
            }
            if self.kind(h) == Storage::Large {
                for option in self.large_options_in_sum(h, player, g)? {
                    let option = self.add(g, option)?;
                    self.offer(&mut form, player, option)?;
                }
            }
        }
        self.reduce(form)
    }

    #[inline]
    #[doc(hidden)]
    pub fn add_or_subtract(&mut self, g: Value, h: Value, subtract: bool) -> Result<Value, Stop> {
        let h = if subtract { self.negate(h)? } else { h };
        self.add(g, h)
    }

    /// The sum of many games. The compact ones go in last and together, since they often cancel.
    pub fn sum(&mut self, games: impl IntoIterator<Item = Value>) -> Result<Value, Stop> {
        let (mut forms, mut compacts) = (Vec::new(), Compact::default());
        for game in games {
            match self.as_compact(game) {
                Some(compact) => compacts = compacts.plus(compact),
                None => forms.push(game),
            }
        }
        if forms.len() > FEW_TERMS {
            forms = self.multiples(&forms)?;
        }
        let forms = forms.into_iter().try_fold(Value::ZERO, |sum, form| self.add(sum, form))?;
        let compacts = self.compact(compacts)?;
        self.add(forms, compacts)
    }

    /// Terms with the same sum, one for all copies of a game and of its negative. The multiples of
    /// most hot games are as simple as the games, so they come first.
    fn multiples(&mut self, games: &[Value]) -> Result<Vec<Value>, Stop> {
        let (mut counts, mut places) = (Vec::<(Value, i64)>::new(), HashMap::new());
        for &game in games {
            let negative = self.negate(game)?;
            let place = *places.entry(game.0.min(negative.0)).or_insert(counts.len());
            match counts.get_mut(place) {
                Some((first, count)) => *count += if *first == game { 1 } else { -1 },
                None => counts.push((game, 1)),
            }
        }
        let (hot, others): (Vec<_>, _) =
            counts.into_iter().partition(|&(game, _)| self.is_hot(game));
        hot.into_iter().chain(others).map(|(game, count)| self.times(count, game)).collect()
    }

    /// `g - h`.
    pub fn subtract(&mut self, g: Value, h: Value) -> Result<Value, Stop> {
        self.add_or_subtract(g, h, true)
    }

    /// The sum of `count` copies of `g`, or of its negative if the count is negative.
    pub fn times(&mut self, count: impl Into<IBig>, g: Value) -> Result<Value, Stop> {
        let count = count.into();
        if let Some(compact) = self.as_compact(g) {
            return self.compact(compact.times(&count)?);
        }
        let g = if count.sign() == Sign::Negative { self.negate(g)? } else { g };
        let count = count.unsigned_abs();
        // Doubling suits games whose multiples stay simple, as those of switches do.
        (0..count.bit_len()).rev().try_fold(Value::ZERO, |sum, bit| {
            let double = self.add(sum, sum)?;
            if count.bit(bit) { self.add(double, g) } else { Ok(double) }
        })
    }

    /// The images of the stored options of `g`, Left's and Right's.
    #[inline]
    pub(super) fn map_options(
        &mut self,
        g: Value,
        mut image: impl FnMut(&mut Self, Value) -> Result<Value, Stop>,
    ) -> Result<[OptionList; 2], Stop> {
        let mut images = [OptionList::new(), OptionList::new()];
        for (images, places) in images.iter_mut().zip(self.option_places(g)) {
            for place in places {
                images.push(image(self, self.option_at(place))?);
            }
        }
        Ok(images)
    }
}
