use upstar_base::Limits;

use super::label::{Label, Level};
use super::point::along;
use super::scene::{Anchor, Mark};
use super::style::{BLACK, BLUE, Colour, GREEN, GREY, MIST, RED, SILVER, SKY};
use super::*;
use crate::lang::Calculator;

fn drawn(source: &str) -> Picture {
    Calculator::new().draw(source, &Limits::new()).unwrap()
}

/// Where this text is first written.
fn place(picture: &Picture, text: &str, wanted: Anchor) -> Point {
    let place = picture.scene.shapes.iter().find_map(|(shape, _)| match shape {
        Mark::Text { at, label, anchor, size }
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
        Mark::Line(points) | Mark::Curve(points) if style.stroke?.0 == colour => Some(points),
        _ => None,
    })
}

fn texts(source: &str) -> Vec<String> {
    let text = |(shape, _): &(Mark, _)| match shape {
        Mark::Text { label, .. } => Some(label.runs().into_iter().map(|run| run.1).collect()),
        _ => None,
    };
    drawn(source).scene.shapes.iter().filter_map(text).collect()
}

/// The middles of the circles that are filled or outlined in this colour.
fn circles(picture: &Picture, colour: Colour) -> Vec<Point> {
    let circles = picture.scene.shapes.iter().filter_map(|(shape, style)| match shape {
        Mark::Circles(centres, _) if style.stroke.map(|pen| pen.0).or(style.fill)? == colour => {
            Some(centres)
        }
        _ => None,
    });
    circles.flatten().copied().collect()
}

#[test]
fn a_plot_has_each_heap_at_its_value() {
    let picture = drawn("plot('kayles', 100)");
    let [x0, x100] = ["0", "100"].map(|text| place(&picture, text, Anchor::Middle).x);
    let [y0, y8] = ["0", "8"].map(|text| place(&picture, text, Anchor::End).y);
    let read = |colour| {
        // The key's sample is below the axis.
        let marks = circles(&picture, colour).into_iter().filter(|mark| mark.y < y0 + 1.0);
        marks.map(|mark| [100.0 * (mark.x - x0) / (x100 - x0), 8.0 * (mark.y - y0) / (y8 - y0)])
    };
    let mut marks = Vec::from_iter(read(BLUE).chain(read(RED)));
    marks.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut kayles = upstar_heap::Sequence::new("kayles".parse().unwrap());
    assert_eq!(marks.len(), 101);
    for (heap, [x, y]) in (0u8..).zip(marks) {
        let value = kayles.value(&heap.into(), &Limits::new()).unwrap().to_f64().value();
        assert!((x - f64::from(heap)).abs() + (y - value).abs() < 1e-6, "{heap}");
    }
    let rare = Vec::from_iter(read(RED).map(|point| point[0].round()));
    assert_eq!(rare, [0.0, 3.0, 6.0, 11.0, 18.0, 22.0, 28.0, 34.0, 39.0, 70.0]);
}

#[test]
fn a_plot_marks_rare_heaps_only_where_they_are_rare() {
    let key = |source| texts(source).into_iter().find(|text| text.contains(':'));
    assert_eq!(key("plot('kayles', 191)").unwrap(), "rare heaps: 10, the last being 70");
    assert_eq!(key("plot('grundy', 20000)").unwrap(), "rare heaps: 1,196 so far");
    assert_eq!(key("plot('officers', 1000)"), None);
    assert_eq!(key("plot('dawson', 191)").unwrap(), "exceptions to the period: 7");
    let picture = drawn("plot('dawson', 200)");
    let [x0, x100] = ["0", "100"].map(|text| place(&picture, text, Anchor::Middle).x);
    // The first ring is the key's.
    let rings = circles(&picture, RED).into_iter().skip(1);
    let heaps = Vec::from_iter(rings.map(|ring| (100.0 * (ring.x - x0) / (x100 - x0)).round()));
    assert_eq!(heaps, [0.0, 14.0, 16.0, 17.0, 31.0, 34.0, 51.0]);
}

#[test]
fn a_plot_promises_only_the_marks_that_can_be_seen() {
    for (source, is_seen) in [("plot('kayles', 200)", true), ("plot('kayles', 1e7)", false)] {
        let picture = drawn(source);
        assert_eq!(texts(source).iter().any(|text| text.contains("shaded")), is_seen);
        assert_eq!(picture.scene.shapes.iter().any(|shape| shape.1.fill == Some(MIST)), is_seen);
        assert_eq!(lines(&picture, GREY).count() > 0, is_seen);
        assert!(texts(source).contains(&"Kayles".into()));
    }
}

/// A line of LaTeX's `article` has 330 pt after the indent, which is 550 of our units.
#[test]
fn a_plot_fits_an_indented_line() {
    for source in ["plot('dawson', 191)", "plot('nim', 500000)", "plot('nim', 2.5e15)"] {
        assert!(drawn(source).size[0] < 540.0, "{source}");
    }
}

#[test]
fn hackenbush_joints_have_the_names_that_moves_use() {
    let mut names = texts("hackenbush('0-1:b 1-2:r 2-0 2-top')");
    names.sort();
    assert_eq!(names, ["0", "1", "2", "top"]);
    assert!(texts("hackenbush('brb')").is_empty());
    assert!(texts("tree(hackenbush('0-1:b 1-2:r 1-3:r'))").is_empty());
}

#[test]
fn the_moves_in_a_tree_of_graphs_end_on_frames() {
    let picture = drawn("tree(game_graph('a>b b>a a>c:left c>c b>d:right', 'a'))");
    let frames = picture.scene.shapes.iter().filter_map(|(shape, style)| match shape {
        Mark::Boxes(areas) if style.stroke?.0 == SILVER => Some(areas[0]),
        _ => None,
    });
    let frames = Vec::from_iter(frames);
    assert_eq!(frames.len(), 4);
    // The tree's lines come before its nodes.
    let moves = picture.scene.shapes.iter().take_while(|shape| !matches!(shape.0, Mark::Boxes(_)));
    let ends = Vec::from_iter(moves.flat_map(|(shape, _)| match shape {
        Mark::Curve(points) => vec![points[0], points[points.len() - 1]],
        _ => Vec::new(),
    }));
    assert_eq!(ends.len(), 2 * 8);
    for end in ends {
        let is_on = |&[x, y, width, height]: &[f64; 4]| {
            let gaps = [x - end.x, end.x - x - width, y - end.y, end.y - y - height];
            gaps.into_iter().fold(f64::MIN, f64::max).abs() < 1e-6
        };
        assert!(frames.iter().any(is_on), "{end:?}");
    }
}

/// In misère Nim the mover loses at an odd number of 1s, or else where the nim-sum is 0.
#[test]
fn the_matrix_is_filled_where_the_mover_loses() {
    use upstar_misere::{Classifier, Universe};
    let universe = Universe::new(4, 3, 3).unwrap();
    let found = Classifier::new("nim".parse().unwrap()).classes(universe, &Limits::new()).unwrap();
    let picture = classes(&found, &[]);
    let cells = picture.scene.shapes.iter().filter_map(|(shape, style)| match shape {
        Mark::Boxes(areas) if [Some(BLUE), Some(SKY)].contains(&style.fill) => Some(areas),
        _ => None,
    });
    let cells = Vec::from_iter(cells.flatten());
    let name = |heaps: &[u64]| match heaps {
        [] => "0".into(),
        _ => Vec::from_iter(heaps.iter().map(u64::to_string)).join("+"),
    };
    assert!(found.names().len() > 4);
    for (class, test) in
        found.names().iter().flat_map(|a| found.tests().iter().map(move |b| (a, b)))
    {
        let x = place(&picture, &name(test), Anchor::UprightStart).x;
        let y = place(&picture, &name(class), Anchor::End).y;
        let is_filled = cells.iter().any(|cell| {
            (0.0..cell[2]).contains(&(x - cell[0])) && (0.0..cell[3]).contains(&(y - cell[1]))
        });
        let heaps = class.iter().chain(test);
        let nim_sum = heaps.clone().fold(0, |sum, heap| sum ^ heap);
        assert_eq!(
            is_filled,
            nim_sum == u64::from(heaps.max() <= Some(&1)),
            "{class:?} + {test:?}"
        );
    }
}

#[test]
fn a_hackenbush_edge_touches_only_its_own_joints() {
    for source in [
        "0-1 1-2 0-3 3-4 1-1 1-1 1-1 0-5 2-4",
        "0-1 1-2 0-3 3-4 1-1 1-1 3-3 3-3 0-5",
        &format!("0-1 0-2 2-3 3-4 4-5 {}", "1-1 ".repeat(14)),
    ] {
        let picture = drawn(&format!("hackenbush('{source}')"));
        let joints = circles(&picture, BLACK);
        assert_eq!(lines(&picture, GREEN).count(), source.split_whitespace().count());
        for edge in lines(&picture, GREEN) {
            let edge = [edge[0], edge[1], edge[2], edge[3]];
            for &joint in joints.iter().filter(|joint| !edge.contains(joint)) {
                let is_clear = |t| (along(edge, f64::from(t) / 200.0) - joint).length() > 8.0;
                assert!((0..200).all(is_clear), "{source}");
            }
        }
    }
}

#[test]
fn a_picture_says_what_its_pieces_do_not() {
    assert_eq!(texts("clobber('xo|..')"), ["a", "b", "1", "2"]);
    assert_eq!(texts("-clobber('xo|..')"), ["a", "b", "1", "2", "−"]);
    assert_eq!(texts("impartial(clobber('xo|..'))"), ["a", "b", "1", "2", "impartial clobber"]);
    assert_eq!(texts("coins('ruler', 'h') + kayles(1)"), ["H", "1", "ruler", "1", "kayles", "+"]);
    assert_eq!(texts("heap('0.6', 1) + arc_kayles('a')"), ["1", "0.6", "a", "arc kayles", "+"]);
}

#[test]
fn long_labels_keep_what_tells_them_apart() {
    let names = texts("col('a_very_long_name_1 a_very_long_name_2')");
    assert_eq!(names, ["a_very_l…_name_1", "a_very_l…_name_2"]);
    let switches = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377].map(|n| format!("+-{n}"));
    let source = format!("tree({}, 0)", switches.join(" + "));
    assert_eq!(texts(&source)[0], "{… | …}");
}

#[test]
fn a_thermographs_corners_stand_at_their_labels() {
    let picture = drawn("thermograph({{6|2}, {4|3} || {-1|-3}})");
    let left = [("3", "−1"), ("3", "1/2"), ("2", "3/2"), ("2", "2"), ("1", "3")];
    for (colour, corners) in [(BLUE, &left[..]), (RED, &[("−1", "−1"), ("−1", "1"), ("1", "3")])]
    {
        let wall = lines(&picture, colour).next().unwrap();
        // A wall ends with the foot of the mast, which may be its last corner again.
        assert!(wall[corners.len() - 1..].iter().all(|point| point == wall.last().unwrap()));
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
            let starts = Vec::from_iter(lines(&picture, colour).map(|line| line[1] - line[0]));
            assert!(!starts.is_empty() && starts.iter().all(|p| p.x * side > 0.0 && p.y > 0.0));
        }
    }
}

#[test]
fn vertices_keep_apart_and_keep_their_places() {
    let clique = (0..9).flat_map(|a| (0..a).map(move |b| format!("{a}-{b} ")));
    let bipartite = (0..12).map(|index| format!("a-{index} b-{index} "));
    for graph in [String::from_iter(clique), String::from_iter(bipartite), "a-b b-c c-d e".into()] {
        let source = format!("snort('{graph}')");
        let (picture, limits) = (drawn(&source), Limits::new());
        let vertices =
            Vec::from_iter(picture.targets().iter().filter(|target| !target.name.contains('-')));
        for (a, b) in vertices.iter().flat_map(|a| vertices.iter().map(move |b| (a, b))) {
            let apart = Point::new(a.area[0] - b.area[0], a.area[1] - b.area[1]).length();
            assert!(a == b || apart >= a.area[2], "{graph}");
        }
        let mut game =
            Calculator::new().play(&source, upstar_value::Player::Left, false, &limits).unwrap();
        let choice = game.moves(1, &limits).unwrap().remove(0);
        assert!(game.make(&choice));
        for target in game.picture(&limits).unwrap().unwrap().targets() {
            let is_same = |other: &Target| {
                other.name == target.name
                    && other.area.iter().zip(target.area).all(|(a, b)| (a - b).abs() < 1e-6)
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
        ("^<2>", "↑[0.3:2]"),
        ("1Tiny(1/2)", "1✚[-0.3:1/2]"),
        ("Tiny(2Tiny(1))", "✚[-0.3:2✚][-0.52:1]"),
    ] {
        let latex = Calculator::new().with_latex(true).eval(source, &Limits::new()).unwrap();
        let runs = Label::Mathematics(latex.unwrap()).runs().into_iter();
        let text = runs.map(|(level, text)| {
            if level == Level::BASE { text } else { format!("[{}:{text}]", Rounded(level.rise)) }
        });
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
