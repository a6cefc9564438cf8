//! The cost of a heap game.

use dashu_int::ops::BitTest;
use upstar_base::Stop;
use upstar_games::Arguments;

use super::Function;

/// The operations of a heap this long have up to four times as many bits.
const MOST_BITS: usize = 1 << 20;

pub(super) const COST: &[Function] = &[Function {
    name: "operations",
    parameters: &["rules, n"],
    summary: "The work of finding the nim-values of heaps 1 to n by the mex rule: one mex a heap, plus all their options.",
    example: ("operations(\"0.137\", 175)", "7919"),
    run: |call| {
        let (rules, last) = (call.arguments().rules()?, call.natural(1)?);
        if last.bit_len() > MOST_BITS {
            return Err(Stop::TooLarge.into());
        }
        call.number_object(rules.operations(last))
    },
}];
