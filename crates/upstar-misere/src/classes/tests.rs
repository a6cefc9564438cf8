use std::collections::{HashMap, HashSet};
use std::time::Duration;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use upstar_base::seeded;
use upstar_heap::testing::{any_rules, moves};

use super::*;
use crate::bits::Bits;

/// Misère outcomes straight from the definition.
struct Plain(HeapRules, HashMap<Vec<u64>, bool>);

impl Plain {
    fn is_loss(&mut self, mut heaps: Vec<u64>) -> bool {
        heaps.sort_unstable();
        if let Some(&known) = self.1.get(&heaps) {
            return known;
        }
        let mut options = Vec::new();
        for (place, &heap) in heaps.iter().enumerate() {
            for left in moves(&self.0, heap as usize) {
                let left: Vec<u64> = left.into_iter().map(|part| part as u64).collect();
                options.push([&heaps[..place], &left, &heaps[place + 1..]].concat());
            }
        }
        let is_loss = !options.is_empty() && options.into_iter().all(|sum| !self.is_loss(sum));
        self.1.insert(heaps, is_loss);
        is_loss
    }

    fn matrix(&mut self, universe: Universe) -> Matrix {
        let mut names = sums(universe.heaps, universe.parts);
        names.sort_by_key(Vec::len);
        let mut tests = sums(universe.heaps, universe.test_parts);
        let mut losses = |sum: &Vec<u64>, others: &[Vec<u64>]| {
            let is_loss = |&other: &usize| self.is_loss([&sum[..], &others[other]].concat());
            Bits::new(others.len(), (0..others.len()).filter(is_loss))
        };
        let (mut rows, mut columns) = (HashSet::new(), HashSet::new());
        names.retain(|name| rows.insert(losses(name, &tests)));
        tests.retain(|test| columns.insert(losses(test, &names)));
        let columns = tests.iter().map(|test| losses(test, &names)).collect();
        Matrix { names, tests, columns }
    }
}

/// The ascending lists of up to `parts` heaps, in lexicographic order.
fn sums(heaps: u64, parts: u64) -> Vec<Vec<u64>> {
    let mut all = vec![Vec::new()];
    for sum in if parts > 0 { sums(heaps, parts - 1) } else { Vec::new() } {
        let least = sum.last().copied().unwrap_or(1);
        all.extend((least..=heaps).map(|heap| [&sum[..], &[heap]].concat()));
    }
    all.sort();
    all
}

fn classifier(rules: &str) -> Classifier {
    Classifier::new(rules.parse().unwrap())
}

fn of_four(heaps: u64) -> Universe {
    Universe::new(heaps, 4, 4).unwrap()
}

fn classes(rules: &str, heaps: u64) -> Classes {
    classifier(rules).classes(of_four(heaps), &Limits::new()).unwrap()
}

fn spelt<'a>(sums: impl IntoIterator<Item = &'a Vec<u64>>) -> String {
    let digits = |sum: &Vec<u64>| sum.iter().map(u64::to_string).collect::<String>();
    sums.into_iter().map(digits).collect::<Vec<_>>().join(",")
}

#[test]
fn dawsons_chess_has_twelve_classes_to_heap_nine() {
    let dawson = classes("0.137", 9);
    assert_eq!(spelt(dawson.names()), ",1,3,5,9,19,33,35,39,59,333,335");
    let greedy = dawson.greedy().iter().map(|&test| &dawson.tests()[test]);
    assert_eq!(spelt(greedy), ",1,1333,1133,1135,1119,1149");
    for &test in dawson.greedy() {
        assert_eq!((0..12).filter(|&class| dawson.is_loss(class, test)).count(), 3);
    }
    assert_eq!((dawson.entropy_floor(), dawson.quotient_order()), (5, Some(12)));
}

#[test]
#[should_panic = "another game"]
fn a_key_needs_the_classes_of_its_own_game() {
    let mut kayles = Classifier::new("kayles".parse().unwrap());
    kayles.key(&[2], &classes("0.137", 3), &Limits::new()).unwrap();
}

#[test]
fn witness_sets_have_their_known_sizes() {
    for (rules, heaps, sizes) in [
        ("0.137", 9, [12, 4, 7, 7]),
        ("kayles", 7, [12, 4, 9, 8]),
        ("kayles", 9, [18, 5, 9, 9]),
        ("nim", 9, [18, 5, 16, 16]),
    ] {
        let found = classes(rules, heaps);
        let minimum = found.minimum(10_000_000, &Limits::new());
        assert!(minimum.is_exact(), "{rules}");
        assert_eq!(
            [found.names().len(), found.floor(), found.greedy().len(), minimum.tests.len()],
            sizes
        );
    }
}

#[test]
fn staircases_have_their_known_steps() {
    for (rules, counts) in [
        ("0.137", &[2, 2, 6, 6, 6, 6, 6, 6, 12, 12, 12, 12, 24, 24, 24][..]),
        ("kayles", &[2, 6, 6, 6, 12, 12, 12, 12, 18, 18, 18, 24, 24, 24]),
    ] {
        let mut classifier = classifier(rules);
        for (heaps, &count) in (1..).zip(counts) {
            assert_eq!(classifier.count(of_four(heaps), &Limits::new()), Ok(count));
        }
    }
}

#[test]
fn a_witness_set_certifies_only_its_own_universe() {
    let limits = Limits::new();
    for (rules, separated) in [("0.137", 7), ("kayles", 14)] {
        let (large, small) = (classes(rules, 9), classes(rules, 7));
        assert_eq!(classifier(rules).separated(&large, &small, &limits), Ok(separated));
    }
    for (heaps, count) in [(9, 12), (13, 19)] {
        let short_tests = Universe::new(heaps, 4, 2).unwrap();
        assert_eq!(classifier("0.137").count(short_tests, &limits), Ok(count));
    }
}

#[test]
fn a_stopped_minimum_keeps_the_greedy_set_and_the_floor() {
    let kayles = classes("kayles", 7);
    let late = Limits::new().with_timeout(Duration::ZERO);
    for (steps, limits, stop) in [(0, Limits::new(), None), (u64::MAX, late, Some(Stop::Timeout))] {
        let Minimum { tests, at_least, stopped } = kayles.minimum(steps, &limits);
        assert_eq!((tests.len(), stopped), (9, stop));
        assert!((kayles.entropy_floor()..=8).contains(&at_least));
    }
}

#[test]
fn the_minimum_of_nim_takes_few_steps() {
    let nim = classifier("nim").classes(Universe::new(16, 2, 2).unwrap(), &Limits::new()).unwrap();
    let minimum = nim.minimum(100_000, &Limits::new());
    assert_eq!((nim.names().len(), minimum.at_least, minimum.tests.len()), (34, 32, 32));
}

#[test]
fn a_huge_universe_is_refused() {
    assert_eq!(Universe::new(u64::MAX, 1, 1), Err(UniverseError::Heap));
    assert_eq!(Universe::new(1, 1, u64::MAX), Err(UniverseError::Parts));
    assert_eq!(Universe::new(1000, 64, 0), Err(UniverseError::Size));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_matrix_is_that_of_the_definition(
        rules in any_rules(), heaps in 0..7u64, parts in 0..4u64, test_parts in 0..3u64,
    ) {
        let universe = Universe::new(heaps, parts, test_parts).unwrap();
        prop_assert_eq!(universe.position_count(), sums(heaps, parts).len() as u64);
        let expected = Plain(rules.clone(), HashMap::new()).matrix(universe);
        for mut oracle in [Oracle::searching(rules.clone()), Oracle::new(rules)] {
            prop_assert_eq!(&Matrix::new(universe, &mut oracle, &Limits::new()).unwrap(), &expected);
        }
    }

    #[test]
    fn a_search_that_ends_in_a_quotient_is_right(
        rules in any_rules(), covered in 0..5u64, position in vec(0..10u64, 0..4),
    ) {
        let (mut oracle, limits) = (Oracle::searching(rules.clone()), Limits::new());
        oracle.quotient.extend_within(covered, 100_000, &limits).unwrap();
        oracle.prepare(9, 0, &limits).unwrap();
        let found = oracle.is_loss(&position, &limits).unwrap();
        prop_assert_eq!(found, Plain(rules, HashMap::new()).is_loss(position));
    }

    #[test]
    fn the_minimum_is_the_least_of_all_sets(
        rows in btree_set((0..1024usize, 0..1024usize).prop_map(|(a, b)| a & b), 1..24),
        steps in 0..40_000u64,
    ) {
        let rows = Vec::from_iter(rows);
        let column = |test: usize| Bits::new(rows.len(), (0..rows.len()).filter(|&c| rows[c] >> test & 1 == 1));
        let (names, tests) = (vec![Vec::new(); rows.len()], vec![Vec::new(); 10]);
        let matrix = Matrix { names, tests, columns: (0..10).map(column).collect() };
        let separates = |set: &usize| {
            (0..rows.len()).all(|a| (0..a).all(|b| (rows[a] ^ rows[b]) & set != 0))
        };
        let least = (0..1024).filter(separates).map(usize::count_ones).min().unwrap() as usize;

        // All the tests are a poorer start than the greedy ones, and leave more to the search.
        let classes = Classes { rules: "nim".parse().unwrap(), matrix, greedy: (0..10).collect(), quotient_order: None };
        for steps in [steps, u64::MAX] {
            let minimum = classes.minimum(steps, &Limits::new());
            prop_assert!(separates(&minimum.tests.iter().map(|test| 1 << test).sum()));
            prop_assert!(minimum.at_least <= least);
            prop_assert!(minimum.is_exact() || steps < u64::MAX);
        }
    }
}
