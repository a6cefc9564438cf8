//! The moves from a heap: all of them, or those to a given nim-value, for heaps of any size.

use std::ops::ControlFlow::{self, Break, Continue};

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use either::Either;
use upstar_base::{Limits, Stop};

use super::period::Period;
use super::rules::{HeapRules, RulesFamily};
use super::sequence::Sequence;

/// A heap beyond this size is replaced by one of about this size that is whole periods smaller. The
/// search only tries parts near the two ends of a heap, where the two have the same values.
const STAND_IN: u64 = 1 << 60;

/// The count itself or, if it is huge, one near [`STAND_IN`] that is whole cycles smaller.
fn reduced(count: &UBig, cycle: u64) -> u64 {
    let small = u64::try_from(count).ok().filter(|&count| count <= STAND_IN);
    small.unwrap_or_else(|| STAND_IN + (count - STAND_IN) % cycle)
}

impl HeapRules {
    /// A count that fits in a `u64`, and selects the same digit of the code as this one.
    #[doc(hidden)]
    pub fn stand_in(&self, count: &UBig) -> u64 {
        reduced(count, self.tail().len().max(1) as u64)
    }

    /// The heaps that each move leaves, ascending. Moves that take less come first.
    #[doc(hidden)]
    pub fn moves(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        let unpadded = |left: [u64; 3]| left.into_iter().filter(|&part| part > 0).collect();
        let listed = self.listed_moves(heap).map(|left| {
            let mut left = Vec::from_iter(left.iter().map(|&part| u64::from(part)));
            left.sort_unstable();
            left
        });
        self.moves_by_take(heap).flatten().map(unpadded).chain(listed)
    }

    /// The same for each amount that is taken, with empty heaps in front to make three. It leaves
    /// out the moves of listed rules.
    #[inline]
    #[doc(hidden)]
    pub fn moves_by_take(&self, heap: u64) -> impl Iterator<Item = impl Iterator<Item = [u64; 3]>> {
        self.amounts(heap).map(move |taken| {
            let (digit, rest) = (self.digit(taken), heap - taken);
            let whole = digit.leaves(rest.min(1) as usize).then_some([0, 0, rest]);
            let pairs = rest.saturating_sub(self.splits_unequally().into()) / 2;
            let pairs = (1..1 + pairs * u64::from(digit.leaves(2))).map(move |a| [0, a, rest - a]);
            let triples = (1..=rest / 3 * u64::from(digit.leaves(3)))
                .flat_map(move |a| (a..1 + (rest - a) / 2).map(move |b| [a, b, rest - a - b]));
            whole.into_iter().chain(pairs).chain(triples)
        })
    }

    /// The amounts that a move may take from the heap, ascending, and perhaps some that it may not.
    #[inline]
    fn amounts(&self, heap: u64) -> impl Iterator<Item = u64> {
        if let RulesFamily::Subtraction(set) = &*self.0 {
            return Either::Left(set.iter().map(|&k| k as u64).take_while(move |&k| k <= heap));
        }
        // A tail that leaves no heap has a move only where it takes them all.
        let is_endless = self.tail().iter().any(|digit| digit.0 > 1);
        let most = if is_endless { heap } else { heap.min(self.last_place() as u64) };
        Either::Right((0..=most).chain((heap > most).then_some(heap)))
    }

    /// Whether a move turns `heap` into the heaps `left`, none of which is empty.
    #[doc(hidden)]
    pub fn allows(&self, heap: &UBig, left: &[UBig]) -> bool {
        let rest: UBig = left.iter().sum();
        if rest > *heap || left.len() > 3 {
            return false;
        }
        let is_even_split = matches!(left, [a, b] if a == b);
        self.digit(self.stand_in(&(heap - rest))).leaves(left.len())
            && !(is_even_split && self.splits_unequally())
    }
}

impl Sequence {
    /// Up to `most` moves from `heap` that leave heaps with the nim-sum `target`, each as the
    /// heaps left, ascending. Moves that take less come first.
    #[doc(hidden)]
    pub fn moves_to(
        &mut self,
        heap: &UBig,
        target: &UBig,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Vec<UBig>>, Stop> {
        self.value(heap, limits)?;
        if let Some(period) = self.proved().filter(|period| period.saltus > 0) {
            let moves = self.moves_with_saltus(&period, heap, target).into_iter().take(most);
            return Ok(moves
                .map(|left| Vec::from_iter((!left.is_zero()).then_some(left)))
                .collect());
        }
        let Ok(target) = u64::try_from(target) else { return Ok(Vec::new()) };
        let cycle = self.proved().map_or(1, |period| self.rules().common_period(period.period));
        let size = reduced(heap, cycle);
        let most_failures = self.proved().map_or(u64::MAX, |period| period.preperiod + cycle + 1);
        let mut search = HeapMoveSearch {
            sequence: self,
            limits,
            most,
            most_failures,
            steps: 0,
            found: Vec::new(),
        };
        if let Break(Some(stop)) = search.takes(size, target) {
            return Err(stop);
        }
        limits.afford((search.found.len() * heap.bit_len() / 8) as u64)?;
        let restore =
            |part: u64| if part > STAND_IN / 2 { heap - (size - part) } else { part.into() };
        Ok(search.found.into_iter().map(|parts| parts.into_iter().map(restore).collect()).collect())
    }

    /// The heaps of value `target` that a move of an all-but game leaves, descending.
    fn moves_with_saltus(&self, period: &Period, heap: &UBig, target: &UBig) -> Vec<UBig> {
        let first_heaps = (0..period.preperiod + period.period).zip(self.iter());
        let mut heaps: Vec<UBig> = first_heaps
            .filter(|&(_, value)| UBig::from(value) <= *target)
            .filter_map(|(first, value)| {
                let (cycles, rest) = (target - value).div_rem(period.saltus);
                let repeats = first >= period.preperiod || cycles.is_zero();
                (rest == 0 && repeats).then(|| cycles * period.period + first)
            })
            .filter(|left| left < heap)
            .filter(|left| self.rules().digit(self.rules().stand_in(&(heap - left))).leaves(1))
            .collect();
        heaps.sort_unstable_by(|a, b| b.cmp(a));
        heaps
    }
}

/// `Break(None)` when enough moves are found, and `Break(Some(_))` at a limit.
type Flow = ControlFlow<Option<Stop>>;

struct HeapMoveSearch<'a> {
    sequence: &'a Sequence,
    limits: &'a Limits,
    most: usize,
    /// By periodicity, a move keeps its value if a cycle is shifted to the largest part from a
    /// smaller part or from the amount taken. So after this many failures in a row, all fail.
    most_failures: u64,
    steps: u64,
    found: Vec<Vec<u64>>,
}

impl HeapMoveSearch<'_> {
    fn takes(&mut self, size: u64, target: u64) -> Flow {
        let rules = self.sequence.rules();
        let mut first = 0;
        if !rules.is_all_but() {
            for (taken, _) in rules.head().take_while(|&(k, _)| k as u64 <= size) {
                self.take(size, taken as u64, target)?;
            }
            first = rules.last_place() as u64 + 1;
        }
        if rules.tail().is_empty() {
            return Continue(());
        }
        let next =
            self.try_in_order(first, size, |search, taken| search.take(size, taken, target))?;
        // That shift needs a part past the preperiod, so moves that take nearly all are tried too.
        let far_end = size.saturating_sub(self.most_failures.saturating_mul(3));
        (next.max(far_end)..=size).try_for_each(|taken| self.take(size, taken, target))
    }

    fn take(&mut self, size: u64, taken: u64, target: u64) -> Flow {
        let digit = self.sequence.rules().digit(taken);
        (0..4)
            .filter(|&count| digit.leaves(count))
            .try_for_each(|count| self.split(size - taken, count as u64, target, &mut Vec::new()))
    }

    /// Adds to `parts`, in every way, `count` no smaller ones with sum `size` and nim-sum `target`.
    fn split(&mut self, size: u64, count: u64, target: u64, parts: &mut Vec<u64>) -> Flow {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 16)
            && let Err(stop) = self.limits.check()
        {
            return Break(Some(stop));
        }
        if count == 0 {
            if size == 0 && target == 0 {
                self.found.push(parts.clone());
            }
            return if self.found.len() < self.most { Continue(()) } else { Break(None) };
        }
        let unequal = u64::from(self.sequence.rules().splits_unequally());
        let least = parts.last().map_or(1, |last| last + unequal);
        let first = if count == 1 { size.max(least) } else { least };
        self.try_in_order(first, size / count, |search, part| {
            let value = search.sequence.get(part).expect("a part is smaller than a known heap");
            parts.push(part);
            search.split(size - part, count - 1, target ^ value, parts)?;
            parts.pop();
            Continue(())
        })?;
        Continue(())
    }

    /// Tries `first..=last` until too many in a row fail, and returns the first number not tried.
    fn try_in_order(
        &mut self,
        first: u64,
        last: u64,
        mut attempt: impl FnMut(&mut Self, u64) -> Flow,
    ) -> ControlFlow<Option<Stop>, u64> {
        let (mut next, mut last_success) = (first, first);
        while next <= last && next - last_success <= self.most_failures {
            let before = self.found.len();
            attempt(self, next)?;
            if self.found.len() > before {
                last_success = next;
            }
            next += 1;
        }
        Continue(next)
    }
}
