//! The moves from a heap, one by one.

use super::Rules;
use crate::failure::{Failure, require};

/// The rules of any heap game, as a list of moves.
pub(crate) enum HeapGame {
    /// For each heap from 1, the heaps that each move leaves.
    Listed(Vec<Vec<Vec<usize>>>),
    /// Split a heap into two of different sizes.
    Grundy,
    Other(Rules),
}

impl HeapGame {
    /// Play must end, so a move may leave only smaller heaps.
    pub(crate) fn listed(moves: &[Vec<Vec<usize>>], heaps: u64) -> Result<Self, Failure> {
        require!(
            moves.len() as u64 == heaps,
            "the moves of each heap from 1 to {heaps} must be listed"
        );
        for (n, moves) in (1..).zip(moves) {
            require!(
                moves.iter().flatten().all(|&left| left < n),
                "a move from heap {n} leaves one that is no smaller"
            );
        }
        Ok(Self::Listed(moves.into()))
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Failure> {
        if text == "grundy" { Ok(Self::Grundy) } else { Rules::parse(text).map(Self::Other) }
    }

    /// Bit 2^j allows a move that takes k counters and leaves j non-empty heaps.
    fn digit(&self, k: usize) -> u8 {
        let has = |sizes: &[usize]| sizes.binary_search(&k).is_ok();
        match self {
            Self::Grundy if k == 0 => 4,
            Self::Other(Rules::Code(code)) => code.digit(k),
            Self::Other(Rules::Subtract(sizes)) if has(sizes) => 3,
            Self::Other(Rules::AllBut(sizes)) if k > 0 && !has(sizes) => 3,
            _ => 0,
        }
    }

    /// The most that a move takes, if a finite octal code states the rules.
    pub(crate) fn last_octal_place(&self) -> Option<usize> {
        match self {
            Self::Other(Rules::Code(code)) if code.is_finite_octal() => Some(code.last_place()),
            Self::Other(Rules::Subtract(sizes)) => sizes.last().copied(),
            _ => None,
        }
    }

    /// Calls `visit` with the heaps that each move from heap n leaves.
    pub(crate) fn each_move(
        &self,
        n: usize,
        mut visit: impl FnMut(&[usize]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Self::Listed(moves) = self {
            return n
                .checked_sub(1)
                .into_iter()
                .flat_map(|place| &moves[place])
                .try_for_each(|left| visit(left));
        }
        for k in 0..=n.min(self.last_octal_place().unwrap_or(n)) {
            let (digit, rest) = (self.digit(k), n - k);
            if digit & 1 != 0 && rest == 0 {
                visit(&[])?;
            }
            if digit & 2 != 0 && rest > 0 {
                visit(&[rest])?;
            }
            for a in (1..=rest / 2).take_while(|_| digit & 4 != 0) {
                if 2 * a < rest || !matches!(self, Self::Grundy) {
                    visit(&[a, rest - a])?;
                }
            }
            for a in (1..=rest / 3).take_while(|_| digit & 8 != 0) {
                (a..=(rest - a) / 2).try_for_each(|b| visit(&[a, b, rest - a - b]))?;
            }
        }
        Ok(())
    }
}
