use std::collections::HashMap;

use dashu_int::UBig;
use proptest::prelude::*;
use upstar_base::seeded;

use crate::testing::any_tree;
use crate::{Player, Store, Value};

type ProductMemo = HashMap<[Value; 2], Value>;

fn ordinal_sum_plainly(
    store: &mut Store,
    known: &mut ProductMemo,
    base: Value,
    top: Value,
) -> Value {
    if !known.contains_key(&[base, top]) {
        let sum = store.form_with(|store, player| {
            let [in_base, in_top] = [base, top].map(|game| store.options(game, player).unwrap());
            let in_top = in_top.into_iter().map(|opt| ordinal_sum_plainly(store, known, base, opt));
            in_top.chain(in_base).collect()
        });
        known.insert([base, top], sum);
    }
    known[&[base, top]]
}

fn product_plainly(store: &mut Store, known: &mut ProductMemo, g: Value, h: Value) -> Value {
    if !known.contains_key(&[g, h]) {
        let product = store.form_with(|store, player| {
            let mut options = Vec::new();
            for (in_g, in_h) in [(Player::Left, player), (Player::Right, !player)] {
                for moved_g in store.options(g, in_g).unwrap() {
                    for moved_h in store.options(h, in_h).unwrap() {
                        let terms = [(moved_g, h), (g, moved_h), (moved_g, moved_h)];
                        let [a, b, c] = terms.map(|(g, h)| product_plainly(store, known, g, h));
                        let sum = store.plus(a, b);
                        options.push(store.minus(sum, c));
                    }
                }
            }
            options
        });
        known.insert([g, h], product);
    }
    known[&[g, h]]
}

/// Numbers and nimbers, alone and together, and a few with ups.
fn atoms(store: &mut Store) -> Vec<Value> {
    let numbers = [-48, -36, -16, -6, 0, 4, 8, 16, 26, 32].into_iter();
    let atoms = numbers
        .flat_map(|x| [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (-2, 1)].map(|tail| (x, tail)));
    atoms.map(|(x, (ups, star))| store.atom(x, ups, star)).collect()
}

#[test]
fn the_formulas_for_ordinal_sums_follow_the_definition() {
    let (store, known) = (&mut Store::new(), &mut ProductMemo::new());
    let atoms = atoms(store);
    for &base in &atoms {
        for &top in &atoms {
            let plain = ordinal_sum_plainly(store, known, base, top);
            assert_eq!(store.ordinal_sum(base, top), Ok(plain));
        }
    }
}

#[test]
fn products_follow_the_definition() {
    let (store, known) = (&mut Store::new(), &mut ProductMemo::new());
    let (atoms, early) = (atoms(store), store.born_by(2).unwrap().unwrap());
    let factors = [(-32, 0), (48, 0), (0, 1), (0, 2), (0, 5)].map(|(x, n)| store.atom(x, 0, n));
    for (left, right) in [(&atoms[..], &factors[..]), (&early, &early)] {
        for (&g, &h) in left.iter().flat_map(|g| right.iter().map(move |h| (g, h))) {
            assert_eq!(store.product(g, h), Ok(product_plainly(store, known, g, h)));
        }
    }
}

#[test]
fn a_nim_product_is_the_least_that_is_not_excluded() {
    let (store, mut table) = (&mut Store::new(), [[0usize; 36]; 36]);
    for (a, b) in (0..36).flat_map(|a| (0..36).map(move |b| (a, b))) {
        let mut excluded = [false; 257];
        for (i, j) in (0..a).flat_map(|i| (0..b).map(move |j| (i, j))) {
            excluded[table[i][b] ^ table[a][j] ^ table[i][j]] = true;
        }
        table[a][b] = excluded.iter().position(|is_excluded| !is_excluded).unwrap();
        assert_eq!(store.nim_product(&a.into(), &b.into()), Ok(table[a][b].into()));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn ordinal_sums_follow_the_definition(base in any_tree(), top in any_tree()) {
        let store = &mut Store::new();
        let (base, top) = (base.value(store), top.value(store));
        let plain = ordinal_sum_plainly(store, &mut ProductMemo::new(), base, top);
        prop_assert_eq!(store.ordinal_sum(base, top), Ok(plain));
    }

    #[test]
    fn nimbers_are_a_ring(bytes in prop::array::uniform3(prop::collection::vec(0..=255u8, 0..20))) {
        let (mut store, [a, b, c]) = (Store::new(), bytes.map(|digits| UBig::from_le_bytes(&digits)));
        let mut times = |a: &UBig, b: &UBig| store.nim_product(a, b).unwrap();
        let (ab, ac, bc) = (times(&a, &b), times(&a, &c), times(&b, &c));
        prop_assert_eq!(times(&ab, &c), times(&a, &bc));
        prop_assert_eq!(times(&a, &(b ^ c)), ab ^ ac);
    }

    #[test]
    fn norton_products_are_linear(g in any_tree(), h in 0..22usize, unit in 0..4usize) {
        let store = &mut Store::new();
        let (g, h) = (g.value(store), store.born_by(2).unwrap().unwrap()[h]);
        let (x, ups, star) = [(0, 1, 0), (16, 0, 1), (8, 0, 0), (16, 0, 2)][unit];
        let unit = store.atom(x, ups, star);
        let [g, h, sum] = [g, h, store.plus(g, h)].map(|game| store.norton(game, unit).unwrap());
        prop_assert_eq!(store.plus(g, h), sum);
    }
}
