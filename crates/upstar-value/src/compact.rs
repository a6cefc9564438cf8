//! Sums of a number, a multiple of up and a nimber, whose arithmetic needs no options.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use serde::{Deserialize, Serialize};
use upstar_base::Stop;

use super::list::CompactBytes;
use super::section::Section;
use super::{Dyadic, Player};

/// With more ups or a higher nimber than this, a value's options are not stored.
const MOST_EXPANDED: u8 = 32;

/// `number + ups·↑ + *star`. Each such value has exactly one spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(from = "CompactBytes", into = "CompactBytes")]
pub struct Compact {
    pub number: Dyadic,
    pub ups: IBig,
    pub star: UBig,
}

impl Compact {
    pub(crate) fn is_number(&self) -> bool {
        self.ups.is_zero() && self.star.is_zero()
    }

    pub(super) fn as_number(&self) -> Option<&Dyadic> {
        self.is_number().then_some(&self.number)
    }

    pub(super) fn as_nimber(&self) -> Option<&UBig> {
        (self.number.is_zero() && self.ups.is_zero()).then_some(&self.star)
    }

    pub(super) fn is_large(&self) -> bool {
        let most = UBig::from(MOST_EXPANDED);
        (&self.ups).unsigned_abs() > most || self.ups.is_zero() && self.star > most
    }

    /// The same number, with other ups and another star.
    pub fn with(&self, ups: impl Into<IBig>, star: impl Into<UBig>) -> Self {
        Self { number: self.number.clone(), ups: ups.into(), star: star.into() }
    }

    pub(super) fn negative(&self) -> Self {
        Self { number: -&self.number, ups: -&self.ups, star: self.star.clone() }
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        let (number, ups) = (&self.number + &other.number, &self.ups + &other.ups);
        Self { number, ups, star: &self.star ^ &other.star }
    }

    pub(super) fn times(&self, count: &IBig) -> Result<Self, Stop> {
        let star = if count.bit(0) { self.star.clone() } else { UBig::ZERO };
        let count = Dyadic::from(count.clone());
        let ups = count.checked_mul(&self.ups.clone().into())?.numerator().clone();
        Ok(Self { number: count.checked_mul(&self.number)?, ups, star })
    }

    pub(super) fn is_at_most(&self, other: &Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        let ups = &other.ups - &self.ups;
        if ups.is_zero() {
            return self.star == other.star;
        }
        ups.sign() == Sign::Positive && !(ups.is_one() && (&self.star ^ &other.star).is_one())
    }

    pub(super) fn section(&self, player: Player) -> Section {
        let number = self.with(0, 0u8);
        let above = match player {
            Player::Left => !self.is_at_most(&number),
            Player::Right => number.is_at_most(self),
        };
        Section { stop: number.number, above }
    }

    /// The player's options in the canonical form. There may be too many to list.
    pub(super) fn options(&self, player: Player) -> Box<dyn Iterator<Item = Self> + '_> {
        if self.is_number() {
            return Box::new(self.number.option(player).map(Self::from).into_iter());
        }
        if self.ups.is_zero() {
            let stars = (0u64..).map(UBig::from).take_while(|star| *star < self.star);
            return Box::new(stars.map(|star| self.with(0, star)));
        }
        let toward_zero = &self.ups - self.ups.signum();
        if player.pick(Sign::Positive, Sign::Negative) != self.ups.sign() {
            return Box::new([self.with(toward_zero, &self.star ^ UBig::ONE)].into_iter());
        }
        let up_star = toward_zero.is_zero() && self.star.is_one();
        Box::new((0..=u8::from(up_star)).map(|star| self.with(0, star)))
    }

    /// The value with these canonical options, if it is compact. It must not be a number.
    pub(super) fn recognise(options: [&[&Self]; 2]) -> Option<Self> {
        let first = options[0].first()?;
        if !options.into_iter().flatten().all(|option| option.number == first.number) {
            return None;
        }
        // Options are distinct, so n nimbers below *n are all of them.
        let is_nimber_run = |side: &[&Self], length: usize| {
            side.len() == length
                && side.iter().all(|option| option.ups.is_zero() && option.star < length.into())
        };
        if options.iter().all(|side| is_nimber_run(side, options[0].len())) {
            return Some(first.with(0, options[0].len()));
        }
        Player::BOTH.into_iter().find_map(|ahead| {
            let (step, &[reply]) = (IBig::from(ahead.pick(1, -1)), options[!ahead]) else {
                return None;
            };
            let fits = match reply.is_number() {
                true => is_nimber_run(options[ahead], 2),
                false => is_nimber_run(options[ahead], 1) && reply.ups.signum() != -&step,
            };
            fits.then(|| first.with(&reply.ups + step, &reply.star ^ UBig::ONE))
        })
    }

    pub(super) fn birthday(&self) -> UBig {
        let ups = (&self.ups).unsigned_abs();
        let last_star = if ups.bit(0) { &self.star ^ UBig::ONE } else { self.star.clone() };
        // The chain of options ends in a nimber, or in up-star, which is born on day 2.
        let up_star = !ups.is_zero() && last_star.is_zero();
        self.number.birthday() + ups + last_star + u8::from(up_star)
    }
}

impl From<Dyadic> for Compact {
    fn from(number: Dyadic) -> Self {
        Self { number, ..Self::default() }
    }
}
