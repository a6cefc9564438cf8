//! Bounds on games that add up cheaply, and do not lose sight of who has the move.
//!
//! A switch `±t` is its own negative. So the sums of a few switches form a group, whose members are
//! the *lanes* here, added by xor. A game's *margin* for Left gives, for each lane `s`, a number `x`
//! such that the game is at least `x + s`. Margins add as the bounds do, taking the best of the ways
//! to reach each lane. A bound by one number would lose the temperature of every summand.

use hashbrown::HashMap;
use upstar_base::Stop;
use wide::{CmpGt, i16x8};

use super::{Dyadic, Player, Store, Value};

/// A margin counts in sixty-fourths of a move.
const BITS: u32 = 6;
/// The temperatures of the switches, hottest first: `±1`, `±1/2` and `*`.
const SWITCHES: [i16; 3] = [64, 32, 0];
const LANES: usize = 1 << SWITCHES.len();
/// The most that a [settled](Margin::settled) margin may be, either way.
const MOST: i16 = 200 << BITS;
/// The most that the margin of a [piece](Margin::of_a_piece) may be.
const MOST_PER_PIECE: i16 = 8 << BITS;
/// Sections count in so many bits after the point.
const FINE: u32 = 30;

/// Lower bounds on a game, or for Right on its negative: for each of the eight sums `s` of `±1`,
/// `±1/2` and `*`, a number `x` such that the game is at least `x + s`.
///
/// Addition saturates. Overflow only weakens a bound. Underflow makes it false, which is harmless
/// as long as later additions cannot raise it to a win. So add at most two [settled](Self::settled)
/// margins, or one and [`Self::MOST_PIECES`] [pieces](Self::of_a_piece), before settling the
/// result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margin(i16x8);

const _: () =
    assert!(MOST + Margin::MOST_PIECES as i16 * MOST_PER_PIECE < i16::MAX - 2 * SWITCHES[0]);

/// The sections of a game plus each lane, Left's and Right's: four times the stop, and 1 more if
/// above it or 1 less if below.
type Sections = [[i64; 2]; LANES];

impl std::hash::Hash for Margin {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.to_array().hash(state);
    }
}

impl Margin {
    pub const MOST_PIECES: usize = 32;
    /// The margin of a game of which nothing is known.
    pub const NONE: Self = Self(i16x8::new([i16::MIN; LANES]));
    /// The margin of 0. The players take the switches in turn, hottest first; the opponent starts.
    pub const ZERO: Self = {
        let (mut lanes, mut lane) = ([0; LANES], 0);
        while lane < LANES {
            lanes[lane] = (right_section(lane) >> (FINE + 2 - BITS)) as i16;
            lane += 1;
        }
        Self(i16x8::new(lanes))
    };

    /// The settled margin of a game that is at least this integer.
    #[inline]
    pub fn of_integer(integer: i32) -> Self {
        Self::ZERO
            .plus_moves(integer.clamp(i16::MIN as i32 >> BITS, MOST as i32 >> BITS) as i16)
            .settled()
    }

    /// Both players' margins, if either is known to be so many moves ahead.
    #[inline]
    pub fn of_leads(leads: [Option<i32>; 2]) -> Option<[Self; 2]> {
        (leads != [None; 2]).then(|| leads.map(|lead| lead.map_or(Self::NONE, Self::of_integer)))
    }

    /// The margin beside so many spare moves, of which there are fewer than 512 either way.
    #[inline(always)]
    pub fn plus_moves(self, moves: i16) -> Self {
        Self(self.0.saturating_add(i16x8::splat(moves << BITS)))
    }

    /// Whether the player wins the sum of two games moving second, without all of its margin.
    #[inline(always)]
    pub fn wins_second_with(self, other: Self) -> bool {
        self.0.saturating_add(other.0).move_mask() != 0xFF
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let (own, other) = (self.0.to_array(), other.0.to_array());
        macro_rules! by_way_of {
            ($($way:literal)*) => {
                Self::NONE.0$(.max(i16x8::splat(other[$way]).saturating_add(i16x8::new([
                    own[$way], own[1 ^ $way], own[2 ^ $way], own[3 ^ $way],
                    own[4 ^ $way], own[5 ^ $way], own[6 ^ $way], own[7 ^ $way],
                ]))))*
            };
        }
        Self(by_way_of!(0 1 2 3 4 5 6 7))
    }

    /// The best of two margins of one game.
    #[inline(always)]
    pub fn best(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// The margin capped at `MOST`, or [`Self::NONE`] if a lane may have underflowed.
    #[inline]
    pub fn settled(self) -> Self {
        match self.0.reduce_min() >= -MOST {
            true => Self(self.0.min(i16x8::splat(MOST))),
            false => Self::NONE,
        }
    }

    /// A margin that is small enough for many to be added up.
    pub fn of_a_piece(self) -> Self {
        Self(self.0.min(i16x8::splat(MOST_PER_PIECE)))
    }

    /// About what the player is sure of when the opponent starts, in sixty-fourths of a move.
    #[inline(always)]
    pub fn moving_second(self) -> i32 {
        self.0.to_array()[0].into()
    }

    /// The same when the player starts.
    #[inline(always)]
    pub fn moving_first(self) -> i32 {
        self.0.saturating_sub(Self::ZERO.0).reduce_max().into()
    }

    #[inline(always)]
    pub fn wins_second(self) -> bool {
        self.0.to_array()[0] >= 0
    }

    #[inline(always)]
    pub fn wins_first(self) -> bool {
        self.0.cmp_gt(Self::ZERO.0).any()
    }
}

/// The Right section of a lane.
const fn right_section(lane: usize) -> i64 {
    let (mut stop, mut sign, mut index) = (0, -1, 0);
    while index < SWITCHES.len() {
        if lane >> index & 1 == 1 {
            stop += sign * ((SWITCHES[index] as i64) << (FINE - BITS));
            sign = -sign;
        }
        index += 1;
    }
    4 * stop - sign
}

/// The margins of the values of one store.
#[derive(Clone, Default)]
pub struct Margins(HashMap<Value, Option<Box<MarginTable>>>);

#[derive(Clone)]
struct MarginTable {
    sections: Sections,
    margins: [Margin; 2],
}

impl Margins {
    /// The best margins of a value, for Left and for Right: none if it is too large or too fine.
    #[inline]
    pub fn of(&mut self, value: Value, store: &mut Store) -> Result<[Margin; 2], Stop> {
        Ok(self.known(value, store)?.map_or([Margin::NONE; 2], |known| known.margins))
    }

    fn known(&mut self, value: Value, store: &mut Store) -> Result<Option<&MarginTable>, Stop> {
        if !self.0.contains_key(&value) {
            let sections = store.descend(|store| self.sections(value, store))?;
            let known = sections
                .map(|sections| Box::new(MarginTable { margins: margins(&sections), sections }));
            store.budget.limits.remember(&mut self.0, value, known)?;
        }
        Ok(self.0[&value].as_deref())
    }

    /// From the definition. Of the moves in switches, that in the hottest dominates.
    fn sections(&mut self, value: Value, store: &mut Store) -> Result<Option<Sections>, Stop> {
        if let Some(number) = store.as_number(value) {
            return Ok(fine(number).map(|x| {
                std::array::from_fn(|lane| [x - right_section(lane), x + right_section(lane)])
            }));
        }
        if store.is_large(value) {
            return Ok(None);
        }
        let mut sections = [[i64::MIN, i64::MAX]; LANES];
        let best = |player: Player, a: i64, b| player.pick(a.max(b), a.min(b));
        for player in Player::BOTH {
            for option in store.stored_options(value, player).to_vec() {
                let Some(known) = self.known(option, store)? else { return Ok(None) };
                for (own, option) in sections.iter_mut().zip(known.sections) {
                    own[player] = best(player, own[player], option[!player]);
                }
            }
        }
        for lane in 1..LANES {
            let gain = i64::from(SWITCHES[lane.trailing_zeros() as usize]) << (FINE + 2 - BITS);
            for player in Player::BOTH {
                let taken = sections[lane & (lane - 1)][!player] + player.pick(gain, -gain);
                sections[lane][player] = best(player, sections[lane][player], taken);
            }
            let [left, right] = sections[lane];
            if left < right {
                let (low, high) = ((left + 3) >> 2, right >> 2);
                let simplest =
                    (low <= high).then(|| Dyadic::simplest(low.into(), high.into(), FINE as usize));
                let Some(x) = simplest.as_ref().and_then(fine) else { return Ok(None) };
                sections[lane] = [x - 1, x + 1];
            }
        }
        Ok(Some(sections))
    }
}

/// Four times a number, as sections count it.
fn fine(number: &Dyadic) -> Option<i64> {
    let scaled = i64::try_from(number.floor_scaled(FINE as usize)).ok()?;
    (number.exponent() <= FINE as usize && scaled.unsigned_abs() < 1 << 50).then(|| 4 * scaled)
}

fn margins(sections: &Sections) -> [Margin; 2] {
    Player::BOTH.map(|player| {
        let floors = sections.map(|lane| (lane[!player] * player.pick(1, -1)) >> (FINE + 2 - BITS));
        Margin(i16x8::new(floors.map(|x| x.clamp(i16::MIN.into(), MOST.into()) as i16))).settled()
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::any_tree;

    /// `x + s` for Left, and its negative for Right.
    fn bound(margin: i16, lane: usize, player: Player, store: &mut Store) -> Value {
        let number =
            |store: &mut Store, n: i16| store.number(Dyadic::new(n, BITS as usize)).unwrap();
        let mut sum = number(store, player.pick(margin, -margin));
        for (_, &temperature) in
            SWITCHES.iter().enumerate().filter(|(index, _)| lane >> index & 1 == 1)
        {
            let sides = [number(store, temperature), number(store, -temperature)];
            let switch = store.form(&sides[..1], &sides[1..]).unwrap();
            sum = store.add(sum, switch).unwrap();
        }
        sum
    }

    #[test]
    fn a_sum_that_saturates_never_climbs_back_to_a_win() {
        let most = Margin(i16x8::splat(i16::MAX));
        let pieces = [most.of_a_piece(); Margin::MOST_PIECES];
        for sum in [pieces.into_iter().fold(Margin::NONE, Margin::plus), Margin::NONE] {
            assert!(!sum.plus(most.settled()).wins_first());
            assert_eq!(sum.settled(), Margin::NONE);
        }
    }

    proptest! {
        #![proptest_config(upstar_base::seeded(60))]

        #[test]
        fn margins_are_the_best_bounds_and_their_sums_are_bounds(g in any_tree(), h in any_tree()) {
            let (store, mut margins) = (&mut Store::new(), Margins::default());
            let [g, h] = [g, h].map(|game| game.value(store));
            let (sum, [a, b]) = (store.add(g, h)?, [g, h].map(|g| margins.of(g, store).unwrap()));
            for player in Player::BOTH {
                let (a, both) = (a[player], a[player].plus(b[player]).settled());
                prop_assume!(both != Margin::NONE);
                for lane in 0..LANES {
                    let [own, both] = [a, both].map(|margin| margin.0.to_array()[lane]);
                    for (game, margin, holds) in [(g, own, true), (g, own + 1, false), (sum, both, true)] {
                        let bound = bound(margin, lane, player, store);
                        prop_assert_eq!(store.is_as_good(player, game, bound)?, holds);
                    }
                }
                prop_assert!(!both.wins_first() || store.wins_first(sum, player));
                prop_assert_eq!(a.wins_first(), store.wins_first(g, player));
            }
        }
    }
}
