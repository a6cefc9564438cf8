//! Edges, which bend to keep clear of vertices and of each other.

use upstar_games::rules::diagram::Edge;
use upstar_games::rules::graph::Owner;
use upstar_value::Player;

use crate::draw::point::{Point, along};
use crate::draw::scene::{Mark, Scene};
use crate::draw::style::{BLUE, RED, ROSE, Style, stroke};

/// How far the middles of repeated edges are apart.
pub(super) const BEND: f64 = 14.0;

pub(super) type Curve = [Point; 4];

/// The middles of the edges so far that join the same vertices as this one.
pub(super) fn parallel_middles(edge: &Edge, drawn: &[(&Edge, Curve)]) -> Vec<Point> {
    let parallel = drawn.iter().filter(|(other, _)| other.is_parallel_to(edge));
    parallel.map(|&(_, curve)| along(curve, 0.5)).collect()
}

/// The least bent curve between two points that misses the vertices and the middles of earlier
/// edges between the same points, or else the one that comes nearest to that.
pub(super) fn route(
    [from, to]: [Point; 2],
    vertices: &[Point],
    clearance: f64,
    taken: &[Point],
) -> Curve {
    let curve = |bend: f64| {
        let side = (to - from).unit().across() * (bend * BEND * 4.0 / 3.0);
        [from, from + (to - from) * 0.25 + side, from + (to - from) * 0.75 + side, to]
    };
    let (middle, reach) = ((from + to) * 0.5, (to - from).length() / 2.0 + 4.0 * BEND + clearance);
    let near = vertices.iter().filter(|&&v| v != from && v != to && (v - middle).length() < reach);
    let near = Vec::from_iter(near);
    let steps = ((to - from).length() / clearance).clamp(4.0, 32.0) as u32 * 2;
    let clashes = |curve: Curve| {
        let points =
            Vec::from_iter((1..steps).map(|step| along(curve, f64::from(step) / f64::from(steps))));
        let hits = near
            .iter()
            .filter(|&&&vertex| points.iter().any(|&point| (point - vertex).length() < clearance));
        let overlaps = taken.iter().filter(|&&p| (p - along(curve, 0.5)).length() < 0.9 * BEND);
        hits.count() + 4 * overlaps.count()
    };
    let mut best = (usize::MAX, curve(0.0));
    for step in taken.len().saturating_sub(4)..taken.len() + 7 {
        let bend = step.div_ceil(2) as f64 * if step % 2 == 1 { 1.0 } else { -1.0 };
        match clashes(curve(bend)) {
            0 => return curve(bend),
            count if count < best.0 => best = (count, curve(bend)),
            _ => {}
        }
    }
    best.1
}

/// A loop that points this way, around as many earlier ones.
pub(super) fn self_loop(at: Point, way: Point, length: f64, earlier: usize) -> Curve {
    let length = (length + BEND * earlier as f64) * 4.0 / 3.0;
    let (tip, side) = (at + way * length, way.across() * (0.75 * length));
    [at, tip + side, tip - side, at]
}

/// Left's edge is solid, Right's hollow, and any other has the given style.
pub(super) fn draw(scene: &mut Scene, curve: Curve, owner: Owner, width: f64, other: Style) {
    let styles = match owner {
        Some(Player::Left) => vec![stroke(BLUE, width)],
        Some(Player::Right) => vec![stroke(RED, width), stroke(ROSE, width * 0.5)],
        None => vec![other],
    };
    styles.into_iter().for_each(|style| scene.add(Mark::Curve(curve.into()), style));
}
