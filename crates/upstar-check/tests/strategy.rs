//! Strategy certificates, written by hand.

use serde_json::{Value, json};
use upstar_check::{Certificate, Failure, Monitor, Unlimited};

const SAMPLE: &str = include_str!("samples/strategy-format-1.json");

fn verdict(certificate: &Value) -> Result<(), Failure> {
    Certificate::from_json(&certificate.to_string()).unwrap().verify(&mut Unlimited)
}

fn changed(key: &str, value: Value) -> Value {
    let mut certificate: Value = serde_json::from_str(SAMPLE).unwrap();
    *certificate.pointer_mut(key).unwrap() = value;
    certificate
}

#[track_caller]
fn assert_rejected(certificate: &Value, reason: &str) {
    let failure = verdict(certificate).unwrap_err().to_string();
    assert!(failure.contains(reason), "{failure}");
}

#[test]
fn the_sample_stays_valid_and_writes_back() {
    let certificate = Certificate::from_json(SAMPLE).unwrap();
    assert_eq!(certificate.verify(&mut Unlimited), Ok(()));
    assert_eq!(certificate.to_json(), SAMPLE.trim_end());
}

#[test]
fn each_fault_is_named_with_its_position() {
    let faults = [
        (
            "/positions/0/either",
            json!(3),
            "illegal move: Left cannot go from heaps of 0.[3] at [1 2]",
        ),
        ("/positions/2/either", json!(null), "no move is given for Left in heaps of 0.[3] at [1]"),
        ("/positions/2/either", json!(99), "missing reply"),
        ("/positions/0/either", json!(2), "wrong winner: Left has no move, and so loses"),
        ("/misere", json!(true), "wrong winner: Right has no move, and so wins"),
        ("/right", json!("loss"), "missing reply"),
        ("/left", json!("draw"), "missing reply"),
        ("/positions/3/at", json!(["1"]), "stored twice"),
        ("/positions/3/at", json!([]), "one text for each part"),
        ("/positions", json!([]), "no position"),
        ("/positions/0/at/0", json!("99999999999999"), "not a list of heaps"),
        ("/parts/0/game", json!("cram"), "not a board"),
    ];
    for (key, value, reason) in faults {
        assert_rejected(&changed(key, value), reason);
    }
}

#[test]
fn going_round_a_cycle_is_a_draw_and_no_win() {
    let mut certificate = json!({
        "format": 1, "kind": "strategy", "misere": false, "left": "draw",
        "parts": [{"game": {"graph": [["a", "b", null], ["b", "a", null]]}}],
        "positions": [{"at": ["a"], "either": 1}, {"at": ["b"], "either": 0}],
    });
    assert_eq!(verdict(&certificate), Ok(()));
    for fate in ["win", "loss"] {
        certificate["left"] = json!(fate);
        assert_rejected(&certificate, "play can return for ever");
    }
    certificate["left"] = json!(null);
    assert_rejected(&certificate, "nothing is claimed");
}

#[test]
fn a_negative_exchanges_the_players() {
    let mut certificate = json!({
        "format": 1, "kind": "strategy", "misere": false, "left": "win", "right": "loss",
        "parts": [{"game": "domineering"}],
        "positions": [{"at": [".|."], "left": 1}, {"at": ["#|#"]}],
    });
    assert_eq!(verdict(&certificate), Ok(()));
    certificate["parts"][0]["negative"] = json!(true);
    assert_rejected(&certificate, "wrong winner");
}

#[test]
fn the_monitor_stops_a_heap_with_countless_moves() {
    struct Impatient(u32);
    impl Monitor for Impatient {
        fn progress(&mut self, _: u64, _: u64) -> bool {
            self.0 += 1;
            self.0 < 5
        }
        fn allocate(&mut self, _: u64) -> bool {
            true
        }
    }
    let mut certificate = changed("/parts/0/game/heaps", json!("0.[F]"));
    certificate["positions"][0]["at"][0] = json!("1000000");
    let certificate = Certificate::from_json(&certificate.to_string()).unwrap();
    assert_eq!(certificate.verify(&mut Impatient(0)), Err(Failure::Stopped));
}
