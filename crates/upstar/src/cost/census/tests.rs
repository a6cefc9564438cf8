use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use upstar_base::seeded;
use upstar_value::{Player, Store, Value};

use super::*;
use crate::lang::Calculator;

/// A form as nested sets, with nothing shared or remembered.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Plain([BTreeSet<Plain>; 2]);

impl Plain {
    fn of(store: &mut Store, value: Value) -> Self {
        Self(Player::BOTH.map(|player| {
            let options = store.options(value, player).unwrap();
            options.into_iter().map(|option| Self::of(store, option)).collect()
        }))
    }

    fn minus(&self, other: &Self) -> Self {
        Self(Player::BOTH.map(|player| {
            let here = self.0[player].iter().map(|option| option.minus(other));
            here.chain(other.0[!player].iter().map(|option| self.minus(option))).collect()
        }))
    }

    fn subpositions(&self) -> BTreeSet<&Self> {
        self.0.iter().flatten().flat_map(Self::subpositions).chain([self]).collect()
    }

    fn cost(&self) -> TextbookCost {
        let [left, right] = &self.0;
        let mut games = Vec::new();
        for side in [left, right] {
            for a in side {
                games.extend(side.iter().filter(|b| a != *b).map(|b| a.minus(b)));
            }
        }
        games.extend(left.iter().flat_map(|option| &option.0[1]).map(|x| self.minus(x)));
        games.extend(right.iter().flat_map(|option| &option.0[0]).map(|x| x.minus(self)));
        let differences = BTreeSet::from_iter(&games);
        TextbookCost {
            decide: self.subpositions().len() as u64,
            reduce: differences.iter().map(|game| game.subpositions().len() as u64).sum(),
            differences: differences.len() as u64,
            comparisons: games.len() as u64,
        }
    }
}

fn pool(list: &str) -> Pool {
    Calculator::new().pool(list, &Limits::new()).unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn costs_agree_with_the_definition(seed: u64, width in 0..6usize) {
        let (pool, limits) = (pool("[0, 1, -1, *, 2, -1/2, ^, *2, +-1, 1*, {1|0,*}]"), Limits::new());
        let (mut store, values) = pool.fresh_store(&limits).unwrap();
        let (forms, ids) = pool.forms(&limits).unwrap();
        let mut textbook = Textbook::new(&forms, &ids);
        for choice in choices::drawn(2 * ids.len(), Some(width), seed).take(4) {
            let sides = choice.sides(&values);
            let plain = Plain(sides.map(|side| side.iter().map(|&v| Plain::of(&mut store, v)).collect()));
            prop_assert_eq!(textbook.cost(&choice, &limits), Ok(plain.cost()));
        }
    }
}

#[test]
fn known_totals() {
    for (list, known) in [
        ("[0, 1, -1, *, 1 - 1]", [256, 22, 1087, 4396, 1328, 2048, 9]),
        ("[0, 1, -1, 2]", [256, 19, 1135, 6194, 1490, 1920, 12]),
    ] {
        let census = pool(list).census(None, None, &Limits::new()).unwrap();
        let Totals { forms, values, decide, reduce, differences, comparisons, free, .. } =
            census.totals;
        assert_eq!([forms, values, decide, reduce, differences, comparisons, free], known);
        for (width, totals) in census.by_width {
            let alone = pool(list).census(Some(width), None, &Limits::new()).unwrap();
            assert_eq!(alone.population, totals.forms.into());
            let textbook = |totals| Totals { engine_comparisons: 0, engine_steps: 0, ..totals };
            assert_eq!(textbook(alone.totals), textbook(totals));
        }
    }
}

#[test]
fn a_sample_depends_on_its_seed_alone() {
    let census = |seed, threads| {
        let limits = Limits::new().with_threads(threads);
        let sample = Some(Sample { size: 300, seed });
        Pool::born_by(2, &limits).unwrap().census(Some(6), sample, &limits).unwrap()
    };
    assert_eq!(census(1, 1), census(1, 3));
    assert_ne!(census(1, 1), census(2, 1));
}

#[test]
fn draws_are_uniform() {
    for width in [None, Some(0), Some(2), Some(4)] {
        let mut times: HashMap<_, _> = choices::all(4, width).map(|choice| (choice, 0)).collect();
        for choice in choices::drawn(4, width, 7).take(1000 * times.len()) {
            *times.get_mut(&choice).unwrap() += 1;
        }
        assert!(times.values().all(|times| (880..1120).contains(times)), "{times:?}");
    }
}

#[test]
fn a_deep_pool_fits_the_stack() {
    let limits = Limits::new();
    let (mut forms, ids) = pool("[1000, *]").forms(&limits).unwrap();
    let difference = forms.difference(ids[1], ids[0], &limits).unwrap();
    assert_eq!(forms.size(difference, &limits), Ok(2 * 1001));
}
