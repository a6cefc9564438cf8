//! Stops, with who is to move when they are reached (Conway's sections of the number line).
//!
//! A game is at least a number when its Right section lies above that number, and at most a
//! number when its Left section lies below it. Both sections grow with the game. So they settle
//! most comparisons with no recursion, and a form is a number exactly when they leave a gap.

use dashu_int::IBig;
use upstar_base::Stop;

use super::{Dyadic, Player, Store, Value};

/// The place just above or just below a number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Section {
    pub(super) stop: Dyadic,
    pub(super) above: bool,
}

/// A section in 32 bits. Rounding keeps the order, though it may make sections equal.
///
/// It is four times the stop in fixed point, plus 0 for below, 1 for above, or 2 if rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SectionKey(pub(super) i32);

impl SectionKey {
    const EXPONENT: usize = 14;
    const ROUNDED: i32 = 2;

    /// What the player has with no option: worse than any section.
    pub(super) fn worst(player: Player) -> Self {
        Self(player.pick(i32::MIN, i32::MAX))
    }

    pub(super) fn new(section: &Section) -> Self {
        let scaled = section.stop.floor_scaled(Self::EXPONENT);
        let bound = IBig::from(i32::MAX / 4 - 1);
        let exact = section.stop.exponent() <= Self::EXPONENT && -&bound < scaled && scaled < bound;
        let scaled = i32::try_from(scaled.clamp(-&bound, bound)).expect("it has been clamped");
        Self(4 * scaled + if exact { section.above.into() } else { Self::ROUNDED })
    }

    pub(super) fn is_exact(self) -> bool {
        self.0 & Self::ROUNDED == 0
    }
}

impl Store {
    /// The number that is reached when `player` starts and both play until the game is a number.
    pub fn stop(&mut self, value: Value, player: Player) -> Result<Dyadic, Stop> {
        Ok(self.section(value, player)?.stop)
    }

    /// Whether the stops differ, by enough for their keys to show it.
    #[doc(hidden)]
    pub fn is_hot(&self, value: Value) -> bool {
        let [left, right] = self.keys(value);
        left.0 >> 2 > right.0 >> 2
    }

    pub(super) fn section(&mut self, value: Value, player: Player) -> Result<Section, Stop> {
        let key = self.keys(value)[player];
        if key.is_exact() {
            return Ok(Section {
                stop: Dyadic::new(key.0 >> 2, SectionKey::EXPONENT),
                above: key.0 & 1 == 1,
            });
        }
        if let Some(compact) = self.as_compact(value) {
            return Ok(compact.section(player));
        }
        if let Some(section) = self.sections.get(&(value, player)) {
            return Ok(section.clone());
        }
        let options = self.stored_options(value, player).to_vec();
        let section = self.descend(|store| store.best_section(&options, player))?;
        let section = section.expect("only integers lack options");
        self.budget.limits.remember(&mut self.sections, (value, player), section.clone())?;
        Ok(section)
    }

    /// The player's section in a form that is no number, in which the player has these options.
    fn best_section(&mut self, options: &[Value], player: Player) -> Result<Option<Section>, Stop> {
        let best = self.best_key(options, player);
        let mut sections = Vec::new();
        for &option in options {
            if self.keys(option)[!player] == best {
                sections.push(self.section(option, !player)?);
            }
        }
        Ok(match player {
            Player::Left => sections.into_iter().max(),
            Player::Right => sections.into_iter().min(),
        })
    }

    /// The key of [`Self::best_section`].
    #[inline]
    pub(super) fn best_key(&self, options: &[Value], player: Player) -> SectionKey {
        let keys = options.iter().map(|&option| self.keys(option)[!player]);
        keys.fold(SectionKey::worst(player), |best, key| player.pick(best.max(key), best.min(key)))
    }

    /// The simplest number that fits between the options, if any does.
    pub(super) fn fitting_number(
        &mut self,
        options: [&[Value]; 2],
    ) -> Result<Option<Dyadic>, Stop> {
        let low = self.best_section(options[0], Player::Left)?;
        let high = self.best_section(options[1], Player::Right)?;
        // One bit finer than either end, some number lies strictly between them.
        let exponent =
            low.iter().chain(&high).map(|end| end.stop.exponent() + 1).max().unwrap_or(0);
        let low = low.map(|low| low.stop.floor_scaled(exponent) + u8::from(low.above));
        let high = high.map(|high| high.stop.floor_scaled(exponent) - u8::from(!high.above));
        let one = IBig::ONE << exponent;
        let low = low.unwrap_or_else(|| high.clone().unwrap_or_default().min(IBig::ZERO) - &one);
        let high = high.unwrap_or_else(|| low.clone().max(IBig::ZERO) + &one);
        Ok((low <= high).then(|| Dyadic::simplest(low, high, exponent)))
    }
}
