//! SHA-256 digests of nim-sequences. They are stored, so their recipe must not change.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use upstar_base::{Limits, Stop};
use upstar_heap::{PeriodSearch, Run};

/// Prefixes end at the heaps 2^k. Later ones would have to be computed a second time.
const PREFIX_POWERS: std::ops::RangeInclusive<u32> = 8..=25;
/// Values are hashed this many at a time, between looks at the limits.
const BATCH: u64 = 1 << 16;

/// Enough about a sequence to tell whether another agrees with it. [Example](crate::sweep).
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Digests {
    /// Of all the values through the limit; `None` if the search was cut short.
    pub digest: Option<String>,
    /// Of the values through heaps 256, 512, 1,024, …, with spaces between. They are kept only
    /// in a sweep whose members may be cut short.
    pub prefixes: Option<String>,
}

impl Digests {
    pub(super) fn new(
        run: &Run,
        search: &PeriodSearch,
        with_prefixes: bool,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let digest = search.stopped.is_none().then(|| whole(run, search, limits)).transpose()?;
        let last = if with_prefixes { search.checked_to } else { 0 };
        let (mut values, mut hasher, mut hashed) = (run.values(), Sha256::new(), 0);
        let mut prefixes = Vec::new();
        for end in prefix_ends().take_while(|&end| end <= last) {
            absorb(&mut hasher, &mut values, end + 1 - hashed, limits)?;
            prefixes.push(hex(&hasher.clone().finalize()[..8]));
            hashed = end + 1;
        }
        Ok(Self { digest, prefixes: (!prefixes.is_empty()).then(|| prefixes.join(" ")) })
    }

    /// Each prefix's last heap, and its digest.
    pub(super) fn each_prefix(&self) -> impl Iterator<Item = (u64, &str)> {
        prefix_ends().zip(self.prefixes.iter().flat_map(|prefixes| prefixes.split(' ')))
    }
}

fn prefix_ends() -> impl Iterator<Item = u64> {
    PREFIX_POWERS.map(|power| 1 << power)
}

/// A period stands for the values after its first cycle, which a proof may have left uncomputed.
fn whole(run: &Run, search: &PeriodSearch, limits: &Limits) -> Result<String, Stop> {
    let shape = match search.period {
        Some(period) => [period.preperiod, period.period, period.saltus],
        None => [search.checked_to + 1, 0, 0],
    };
    let mut hasher = Sha256::new_with_prefix(shape.map(u64::to_le_bytes).as_flattened());
    absorb(&mut hasher, &mut run.values(), shape[0] + shape[1], limits)?;
    Ok(hex(&hasher.finalize()[..16]))
}

/// A value below 255 is a byte, and any other is 255 and eight bytes.
fn absorb(
    hasher: &mut Sha256,
    values: &mut impl Iterator<Item = u64>,
    count: u64,
    limits: &Limits,
) -> Result<(), Stop> {
    let mut bytes = Vec::new();
    for start in (0..count).step_by(BATCH as usize) {
        limits.check()?;
        bytes.clear();
        for value in values.take((count - start).min(BATCH) as usize) {
            bytes.push(value.min(255) as u8);
            if value >= 255 {
                bytes.extend(value.to_le_bytes());
            }
        }
        hasher.update(&bytes);
    }
    Ok(())
}

pub(super) fn of_text(pieces: impl Iterator<Item = String>) -> String {
    hex(&pieces.fold(Sha256::new(), Sha256::chain_update).finalize()[..8])
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
