//! Games from functions, held against the same games given otherwise.

use proptest::prelude::*;
use upstar_base::Limits;
use upstar_value::Player;

use super::{error, eval};
use crate::lang::HeapDefinition;
use crate::{Calculator, Question};

const PINS: &str = "pins(n) = [[a, n - k - a] for k in 1..2 for a in 0..div(n - k, 2)]";

#[test]
fn a_heap_function_agrees_with_its_code() {
    let claim = "all([heap(pins, n) == kayles(n) for n in 0..40]) and heap([1, 3], 9) == heap('subtract:1,3', 9)";
    assert_eq!(eval(&format!("{PINS}; {claim}")), "true");
    assert_eq!(eval(&format!("{PINS}; genus(heap(pins, 5, 3))")), eval("genus(kayles(5, 3))"));
    let (limits, mut game) =
        (&Limits::new(), HeapDefinition::new(Calculator::new(), PINS, &Limits::new()).unwrap());
    for rules in [game.rules(200, limits), game.rules_for_nim_values(200, limits)] {
        let period =
            crate::Sequence::new(rules.unwrap()).find_period(Some(200), limits).period.unwrap();
        assert_eq!((period.preperiod, period.period, period.proof), (71, 12, None));
    }
}

#[test]
fn a_short_proof_is_found_beside_an_endless_line() {
    let game = "f(n) = if n == 0 then [] else if mod(n, 2) == 1 then [n + 2] else [n + 1, n - 2]";
    assert_eq!(
        eval(&format!(
            "{game}; [outcome(impartial_game(f, 2)), options(impartial_game(f, 2), 'left').Length]"
        )),
        "[N,2]"
    );
    let solution = Calculator::new().solve(
        &format!("{game}; impartial_game(f, 2) + nim(1, 1)"),
        Question::default(),
        &Limits::new(),
    );
    assert_eq!(
        solution.unwrap().left.unwrap().best_move.unwrap().to,
        "impartial_game(f, 0) + nim(1, 1)"
    );
    assert_eq!(eval(&format!("{game}; g = impartial_game(f, 1)")), "impartial_game(f, 1)");
}

#[test]
fn bad_rules_name_the_state() {
    for (rules, call, words) in [
        (
            "f(n) = n - 1",
            "impartial_game(f, 3)",
            "in `f(3)`: this is a value, but a list of options",
        ),
        ("f(n) = [*]", "impartial_game(f, 3)", "a state cannot hold a value"),
        ("f(n) = [[1, n]]", "heap(f, 3)", "leaves a heap of 3"),
        ("f(n) = [[1][n]]", "heap(f, 3)", "in `f(3)`: the list has no member 3"),
    ] {
        let source = format!("{rules}; {call}");
        let (at, text) = error(&source);
        assert!(at == call && text.contains(words), "{source}: {at}: {text}");
    }
}

/// Each player's options of the states 0 to 7, which are smaller unless the game may have cycles.
fn any_sides(has_cycles: bool) -> impl Strategy<Value = [Vec<Vec<usize>>; 2]> {
    let side = move || {
        prop::collection::vec(prop::collection::vec(0..8usize, 0..4), 8).prop_map(move |side| {
            let kept = |(state, options): (usize, Vec<usize>)| {
                options.into_iter().filter(|&to| has_cycles || to < state).collect()
            };
            side.into_iter().enumerate().map(kept).collect()
        })
    };
    [side(), side()]
}

proptest! {
    #![proptest_config(upstar_base::seeded(150))]

    /// Play goes backward through the whole of a `game_graph`, and forward here only as far as needed.
    #[test]
    fn a_proof_on_demand_agrees_with_the_whole_graph(
        (has_cycles, [left, right]) in any::<bool>().prop_flat_map(|has_cycles| (Just(has_cycles), any_sides(has_cycles))),
        sum in prop::sample::select(vec!["@7", "-@7", "@7 + nim(2)", "@7 - @6 + domineering(2, 2)"]),
        misere: bool,
    ) {
        let sum = if has_cycles && sum.len() > 3 { "@7" } else { sum };
        let arcs = [(&left, "left"), (&right, "right")].into_iter().flat_map(|(side, owner)| {
            side.iter().enumerate().flat_map(move |(from, options)| options.iter().map(move |to| format!("{from}>{to}:{owner} ")))
        });
        let graph = format!("0 1 2 3 4 5 6 7 {}", String::from_iter(arcs));
        let rules = format!("l(n) = {left:?}[n + 1]; r(n) = {right:?}[n + 1]; own(n) = partizan_game(l, r, n); whole(n) = game_graph('{graph}', n)");
        let (mut question, limits) = (Question::default(), &Limits::new());
        question.misere = misere;
        let solve = |name: &str| {
            let sum = sum.replace("@7", &format!("{name}(7)")).replace("@6", &format!("{name}(6)"));
            Calculator::new().solve(&format!("{rules}; {sum}"), question, limits)
        };
        let (own, whole) = (solve("own")?, solve("whole")?);
        prop_assert_eq!(own.outcome, whole.outcome);
        for player in Player::BOTH {
            let verdict = player.pick(&own.left, &own.right).as_ref().unwrap();
            prop_assert_eq!(verdict.best_move.is_some() || verdict.no_move, verdict.result != crate::Fate::Loss);
            if let Some(made) = &verdict.best_move {
                let after = Calculator::new().solve(&format!("{rules}; {}", made.to), question, limits)?;
                let reply = player.pick(after.right, after.left).unwrap().result;
                prop_assert_eq!(reply as u8, 2 - verdict.result as u8);
            }
        }
    }
}
