//! The positions and tests of a bounded universe.

use std::iter;

const LARGEST_HEAP: u64 = 1000;
const MOST_PARTS: u64 = 64;
const MOST_SUMS: u64 = 10_000_000;

/// Bounds on the sums of heaps that are classified, and on those that are added to test them.
///
/// ```
/// use upstar::misere::Universe;
///
/// let universe = Universe::new(9, 4, 2)?;
/// assert_eq!((universe.position_count(), universe.test_count()), (715, 55));
/// assert!(universe.contains(&[3, 5, 9]) && !universe.contains(&[10]));
/// # Ok::<(), upstar::misere::UniverseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Universe {
    pub(super) heaps: u64,
    pub(super) parts: u64,
    pub(super) test_parts: u64,
}

/// Why a universe, or a position to classify, is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UniverseError {
    /// A heap is too large.
    #[error("a heap may have at most {LARGEST_HEAP} counters")]
    Heap,
    /// A sum has too many heaps.
    #[error("a position or a test may have at most {MOST_PARTS} heaps")]
    Parts,
    /// There are too many positions or tests.
    #[error("this universe has more than {} million positions or tests", MOST_SUMS / 1_000_000)]
    Size,
}

impl Universe {
    /// Positions of up to `parts` heaps and tests of up to `test_parts`, of sizes 1 to `heaps`.
    pub fn new(heaps: u64, parts: u64, test_parts: u64) -> Result<Self, UniverseError> {
        check(heaps, parts.max(test_parts))?;
        count(heaps, parts.max(test_parts)).ok_or(UniverseError::Size)?;
        Ok(Self { heaps, parts, test_parts })
    }

    /// The same universe without the heaps above `heaps`.
    #[must_use]
    pub fn up_to(self, heaps: u64) -> Self {
        Self { heaps: self.heaps.min(heaps), ..self }
    }

    /// How many positions there are, the empty one among them.
    pub fn position_count(&self) -> u64 {
        count(self.heaps, self.parts).expect("`new` has counted as many")
    }

    /// How many tests there are, the empty one among them.
    pub fn test_count(&self) -> u64 {
        count(self.heaps, self.test_parts).expect("`new` has counted as many")
    }

    /// Whether these heaps are one of the positions. Empty heaps do not count.
    pub fn contains(&self, position: &[u64]) -> bool {
        position.iter().all(|&heap| heap <= self.heaps)
            && position.iter().filter(|&&heap| heap > 0).count() as u64 <= self.parts
    }

    /// The positions with fewer heaps first, and then in lexicographic order.
    pub(super) fn each_position(self) -> impl Iterator<Item = Vec<u64>> {
        let most = if self.heaps == 0 { 0 } else { self.parts as usize };
        (0..=most).flat_map(move |parts| {
            iter::successors(Some(vec![1; parts]), move |sum| {
                let mut next = self.raised(sum)?;
                next.resize(parts, next[next.len() - 1]);
                Some(next)
            })
        })
    }

    /// The tests in lexicographic order, in which a sum comes before those that begin with it.
    pub(super) fn each_test(self) -> impl Iterator<Item = Vec<u64>> {
        iter::successors(Some(Vec::new()), move |sum: &Vec<u64>| {
            if self.heaps > 0 && (sum.len() as u64) < self.test_parts {
                Some([sum, &[sum.last().copied().unwrap_or(1)][..]].concat())
            } else {
                self.raised(sum)
            }
        })
    }

    /// The sum up to its last heap that can grow, with that heap one larger.
    fn raised(&self, sum: &[u64]) -> Option<Vec<u64>> {
        let place = sum.iter().rposition(|&heap| heap < self.heaps)?;
        let mut next = sum[..=place].to_vec();
        next[place] += 1;
        Some(next)
    }
}

pub(super) fn check(heap: u64, parts: u64) -> Result<(), UniverseError> {
    match (heap, parts) {
        (..=LARGEST_HEAP, ..=MOST_PARTS) => Ok(()),
        (..=LARGEST_HEAP, _) => Err(UniverseError::Parts),
        _ => Err(UniverseError::Heap),
    }
}

/// The binomial coefficient (heaps + parts choose parts), unless it is too large.
fn count(heaps: u64, parts: u64) -> Option<u64> {
    (1..=parts).try_fold(1, |sums, k| Some(sums * (heaps + k) / k).filter(|&n| n <= MOST_SUMS))
}
