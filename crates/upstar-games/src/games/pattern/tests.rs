use std::collections::HashMap;

use proptest::prelude::*;
use upstar_value::Store;

use super::*;
use crate::any::Tables;
use crate::games;
use crate::testing::{any_board, check_stand_in, plain_value};

fn game(rows: &str, left: &str, right: &str) -> (PatternGame, Board) {
    let patterns = [left, right].map(|text| Patterns::read(text).unwrap());
    let board = read::board(rows, &patterns.each_ref()).unwrap();
    (PatternGame::new(patterns.into(), &board).unwrap(), board)
}

fn options(rows: &str, rules: &str) -> Vec<String> {
    let (game, board) = game(rows, rules, "");
    let mut options = Vec::from_iter(
        game.options(&board, Player::Left).into_iter().map(|board| board.to_string()),
    );
    options.sort();
    options
}

const PUSH: [&str; 2] = [
    ".[xo]*x>[xo]*x., #[xo][xo]*x>#[xo]*x., #x>#.",
    ".[xo]*o>[xo]*o., #[xo][xo]*o>#[xo]*o., #o>#.",
];

#[test]
fn a_rewrite_replaces_one_match_that_lies_on_the_board() {
    for (rows, rules, expected) in [
        ("x.x", "x?>.?", &["..x"][..]),
        ("x#o", "x?o>.?x", &[".#x"]),
        ("x|o|x", "xo>.x @down", &[".|x|x"]),
        ("oxo", "xo>.x @mirror", &["o.x", "x.o"]),
        ("x...", "x.*.>..*x", &["...x", "..x.", ".x.."]),
        ("xo.o.", "xo(.o)*.>..(..)*x", &["....x", "..xo."]),
        ("#ox.ox", PUSH[0], &["#oxox.", "#x..ox"]),
        ("X o", "xo → .x\r\n", &[".x"]),
        ("....", "…>###", &["###.", ".###"]),
    ] {
        assert_eq!(options(rows, rules), expected, "{rows}: {rules}");
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    for (rules, place, words) in [
        ("x>o, ..>#", "..>#", "differ in shape"),
        ("xo->.x", "xo->.x", "`-` is a letter"),
        ("..", "..", "no `>`"),
        ("..>## @sideways", "@sideways", "@all"),
        ("..|.>##|#", "..|.", "differ in length"),
        ("x.>.x .o>o.", ">", "comma"),
        ("[^x]>.", "^", "negation"),
        ("[a-c]>.", "-", "ranges"),
        ("x(o.>..x", "(", "never closed"),
        ("x.>[xo].", "x.>[xo].", "no partner"),
        ("x.*|.>.x*|.", "x.*|.>.x*|.", "one row"),
        ("*x>*o", "*", "cannot stand here"),
    ] {
        let error = Patterns::read(rules).err().unwrap();
        let text = format!("{} {}", error.message, error.help);
        assert!(&rules[error.span.unwrap()] == place && text.contains(words), "{rules}: {text}");
    }
    assert!(pattern_game(&".".repeat(999), "x.*o*.*>o.*o*.*", "").is_err());
}

#[test]
fn play_is_proved_to_end_only_where_it_does() {
    for ([left, right], ends) in [
        (PUSH, true),
        (["t.>.t, tf.>.ft", ".f>f., .tf>ft."], true),
        (["x.*.>..*x", "..*o>o.*."], true),
        (["x.>.x @all", ""], false),
        (["x.>.x", ".x>x."], false),
        (["a>b", "b>a"], false),
        (["x?>?x", "x>x"], false),
    ] {
        assert_eq!(game("......", left, right).0.ends, ends, "{left}");
    }
}

#[test]
fn symmetries_are_derived_from_the_rules() {
    let counts = |left, right| {
        let symmetries = game("..|..", left, right).0.analysis.symmetries();
        [false, true].map(|sign| symmetries.iter().filter(|own| own.is_negative == sign).count())
    };
    assert_eq!(counts(".|.>#|#", "..>##"), [4, 4]);
    assert_eq!(counts("xo>.x @all", "ox>.o @all"), [8, 8]);
    assert_eq!(counts("t.>.t, tf.>.ft", ".f>f., .tf>ft."), [2, 2]);
    assert_eq!(counts("xo>.x", "x|o>x|."), [1, 0]);
}

/// Rewrites that may read, write and carry any of a few letters, in any shape.
fn any_rules() -> impl Strategy<Value = String> {
    let shapes = prop_oneof![
        "[xo.?]>[xo.#]",
        "[xo.?]{2}>[xo.#?]{2}",
        "[xo.]{2}>[#.]#",
        "[xo.?]{3}>[xo.#?]{3}",
        r"[xo.]\|[xo.?]>[x.#]\|[o.#?]",
        r"[xo.?]{2}\|[xo.?]{2}>[x.#?]{2}\|[o.#?]{2}",
        r"[xa][o.]\*[.b]>[#.][o.#?]\*[xa#]",
        r"[.#]\[xo\]\*[xo]>\[xo\]\*[xo#][.#]",
    ];
    let modifier = prop::sample::select(vec!["", " @all", " @all", " @mirror", " @down"]);
    prop::collection::vec((shapes, modifier).prop_map(|(shape, turns)| shape + turns), 1..3)
        .prop_map(|rules| rules.join(", "))
}

proptest! {
    #![proptest_config(upstar_base::seeded(600))]

    #[test]
    fn random_rules_agree_with_plain_search(
        rows in prop_oneof![any_board("xo..", 8), any_board("xxoo..#ab", 9), Just("...|...".to_owned()), Just("x..|.#.|..x".to_owned())],
        [left, other] in [any_rules(), any_rules()],
        kind in 0..3,
        padding in prop::sample::select(vec![0, 0, 0, 70, 130]),
    ) {
        let exchanged = left.chars().map(|letter| match letter { 'x' => 'o', 'o' => 'x', _ => letter });
        let right = [other, left.clone(), exchanged.collect::<String>().replace("mirrxr", "mirror").replace("dxwn", "down")];
        let may_pad = !(left.clone() + &right[kind as usize]).contains(['?', '*', '#']);
        let walls = "#".repeat(if may_pad { padding / (1 + rows.matches('|').count()) } else { 0 });
        let rows = Vec::from_iter(rows.split('|').map(|row| [&walls, row].concat())).join("|");
        let (game, board) = game(&rows, &left, &right[kind as usize]);
        if game.ends {
            check_stand_in(game, board);
        }
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(60))]

    #[test]
    fn runs_can_say_konane_and_elephants(rows in any_board("....xxxooo#", 18), strip in "[xo.]{1,9}") {
        let store = &mut Store::new();
        let mut value = |position: Position| {
            let Some((crate::Leaf::Game(game), _)) = position.leaves().next() else { unreachable!() };
            Tables::default().value(game, store).unwrap()
        };
        let konane = pattern_game(&rows, "xo(.o)*.>..(..)*x @all", "ox(.x)*.>..(..)*o @all")?;
        prop_assert_eq!(value(konane), value(games::konane(&rows.parse()?)?));
        prop_assert_eq!(value(pattern_game(&strip, "x.>.x", ".o>o.")?), value(games::elephants(&strip.parse()?)?));
    }
}

#[test]
fn runs_can_say_push() {
    let store = &mut Store::new();
    for (strip, value) in [("#..x", "3"), ("#xo", "-3/2"), ("#.xo", "-7/4")] {
        let (game, board) = game(strip, PUSH[0], PUSH[1]);
        let found = plain_value(&game, &board, store, &mut HashMap::new());
        assert_eq!(store.print(found).unwrap(), value, "{strip}");
        check_stand_in(game, board);
    }
}
