//! Where the nim-values of heaps come from: a mex, or a proved period.

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use upstar_games::rules::reason::{MOST_ROWS, brief, joined};
use upstar_heap::{Period, Sequence};

use super::{Explainer, Reason};
use crate::engine::Heaps;

/// The heaps of one part that are explained one by one.
const MOST_HEAPS: usize = 3;
/// A heap with more moves is not gone through again.
const MOST_MOVES: usize = 100_000;
/// The start of the sequence is shown through this heap.
const FIRST_HEAPS: u64 = 15;

impl Explainer<'_> {
    /// Explains the nim-values of some heaps, which must have been found.
    pub(super) fn heaps(&mut self, heaps: &Heaps, values: &[UBig]) {
        if heaps.rules.is_nim() || heaps.sizes.is_empty() {
            return;
        }
        let sequence = &*self.engine.sequences.of(&heaps.rules);
        let largest = heaps.sizes.iter().map(|size| size.try_into().unwrap_or(u64::MAX)).max();
        let mut steps = vec![first_values(sequence, largest.unwrap_or(0))];
        for (index, (size, value)) in heaps.sizes.iter().zip(values).take(MOST_HEAPS).enumerate() {
            let stored = u64::try_from(size).ok().filter(|&heap| heap <= sequence.last_heap());
            match (stored, sequence.proved()) {
                (Some(heap), _) if index == 0 || heap > FIRST_HEAPS => {
                    steps.push(mex(sequence, heap))
                }
                (None, Some(period)) => {
                    steps.extend([theorem(&period), by_period(sequence, &period, size, value)]);
                }
                _ => {}
            }
        }
        self.say_all(steps);
    }
}

fn first_values(sequence: &Sequence, largest: u64) -> Reason {
    let (mut heaps, mut values) = (vec!["heap".into()], vec!["nim-value".into()]);
    for (heap, value) in (0..=largest.min(FIRST_HEAPS)).zip(sequence.iter()) {
        heaps.push(heap.to_string());
        values.push(value.to_string());
    }
    Reason {
        text: format!(
            "The nim-value of a heap is the mex of its options: the least number that no move leads \
             to. So the values of the game {} follow one from another.",
            brief(sequence.rules())
        ),
        table: vec![heaps, values],
    }
}

/// A stored heap's value, with the first option that has each value that its moves reach.
fn mex(sequence: &Sequence, heap: u64) -> Reason {
    let value_of = |heap: &u64| sequence.get(*heap).expect("smaller heaps are stored");
    let (value, mut options) = (value_of(&heap), Vec::new());
    let mut moves = sequence.rules().moves(heap);
    for left in moves.by_ref().take(MOST_MOVES) {
        let reached = left.iter().map(value_of).fold(0, |sum, value| sum ^ value);
        // Only the least values are shown, and one more tells that there are others.
        if let Err(place) = options.binary_search_by_key(&reached, |&(value, _)| value) {
            options.insert(place, (reached, left));
            options.truncate(MOST_ROWS + 1);
        }
    }
    if moves.next().is_some() {
        return format!("Carried on to the heap of {heap}, that gives the nim-value {value}.")
            .into();
    }
    if options.is_empty() {
        return format!("The heap of {heap} has no move, so its nim-value is 0.").into();
    }
    let rows = options.iter().map(|(value, left)| match &left[..] {
        [] => ["nothing".into(), "0".into()],
        [heap] => [heap.to_string(), value.to_string()],
        _ => [
            joined(left, " and "),
            format!("{} = {value}", joined(left.iter().map(value_of), " ⊕ ")),
        ],
    });
    let text = format!(
        "From the heap of {heap}, moves lead to the nim-values {{{}}}. The least one missing is \
         {value}, so that is the heap's nim-value.",
        joined(options.iter().map(|&(value, _)| value), ", ")
    );
    Reason::from(text).with_table(["a move leaves", "nim-value"], rows)
}

fn theorem(&Period { preperiod, period, saltus, proof, .. }: &Period) -> Reason {
    let proof = proof.expect("the period is proved");
    let climb =
        if saltus > 0 { format!(", climbing by {saltus} each time") } else { String::new() };
    Reason::from(format!(
        "From heap {preperiod} on, the nim-values repeat with period {period}{climb}. That was \
         computed through heap {}, and by {} it then holds for ever.",
        proof.window, proof.theorem
    ))
}

/// Reduces a heap beyond those stored to one in the first period.
fn by_period(sequence: &Sequence, period: &Period, size: &UBig, value: &UBig) -> Reason {
    let (cycles, place) = (size - period.preperiod).div_rem(period.period);
    let (like, [size, cycles, value]) =
        (period.preperiod + place, [size, &cycles, value].map(brief));
    let known = sequence.get(like).expect("the first cycle is stored");
    let climb = match period.saltus {
        0 => String::new(),
        saltus => format!(", plus {saltus} for each period: {value}"),
    };
    Reason::from(format!(
        "The heap of {size} is {like} + {} × {cycles}. So it has the nim-value of the heap of {like}, \
         which is {known}{climb}.",
        period.period
    ))
}
