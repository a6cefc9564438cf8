//! The work of computing a nim-sequence from its definition.
//!
//! The count has a rational generating function whose poles are roots of unity, of order five at
//! most. So past the last place it is a polynomial of degree at most four on each residue class,
//! and five small counts give any other.

use dashu_int::ops::DivRem;
use dashu_int::{IBig, UBig};

use super::rules::{Digit, HeapRules, RulesFamily};

/// How many points fix a polynomial of degree four.
const POINTS: u64 = 5;

impl HeapRules {
    /// One mex for each of the heaps 1 to `last`, plus all their options. A split is unordered and
    /// has no empty part. It takes a few multiplications, however large `last` is.
    ///
    /// ```
    /// let rules: upstar::HeapRules = "0.137".parse()?;
    /// assert_eq!(rules.operations(175u32), 7919u32.into());
    /// # Ok::<(), upstar::RulesError>(())
    /// ```
    pub fn operations(&self, last: impl Into<UBig>) -> UBig {
        let (last, start) = (last.into(), self.last_place() as u64 + 1);
        if let Some(heaps) = self.list() {
            let heaps = heaps.iter().take((&last).try_into().unwrap_or(usize::MAX));
            return last + heaps.map(|options| options.iter().count()).sum::<usize>();
        }
        // Splits in two and in three repeat their pattern after six heaps.
        let cycle = self.common_period(6);
        if let Some(last) = u64::try_from(&last).ok().filter(|&n| n < start + POINTS * cycle) {
            return self.operations_by_place(last).into();
        }
        let (cycles, rest) = (last - start).div_rem(cycle);
        let points = (0..POINTS).map(|i| self.operations_by_place(start + rest + i * cycle).into());
        extrapolate(points.collect(), &cycles.into()).try_into().expect("a count is not negative")
    }

    /// The power of the last heap with which [`Self::operations`] grows, from 1 to 4.
    pub fn operations_degree(&self) -> u32 {
        let bounded = self.most_parts() as u32;
        // A move that may take any amount has one more free choice.
        let endless = self.tail().iter().filter_map(|digit| digit.0.checked_ilog2());
        endless.map(|parts| parts + 1).fold(bounded, u32::max)
    }

    /// A term for each amount that may be taken.
    fn operations_by_place(&self, last: u64) -> u128 {
        let options = |(taken, digit): (usize, Digit)| {
            last.checked_sub(taken as u64).map_or(0, |rest| self.ways_to_leave(digit, rest))
        };
        let mexes = u128::from(last);
        if let RulesFamily::AllBut(set) = &*self.0 {
            let excluded: u128 = set.iter().map(|&taken| options((taken, Digit::SUBTRACT))).sum();
            return mexes + mexes * (mexes + 1) / 2 - excluded;
        }
        let tail = (self.last_place() + 1..=last as usize).zip(self.tail().iter().copied().cycle());
        mexes + self.head().chain(tail).map(options).sum::<u128>()
    }

    /// The ways in which a digit may leave up to `most` counters in all.
    fn ways_to_leave(&self, digit: Digit, most: u64) -> u128 {
        let m = u128::from(most);
        let in_two = m.saturating_sub(self.splits_unequally().into()).pow(2) / 4;
        // The sum of the nearest integers to k²/12, which count the partitions of k in three.
        let in_three = (2 * m.pow(3) + 3 * m.pow(2) + 36 - 6 * m) / 72;
        let ways = [1, m, in_two, in_three];
        (0..ways.len()).filter(|&heaps| digit.leaves(heaps)).map(|heaps| ways[heaps]).sum()
    }
}

/// The value at `x` of the polynomial with these values at 0, 1, 2, …, by Newton's differences.
fn extrapolate(mut values: Vec<IBig>, x: &IBig) -> IBig {
    let (mut sum, mut binomial) = (IBig::ZERO, IBig::ONE);
    for order in 0..values.len() {
        sum += &values[0] * &binomial;
        binomial = binomial * (x - order) / (order + 1);
        values = values.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
    }
    sum
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use upstar_base::seeded;

    use super::*;
    use crate::testing::{any_rules, moves};

    proptest! {
        #![proptest_config(seeded(96))]

        #[test]
        fn the_formula_agrees_with_counting(rules in any_rules()) {
            let mut count = 0;
            for heap in 0..64 {
                prop_assert_eq!(rules.operations(heap), count.into(), "{} to {}", rules, heap);
                count += 1 + moves(&rules, heap + 1).len();
            }
        }

        #[test]
        fn extrapolation_agrees_with_the_sum(rules in any_rules(), last in 64..3000u64) {
            prop_assert_eq!(rules.operations(last), rules.operations_by_place(last).into());
        }

        #[test]
        fn the_degree_is_that_of_the_count(rules in any_rules()) {
            let [near, far] = [100, 200].map(|bits| rules.operations(UBig::ONE << bits));
            let doublings = (far / near).to_f64().value().log2();
            prop_assert_eq!((doublings / 100.0).round() as u32, rules.operations_degree());
        }
    }

    #[test]
    fn the_largest_sets_cost_nothing_for_their_size() {
        let (n, taken) = (UBig::from(10u8).pow(30), 1_000_000_000u32);
        let count = |family: &str| {
            format!("{family}:{taken}").parse::<HeapRules>().unwrap().operations(n.clone())
        };
        let options = &n - taken + 1u8;
        assert_eq!(count("subtract"), &n + &options);
        assert_eq!(count("allbut"), &n + &n * (&n + 1u8) / 2u8 - options);
    }
}
