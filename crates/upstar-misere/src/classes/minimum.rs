//! A least witness set, by branch and bound.
//!
//! Each pair of classes needs a test that splits it. The search takes every test that is a pair's
//! only one, and then branches on the pair with the fewest: on each of its tests in turn, without
//! those tried before.

use upstar_base::{Limits, Progress, Stop, deeper};

use super::cover::{Cover, by_ones};
use super::matrix::Matrix;
use crate::bits::Bits;
use crate::greedy::Partition;
use crate::listing::by_rank;

/// A class is paired with this many others of its block. Any pairs give a true bound.
const PARTNERS: usize = 1024;
/// Only the pairs with the fewest tests go into a bound, until they have this many in all.
const LARGEST_COVER: usize = 20_000;
/// Rounds spent on a bound that holds for all that is left to search, and on any other.
const ROUNDS: (u32, u32) = (400, 40);

/// The smallest witness set found, with a lower bound. [`Classes`](super::Classes) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimum {
    /// Ascending places in [`Classes::tests`](super::Classes::tests).
    pub tests: Vec<usize>,
    /// No witness set has fewer tests than this.
    pub at_least: usize,
    /// The limit that ended the search. Running out of steps does not count as one.
    pub stopped: Option<Stop>,
}

impl Minimum {
    /// Whether no witness set is smaller.
    pub fn is_exact(&self) -> bool {
        self.at_least == self.tests.len()
    }

    /// Narrows the bounds, for about so many steps.
    pub(super) fn improve(&mut self, matrix: &Matrix, most_steps: u64, limits: &Limits) {
        let tests = matrix.tests.len();
        let root = CoverNode {
            chosen: Vec::new(),
            blocks: Partition::whole(matrix.names.len()),
            allowed: Bits::new(tests, 0..tests),
            is_last: true,
        };
        let ended = matrix.rows(limits).map_err(Some).and_then(|rows| {
            CoverSearch { matrix, rows, best: self, steps: 0, next_check: 0, most_steps, limits }
                .explore(root)
        });
        match ended {
            Ok(()) => self.at_least = self.tests.len(),
            Err(stop) => self.stopped = stop.filter(|_| !self.is_exact()),
        }
        self.tests.sort_unstable();
    }
}

/// The witness sets that have the chosen tests, and otherwise only allowed ones.
struct CoverNode {
    chosen: Vec<usize>,
    blocks: Partition,
    allowed: Bits,
    /// Whether every other branch is finished, so that a bound for this node is a global one.
    is_last: bool,
}

struct CoverSearch<'a> {
    matrix: &'a Matrix,
    rows: Vec<Bits>,
    best: &'a mut Minimum,
    steps: u64,
    next_check: u64,
    most_steps: u64,
    limits: &'a Limits,
}

/// A limit, or `None` when the steps are spent.
type Cutoff = Option<Stop>;

impl CoverSearch<'_> {
    fn explore(&mut self, mut node: CoverNode) -> Result<(), Cutoff> {
        let Some(pairs) = self.take_forced(&mut node)? else { return Ok(()) };
        let Some(hardest) = pairs.first() else {
            self.best.tests = self.without_spares(node.chosen)?;
            return Ok(());
        };
        let mut branches: Vec<usize> = hardest.iter().map(|&test| test as usize).collect();

        let (taken, tests) = (node.chosen.len(), self.matrix.tests.len());
        let rounds = if node.is_last { ROUNDS.0 } else { ROUNDS.1 };
        let goal = self.best.tests.len() - taken;
        let bound = Cover::new(pairs, tests).bound(goal, rounds, &mut self.steps);
        if node.is_last {
            self.best.at_least = self.best.at_least.max(taken + bound.at_least().min(goal));
        }
        for test in (0..tests).filter(|&test| bound.with(test) >= goal) {
            node.allowed.remove(test);
        }

        branches.retain(|&test| node.allowed.contains(test));
        let branches = by_rank(&branches, |test| -bound.load(test));
        for (place, &test) in branches.iter().enumerate() {
            node.allowed.remove(test);
            if taken + bound.with(test) < self.best.tests.len() {
                let child = CoverNode {
                    chosen: [&node.chosen[..], &[test]].concat(),
                    blocks: node.blocks.split(&self.matrix.columns[test]),
                    allowed: node.allowed.clone(),
                    is_last: node.is_last && place + 1 == branches.len(),
                };
                deeper(|| self.explore(child))?;
            }
        }
        Ok(())
    }

    /// Takes each test that is the only one for a pair, and gives the hardest pairs left. `None`
    /// if the node has no set smaller than the best.
    fn take_forced(&mut self, node: &mut CoverNode) -> Result<Option<Vec<Vec<u32>>>, Cutoff> {
        loop {
            let at_least = self.best.at_least.max(node.chosen.len() + self.for_largest_block(node));
            if node.is_last {
                self.best.at_least = at_least.min(self.best.tests.len());
            }
            if at_least >= self.best.tests.len() {
                return Ok(None);
            }
            let pairs = self.hardest_pairs(node)?;
            match pairs.first().map(Vec::len) {
                Some(0) => return Ok(None),
                Some(1) => {}
                _ => return Ok(Some(pairs)),
            }
            for tests in pairs.iter().take_while(|tests| tests.len() == 1) {
                node.chosen.push(tests[0] as usize);
                node.blocks = node.blocks.split(&self.matrix.columns[tests[0] as usize]);
            }
        }
    }

    /// A lower bound on the tests that the largest block still needs.
    fn for_largest_block(&mut self, node: &CoverNode) -> usize {
        let Some(block) = node.blocks.0.iter().max_by_key(|block| block.len()) else { return 0 };
        let mut losses = vec![0; self.matrix.tests.len()];
        let tests = block.iter().flat_map(|&class| self.rows[class].iter());
        tests.filter(|&test| node.allowed.contains(test)).for_each(|test| losses[test] += 1);
        self.steps += (losses.len() + losses.iter().sum::<usize>()) as u64;
        by_ones(block.len(), &losses)
    }

    /// The allowed tests of the unsplit pairs that have the fewest, ascending and without repeats.
    fn hardest_pairs(&mut self, node: &CoverNode) -> Result<Vec<Vec<u32>>, Cutoff> {
        let mut pairs = Vec::new();
        for block in &node.blocks.0 {
            self.limits.reserve(&mut pairs, block.len() * PARTNERS.min(block.len() / 2))?;
            for (place, &a) in block.iter().enumerate() {
                let partners = block[place + 1..].iter().take(PARTNERS);
                self.spend(partners.len() * (8 + self.matrix.tests.len() / 32))?;
                let count = |b: usize| node.allowed.count_between(&self.rows[a], &self.rows[b]);
                pairs.extend(partners.map(|&b| (count(b), a as u32, b as u32)));
            }
        }
        if pairs.len() > LARGEST_COVER {
            pairs.select_nth_unstable(LARGEST_COVER);
            pairs.truncate(LARGEST_COVER);
        }
        pairs.sort_unstable();
        let (mut size, mut lists) = (0, Vec::<Vec<u32>>::new());
        for (count, a, b) in pairs {
            let tests = node.allowed.between(&self.rows[a as usize], &self.rows[b as usize]);
            lists.push(tests.map(|test| test as u32).collect());
            size += count as usize;
            if size >= LARGEST_COVER {
                break;
            }
        }
        self.spend(4 * size + 32 * lists.len())?;
        lists.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        lists.dedup();
        Ok(lists)
    }

    /// Drops from a witness set each test that the others can do without.
    fn without_spares(&mut self, mut tests: Vec<usize>) -> Result<Vec<usize>, Stop> {
        for place in (0..tests.len()).rev() {
            self.limits.check()?;
            let others = tests.iter().filter(|&&test| test != tests[place]);
            let kept = Bits::new(self.matrix.tests.len(), others.copied());
            if kept.separates(&self.rows) {
                tests.remove(place);
            }
            self.steps += 16 * self.rows.len() as u64;
        }
        Ok(tests)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Cutoff> {
        self.steps += steps as u64;
        if self.steps > self.most_steps {
            return Err(None);
        }
        if self.steps >= self.next_check {
            self.next_check = self.steps + (1 << 16);
            self.limits.check()?;
            let (least, most) = (self.best.at_least, self.best.tests.len());
            let note = || format!("the minimum is from {least} to {most}");
            self.limits
                .report(|| Progress::new("steps", self.steps, Some(self.most_steps), note()));
        }
        Ok(())
    }
}
