//! Finding where the end of a sequence occurred before.
//!
//! This is the string matching of Galil and Seiferas, read from the end: linear in time, like a
//! Z-function, but with a logarithmic table in place of one as long as the sequence.

use upstar_base::{Limits, Stop};

/// How many items are compared at once while looking for the start of a match.
const SUFFIX: usize = 8;
/// Among how many of the last items the anchor is chosen.
const ANCHORS: usize = 4096;
/// How many items are read between looks at the limits.
pub(super) const STRIDE: usize = 1 << 20;

/// The last `length` items equal those `shift` places earlier, and the item before them does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recurrence {
    pub shift: usize,
    pub length: usize,
}

impl Recurrence {
    /// How many items at the end have the period `shift`.
    fn reach(self) -> usize {
        self.shift + self.length
    }
}

/// The recurrence of least shift that is at least `shortest` long and is accepted.
///
/// `accept` must not prefer a recurrence of larger shift and smaller reach to one that it refused.
pub fn nearest<T: Ord>(
    items: &[T],
    shortest: usize,
    accept: impl Fn(Recurrence) -> bool,
    limits: &Limits,
) -> Result<Option<Recurrence>, Stop> {
    // The recurrences seen that repeat at least three times, each reaching further than the last.
    let mut repeats: Vec<Recurrence> = Vec::new();
    let (mut shift, mut length) = (1, 0);
    let mut next_check = STRIDE;
    // The anchor is the largest of the last items. It is seldom met, so it rejects most shifts.
    let last = items.iter().rev().take(shortest.min(ANCHORS)).enumerate();
    let anchor = last.max_by_key(|&(_, item)| item).map_or(0, |(back, _)| back);
    while shift + shortest <= items.len() {
        if shift >= next_check {
            limits.check()?;
            next_check = shift + STRIDE;
        }
        let earlier = &items[..items.len() - shift];
        if length == 0 && shift.min(shortest) >= SUFFIX {
            let most = (earlier.len() + 1 - shortest).min(STRIDE);
            let skipped = distance_to_candidate(items, earlier, anchor, most);
            if skipped > 0 {
                shift += skipped;
                continue;
            }
        }
        length += common_suffix(&items[..items.len() - length], &earlier[..earlier.len() - length]);
        let found = Recurrence { shift, length };
        if length >= shortest && accept(found) {
            return Ok(Some(found));
        }
        if length >= 2 * shift && repeats.last().is_none_or(|last| last.reach() < found.reach()) {
            repeats.push(found);
        }
        // The next match lies a period of the matched items further on. If they do not repeat
        // three times, that period is more than a third of their length.
        (shift, length) = match repeats.iter().find(|r| (2 * r.shift..=r.reach()).contains(&length))
        {
            Some(repeat) => (shift + repeat.shift, length - repeat.shift),
            None => (shift + length / 3 + 1, 0),
        };
    }
    Ok(None)
}

/// How many places back in `earlier`, up to `most`, can be passed before one that agrees with the
/// last few `items` and with the item `anchor` before their last.
fn distance_to_candidate<T: Eq>(items: &[T], earlier: &[T], anchor: usize, most: usize) -> usize {
    let (end, sought) = (items.last_chunk::<SUFFIX>(), &items[items.len() - 1 - anchor]);
    let places = &earlier[earlier.len() - anchor - most..earlier.len() - anchor];
    let mut passed = 0;
    for block in places.rchunks(32) {
        // With no early exit, the compiler uses vectors.
        if block.iter().fold(false, |met, item| met | (item == sought)) {
            for (distance, item) in (passed..).zip(block.iter().rev()) {
                if item == sought && earlier[..earlier.len() - distance].last_chunk() == end {
                    return distance;
                }
            }
        }
        passed += block.len();
    }
    most
}

fn common_suffix<T: Eq>(a: &[T], b: &[T]) -> usize {
    let blocks = a.rchunks_exact(64).zip(b.rchunks_exact(64)).take_while(|(a, b)| a == b).count();
    let rest = a.iter().rev().zip(b.iter().rev()).skip(64 * blocks);
    64 * blocks + rest.take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// Runs of runs, which are full of near misses.
    fn repetitive() -> impl Strategy<Value = Vec<u8>> {
        vec((vec(0..2u8, 0..3), 1..5usize), 1..6).prop_map(|steps| {
            steps
                .into_iter()
                .fold(vec![0], |items, (new, times)| [new, items].concat().repeat(times))
        })
    }

    proptest! {
        #![proptest_config(upstar_base::seeded(2000))]

        #[test]
        fn equals_trying_every_shift(
            mut items in repetitive(),
            flaw: prop::sample::Index,
            shortest in 1..40usize,
            least_reach in 0..200usize,
        ) {
            *flaw.get_mut(&mut items) ^= 1;
            let accept = |found: Recurrence| found.reach() >= least_reach;
            let expected = (1..items.len())
                .map(|shift| {
                    let agrees = |&at: &usize| items[at] == items[at - shift];
                    let length = (shift..items.len()).rev().take_while(agrees).count();
                    Recurrence { shift, length }
                })
                .find(|&found| found.length >= shortest && accept(found));
            prop_assert_eq!(nearest(&items, shortest, accept, &Limits::new()), Ok(expected));
        }
    }
}
