use std::collections::HashSet;

use proptest::prelude::*;
use upstar_base::{Limits, seeded};
use upstar_value::testing::any_tree;
use upstar_value::{Compact, Dyadic, Player, Store, Value};

use crate::lang::Calculator;

/// Sixteenths, ups and a star.
fn atom(store: &mut Store, sixteenths: i32, ups: i32, star: u8) -> Value {
    let number = Dyadic::new(sixteenths, 4);
    store.compact(Compact { number, ups: ups.into(), star: star.into() }).unwrap()
}

fn eval(source: &str, as_latex: bool) -> String {
    Calculator::new().with_latex(as_latex).eval(source, &Limits::new()).unwrap().unwrap()
}

/// The text, once it is seen to read back as the value spelt out with nothing but braces.
fn printed(store: &mut Store, value: Value) -> String {
    let (mut plain, mut done, mut waiting) = (String::new(), HashSet::new(), vec![value]);
    while let Some(&game) = waiting.last() {
        let sides = Player::BOTH.map(|player| store.options(game, player).unwrap());
        if let Some(option) = sides.concat().into_iter().find(|option| !done.contains(option)) {
            waiting.push(option);
            continue;
        }
        let names =
            |side: Vec<Value>| side.iter().map(|option| format!("g{}", option.handle())).collect();
        let [left, right]: [Vec<_>; 2] = sides.map(names);
        plain += &format!("g{}={{{}|{}}};", game.handle(), left.join(","), right.join(","));
        done.extend(waiting.pop());
    }
    let text = store.print(value).unwrap();
    assert_eq!(eval(&format!("{plain}{text}==g{}", value.handle()), false), "true", "{text}");
    text
}

/// A form of this many levels, none of them shared, in which the players threaten by turns.
fn chain(store: &mut Store, levels: i32) -> Value {
    (1..=levels).fold(Value::ZERO, |inner, level| {
        let far = atom(store, if level % 2 == 0 { -level } else { level }, 0, 0);
        let [left, right] = if level % 2 == 0 { [inner, far] } else { [far, inner] };
        store.form(&[left], &[right]).unwrap()
    })
}

#[test]
fn each_notation_prints_as_it_is_typed() {
    for (text, latex) in [
        ("-1/2v*3", r"-\frac{1}{2}{\downarrow}{\ast}3"),
        ("^^*", r"{\Uparrow}{\ast}"),
        ("1v<3>", r"1{\downarrow}_{3}"),
        ("^[2]*2", r"{\uparrow}^{[2]}{\ast}2"),
        ("+-1/2", r"{\pm}\frac{1}{2}"),
        ("+-(1*)", r"{\pm}(1{\ast})"),
        ("+-{2|1}", r"{\pm}\{2 \mid 1\}"),
        ("+-{*,^}", r"{\pm}\{{\ast},{\uparrow}\}"),
        ("+-(1Tiny(1))", r"{\pm}(1{\boldsymbol{+}}_{1})"),
        ("Miny({1|0})", r"{\boldsymbol{-}}_{\{1 \mid 0\}}"),
        ("{2|1||0|||-1}", r"\{2 \mid 1 \parallel 0 \mathrel{|||} -1\}"),
    ] {
        assert_eq!([eval(text, false), eval(text, true)], [text, latex]);
    }
    for text in ["{{5|4||3|||2||||1}|0}", "{{2|0},2Tiny(2)|{2|0},Miny(2)}"] {
        assert_eq!(eval(text, false), text);
    }
}

#[test]
fn options_are_listed_numbers_first_and_forms_last() {
    let store = &mut Store::new();
    let atoms = [(-16, 0, 0), (16, 0, 0), (0, 0, 1), (0, 0, 2), (0, 1, 0), (0, 1, 1)];
    let mut values = atoms.map(|(x, ups, star)| atom(store, x, ups, star)).to_vec();
    values.push(store.up_power_sum(2).unwrap());
    values.extend([(0, 1), (-1, 0), (1, 0)].map(|(ups, star)| atom(store, 16, ups, star)));
    values.extend([0, 1].map(|left| store.form(&[values[left + 1]], &[values[0]]).unwrap()));
    let reversed: Vec<_> = values.iter().rev().copied().collect();
    assert_eq!(store.sorted(&reversed), Ok(values));
}

#[test]
fn every_game_of_day_three_reads_back() {
    let store = &mut Store::new();
    for value in store.born_by(3).unwrap().unwrap() {
        printed(store, value);
    }
}

#[test]
fn a_long_value_has_each_shared_part_once() {
    let store = &mut Store::new();
    let (star, heat) = (atom(store, 0, 0, 9), atom(store, 16, 0, 0));
    let value = store.heat(star, heat).unwrap();
    let value = store.add(value, heat).unwrap();
    let text = printed(store, value);
    let definitions: Vec<_> =
        text.split(';').filter_map(|statement| statement.split('=').nth(1)).collect();
    assert!(definitions.len() > 1 && text.len() < 10_000, "{text}");
    assert_eq!(definitions.iter().collect::<HashSet<_>>().len(), definitions.len());
}

#[test]
fn a_deep_value_is_cut_into_statements() {
    let store = &mut Store::new();
    for (levels, statements) in [(400, 1), (600, 2), (2200, 5)] {
        let value = chain(store, levels);
        assert_eq!(printed(store, value).split(';').count(), statements);
    }
}

#[test]
fn depth_does_not_overflow_the_stack() {
    let store = &mut Store::new();
    let (hot, small) = (chain(store, 30_000), store.up_power(30_000).unwrap());
    assert_eq!(store.print(small).unwrap(), "^<30000>");
    assert_eq!(store.atomic_weight(small), Ok(Some(Value::ZERO)));
    assert!(store.print(hot).unwrap().len() < 600_000);
    assert_eq!(store.reduced(hot), Ok(hot));
    assert_eq!(store.temperature(small), Ok(0.into()));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_sum_reads_back(g in any_tree(), h in any_tree()) {
        let store = &mut Store::new();
        let (g, h) = (g.value(store), h.value(store));
        let (sum, negative) = (store.add(g, h).unwrap(), store.negate(g).unwrap());
        for value in [sum, store.tiny(g).unwrap(), store.form(&[g], &[negative]).unwrap()] {
            printed(store, value);
        }
    }
}
