//! What an engine keeps from one question to the next changes no answer, and saves the work.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use upstar_games::testing::any_board;

use super::*;
use crate::{Engine, Position};

/// The nodes that each line takes, in one calculator.
fn nodes<const N: usize>(lines: [&str; N], limits: &Limits) -> [u64; N] {
    let mut calculator = Calculator::new();
    lines.map(|line| calculator.eval(line, limits).map(|_| calculator.engine.nodes()).unwrap())
}

#[test]
fn a_repeated_question_is_free() {
    for (first, later) in [
        ("cram(4, 5)", "cram(5, 4)"),
        ("domineering(3, 5)", "domineering(5, 3)"),
        ("domineering(2, 12)", "domineering('............#|............#')"),
        ("outcome(hex('x...|....|....|....'))", "outcome(hex('x...|....|....|....'))"),
        ("wythoff(20, 20)", "wythoff(13, 17)"),
        ("clobber(3, 4)", "outcome(clobber(4, 3))"),
        ("node_kayles(cycle_graph(11))", "node_kayles(cycle_graph(11))"),
        ("misere_outcome(cram(3, 5))", "misere_outcome(cram(5, 3))"),
        ("misere_outcome(domineering(3, 4))", "misere_outcome(domineering(3, 4))"),
    ] {
        let [first_nodes, later_nodes] = nodes([first, later], &Limits::new());
        assert!(first_nodes > 0 && later_nodes == 0, "{later}: {first_nodes}, {later_nodes}");
    }
}

#[test]
fn when_memory_is_short_a_new_game_drops_what_is_known() {
    let mut calculator = Calculator::new();
    let mut ask = |line, is_short| {
        calculator.engine.tables.begin_question(is_short);
        calculator.eval(line, &Limits::new()).map(|_| calculator.engine.nodes()).unwrap()
    };
    let cram = ask("cram(4, 5)", false);
    assert_eq!(ask("cram(4, 5)", true), 0);
    ask("wythoff(9, 9)", true);
    assert!(ask("cram(4, 5)", false) > cram / 2);
}

#[test]
fn a_question_that_runs_out_of_memory_is_tried_again_without_the_old_tables() {
    let (mut engine, mut tries) = (Engine::new(), 0);
    let mut run_out = |_: &mut Engine| {
        tries += 1;
        Err::<(), _>(Stop::Memory.into())
    };
    engine.ask(&mut run_out).unwrap_err();
    engine.parse_value("cram(3, 4)").unwrap();
    engine.ask(&mut run_out).unwrap_err();
    assert_eq!(tries, 1 + 2);
}

#[test]
fn another_store_takes_the_tables_with_it() {
    let mut engine = Engine::new();
    engine.parse_value("domineering(2, 3)").unwrap();
    *engine.store() = crate::Store::new();
    assert_eq!(engine.parse_value("domineering(2, 3)"), engine.parse_value("{2|-1/2}"));
}

#[test]
fn the_method_of_a_formula_does_not_depend_on_earlier_searches() {
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    calculator.eval("wythoff(9, 9)", &limits).unwrap();
    let solution =
        calculator.solve("wythoff(0, 1e30) + nim(1)", Question::default(), &limits).unwrap();
    assert_eq!(solution.method, Method::Formula);
}

fn answers(engine: &mut Engine, position: &Position) -> String {
    let value = engine.value(position).and_then(|value| engine.print(value));
    format!("{:?}", (engine.outcome(position), value, engine.misere_outcome(position)))
}

/// One engine answers for all of a game's samples, so a wrong key would mix up their tables.
#[test]
fn every_game_gives_the_same_answers_in_an_old_engine_as_in_a_new_one() {
    let old = std::cell::RefCell::new(Engine::new());
    for (name, calls) in games::samples() {
        let form = prop_oneof![3 => Just("@"), 1 => Just("impartial(@)")];
        let result =
            TestRunner::new(upstar_base::seeded(30)).run(&(calls, form), |(call, form)| {
                let position = Engine::new().parse_position(&form.replace('@', &call))?;
                prop_assert_eq!(
                    answers(&mut old.borrow_mut(), &position),
                    answers(&mut Engine::new(), &position)
                );
                Ok(())
            });
        result.unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(10))]

    #[test]
    fn boards_of_different_shapes_share_a_table(boards in prop::collection::vec(any_board("......#", 20), 8)) {
        let old = &mut Engine::new();
        for (board, game) in boards.iter().flat_map(|board| [(board, "domineering"), (board, "cram")]) {
            let position = old.parse_position(&format!("{game}('{board}')"))?;
            let new = &mut Engine::new();
            let (first, second) = (old.outcome(&position)?, new.outcome(&position)?);
            let (old_value, new_value) = (old.value(&position)?, new.value(&position)?);
            prop_assert_eq!((first, old.print(old_value)?), (second, new.print(new_value)?));
        }
    }
}
