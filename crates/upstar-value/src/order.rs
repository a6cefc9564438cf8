//! The order of games: `G <= H` unless some `G^L >= H` or some `H^R <= G`.

use std::cmp::Ordering;

use upstar_base::Stop;

use super::section::SectionKey;
use super::store::Storage;
use super::{Outcome, Player, Store, Value};

/// Whether `G <= H`, if the keys of their sections tell.
#[inline(always)]
pub(super) fn order_by_keys(g: [SectionKey; 2], h: [SectionKey; 2]) -> Option<bool> {
    if (g[0] > h[0]) | (g[1] > h[1]) {
        return Some(false);
    }
    (g[0] < h[1]).then_some(true)
}

impl Store {
    /// How two games compare, or `None` if they are confused with each other.
    pub fn compare(&mut self, g: Value, h: Value) -> Result<Option<Ordering>, Stop> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.at_most(g, h)? {
            Some(Ordering::Less)
        } else {
            self.at_most(h, g)?.then_some(Ordering::Greater)
        })
    }

    /// The comparisons made so far, with those that stops or the cache settled at once.
    #[doc(hidden)]
    pub fn compared(&self) -> u64 {
        self.compared
    }

    /// Who wins.
    pub fn outcome(&self, value: Value) -> Outcome {
        Outcome::from_fates(Player::BOTH.map(|player| self.wins_first(value, player).into()))
    }

    /// Whether the player wins, moving first. The sections at 0 are exact, so they tell.
    #[inline]
    #[doc(hidden)]
    pub fn wins_first(&self, value: Value, player: Player) -> bool {
        (self.keys(value)[player] > SectionKey(0)) == (player == Player::Left)
    }

    /// Whether `g` is at least as good as `h` for the player.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_as_good(&mut self, player: Player, g: Value, h: Value) -> Result<bool, Stop> {
        self.at_most(player.pick(h, g), player.pick(g, h))
    }

    /// Whether `g <= h`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn at_most(&mut self, g: Value, h: Value) -> Result<bool, Stop> {
        self.compared += 1;
        match order_by_keys(self.keys(g), self.keys(h)) {
            Some(answer) => Ok(answer),
            None if g == h => Ok(true),
            None => match self.comparisons.get(g.0, h.0) {
                Some(answer) => Ok(answer),
                None => self.at_most_afresh(g, h),
            },
        }
    }

    fn at_most_afresh(&mut self, g: Value, h: Value) -> Result<bool, Stop> {
        let answer = match (self.as_compact(g), self.as_compact(h)) {
            (Some(g), Some(h)) => g.is_at_most(h),
            _ => self.descend(|store| {
                Ok(!store.has_option_as_good(Player::Left, g, h)?
                    && !store.has_option_as_good(Player::Right, h, g)?)
            })?,
        };
        self.comparisons.set(g.0, h.0, answer, &self.budget.limits);
        Ok(answer)
    }

    /// Whether the player has an option in `g` that is at least as good as `h`.
    #[inline(always)]
    fn has_option_as_good(&mut self, player: Player, g: Value, h: Value) -> Result<bool, Stop> {
        if self.kind(g) == Storage::Large {
            return self.large_has_option_as_good(player, g, h);
        }
        for place in self.option_places(g)[player].clone() {
            if self.is_as_good(player, self.option_at(place), h)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether one of the games is at least as good as `h` for the player.
    #[inline(always)]
    pub(super) fn any_as_good(
        &mut self,
        player: Player,
        games: &[Value],
        h: Value,
    ) -> Result<bool, Stop> {
        for &g in games {
            if self.is_as_good(player, g, h)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
