//! Matrices of bits, each row a set.

use crate::bits;

#[derive(Clone, Default)]
pub(super) struct BitMatrix {
    words: Vec<u64>,
    /// The words in a row. Bits past the last column are clear.
    stride: usize,
    columns: usize,
}

impl BitMatrix {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        let stride = columns.div_ceil(64);
        Self { words: vec![0; rows * stride], stride, columns }
    }

    pub(super) fn rows(&self) -> usize {
        self.words.len() / self.stride
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }

    pub(super) fn push(&mut self, row: &[u64]) {
        self.words.extend_from_slice(row);
    }

    /// These rows, in a matrix with no fewer columns.
    pub(super) fn select(
        &self,
        rows: impl ExactSizeIterator<Item = usize>,
        columns: usize,
    ) -> Self {
        let mut selection = Self::new(rows.len(), columns);
        for (to, from) in rows.enumerate() {
            selection.row_mut(to)[..self.stride].copy_from_slice(self.row(from));
        }
        selection
    }

    pub(super) fn union(&self, rows: impl IntoIterator<Item = usize>) -> Vec<u64> {
        let mut union = vec![0; self.stride];
        rows.into_iter().for_each(|row| bits::include(&mut union, self.row(row)));
        union
    }

    pub(super) fn transposed(&self) -> Self {
        let mut result = Self::new(self.columns, self.rows());
        for (across, band) in self.words.chunks(64 * self.stride).enumerate() {
            for (down, out) in result.words.chunks_mut(64 * result.stride).enumerate() {
                let mut block = [0; 64];
                block
                    .iter_mut()
                    .zip(band.chunks(self.stride))
                    .for_each(|(to, row)| *to = row[down]);
                transpose(&mut block);
                out.chunks_mut(result.stride).zip(block).for_each(|(row, word)| row[across] = word);
            }
        }
        result
    }
}

/// Swaps the corners of each square of side 64, 32, … 2.
fn transpose(block: &mut [u64; 64]) {
    #[inline(always)]
    fn swap<const HALF: usize>(block: &mut [u64; 64]) {
        let mask = u64::MAX / ((1 << HALF) + 1);
        for square in block.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = square.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> HALF ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ change << HALF, *lower ^ change);
            }
        }
    }
    swap::<32>(block);
    swap::<16>(block);
    swap::<8>(block);
    swap::<4>(block);
    swap::<2>(block);
    swap::<1>(block);
}
