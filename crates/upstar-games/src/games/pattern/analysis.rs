//! What follows from a set of rewrites: the letters that matter, the symmetries, and whether play ends.

use upstar_base::sort::sort;
use upstar_value::Player;

use super::rewrite::{Letters, Place, Rewrite, RewriteCell, Turn, Write};

/// Stands for every letter that no rewrite asks for by name. Those all play alike.
pub(super) const OTHER: char = '?';
/// With more letters than this, only exchanges of two are tried as symmetries.
const MOST_PERMUTED: usize = 4;
/// With more than this, only single letters and all together are tried in a proof that play ends.
const MOST_COMBINED: usize = 8;

/// Both players' rewrites, sorted, in which all letters but those of `letters` are [`OTHER`].
pub(super) struct Analysis {
    /// The letters that a match can need, ascending. A cell that holds another is out of play.
    pub(super) letters: Vec<char>,
    pub(super) rewrites: [Vec<Rewrite>; 2],
}

/// A turn and an exchange of letters that map the rules to themselves.
#[derive(Clone)]
pub(super) struct RulesSymmetry {
    pub(super) turn: Turn,
    /// The index of the letter that each becomes.
    pub(super) letters: Vec<usize>,
    /// Whether it maps each player's rewrites to the other's.
    pub(super) is_negative: bool,
}

impl Analysis {
    pub(super) fn new(rewrites: &[Vec<Rewrite>; 2]) -> Self {
        let cells = rewrites.iter().flatten().flat_map(|rewrite| &rewrite.cells);
        let named = cells.fold(Letters::NONE, |all, cell| match cell.letters {
            Letters::ALL => all.with(OTHER),
            letters => letters.iter().fold(all, Letters::with),
        });
        let plain = |letter| if named.has(letter) { letter } else { OTHER };
        let rewrites = rewrites
            .each_ref()
            .map(|side| sorted(side.iter().map(|rewrite| rewrite.relettered(plain))));
        Self { letters: named.iter().collect(), rewrites }
    }

    /// The index of a letter, unless it is out of play.
    pub(super) fn index(&self, letter: char) -> Option<usize> {
        self.letters.binary_search(&letter).or_else(|_| self.letters.binary_search(&OTHER)).ok()
    }

    pub(super) fn is_impartial(&self) -> bool {
        self.rewrites[0] == self.rewrites[1]
    }

    pub(super) fn symmetries(&self) -> Vec<RulesSymmetry> {
        let mut found = Vec::new();
        for letters in self.permutations() {
            let new =
                |letter| self.index(letter).map_or(letter, |index| self.letters[letters[index]]);
            let relettered = self
                .rewrites
                .each_ref()
                .map(|side| Vec::from_iter(side.iter().map(|rewrite| rewrite.relettered(new))));
            for turn in Turn::ALL {
                // The rewrites are distinct, so to map them all into a set of that size is to map them onto it.
                let maps = |from: Player, to: Player| {
                    let is_there = |rewrite: &Rewrite| {
                        self.rewrites[to].binary_search(&rewrite.turned(turn)).is_ok()
                    };
                    relettered[from].len() == self.rewrites[to].len()
                        && relettered[from].iter().all(is_there)
                };
                for is_negative in
                    [false, true].into_iter().take(if self.is_impartial() { 1 } else { 2 })
                {
                    if Player::BOTH
                        .into_iter()
                        .all(|player| maps(player, if is_negative { !player } else { player }))
                    {
                        found.push(RulesSymmetry { turn, letters: letters.clone(), is_negative });
                    }
                }
            }
        }
        found
    }

    /// Exchanges of the letters that leave [`OTHER`] alone. The first changes nothing.
    fn permutations(&self) -> Vec<Vec<usize>> {
        let count = self.letters.len();
        let mut all = vec![Vec::from_iter(0..count)];
        for last in 1..count {
            let starts = if count <= MOST_PERMUTED { all.len() } else { 1 };
            for (start, other) in
                (0..starts).flat_map(|start| (0..last).map(move |other| (start, other)))
            {
                let mut next = all[start].clone();
                next.swap(other, last);
                all.push(next);
            }
        }
        all.retain(|letters| self.index(OTHER).is_none_or(|other| letters[other] == other));
        all
    }

    /// Whether it is sure that no position comes twice.
    ///
    /// Take a set of letters, and as a measure their count, or the sum of their rows or columns. If no rewrite
    /// raises the measure, then those that lower it are part of no cycle, and can be left out of the
    /// question. Play ends if that leaves none.
    pub(super) fn ends(&self) -> bool {
        let letters = Vec::from_iter(
            self.letters.iter().copied().filter(|&letter| letter != OTHER).chain([OTHER]),
        );
        let count = letters.len().min(128);
        let masks = match count <= MOST_COMBINED {
            true => Vec::from_iter(1..1u128 << count),
            false => (0..count).flat_map(|index| [1 << index, !(1 << index)]).collect(),
        };
        let set = |mask: u128| {
            (0..count)
                .filter(|index| mask >> index & 1 == 1)
                .fold(Letters::NONE, |set, index| set.with(letters[index]))
        };
        let (sets, mut rest) = (
            Vec::from_iter(masks.into_iter().map(set)),
            Vec::from_iter(self.rewrites.iter().flatten()),
        );
        let weights: [fn(Place) -> i64; 5] = [
            |_| 1,
            |[row, _]| row as i64,
            |[row, _]| -(row as i64),
            |[_, column]| column as i64,
            |[_, column]| -(column as i64),
        ];
        loop {
            let before = rest.len();
            for (&set, (kind, weight)) in sets
                .iter()
                .flat_map(|set| weights.iter().enumerate().map(move |weight| (set, weight)))
            {
                let gain = |rewrite: &Rewrite, weight: &dyn Fn(Place) -> i64| {
                    most_gained(rewrite, set, weight, &letters)
                };
                // The change in a sum of rows depends on where the match lies, unless the count stays.
                let keeps_count =
                    |rewrite| gain(rewrite, &|_| 1) <= 0 && gain(rewrite, &|_| -1) <= 0;
                if rest.iter().all(|rewrite| {
                    (kind == 0 || keeps_count(rewrite)) && gain(rewrite, weight) <= 0
                }) {
                    rest.retain(|rewrite| gain(rewrite, weight) == 0);
                }
            }
            if rest.is_empty() || rest.len() == before {
                return rest.is_empty();
            }
        }
    }
}

/// The most by which a rewrite can raise the total weight of the cells that hold a letter of `set`.
fn most_gained(
    rewrite: &Rewrite,
    set: Letters,
    weight: &dyn Fn(Place) -> i64,
    letters: &[char],
) -> i64 {
    // What it is worth that each cell holds such a letter before the move.
    let (mut factors, mut gained) = (vec![0; rewrite.cells.len()], 0);
    for (index, cell) in rewrite.cells.iter().enumerate() {
        factors[index] -= cell.write.map_or(0, |_| weight(cell.place));
        match cell.write {
            Some(Write::Letter(letter)) if set.has(letter) => gained += weight(cell.place),
            Some(Write::From(from)) => {
                let source = rewrite.cells.binary_search_by_key(&from, |cell| cell.place);
                factors[source.expect("a class is a cell")] += weight(cell.place);
            }
            _ => {}
        }
    }
    let most = |(cell, factor): (&RewriteCell, i64)| {
        let held = letters.iter().filter(|&&letter| cell.letters.has(letter));
        held.map(|&letter| factor * i64::from(set.has(letter))).max().unwrap_or(0)
    };
    gained + rewrite.cells.iter().zip(factors).map(most).sum::<i64>()
}

fn sorted(rewrites: impl Iterator<Item = Rewrite>) -> Vec<Rewrite> {
    let mut rewrites = Vec::from_iter(rewrites);
    sort(&mut rewrites);
    rewrites.dedup();
    rewrites
}
