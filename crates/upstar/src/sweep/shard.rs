//! One of several equal shares of a family.

use std::fmt;
use std::str::FromStr;

use upstar_base::Error;

/// Share `I` of `N`, written `I/N` with `I` from 1. The default is the whole. See
/// [`Boards`](super::Boards) for an example.
///
/// Each run of `N` consecutive members is dealt out, one to a shard. The deal starts at a
/// scrambled place, or one of eight shards would get all the codes that end in 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// Whether the member with this number is in the shard. Stored files depend on the answer.
    #[inline]
    pub fn holds(self, number: u64) -> bool {
        let count = u64::from(self.count);
        // Fibonacci hashing: the multiplier is 2^64 over the golden ratio.
        let scrambled = || (number / count).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        count == 1
            || (number % count + ((scrambled() * count) >> 32)) % count + 1 == self.index.into()
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(index @ 1..), Ok(count))) if index <= count => Ok(Self { index, count }),
            _ => Err(Error::new("write a shard as I/N with I from 1 to N, such as 3/8")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
