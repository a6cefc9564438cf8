use proptest::prelude::*;

use super::*;
use crate::testing::{self, any_rules, rules_like};

fn computed(rules: &HeapRules, last: usize, simd: Simd, threads: usize) -> Sequence {
    let mut sequence = Sequence::new(rules.clone()).with_simd(simd);
    sequence.extend_to(last as u64, &Limits::new().with_threads(threads)).unwrap();
    sequence
}

/// Every instruction set, alone and with threads, gives these values.
fn assert_all_kernels_give(rules: &HeapRules, expected: &[u64]) {
    for simd in Simd::available() {
        for threads in [1, 3] {
            let sequence = computed(rules, expected.len() - 1, simd, threads);
            let wrong = sequence.iter().zip(expected).position(|(got, &wanted)| got != wanted);
            assert_eq!(wrong, None, "{rules} with {simd} on {threads} threads");
            assert_eq!(sequence.iter().len(), expected.len());
            assert_eq!(Some(sequence.largest()), expected.iter().copied().max());
        }
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(150))]

    #[test]
    fn all_rules_follow_the_mex_rule(rules in any_rules()) {
        assert_all_kernels_give(&rules, &testing::values(&rules, 150));
    }

    #[test]
    fn a_proved_period_is_least_and_goes_on(rules in any_rules()) {
        let search = Sequence::new(rules.clone()).find_period(Some(60), &Limits::new());
        if let Some(period @ Period { proof: Some(proof), .. }) = search.period {
            let values = testing::values(&rules, 150);
            let (s, p) = (period.preperiod as usize, period.period as usize);
            let holds = |s: usize, p: usize| {
                let saltus = values[s + p].wrapping_sub(values[s]);
                (s..values.len() - p).all(|n| values[n + p].wrapping_sub(values[n]) == saltus)
            };
            prop_assert!(holds(s, p) && values[s + p] == values[s] + period.saltus);
            prop_assert!((1..p).all(|shorter| !holds(s, shorter)) && (s == 0 || !holds(s - 1, p)));

            let proved_by = |limit| {
                let search = Sequence::new(rules.clone()).find_period(Some(limit), &Limits::new());
                search.period.is_some_and(|period| period.proof.is_some())
            };
            prop_assert!(proved_by(proof.window) && !proved_by(proof.window - 1));
        }
    }

    #[test]
    fn moves_to_a_value_are_all_found(rules in any_rules(), heap in 0..140usize, target in 0..5u64) {
        let values = testing::values(&rules, heap);
        let mut expected = testing::moves(&rules, heap);
        expected.retain(|parts| parts.iter().fold(0, |sum, &part| sum ^ values[part]) == target);
        let expected: Vec<Vec<UBig>> =
            expected.into_iter().map(|parts| parts.into_iter().map(UBig::from).collect()).collect();
        let found = Sequence::new(rules).moves_to(&heap.into(), &target.into(), usize::MAX, &Limits::new());
        prop_assert_eq!(found, Ok(expected));
    }

    #[test]
    fn a_huge_heap_has_a_move_to_each_smaller_value(rules in any_rules(), offset in 0..100u8) {
        let (mut sequence, limits) = (Sequence::new(rules.clone()), Limits::new());
        if sequence.find_period(Some(200), &limits).period.is_some_and(|p| p.proof.is_some()) {
            let heap = UBig::from(10u8).pow(30) + offset;
            let value = sequence.value(&heap, &limits).unwrap();
            prop_assert_eq!(sequence.moves_to(&heap, &value, 1, &limits), Ok(vec![]));
            for target in (0..4u8).map(UBig::from).filter(|target| *target < value) {
                let parts = sequence.moves_to(&heap, &target, 1, &limits).unwrap().remove(0);
                let taken = parts.iter().fold(heap.clone(), |left, part| left - part);
                // Every tail here repeats after 6 digits, from place 20 at the latest.
                let taken = u64::try_from(&taken).unwrap_or_else(|_| 60 + taken % 6u64);
                prop_assert!(rules.digit(taken).leaves(parts.len()));
                let sum = parts.iter().map(|part| sequence.value(part, &limits).unwrap());
                prop_assert_eq!(sum.fold(UBig::ZERO, |sum, value| sum ^ value), target);
            }
        }
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(20))]

    #[test]
    fn octal_codes_follow_the_mex_rule(rules in rules_like(r"[04]\.[0-7]{0,3}[4-7][0-3]?")) {
        assert_all_kernels_give(&rules, &testing::values(&rules, 4000));
    }
}

/// 0.6 has its last rare heap at 20,627, and those of the next three come after long quiets. The
/// others mix parity into the mask, have no good mask, or split unequally.
#[test]
fn long_sequences_follow_the_mex_rule() {
    let late = [("0.6", 21_000), ("0.14", 9000), ("0.376", 9000), ("0.16", 14_500)];
    let others =
        [("0.106", 5000), ("0.127", 5000), ("0.007", 9000), ("0.76", 5000), ("grundy", 9000)];
    for (code, last) in late.into_iter().chain(others) {
        let rules = code.parse().unwrap();
        assert_all_kernels_give(&rules, &testing::values(&rules, last));
    }
}

#[test]
fn large_values_follow_the_mex_rule() {
    for code in ["0.[7]", "0.7777777777777777777777777777777777774", "0.3[34]"] {
        let rules = code.parse().unwrap();
        let values: Vec<u64> = computed(&rules, 14_000, Simd::best(), 1).iter().collect();
        assert_eq!(values[14_000], testing::next_value(&rules, &values[..14_000]), "{code}");
        for simd in Simd::available().into_iter().filter(|&simd| simd != Simd::best()) {
            assert!(computed(&rules, 14_000, simd, 3).iter().eq(values.iter().copied()), "{code}");
        }
    }
}

#[test]
fn values_have_no_ceiling() {
    for (code, last) in [("nim", 70_000), ("0.[31]", 1), ("0.2[3]", 69_999)] {
        let sequence = computed(&code.parse().unwrap(), 70_000, Simd::best(), 1);
        assert!(sequence.largest() >= last, "{code}");
    }
}

#[test]
fn a_stopped_sequence_goes_on_as_if_unbroken() {
    let rules: HeapRules = "0.14".parse().unwrap();
    let mut sequence = Sequence::new(rules.clone());
    let mut micros = 0;
    while sequence
        .extend_to(60_000, &Limits::new().with_timeout(std::time::Duration::from_micros(micros)))
        .is_err()
    {
        micros += 50;
    }
    assert!(micros > 0 && sequence.iter().eq(computed(&rules, 60_000, Simd::best(), 1).iter()));
}
