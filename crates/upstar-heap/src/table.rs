//! The nim-values computed so far.

use upstar_base::{Limits, Stop};

/// Heap numbers are kept in 32 bits wherever many are stored.
const MOST_HEAPS: usize = u32::MAX as usize - (1 << 20);

/// The nim-value of each heap from 0, in two bytes until one needs four.
#[derive(Debug)]
pub(super) enum ValueTable {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// Runs the same code on the values of a table, whatever their width.
macro_rules! with_values {
    ($table:expr, $values:ident => $body:expr) => {
        match $table {
            ValueTable::Narrow($values) => $body,
            ValueTable::Wide($values) => $body,
        }
    };
}
pub(super) use with_values;

pub(super) trait StoredValue: Copy + Ord + Into<u64> {
    fn value(self) -> usize {
        self.into() as usize
    }
}

impl StoredValue for u16 {}
impl StoredValue for u32 {}

impl ValueTable {
    pub(super) fn len(&self) -> usize {
        with_values!(self, values => values.len())
    }

    pub(super) fn get(&self, heap: usize) -> usize {
        with_values!(self, values => values[heap].value())
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = u64> + '_ {
        (0..self.len()).map(|heap| self.get(heap) as u64)
    }

    /// The largest value from heap `first` on.
    pub(super) fn largest_from(&self, first: usize) -> usize {
        with_values!(self, values => values[first..].iter().copied().max().map_or(0, StoredValue::value))
    }

    pub(super) fn reserve(&mut self, additional: usize, limits: &Limits) -> Result<(), Stop> {
        if additional > MOST_HEAPS.saturating_sub(self.len()) {
            return Err(Stop::TooLarge);
        }
        with_values!(self, values => limits.reserve(values, additional))
    }

    #[inline]
    pub(super) fn push(&mut self, value: usize) -> Result<(), Stop> {
        match self {
            Self::Narrow(values) => match u16::try_from(value) {
                Ok(value) => values.push(value),
                Err(_) => {
                    *self = Self::Wide(values.iter().map(|&value| value.into()).collect());
                    return self.push(value);
                }
            },
            Self::Wide(values) => values.push(u32::try_from(value).map_err(|_| Stop::Memory)?),
        }
        Ok(())
    }
}
