//! Heaps as rows of counters, and cakes.

use dashu_int::UBig;
use upstar_games::rules::diagram::countable;
use upstar_games::rules::reason::brief;

use super::{CELL, Detail, flow, nothing};
use crate::draw::label::Label;
use crate::draw::point::Point;
use crate::draw::scene::{Anchor, NORMAL, Scene};
use crate::draw::style::{BLACK, BROWN, GOLD, GREY, stroke};

/// From one counter to the next.
const PITCH: f64 = 26.0;
/// A tree shows a larger heap as a number.
const MOST_SMALL_COUNTERS: usize = 8;

pub(super) fn heaps(sizes: &[UBig], detail: Detail) -> Scene {
    if detail == Detail::Miniature && sizes.iter().any(|size| *size > MOST_SMALL_COUNTERS.into()) {
        let (mut scene, sizes) = (Scene::default(), Vec::from_iter(sizes.iter().map(brief)));
        scene.text(Point::default(), sizes.join(", "), 2.0 * NORMAL, Anchor::Middle);
        return scene;
    }
    if sizes.is_empty() {
        return nothing();
    }
    let (mut scene, mut counters) = (Scene::default(), Vec::new());
    for (row, size) in sizes.iter().enumerate() {
        let place = |column: usize| Point::new(column as f64, row as f64 * 1.15) * PITCH;
        let label = Label::from(brief(size));
        let (width, end) = (label.width(NORMAL).max(PITCH - 8.0), place(0).shifted(-20.0, 0.0));
        let mut whole = end.shifted(-width / 2.0, 0.0).area(width + 8.0, PITCH);
        if detail == Detail::Full {
            scene.reserve(whole);
            scene.text(end, label, NORMAL, Anchor::End);
        }
        let shown = match countable(size) {
            Some(count) => Vec::from_iter((0..count).map(place)),
            None => {
                scene.ellipsis(place(3));
                counters.extend([0, 1, 2, 4].map(place));
                whole[2] += 5.0 * PITCH;
                Vec::new()
            }
        };
        scene.spot(row, whole);
        shown.iter().for_each(|counter| scene.spot(row, counter.area(PITCH, PITCH)));
        counters.extend(shown);
    }
    if counters.is_empty() && detail == Detail::Miniature {
        return nothing();
    }
    scene.circles(counters, 10.0, stroke(BLACK, 1.0).filled(GOLD));
    scene
}

pub(super) fn cakes(cakes: &[[UBig; 2]], detail: Detail) -> Scene {
    let draw = |(index, cake): (usize, &[UBig; 2])| {
        let (mut scene, style) = (Scene::default(), stroke(BLACK, 1.2).filled(BROWN));
        let [Some(columns), Some(rows)] = cake.each_ref().map(countable) else {
            let label = Label::from(format!("{} by {}", brief(&cake[1]), brief(&cake[0])));
            let size = if detail == Detail::Full { NORMAL } else { 2.0 * NORMAL };
            scene.rectangle(Point::default().area(label.width(size) + CELL, 2.0 * CELL), style);
            scene.text(Point::default(), label, size, Anchor::Middle);
            return scene;
        };
        let [width, height] = [columns, rows].map(|count| count as f64 * CELL);
        scene.rectangle([0.0, 0.0, width, height], style);
        let upright = (1..columns).map(|column| [column as f64 * CELL, 0.0, 0.0, height]);
        let level = (1..rows).map(|row| [0.0, row as f64 * CELL, width, 0.0]);
        for [x, y, across, down] in upright.chain(level) {
            scene.line([Point::new(x, y), Point::new(x + across, y + down)], stroke(GREY, 0.9));
            let middle = Point::new(x + across / 2.0, y + down / 2.0);
            scene.spot(index, middle.area(across.max(12.0), down.max(12.0)));
        }
        scene
    };
    match cakes {
        [] => nothing(),
        _ => flow(cakes.iter().enumerate().map(draw).map(Scene::levelled).collect(), 12.0),
    }
}
