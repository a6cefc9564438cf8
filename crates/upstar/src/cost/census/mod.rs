//! What reducing a form costs against deciding it, over the forms on a pool of values.
//!
//! A form is a pair of subsets of the pool. Deciding who wins it visits each of its subpositions
//! once. Reducing it by the textbook decides a difference for each test of domination or
//! reversibility.
//!
//! ```
//! use upstar::cost::census::{CensusError, Pool, Sample};
//! use upstar::Limits;
//!
//! let limits = Limits::new();
//! let pool = Pool::born_by(1, &limits)?;
//! let all = pool.census(None, None, &limits)?;
//! assert_eq!((all.totals.forms, all.totals.decide, all.totals.reduce), (256, 1087, 4396));
//! assert_eq!(all.dearest[0].reduce, 30);
//! assert_eq!(pool.census(None, Some(Sample::new(100, 1)), &limits)?.totals.forms, 100);
//! assert_eq!(pool.census(Some(9), None, &limits), Err(CensusError::Width(8)));
//! # Ok::<(), CensusError>(())
//! ```

mod choices;
mod forms;
mod ledger;
mod pool;
#[cfg(test)]
mod tests;
mod textbook;

use std::collections::BTreeMap;
use std::time::Duration;

use dashu_int::UBig;
use upstar_base::{Instant, Limits, Progress, Stop};

use self::choices::OptionSet;
use self::ledger::Ledger;
pub use self::ledger::{DearForm, Totals};
use self::pool::LATEST_BIRTHDAY;
pub use self::pool::Pool;
use self::textbook::{Textbook, TextbookCost};
use crate::threads;

const MOST_FORMS: u64 = 1 << 28;
/// Batches grow while they take less than this. Their size changes no result.
const BRIEF: Duration = Duration::from_millis(20);

/// Forms drawn uniformly and independently, so that one may come twice.
/// [Example](crate::cost::census).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// How many are drawn.
    pub size: u64,
    /// The same seed draws the same forms on every machine.
    pub seed: u64,
}

impl Sample {
    /// So many forms, drawn with this seed.
    pub fn new(size: u64, seed: u64) -> Self {
        Self { size, seed }
    }
}

/// What a census found. [Example](crate::cost::census).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many forms there are to count or to draw from.
    pub population: UBig,
    /// The sums over all the forms counted.
    pub totals: Totals,
    /// The same for each number of options.
    pub by_width: BTreeMap<usize, Totals>,
    /// The few that cost most to reduce, the dearest first.
    pub dearest: Vec<DearForm>,
    /// The limit that ended the count early, if one did.
    pub stopped: Option<Stop>,
}

/// Why a census cannot begin. [Example](crate::cost::census).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The day is after day 3.
    #[error("the values born after day 3 are too many to list")]
    Day,
    /// A value of the pool is too deep to write out.
    #[error("a value of a pool must be born by day {LATEST_BIRTHDAY}")]
    Birthday,
    /// No form is so wide. It holds the greatest width.
    #[error("a form on this pool has at most {0} options")]
    Width(usize),
    /// The forms, or the draws, are more than 2^28.
    #[error("there are too many forms: a census counts at most 2^28, about 268 million")]
    TooMany,
    /// A limit was reached while the pool was being made.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Pool {
    /// Counts the forms with exactly `width` options, or with any number: all, or a sample.
    pub fn census(
        &self,
        width: Option<usize>,
        sample: Option<Sample>,
        limits: &Limits,
    ) -> Result<Census, CensusError> {
        let places = 2 * self.names().len();
        if width.is_some_and(|width| width > places) {
            return Err(CensusError::Width(places));
        }
        let population = choices::count(places, width);
        let total =
            sample.map_or_else(|| u64::try_from(&population).ok(), |sample| Some(sample.size));
        let total = total.filter(|&total| total <= MOST_FORMS).ok_or(CensusError::TooMany)?;
        let choices: &mut dyn Iterator<Item = OptionSet> = match sample {
            Some(sample) => &mut choices::drawn(places, width, sample.seed),
            None => &mut choices::all(places, width),
        };
        let mut ledger = Ledger::default();
        let stopped = self.count(choices.take(total as usize), total, &mut ledger, limits).err();
        let dearest = ledger.dearest(self);
        let Ledger { totals, by_width, .. } = ledger;
        Ok(Census { population, totals, by_width, dearest, stopped })
    }

    /// The threads share the textbook's counts. One store reduces the forms in order, so that its
    /// steps do not depend on the threads.
    fn count(
        &self,
        mut choices: impl Iterator<Item = OptionSet>,
        total: u64,
        ledger: &mut Ledger,
        limits: &Limits,
    ) -> Result<(), Stop> {
        let (forms, ids) = self.forms(limits)?;
        let (mut store, values) = self.fresh_store(&limits.without_progress())?;
        let threads = limits.pool().map_or(1, |pool| pool.current_num_threads());
        let mut textbooks: Vec<_> = (0..threads).map(|_| Textbook::new(&forms, &ids)).collect();
        let mut batch_size = threads;
        while ledger.totals.forms < total {
            let batch = Vec::from_iter(choices.by_ref().take(batch_size));
            let started = Instant::now();
            let costs = costs(&batch, &mut textbooks, limits)?;
            for (choice, cost) in batch.into_iter().zip(costs) {
                ledger.enter(choice, cost, &mut store, &values)?;
            }
            let is_brief = started.elapsed() < BRIEF;
            batch_size = if is_brief { 2 * batch_size } else { threads.max(batch_size / 2) };
            let done = ledger.totals.forms;
            limits.report(|| Progress::new("forms", done, Some(total), String::new()));
        }
        Ok(())
    }
}

/// The cost of each form. Each textbook takes an equal share.
fn costs(
    batch: &[OptionSet],
    textbooks: &mut [Textbook],
    limits: &Limits,
) -> Result<Vec<TextbookCost>, Stop> {
    let share_size = batch.len().div_ceil(textbooks.len());
    let shares = threads::with_each(textbooks, limits, |index, textbook| -> Result<Vec<_>, Stop> {
        let share = batch.chunks(share_size).nth(index).unwrap_or_default();
        share.iter().map(|choice| textbook.cost(choice, limits)).collect()
    });
    Ok(shares.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}
