//! Heap games straight from their definition, for the tests of this module and of those above it.

use proptest::prelude::*;
use upstar_base::{Limits, Options};

use super::rules::HeapRules;
use super::sequence::Sequence;

/// The heaps that each move leaves, ascending, with moves that take less first.
pub fn moves(rules: &HeapRules, heap: usize) -> Vec<Vec<usize>> {
    let mut moves = Vec::new();
    for_each_move(rules, heap, |parts| moves.push(parts.to_vec()));
    moves
}

fn for_each_move(rules: &HeapRules, heap: usize, mut visit: impl FnMut(&[usize])) {
    let most = if rules.tail().is_empty() { rules.last_place().min(heap) } else { heap };
    for taken in 0..=most {
        let (digit, rest) = (rules.digit(taken as u64), heap - taken);
        if digit.leaves(0) && rest == 0 {
            visit(&[]);
        }
        if digit.leaves(1) && rest > 0 {
            visit(&[rest]);
        }
        // Unoptimised, this loop takes most of the time of the tests, and `while` is the quickest.
        let (mut a, gap) = (1, usize::from(rules.splits_unequally()));
        let room = if digit.leaves(2) { rest } else { 0 };
        while 2 * a + gap <= room {
            visit(&[a, rest - a]);
            a += 1;
        }
        for a in 1..=if digit.leaves(3) { rest / 3 } else { 0 } {
            (a..=(rest - a) / 2).for_each(|b| visit(&[a, b, rest - a - b]));
        }
    }
}

/// The nim-value of the heap after `values`, by the mex rule.
pub fn next_value(rules: &HeapRules, values: &[u64]) -> u64 {
    let mut seen = vec![false; 2 * values.iter().max().map_or(0, |&most| most as usize) + 2];
    let marks = &mut seen[..];
    for_each_move(rules, values.len(), |parts| {
        let sum = match *parts {
            [a, b] => values[a] ^ values[b],
            _ => parts.iter().fold(0, |sum, &part| sum ^ values[part]),
        };
        marks[sum as usize] = true;
    });
    seen.iter().take_while(|&&seen| seen).count() as u64
}

pub fn values(rules: &HeapRules, last: usize) -> Vec<u64> {
    let mut values = Vec::new();
    for _ in 0..=last {
        values.push(next_value(rules, &values));
    }
    values
}

/// The same, as the methods for octal games store them.
pub fn short_values(rules: &HeapRules, last: usize) -> Vec<u16> {
    values(rules, last).into_iter().map(|value| value.try_into().unwrap()).collect()
}

/// The values of an octal game by the engine, as a start for testing one of its methods.
pub fn computed(rules: &HeapRules, last: u64) -> Vec<u16> {
    let mut sequence = Sequence::new(rules.clone());
    sequence.extend_to(last, &Limits::new()).unwrap();
    sequence.iter().map(|value| value.try_into().unwrap()).collect()
}

/// Rules spelt by a regular expression.
pub fn rules_like(pattern: &'static str) -> impl Strategy<Value = HeapRules> {
    pattern.prop_map(|text| text.parse().unwrap())
}

/// Rules of every family.
pub fn any_rules() -> impl Strategy<Value = HeapRules> {
    prop_oneof![
        rules_like(r"[04]\.[0-7]{1,4}"),
        rules_like(r"[04]\.[0-9A-F]{1,3}"),
        rules_like(r"[04]\.[0-7]{0,3}\[[0-7]{1,3}\]"),
        rules_like(r"0\.[0-9A-F]{0,2}\[[0-3]{0,2}[0-9A-F]\]"),
        rules_like(r"0\.[0-3]{0,3}\[[0-3]{1,3}\]"),
        rules_like(r"(subtract|allbut):(1?[1-9],){1,4}"),
        rules_like(r"grundy|nim|0\.[03]{1,7}\[3\]"),
    ]
}

/// The options of the heaps from 1 to `last`.
pub fn listed(rules: &HeapRules, last: u64) -> Vec<Options> {
    let options = |heap| {
        let mut options = Options::default();
        for left in rules.moves(heap) {
            options.push(&Vec::from_iter(left.into_iter().map(|part| part as u32)));
        }
        options
    };
    (1..=last).map(options).collect()
}
