//! The greedy witness set, and the blocks of classes that some tests leave unsplit.

use std::cmp::Reverse;

use upstar_base::{Limits, Progress, Stop};

use super::bits::Bits;

/// Sets of two or more classes that have the same key so far.
#[derive(Clone)]
pub(super) struct Partition(pub(super) Vec<Vec<usize>>);

impl Partition {
    pub(super) fn whole(classes: usize) -> Self {
        Self(Vec::from_iter((classes > 1).then(|| (0..classes).collect())))
    }

    pub(super) fn split(&self, column: &Bits) -> Self {
        let halves = self.0.iter().flat_map(|block| {
            let (losses, wins): (Vec<_>, _) = block.iter().partition(|&&c| column.contains(c));
            [losses, wins]
        });
        Self(halves.filter(|half| half.len() > 1).collect())
    }

    pub(super) fn pairs_split_by(&self, column: &Bits) -> usize {
        let pairs = self.0.iter().map(|block| {
            let losses = block.iter().filter(|&&class| column.contains(class)).count();
            losses * (block.len() - losses)
        });
        pairs.sum()
    }
}

/// Takes the test that splits the most pairs, the first of equals, until no pair is left. Each
/// column has the classes that its test calls a loss.
pub(super) fn greedy(
    classes: usize,
    columns: &[Bits],
    limits: &Limits,
) -> Result<Vec<usize>, Stop> {
    let (mut blocks, mut chosen) = (Partition::whole(classes), Vec::new());
    // A test never splits more pairs than it did, so an old count is a bound on the new one.
    let mut bounds = vec![usize::MAX; columns.len()];
    while !blocks.0.is_empty() {
        let mut best = (0, Reverse(0));
        for (test, column) in columns.iter().enumerate() {
            if bounds[test] > best.0 {
                limits.check()?;
                bounds[test] = blocks.pairs_split_by(column);
                best = best.max((bounds[test], Reverse(test)));
            }
        }
        let (_, Reverse(test)) = best;
        blocks = blocks.split(&columns[test]);
        chosen.push(test);
        let done = chosen.len() as u64;
        limits.report(|| Progress::new("greedy tests", done, None, String::new()));
    }
    Ok(chosen)
}
