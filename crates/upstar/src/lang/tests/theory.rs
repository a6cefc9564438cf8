//! Misère theory, the tools of a proof, and the best of the winning moves.

use proptest::prelude::*;
use upstar_base::Limits;
use upstar_value::Player;

use super::{error, eval};
use crate::engine::{Engine, Method, Question};
use crate::{Calculator, Evidence, Quotient};

/// Notakto: both players mark crosses, and a board with three in a line is dead.
const NOTAKTO: &str = "lines = [[1,2,3],[4,5,6],[7,8,9],[1,4,7],[2,5,8],[3,6,9],[1,5,9],[3,5,7]]
    mark(b) = if any([all([b[c] == 1 for c in l]) for l in lines]) then [] else [[if c == k then 1 else b[c] for c in 1..9] for k in 1..9 if b[k] == 0]
    board = impartial_game(mark, [0 for c in 1..9])\n";

#[test]
fn notakto_has_a_quotient_of_order_18_which_wins_long_sums() {
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    let board = calculator.position(&format!("{NOTAKTO}board"), &limits).unwrap();
    let heaps = calculator.engine().follower_heaps(&[board]).unwrap();
    let mut quotient = Quotient::new(heaps.rules().clone());
    quotient.extend_to(heaps.last_heap(), &limits).unwrap();
    assert_eq!((quotient.order(), quotient.losing_count()), (18, 4));

    let question = Question { misere: true, ..Question::default() };
    let solution = calculator.solve("times(201, board)", question, &limits).unwrap();
    let after = solution.left.unwrap().best_move.unwrap().position;
    let element = quotient.element(&heaps.heaps_of(&after, calculator.engine()).unwrap());
    assert!(solution.method == Method::Quotient && quotient.is_losing(element.unwrap()));
    let evidence = Evidence { explanation: true, strategy: false };
    let why =
        calculator.answer("times(201, board)", question, evidence, &limits).unwrap().explanation;
    assert!(why.unwrap().to_string().contains("quotient of order 18"));

    // That quotient now decides short sums too, which a new engine searches.
    for (place, pair) in heaps.positions().windows(2).enumerate().step_by(5) {
        let sum = &(&pair[0] + &pair[1]) + &heaps.positions()[place / 2];
        let found = [calculator.engine(), &mut Engine::new()]
            .map(|engine| engine.solve(&sum, question).unwrap());
        assert_eq!(
            (found[0].outcome, found[0].method, found[1].method),
            (found[1].outcome, Method::Quotient, Method::Search)
        );
    }
}

#[test]
fn the_tools_give_what_the_books_do() {
    for (source, expected) in [
        ("[companion(^*), companion(*2), companion({1|{1|Miny(2)}})]", "[^,*2,1Tiny(1*)]"),
        ("[stop_count(*2), stop_count(^*), stop_count(1e9)]", "[6,4,1]"),
        (
            "[conjunctive_sum(1/2, 2), selective_sum(0, *2), conjunctive_sum(*2, Tiny(1))]",
            "[1,*2,v*]",
        ),
        (
            "[incentives(^, 'left'), incentives(^, 'Right'), chill(warm(1/2)), warm(^)]",
            "[[v],[^*],1/2,{1||0|-2}]",
        ),
        (
            "[is_sente({20|0||-1}, 'left', 5), is_sente({20|0||-1}, 'left', 11), is_sente({20|0||-1}, 'right', 1)]",
            "[true,false,false]",
        ),
        (
            "[restive(dawson(9)), restless(dawson(9)), restive(nim(2)), restless(form(form(2), 0))]",
            "[false,true,false,false]",
        ),
        ("[restless(form(1, form(2, 3))), restive(form(0, form(2), 2, 3))]", "[true,true]"),
        ("[genus(form(0, form(2))), restive(form(0, form(2, 3)))]", "[1^20,true]"),
        ("[misere_parts(nim(2, 2)), misere_parts(nim(5))]", "[[nim(2),nim(3)],[]]"),
        (
            "[born_by(1, 'all'), born_by(2, 'Dead Ending'), misere_form(nim(1, 1), 'dicot')]",
            "[4,196,literal(\"0\")]",
        ),
        (
            "g = literal('{0,*|0}'); [g, -g, misere_form(g, 'all') == misere_form(literal('{*,0|0}'), 'all')]",
            "[literal(\"{0,*|0}\"),v*,true]",
        ),
        (
            "[misere_form(nim(1, 1), 'all') == misere_form(nim(), 'all'), literal('{*|*}') == literal('0')]",
            "[false,true]",
        ),
    ] {
        assert_eq!(eval(source), expected, "{source}");
    }
}

#[test]
fn a_position_outside_the_universe_is_told_which_follower_is_at_fault() {
    let (_, message) = error("misere_geq(literal('{*|{0|}}'), nim(), 'dicot')");
    assert!(message.contains("follower 1, Left can move but Right cannot"), "{message}");
    let (_, message) = error("misere_form(literal('{0|{|1}}'), 'dead-ending')");
    assert!(message.contains("follower {|1}, Left has no move"), "{message}");
    assert_eq!(error("literal('{0|1 + 1}')").0, "1 + 1");
    for other in ["literal('0')", "0", "-z", "misere_form(nim(), 'dicot')"] {
        assert!(
            error(&format!("z = misere_form(nim(), 'all'); z == {other}")).1.contains("misere_geq"),
            "{other}"
        );
    }
    assert!(error("distinguish(nim(1, 1), nim())").1.contains("equal"));
}

#[test]
fn the_best_move_has_the_best_stop() {
    let question = Question { all_moves: true, first: Some(Player::Left), ..Question::default() };
    let solution = Calculator::new().solve("{1|-1} + {10|-10} + 20", question, &Limits::new());
    let verdict = solution.unwrap().left.unwrap();
    assert_eq!(verdict.best_move.unwrap().words, "in part 2, move to 10");
    assert_eq!(
        Vec::from_iter(verdict.moves.unwrap().into_iter().flat_map(|made| made.stop)),
        ["29", "11", "10"]
    );
    let text = eval("orthodox({20|0||-1} + {3|-3} + 1)");
    assert!(
        text.contains("sente: move to {20|0}")
            && text.contains("hottest part: in part 2, move to 3"),
        "{text}"
    );
}

proptest! {
    #![proptest_config(upstar_base::seeded(30))]

    #[test]
    fn a_literal_form_reads_back(text in r"(domineering\(2, [23]\)|toads\('t\.[tf.]f'\)|nim\([123]\))( - toppling_dominoes\('[xo]{2}'\))?") {
        let form = eval(&format!("misere_form({text}, 'all')"));
        prop_assert_eq!(&eval(&form), &form);
        prop_assert_eq!(eval(&format!("misere_geq({form}, {text}, 'all') and misere_geq({text}, {form}, 'all')")), "true");
    }
}
