//! Loopy games in the language, and the moves that the engine makes in them.

use std::collections::HashMap;

use proptest::prelude::*;
use upstar_base::Limits;
use upstar_value::{Fate, Player};

use super::games::{all_samples, read};
use super::{error, eval};
use crate::engine::{Arena, Convention, Engine, State, Sum};
use crate::{Calculator, Outcome, OwnGame, Ruleset};

const CAROUSEL: &str = "a{0,{1|1,{*,{1*|1*,a}|*}}|0}";

#[test]
fn values_print_as_in_the_books() {
    for (source, expected) in [
        ("[on + off, over + over, over + ^, -on, on + 1e40]", "[dud,over,over,off,on]"),
        (
            "[{0|pass}, {pass|3/2}, {pass|*}, {0,pass|0}, {0|pass} - 1e6]",
            "[over,3/2under,^[on],^[on]*,-1000000over]",
        ),
        (
            "[upon - 3/4 + *3, -upon + *22, degree(upon) + *2, {0||0|off} - 1]",
            "[-3/4^[on]*3,v[on]*22,^<on>*2,-1Tiny(on)]",
        ),
        (
            "[{on|off}, {over|under}, -Tiny(over), {on|0} + {0|-2}]",
            "[+-on,+-over,Miny(over),{on||0|-2}]",
        ),
        ("[a{{|a}|}, over + under, {a{{|a}|}|0}, 1 + 1 & 0 - 1]", "[1&0,over&under,{1|0}&*,2&-1]"),
        (
            "[left_stop(on), right_stop({on|2over}), left_stop(1 & 0), right_options(over)]",
            "[on,2,1&0,[over]]",
        ),
        (
            "[is_number(on), is_infinitesimal(over), is_stopper(over), is_stopper(dud)]",
            "[false,true,true,false]",
        ),
        (
            "[outcome(dud) == D, outcome({on|0} - {on|off}), dud <> 0, on >= dud]",
            "[true,win/draw,true,true]",
        ),
        (
            "[upon*, times(1e9, over + 1), max(on, off, 3), min(over, 1)]",
            "[^[on]*,1000000000over,on,over]",
        ),
        (
            "s = smith_value(game_graph('a>a a>b', 'a')); [s == '∞{0}', s == 0, latex(s)]",
            r"[true,false,\infty_{0}]",
        ),
        ("on = 3; pass = 1; [on + 1, {pass|}]", "[4,2]"),
        ("f(a) = a{0|a} + a; f(2)", "2over"),
        ("[fox_and_geese('x.|..'), fox_and_geese('xo|..'), fox_and_geese('')]", "[1,off,0]"),
        ("[ON, 1/2 Over, temperature(backsliding_toads('ttf.f'))]", "[on,1/2over,1/2]"),
        ("f(n) = [mod(n + 1, 3)]; impartial_game(f, 0)", "dud"),
        ("pattern_game('x..', 'x.>.x @mirror', '')", "on"),
        ("smith_value(game_graph('a>b b>a b>c', 'b') + nim(4))", "*5"),
        ("latex(1/2over & -upon)", r"\frac{1}{2}\,\mathbf{over} \mathbin{\&} {\downarrow}_{[on]}"),
    ] {
        assert_eq!(eval(source), expected, "{source}");
    }
}

#[test]
fn bachs_carousel_stays_a_graph() {
    let printed = eval(&format!("{CAROUSEL} + *"));
    let facts = format!(
        "c = {CAROUSEL}; [is_stopper(c), ({printed}) + * == c, c + on, c + 1 > c, outcome(c - c)]"
    );
    assert_eq!(eval(&facts), "[false,true,on,true,D]");
    assert!(error(&format!("onside({CAROUSEL})")).1.contains("no stopper"));
}

#[test]
fn what_has_no_meaning_for_a_loopy_game_says_so() {
    for (source, place, words) in [
        ("temperature(over + 1)", "over + 1", "loopy"),
        ("0 & 1", "0 & 1", "onside comes first"),
        ("{pass + 1|}", "pass", "whole option"),
        ("left_options(dud)", "dud", "no stopper"),
        (
            "ordinal_sum(game_graph('a>b b>a b>c', 'a'), 1)",
            "game_graph('a>b b>a b>c', 'a')",
            "cycle",
        ),
        ("smith_value(over)", "over", "partizan"),
        ("misere_outcome(over)", "over", "a value has lost"),
    ] {
        let (found, message) = error(source);
        assert!(found == place && message.contains(words), "{source}: {found}: {message}");
    }
}

fn any_form() -> impl Strategy<Value = String> {
    let ends = prop::sample::select(vec![
        "0",
        "*",
        "1",
        "-1/2",
        "on",
        "off",
        "over",
        "pass",
        "a",
        "a",
        "dud",
        "(1 & -1)",
        "-(1 under)",
    ]);
    let form = ends.prop_map(String::from).prop_recursive(3, 8, 3, |inner| {
        let side =
            || prop::collection::vec(inner.clone(), 0..3).prop_map(|options| options.join(","));
        [side(), side()].prop_map(|[left, right]| format!("{{{left}|{right}}}"))
    });
    [form.clone(), form].prop_map(|[left, right]| format!("a{{{left}|{right}}}"))
}

fn any_sum() -> impl Strategy<Value = String> {
    let graph = |owner| format!(r#"game_graph\("a( [a-d]>[a-e]{owner}){{2,8}}", "a"\)"#);
    let [impartial, partizan] = ["", "(:left|:right|)"]
        .map(|owner| prop::string::string_regex(&graph(owner)).unwrap().boxed());
    let mut games = all_samples()
        .filter(|game| ["backsliding_toads", "fox_and_geese"].contains(&game.0))
        .map(|game| game.1);
    let part = prop_oneof![4 => any_form(), 3 => partizan, 1 => games.next().unwrap(), 1 => games.next().unwrap(), 1 => r"nim\([12]\)|\{1\|0\}"];
    prop_oneof![
        2 => prop::collection::vec(part, 1..3).prop_map(|parts| parts.join(" - ")),
        1 => (impartial.clone(), impartial, 0..3).prop_map(|(g, h, heap)| format!("{g} + {h} + nim({heap})")),
    ]
}

/// The fate of the player to move in every follower, by iteration.
fn plain_fates(sum: &Sum, engine: &mut Engine) -> HashMap<(State, Player), Fate> {
    let (arena, mut options) = (Arena(&sum.0), HashMap::new());
    let mut waiting = Player::BOTH.map(|player| (arena.start().unwrap(), player)).to_vec();
    while let Some((state, player)) = waiting.pop() {
        options.entry((state, player)).or_insert_with_key(|(state, _)| {
            let found = arena.options(state, Some(player), &mut engine.store).unwrap();
            waiting.extend(found.iter().map(|option| (option.clone(), !player)));
            found
        });
    }
    let mut fates: HashMap<_, _> = options.keys().map(|key| (key.clone(), Fate::Draw)).collect();
    loop {
        let mut has_changed = false;
        for (key, found) in &options {
            let worst = found.iter().map(|option| fates[&(option.clone(), !key.1)]).min();
            let fate = if worst == Some(Fate::Draw) {
                Fate::Draw
            } else {
                (worst == Some(Fate::Loss)).into()
            };
            has_changed |= fates.insert(key.clone(), fate) != Some(fate);
        }
        if !has_changed {
            return fates;
        }
    }
}

/// Plays the engine's moves against every reply. A position that is `false` in `is_done` is on the present line.
fn check_progress(
    position: &Sum,
    winner: Player,
    is_done: &mut HashMap<State, bool>,
    engine: &mut Engine,
) {
    let state = Arena(&position.0).start().unwrap();
    if let Some(&is_done) = is_done.get(&state) {
        return assert!(is_done, "the winner goes round a cycle");
    }
    is_done.insert(state.clone(), false);
    let finding = position.decide(winner, engine).unwrap();
    assert_eq!(finding.fate, Fate::Win);
    let after = position
        .after(&Convention::Normal.best_move(position, &finding, winner, engine).unwrap().unwrap());
    for reply in Vec::from_iter(after.moves(!winner, &mut engine.store).unwrap()) {
        check_progress(&after.after(&reply), winner, is_done, engine);
    }
    is_done.insert(state, true);
}

proptest! {
    #![proptest_config(upstar_base::seeded(150))]

    #[test]
    fn sums_are_decided_as_by_iteration_and_won_without_circling(text in any_sum()) {
        let engine = &mut Engine::new();
        let sum = read(&text, engine);
        let (fates, arena) = (plain_fates(&sum, engine), Arena(&sum.0));
        for player in Player::BOTH {
            let finding = sum.decide(player, engine)?;
            prop_assert_eq!(finding.fate, fates[&(arena.start()?, player)]);
            let best = Convention::Normal.best_move(&sum, &finding, player, engine)?;
            match finding.fate {
                Fate::Win => check_progress(&sum, player, &mut HashMap::new(), engine),
                Fate::Draw => prop_assert_eq!(fates[&(Arena(&sum.after(&best.unwrap()).0).start()?, !player)], Fate::Draw),
                Fate::Loss => prop_assert!(best.is_none()),
            }
        }
    }

    #[test]
    fn values_and_positions_read_back(text in any_sum()) {
        let (engine, value) = (&mut Engine::new(), eval(&text));
        let spelling = read(&text, engine).spell(&mut engine.store)?;
        prop_assert_eq!(eval(&format!("g = {text}; [g == ({value}), g == ({spelling})]")), "[true,true]");
        let others = Calculator::new().eval(&format!("g = {text}; explain(g); tree(g, 2); latex(g)"), &Limits::new());
        prop_assert!(others.is_ok(), "{others:?}");
    }
}

#[test]
fn a_users_rules_need_no_flag_for_their_cycles() {
    /// A token on a ring of six, from whose place 3 Left may leave.
    struct Ring;

    impl Ruleset for Ring {
        type Position = u8;

        fn options(&self, &place: &u8, player: Player) -> impl IntoIterator<Item = u8> {
            (place < 6)
                .then_some((place + 1) % 6)
                .into_iter()
                .chain((place == 3 && player == Player::Left).then_some(6))
        }
    }

    let (ring, mut engine) = (OwnGame::new("ring", Ring), Engine::new());
    let graph =
        engine.parse_position("game_graph('0>1 1>2 2>3 3>4 4>5 5>0 3>6:left', '0')").unwrap();
    assert_eq!(engine.compare(&ring.at(0), &graph), Ok(Some(std::cmp::Ordering::Equal)));
    assert_ne!(engine.outcome(&(ring.at(0) - ring.at(0))), Ok(Outcome::Previous));

    // Both moves win, but from 2 the opponent can come back.
    let rules =
        "f(n) = if n == 1 then [2, 0] else if n == 2 then [1] else []; impartial_game(f, 1)";
    let solution = Calculator::new().solve(rules, Default::default(), &Limits::new()).unwrap();
    assert_eq!(solution.left.unwrap().best_move.unwrap().to, "impartial_game(f, 0)");

    // The same where a third line never ends, after another question has been asked.
    let mut calculator = Calculator::new();
    let rules = "f(n) = if n == 0 then [1, 2, 3] else if n == 1 then [0] else if n == 2 then [] else [n + 1]; g = impartial_game(f, 0); outcome(g)";
    calculator.eval(rules, &Limits::new()).unwrap();
    let solution = calculator.solve("g", Default::default(), &Limits::new()).unwrap();
    assert!(
        [solution.left, solution.right].iter().all(|verdict| verdict
            .as_ref()
            .unwrap()
            .best_move
            .as_ref()
            .unwrap()
            .to
            .ends_with("2)"))
    );
}

#[test]
fn a_game_is_drawn_when_a_position_comes_for_the_third_time() {
    let limits = Limits::new();
    let mut game = Calculator::new().play("dud + nim(0)", Player::Left, false, &limits).unwrap();
    for _ in 0..4 {
        assert_eq!(game.ending(&limits), Ok(None));
        let choice = game.moves(1, &limits).unwrap().remove(0);
        assert!(game.make(&choice));
    }
    assert!(
        game.is_drawn()
            && game.winner(&limits) == Ok(None)
            && game.ending(&limits).unwrap().is_some()
    );
}
