//! Thermographs, as the books draw them: values fall to the right, and both axes have one scale.

use dashu_int::ops::{BitTest, UnsignedAbs};
use upstar_value::{Dyadic, Player, Thermograph};

use super::Frame;
use crate::draw::label::Label;
use crate::draw::point::Point;
use crate::draw::scene::{Mark, Scene};
use crate::draw::style::{BLACK, BLUE, GREY, RED, SILVER, fill, stroke};
use crate::draw::{DrawError, Picture};

/// The room for the walls.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 220.0;
const MAST: f64 = 50.0;
const MARGIN: f64 = 36.0;
/// The bits of 40 digits.
const MOST_BITS: usize = 133;

pub(crate) fn thermograph(thermograph: &Thermograph) -> Result<Picture, DrawError> {
    let walls = Player::BOTH.map(|player| Vec::from_iter(thermograph.corners(player)));
    let is_long = |x: &Dyadic| x.numerator().unsigned_abs().bit_len().max(x.exponent()) > MOST_BITS;
    if walls.iter().flatten().any(|(value, temperature)| is_long(value) || is_long(temperature)) {
        return Err(DrawError::TooLarge);
    }
    let (mean, top, floor) = (thermograph.mean(), thermograph.temperature(), walls[0][0].1);
    let (leftmost, span) = (walls[0][0].0, real(&(walls[0][0].0 - walls[1][0].0)));
    let rise = real(&(top - floor)).max(1.0);
    let scale = (WIDTH / span).min(HEIGHT / rise).min(150.0);
    let width = (span * scale + 2.0 * MARGIN).max(160.0);
    let x = |value: &Dyadic| (width - span * scale) / 2.0 + real(&(leftmost - value)) * scale;
    let y = |temperature: &Dyadic| real(&(temperature - floor)) * scale;
    let at = |&(value, temperature): &(&Dyadic, &Dyadic)| Point::new(x(value), -y(temperature));
    let frame = Frame { width, height: rise * scale + MAST };

    // The mast and the stops are labelled first.
    let (zero, stops) = (Dyadic::ZERO, Player::BOTH.map(|player| thermograph.stop(player)));
    let mut marks = vec![(mean, top)];
    marks.extend(stops.iter().map(|stop| (stop, &zero)).filter(|_| *top > zero));
    marks.extend(walls.iter().flatten());
    let mut scene = Scene::default();
    scene.line([Point::new(0.0, -y(&zero)), Point::new(width, -y(&zero))], stroke(GREY, 0.7));
    let guide = stroke(SILVER, 0.7).dashed(2.0, 2.5);
    let values = ticks(marks.iter().map(|mark| mark.0), |value| {
        let highest = marks.iter().filter(|at| at.0 == value).map(|at| y(at.1)).fold(0.0, f64::max);
        scene.line([Point::new(x(value), 0.0), Point::new(x(value), -highest)], guide);
        x(value)
    });
    let temperatures =
        ticks([top, &zero].into_iter().chain(marks.iter().map(|mark| mark.1)), |t| {
            let furthest =
                marks.iter().filter(|at| at.1 == t).map(|at| x(at.0)).fold(0.0, f64::max);
            if *t != zero && t != floor {
                scene.line([Point::new(0.0, -y(t)), Point::new(furthest, -y(t))], guide);
            }
            y(t)
        });
    frame.draw(&mut scene, [values, temperatures], ["value", "temperature"]);

    let (foot, tip) = (at(&(mean, top)), Point::new(x(mean), -frame.height));
    for (wall, colour) in walls.iter().zip([BLUE, RED]) {
        scene.line(Vec::from_iter(wall.iter().map(at).chain([foot])), stroke(colour, 2.0));
    }
    scene.line([foot, tip.shifted(0.0, 6.0)], stroke(BLACK, 2.0));
    scene.arrowhead(tip, tip - foot, 10.0, BLACK);
    scene.add(Mark::Circles(marks.iter().map(at).collect(), 2.4), fill(BLACK));
    Ok(Picture::new(scene, format!("a thermograph with mean {mean} and temperature {top}")))
}

/// A tick for each distinct number, where `place` puts it.
fn ticks<'a>(
    numbers: impl Iterator<Item = &'a Dyadic>,
    mut place: impl FnMut(&Dyadic) -> f64,
) -> Vec<(f64, Label)> {
    let mut seen = hashbrown::HashSet::new();
    // A stacked fraction would be too small to read.
    let tick = |number: &Dyadic| (place(number), Label::Mathematics(number.to_string()));
    numbers.filter(|&number| seen.insert(number)).map(tick).collect()
}

fn real(number: &Dyadic) -> f64 {
    (0..number.exponent()).fold(number.numerator().to_f64().value(), |value, _| value / 2.0)
}
