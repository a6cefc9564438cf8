//! Thermographs, as the books draw them: values fall to the right, and both axes have one scale.

use dashu_int::ops::{BitTest, UnsignedAbs};
use upstar_value::{Dyadic, Player, Thermograph};

use super::Frame;
use crate::draw::label::Label;
use crate::draw::point::Point;
use crate::draw::scene::{Anchor, SMALL, Scene};
use crate::draw::style::{BLACK, BLUE, GREY, RED, SILVER, fill, stroke};
use crate::draw::{DrawError, Picture};

/// The room for the walls.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 220.0;
const MAST: f64 = 50.0;
const MARGIN: f64 = 36.0;
/// The bits of 40 digits.
const MOST_BITS: usize = 133;
const MOST_GRAPHS: usize = 16;

pub(crate) fn thermograph(thermograph: &Thermograph) -> Result<Picture, DrawError> {
    thermographs(&[thermograph])
}

/// One or more on the same axes. If there are several, each mast has its number.
pub(crate) fn thermographs(all: &[&Thermograph]) -> Result<Picture, DrawError> {
    let mut walls = Vec::new();
    for graph in all {
        walls.push(Player::BOTH.map(|player| Vec::from_iter(graph.corners(player))));
    }
    let corners = || walls.iter().flatten().flatten();
    let is_long = |x: &Dyadic| x.numerator().unsigned_abs().bit_len().max(x.exponent()) > MOST_BITS;
    if all.len() > MOST_GRAPHS
        || corners().any(|(value, temperature)| is_long(value) || is_long(temperature))
    {
        return Err(DrawError::TooLarge);
    }
    let top = corners().map(|corner| corner.1).max().expect("there is one");
    let floor = walls[0][0][0].1;
    let values = || corners().map(|corner| corner.0);
    let (leftmost, rightmost) = values().max().zip(values().min()).expect("there is one");
    let (span, rise) = (real(&(leftmost - rightmost)), real(&(top - floor)).max(1.0));
    let scale = (WIDTH / span).min(HEIGHT / rise).min(150.0);
    let width = (span * scale + 2.0 * MARGIN).max(160.0);
    let x = |value: &Dyadic| (width - span * scale) / 2.0 + real(&(leftmost - value)) * scale;
    let y = |temperature: &Dyadic| real(&(temperature - floor)) * scale;
    let at = |&(value, temperature): &(&Dyadic, &Dyadic)| Point::new(x(value), -y(temperature));
    let frame = Frame { width, height: rise * scale + MAST };

    // The mast and the stops are labelled first.
    let zero = Dyadic::ZERO;
    let mut marks = Vec::from_iter(all.iter().map(|graph| (graph.mean(), graph.temperature())));
    let hot = all.iter().filter(|graph| *graph.temperature() > zero);
    let stops = Vec::from_iter(hot.flat_map(|graph| Player::BOTH.map(|player| graph.stop(player))));
    marks.extend(stops.iter().map(|stop| (stop, &zero)));
    marks.extend(corners().copied());
    let mut scene = Scene::default();
    scene.line([Point::new(0.0, -y(&zero)), Point::new(width, -y(&zero))], stroke(GREY, 0.7));
    let guide = stroke(SILVER, 0.7).dashed(2.0, 2.5);
    let (mut values, mut temperatures) = (Vec::new(), Vec::new());
    for value in distinct(marks.iter().map(|mark| mark.0).collect()) {
        let highest = marks.iter().filter(|at| at.0 == value).map(|at| y(at.1)).fold(0.0, f64::max);
        scene.line([Point::new(x(value), 0.0), Point::new(x(value), -highest)], guide);
        values.push((x(value), label(value)));
    }
    for t in distinct([top, &zero].into_iter().chain(marks.iter().map(|mark| mark.1)).collect()) {
        let furthest = marks.iter().filter(|at| at.1 == t).map(|at| x(at.0)).fold(0.0, f64::max);
        if *t != zero && t != floor {
            scene.line([Point::new(0.0, -y(t)), Point::new(furthest, -y(t))], guide);
        }
        temperatures.push((y(t), label(t)));
    }
    frame.draw(&mut scene, [values, temperatures], ["value", "temperature"]);

    for (index, (graph, walls)) in all.iter().zip(&walls).enumerate() {
        let foot = at(&(graph.mean(), graph.temperature()));
        let tip = Point::new(foot.x, -frame.height);
        for (wall, colour) in walls.iter().zip([BLUE, RED]) {
            scene.line(Vec::from_iter(wall.iter().map(at).chain([foot])), stroke(colour, 2.0));
        }
        scene.line([foot, tip.shifted(0.0, 6.0)], stroke(BLACK, 2.0));
        scene.arrowhead(tip, tip - foot, 10.0, BLACK);
        if all.len() > 1 {
            // Those with one foot stand side by side.
            let earlier = all[..index].iter().filter(|other| {
                (other.mean(), other.temperature()) == (graph.mean(), graph.temperature())
            });
            let place = foot.shifted(9.0 + 12.0 * earlier.count() as f64, -9.0);
            scene.text(place, Label::Mathematics((index + 1).to_string()), SMALL, Anchor::Middle);
        }
    }
    scene.circles(marks.iter().map(at).collect(), 2.4, fill(BLACK));
    let description = match all {
        [only] => format!("a thermograph with mean {} and temperature {top}", only.mean()),
        _ => format!("a picture of {} thermographs", all.len()),
    };
    Ok(Picture::new(scene, description))
}

/// The first of each set of equal numbers.
fn distinct(mut numbers: Vec<&Dyadic>) -> Vec<&Dyadic> {
    let mut seen = hashbrown::HashSet::new();
    numbers.retain(|&number| seen.insert(number));
    numbers
}

/// A stacked fraction would be too small to read.
fn label(number: &Dyadic) -> Label {
    Label::Mathematics(number.to_string())
}

fn real(number: &Dyadic) -> f64 {
    (0..number.exponent()).fold(number.numerator().to_f64().value(), |value, _| value / 2.0)
}
