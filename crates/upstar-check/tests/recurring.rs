//! Certificates of periods that the recurring window proves.

use serde_json::{Value, json};
use upstar_check::{Certificate, Failure, Unlimited};

const SAMPLE: &str = include_str!("samples/recurring-window-format-1.json");

/// The sample with these changes, and the window that goes with them unless that is one of them.
fn verdict(changes: Value) -> Result<(), Failure> {
    let mut claim: Value = serde_json::from_str(SAMPLE).unwrap();
    let changes = changes.as_object().unwrap();
    claim.as_object_mut().unwrap().extend(changes.clone());
    if !changes.contains_key("window") {
        let [s, p, d] = ["preperiod", "period", "depth"].map(|key| claim[key].as_u64().unwrap());
        claim["window"] = json!(s.max(7 * d) + d + p);
    }
    Certificate::from_json(&claim.to_string()).unwrap().verify(&mut Unlimited)
}

#[test]
fn a_file_of_format_1_is_valid_and_is_written_as_it_was() {
    assert_eq!(verdict(json!({})), Ok(()));
    assert_eq!(verdict(json!({"depth": 777})), Ok(()));
    assert_eq!(Certificate::from_json(SAMPLE).unwrap().to_json(), SAMPLE.trim());
}

#[test]
fn each_false_statement_is_named() {
    let cases = [
        (json!({"period": 141}), "period 141 fails"),
        (json!({"preperiod": 7314}), "preperiod is wrong"),
        (json!({"preperiod": 7316}), "the heap before it repeats"),
        (json!({"period": 284}), "cannot be the least"),
        (json!({"period": 0}), "at least 1"),
        (json!({"window": 7968}), "the theorem's window is 7969"),
        (json!({"depth": 40}), "not shown to be common"),
        (json!({"depth": 0}), "the depth must be above"),
        (json!({"depth": u64::MAX, "window": 1}), "the theorem's window"),
        (json!({"rare": null}), "its rare heaps"),
        (json!({"rules": "0.35E"}), "finite octal code"),
        (json!({"saltus": 1}), "no saltus"),
    ];
    for (changes, reason) in cases {
        let failure = verdict(changes.clone()).unwrap_err().to_string();
        assert!(failure.contains(reason), "{changes}: {failure}");
    }
}

/// The nim-values of 0.356, from its definition.
fn values() -> Vec<usize> {
    let mut g = vec![0, 1, 2, 0];
    for n in g.len()..7969 {
        let mut seen = [false; 64];
        (seen[g[n - 1]], seen[g[n - 3]]) = (true, true);
        for size in [n - 2, n - 3] {
            (1..=size / 2).for_each(|part| seen[g[part] ^ g[size - part]] = true);
        }
        g.push(seen.iter().take_while(|&&seen| seen).count());
    }
    g
}

fn with_landmarks(heaps: impl Iterator<Item = usize>) -> Value {
    let g = values();
    heaps.map(|heap| json!({"heap": heap, "values": g[heap - 50..heap]})).collect()
}

#[test]
fn landmarks_change_no_verdict_and_are_not_trusted() {
    // The last of these has more landmarks than there are stretches.
    let sets = [(7000..7001).step_by(1), (512..7900).step_by(512), (1030..7900).step_by(50)];
    let [one, some, many] = sets.map(with_landmarks);
    for landmarks in [&one, &some, &many] {
        for mut changes in [
            json!({}),
            json!({"period": 141}),
            json!({"period": 284}),
            json!({"preperiod": 7314}),
            json!({"preperiod": 7316}),
            json!({"rare": {"mask": 27, "parity": false, "count": 8}}),
        ] {
            let plain = verdict(changes.clone());
            changes["landmarks"] = landmarks.clone();
            assert_eq!(verdict(changes), plain);
        }
    }
    let changed = |change: &dyn Fn(&mut Value)| {
        let mut landmarks = some.clone();
        change(&mut landmarks[7]);
        verdict(json!({"landmarks": landmarks})).unwrap_err().to_string()
    };
    assert!(
        changed(&|landmark| landmark["values"] = some[8]["values"].clone())
            .contains("does not follow")
    );
    assert!(changed(&|landmark| landmark["values"][49] = json!(0)).contains("a rare value"));
    assert!(changed(&|landmark| landmark["heap"] = json!(4097)).contains("at even heaps"));
}

/// Each of these reaches back over those before it. If it could stand in for what the stretches
/// compute there, the run could jump 2,000 heaps ahead, and seem to repeat so much sooner.
#[test]
fn landmarks_close_together_cannot_vouch_for_each_other() {
    let heaps = (0..12).map(|count| 4000 + count * (count + 1));
    let g = values();
    let jumping = [&g[..4000], &g[6000..]].concat();
    let forged =
        Vec::from_iter(heaps.map(|heap| json!({"heap": heap, "values": jumping[heap - 47..heap]})));
    let failure = verdict(json!({"preperiod": 5315, "landmarks": forged})).unwrap_err();
    assert!(failure.to_string().contains("does not follow"), "{failure}");
}
