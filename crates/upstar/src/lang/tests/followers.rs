//! `options` and `followers`.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::games::samples;
use super::{error, eval};

#[test]
fn every_position_is_the_game_of_its_options() {
    let mut runner = TestRunner::deterministic();
    // Hex has no value.
    for (_, calls) in samples().filter(|&(name, _)| name != "hex") {
        let text = calls.new_tree(&mut runner).unwrap().current();
        let claim =
            format!("p = nim(1) - {text}; {{options(p, 'left') | options(p, 'Right')}} == p");
        assert_eq!(eval(&claim), "true", "{text}");
    }
}

#[test]
fn each_position_is_listed_once() {
    assert_eq!(eval("options(nim(1, 1), 'left')"), "[*]");
    assert_eq!(eval("followers(nim(1, 2))"), "[*3,*2,0,*,0]");
    assert_eq!(eval("followers(clobber('xo'))"), "[*,0,0]");
    assert!(error("options(*, 'up')").1.contains("the players are"));
}

#[test]
fn a_follower_with_no_value_prints_as_itself() {
    assert_eq!(super::eval("options(hex(1, 2), 'left')"), r#"[hex("x."),hex(".x")]"#);
}
