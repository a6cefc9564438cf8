//! Lower bounds on the tests that are needed to split some pairs of classes.
//!
//! Give each pair a weight, and let a test's load be the weight of the pairs that it splits. Tests
//! that split every pair carry all the weight between them, so they number at least the whole
//! weight less what any tests carry above 1. This holds for any weights (Lagrangian relaxation).
//! They start as a packing of pairs that share no test, and improve by subgradient steps.

/// The weight 1. Weights are integers, so that a bound is exact.
const UNIT: i64 = 1 << 16;

/// What a witness set must meet: for each pair, the tests that split it.
pub(super) struct Cover {
    pairs: Vec<Vec<u32>>,
    tests: usize,
}

/// What some weights prove.
pub(super) struct Bound {
    /// A lower bound, in units.
    value: i64,
    loads: Vec<i64>,
}

impl Bound {
    pub(super) fn at_least(&self) -> usize {
        whole_tests(self.value)
    }

    /// The bound on the sets that have this test.
    pub(super) fn with(&self, test: usize) -> usize {
        whole_tests(self.value + (UNIT - self.loads[test]).max(0))
    }

    /// The weight of the pairs that a test splits. Heavier tests are likelier to be in a least set.
    pub(super) fn load(&self, test: usize) -> i64 {
        self.loads[test]
    }
}

fn whole_tests(units: i64) -> usize {
    (units.max(0) as u64).div_ceil(UNIT as u64) as usize
}

/// The fewest tests that can give each of some classes a key of its own, where `losses` has the
/// number of them that each test calls a loss.
///
/// A class's key is its outcomes on the tests, with each test's rarer outcome written as 1.
/// Distinct keys need a certain total of ones, and each test supplies only so many. This bound is
/// strong where that from pairs is weak: in Nim nearly every test picks out a single class.
pub(super) fn by_ones(classes: usize, losses: &[usize]) -> usize {
    let mut ones: Vec<usize> = losses.iter().map(|&count| count.min(classes - count)).collect();
    ones.sort_unstable();
    let mut given = 0;
    for (tests, more) in ones.iter().rev().enumerate() {
        if fewest_ones(classes, tests).is_some_and(|needed| needed <= given) {
            return tests;
        }
        given += more;
    }
    ones.len()
}

/// The fewest ones in so many different keys of this length, if there are that many.
fn fewest_ones(mut keys: usize, length: usize) -> Option<usize> {
    let (mut total, mut ways) = (0, 1);
    for ones in 0..=length {
        total += ones * ways.min(keys);
        if ways >= keys {
            return Some(total);
        }
        keys -= ways;
        ways = ways * (length - ones) / (ones + 1);
    }
    None
}

impl Cover {
    /// The packing is best if the pairs with fewest tests come first.
    pub(super) fn new(pairs: Vec<Vec<u32>>, tests: usize) -> Self {
        Self { pairs, tests }
    }

    /// The best bound of so many rounds, or the first that reaches `goal`. Adds its work to `steps`.
    pub(super) fn bound(&self, goal: usize, rounds: u32, steps: &mut u64) -> Bound {
        let size = self.tests + self.pairs.iter().map(Vec::len).sum::<usize>();
        let mut weights = self.packing();
        let mut best = self.weigh(&weights);
        let mut last = self.weigh(&weights);
        let mut pace = 1.0;
        for _ in 0..rounds {
            *steps += size as u64;
            if best.at_least() >= goal {
                break;
            }
            let gap = (goal as i64 * UNIT - last.value) as f64;
            self.shift(&mut weights, &last.loads, pace * gap);
            last = self.weigh(&weights);
            if last.value > best.value {
                best.value = last.value;
                best.loads.clone_from(&last.loads);
            } else {
                pace *= 1.0 - 4.0 / f64::from(rounds);
            }
        }
        best
    }

    fn packing(&self) -> Vec<i64> {
        let mut is_used = vec![false; self.tests];
        let weight = |tests: &Vec<u32>| {
            if tests.iter().any(|&test| is_used[test as usize]) {
                return 0;
            }
            tests.iter().for_each(|&test| is_used[test as usize] = true);
            UNIT
        };
        self.pairs.iter().map(weight).collect()
    }

    fn weigh(&self, weights: &[i64]) -> Bound {
        let mut loads = vec![0; self.tests];
        for (tests, &weight) in self.pairs.iter().zip(weights).filter(|&(_, &weight)| weight > 0) {
            tests.iter().for_each(|&test| loads[test as usize] += weight);
        }
        let excess: i64 = loads.iter().map(|load| (load - UNIT).max(0)).sum();
        Bound { value: weights.iter().sum::<i64>() - excess, loads }
    }

    /// Moves weight to the pairs that no overloaded test splits, from those that several do.
    fn shift(&self, weights: &mut [i64], loads: &[i64], gain: f64) {
        let slope = |(tests, &weight): (&Vec<u32>, &i64)| {
            let full = tests.iter().filter(|&&test| loads[test as usize] > UNIT).count() as i64;
            if weight == 0 && full > 1 { 0 } else { 1 - full }
        };
        let slopes: Vec<i64> = self.pairs.iter().zip(&*weights).map(slope).collect();
        let stride = gain / slopes.iter().map(|slope| slope * slope).sum::<i64>().max(1) as f64;
        for (weight, slope) in weights.iter_mut().zip(slopes) {
            *weight = (*weight + (stride * slope as f64) as i64).clamp(0, UNIT);
        }
    }
}
