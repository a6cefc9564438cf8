//! Misère play of every game, held against plain search.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use upstar_base::{Limits, Stop};
use upstar_misere::Component;
use upstar_value::{Fate, Player};

use super::eval;
use super::games::{Plain, read, samples};
use crate::engine::Convention::Misere;
use crate::engine::{Engine, Question, Sum};
use crate::lang::Calculator;

/// Game trees with nothing simplified, each under a number. The one with no moves is 0.
struct Trees {
    options: Vec<[BTreeSet<usize>; 2]>,
    numbers: HashMap<[BTreeSet<usize>; 2], usize>,
    sums: HashMap<[usize; 2], usize>,
    by_text: HashMap<String, usize>,
    wins: HashMap<(usize, Player), bool>,
}

impl Trees {
    fn new() -> Self {
        let (options, numbers, sums, by_text, wins) = Default::default();
        let mut trees = Self { options, numbers, sums, by_text, wins };
        trees.number(Default::default());
        trees
    }

    fn number(&mut self, options: [BTreeSet<usize>; 2]) -> usize {
        *self.numbers.entry(options.clone()).or_insert_with(|| {
            self.options.push(options);
            self.options.len() - 1
        })
    }

    /// Uses only the moves, and knows a position by its text.
    fn plain(&mut self, position: &Sum, engine: &mut Engine) -> usize {
        let text = position.spell(&mut engine.store).unwrap();
        if let Some(&tree) = self.by_text.get(&text) {
            return tree;
        }
        let options = Player::BOTH.map(|player| {
            let options = Plain::options(position, player, engine);
            options.iter().map(|option| self.plain(option, engine)).collect()
        });
        let tree = self.number(options);
        *self.by_text.entry(text).or_insert(tree)
    }

    /// Splits and reflects at every move, as the search does.
    fn split<C: Component>(&mut self, parts: &[C], known: &mut HashMap<C, usize>) -> usize {
        parts.iter().fold(0, |sum, part| {
            if !known.contains_key(part) {
                let options = Player::BOTH.map(|player| {
                    part.options(player).map(|option| self.split(&option, known)).collect()
                });
                known.insert(part.clone(), self.number(options));
            }
            self.add(sum, known[part])
        })
    }

    fn add(&mut self, a: usize, b: usize) -> usize {
        if let Some(&sum) = self.sums.get(&[a, b]) {
            return sum;
        }
        let options = Player::BOTH.map(|player| {
            let moves = [[a, b], [b, a]].map(|[moved, other]| {
                self.options[moved][player]
                    .iter()
                    .map(|&option| [option, other])
                    .collect::<Vec<_>>()
            });
            moves.concat().into_iter().map(|[a, b]| self.add(a.min(b), a.max(b))).collect()
        });
        let sum = self.number(options);
        *self.sums.entry([a, b]).or_insert(sum)
    }

    fn wins(&mut self, tree: usize, player: Player) -> bool {
        if let Some(&wins) = self.wins.get(&(tree, player)) {
            return wins;
        }
        let options = self.options[tree][player].clone();
        let wins =
            options.is_empty() || options.into_iter().any(|option| !self.wins(option, !player));
        *self.wins.entry((tree, player)).or_insert(wins)
    }
}

/// The game tree after splits and symmetries, who wins, and the winning moves.
fn check(text: &str) -> Result<(), TestCaseError> {
    let (engine, mut trees) = (&mut Engine::new(), Trees::new());
    let position = read(text, engine);
    let tree = trees.plain(&position, engine);
    let sum = position.misere_sum(engine)?;
    if sum.nim_heaps.is_empty() {
        prop_assert_eq!(trees.split(&sum.others, &mut HashMap::new()), tree, "the game tree");
    }
    for player in Player::BOTH {
        let mut winning = BTreeSet::new();
        for option in Plain::options(&position, player, engine) {
            let after = trees.plain(&option, engine);
            if !trees.wins(after, !player) {
                winning.insert(option.spell(&mut engine.store)?);
            }
        }
        let finding = Misere.decide(&position, player, engine)?;
        // In a finished game of Hex it does not matter whose turn it is.
        if tree != 0 || position.why_no_value().is_none() {
            prop_assert_eq!(finding.fate, Fate::from(trees.wins(tree, player)), "{}", player);
        }
        let best = Misere.best_move(&position, &finding, player, engine)?;
        let all = Misere.winning_moves(&position, &finding, player, usize::MAX, engine)?;
        let mut spell = |step| position.after(step).spell(&mut engine.store).unwrap();
        let is_good = best.as_ref().map(|step| winning.contains(&spell(step)));
        prop_assert_eq!(is_good, (!winning.is_empty()).then_some(true));
        prop_assert_eq!(all.iter().map(spell).collect::<BTreeSet<_>>(), winning);
    }
    Ok(())
}

/// `GAME=clobber cargo test every_game` tries one game alone, and longer.
#[test]
fn every_game_keeps_its_tree_and_its_misere_moves() {
    let only = std::env::var("GAME").ok();
    for (name, calls) in samples() {
        let cases = only.as_ref().map_or(12, |only| if only == name { 1000 } else { 0 });
        let form = prop_oneof![3 => Just("@"), 2 => Just("impartial(@)"), 1 => Just("-@")];
        let result = TestRunner::new(upstar_base::seeded(cases))
            .run(&(calls, form), |(call, form)| check(&form.replace('@', &call)));
        result.unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

fn winning_moves(source: &str) -> Vec<String> {
    let question = Question { misere: true, all_moves: true, ..Question::default() };
    let left = Calculator::new().solve(source, question, &Limits::new()).unwrap().left.unwrap();
    left.moves.unwrap().into_iter().map(|winning| winning.to).collect()
}

proptest! {
    #![proptest_config(upstar_base::seeded(60))]

    #[test]
    fn sums_of_different_games_agree_with_plain_search(
        sum in r#"(-?domineering\([12], [23]\)|kayles\([0-6]\))( [+-] (domineering\([12], [23]\)|cram\(2, [1-3]\)|nim\([0-3], [01]\)|form\(nim\(2\)\)|up_star\(1\))){1,2}"#,
    ) {
        check(&sum)?;
    }

    #[test]
    fn nim_heaps_and_dead_parts_beside_one_game_agree_with_plain_search(
        sum in r#"(nim\([0-4]\)|dawson\(0\)|domineering\(1, 1\)) \+ heap\("(0\.77|0\.137|4\.7|0\.26|0\.4)", [0-8], [0-4]\) \+ nim\([0-3]\)"#,
    ) {
        check(&sum)?;
    }

    #[test]
    fn subtraction_games_agree_with_plain_search(
        sum in r#"heap\("(subtract:[1-3],[45]|allbut:[1-3]|0\.[03]{2}3)", 1?[0-9], [0-6]\)( \+ (kayles\(5\)|nim\([1-3]\)|integer_game\(1\)))?"#,
    ) {
        check(&sum)?;
    }

    #[test]
    fn a_form_reads_back_and_plays_like_its_position(
        p in r#"heap\("(0\.77|0\.137|4\.7|0\.F3)", [0-7], [0-3]\)"#,
        x in r"kayles\([0-5]\) \+ nim\([0-3]\)",
    ) {
        let form = eval(&format!("misere_form({p})"));
        prop_assert_eq!(&eval(&format!("misere_form({form})")), &form);
        for question in ["misere_outcome(@ + x)", "genus(@)", "misere_birthday(@)", "@ + 0"] {
            let ask = |game: &str| eval(&format!("x = {x}; {}", question.replace('@', game)));
            prop_assert_eq!(ask(&form), ask(&p));
        }
    }
}

#[test]
fn theorems_agree_with_plain_search() {
    let pairs = (0..81).map(|n| format!("wythoff({}, {})", n / 9, n % 9));
    let tall = ["nim(64, 1) + kayles(5)", "nim(2, 65) + kayles(1)"].map(String::from);
    for text in pairs.chain(tall) {
        check(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
    }
    let sides = [1, 2, 3, 5, 6].map(|side| eval(&format!("misere_outcome(hex({side}))")));
    assert_eq!(sides, ["P", "N", "P", "P", "N"]);
}

#[test]
fn huge_heaps_follow_their_rule_or_are_refused() {
    assert_eq!(winning_moves("nim(1e12, 1, 1)"), ["nim(1, 1, 1)"]);
    assert_eq!(winning_moves("nim(1e12) + kayles(5)"), ["nim(1) + kayles(5)"]);
    assert_eq!(eval("misere_outcome(nim(1e30, 1e30) + kayles(4, 1))"), "P");
    assert_eq!(eval("misere_form(heap('subtract:1,3,4', 1e12))"), "nim(1)");
    assert_eq!(eval("genus(nim(1e12))"), "1000000000000^(1000000000000,1000000000002)");
    assert_eq!(eval("misere_form(nim(1e12) + kayles(1))"), "nim(1000000000001)");
    for source in ["misere_outcome(heap('grundy', 1e30))", "misere_form(nim(1e12, 2))"] {
        let error = Calculator::new().eval(source, &Limits::new()).unwrap_err();
        assert_eq!(error.stop(), Some(Stop::TooLarge), "{source}");
    }
}

#[test]
fn many_copies_stay_a_position_and_bounds_are_named() {
    assert_eq!(eval("misere_outcome(times(101, nim(1)))"), "P");
    assert_eq!(eval("misere_outcome(times(1000, cram(1, 2)))"), "N");
    assert_eq!(eval("times(99999, times(99999, nim(1)))"), "*");
    assert!(super::error("misere_outcome(times(101, domineering(2, 2)))").1.contains("100 copies"));
    for source in ["genus(kayles(1e30))", "misere_form(nim(1e12, 2))"] {
        assert!(super::error(source).1.contains("2^20 moves in one part"), "{source}");
    }
}

#[test]
fn forms_are_kept_as_written_and_compared_under_misere_play() {
    for (source, result) in [
        ("misere_outcome(form(form(nim(1))) + domineering(2, 2))", "P"),
        ("form(0, 1, form(nim(2, 0)))", "form(nim(0), nim(1), form(nim(2)))"),
        ("misere_form(nim(2, 2)) == misere_form(nim())", "false"),
        ("misere_form(nim(2, 2)) != form(2, 3)", "false"),
        ("form(form(0)) == form()", "true"),
        ("form(0, 1) == misere_form(nim(1e12))", "false"),
        ("misere_form(nim(2, 2)) + 0 == 0", "true"),
        ("misere_outcome(times(3, nim(1)))", "P"),
        ("misere_outcome(times(0, nim(1)))", "N"),
        ("times(-2, domineering(2, 1))", "-2"),
    ] {
        assert_eq!(eval(source), result, "{source}");
    }
}

#[test]
fn nim_heaps_in_a_form_are_not_expanded() {
    assert_eq!(eval("genus(form(nim(100000)))"), "0^02");
    assert_eq!(eval("misere_outcome(form(nim(1e9)))"), "P");
    assert_eq!(eval("misere_outcome(form(form(1e30)) + nim(1))"), "P");
    assert_eq!(winning_moves("form(1e9, 1)"), ["nim(1)"]);
}

#[test]
fn a_quotient_takes_in_dead_parts_and_small_nim_heaps() {
    for (other, heaps) in [("nim(0)", "0"), ("domineering(1, 1)", "0"), ("nim(1, 3)", "1, 3")] {
        let outcome = |other: &str| eval(&format!("misere_outcome({other} + kayles(1e30))"));
        assert_eq!(outcome(other), outcome(&format!("kayles({heaps})")), "{other}");
    }
    let question = Question { misere: true, ..Question::default() };
    let solved = Calculator::new().solve("nim(3) + kayles(1e30)", question, &Limits::new());
    let after = solved.unwrap().left.unwrap().best_move.unwrap().to;
    assert_eq!(eval(&format!("misere_outcome({after})")), "P");
    let error = Calculator::new().eval("misere_outcome(kayles(1e30) + dawson(9))", &Limits::new());
    assert!(error.unwrap_err().help().unwrap().contains("proved quotient of one game"));
}

#[test]
fn cycles_draw_and_finished_games_are_reversed() {
    for (position, outcome) in [
        ("game_graph('a>b b>a', 'a')", "D"),
        ("game_graph('a>a a>b', 'a')", "D"),
        ("game_graph('a>a a>b b>c', 'a')", "N"),
        ("game_graph('a>a:left', 'a')", "R"),
        ("hex('x.|x.')", "R"),
        ("nim()", "N"),
    ] {
        assert_eq!(eval(&format!("misere_outcome({position})")), outcome, "{position}");
    }
}

#[test]
fn long_and_deep_forms_name_their_parts_and_read_back() {
    for position in ["kayles(14)", "impartial(up_star(3)) + nim(2, 2)", "nim(300, 2)"] {
        let form = eval(&format!("misere_form({position})"));
        assert_eq!(eval(&form), form);
        for pasted in ["g = @; g", "(@)", "misere_form(@)", "misere_form(nim(0) + @ + nim(1, 1))"] {
            assert_eq!(eval(&pasted.replace('@', &form)), form, "{pasted}");
        }
        let (names, last) = form.rsplit_once(';').unwrap_or(("0", &form));
        assert_eq!(eval(&format!("{names}; misere_form({last} + nim(1, 1))")), form);
    }
    let deep = eval(&format!("g = form(nim(2)); {} g", "g = form(g);".repeat(20_000)));
    assert!(deep.starts_with("_1=form(nim(2));_2=form(_1);"));
}

#[test]
fn values_and_partizan_positions_are_refused_with_the_reason() {
    for (source, reason) in [
        ("misere_outcome(*2)", "only positions"),
        ("genus(nim(2) + 0)", "only positions"),
        ("form(*2)", "only positions"),
        ("form({0|})", "only positions"),
        ("form(-1)", "whole number"),
        ("form(nim(1, 1))", "one Nim heap"),
        ("misere_form(nim(2, 2)) == 0", "compared with another"),
        ("form(0) <= form(1)", "compared with another"),
        ("misere_outcome(times(100001, nim(1)))", "only positions"),
        ("g = _1 = 2", "named part"),
        ("misere_form(domineering(2, 2))", "partizan"),
        ("genus(game_graph('a>a', 'a'))", "cycle"),
    ] {
        let error = Calculator::new().eval(source, &Limits::new()).unwrap_err();
        assert!(error.message().contains(reason), "{source}: {error}");
    }
}

/// Once moves are shared, a cannibal's colour means nothing, so the search should not see it.
#[test]
fn an_impartial_variant_is_searched_without_its_colours() {
    let nodes = |board: &str| {
        let (mut engine, board) = (Engine::new(), board.parse().unwrap());
        let position =
            engine.share_moves(&crate::games::cannibal_clobber(&board).unwrap()).unwrap();
        engine.misere_outcome(&position).unwrap();
        engine.store.nodes()
    };
    assert!(nodes("xxx|xxx") > 0);
    assert_eq!(nodes("xxo|oxx"), nodes("xxx|xxx"));
}
