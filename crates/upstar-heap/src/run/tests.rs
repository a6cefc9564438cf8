use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::method::Sliding;
use crate::rarity::Mask;
use crate::testing::{any_rules, values};
use crate::{Period, Theorem};

/// A run that stops storing its values early.
fn shallow(rules: &str, depth: usize, simd: Simd) -> Run {
    Run { depth, ..Run::new(rules.parse().unwrap()).with_simd(simd) }
}

fn stored(rules: &str, last: u64) -> Sequence {
    let mut sequence = Sequence::new(rules.parse().unwrap());
    sequence.extend_to(last, &Limits::new()).unwrap();
    sequence
}

fn resumed(run: &Run, simd: Simd) -> Run {
    let mut resumed = Run::new(run.rules().clone()).with_simd(simd);
    resumed.resume(&run.checkpoint()).unwrap();
    resumed
}

fn claim(search: &PeriodSearch) -> Option<(u64, u64, Option<u64>)> {
    search
        .period
        .map(|Period { preperiod, period, exceptions, .. }| (preperiod, period, exceptions))
}

#[test]
fn a_long_run_has_the_values_of_a_stored_one() {
    let (last, limits) = (40_001, Limits::new());
    for rules in ["0.454", "0.104", "0.106"] {
        let expected = stored(rules, last);
        for simd in Simd::available() {
            let mut run = shallow(rules, LEAST_DEPTH, simd);
            run.extend_to(last, &limits).unwrap();
            assert!(
                run.stored().is_none() && run.values().eq(expected.iter()),
                "{rules} with {simd}"
            );
            for heap in [0, 300, 9_000, 33_333, last - 1, last] {
                let Summary { value, largest, rarity, .. } = run.summary(heap, &limits);
                assert_eq!((value, largest), (expected.get(heap), expected.largest_through(heap)));
                assert_eq!(rarity, expected.rarity(heap), "{rules} through {heap}");
            }
        }
    }
}

#[test]
fn the_recurring_window_proves_the_least_period() {
    for (rules, depth) in [("0.356", LEAST_DEPTH), ("4.064", 2_048)] {
        let mut run = shallow(rules, depth, Simd::best());
        let found = run.find_period(None, &Limits::new());
        let classical = Sequence::new(run.rules().clone()).find_period(None, &Limits::new());
        assert_eq!(claim(&found), claim(&classical), "{rules}");
        let proof = found.period.unwrap().proof.unwrap();
        assert_eq!(proof.theorem, Theorem::RecurringWindow, "{rules}");

        let (heap, expected) = (10_u64.pow(15), stored(rules, classical.checked_to));
        assert_eq!(run.summary(heap, &Limits::new()).value, expected.get(heap));
        assert_eq!(
            run.find_period(Some(proof.window - 1), &Limits::new())
                .period
                .and_then(|period| period.proof),
            None
        );
    }
}

#[test]
fn a_heap_in_doubt_is_settled_from_all_values() {
    let (mut run, limits) = (shallow("0.3564", LEAST_DEPTH, Simd::best()), Limits::new());
    run.extend_to(6_000, &limits).unwrap();
    assert!(run.stored().is_none());
    run.extend_to(7_000, &limits).unwrap();
    assert!(run.values().eq(stored("0.3564", 7_000).iter()));
    assert_eq!((run.stored().is_some(), run.heap_in_doubt()), (true, None));
}

#[test]
fn a_stop_at_a_heap_in_doubt_names_it_and_loses_nothing() {
    let (mut run, limits) = (shallow("0.3564", LEAST_DEPTH, Simd::best()), Limits::new());
    run.extend_to(6_000, &limits).unwrap();
    let Phase::Long(long) = &mut run.phase else { panic!("all values are stored") };
    while long.advance(None, &limits).unwrap().is_none() {}
    let heap = run.last_heap() + 1;
    assert_eq!(run.store_all(&Limits::new().with_timeout(Duration::ZERO)), Err(Stop::Timeout));
    assert_eq!((run.heap_in_doubt(), run.last_heap()), (Some(heap), heap - 1));
    run.extend_to(7_000, &limits).unwrap();
    assert!(run.values().eq(stored("0.3564", 7_000).iter()));
}

#[test]
fn a_resumed_run_equals_an_unbroken_one_on_any_instruction_set() {
    let (limits, sets) = (Limits::new(), Simd::available());
    let mut unbroken = shallow("0.356", LEAST_DEPTH, Simd::best());
    let mut broken = shallow("0.356", LEAST_DEPTH, Simd::best());
    for (turn, last) in [700, 4_096, 4_097, 6_001, 7_400, 7_900].into_iter().enumerate() {
        unbroken.extend_to(last, &limits).unwrap();
        broken.extend_to(last, &limits.clone().with_threads(2)).unwrap();
        assert_eq!(broken.checkpoint(), unbroken.checkpoint(), "at heap {last}");
        broken = resumed(&broken, sets[turn % sets.len()]);
    }
    assert_eq!(broken.find_period(None, &limits), unbroken.find_period(None, &limits));
}

#[test]
fn a_checkpoint_of_the_greatest_depths_resumes() {
    let run = shallow("0.6", 1 << 31, Simd::best());
    assert_eq!(resumed(&run, Simd::best()).depth, 1 << 31);
}

#[test]
fn values_go_on_past_heap_2_to_the_32() {
    let (known, limits) = (stored("0.356", 20_000), Limits::new());
    let (rules, values, rarity) =
        (known.rules(), known.short_values().unwrap(), known.rarity(20_000).unwrap());
    let mask = Mask::new(rules, rarity.mask, rarity.parity).unwrap();
    // Whole periods are left out, so that the same values end just before that heap.
    let (goal, length) = ((1 << 32) + 5_000, values.len() as u64);
    let end = length + ((1 << 32) - length) / 142 * 142;
    let parts = [&values[..LEAST_DEPTH], values];
    let mut sliding =
        Sliding::new((rules, Simd::best()), mask, parts, end, known.largest() as u16).unwrap();
    while sliding.end() < goal {
        assert!(sliding.advance(goal, &limits).unwrap().is_none());
        assert_eq!(
            sliding.latest().last().map(|&value| value.into()),
            known.get(sliding.end() - 1)
        );
    }
}

#[test]
fn checkpoints_of_format_1_resume() {
    let samples = [
        ("0.356", &include_bytes!("../../tests/samples/stored-format-1.checkpoint")[..], 2_000),
        ("0.454", &include_bytes!("../../tests/samples/long-format-1.checkpoint")[..], 20_000),
    ];
    for (rules, bytes, last) in samples {
        let mut run = Run::new(rules.parse().unwrap());
        run.resume(bytes).unwrap();
        assert_eq!((run.last_heap(), run.checkpoint()), (last, bytes.to_vec()));
        run.extend_to(last + 5_000, &Limits::new()).unwrap();
        let expected = stored(rules, last + 5_000);
        for first in [0, 1, last / 2, last + 5_000, last + 9_000] {
            let values = run.values_from(first, &Limits::new()).unwrap();
            assert!(values.eq(expected.iter().skip(first as usize)), "{rules} from {first}");
        }
    }
}

#[test]
fn a_changed_or_foreign_checkpoint_is_refused() {
    let mut run = Run::new("0.6".parse().unwrap());
    run.extend_to(50, &Limits::new()).unwrap();
    let bytes = run.checkpoint();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        assert_eq!(run.resume(&changed), Err(CheckpointError::Damaged));
        assert_eq!(run.resume(&bytes[..place]), Err(CheckpointError::Damaged));
    }
    let other = Run::new("0.7".parse().unwrap()).resume(&bytes);
    assert_eq!(other, Err(CheckpointError::OtherRules("0.6".into())));
}

proptest! {
    #![proptest_config(upstar_base::seeded(100))]

    #[test]
    fn every_method_goes_on_from_a_checkpoint(rules in any_rules(), middle in 0..70u64) {
        let mut run = Run::new(rules.clone());
        run.extend_to(middle, &Limits::new())?;
        let mut run = resumed(&run, Simd::best());
        run.extend_to(90, &Limits::new())?;
        prop_assert_eq!(Vec::from_iter(run.values().take(91)), values(&rules, 90));
    }

    #[test]
    fn a_summary_by_the_period_is_that_of_the_values(rules in any_rules(), last in 0..400u64) {
        let mut run = Run::new(rules.clone());
        run.extend_to(last, &Limits::new())?;
        let expected = stored(&rules.to_string(), last);
        let Summary { heap, value, largest, rarity } = run.summary(last, &Limits::new());
        prop_assert_eq!((heap, value, largest), (last, expected.get(last), expected.largest()));
        prop_assert_eq!(rarity, expected.rarity(last));
    }
}

/// The cells of a grid with columns of this width that hold a heap, and whether that was all.
fn plotted(scatter: Scatter, width: u64, limits: &Limits) -> (BTreeSet<(u64, u64, bool)>, bool) {
    let mut cells = BTreeSet::new();
    let visit = |heap, value, is_rare| _ = cells.insert((heap / width, value, is_rare));
    let is_whole = scatter.visit(width, limits, visit).unwrap();
    (cells, is_whole)
}

#[test]
fn a_plot_shows_the_same_heaps_however_they_are_kept() {
    let (last, limits) = (39_999, Limits::new());
    for rules in ["0.106", "0.77", "0.137", "subtract:2,5"] {
        let (all, mut run) = (stored(rules, last), shallow(rules, LEAST_DEPTH, Simd::best()));
        run.extend_to(last, &limits).unwrap();
        assert!(run.stored().is_none_or(|sequence| sequence.last_heap() < 1000));
        for width in [1, 2000] {
            let expected = plotted(all.scatter(last), width, &limits);
            assert_eq!(plotted(run.scatter(last), width, &limits), expected, "{rules}");
        }
        let rare = plotted(all.scatter(last), 1, &limits).0.iter().filter(|point| point.2).count();
        assert_eq!(rare as u64, all.rarity(last).map_or(0, |rarity| rarity.count));
    }
}

#[test]
fn a_long_run_that_is_stopped_plots_what_it_has_kept() {
    let (last, limits) = (39_999, Limits::new());
    let mut run = shallow("0.106", LEAST_DEPTH, Simd::best());
    run.extend_to(last, &limits).unwrap();
    let (kept, is_whole) =
        plotted(run.scatter(last), 1, &Limits::new().with_timeout(Duration::ZERO));
    let (all, _) = plotted(run.scatter(last), 1, &limits);
    assert!(!is_whole && kept.is_subset(&all));
    assert!(all.iter().filter(|point| point.2).chain(all.last()).all(|point| kept.contains(point)));
}

impl Run {
    fn checkpoint(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_checkpoint(&mut bytes).unwrap();
        bytes
    }
}

#[test]
fn a_checkpoint_that_cannot_be_written_says_why() {
    let error = Run::new("0.77".parse().unwrap()).write_checkpoint(&mut &mut [0; 9][..]);
    assert_eq!(error.unwrap_err().kind(), std::io::ErrorKind::WriteZero);
}
