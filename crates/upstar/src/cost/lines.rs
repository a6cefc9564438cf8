//! Lines of play, counted by length.
//!
//! A line in a sum is a shuffle of lines in its parts, and lines of `i` and `j` moves have
//! `C(i + j, j)` shuffles. So the routes of a sum need no search of the sum.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use upstar_base::Stop;
use upstar_base::sort::sort_by_key;
use upstar_value::Store;

/// The number of lines of 0, 1, 2, … moves, finished or not.
#[derive(Clone)]
pub(super) struct Lines(pub(super) Vec<UBig>);

/// The steps that adding this number counts as.
pub(super) fn effort(number: &UBig) -> u64 {
    1 + number.bit_len() as u64 / 4096
}

impl Lines {
    /// Those of a position with no move.
    pub(super) fn ended() -> Self {
        Self(vec![UBig::ONE])
    }

    /// Adds the lines that start with a move to a position that has the lines `option`.
    pub(super) fn add_move(&mut self, option: &Self, store: &mut Store) -> Result<(), Stop> {
        self.0.resize(self.0.len().max(option.0.len() + 1), UBig::ZERO);
        for (total, count) in self.0[1..].iter_mut().zip(&option.0) {
            store.spend(effort(count))?;
            *total += count;
        }
        Ok(())
    }

    /// The lines of the sum of two positions.
    pub(super) fn shuffle(&self, other: &Self, store: &mut Store) -> Result<Self, Stop> {
        let mut lines = vec![UBig::ZERO; self.0.len() + other.0.len() - 1];
        for (i, count) in self.0.iter().enumerate() {
            let mut weight = count.clone();
            for (j, others) in other.0.iter().enumerate() {
                store.spend(effort(&weight) * effort(others))?;
                lines[i + j] += &weight * others;
                weight = weight * (i + j + 1) / (j + 1);
            }
        }
        Ok(Self(lines))
    }

    /// The lines of all lengths in the sum of these positions.
    pub(super) fn routes(mut parts: Vec<Self>, store: &mut Store) -> Result<UBig, Stop> {
        sort_by_key(&mut parts, |part| part.0.len());
        let Self(mut last) = parts.pop().unwrap_or_else(Self::ended);
        let others = parts.iter().try_fold(Self::ended(), |sum, part| part.shuffle(&sum, store))?;
        // The last shuffle takes only additions: after `i + 1` rounds of summing from the end,
        // the first entry holds each `last[j]` just `C(i + j, j)` times.
        let mut routes = UBig::ZERO;
        for count in &others.0 {
            for j in (1..last.len()).rev() {
                let (shorter, longer) = last.split_at_mut(j);
                store.spend(effort(&longer[0]))?;
                shorter[j - 1] += &longer[0];
            }
            routes += count * &last[0];
        }
        Ok(routes)
    }
}
