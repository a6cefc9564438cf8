//! Where the nodes of a tree go, in the manner of Sugiyama, Tagawa and Toda.
//!
//! A node is one layer below the lowest that moves to it, and a long arc has a dummy node in each
//! layer that it passes. Then the layers are swept, and each item goes as near as it can to its neighbours.

use upstar_base::sort::sort_by;
use upstar_base::{Limits, Stop};

use super::explore::Arc;
use super::lean;
use crate::draw::point::Point;

const SWEEPS: usize = 24;
/// The room beside a node, and beside a dummy.
const NODE_GAP: f64 = 26.0;
const DUMMY_GAP: f64 = 12.0;
const DUMMY_WEIGHT: f64 = 0.15;
/// An arc passes a layer that is no higher than this in one point, and any other in two.
const LOW_LAYER: f64 = 24.0;

pub(super) struct TreeLayers {
    pub(super) centres: Vec<Point>,
    /// For each arc, the points that it passes between its ends, from the highest.
    pub(super) routes: Vec<Vec<Point>>,
}

/// A node or a dummy.
#[derive(Default)]
struct Item {
    layer: usize,
    width: f64,
    is_dummy: bool,
    x: f64,
    /// Its neighbours above, and those below, each with the lean of the link.
    links: [Vec<(usize, f64)>; 2],
}

impl TreeLayers {
    pub(super) fn new(sizes: &[[f64; 2]], arcs: &[Arc], limits: &Limits) -> Result<Self, Stop> {
        let mut items = Vec::new();
        for (layer, [width, _]) in depths(sizes.len(), arcs).into_iter().zip(sizes) {
            items.push(Item { layer, width: width + NODE_GAP, ..Item::default() });
        }
        let dummies = Vec::from_iter(arcs.iter().map(|arc| link(&mut items, arc)));
        let mut rows = vec![Vec::new(); 1 + items.iter().map(|item| item.layer).max().unwrap_or(0)];
        items.iter().enumerate().for_each(|(index, item)| rows[item.layer].push(index));
        for sweep in 0..SWEEPS {
            limits.check()?;
            rows.iter_mut().skip(1).for_each(|row| arrange(row, &mut items, sweep > 0));
            rows.iter_mut().rev().skip(1).for_each(|row| arrange(row, &mut items, true));
        }
        // The top and the height of each layer. Long slanting lines need more room between layers.
        let mut bands: Vec<[f64; 2]> = Vec::new();
        for row in &rows {
            let (mut height, mut run) = (0.0_f64, 0.0_f64);
            for &index in row {
                height = height.max(sizes.get(index).map_or(0.0, |size| size[1]));
                for &(above, _) in &items[index].links[0] {
                    run = run.max((items[index].x - items[above].x).abs());
                }
            }
            let gap = (run / 3.0).clamp(38.0, 150.0);
            let top = bands.last().map_or(0.0, |[top, height]| top + height + gap);
            bands.push([top, height]);
        }
        let at = |item: usize, share: f64| {
            let [top, height] = bands[items[item].layer];
            Point::new(items[item].x, top + share * height)
        };
        let passes = |&dummy: &usize| {
            let shares =
                if bands[items[dummy].layer][1] <= LOW_LAYER { &[0.5][..] } else { &[0.1, 0.9] };
            shares.iter().map(move |&share| at(dummy, share))
        };
        let route = |dummies: &Vec<usize>| dummies.iter().flat_map(passes).collect();
        Ok(Self {
            centres: (0..sizes.len()).map(|node| at(node, 0.5)).collect(),
            routes: dummies.iter().map(route).collect(),
        })
    }
}

/// The layer of each node. An arc that closes a cycle goes back up.
fn depths(count: usize, arcs: &[Arc]) -> Vec<usize> {
    fn finish(node: usize, arcs: &[Arc], is_seen: &mut [bool], finished: &mut Vec<usize>) {
        if !std::mem::replace(&mut is_seen[node], true) {
            for arc in arcs.iter().filter(|arc| arc.from == node) {
                finish(arc.to, arcs, is_seen, finished);
            }
            finished.push(node);
        }
    }
    let (mut finished, mut depths) = (Vec::new(), vec![0; count]);
    finish(0, arcs, &mut vec![false; count], &mut finished);
    while let Some(node) = finished.pop() {
        for arc in arcs.iter().filter(|arc| arc.from == node && finished.contains(&arc.to)) {
            depths[arc.to] = depths[arc.to].max(depths[node] + 1);
        }
    }
    depths
}

/// Joins an arc's ends, and gives the dummies that this took.
fn link(items: &mut Vec<Item>, arc: &Arc) -> Vec<usize> {
    let goes_up = items[arc.to].layer < items[arc.from].layer;
    let [upper, lower] = if goes_up { [arc.to, arc.from] } else { [arc.from, arc.to] };
    let first = items.len();
    for layer in items[upper].layer + 1..items[lower].layer {
        items.push(Item { layer, width: DUMMY_GAP, is_dummy: true, ..Item::default() });
    }
    let dummies = Vec::from_iter(first..items.len());
    let (mut above, mut lean) = (upper, lean(arc.mover));
    for &item in dummies.iter().chain((upper != lower).then_some(&lower)) {
        items[item].links[0].push((above, lean));
        items[above].links[1].push((item, lean));
        (above, lean) = (item, 0.0);
    }
    dummies
}

/// Sorts a row by where its items want to be, and packs it with the least squared error.
fn arrange(row: &mut [usize], items: &mut [Item], heeds_below: bool) {
    let mut targets = Vec::from_iter(
        row.iter().map(|&index| (target_x(&items[index], items, heeds_below), index)),
    );
    // Under the root, all of Left's options come first.
    let side = |i: usize| {
        items[i].links[0].iter().filter(|link| link.0 == 0).map(|link| link.1 as i32).sum::<i32>()
    };
    sort_by(&mut targets, |a, b| side(a.1).cmp(&side(b.1)).then(a.0.total_cmp(&b.0)));
    // Runs of items that touch: the sum of where each wants the row to start, and their number.
    let (mut runs, mut offsets, mut end) = (Vec::<(f64, usize)>::new(), Vec::new(), 0.0);
    for (slot, &(target, item)) in row.iter_mut().zip(&targets) {
        let offset = end + items[item].width / 2.0;
        (*slot, end) = (item, end + items[item].width);
        offsets.push(offset);
        let mut run = (target - offset, 1);
        while let Some(last) = runs.pop_if(|last| last.0 / last.1 as f64 > run.0 / run.1 as f64) {
            run = (run.0 + last.0, run.1 + last.1);
        }
        runs.push(run);
    }
    let starts =
        runs.iter().flat_map(|&(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    for (&index, (start, offset)) in row.iter().zip(starts.zip(offsets)) {
        items[index].x = start + offset;
    }
}

/// Where an item would best stand. Dummies give way to nodes: a long arc can bend, and a short one should lean the proper way.
fn target_x(item: &Item, items: &[Item], heeds_below: bool) -> f64 {
    let step = |upper: &Item| upper.width / 4.0 + 18.0;
    let weight =
        |other: usize| if items[other].is_dummy && !item.is_dummy { DUMMY_WEIGHT } else { 1.0 };
    let [above, below] = &item.links;
    let above = above.iter().map(|&(i, lean)| (items[i].x + lean * step(&items[i]), weight(i)));
    let side =
        |sign: f64| below.iter().filter(move |link| link.1 == sign).map(|link| items[link.0].x);
    // Between its last Left option and its first Right one, every move goes the proper way.
    let between = match (side(-1.0).reduce(f64::max), side(1.0).reduce(f64::min)) {
        (Some(left), Some(right)) if left < right => Some((left + right) / 2.0),
        _ => None,
    };
    let below = below.iter().filter(|_| heeds_below);
    let below =
        below.map(|&(i, lean)| (between.unwrap_or(items[i].x - lean * step(item)), weight(i)));
    mean([mean(above), mean(below)].into_iter().flatten()).map_or(item.x, |(x, _)| x)
}

/// The mean of numbers with weights, and the greatest weight.
fn mean(numbers: impl Iterator<Item = (f64, f64)>) -> Option<(f64, f64)> {
    let (mut sum, mut total, mut greatest) = (0.0, 0.0, 0.0);
    for (number, weight) in numbers {
        (sum, total, greatest) = (sum + number * weight, total + weight, weight.max(greatest));
    }
    (total > 0.0).then(|| (sum / total, greatest))
}
