//! Where a graph's vertices go: so that distances on the page match those along the edges.
//!
//! Classical scaling gives a start, and stress majorization (Gansner, Koren and North) improves it.
//! Nothing is random, so a graph always looks the same.

use upstar_games::rules::diagram::{Edge, Network};

use super::walk::Walks;
use crate::draw::point::Point;

const ROUNDS: usize = 120;
/// No two vertices end nearer than this, in lengths of an edge.
const NEAREST: f64 = 0.8;

/// A point for each vertex of a component. An edge is about 1 long.
pub(super) fn layout(network: &Network, members: &[usize]) -> Vec<Point> {
    let walks = Walks::new(network);
    let distances = Vec::from_iter(members.iter().map(|&start| {
        let distances = walks.distances_from(start);
        Vec::from_iter(members.iter().map(|&member| distances[member] as f64))
    }));
    let mut points = scaled(&distances);
    for _ in 0..ROUNDS {
        (0..points.len()).for_each(|v| points[v] = relaxed(v, &points, &distances[v]));
    }
    let place = |vertex: usize| members.binary_search(&vertex).ok();
    let way = |edge: &Edge| Some(points[place(edge.ends[1])?] - points[place(edge.ends[0])?]);
    let edges = network.edges.iter().filter_map(way);
    let ways = Vec::from_iter(edges.filter(|way| way.length() > 0.0).map(Point::unit));
    upright(&mut points, &ways);
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let nearest = pairs.map(|(a, b)| (points[a] - points[b]).length()).fold(NEAREST, f64::min);
    points.iter().map(|&point| point * (NEAREST / nearest.max(0.2))).collect()
}

/// The two main axes of the distances, by the power method.
fn scaled(distances: &[Vec<f64>]) -> Vec<Point> {
    let count = distances.len();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let centred = |mut vector: Vec<f64>| {
        let mean = vector.iter().sum::<f64>() / count as f64;
        vector.iter_mut().for_each(|entry| *entry -= mean);
        vector
    };
    // Steps by an irrational number are spread evenly, and break every symmetry.
    let spread = |step: f64| Vec::from_iter((1..=count).map(|index| (index as f64 * step).fract()));
    let square = |row: &Vec<f64>| Vec::from_iter(row.iter().map(|d| -d * d / 2.0));
    let squares = Vec::from_iter(distances.iter().map(square));
    let mut axes = [spread(0.754_877_666), spread(0.569_840_291)].map(centred);
    let mut lengths = [0.0; 2];
    let nudges = axes.clone();
    for _ in 0..30 {
        for index in 0..2 {
            let mut next = centred(squares.iter().map(|row| dot(row, &axes[index])).collect());
            let shared = if index == 1 { dot(&next, &axes[0]) } else { 0.0 };
            next.iter_mut().zip(&axes[0]).for_each(|(entry, first)| *entry -= shared * first);
            lengths[index] = dot(&next, &next).sqrt().max(1e-6);
            axes[index] = next.iter().map(|entry| entry / lengths[index]).collect();
        }
    }
    // A path has only one axis, and a nudge would keep it from lying straight.
    let nudge = if lengths[1] < 1e-3 { 0.0 } else { 0.05 };
    let coordinate =
        |axis: usize, v: usize| axes[axis][v] * lengths[axis].sqrt() + nudge * nudges[axis][v];
    (0..count).map(|vertex| Point::new(coordinate(0, vertex), coordinate(1, vertex))).collect()
}

/// The mean of the places where each other vertex would have this one. Near ones count most.
fn relaxed(vertex: usize, points: &[Point], distances: &[f64]) -> Point {
    let (mut sum, mut weights) = (Point::default(), 0.0);
    for (&other, &distance) in points.iter().zip(distances).filter(|&(_, &d)| d > 0.0) {
        let weight = 1.0 / (distance * distance);
        sum = sum + (other + (points[vertex] - other).unit() * distance) * weight;
        weights += weight;
    }
    if weights > 0.0 { sum * (1.0 / weights) } else { Point::default() }
}

/// Turns the points so that the most edges are horizontal or vertical, the whole is wider than high, and
/// the first vertex is toward the top left.
fn upright(points: &mut [Point], ways: &[Point]) {
    let straight = |way: &Point| {
        let is_straight = |w: &&Point| w.dot(*way).abs().min(w.dot(way.across()).abs()) < 0.06;
        ways.iter().filter(is_straight).count()
    };
    let way = ways.iter().rev().copied().max_by_key(straight).unwrap_or(Point::new(1.0, 0.0));
    // Where edges are only nearly parallel, their mean is the way.
    let turns = ways.iter().flat_map(|&w| [w, w * -1.0, w.across(), w.across() * -1.0]);
    let way = turns.filter(|w| w.dot(way) > 0.995).fold(Point::default(), |sum, w| sum + w).unit();
    let span = |way: Point| {
        let all = points.iter().map(|point| point.dot(way));
        all.clone().fold(f64::MIN, f64::max) - all.fold(f64::MAX, f64::min)
    };
    let way = if span(way.across()) > 1.1 * span(way) { way.across() } else { way };
    let middle =
        points.iter().fold(Point::default(), |sum, &p| sum + p) * (1.0 / points.len() as f64);
    let facing = |way: Point| if (points[0] - middle).dot(way) > 1e-3 { way * -1.0 } else { way };
    let [right, down] = [way, way.across()].map(facing);
    points.iter_mut().for_each(|point| *point = Point::new(point.dot(right), point.dot(down)));
}
