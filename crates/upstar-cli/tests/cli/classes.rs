use serde_json::json;

use crate::run::{Run, upstar};

fn classes(line: &str) -> Run {
    upstar(&["classes"].into_iter().chain(line.split(' ')).collect::<Vec<_>>())
}

fn classify(position: &str, flags: &[&str]) -> Run {
    let args = ["classes", "dawson", "--heaps", "7", "--parts", "4", "--classify", position];
    upstar(&[&args, flags].concat())
}

#[test]
fn the_json_has_the_witnesses_and_the_whole_matrix() {
    let run = classes("0.137 --heaps 9 --parts 4 --witnesses-from 7 --json").exits(0).has(json!({
        "positions": 715, "classes": 12, "floor": 4, "entropy_floor": 5, "greedy_size": 7,
        "minimum_size": 7, "quotient_order": 12, "matches_quotient": true, "stopped": null,
        "greedy": [[], [1], [1, 3, 3, 3], [1, 1, 3, 3], [1, 1, 3, 5], [1, 1, 1, 9], [1, 1, 4, 9]],
    }));
    let report = run.object();
    assert_eq!(report["witnesses_from"]["separates"], 7);
    assert_eq!(report["matrix"]["names"][5], json!([1, 9]));
    let rows = report["matrix"]["rows"].as_array().unwrap();
    assert_eq!((rows.len(), rows[0].as_str().unwrap().len()), (12, 12));
}

#[test]
fn short_tests_fall_short_of_the_quotient() {
    classes("0.137 --heaps 13 --parts 4 --test-parts 2")
        .exits(0)
        .prints("19 misère classes")
        .prints("fall short of the true quotient of heaps up to 13, which has 24");
}

#[test]
fn a_sum_is_read_in_any_spelling() {
    for position in ["3+5+7", "7,3,5", " 3 5  7", "3 + 5, 0 + 7"] {
        classify(position, &[]).exits(0).prints("3+5+7 has the key").prints("so it is in class");
    }
    for position in ["", "3+", "3++5", "-3", "3+x", "3+é"] {
        classify(position, &[]).exits(2).complains("expected the size of a heap");
    }
    classify("99999999999999999999999", &[]).exits(2).complains("at most 1000 counters");
}

#[test]
fn a_position_outside_the_universe_is_not_given_a_class() {
    classify("1+1+1+1+1", &[]).exits(0).prints("as class 1 does").prints("outside this universe");
    let report = classify("9", &["--json"]).exits(0).object();
    assert_eq!(report["classify"]["in_universe"], false);
}

#[test]
fn the_staircase_marks_the_first_wild_heap() {
    let report = classes("kayles --heaps 5 --parts 4 --staircase --json").exits(0).object();
    let stairs = report["staircase"].as_array().unwrap();
    let column = |key| json!(Vec::from_iter(stairs.iter().map(|stair| &stair[key])));
    assert_eq!(column("classes"), json!([2, 6, 6, 6, 12]));
    assert_eq!(column("tame"), json!([true, true, true, true, false]));
}

#[test]
fn too_little_effort_leaves_bounds() {
    let line = "kayles --heaps 7 --parts 4 --effort 0";
    classes(line).exits(3).prints("to 9. Raise --effort");
    let unknown = json!({"classes": 12, "minimum": null, "minimum_size": null, "stopped": null});
    classes(&format!("{line} --json")).exits(3).has(unknown);
}

#[test]
fn a_stop_before_the_classes_leaves_them_null() {
    let run = classes("0.6 --heaps 100 --parts 3 --timeout 0 --json").exits(3);
    run.has(json!({"positions": 176_851, "classes": null, "stopped": "timeout"}));
}

#[test]
fn a_wide_matrix_fits_the_screen() {
    let text = classes("nim --heaps 17 --parts 2 --matrix").exits(0).stdout;
    assert!(text.matches("class |").count() > 1, "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
}

#[test]
fn bad_bounds_are_refused() {
    for (bounds, cause) in [
        ("--heaps 1e15 --parts 1", "at most 1000 counters"),
        ("--heaps 1 --parts 1e15", "at most 64 heaps"),
        ("--heaps 500 --parts 1 --test-parts 9", "10 million"),
        ("--heaps 5 --parts 2 --witnesses-from 6", "larger than --heaps"),
    ] {
        classes(&format!("nim {bounds}")).exits(2).complains(cause);
    }
}

#[test]
fn a_stop_leaves_the_cheap_genera() {
    let run = classes("0.07 --heaps 99 --parts 3 --staircase --timeout 1s --misere --json");
    assert_eq!(run.exits(3).object()["staircase"][1]["genus"], "1^031");
}
