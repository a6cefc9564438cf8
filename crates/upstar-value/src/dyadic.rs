//! The numbers among short games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use upstar_base::Stop;

use super::Player;

/// The most bits in a product of two long numbers.
const LONGEST_PRODUCT: usize = 1 << 23;

/// A fraction of any size whose denominator is a power of two.
///
/// To add, compare or print it takes as many bits as its exponent. So, as with any big integer, that
/// panics or aborts if the exponent is beyond all memory.
///
/// ```
/// use upstar::Dyadic;
///
/// let sum = &Dyadic::new(3, 2) + &Dyadic::from(-1);
/// assert_eq!(sum.to_string(), "-1/4");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    /// Odd, unless the exponent is 0.
    numerator: IBig,
    exponent: usize,
}

impl Dyadic {
    /// The number 0.
    pub const ZERO: Self = Self { numerator: IBig::ZERO, exponent: 0 };

    /// `numerator / 2^exponent`.
    pub fn new(numerator: impl Into<IBig>, exponent: usize) -> Self {
        let numerator = numerator.into();
        let common = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Self { numerator: numerator >> common, exponent: exponent - common }
    }

    /// The numerator, in lowest terms.
    pub fn numerator(&self) -> &IBig {
        &self.numerator
    }

    /// The `k` for which the denominator is `2^k`, in lowest terms.
    pub fn exponent(&self) -> usize {
        self.exponent
    }

    #[doc(hidden)]
    pub fn as_integer(&self) -> Option<&IBig> {
        (self.exponent == 0).then_some(&self.numerator)
    }

    /// The product, unless it is so long that multiplying could not be interrupted in time.
    pub(super) fn checked_mul(&self, other: &Self) -> Result<Self, Stop> {
        let bits = |x: &Self| (&x.numerator).unsigned_abs().bit_len().max(x.exponent);
        let is_long =
            bits(self).min(bits(other)) > 64 && bits(self) + bits(other) > LONGEST_PRODUCT;
        if is_long { Err(Stop::TooLarge) } else { Ok(self * other) }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The greatest integer that is at most `self * 2^exponent`.
    #[doc(hidden)]
    pub fn floor_scaled(&self, exponent: usize) -> IBig {
        match exponent.checked_sub(self.exponent) {
            Some(shift) => &self.numerator << shift,
            None => &self.numerator >> (self.exponent - exponent),
        }
    }

    /// The player's option in the canonical form, if there is one.
    #[doc(hidden)]
    pub fn option(&self, player: Player) -> Option<Self> {
        let moves = self.exponent > 0 || self.numerator.signum() == player.pick(1, -1).into();
        moves.then(|| Self::new(&self.numerator + player.pick(-1, 1), self.exponent))
    }

    pub(crate) fn birthday(&self) -> UBig {
        let whole = (&self.numerator).unsigned_abs() >> self.exponent;
        whole + self.exponent + usize::from(self.exponent > 0)
    }

    /// The number of earliest birthday from `low / 2^exponent` through `high / 2^exponent`.
    pub(super) fn simplest(low: IBig, high: IBig, exponent: usize) -> Self {
        if high < IBig::ZERO {
            return -&Self::simplest(-high, -low, exponent);
        }
        if low <= IBig::ZERO {
            return Self::ZERO;
        }
        // The highest bit in which the ends differ marks the roundest number between them.
        let below = low - 1u8;
        let zeros = ((&below ^ &high).bit_len() - 1).min(exponent);
        Self::new((below >> zeros) + 1u8, exponent - zeros)
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Dyadic {
            fn from(integer: $integer) -> Self {
                Self { numerator: integer.into(), exponent: 0 }
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, i128, isize, IBig, u8, u16, u32, u64, u128, usize, UBig);

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.exponent == other.exponent {
            return self.numerator.cmp(&other.numerator);
        }
        let exponent = self.exponent.max(other.exponent);
        self.floor_scaled(exponent).cmp(&other.floor_scaled(exponent))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        Dyadic::new(self.floor_scaled(exponent) + other.floor_scaled(exponent), exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self + &-other
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;

    fn mul(self, other: Self) -> Dyadic {
        let exponent = self.exponent.checked_add(other.exponent).expect("the product is too long");
        Dyadic::new(&self.numerator * &other.numerator, exponent)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            0 => write!(f, "{}", self.numerator),
            exponent => write!(f, "{}/{}", self.numerator, UBig::ONE << exponent),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_simplest_number_has_the_earliest_birthday() {
        for low in -40..40 {
            for high in low..40 {
                let earliest = (low..=high).map(|n| Dyadic::new(n, 3)).min_by_key(Dyadic::birthday);
                assert_eq!(Some(Dyadic::simplest(low.into(), high.into(), 3)), earliest);
            }
        }
    }

    #[test]
    #[should_panic = "the product is too long"]
    fn the_exponent_of_a_product_does_not_wrap_round() {
        let _ = &Dyadic::new(1, usize::MAX) * &Dyadic::new(1, 1);
    }

    #[test]
    fn a_birthday_is_one_more_than_that_of_the_later_option() {
        for number in (-40..40).map(|n| Dyadic::new(n, 3)) {
            let options = Player::BOTH.map(|player| number.option(player));
            let latest = options.iter().flatten().map(|option| option.birthday() + 1u8).max();
            assert_eq!(number.birthday(), latest.unwrap_or_default(), "{number}");
        }
    }
}
