//! Hackenbush pictures. A vertex stands as many levels up as it is edges from the ground.

use upstar_games::rules::diagram::{Edge, Network};

use super::Detail;
use super::edge::{self, Curve};
use super::walk::{Visit, Walks};
use crate::draw::label::Label;
use crate::draw::point::{Point, along, samples};
use crate::draw::scene::{Anchor, SMALL, Scene};
use crate::draw::style::{BLACK, GREEN, MIST, fill, stroke};

const LEVEL: f64 = 48.0;
const SLOT: f64 = 48.0;
const WIDTH: f64 = 5.0;
/// The length of a joint's first loop.
const LOOP: f64 = 30.0;
const PASSES: usize = 3;
const LONGEST_NAME: usize = 8;
/// A name is clear of whatever is this far from it.
const CLEAR: f64 = 7.0;

pub(super) fn draw(network: &Network, ground: usize, detail: Detail) -> Scene {
    let (places, mut slots) = places(network, ground);
    let points = Vec::from_iter(places.iter().flatten().copied());
    let (mut scene, mut joints) = (Scene::default(), Vec::new());
    let mut drawn = Vec::<(&Edge, Curve)>::new();
    for edge @ &Edge { ends: [a, b], .. } in &network.edges {
        let (mut taken, count) = (edge::parallel_middles(edge, &drawn), network.multiplicity(edge));
        let curve = match (places[a], places[b]) {
            _ if [a, b] == [ground; 2] => {
                slots += 1.0;
                edge::self_loop(
                    Point::new((slots - 1.0) * SLOT, 0.0),
                    Point::new(0.0, -1.0),
                    36.0,
                    0,
                )
            }
            (Some(top), None) | (None, Some(top)) => {
                let spread = (taken.len() as f64 + 0.5) / count as f64 - 0.5;
                let foot = Point::new(top.x + spread * SLOT * count.min(2) as f64 * 0.9, 0.0);
                edge::route([foot, top], &[], 1.0, &[])
            }
            (Some(at), _) if a == b => {
                let is_top = !network.neighbours(a).any(|v| places[v].is_some_and(|p| p.y < at.y));
                let way = if is_top { Point::new(0.0, -1.0) } else { Point::new(1.0, 0.0) };
                edge::self_loop(at, way, LOOP, taken.len())
            }
            (Some(from), Some(to)) => {
                taken.extend(count.is_multiple_of(2).then_some((from + to) * 0.5));
                edge::route([from, to], &points, 10.0, &taken)
            }
            (None, None) => continue,
        };
        drawn.push((edge, curve));
        if detail == Detail::Full {
            // What has fallen keeps its room.
            samples(curve, 4).for_each(|point| scene.reserve(point.area(24.0, 24.0)));
        }
        if !edge.is_gone {
            edge::draw(&mut scene, curve, edge.owner, WIDTH, stroke(GREEN, WIDTH));
            scene.edge_spot(drawn.len(), along(curve, 0.5).area(24.0, 24.0), curve);
            for end in [curve[0], curve[3]] {
                if !joints.contains(&end) {
                    joints.push(end);
                }
            }
        }
    }
    let [left, width] = [-0.75 * SLOT, (slots.max(1.0) + 0.5) * SLOT];
    scene.rectangle([left, 0.0, width, 8.0], fill(MIST));
    scene.line([Point::new(left, 0.0), Point::new(left + width, 0.0)], stroke(BLACK, 1.4));
    if detail == Detail::Full && !network.is_stalk {
        scene.note(Point::new(left + 9.0, -8.0), name(network, ground), Anchor::End);
        name_joints(&mut scene, network, &places, &drawn, &joints);
    }
    scene.circles(joints, 4.2, fill(BLACK));
    scene
}

fn name(network: &Network, vertex: usize) -> Label {
    Label::clipped(&network.vertices[vertex].name, LONGEST_NAME)
}

/// Names the joints that are still `standing`, clear of every edge that was ever drawn.
fn name_joints(
    scene: &mut Scene,
    network: &Network,
    places: &[Option<Point>],
    drawn: &[(&Edge, Curve)],
    standing: &[Point],
) {
    let mut taken = Vec::from_iter(drawn.iter().flat_map(|&(_, curve)| samples(curve, 16)));
    for (vertex, joint) in places.iter().enumerate().filter_map(|(at, p)| Some((at, (*p)?))) {
        let name = name(network, vertex);
        let width = name.width(SMALL);
        let at = free_place(joint, width, &taken);
        taken.extend([-0.5, 0.0, 0.5].map(|share| at.shifted(share * width, 0.0)));
        scene.reserve(at.area(width, name.height(SMALL) + 2.0));
        if standing.contains(&joint) {
            scene.note(at, name, Anchor::Middle);
        }
    }
}

/// The middle of a name of this width: the first place beside its joint that is clear of the
/// points taken, or else the clearest.
fn free_place(joint: Point, width: f64, taken: &[Point]) -> Point {
    let near = Vec::from_iter(taken.iter().filter(|p| (**p - joint).length() < width + LEVEL));
    let room = |at: &Point| {
        let gap = |point: &&Point| {
            let [x, y] = [(point.x - at.x).abs() - width / 2.0, (point.y - at.y).abs() - 4.5];
            Point::new(x.max(0.0), y.max(0.0)).length()
        };
        near.iter().map(gap).fold(CLEAR, f64::min)
    };
    let ways = [[-1, 0], [1, 0], [0, -1], [-1, -1], [1, -1], [-1, 1], [1, 1], [0, 1]];
    let place = |[x, y]: [i8; 2], reach: f64| {
        let [x, y] = [x, y].map(f64::from);
        joint + Point::new(x, y).unit() * reach + Point::new(x * width / 2.0, y * 4.5)
    };
    let places = [8.0, 13.0].into_iter().flat_map(|reach| ways.map(|way| place(way, reach)));
    places.min_by(|a, b| room(b).total_cmp(&room(a))).unwrap_or(joint)
}

/// A vertex that is joined to the ground, on a spanning tree.
struct Joint {
    vertex: usize,
    level: usize,
    below: usize,
    /// In slots. Several legs need two, and loops must keep clear of the next joint.
    least_width: f64,
}

/// The point of each vertex that is joined to the ground, and how many slots they fill. Branches
/// change places where that shortens the edges between them.
fn places(network: &Network, ground: usize) -> (Vec<Option<Point>>, f64) {
    let walks = Walks::new(network);
    let levels = walks.distances_from(ground);
    let joint = |Visit { vertex, distance: level, from }| {
        let [legs, loops] =
            [ground, vertex].map(|end| network.neighbours(vertex).filter(|&v| v == end).count());
        let length = LOOP + edge::BEND * loops.saturating_sub(1) as f64;
        // Loops stand on top of a joint that bears nothing, and otherwise to its right.
        let is_top = network.neighbours(vertex).all(|neighbour| levels[neighbour] <= level);
        let room = if is_top { 0.3 * length + 4.0 } else { length - 6.0 };
        let least_width = (2.0 * room / SLOT).max(legs.clamp(1, 2) as f64);
        Some(Joint { vertex, level, below: from?, least_width })
    };
    let mut joints = Vec::from_iter(walks.starting_at(ground).into_iter().filter_map(joint));
    let spread = |joints: &[Joint]| spread(joints, network.vertices.len(), ground);
    let length = |joints: &[Joint]| {
        let (places, _) = spread(joints);
        let run = |edge: &Edge| Some((places[edge.ends[0]]?.x - places[edge.ends[1]]?.x).abs());
        network.edges.iter().filter_map(run).sum::<f64>()
    };
    let mut least = length(&joints);
    for second in (0..PASSES).flat_map(|_| 1..network.vertices.len()) {
        if joints.get(second).is_some_and(|joint| joint.below == joints[second - 1].below) {
            joints.swap(second - 1, second);
            match length(&joints) {
                length if length < least => least = length,
                _ => joints.swap(second - 1, second),
            }
        }
    }
    spread(&joints)
}

/// Each leaf has a slot, and any other joint stands in the middle of its branches.
fn spread(joints: &[Joint], order: usize, ground: usize) -> (Vec<Option<Point>>, f64) {
    let (mut branches, mut widths) = (vec![0.0; order], vec![0.0; order]);
    for &Joint { vertex, below, least_width, .. } in joints.iter().rev() {
        widths[vertex] = least_width.max(branches[vertex]);
        branches[below] += widths[vertex];
    }
    let (mut places, mut next) = (vec![None; order], vec![0.0; order]);
    for &Joint { vertex, level, below, .. } in joints {
        let start = next[below];
        next[below] += widths[vertex];
        next[vertex] = start + (widths[vertex] - branches[vertex]) / 2.0;
        let slot = start + (widths[vertex] - 1.0) / 2.0;
        places[vertex] = Some(Point::new(slot * SLOT, -(level as f64) * LEVEL));
    }
    (places, branches[ground])
}
