//! Every game's picture, and the moves that are made by pointing at it.

use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;
use crate::cost::Count;

/// Games that show only as their names.
const NAMED: [&str; 5] = ["integer_game", "dyadic_rational", "switch_game", "up_star", "form"];

#[test]
fn every_move_of_every_game_can_be_pointed_at() {
    let (mut runner, limits) = (TestRunner::deterministic(), Limits::new());
    for (name, sample) in games::all_samples() {
        for round in 0..6 {
            let source = sample.new_tree(&mut runner).unwrap().current();
            let mut game = Calculator::new().play(&source, Player::Left, false, &limits).unwrap();
            let tree = Calculator::new().draw(&format!("tree({source}, 1)"), &limits).unwrap();
            assert!(!tree.svg().contains("NaN"), "{source}");
            for _ in 0..4 {
                let picture = game.picture(&limits).unwrap().unwrap();
                assert!(!picture.svg().contains("NaN"), "{source}");
                for [x, y, width, height] in picture.targets().iter().map(|target| target.area) {
                    let [right, bottom] = picture.size();
                    assert!(
                        x >= 0.0 && y >= 0.0 && x + width <= right && y + height <= bottom,
                        "{source}"
                    );
                }
                let choices = game.moves(100, &limits).unwrap();
                for (choice, ways) in choices.iter().zip(game.gestures(&choices, &limits).unwrap())
                {
                    assert_eq!(ways.is_empty(), NAMED.contains(&name), "{source}: {choice:?}");
                }
                let Some(choice) = choices.get(round % choices.len().max(1)) else { break };
                assert!(game.make(choice));
                assert!(game.gestures(&choices, &limits).unwrap().iter().all(Vec::is_empty));
            }
        }
    }
}

#[test]
fn targets_say_what_they_are() {
    let picture = Calculator::new().draw("clobber('x.') - col('a:left')", &Limits::new()).unwrap();
    let words = Vec::from_iter(
        picture.targets().iter().map(|target| (target.part, &*target.name, &*target.state)),
    );
    assert_eq!(words, [(0, "a1", "Left's stone"), (0, "b1", "empty"), (1, "a", "Left's vertex")]);
}

#[test]
fn a_whole_tree_has_the_positions_that_cost_counts() {
    for source in ["nim(1, 2, 2)", "kayles(5)", "domineering(2, 3)", "toads('t..f')"] {
        let cost = {
            let engine = &mut crate::Engine::new();
            engine.parse_position(source).and_then(|position| engine.cost(&position, true)).unwrap()
        };
        let Some(Count::Exactly(positions)) = cost.tree.positions else { panic!("{source}") };
        assert_eq!(
            eval(&format!("tree({source})")),
            format!("a game tree of {positions} positions")
        );
    }
}

#[test]
fn a_tree_says_when_it_is_cut() {
    for (source, count, is_cut) in [
        ("tree(3, 3)", 4, false),
        ("tree(3, 2)", 3, true),
        ("tree(1e40)", 13, true),
        ("tree(domineering(3, 3))", 13, true),
        ("tree(game_graph('a>b b>a b>b', 'a'))", 2, false),
        ("tree(nim(1e40))", 10, true),
        ("tree(*1000000000)", 38, true),
        ("tree(1 + *1000000000, 1)", 176, true),
        ("tree(1000, 1000)", 101, true),
        ("tree(wythoff(2, 2))", 6, false),
        ("tree(cutcake(1, 4))", 5, false),
    ] {
        let rest = if is_cut { ", with more left out" } else { "" };
        assert_eq!(eval(source), format!("a game tree of {count} positions{rest}"), "{source}");
    }
}

#[test]
fn too_large_a_picture_is_refused() {
    let star = Vec::from_iter((0..200).map(|leaf| format!("a-{leaf}"))).join(" ");
    for source in [
        "domineering(65, 64)",
        "domineering(1, 600)",
        "chomp(100, 100)",
        &format!("nim(0{})", ", 40".repeat(100)),
        "thermograph({1e50|0})",
        &format!("col('{star}')"),
    ] {
        assert!(
            error(&format!("draw({source})")).1.starts_with("this is too large to draw"),
            "{source}"
        );
        assert!(Calculator::new().illustrate(source, &Limits::new()).unwrap().is_none());
    }
    assert_eq!(error("draw(outcome(1))").0, "outcome(1)");
}
