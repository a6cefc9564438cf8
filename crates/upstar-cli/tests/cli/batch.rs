//! `upstar batch`.

use std::fs;

use serde_json::{Value, json};

use crate::run::{Folder, Run};

const GOOD: &str =
    "{version 1.7}\n/* rows */ [kayles] 4\n\t7\n{N 3,\nB win}\n[domineering] (..|\n..) {W win}";
const SLOW: &str =
    "[impartial domineering] ...........|...........|...........|...........|..........# {N 0}";

fn batch(body: &str, flags: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write("a.test", format!("{{version 1.7}}\n{body}"));
    folder.run(&[&["batch", "a.test"], flags].concat())
}

/// Passed, failed, unfinished and unchecked.
fn counts(run: &Run) -> [u64; 4] {
    let summary = run.objects().pop().unwrap();
    ["passed", "failed", "unfinished", "unchecked"].map(|key| summary[key].as_u64().unwrap())
}

fn without_times(run: &Run) -> Vec<Value> {
    let mut objects = run.objects();
    objects.iter_mut().for_each(|object| object["seconds"] = Value::Null);
    objects
}

#[test]
fn each_case_is_an_object_whatever_the_line_endings() {
    let folder = Folder::new();
    folder.write("a.test", GOOD);
    let plain = without_times(&folder.run(&["batch", "a.test", "--json"]).exits(0));
    let second = json!({
        "file": "a.test", "line": 5, "label": "rows", "position": "kayles(\"4\") + kayles(\"7\")",
        "command": "B", "expected": "win", "answer": "win", "status": "passed", "nodes": 0, "seconds": null,
    });
    assert_eq!((plain.len(), &plain[1]), (4, &second));
    folder.write("a.test", format!("\u{feff}{}\r\n", GOOD.replace('\n', "\r\n")));
    assert_eq!(without_times(&folder.run(&["batch", "a.test", "--json"]).exits(0)), plain);
}

#[test]
fn a_wrong_expectation_exits_1() {
    let run = batch("[nimber] 3 {N 2, B win}", &[]).exits(1);
    run.prints("a.test:2: failed: N: expected 2, found 3").prints("1 passed, 1 failed");
}

#[test]
fn a_case_that_expects_nothing_shows_its_answer() {
    batch("[nimber] 3 {winning moves N}", &[]).exits(0).prints("winning moves N *0");
    assert_eq!(counts(&batch("[nimber] 3 {N}", &["--json"])), [0, 0, 0, 1]);
}

#[test]
fn an_unfinished_case_is_not_passed() {
    let flags = ["--case-timeout", "200ms", "--json"];
    assert_eq!(counts(&batch(&format!("{SLOW} .. {{N 1}}"), &flags).exits(3)), [1, 0, 1, 0]);
    assert_eq!(counts(&batch(&format!("{SLOW} .. {{N 2}}"), &flags).exits(1)), [0, 1, 1, 0]);
}

#[test]
fn the_timeout_ends_the_run_with_a_summary() {
    let run = batch(&format!("{SLOW} .. {{N 1}}"), &["--timeout", "200ms", "--json"]).exits(3);
    assert_eq!(counts(&run), [0, 0, 2, 0]);
    assert_eq!(run.objects().pop().unwrap()["stopped"], "timeout");
}

#[test]
fn a_malformed_file_names_its_line() {
    let body = "[nimber] 1 {N 1}\n[domineering]\n..|.é {B}";
    batch(body, &[]).exits(2).complains("a.test:4:5").prints("0 passed");
    let error = batch(body, &["--json"]).exits(2).objects().remove(0);
    assert_eq!((&error["file"], &error["line"]), (&json!("a.test"), &json!(4)));
    for body in ["{B,\r\n}", "/* open", "{winning moves"] {
        batch(body, &[]).exits(2).complains("a.test:");
    }
}

#[test]
fn folders_are_searched_in_order() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("all/b")).unwrap();
    folder.run(&["batch", "all"]).exits(2).complains("no test file");
    for name in ["all/c.test", "all/b/z.test", "all/a.test", "all/notes.txt"] {
        folder.write(name, "{version 1.7} {B loss}");
    }
    let objects = folder.run(&["batch", "all", "--json"]).exits(0).objects();
    let files = objects.iter().filter_map(|row| Some(row["file"].as_str()?.replace('\\', "/")));
    assert_eq!(files.collect::<Vec<_>>(), ["all/a.test", "all/b/z.test", "all/c.test"]);
    folder.write("empty.test", "");
    let run = folder.run(&["batch", "none.test", "empty.test", "all"]).exits(2);
    run.complains("cannot read none.test").complains("version").prints("3 passed");
}

#[test]
fn a_game_after_the_last_block_gets_a_warning() {
    batch("[kayles] 4 {N 1}\n5 6", &[]).exits(0).complains("a.test:3: no block follows");
    assert_eq!(batch("[kayles] 4 {N 1} 5 {}", &[]).exits(0).stderr, "");
}

#[test]
fn an_odd_version_gets_a_warning() {
    let folder = Folder::new();
    for version in ["version 1.6", "version 2.0-beta", "version v1.7", "version"] {
        folder.write("a.test", format!("{{{version}}} [kayles] 4 {{N 1}} 5\n{{{version}}}"));
        let run = folder.run(&["batch", "a.test"]).exits(0).prints("1 passed");
        run.complains("a.test:1: this is not version 1.7").complains("a.test:2: this is not");
    }
}

#[test]
fn a_stop_while_reading_is_not_success() {
    batch("[kayles] 4 {N 1}", &["--timeout", "0"]).exits(3);
}
