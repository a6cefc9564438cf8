//! What the reports of misère quotients and classes share.

use upstar::{Element, Quotient, Word};

/// The last heap of a quotient's map: that of the first period, if there is one.
pub fn last_mapped(quotient: &Quotient) -> u64 {
    quotient.period().map_or(quotient.last_heap(), |period| period.preperiod + period.period - 1)
}

/// The elements in which the player to move loses.
pub fn losing(quotient: &Quotient) -> impl Iterator<Item = Element> {
    quotient.elements().filter(|&x| quotient.is_losing(x))
}

/// Each relation as `left=right`.
pub fn equations(relations: &[(Word, Word)], spell: fn(&Word) -> String) -> Vec<String> {
    relations.iter().map(|(left, right)| format!("{}={}", spell(left), spell(right))).collect()
}

/// An outcome in the key of a class.
pub fn letter(is_loss: bool) -> char {
    if is_loss { 'P' } else { 'N' }
}
