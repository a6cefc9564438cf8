use super::label::Label;
use super::scene::{Anchor, BLACK, BLUE, Colour, RED, Shape};
use super::*;
use crate::lang::Calculator;
use crate::limits::Limits;

fn drawn(source: &str) -> Picture {
    Calculator::new().draw(source, &Limits::new()).unwrap()
}

/// Where this text is first written.
fn place(picture: &Picture, text: &str, wanted: Anchor) -> Point {
    let place = picture.scene.shapes.iter().find_map(|(shape, _)| match shape {
        Shape::Text { at, label, anchor, size }
            if *anchor == wanted && label.runs()[0].1 == text =>
        {
            Some(at.shifted(0.0, -0.33 * size))
        }
        _ => None,
    });
    place.unwrap_or_else(|| panic!("no {text}"))
}

fn lines(picture: &Picture, colour: Colour) -> impl Iterator<Item = &Vec<Point>> {
    picture.scene.shapes.iter().filter_map(move |(shape, style)| match shape {
        Shape::Line(points) | Shape::Curve(points) if style.stroke?.0 == colour => Some(points),
        _ => None,
    })
}

#[test]
fn a_thermographs_corners_stand_at_their_labels() {
    let picture = drawn("thermograph({{6|2}, {4|3} || {-1|-3}})");
    let left = [("3", "−1"), ("3", "1/2"), ("2", "3/2"), ("2", "2"), ("1", "3")];
    for (colour, corners) in [(BLUE, &left[..]), (RED, &[("−1", "−1"), ("−1", "1"), ("1", "3")])]
    {
        let wall = lines(&picture, colour).next().unwrap();
        for (point, (value, temperature)) in wall.iter().zip(corners) {
            let [x, y] = [
                place(&picture, value, Anchor::Middle).x,
                place(&picture, temperature, Anchor::End).y,
            ];
            assert!((*point - Point::new(x, y)).length() < 1e-6, "({value}, {temperature})");
        }
    }
    assert!(place(&picture, "3", Anchor::Middle).x < place(&picture, "−1", Anchor::Middle).x);
}

#[test]
fn moves_start_down_toward_their_players_side() {
    for source in ["^*", "{3|1||0}", "tree(domineering(2, 3))", "canonical_tree(domineering(4, 4))"]
    {
        let picture = drawn(source);
        for (colour, side) in [(BLUE, -1.0), (RED, 1.0)] {
            let starts = Vec::from_iter(lines(&picture, colour).map(|it| it[1] - it[0]));
            assert!(!starts.is_empty() && starts.iter().all(|it| it.x * side > 0.0 && it.y > 0.0));
        }
    }
}

#[test]
fn vertices_keep_apart_and_keep_their_places() {
    let clique = (0..9).flat_map(|a| (0..a).map(move |b| format!("{a}-{b} ")));
    let twins = (0..12).map(|it| format!("a-{it} b-{it} "));
    for graph in [String::from_iter(clique), String::from_iter(twins), "a-b b-c c-d e".into()] {
        let source = format!("snort('{graph}')");
        let (picture, limits) = (drawn(&source), Limits::new());
        let vertices = Vec::from_iter(picture.targets().iter().filter(|it| !it.name.contains('-')));
        for (a, b) in vertices.iter().flat_map(|a| vertices.iter().map(move |b| (a, b))) {
            let apart = Point::new(a.area[0] - b.area[0], a.area[1] - b.area[1]).length();
            assert!(a == b || apart >= a.area[2], "{graph}");
        }
        let mut game =
            Calculator::new().play(&source, crate::value::Player::Left, &limits).unwrap();
        let choice = game.moves(1, &limits).unwrap().remove(0);
        assert!(game.make(&choice));
        for target in game.picture(&limits).unwrap().unwrap().targets() {
            let is_same = |it: &Target| {
                it.name == target.name
                    && it.area.iter().zip(target.area).all(|(a, b)| (a - b).abs() < 1e-6)
            };
            assert!(picture.targets().iter().any(is_same), "{graph}: {target:?}");
        }
    }
}

#[test]
fn values_are_set_in_symbols() {
    for (source, expected) in [
        ("{5|1/2 + ^*||vv}", "{5 | 1/2↑∗ ‖ ⇓}"),
        ("+-(3/4)", "±3/4"),
        ("^<2>", "↑[1:2]"),
        ("1Tiny(1/2)", "1✚[-1:1/2]"),
    ] {
        let latex = Calculator::new().with_latex(true).eval(source, &Limits::new()).unwrap();
        let runs = Label::Mathematics(latex.unwrap()).runs().into_iter();
        let text =
            runs.map(|(level, text)| if level == 0 { text } else { format!("[{level}:{text}]") });
        assert_eq!(String::from_iter(text), expected);
    }
}

#[test]
fn words_stay_words() {
    let (mut scene, words) = (Scene::default(), "</text>&\"\\x{}$%^^5c~_#\0\n\u{ffff}éβ中");
    scene.coloured_text(Point::default(), words, 10.0, Anchor::Start, BLACK);
    let picture = Picture::new(scene, words);
    let escaped = "&#60;/text&#62;&#38;&#34;\\x{}$%^^5c~_#   éβ中";
    assert_eq!(picture.svg().matches(escaped).count(), 2);
    let symbol = |code: u8| format!(r"\texttt{{\symbol{{{code}}}}}");
    let specials = |text: &str| String::from_iter(text.bytes().map(symbol));
    let [a, b, c, d] = ["<", ">&\"\\", "{}$%^^", "~_#"].map(specials);
    let expected = format!(r"{{{a}/text{b}x{c}5c{d}  [U+FFFF]é\ensuremath{{\beta}}[U+4E2D]}};");
    assert!(picture.tikz().contains(&expected), "{}", picture.tikz());
}
