use std::collections::HashMap;

use dashu_int::IBig;

use crate::digits::Digits;
use crate::uptimal::Uptimal;
use crate::{Dyadic, Store, Value};

/// The first powers of up, from their definition.
fn powers(store: &mut Store, count: usize) -> Vec<Value> {
    let mut reply = store.nimber(1u8).unwrap();
    let next = |_| {
        let power = store.form(&[Value::ZERO], &[reply]).unwrap();
        reply = store.subtract(reply, power).unwrap();
        power
    };
    (0..count).map(next).collect()
}

fn sum_of(store: &mut Store, uptimal: &Uptimal) -> Value {
    let number = store.number(uptimal.number.clone()).unwrap();
    let star = store.nimber(uptimal.star.clone()).unwrap();
    let mut sum = store.add(number, star).unwrap();
    for (index, power) in powers(store, uptimal.digits.len()).into_iter().enumerate() {
        let term = store.times(uptimal.digits.at(index + 1), power).unwrap();
        sum = store.add(sum, term).unwrap();
    }
    sum
}

fn uptimal(number: Dyadic, digits: &[i32], star: u8) -> Uptimal {
    let digits = Digits::from_runs((1..).zip(digits.iter().map(|&digit| IBig::from(digit))));
    Uptimal { number, digits, star: star.into() }
}

/// Every uptimal with this many digits, each at most `most` in size.
fn all_uptimals(length: u32, most: i32, stars: u8) -> impl Iterator<Item = Uptimal> {
    let base = 2 * most + 1;
    (0..base.pow(length)).flat_map(move |code| {
        let digits: Vec<_> = (0..length).map(|i| code / base.pow(i) % base - most).collect();
        (0..stars).map(move |star| uptimal(Dyadic::ZERO, &digits, star))
    })
}

#[test]
fn every_sum_of_powers_is_recognised() {
    let store = &mut Store::new();
    for uptimal in all_uptimals(3, 3, 6).chain(all_uptimals(5, 2, 3)) {
        let value = sum_of(store, &uptimal);
        assert_eq!(store.uptimal(value).unwrap(), Some(uptimal));
    }
}

#[test]
fn nothing_else_is_recognised() {
    let store = &mut Store::new();
    let mut pool: Vec<_> = all_uptimals(2, 2, 3).map(|uptimal| sum_of(store, &uptimal)).collect();
    pool.push(store.number(1).unwrap());
    let mut seen = HashMap::new();
    for (index, &first) in pool.iter().enumerate() {
        for &second in &pool[index..] {
            for &reply in &pool {
                let value = store.form(&[first, second], &[reply]).unwrap();
                seen.entry(value).or_insert_with(|| store.uptimal(value).unwrap());
            }
        }
    }
    for (value, expansion) in seen {
        assert!(expansion.is_none_or(|uptimal| sum_of(store, &uptimal) == value));
    }
}

#[test]
fn powers_and_their_sums_follow_the_definition() {
    let store = &mut Store::new();
    let mut sum = Value::ZERO;
    for (n, power) in (1..).zip(powers(store, 12)) {
        sum = store.add(sum, power).unwrap();
        assert_eq!((store.up_power(n), store.up_power_sum(n)), (Ok(power), Ok(sum)));
    }
}

#[test]
fn expansions_are_written_as_in_the_books() {
    let store = &mut Store::new();
    let half = Dyadic::new(1, 1);
    for (uptimal, text) in [
        (uptimal(Dyadic::ZERO, &[], 0), "0"),
        (uptimal(half.clone(), &[], 2), "1/2*2"),
        (uptimal(Dyadic::ZERO, &[1], 0), "0.1"),
        (uptimal(Dyadic::ZERO, &[2, 1], 1), "0.21*"),
        (uptimal(half.clone(), &[0, 1, -2], 0), "1/2+0.01(-2)"),
        (uptimal(half, &[-12, 0, -1], 3), "1/2-0.(12)01*3"),
    ] {
        let value = sum_of(store, &uptimal);
        assert_eq!(store.uptimal(value).unwrap().unwrap().to_string(), text);
    }
}

#[test]
fn only_a_power_or_a_sum_of_the_first_powers_has_a_spelling() {
    let store = &mut Store::new();
    for (number, digits, star, text) in [
        (1, &[0, 0, -1][..], 0, "1v<3>"),
        (0, &[-1, -1], 2, "v[2]*2"),
        (-2, &[3], 1, "-2^3*"),
        (0, &[0, 2], 0, "{0||0,v*|vv}"),
    ] {
        let value = sum_of(store, &uptimal(number.into(), digits, star));
        assert_eq!(store.print(value).unwrap(), text);
    }
}
