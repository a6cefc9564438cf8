//! Finding a *witness*: a move from one heap to a given rare value.
//!
//! A move whose large part has a frequent code is best, as its small part will then serve many
//! other heaps. So those are tried first, from lists of the small heaps of each code. Only a scan
//! of all the moves can show that there is none.

use super::plan::Plan;
use crate::rarity::Mask;
use crate::rules::HeapRules;
use crate::simd::{Kernel, Simd, Vector};

/// The most small parts that are listed with one code.
const MOST_LISTED: usize = 128;
/// The most of them that are tried for one heap.
const MOST_TRIED: usize = 2048;
/// Pairs compared between looks at whether one had the value.
const RUN: usize = 128;
/// Pairs of one splitting digit looked at before the next digit has its turn.
const TURN: usize = 16 * RUN;

pub(super) struct Witnesses {
    rules: HeapRules,
    simd: Simd,
    splitting_places: Vec<usize>,
    unsplit_places: Vec<usize>,
    mask: Mask,
    depth: usize,
    /// The codes of the latest common heaps, most frequent first, with their values in even heaps
    /// and in odd ones.
    frequent: Vec<(usize, [u16; 2])>,
    /// For each code: how far back the large part is, when the small part is common with that code.
    backs: Vec<Vec<u32>>,
    /// The last small part that is listed.
    listed: usize,
}

impl Witnesses {
    pub(super) fn new(rules: &HeapRules, plan: &Plan) -> Self {
        Self {
            rules: rules.clone(),
            simd: plan.simd,
            splitting_places: rules.places_leaving(2),
            unsplit_places: rules.places_leaving(1),
            mask: plan.mask,
            depth: plan.depth,
            frequent: frequent_values(plan),
            backs: vec![Vec::new(); plan.codes],
            listed: 0,
        }
    }

    pub(super) fn follow(&mut self, plan: &Plan) {
        self.frequent = frequent_values(plan);
    }

    /// Lists the small parts that put the large one at most `furthest` back.
    pub(super) fn list(&mut self, values: &[u16], furthest: usize) {
        while self.listed + self.rules.last_place() < furthest {
            self.listed += 1;
            let (heap, value) = (self.listed, usize::from(values[self.listed]));
            let backs = &mut self.backs[self.mask.code(value)];
            if self.mask.is_common(heap, value) && backs.len() < MOST_LISTED {
                backs.extend(self.splitting_places.iter().map(|place| (heap + place) as u32));
            }
        }
    }

    /// How far back the largest part is, in some move to this rare value.
    pub(super) fn find(&self, values: &[u16], heap: usize, value: u16) -> Option<usize> {
        self.find_frequent(values, heap, value).or_else(|| self.find_any(values, heap, value))
    }

    fn find_frequent(&self, values: &[u16], heap: usize, value: u16) -> Option<usize> {
        let (code, mut tried) = (self.mask.code(value.into()), 0);
        let earlier = &values[..heap];
        for &(sought, [even, odd]) in &self.frequent {
            let backs = &self.backs[code ^ sought];
            for &back in backs {
                let large = heap.wrapping_sub(back as usize);
                // The two values differ in one bit at most, and the first test seldom passes.
                if earlier[large] | (even ^ odd) == even | odd
                    && earlier[large] == [even, odd][large % 2]
                {
                    return Some(back as usize);
                }
            }
            tried += 8 + backs.len();
            if tried > MOST_TRIED.min(heap / 16) {
                break;
            }
        }
        None
    }

    fn find_any(&self, values: &[u16], heap: usize, value: u16) -> Option<usize> {
        let unsplit = self.unsplit_places.iter().find(|&place| values[heap - place] == value);
        let deepest = self.depth - 1 - self.rules.last_place();
        let turn = |skipped: usize| {
            self.splitting_places.iter().find_map(|place| {
                let size = heap - place;
                let last = self.rules.largest_small_part(size).min(skipped + TURN).min(deepest);
                let small = values.get(skipped + 1..=last)?;
                let large = &values[size - last..size - skipped];
                Some(place + skipped + 1 + self.simd.run(FindSum { small, large, value })?)
            })
        };
        unsplit.copied().or_else(|| (0..deepest.min(heap / 2)).step_by(TURN).find_map(turn))
    }
}

fn frequent_values(plan: &Plan) -> Vec<(usize, [u16; 2])> {
    let values = |code| [0, 1].map(|parity| plan.mask.common_value(parity, code) as u16);
    plan.frequent.iter().map(|&code| (code, values(code))).collect()
}

/// The first place at which `small`, and its mirror image in `large`, have this nim-sum.
struct FindSum<'a> {
    small: &'a [u16],
    large: &'a [u16],
    value: u16,
}

impl Kernel for FindSum<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<usize> {
        let mut passed = 0;
        let (small, large) = (self.small.as_chunks::<RUN>().0, self.large.as_rchunks::<RUN>().1);
        for (small, large) in small.iter().zip(large.iter().rev()) {
            // With no early exit, the compiler uses vectors.
            let mut least = u16::MAX;
            for (a, b) in small.iter().zip(large.iter().rev()) {
                least = least.min(a ^ b ^ self.value);
            }
            if least == 0 {
                break;
            }
            passed += RUN;
        }
        let large = self.large[..self.large.len() - passed].iter().rev();
        Some(
            passed
                + self.small[passed..].iter().zip(large).position(|(a, b)| a ^ b == self.value)?,
        )
    }
}
