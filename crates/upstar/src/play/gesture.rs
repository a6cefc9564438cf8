//! Moves as a player makes them by pointing at a picture.

use std::ops::Range;

use dashu_int::UBig;
use hashbrown::HashSet;
use serde::Serialize;
use upstar_base::{Limits, Stop};
use upstar_games::rules::Diagram;
use upstar_games::rules::diagram::{Spot, countable};
use upstar_heap::HeapRules;

use super::{Choice, Match};
use crate::engine::Part;

/// One way to make a move. Its numbers are places among the targets of [`Match::picture`]. See
/// [`Match`] for an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gesture {
    /// What the player points at, in order. There is at least one. Moves may share their picks.
    pub picks: Vec<usize>,
    /// Everything that the move changes.
    pub changes: Vec<usize>,
    /// What to add to the move's code, so that it is made just where it was pointed at. Of equal
    /// heaps `@3` takes the third, and `@3r` also leaves its pieces in the opposite order.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub place: String,
}

impl Gesture {
    fn new(picks: Vec<usize>, changes: Vec<usize>) -> Self {
        Self { picks, changes, place: String::new() }
    }
}

/// One part of the position, as its picture shows it.
struct Pictured<'a> {
    part: &'a Part,
    diagram: Diagram,
    spots: Vec<Spot>,
    /// The place of its first spot among the targets of the whole.
    first: usize,
}

impl Match {
    /// For each choice, the ways to make it by pointing at the present picture, which must exist.
    /// A move in a part that shows only as its name or its size may have none.
    pub fn gestures(&self, choices: &[Choice], limits: &Limits) -> Result<Vec<Vec<Gesture>>, Stop> {
        let mut count = 0;
        let parts = Vec::from_iter(self.position.0.iter().map(|part| {
            let (diagram, first) = (part.diagram(), count);
            let spots = diagram.spots().unwrap_or_default();
            count += spots.len();
            Pictured { part, diagram, spots, first }
        }));
        let gestures = |choice @ Choice { step, .. }: &Choice| match self.is_current(choice) {
            true => parts[step.part].gestures(&step.after, &step.name.code),
            false => Vec::new(),
        };
        choices.iter().map(|choice| limits.check().map(|()| gestures(choice))).collect()
    }
}

impl Pictured<'_> {
    fn gestures(&self, after: &Part, code: &str) -> Vec<Gesture> {
        let Self { diagram, spots, .. } = self;
        let mut gestures = match (self.part, after) {
            (Part::Heaps(before), Part::Heaps(after)) => {
                in_heaps(spots, [&before.sizes, &after.sizes], &before.rules)
            }
            _ => by_comparing(diagram, spots, &after.diagram().spots().unwrap_or_default(), code),
        };
        gestures.retain(|gesture| !gesture.picks.is_empty());
        gestures.dedup();
        for Gesture { picks, changes, .. } in &mut gestures {
            picks.iter_mut().chain(changes).for_each(|target| *target += self.first);
        }
        gestures
    }
}

/// The gestures of any move that is not in heaps. Its changes are the spots that differ after it,
/// and its picks are those that its code names.
fn by_comparing(diagram: &Diagram, spots: &[Spot], after: &[Spot], code: &str) -> Vec<Gesture> {
    let kept = HashSet::<_>::from_iter(after.iter().map(|spot| (spot.key, &spot.state)));
    let is_changed = |&spot: &usize| !kept.contains(&(spots[spot].key, &spots[spot].state));
    let changes = Vec::from_iter((0..spots.len()).filter(is_changed));
    // Of repeated edges, the one that goes is meant.
    let named = |name: &str| {
        changes.iter().copied().chain(0..spots.len()).find(|&spot| spots[spot].name == name)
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
            return vec![Gesture::new(Vec::from_iter(cut), Vec::from_iter(cut))];
        }
        (_, Some(spot)) => vec![spot],
        // A capital letter tells a direction or a colour.
        _ => code
            .split(|letter: char| "-_,".contains(letter) || letter.is_uppercase())
            .filter_map(named)
            .collect(),
    };
    let mut ways = vec![picks.clone()];
    if let [a, b] = picks[..]
        && (spots[a].state == spots[b].state || matches!(diagram, Diagram::Heaps(_)))
    {
        ways.push(vec![b, a]);
    }
    ways.into_iter().map(|picks| Gesture::new(picks, changes.clone())).collect()
}

/// The counters that are taken lie between the heaps that are left. Any heap of that size will do,
/// and either end of it, in a game where a heap is a row that can be broken.
fn in_heaps(spots: &[Spot], [before, after]: [&Vec<UBig>; 2], rules: &HeapRules) -> Vec<Gesture> {
    let can_break = rules.most_parts() > 1;
    let Some((size, left)) = heap_and_pieces(before, after) else { return Vec::new() };
    let mut gestures = Vec::new();
    for (start, spot) in spots.iter().enumerate() {
        if spot.key[1] > 0 || before[spot.key[0] - 1] != *size {
            continue;
        }
        let place = |order: &str| {
            let place = format!("{}{order}", spot.key[0]);
            let is_as_listed = relocated(before, after, &place).is_none_or(|sizes| sizes == *after);
            if is_as_listed { String::new() } else { format!("@{place}") }
        };
        let Some(size) = countable(size) else {
            gestures.push(Gesture { picks: vec![start], changes: vec![start], place: place("") });
            continue;
        };
        let left = Vec::from_iter(left.iter().filter_map(countable));
        let (kept, first) = (left.iter().sum::<usize>(), left.first().copied().unwrap_or(0));
        let other_end = (can_break && kept != 2 * first).then_some((kept - first, "r"));
        for (skipped, order) in [(first, "")].into_iter().chain(other_end) {
            let first = start + 1 + skipped;
            let taken = first..first + size - kept;
            let ways = picks(rules, &taken, start + 1..start + 1 + size).into_iter();
            gestures.extend(ways.map(|picks| Gesture {
                picks,
                changes: taken.clone().collect(),
                place: place(order),
            }));
        }
    }
    gestures
}

/// The size of the heap that a move changes, and the heaps that take its place.
fn heap_and_pieces<'a>(before: &'a [UBig], after: &'a [UBig]) -> Option<(&'a UBig, &'a [UBig])> {
    let index = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    Some((before.get(index)?, &after[index..after.len() + index + 1 - before.len()]))
}

/// The heaps after the same move at a [place](Gesture::place), if that has a heap of the same size.
pub(super) fn relocated(before: &[UBig], after: &[UBig], place: &str) -> Option<Vec<UBig>> {
    let (size, pieces) = heap_and_pieces(before, after)?;
    let number = place.strip_suffix('r').unwrap_or(place);
    let index =
        number.parse::<usize>().ok()?.checked_sub(1).filter(|&at| before.get(at) == Some(size))?;
    let mut sizes = [&before[..index], pieces, &before[index + 1..]].concat();
    if number != place {
        sizes[index..index + pieces.len()].reverse();
    }
    Some(sizes)
}

/// The ways to point at some counters of a row.
fn picks(rules: &HeapRules, taken: &Range<usize>, row: Range<usize>) -> Vec<Vec<usize>> {
    if let Some(reach) = rules.reach() {
        let around =
            |spot: usize| spot.saturating_sub(reach).max(row.start)..row.end.min(spot + reach + 1);
        return taken.clone().filter(|&i| around(i) == *taken).map(|i| vec![i]).collect();
    }
    let (first, last) = (taken.start, taken.end - 1);
    match taken.len() {
        count if count == 0 || rules.most_parts() == 1 || rules.last_place() <= 1 => {
            vec![vec![first]]
        }
        1 => vec![vec![first], vec![first, first]],
        _ => vec![vec![first, last], vec![last, first]],
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::Player;

    use super::*;
    use crate::lang::Calculator;

    /// Each way to make Left's move, as the names of what is picked and of what changes.
    fn gestures(source: &str, code: &str) -> Vec<String> {
        let limits = Limits::new();
        let mut game = Calculator::new().play(source, Player::Left, false, &limits).unwrap();
        let (picture, choice) =
            (game.picture(&limits).unwrap().unwrap(), game.find(code, &limits).unwrap());
        let names = |targets: &[usize]| {
            Vec::from_iter(targets.iter().map(|&target| &*picture.targets()[target].name)).join(" ")
        };
        let gestures = game.gestures(&[choice], &limits).unwrap().remove(0);
        gestures
            .iter()
            .map(|way| format!("{} / {}", names(&way.picks), names(&way.changes)))
            .collect()
    }

    #[test]
    fn a_move_in_heaps_is_made_where_it_is_pointed_at() {
        let limits = Limits::new();
        for (source, code, results) in [
            ("nim(3, 5, 3)", "3>1", &["nim(1, 5, 3)", "nim(3, 5, 1)"][..]),
            ("kayles(5)", "5>1+3", &["kayles(1, 3)", "kayles(3, 1)"]),
        ] {
            let mut game = Calculator::new().play(source, Player::Left, false, &limits).unwrap();
            let choice = game.find(code, &limits).unwrap();
            let mut made = Vec::new();
            for Gesture { place, .. } in game.gestures(&[choice], &limits).unwrap().remove(0) {
                let choice = game.find(&format!("{code}{place}"), &limits).unwrap();
                assert!(game.make(&choice));
                made.push(game.spell(&limits).unwrap());
                game.undo();
            }
            made.dedup();
            assert_eq!(made, results);
            assert!(game.find(&format!("{code}@2"), &limits).is_err());
        }
    }

    #[test]
    fn a_gesture_picks_what_a_person_would() {
        for (source, code, expected) in [
            ("domineering(2, 2)", "a1-a2", &["a1 a2 / a1 a2", "a2 a1 / a1 a2"][..]),
            ("nim(1) + toads('tf.')", "2:1-3", &["1 3 / 1 3"]),
            ("amazons('x..')", "a1-b1-a1", &["a1 b1 a1 / a1 b1"]),
            ("chomp(2, 2)", "1,2", &["1,2 / 1,2 2,2"]),
            ("toppling_dominoes('oxo')", "2L", &["2 / 1 2"]),
            ("hackenbush('gbr')", "2", &["2 / 2 3"]),
            ("hackenbush('0-1:r 0-1:b 1-2')", "0-1:b", &["0-1:b / 0-1:b"]),
            ("col('a-b')", "a", &["a / a-b a b"]),
            ("impartial(col('A_1:right'))", "A_1_R", &["A_1 / A_1"]),
            ("cutcake(2, 3)", "c2", &["c2 / c2"]),
            (
                "wythoff(2, 3)",
                "1,1",
                &["1.2 2.3 / heap 1 1.2 heap 2 2.3", "2.3 1.2 / heap 1 1.2 heap 2 2.3"],
            ),
            ("nim(3, 2, 3)", "3>1", &["1.2 / 1.2 1.3", "3.2 / 3.2 3.3"]),
            ("kayles(4)", "4>1+1", &["1.2 1.3 / 1.2 1.3", "1.3 1.2 / 1.2 1.3"]),
            ("kayles(3)", "3>2", &["1.3 / 1.3", "1.3 1.3 / 1.3", "1.1 / 1.1", "1.1 1.1 / 1.1"]),
            ("dawson(13)", "13>5+5", &["1.7 / 1.6 1.7 1.8"]),
            ("dawson(5)", "5>3", &["1.5 / 1.4 1.5", "1.1 / 1.1 1.2"]),
            ("dawson(5)", "5>2", &["1.4 / 1.3 1.4 1.5", "1.2 / 1.1 1.2 1.3"]),
            ("dawson(2)", "2>0", &["1.1 / 1.1 1.2", "1.2 / 1.1 1.2"]),
            ("heap('0.11337', 6)", "6>2", &["1.5 / 1.3 1.4 1.5 1.6", "1.2 / 1.1 1.2 1.3 1.4"]),
            ("nim(2, 1000)", "1000>2", &["heap 2 / heap 2"]),
        ] {
            assert_eq!(gestures(source, code), expected, "{source}");
        }
    }
}
