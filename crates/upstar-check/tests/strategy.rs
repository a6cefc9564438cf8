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
            "illegal move: Left cannot go from Nim 1, 2 to Nim with no heap",
        ),
        ("/positions/2/either", json!(null), "no move is given for Left in Nim 1"),
        ("/positions/2/either", json!(99), "position 2 moves to 99, but the last is 3"),
        ("/positions/1/at/0", json!("1,1"), "position 1: \"1,1\" is not a list of heaps"),
        ("/positions/0/at/0", json!("2 1"), "ascending"),
        ("/parts", json!([]), "no game"),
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
        "parts": [{"game": {"graph": {"vertices": ["a", "b"], "arcs": [["a", "b", null], ["b", "a", null]]}}}],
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

#[test]
fn a_position_must_be_a_vertex_of_the_graph() {
    let mut certificate = json!({
        "format": 1, "kind": "strategy", "misere": false, "left": "loss",
        "parts": [{"game": {"graph": {"vertices": ["a", "b", "c"], "arcs": [["a", "b", "left"]]}}}],
        "positions": [{"at": ["c"]}],
    });
    assert_eq!(verdict(&certificate), Ok(()));
    assert_eq!(
        claim(&certificate),
        "In the graph [a>b:left] at vertex c, under normal play, Left loses moving first."
    );
    certificate["positions"][0]["at"][0] = json!("d");
    assert_rejected(&certificate, "not a vertex of the graph");
    certificate["parts"][0]["game"]["graph"]["vertices"][1] = json!("d");
    assert_rejected(&certificate, "an arc ends at \"b\"");
}

fn claim(certificate: &Value) -> String {
    Certificate::from_json(&certificate.to_string()).unwrap().claim()
}

#[test]
fn the_claim_is_a_sentence() {
    let mut certificate = changed("/left", json!("win"));
    assert_eq!(claim(&certificate), "In Nim 1, 2, under normal play, whoever starts wins.");
    (certificate["left"], certificate["right"]) = (json!(null), json!(null));
    assert_eq!(claim(&certificate), "Nothing is said of either player.");
}

#[test]
fn a_long_text_is_not_echoed() {
    for key in ["/positions/0/at/0", "/parts/0/game/heaps", "/parts/0/game", "/kind"] {
        let message =
            match Certificate::from_json(&changed(key, json!("x".repeat(9999))).to_string()) {
                Ok(certificate) => certificate.verify(&mut Unlimited).unwrap_err().to_string(),
                Err(error) => error.to_string(),
            };
        assert!(message.len() < 500, "{key}");
    }
}
