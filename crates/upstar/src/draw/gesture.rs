//! Moves as a player makes them by pointing at a picture.

use std::ops::Range;

use dashu_int::UBig;
use hashbrown::HashSet;
use serde::Serialize;

use super::Picture;
use crate::heap::HeapRules;
use crate::position::Part;
use crate::rules::Diagram;
use crate::rules::diagram::{Spot, countable};

/// One way to make a move. Its numbers are places in [`Picture::targets`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gesture {
    /// What the player points at, in order. There is at least one. Moves may share their picks.
    pub picks: Vec<usize>,
    /// Everything that the move changes.
    pub changes: Vec<usize>,
}

/// The ways to make the move with this code, which turns one part of the pictured sum into `after`.
pub(crate) fn gestures(
    picture: &Picture,
    part: usize,
    [before, after]: [&Part; 2],
    code: &str,
) -> Vec<Gesture> {
    let diagram = before.diagram();
    let (Some(spots), targets) = (diagram.spots(), picture.targets()) else { return Vec::new() };
    let [first, end] = [part, part + 1].map(|part| targets.partition_point(|it| it.part < part));
    if end - first != spots.len() {
        return Vec::new();
    }
    let mut gestures = match (before, after) {
        (Part::Heaps(before), Part::Heaps(after)) => {
            in_heaps(&spots, [&before.sizes, &after.sizes], &before.rules)
        }
        _ => by_comparing(&diagram, &spots, &after.diagram().spots().unwrap_or_default(), code),
    };
    gestures.retain(|gesture| !gesture.picks.is_empty());
    gestures.dedup();
    for Gesture { picks, changes } in &mut gestures {
        picks.iter_mut().chain(changes).for_each(|target| *target += first);
    }
    gestures
}

fn by_comparing(diagram: &Diagram, spots: &[Spot], after: &[Spot], code: &str) -> Vec<Gesture> {
    let kept = HashSet::<_>::from_iter(after.iter().map(|spot| (spot.key, &spot.state)));
    let is_changed = |&it: &usize| !kept.contains(&(spots[it].key, &spots[it].state));
    let changes = Vec::from_iter((0..spots.len()).filter(is_changed));
    // Of repeated edges, the one that goes is meant.
    let named = |name: &str| {
        changes.iter().copied().chain(0..spots.len()).find(|&it| spots[it].name == name)
    };
    // A name may hold any letters, and a code may add whose move it is.
    let whole = named(code).or_else(|| named(code.rsplit_once('_')?.0));
    let picks: Vec<usize> = match (diagram, whole) {
        (Diagram::Heaps(_), _) => {
            // The first counter that goes from each heap, which comes after the heap itself.
            let heaps = changes.chunk_by(|&a, &b| spots[a].key[0] == spots[b].key[0]);
            heaps.map(|heap| *heap.get(1).unwrap_or(&heap[0])).collect()
        }
        (Diagram::Cakes(_), cut) => {
            return vec![Gesture { picks: Vec::from_iter(cut), changes: Vec::from_iter(cut) }];
        }
        (_, Some(spot)) => vec![spot],
        // A capital letter tells a direction or a colour.
        _ => code
            .split(|it: char| "-_,".contains(it) || it.is_uppercase())
            .filter_map(named)
            .collect(),
    };
    let mut ways = vec![picks.clone()];
    if let [a, b] = picks[..]
        && (spots[a].state == spots[b].state || matches!(diagram, Diagram::Heaps(_)))
    {
        ways.push(vec![b, a]);
    }
    ways.into_iter().map(|picks| Gesture { picks, changes: changes.clone() }).collect()
}

/// The counters that are taken lie between the heaps that are left. Any heap of that size will do,
/// and either end of it, in a game where a heap is a row that can be broken.
fn in_heaps(spots: &[Spot], [before, after]: [&Vec<UBig>; 2], rules: &HeapRules) -> Vec<Gesture> {
    let can_break = rules.most_parts() > 1;
    let index = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let Some(size) = before.get(index) else { return Vec::new() };
    let left = &after[index..after.len() + index + 1 - before.len()];
    let mut gestures = Vec::new();
    for (start, spot) in spots.iter().enumerate() {
        if spot.key[1] > 0 || before[spot.key[0] - 1] != *size {
            continue;
        }
        let Some(size) = countable(size) else {
            gestures.push(Gesture { picks: vec![start], changes: vec![start] });
            continue;
        };
        let left = Vec::from_iter(left.iter().filter_map(countable));
        let (kept, first) = (left.iter().sum::<usize>(), left.first().copied().unwrap_or(0));
        let other_end = (can_break && kept != 2 * first).then_some(kept - first);
        for skipped in [first].into_iter().chain(other_end) {
            let first = start + 1 + skipped;
            let taken = first..first + size - kept;
            let ways = picks(rules, &taken, [skipped == 0, skipped == kept]).into_iter();
            gestures.extend(ways.map(|picks| Gesture { picks, changes: taken.clone().collect() }));
        }
    }
    gestures
}

/// The ways to point at some counters of a row, which may reach either of its ends.
fn picks(rules: &HeapRules, taken: &Range<usize>, is_at_end: [bool; 2]) -> Vec<Vec<usize>> {
    let (first, last) = (taken.start, taken.end - 1);
    match taken.len() {
        // The cell that is chosen takes its neighbours with it.
        2 if rules.is_dawsons_chess() => [first, last]
            .into_iter()
            .zip(is_at_end)
            .filter(|it| it.1)
            .map(|it| vec![it.0])
            .collect(),
        count if rules.is_dawsons_chess() => vec![vec![first + count / 2]],
        count if count == 0 || rules.most_parts() == 1 || rules.last_place() <= 1 => {
            vec![vec![first]]
        }
        1 => vec![vec![first], vec![first, first]],
        _ => vec![vec![first, last], vec![last, first]],
    }
}
