use std::collections::{HashMap, HashSet};
use std::time::Duration;

use dashu_int::UBig;
use proptest::collection::vec;
use proptest::prelude::*;
use upstar_heap::testing::{any_rules, listed, moves, rules_like};

use super::*;

/// A random game's quotient may be infinite.
const STEPS: u64 = 200_000;

fn quotient(rules: &str, last: u64) -> Quotient {
    let mut quotient = Quotient::new(rules.parse().unwrap());
    quotient.extend_to(last, &Limits::new()).unwrap();
    quotient
}

fn as_far_as_cheap(rules: &HeapRules, last: u64) -> Quotient {
    let mut quotient = Quotient::new(rules.clone());
    quotient.extend_within(last, STEPS, &Limits::new()).unwrap();
    quotient
}

fn is_loss(rules: &HeapRules, mut heaps: Vec<u64>, known: &mut HashMap<Vec<u64>, bool>) -> bool {
    heaps.sort_unstable();
    if let Some(&loses) = known.get(&heaps) {
        return loses;
    }
    let mut options = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        for left in moves(rules, heap as usize) {
            let left = Vec::from_iter(left.iter().map(|&part| part as u64));
            options.push([&heaps[..index], &left, &heaps[index + 1..]].concat());
        }
    }
    let loses =
        !options.is_empty() && !options.into_iter().any(|option| is_loss(rules, option, known));
    known.insert(heaps, loses);
    loses
}

fn steps(quotient: &Quotient) -> Vec<(u64, usize, usize)> {
    quotient.growth().iter().map(|step| (step.heap, step.order, step.losing_count)).collect()
}

/// The figures are those of Plambeck and Siegel, "Misère quotients for impartial games".
#[test]
fn published_quotients_are_found() {
    let kayles = quotient("kayles", u64::MAX);
    let expected =
        [(1, 2, 1), (2, 6, 2), (5, 12, 3), (9, 18, 6), (12, 24, 8), (25, 32, 9), (27, 40, 9)];
    assert_eq!(steps(&kayles), expected);
    assert_eq!(kayles.period(), Some(MapPeriod { preperiod: 71, period: 12, window: 168 }));

    let dawson = quotient("dawson", 32);
    let expected =
        [(24, 144, 23), (26, 176, 28), (29, 360, 65), (30, 520, 89), (31, 552, 93), (32, 638, 109)];
    assert_eq!(steps(&dawson)[4..], expected);
    assert_eq!(dawson.period(), None);

    for (rules, last, order, losing_count) in
        [("0.123", 99, 20, 5), ("0.02", 1, 1, 0), ("nim", 16, 34, 2)]
    {
        let found = quotient(rules, last);
        assert_eq!((found.order(), found.losing_count()), (order, losing_count), "{rules}");
    }
}

#[test]
fn a_presentation_reads_as_in_the_books() {
    let Presentation { generators, relations, words } =
        quotient("nim", 3).presentation(&Limits::new()).unwrap();
    assert_eq!(
        Vec::from_iter(generators.iter().map(|(word, heap)| format!("{word}{heap}"))),
        ["a1", "b2"]
    );
    assert_eq!(Vec::from_iter(relations.iter().map(|(a, b)| format!("{a}={b}"))), ["a²=1", "b³=b"]);
    assert_eq!(
        Vec::from_iter(words.iter().map(Word::to_string)),
        ["1", "a", "b", "ab", "b²", "ab²"]
    );
}

/// The classes of the words of up to `length` letters, under the relations alone.
fn classes_of_words(presentation: &Presentation, length: usize) -> impl Fn(&[usize]) -> usize {
    let letters = presentation.generators.len();
    let exponents = move |word: &Word| {
        let mut exponents = vec![0; letters];
        word.powers().for_each(|(letter, exponent)| exponents[letter] = exponent);
        exponents
    };
    let mut classes = HashMap::new();
    for (class, word) in presentation.words.iter().enumerate() {
        let mut waiting = vec![exponents(word)];
        while let Some(word) = waiting.pop() {
            if word.iter().sum::<usize>() > length {
                continue;
            }
            if let Some(other) = classes.insert(word.clone(), class) {
                assert_eq!(other, class, "a relation is false");
                continue;
            }
            for (from, to) in presentation.relations.iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
                let (from, to) = (exponents(from), exponents(to));
                let rewritten = (0..letters)
                    .map(|letter| Some(word[letter].checked_sub(from[letter])? + to[letter]));
                waiting.extend(rewritten.collect::<Option<Vec<_>>>());
            }
        }
    }
    move |word| classes[word]
}

#[test]
fn the_relations_give_the_whole_table() {
    for (rules, last) in [("kayles", 12), ("0.123", 9), ("dawson", 13), ("0.354", 4), ("0.56", 19)]
    {
        let quotient = quotient(rules, last);
        let presentation = quotient.presentation(&Limits::new()).unwrap();
        let class = classes_of_words(&presentation, 12);
        for (x, word) in quotient.elements().zip(&presentation.words) {
            for (letter, &(_, heap)) in presentation.generators.iter().enumerate() {
                let mut longer = vec![0; presentation.generators.len()];
                word.powers()
                    .chain([(letter, 1)])
                    .for_each(|(letter, times)| longer[letter] += times);
                let product = quotient.product(x, quotient.element(&[heap]).unwrap());
                assert_eq!(class(&longer), product.index(), "{rules}");
            }
        }
    }
}

#[test]
fn a_stop_keeps_the_last_step_and_the_work_goes_on_from_there() {
    let mut kayles = Quotient::new("kayles".parse().unwrap());
    let mut budget = 100;
    while !kayles.extend_within(u64::MAX, budget, &Limits::new()).unwrap() {
        assert_eq!(kayles.order(), quotient("kayles", kayles.last_heap()).order());
        budget *= 3;
    }
    assert_eq!(steps(&kayles), steps(&quotient("kayles", u64::MAX)));

    let mut dawson = quotient("dawson", 13);
    let no_time = Limits::new().with_timeout(Duration::ZERO);
    assert_eq!(dawson.extend_to(33, &no_time), Err(Stop::Timeout));
    assert_eq!(dawson.element(&[33]), None);
}

#[test]
fn a_huge_heap_has_the_winning_moves_of_the_rules() {
    let kayles = quotient("kayles", u64::MAX);
    let huge = UBig::from(10u8).pow(30);
    for (extra, others) in (0..24u8).zip(kayles.elements()) {
        let heap = &huge + extra;
        let sum = |heaps: &[UBig]| {
            heaps
                .iter()
                .fold(others, |x, heap| kayles.product(x, kayles.of_large_heap(heap).unwrap()))
        };
        for left in kayles.winning_moves(&heap, others, 5, &Limits::new()).unwrap() {
            assert!(kayles.rules().allows(&heap, &left) && kayles.is_losing(sum(&left)));
        }
        // This heap has the same element, and all its moves are looked at.
        let like = 1_204 + u64::from(extra);
        let wins = |left: &Vec<u64>| {
            kayles.is_losing(kayles.product(others, kayles.element(left).unwrap()))
        };
        let count = kayles.rules().moves(like).filter(wins).count();
        assert_eq!(
            kayles.winning_moves(&heap, others, 30, &Limits::new()).unwrap().len(),
            count.min(30)
        );
    }
}

#[test]
#[should_panic = "has grown"]
fn an_element_does_not_outlast_a_growth() {
    let mut dawson = quotient("dawson", 3);
    let stale = dawson.element(&[3]).unwrap();
    dawson.extend_to(9, &Limits::new()).unwrap();
    dawson.is_losing(stale);
}

#[test]
fn a_turn_that_failed_is_not_repeated() {
    let (mut dawson, limits) = (Quotient::new("dawson".parse().unwrap()), Limits::new());
    dawson.take_turn(33, 1 << 20, &limits).unwrap();
    // Any work would come to look at the clock.
    let no_time = Limits::new().with_timeout(Duration::ZERO);
    assert_eq!(dawson.take_turn(33, 3 << 20, &no_time), Ok(()));
    assert_eq!(dawson.take_turn(33, 4 << 20, &no_time), Err(Stop::Timeout));
    assert_eq!(dawson.presentation(&no_time), Err(Stop::Timeout));
}

#[test]
fn a_subtraction_set_costs_only_its_members() {
    let mut sparse = Quotient::new("subtract:1,1000000".parse().unwrap());
    assert_eq!(sparse.extend_within(5_000, 1_000_000, &Limits::new()), Ok(true));
}

proptest! {
    #![proptest_config(upstar_base::seeded(80))]

    #[test]
    fn verdicts_agree_with_plain_search(rules in any_rules(), sums in vec(vec(0..11u64, 0..5), 20)) {
        let (quotient, mut known) = (as_far_as_cheap(&rules, 10), HashMap::new());
        for heaps in sums {
            let heaps = Vec::from_iter(heaps.iter().map(|heap| heap % (quotient.last_heap() + 1)));
            let verdict = quotient.is_losing(quotient.element(&heaps).unwrap());
            prop_assert_eq!(verdict, is_loss(&rules, heaps.clone(), &mut known), "{:?}", heaps);
        }
    }

    #[test]
    fn the_witnesses_tell_all_elements_apart(rules in any_rules()) {
        let quotient = as_far_as_cheap(&rules, 20);
        let tests = quotient.witnesses(&Limits::new())?;
        let tests = Vec::from_iter(tests.iter().map(|test| quotient.element(test).unwrap()));
        let row = |x| Vec::from_iter(tests.iter().map(|&y| quotient.is_losing(quotient.product(x, y))));
        prop_assert_eq!(HashSet::<_>::from_iter(quotient.elements().map(row)).len(), quotient.order());
    }

    #[test]
    fn a_period_holds_beyond_its_window(rules in rules_like(r"0\.[0-3]{0,3}[0-7]")) {
        let quotient = as_far_as_cheap(&rules, 60);
        if quotient.period().is_some() {
            let (mut stack, limits) = (LayerStack::new(rules), Limits::new());
            let last = quotient.last_heap() + 20;
            prop_assert!(stack.extend(last as usize, &mut QuotientBudget::new(u64::MAX, None, &limits)).is_ok());
            let map = Vec::from_iter((0..=last).map(|heap| quotient.of_heap(heap).unwrap()));
            prop_assert_eq!(stack.monoid.map, map);
        }
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(32))]

    #[test]
    fn a_list_has_the_quotient_of_its_code(rules in any_rules()) {
        let mut both = [HeapRules::listed(listed(&rules, 5)), rules].map(Quotient::new);
        for quotient in &mut both {
            quotient.extend_within(5, 1 << 22, &Limits::new())?;
        }
        let last = both[0].last_heap().min(both[1].last_heap());
        let [list, code] = both.each_ref().map(|quotient| {
            Vec::from_iter(quotient.growth().iter().filter(|step| step.heap <= last))
        });
        prop_assert_eq!(list, code);
    }
}
