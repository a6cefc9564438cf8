//! Game trees, with each position drawn once.
//!
//! Left's moves start down to the left, and Right's, which are dashed, down to the right. In an
//! impartial game there is one line for both.

mod explore;
mod layers;

use upstar_games::rules::graph::Owner;
use upstar_value::Store;

use self::explore::{Arc, DrawnTree};
use self::layers::TreeLayers;
use super::point::Point;
use super::position::spelling;
use super::scene::{Anchor, Mark, SMALL, Scene};
use super::style::{BLACK, BLUE, RED, SILVER, Style, stroke};
use super::{DrawError, Picture};
use crate::engine::{Engine, Part, Sum};

/// Between a node and the lines that meet it.
const GAP: f64 = 4.0;
/// How far out the controls of a loop are.
const LOOP: f64 = 26.0;

/// The tree to this depth, or with none to a depth that is easy to read.
pub(crate) fn tree(
    root: &Sum,
    depth: Option<usize>,
    store: &mut Store,
) -> Result<Picture, DrawError> {
    lay_out(DrawnTree::explore(root, depth, store)?, store)
}

/// The same with each position's value beneath it.
pub(crate) fn value_tree(
    root: &Sum,
    depth: Option<usize>,
    engine: &mut Engine,
) -> Result<Picture, DrawError> {
    let mut tree = DrawnTree::explore(root, depth, &mut engine.store)?;
    for node in &mut tree.nodes {
        // A value shows as itself already.
        if let [Part::Value(_)] = node.position.0[..] {
            continue;
        }
        let value = Part::Value(node.position.value(engine)?);
        let at = node.scene.below(11.0);
        node.scene.text(at, spelling(&value, &mut engine.store)?, SMALL, Anchor::Middle);
    }
    lay_out(tree, &mut engine.store)
}

fn lay_out(DrawnTree { nodes, arcs }: DrawnTree, store: &mut Store) -> Result<Picture, DrawError> {
    let sizes = Vec::from_iter(nodes.iter().map(|node| [node.scene.width(), node.scene.height()]));
    let mut rooms = sizes.clone();
    for arc in arcs.iter().filter(|arc| arc.from == arc.to) {
        rooms[arc.from][0] = sizes[arc.from][0] + 2.0 * LOOP;
    }
    let layers = TreeLayers::new(&rooms, &arcs, store.limits())?;
    let mut scene = Scene::default();
    for (arc, route) in arcs.iter().zip(&layers.routes) {
        draw_arc(&mut scene, arc, route, &layers, &sizes, &arcs);
    }
    let (count, is_cut) = (nodes.len(), nodes.iter().any(|node| node.is_cut));
    for (node, &centre) in nodes.into_iter().zip(&layers.centres) {
        if node.needs_frame() {
            let [width, height] =
                [node.scene.width(), node.scene.height()].map(|side| side + 2.0 * GAP);
            scene.rectangle(centre.area(width, height), stroke(SILVER, 0.9));
        }
        if node.is_cut {
            scene.ellipsis(centre.shifted(0.0, node.scene.height() / 2.0 + 9.0));
        }
        scene.place_centred(node.scene, centre);
    }
    let mut description =
        format!("a game tree of {count} position{}", if count == 1 { "" } else { "s" });
    if is_cut {
        let at = scene.foot().shifted(8.0, 18.0);
        scene.ellipsis(at);
        scene.note(at.shifted(14.0, 0.0), "more moves, not shown", Anchor::Start);
        description += ", with more left out";
    }
    Picture::new(scene, description).if_it_fits()
}

fn style(mover: Owner) -> Style {
    mover.map_or(stroke(BLACK, 0.9), |player| {
        player.pick(stroke(BLUE, 1.3), stroke(RED, 1.3).dashed(5.0, 2.5))
    })
}

/// The way in which a move starts: -1 is to the left.
fn lean(mover: Owner) -> f64 {
    mover.map_or(0.0, |player| player.pick(-1.0, 1.0))
}

/// `route` has the points that the arc passes in the layers between its ends, from the top.
fn draw_arc(
    scene: &mut Scene,
    arc: &Arc,
    route: &[Point],
    layers: &TreeLayers,
    sizes: &[[f64; 2]],
    all: &[Arc],
) {
    let (style, lean) = (style(arc.mover), lean(arc.mover));
    let colour = style.stroke.map_or(BLACK, |stroke| stroke.0);
    let (from, to) = (layers.centres[arc.from], layers.centres[arc.to]);
    if arc.from == arc.to {
        let way = if lean < 0.0 { -1.0 } else { 1.0 };
        let side = from.shifted(way * (sizes[arc.from][0] / 2.0 + GAP), 0.0);
        let points = [[0.0, 5.0], [LOOP, 18.0], [LOOP, -18.0], [0.0, -5.0]]
            .map(|[x, y]| side.shifted(way * x, y));
        scene.add(Mark::Curve(points.into()), style);
        return scene.arrowhead(points[3], points[3] - points[2], 7.0, colour);
    }
    let goes_back = to.y < from.y;
    let [upper, lower] = if goes_back { [arc.to, arc.from] } else { [arc.from, arc.to] };
    // A move back keeps outside the move that it undoes.
    let lean = if goes_back { 2.0 * lean + 1.5 * (1.0 - lean.abs()) } else { lean };
    let reach = |node: usize| (sizes[node][0] / 4.0).clamp(6.0, 12.0);
    let start = layers.centres[upper].shifted(lean * reach(upper), sizes[upper][1] / 2.0 + GAP);
    let top = layers.centres[lower].shifted(0.0, -sizes[lower][1] / 2.0 - GAP);
    let is_shared = all
        .iter()
        .any(|other| other.mover != arc.mover && [other.from, other.to] == [arc.from, arc.to]);
    let pull =
        (route.last().unwrap_or(&start).x - top.x) / 4.0 + if is_shared { 2.0 * lean } else { 0.0 };
    let outside = if goes_back { lean * reach(lower) / 2.0 } else { 0.0 };
    let end = top.shifted(pull.clamp(-reach(lower), reach(lower)) + outside, 0.0);
    let points = Vec::from_iter([start].into_iter().chain(route.iter().copied()).chain([end]));
    let curve = smooth(&points, lean, goes_back);
    if goes_back {
        scene.arrowhead(curve[0], curve[0] - curve[1], 7.0, colour);
    }
    scene.add(Mark::Curve(curve), style);
}

/// A curve down through the points. It starts toward the side that it leans to, and is straight if
/// that takes it there.
fn smooth(points: &[Point], lean: f64, must_bend: bool) -> Vec<Point> {
    let steps = Vec::from_iter(points.windows(2).map(|pair| pair[1] - pair[0]));
    let chords = Vec::from_iter(steps.iter().map(|step| step.x / step.y));
    // The harmonic mean of two slopes never overshoots (Fritsch and Butland).
    let inner = chords.windows(2).map(|pair| {
        if pair[0] * pair[1] > 0.0 { 2.0 * pair[0] * pair[1] / (pair[0] + pair[1]) } else { 0.0 }
    });
    let mut slopes =
        Vec::from_iter([chords[0]].into_iter().chain(inner).chain([chords[chords.len() - 1]]));
    if lean != 0.0 && (must_bend || chords[0] * lean < 0.05) {
        slopes[0] = lean * (40.0 / steps[0].y).min(0.8);
        if steps.len() == 1 && chords[0].abs() < 0.5 {
            slopes[1] = chords[0] - slopes[0];
        }
    }
    let pieces = (0..steps.len()).flat_map(|i| {
        let handle = |slope: f64| Point::new(slope, 1.0) * (steps[i].y / 3.0);
        [points[i] + handle(slopes[i]), points[i + 1] - handle(slopes[i + 1]), points[i + 1]]
    });
    [points[0]].into_iter().chain(pieces).collect()
}
