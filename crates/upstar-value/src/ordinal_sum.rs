//! Ordinal sums: in `G : H` a move in the base `G` removes the top `H`.
//!
//! The value depends on the form of the base, but only on the value of the top (the colon
//! principle). Nimbers add as integers, and numbers join their sign expansions.

use dashu_int::IBig;
use hashbrown::HashSet;
use upstar_base::Stop;

use super::memo::Memo;
use super::{Compact, Dyadic, Form, Player, Store, Value};

/// `1 : -n` has a denominator of `n` bits, and no limit can stop arithmetic once it has begun.
const MOST_HALVINGS: usize = 1 << 22;

impl Store {
    /// `base : top`, which is `{base^L, base : top^L | base^R, base : top^R}` on the canonical
    /// form of the base.
    pub fn ordinal_sum(&mut self, base: Value, top: Value) -> Result<Value, Stop> {
        ordinal_sum(&mut Memo::new(), self, base, None, top)
    }

    /// The same on a base whose options, Left's and Right's, have these values.
    #[doc(hidden)]
    pub fn ordinal_sum_on(&mut self, options: &[Vec<Value>; 2], top: Value) -> Result<Value, Stop> {
        let base = self.form(&options[0], &options[1])?;
        // The formulas are for canonical forms, and they reach tops that are too large to recurse on.
        let mut is_canonical = true;
        for player in Player::BOTH {
            let canonical = HashSet::<Value>::from_iter(self.options(base, player)?);
            is_canonical &= canonical == options[player].iter().copied().collect();
        }
        ordinal_sum(&mut Memo::new(), self, base, (!is_canonical).then_some(options), top)
    }

    fn ordinal_sum_by_formula(&self, base: Value, top: Value) -> Result<Option<Compact>, Stop> {
        let (Some(base), Some(top)) = (self.as_compact(base), self.as_compact(top)) else {
            return Ok(None);
        };
        if base.is_number() {
            let number = join_signs(&base.number, &top.number)?;
            return Ok(Some(Compact { number, ..top.clone() }));
        }
        let are_stars = base.ups.is_zero() && top.ups.is_zero() && top.number.is_zero();
        Ok(are_stars.then(|| base.with(0, &base.star + &top.star)))
    }
}

/// The number whose signs are those of `base` and then those of `top`.
fn join_signs(base: &Dyadic, top: &Dyadic) -> Result<Dyadic, Stop> {
    if *top < Dyadic::ZERO {
        return Ok(-&join_signs(&-base, &-top)?);
    }
    if base.exponent() == 0 && *base >= Dyadic::ZERO {
        return Ok(base + top);
    }
    // Each sign now counts half as much as the last. The top starts with its ceiling in pluses.
    let pluses = -(-top).floor_scaled(0);
    let shortfall = &Dyadic::from(&pluses + IBig::ONE) - top;
    let pluses = usize::try_from(pluses).ok().filter(|&count| count <= MOST_HALVINGS);
    let pluses = pluses.ok_or(Stop::TooLarge)?;
    let signs = &Dyadic::from(1) - &(&shortfall * &Dyadic::new(1, pluses));
    Ok(base + &(&signs * &Dyadic::new(1, base.exponent())))
}

/// The base has the options of its canonical form, unless `base_options` gives others.
fn ordinal_sum(
    memo: &mut Memo<Value, Value>,
    store: &mut Store,
    base: Value,
    base_options: Option<&[Vec<Value>; 2]>,
    top: Value,
) -> Result<Value, Stop> {
    if top == Value::ZERO {
        return Ok(base);
    }
    memo.get(store, top, |memo, store| {
        if base_options.is_none()
            && let Some(sum) = store.ordinal_sum_by_formula(base, top)?
        {
            return store.compact(sum);
        }
        let mut form = Form::default();
        for player in Player::BOTH {
            let mut options = store.options(top, player)?;
            for option in &mut options {
                *option = ordinal_sum(memo, store, base, base_options, *option)?;
            }
            match base_options {
                Some(sides) => options.extend(&sides[player]),
                None => options.extend(store.options(base, player)?),
            }
            for option in options {
                store.step()?;
                store.offer(&mut form, player, option)?;
            }
        }
        store.reduce(form)
    })
}
