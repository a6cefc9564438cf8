//! Certificates of misère quotients, true and false.

use serde_json::{Value, json};
use upstar_check::internal::QuotientCertificate;
use upstar_check::{Certificate, Failure, Monitor, Unlimited};

/// The whole quotient of 0.123, of order 20.
const SAMPLE: &str = include_str!("samples/quotient-format-1.json");

fn verdict(json: &Value) -> Result<(), Failure> {
    Certificate::from_json(&json.to_string()).unwrap().verify(&mut Unlimited)
}

fn sample() -> Value {
    serde_json::from_str(SAMPLE).unwrap()
}

#[track_caller]
fn assert_false(claim: QuotientCertificate, reason: &str) {
    let failure = Certificate::Quotient(claim).verify(&mut Unlimited).unwrap_err().to_string();
    assert!(failure.contains(reason), "{failure}");
}

fn xor_table(order: u32) -> Vec<Vec<u32>> {
    (0..order).map(|x| (0..order).map(|y| x ^ y).collect()).collect()
}

#[test]
fn a_file_of_format_1_is_valid_and_is_written_as_it_was() {
    assert_eq!(verdict(&sample()), Ok(()));
    assert_eq!(Certificate::from_json(SAMPLE).unwrap().to_json(), SAMPLE.trim());
}

#[test]
fn any_one_change_to_the_monoid_the_losing_set_or_the_map_is_rejected() {
    let (order, mut random) = (20, fastrand::Rng::with_seed(1956));
    let cells = (0..order * order).map(|cell| format!("/table/{}/{}", cell / order, cell % order));
    let heaps = (0..=sample()["heaps"].as_u64().unwrap()).map(|heap| format!("/map/{heap}"));
    for place in cells.chain(heaps).chain((0..5).map(|index| format!("/losing/{index}"))) {
        let mut changed = sample();
        let entry = changed.pointer_mut(&place).unwrap();
        *entry = json!((entry.as_u64().unwrap() + random.u64(1..=order)) % (order + 1));
        // The same change on both sides of the diagonal gets past the test of commutativity.
        let mut symmetric = changed.clone();
        if let [_, "table", x, y] = place.split('/').collect::<Vec<_>>()[..] {
            *symmetric.pointer_mut(&format!("/table/{y}/{x}")).unwrap() =
                changed.pointer(&place).unwrap().clone();
        }
        for certificate in [changed, symmetric] {
            assert!(matches!(verdict(&certificate), Err(Failure::False(_))), "{place}");
        }
    }
}

#[test]
fn no_other_losing_set_or_last_heap_is_accepted_even_without_a_period() {
    let mut partial = sample();
    partial.as_object_mut().unwrap().retain(|key, _| !key.ends_with("period"));
    assert_eq!(verdict(&partial), Ok(()));
    for element in 0..20 {
        let mut changed = partial.clone();
        let mut losing: Vec<u64> = serde_json::from_value(changed["losing"].take()).unwrap();
        match losing.binary_search(&element) {
            Ok(place) => drop(losing.remove(place)),
            Err(place) => losing.insert(place, element),
        }
        changed["losing"] = json!(losing);
        assert!(verdict(&changed).is_err(), "{element}");

        let mut changed = partial.clone();
        *changed["map"].as_array_mut().unwrap().last_mut().unwrap() = json!(element);
        assert_eq!(verdict(&changed).is_ok(), changed == partial, "{element}");
    }
}

#[test]
fn a_period_must_be_the_least_and_reach_its_window() {
    let changes = [
        ("preperiod", json!(4)),
        ("preperiod", json!(6)),
        ("period", json!(0)),
        ("period", json!(10)),
        ("period", json!(u64::MAX)),
        ("period", Value::Null),
        ("heaps", json!(99)),
        ("rules", json!("0.1231")),
        ("rules", json!("0.12[3]")),
        ("rules", json!("grundy")),
    ];
    for (key, value) in changes {
        let mut changed = sample();
        changed[key] = value;
        assert!(matches!(verdict(&changed), Err(Failure::False(_))), "{key}");
    }
}

#[test]
fn the_monoid_of_normal_play_and_the_trivial_one_are_rejected() {
    let nim = |table, losing, map| QuotientCertificate::new("0.[3]", table, losing, map);
    assert_false(nim(xor_table(4), vec![0], vec![0, 1, 2, 3]), "identity is losing");
    assert_false(nim(xor_table(4), vec![1], vec![0, 1, 2, 3]), "so are all its options");
    assert_false(nim(xor_table(2), vec![1], vec![0, 1, 1]), "so is one of its options");
    assert_false(nim(xor_table(1), vec![], vec![0, 0]), "so are all its options");
    assert_false(nim(xor_table(1), vec![0], vec![0, 0]), "identity is losing");
    assert_false(nim(xor_table(4), vec![1], vec![0, 1]), "no sum of heaps has the element 2");
    assert_false(nim(vec![], vec![], vec![0]), "no element");
    assert_false(nim(vec![vec![0], vec![1]], vec![], vec![0]), "not square");
}

#[test]
fn a_monoid_that_gives_every_outcome_must_also_be_reduced() {
    let cyclic = (0..4).map(|x| (0..4).map(|y| (x + y) % 4).collect()).collect();
    assert_false(QuotientCertificate::new("0.[3]", cyclic, vec![1, 3], vec![0, 1]), "not reduced");
}

#[test]
fn a_check_that_is_refused_memory_gives_no_verdict() {
    struct Stingy;
    impl Monitor for Stingy {
        fn progress(&mut self, _: u64, _: u64) -> bool {
            true
        }
        fn allocate(&mut self, _: u64) -> bool {
            false
        }
    }
    assert_eq!(Certificate::from_json(SAMPLE).unwrap().verify(&mut Stingy), Err(Failure::Stopped));
}

#[test]
fn a_listed_game_is_checked_by_its_moves_and_not_by_its_name() {
    let with_moves = |moves: Value| {
        verdict(&json!({
            "format": 1, "kind": "quotient", "rules": "0.77", "moves": moves, "heaps": 2,
            "losing": [1], "map": [0, 1, 0], "table": [[0, 1], [1, 0]],
        }))
    };
    assert_eq!(with_moves(json!([[[]], [[1]]])), Ok(()));
    for moves in [json!([[[]], [[1], []]]), json!([[[]], [[2]]]), json!([[[]]])] {
        assert!(with_moves(moves).is_err());
    }
}
