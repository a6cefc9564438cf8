//! The values as two planes of bytes, kept both forwards and reversed. The splits of `n` pair
//! `G(i)` with `G(n - i)`, so two contiguous loads and an xor give a vector of their nim-sums.

use upstar_base::{Limits, Stop};

/// Small parts that end at a multiple of this are read from whole cache lines.
pub(super) const ALIGNMENT: usize = 64;

pub(super) struct Mirror {
    /// The two bytes of a value. They must commute with xor.
    bytes: fn(u16) -> [u8; 2],
    forward: [Vec<u8>; 2],
    /// The smaller heaps, last first, so that both parts of a pair move up through memory.
    backward: [Vec<u8>; 2],
    /// How many heaps `backward` holds. Padding for alignment comes before them.
    mirrored: usize,
}

impl Mirror {
    pub(super) fn new(bytes: fn(u16) -> [u8; 2]) -> Self {
        Self { bytes, forward: Default::default(), backward: Default::default(), mirrored: 0 }
    }

    /// Takes in the values that are new.
    pub(super) fn catch_up(&mut self, values: &[u16], limits: &Limits) -> Result<(), Stop> {
        for (index, forward) in self.forward.iter_mut().enumerate() {
            let new = &values[forward.len()..];
            limits.reserve(forward, new.len())?;
            forward.extend(new.iter().map(|&value| (self.bytes)(value)[index]));
        }
        // Sizes a little beyond the values are split too.
        if self.mirrored < values.len().min(values.len() / 2 + 1024) {
            let count = values.len().min(values.len() * 5 / 8 + 2048);
            self.mirrored = 0;
            for (forward, backward) in self.forward.iter().zip(&mut self.backward) {
                backward.clear();
                limits.reserve(backward, count + ALIGNMENT)?;
                let end = backward.as_ptr().addr() + count;
                backward.resize(end.next_multiple_of(ALIGNMENT) - end, 0);
                backward.extend(forward[..count].iter().rev());
            }
            self.mirrored = count;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn forward(&self) -> Bytes<'_> {
        Bytes::last(&self.forward, self.forward[0].len())
    }

    #[inline(always)]
    pub(super) fn backward(&self) -> Bytes<'_> {
        Bytes::last(&self.backward, self.mirrored)
    }
}

/// Two planes that the compiler knows to be equally long, so that one check serves both.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a>([&'a [u8]; 2]);

impl<'a> Bytes<'a> {
    #[inline(always)]
    fn last([first, second]: &'a [Vec<u8>; 2], count: usize) -> Self {
        Self([&first[first.len() - count..][..count], &second[second.len() - count..][..count]])
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0[0].len()
    }

    #[inline(always)]
    pub(super) fn slices(self, start: usize, length: usize) -> [&'a [u8]; 2] {
        [&self.0[0][start..][..length], &self.0[1][start..][..length]]
    }

    #[inline(always)]
    pub(super) fn at<const LENGTH: usize>(self, start: usize) -> [&'a [u8; LENGTH]; 2] {
        let [first, second] = self.slices(start, LENGTH);
        [&first.as_chunks().0[0], &second.as_chunks().0[0]]
    }
}
