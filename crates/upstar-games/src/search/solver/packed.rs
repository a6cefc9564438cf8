//! Sums as the table stores them. Cache misses dominate, so the usual sum is stored inline.

use std::hash::{Hash, Hasher};

use upstar_base::hash;
use upstar_value::Value;

use super::sum::SplitSum;
use crate::search::transpositions::TableKey;

const FEW: usize = 3;

pub(super) enum Packed<P> {
    /// One part and a few values, filled up with zeros.
    Usual { part: P, is_negative: bool, values: [Value; FEW] },
    /// Any other sum, with its hash, which rejects most mismatches without reading the box.
    Other(Box<SplitSum<P>>, u32),
}

impl<P: Clone + Eq> TableKey<Packed<P>> for SplitSum<P> {
    #[inline(always)]
    fn is(&self, stored: &Packed<P>) -> bool {
        match (stored, &self.terms[..]) {
            (Packed::Usual { part, is_negative, values }, [term]) => {
                *part == term.part
                    && *is_negative == term.is_negative
                    && self.few_values() == Some(*values)
            }
            (Packed::Usual { .. }, _) => false,
            (Packed::Other(sum, check), _) => *check == hash(self) as u32 && **sum == *self,
        }
    }

    #[inline]
    fn stored(&self) -> Packed<P> {
        match (&self.terms[..], self.few_values()) {
            ([term], Some(values)) => {
                Packed::Usual { part: term.part.clone(), is_negative: term.is_negative, values }
            }
            _ => Packed::Other(Box::new(self.clone()), hash(self) as u32),
        }
    }
}

impl<P> SplitSum<P> {
    #[inline(always)]
    fn few_values(&self) -> Option<[Value; FEW]> {
        let value = |index| self.values.get(index).copied().unwrap_or(Value::ZERO);
        (self.values.len() <= FEW && self.owner == 0).then(|| std::array::from_fn(value))
    }
}

impl<P: Hash> Hash for Packed<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Usual { part, is_negative, values } => {
                state.write_u64(hash(part) ^ u64::from(*is_negative));
                values.iter().filter(|&&g| g != Value::ZERO).for_each(|g| g.hash(state));
            }
            Self::Other(sum, _) => sum.hash(state),
        }
    }
}
