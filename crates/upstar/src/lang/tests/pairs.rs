//! Parts that cancel are not searched.

use super::games::read;
use super::*;
use crate::engine::{Engine, Sum};

#[test]
fn copies_that_cancel_take_no_nodes() {
    for (source, result) in [
        ("g = domineering(4, 4); g - g", "0"),
        ("g = domineering(4, 4); g == g", "true"),
        ("domineering(4, 4) + 1 > domineering(4, 4) + nim(2)", "true"),
        ("times(64, cram(3, 5)) + nim(1)", "*"),
        ("outcome(cram(3, 5) - 1 + cram(3, 5))", "R"),
    ] {
        let mut calculator = Calculator::new();
        assert_eq!(calculator.eval(source, &Limits::new()), Ok(Some(result.into())), "{source}");
        assert_eq!(calculator.engine.nodes(), 0, "{source}");
    }
    let source = "times(64, cram(3, 5)) + nim(1)";
    let solution = Calculator::new().solve(source, Question::default(), &Limits::new()).unwrap();
    assert_eq!(solution.nodes, 0);
    assert!(solution.left.unwrap().best_move.unwrap().words.starts_with("in part 65,"));
    let steps = eval(&format!("explain({source})"));
    assert!(steps.contains("That leaves nim(1)."), "{steps}");
}

#[test]
fn nothing_cancels_under_misere_play_or_without_a_value() {
    assert_eq!(eval("misere_outcome(cram(1, 2) + cram(1, 2))"), "N");
    assert_eq!(eval("misere_outcome(cram(1, 4) + cram(1, 4))"), "P");
    assert!(error("g = hex(2); g == g").1.contains("no value"));
    assert_eq!(eval("g = game_graph('a>a', 'a'); [outcome(g + g), g + 1 == g]"), "[D,true]");
}

fn total(sum: &Sum, engine: &mut Engine) -> upstar_value::Value {
    let values = sum.0.iter().map(|part| part.value(engine));
    let values: Vec<_> = values.map(Result::unwrap).collect();
    engine.store.sum(values).unwrap()
}

fn any_sum() -> impl Strategy<Value = String> {
    let term = r"[+-] (domineering\(2, [23]\)|cram\(2, 3\)|wythoff\(2, 3\)|nim\(2\))";
    prop::collection::vec(term, 0..6)
        .prop_map(|terms| format!("domineering(2, 3) {}", terms.join(" ")))
}

proptest! {
    #![proptest_config(upstar_base::seeded(100))]

    #[test]
    fn answers_agree_with_the_values_of_all_the_parts(g in any_sum(), h in any_sum()) {
        let engine = &mut Engine::new();
        let (sum, other) = (read(&g, engine), read(&h, engine));
        let (value, other) = (total(&sum, engine), total(&other, engine));
        prop_assert_eq!(sum.value(engine)?, value);
        let is_at_most = engine.store.compare(value, other)?.is_some_and(|order| order.is_le());
        prop_assert_eq!(eval(&format!("{g} <= {h}")), is_at_most.to_string());
        let explained = eval(&format!("explain({g})"));
        prop_assert_eq!(explained.contains("negative cancel"), sum.without_pairs().is_some());
        for player in Player::BOTH {
            let (finding, mut winning) = (sum.decide(player, engine)?, Vec::new());
            prop_assert_eq!(finding.fate, engine.store.wins_first(value, player).into());
            for step in Vec::from_iter(sum.moves(player, &mut engine.store)?) {
                let after = total(&sum.after(&step), engine);
                if !engine.store.wins_first(after, !player) {
                    winning.push(sum.words(&step));
                }
            }
            let best = crate::engine::Convention::Normal.best_move(&sum, &finding, player, engine)?;
            prop_assert!(best.map_or(winning.is_empty(), |step| winning.contains(&sum.words(&step))));
            let all = sum.winning_moves(&finding, player, usize::MAX, engine)?;
            prop_assert_eq!(Vec::from_iter(all.iter().map(|step| sum.words(step))), winning);
        }
    }
}
