//! A run as bytes. `docs/formats.md` describes them.
//!
//! They hold only values, and nothing that a method has learned. So they do not depend on the
//! instruction set or on the threads.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize};

use super::landmarks::{Landmarks, Stretches};
use super::long::Long;
use super::recurring::Cycle;
use super::{LEAST_DEPTH, Phase, Run};
use crate::method::Sliding;
use crate::rarity::Mask;
use crate::table::ValueTable;

const MAGIC: &[u8] = b"upstar checkpoint\n";
const FORMAT: u32 = 1;
/// No run gets this far, and below it no sum of heap numbers overflows.
const MOST_HEAPS: u64 = 1 << 60;

/// Why some bytes cannot resume a run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// They are no checkpoint, or have changed since they were written.
    #[error("it is damaged, or is no checkpoint")]
    Damaged,
    /// Their format is not one that this version reads.
    #[error("it has format {0}, and this version reads format {FORMAT}")]
    UnknownFormat(u32),
    /// They are of a run with these other rules.
    #[error("it is of the game {0}")]
    OtherRules(String),
}

/// The order of the fields and variants here, in [`Stretches`] and in [`Cycle`] is the format.
#[derive(Deserialize, Serialize)]
struct Contents<'a> {
    rules: String,
    depth: u64,
    values: Values<'a>,
}

#[derive(Deserialize, Serialize)]
enum Values<'a> {
    Narrow(Cow<'a, [u16]>),
    Wide(Cow<'a, [u32]>),
    Long(Box<LongContents<'a>>),
}

/// What is stored of a run in bounded memory.
#[derive(Deserialize, Serialize)]
struct LongContents<'a> {
    mask: u64,
    parity: bool,
    first: Cow<'a, [u16]>,
    latest: Cow<'a, [u16]>,
    end: u64,
    records: Cow<'a, [(u64, u16)]>,
    landmarks: Cow<'a, Stretches>,
    cycle: Cycle,
}

impl Run {
    /// Writes all that the run knows, for [`Run::resume`] in this version or any later one. It
    /// never holds the whole of it.
    pub fn write_checkpoint(&self, out: &mut dyn Write) -> io::Result<()> {
        let values = match &self.phase {
            Phase::Stored(sequence) => match sequence.table() {
                ValueTable::Narrow(values) => Values::Narrow(values.into()),
                ValueTable::Wide(values) => Values::Wide(values.into()),
            },
            Phase::Long(long) => Values::Long(Box::new(LongContents::of(long))),
        };
        Contents { rules: self.rules().to_string(), depth: self.depth as u64, values }.write(out)
    }

    /// Goes on from a checkpoint of the same rules, in place of what this run has found. The
    /// checksum guards against accidents; the values are not computed again.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), CheckpointError> {
        let (checked, sum) = checkpoint.split_last_chunk().ok_or(CheckpointError::Damaged)?;
        let rest =
            checked.strip_prefix(MAGIC).filter(|_| crc32fast::hash(checked).to_le_bytes() == *sum);
        let (format, contents) =
            rest.and_then(<[u8]>::split_first_chunk).ok_or(CheckpointError::Damaged)?;
        if u32::from_le_bytes(*format) != FORMAT {
            return Err(CheckpointError::UnknownFormat(u32::from_le_bytes(*format)));
        }
        let Contents { rules, depth, values } =
            postcard::from_bytes(contents).map_err(|_| CheckpointError::Damaged)?;
        if rules.parse().as_ref() != Ok(self.rules()) {
            return Err(CheckpointError::OtherRules(rules.escape_debug().collect()));
        }
        // A run that stores every value doubles its depth for as long as it goes on.
        let is_depth = depth.is_power_of_two() && (LEAST_DEPTH as u64..MOST_HEAPS).contains(&depth);
        let depth =
            usize::try_from(depth).ok().filter(|_| is_depth).ok_or(CheckpointError::Damaged)?;
        let stored = |table| self.stored_in(table).map(Phase::Stored);
        let phase = match values {
            Values::Narrow(values) => stored(ValueTable::Narrow(values.into())),
            Values::Wide(values) => stored(ValueTable::Wide(values.into())),
            Values::Long(long) => long.into_long(self, depth).map(Box::new).map(Phase::Long),
        };
        (self.phase, self.depth, self.doubt) =
            (phase.ok_or(CheckpointError::Damaged)?, depth, None);
        Ok(())
    }
}

impl Contents<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let summed = Checksummed { out, sum: crc32fast::Hasher::new(), failure: None };
        let mut buffer = BufWriter::with_capacity(1 << 16, summed);
        buffer.write_all(&[MAGIC, &FORMAT.to_le_bytes()].concat())?;
        postcard::to_io(self, &mut buffer).map_err(io::Error::other)?;
        let Checksummed { out, sum, failure } = buffer.into_inner()?;
        failure.map_or_else(|| out.write_all(&sum.finalize().to_le_bytes()), Err)
    }
}

/// Sums the bytes that pass through it. It keeps a failure, whose cause postcard would drop.
struct Checksummed<'a> {
    out: &'a mut dyn Write,
    sum: crc32fast::Hasher,
    failure: Option<io::Error>,
}

impl Write for Checksummed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sum.update(bytes);
        self.failure = self.failure.take().or_else(|| self.out.write_all(bytes).err());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> LongContents<'a> {
    fn of(Long { sliding, landmarks, records, cycle }: &'a Long) -> Self {
        let (latest, end) = (sliding.latest(), sliding.end());
        Self {
            mask: sliding.rarity().mask,
            parity: sliding.rarity().parity,
            first: sliding.first().into(),
            latest: latest[latest.len() - sliding.depth() - end as usize % 2..].into(),
            end,
            records: records.into(),
            landmarks: Cow::Borrowed(&landmarks.kept),
            cycle: *cycle,
        }
    }

    /// `None` if no run could have written these.
    fn into_long(self, run: &Run, depth: usize) -> Option<Long> {
        let Self { mask, parity, first, latest, end, records, landmarks, cycle } = self;
        let (rules, largest) = (run.rules(), records.last()?.1);
        let mut values = landmarks.stretches.iter().flatten().chain(&*first).chain(&*latest);
        let is_cycle = match cycle {
            Cycle::Unknown => true,
            Cycle::Seen([earlier, later]) => {
                depth as u64 / 2 <= earlier && earlier < later && later <= end
            }
            Cycle::Least { preperiod, period } => {
                period > 0 && preperiod.saturating_add(period) <= end
            }
        };
        let fits = first.len() == depth && end < MOST_HEAPS && mask <= 2 * u64::from(largest) + 1;
        if !(fits && is_cycle && rules.is_finite_octal() && values.all(|&value| value <= largest)) {
            return None;
        }
        let mask = Mask::new(rules, mask, parity)?;
        let sliding = Sliding::new((rules, run.simd), mask, [&first, &latest], end, largest)?;
        let landmarks = Landmarks::new(sliding.width(), depth).with(landmarks.into_owned(), end)?;
        Some(Long { sliding, landmarks, records: records.into(), cycle })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_too_large_for_its_heap_is_refused() {
        for (value, expected) in [(2, Ok(())), (u32::MAX, Err(CheckpointError::Damaged))] {
            let values = Values::Wide(vec![0, 1, value].into());
            let mut bytes = Vec::new();
            Contents { rules: "0.77".into(), depth: 1 << 22, values }.write(&mut bytes).unwrap();
            assert_eq!(Run::new("0.77".parse().unwrap()).resume(&bytes), expected);
        }
    }
}
