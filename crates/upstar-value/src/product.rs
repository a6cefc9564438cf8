//! Conway's product: each option of `G × H` is `G' × H + G × H' - G' × H'`, and is Left's if the
//! same player moved in both.
//!
//! On numbers it is multiplication, and on nimbers the nim-product. Otherwise it depends on the
//! forms, and is taken on the canonical ones.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use upstar_base::Stop;

use super::Player::{Left, Right};
use super::memo::Memo;
use super::{Form, Player, Stars, Store, Value};

impl Store {
    /// Conway's product of the two canonical forms.
    pub fn product(&mut self, g: Value, h: Value) -> Result<Value, Stop> {
        product(&mut Memo::new(), &mut Memo::new(), self, [g, h])
    }
}

fn product(
    memo: &mut Memo<[Value; 2], Value>,
    nim_values: &mut Memo<Value, UBig>,
    store: &mut Store,
    [g, h]: [Value; 2],
) -> Result<Value, Stop> {
    memo.get(store, [g, h], |memo, store| {
        if let Some(product) = by_formula(nim_values, store, [g, h])? {
            return Ok(product);
        }
        let mut form = Form::default();
        for (in_g, in_h) in [(Left, Left), (Left, Right), (Right, Left), (Right, Right)] {
            let options_of_h = store.options(h, in_h)?;
            for moved_g in store.options(g, in_g)? {
                for &moved_h in &options_of_h {
                    store.step()?;
                    let first = product(memo, nim_values, store, [moved_g, h])?;
                    let second = product(memo, nim_values, store, [g, moved_h])?;
                    let both = product(memo, nim_values, store, [moved_g, moved_h])?;
                    let difference = store.subtract(second, both)?;
                    let option = store.add(first, difference)?;
                    store.offer(&mut form, if in_g == in_h { Left } else { Right }, option)?;
                }
            }
        }
        store.reduce(form)
    })
}

/// The product of two numbers, or of any game and an integer or a nimber.
fn by_formula(
    nim_values: &mut Memo<Value, UBig>,
    store: &mut Store,
    [g, h]: [Value; 2],
) -> Result<Option<Value>, Stop> {
    if let (Some(x), Some(y)) = (store.as_number(g), store.as_number(h)) {
        return store.number(x.checked_mul(y)?).map(Some);
    }
    for (g, h) in [(g, h), (h, g)] {
        if let Some(count) = store.as_integer(g) {
            return store.times(count.clone(), h).map(Some);
        }
    }
    for (g, h) in [(g, h), (h, g)] {
        // Both players have every option of a product with a nimber, so it is impartial.
        if let Some(star) = store.as_nimber(g).cloned() {
            let other = nim_value(nim_values, store, h)?;
            let product = store.nim_product(&star, &other)?;
            return store.nimber(product).map(Some);
        }
    }
    Ok(None)
}

/// The nim-value of the canonical form when either player may make any move.
fn nim_value(memo: &mut Memo<Value, UBig>, store: &mut Store, g: Value) -> Result<UBig, Stop> {
    if let Some(integer) = store.as_integer(g) {
        return Ok(u8::from(integer.bit(0)).into());
    }
    memo.get(store, g, |memo, store| {
        if let Some(compact) = store.as_number_and_star(g) {
            // As `n` counts up from 1, `x + *n` takes each nim-value but that of `x`.
            let number = store.number(compact.number)?;
            let is_before = compact.star <= nim_value(memo, store, number)?;
            return Ok(compact.star - u8::from(is_before));
        }
        let mut excluded = Vec::new();
        for player in Player::BOTH {
            for option in store.options(g, player)? {
                excluded.push(nim_value(memo, store, option)?);
            }
        }
        Ok(Stars::new(excluded, true).least().expect("only finitely many are excluded"))
    })
}
