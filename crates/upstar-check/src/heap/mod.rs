//! The nim-values of heap games: G(n) is the least value that no option of heap n has, and the
//! value of several heaps is the xor of theirs (Sprague and Grundy).

mod all_but;
mod classes;
mod code;
mod moves;
mod octal;
mod rules;
mod subtraction;
mod take_and_break;
#[cfg(test)]
pub(crate) mod tests;
mod value_set;

pub(crate) use classes::Classes;
pub(crate) use code::Code;
pub(crate) use moves::HeapGame;
pub(crate) use octal::Octal;
pub(crate) use rules::Rules;

use crate::Failure;
use crate::monitor::Meter;

/// A way to compute nim-values, called for heaps 0, 1, 2, … in turn.
pub(crate) trait Method {
    /// The nim-value of heap `g.len()`, where `g` holds those of all smaller heaps.
    fn next(&mut self, g: &[u32], meter: &mut Meter) -> Result<u32, Failure>;
}

/// The method for `rules`. Only finite octal codes have a use for `classes`.
pub(crate) fn method(rules: &Rules, classes: Option<Classes>) -> Box<dyn Method + '_> {
    match rules {
        Rules::Code(code) if code.is_finite_octal() => Box::new(Octal::new(code, classes)),
        Rules::Code(code) => Box::new(take_and_break::TakeAndBreak::new(code)),
        Rules::Subtract(sizes) => Box::new(subtraction::Subtraction::new(sizes)),
        Rules::AllBut(sizes) => Box::new(all_but::AllBut::new(sizes)),
    }
}
