//! Graphs with named vertices.

use upstar_games::rules::diagram::{Edge, Network, Vertex};
use upstar_value::Player;

use super::edge::{self, Curve};
use super::layout::layout;
use super::walk::Walks;
use super::{flow, nothing, piece_style};
use crate::draw::label::Label;
use crate::draw::point::{Point, along, up_to};
use crate::draw::scene::{Anchor, NORMAL, Scene};
use crate::draw::style::{BLACK, BLUE, GOLD, RED, SILVER, WHITE, stroke};

const RADIUS: f64 = 13.0;
const LONGEST_NAME: usize = 16;
const ARROWHEAD: f64 = 10.0;

/// A vertex's name, and the box or the circle around it.
struct Plate {
    label: Label,
    half_width: f64,
}

impl Plate {
    fn new(vertex: &Vertex) -> Self {
        let label = Label::clipped(&vertex.name, LONGEST_NAME);
        let half = label.width(NORMAL) / 2.0;
        Self { label, half_width: if half <= RADIUS - 2.0 { RADIUS } else { half + 5.0 } }
    }

    fn covers(&self, offset: Point, margin: f64) -> bool {
        match self.half_width > RADIUS {
            true => offset.x.abs() < self.half_width + margin && offset.y.abs() < RADIUS + margin,
            false => offset.length() < RADIUS + margin,
        }
    }
}

pub(super) fn draw(network: &Network) -> Scene {
    if network.vertices.is_empty() {
        return nothing();
    }
    let plates = Vec::from_iter(network.vertices.iter().map(Plate::new));
    let draw = |members: &Vec<usize>| component(network, members, &plates).levelled();
    flow(Walks::new(network).components().iter().map(draw).collect(), 28.0)
}

fn component(network: &Network, members: &[usize], plates: &[Plate]) -> Scene {
    let widest = members.iter().map(|&vertex| plates[vertex].half_width).fold(RADIUS, f64::max);
    let [across, down] = [widest, RADIUS].map(|half| 2.0 * half + 42.0);
    let scaled = |point: &Point| Point::new(point.x * across, point.y * down);
    let points = Vec::from_iter(layout(network, members).iter().map(scaled));
    let at = |vertex: usize| points[members.binary_search(&vertex).expect("it is a member")];
    let (mut scene, mut drawn) = (Scene::default(), Vec::<(&Edge, Curve)>::new());
    let edges =
        network.edges.iter().enumerate().filter(|(_, e)| members.binary_search(&e.ends[0]).is_ok());
    for (index, edge @ &Edge { ends: [from, to], .. }) in edges {
        let mut taken = edge::parallel_middles(edge, &drawn);
        let curve = if from == to {
            let others = network.neighbours(from);
            let way = free_way(others.filter(|&v| v != from).map(|v| (at(v) - at(from)).unit()));
            let clear = RADIUS + (plates[from].half_width - RADIUS) * way.x.abs();
            edge::self_loop(at(from), way, clear + 24.0, taken.len())
        } else {
            // A pair of edges looks best with both bent.
            if network.multiplicity(edge).is_multiple_of(2) {
                taken.push((at(from) + at(to)) * 0.5);
            }
            edge::route([at(from), at(to)], &points, RADIUS + 5.0, &taken)
        };
        drawn.push((edge, curve));
        let margin = if network.token == Some(to) { 5.0 } else { 1.0 };
        let head = network.is_directed.then_some(|point| plates[to].covers(point - at(to), margin));
        draw_edge(&mut scene, edge, curve, head);
        let area = along(curve, 0.5).area(22.0, 22.0);
        scene.reserve(area);
        if !edge.is_gone {
            scene.edge_spot(index, area, curve);
        }
    }
    for &index in members {
        let (vertex, plate) = (&network.vertices[index], &plates[index]);
        draw_vertex(&mut scene, at(index), vertex, plate, network.token == Some(index));
        if !vertex.is_gone {
            let area = at(index).area(2.0 * plate.half_width + 6.0, 2.0 * RADIUS + 6.0);
            scene.spot(network.edges.len() + index, area);
        }
    }
    scene
}

/// Of eight ways, the one furthest from all the edges at a vertex, and upward if that will do.
fn free_way(edges: impl Iterator<Item = Point> + Clone) -> Point {
    let ways = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
    let ways = ways.map(|[x, y]| Point::new(x.into(), y.into()).unit());
    let crowding = |way: &Point| edges.clone().map(|edge| edge.dot(*way)).fold(0.2, f64::max);
    ways.into_iter().min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or_default()
}

/// For an arc, `head` says whether a point is inside the vertex that it leads to.
fn draw_edge(
    scene: &mut Scene,
    edge: &Edge,
    mut curve: Curve,
    head: Option<impl Fn(Point) -> bool>,
) {
    let (owner, style, colour) = match edge.owner {
        _ if edge.is_gone => (None, stroke(SILVER, 0.8).dashed(2.0, 3.0), SILVER),
        owner => (owner, stroke(BLACK, 1.2), owner.map_or(BLACK, |player| player.pick(BLUE, RED))),
    };
    let mut arrow = None;
    if let Some(is_inside) = head.filter(|_| !edge.is_gone) {
        let times = (100..200).rev().map(|step| f64::from(step) / 200.0);
        let mut outside = times.skip_while(|&t| is_inside(along(curve, t))).peekable();
        let tip = along(curve, outside.peek().copied().unwrap_or(1.0));
        let base = outside.find(|&t| (along(curve, t) - tip).length() > 0.8 * ARROWHEAD);
        curve = up_to(curve, base.unwrap_or(0.5));
        arrow = Some((tip, tip - curve[3]));
    }
    edge::draw(scene, curve, owner, 3.6, style);
    if let Some((tip, way)) = arrow {
        let size = if owner.is_some() { 1.2 * ARROWHEAD } else { ARROWHEAD };
        scene.arrowhead(tip, way, size, colour);
    }
}

fn draw_vertex(scene: &mut Scene, at: Point, vertex: &Vertex, plate: &Plate, has_token: bool) {
    let (style, ink) = match vertex.owner {
        _ if vertex.is_gone => (stroke(SILVER, 0.8).dashed(2.0, 3.0).filled(WHITE), SILVER),
        Some(owner) => (piece_style(owner), owner.pick(WHITE, BLACK)),
        None => (stroke(BLACK, 1.0).filled(if has_token { GOLD } else { WHITE }), BLACK),
    };
    // A second ring keeps the token, and Right's vertex, apart from the rest without colour.
    let ring = (has_token || !vertex.is_gone && vertex.owner == Some(Player::Right)).then_some(3.5);
    for margin in ring.into_iter().chain([0.0]) {
        let [half_width, radius] = [plate.half_width + margin, RADIUS + margin];
        match plate.half_width > RADIUS {
            true => scene.rectangle(at.area(2.0 * half_width, 2.0 * radius), style),
            false => scene.circle(at, radius, style),
        }
    }
    // The frame stays the same wherever the token is.
    scene.reserve(at.area(2.0 * plate.half_width + 8.0, 2.0 * RADIUS + 8.0));
    scene.coloured_text(at, plate.label.clone(), NORMAL, Anchor::Middle, ink);
}
