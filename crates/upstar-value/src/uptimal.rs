//! Uptimals: a number, plus whole multiples of the powers of up, plus a nimber.
//!
//! Their canonical forms are known (McKay, *Canonical forms of uptimals*, 2011). Write `↑[n]` for
//! the sum of the first `n` powers. If the last digit of `U` is positive and at place `n`, Right's
//! only option is `U - ↑[n] + *`, and Left's are cut from the digits of `U`. So the options of a
//! game suggest at most two expansions for each player, and each is tested with no arithmetic.

use std::fmt;
use std::rc::Rc;

use dashu_int::{IBig, Sign, UBig};
use upstar_base::Stop;

use super::digits::Digits;
use super::memo::Memo;
use super::{Compact, Dyadic, Player, PrintStyle, Store, Value};

/// About what the store takes for one link of a chain of values.
const BYTES_PER_POWER: u64 = 32;

/// The expansion of an uptimal. Each has exactly one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uptimal {
    pub(super) number: Dyadic,
    pub(super) digits: Digits,
    pub(super) star: UBig,
}

impl Store {
    /// The expansion of a value, if it is an uptimal.
    #[doc(hidden)]
    pub fn uptimal(&mut self, value: Value) -> Result<Option<Uptimal>, Stop> {
        Ok(expansion(&mut Memo::new(), self, value)?.as_deref().cloned())
    }

    /// Up-nth, `{0 | * - ↑[n - 1]}`, for `n` at least 1.
    pub fn up_power(&mut self, n: usize) -> Result<Value, Stop> {
        self.budget.limits.afford(BYTES_PER_POWER.saturating_mul(n as u64))?;
        let mut reply = self.nimber(1u8)?;
        for _ in 1..n {
            self.step()?;
            reply = self.intern([&mut [Value::ZERO], &mut [Value::ZERO, reply]])?;
        }
        self.intern([&mut [Value::ZERO], &mut [reply]])
    }

    /// `↑[n]`, the sum of the first `n` powers of up, which is `{↑[n - 1] | *}`.
    pub fn up_power_sum(&mut self, n: usize) -> Result<Value, Stop> {
        self.budget.limits.afford(BYTES_PER_POWER.saturating_mul(n as u64))?;
        let star = self.nimber(1u8)?;
        (0..n).try_fold(Value::ZERO, |sum, _| {
            self.step()?;
            self.intern([&mut [sum], &mut [star]])
        })
    }
}

pub(super) type Expansions = Memo<Value, Option<Rc<Uptimal>>>;

/// The expansion of a value, if it is an uptimal. Most games are ruled out by their shape.
pub(super) fn expansion(
    memo: &mut Expansions,
    store: &mut Store,
    value: Value,
) -> Result<Option<Rc<Uptimal>>, Stop> {
    if let Some(compact) = store.as_compact(value).cloned() {
        return memo.get(store, value, |_, _| Ok(Some(Rc::new(compact.into()))));
    }
    if store.option_places(value).iter().all(|side| side.len() > 1)
        || store.stop(value, Player::Left)? != store.stop(value, Player::Right)?
    {
        return Ok(None);
    }
    memo.get(store, value, |memo, store| {
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for option in store.stored_options(value, player).to_vec() {
                let Some(option) = expansion(memo, store, option)? else { return Ok(None) };
                options[player].push(Rc::unwrap_or_clone(option));
            }
        }
        let [left, right] = options;
        let mirror = |side: &[Uptimal]| side.iter().map(Uptimal::negative).collect::<Vec<_>>();
        let mirrored = || Some(recognise(&mirror(&right), &mirror(&left))?.negative());
        Ok(recognise(&left, &right).or_else(mirrored).map(Rc::new))
    })
}

/// The uptimal with these canonical options whose last digit is positive and not its first.
fn recognise(left: &[Uptimal], right: &[Uptimal]) -> Option<Uptimal> {
    let [reply] = right else { return None };
    // A last digit above 1 is still in the reply. A last digit of 1 is in no option.
    let longest = left.iter().chain(right).map(|option| option.digits.len()).max()?;
    let lengths = [reply.digits.len(), longest + 1].into_iter();
    lengths
        .filter(|&length| length > 1 && reply.digits.at(length) >= IBig::ZERO)
        .map(|length| reply.with(reply.digits.raised(length), &reply.star ^ UBig::ONE))
        .find(|candidate| candidate.has_left_options(left))
}

impl Uptimal {
    fn with(&self, digits: Digits, star: UBig) -> Self {
        Self { number: self.number.clone(), digits, star }
    }

    fn negative(&self) -> Self {
        Self { number: -&self.number, digits: self.digits.negative(), star: self.star.clone() }
    }

    /// Whether these distinct games are Left's canonical options. The last digit must be
    /// positive, and not the first.
    fn has_left_options(&self, options: &[Self]) -> bool {
        let digits = &self.digits;
        let nimber = |star: usize| self.with(Digits::default(), star.into());
        let are = |expected: &[Self]| {
            options.len() == expected.len() && expected.iter().all(|g| options.contains(g))
        };
        // Left takes away one of the last power. If more are there, that reverses until all the
        // positive digits at the end are gone.
        let kept = match digits.at(digits.len()).is_one() {
            true => Some(digits.len() - 1),
            false => digits.last_place(|digit| *digit <= IBig::ZERO),
        };
        let Some(kept) = kept else { return are(&[nimber(0)]) };
        let cut = self.with(digits.truncated(kept), self.star.clone());
        // Her other moves are in the last negative power, or else in the nimber.
        if let Some(place) = digits.last_place(|digit| *digit < IBig::ZERO) {
            return are(&[cut, self.with(digits.raised(place), &self.star ^ UBig::ONE)]);
        }
        if digits.at(1).is_zero() {
            let is_lower_nimber =
                |g: &Self| g.number == self.number && g.digits.len() == 0 && g.star < self.star;
            return UBig::from(options.len() - 1) == self.star
                && options.iter().all(|option| *option == cut || is_lower_nimber(option));
        }
        // To exceed star takes more than 0.111...
        let first_other = cut.digits.runs().iter().find(|(_, digit)| !digit.is_one());
        let exceeds_star = first_other.is_some_and(|(_, digit)| *digit > IBig::ONE);
        if self.star.is_one() && !exceeds_star { are(&[cut, nimber(0)]) } else { are(&[cut]) }
    }
}

impl From<Compact> for Uptimal {
    fn from(Compact { number, ups, star }: Compact) -> Self {
        Self { number, digits: Digits::from_runs([(1, ups)]), star }
    }
}

/// As in `0.21*` or `1/2-0.1(-1)*2`. A digit that is negative or above 9 is in parentheses.
impl fmt::Display for Uptimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leading = self.digits.runs().iter().find(|(_, digit)| !digit.is_zero());
        let sign = leading.map(|(_, digit)| digit.sign());
        if !self.number.is_zero() || sign.is_none() && self.star.is_zero() {
            write!(f, "{}{}", self.number, if sign == Some(Sign::Positive) { "+" } else { "" })?;
        }
        if let Some(sign) = sign {
            f.write_str(if sign == Sign::Negative { "-0." } else { "0." })?;
            for digit in (1..=self.digits.len()).map(|place| self.digits.at(place) * sign) {
                match u8::try_from(&digit) {
                    Ok(0..=9) => write!(f, "{digit}")?,
                    _ => write!(f, "({digit})")?,
                }
            }
        }
        f.write_str(&PrintStyle::Text.star(&self.star))
    }
}
