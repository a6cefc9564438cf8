//! Families of heap games, and what a sweep finds out about each.

use std::time::Duration;

use hashbrown::HashSet;
use upstar_base::{Error, Limits, Stop};
use upstar_heap::{HeapRules, PeriodSearch, Run, Summary};

use super::digests::{self, Digests};

const MOST_DIGITS: u32 = 8;

/// The octal codes from 0.0…01 to 0.7…7 in ascending order, and then a list of any rules.
/// [Example](crate::sweep).
#[derive(Clone, Debug)]
pub struct Codes {
    digits: u32,
    listed: Vec<HeapRules>,
    list_digest: Option<String>,
}

impl Codes {
    /// The codes of up to so many digits, which may be 0, and the listed rules. None comes twice.
    pub fn new(digits: u32, listed: impl IntoIterator<Item = HeapRules>) -> Result<Self, Error> {
        if digits > MOST_DIGITS {
            let error = Error::new(format!("there are too many codes of {digits} digits"));
            return Err(error.with_help(format!("sweep at most {MOST_DIGITS}, or give a list")));
        }
        let is_counted = |rules: &HeapRules| {
            let text = rules.to_string();
            let code = text.strip_prefix("0.").filter(|code| code.len() <= digits as usize);
            code.is_some_and(|code| u32::from_str_radix(code, 8).is_ok_and(|number| number > 0))
        };
        let mut seen = HashSet::new();
        let listed =
            listed.into_iter().filter(|rules| !is_counted(rules) && seen.insert(rules.clone()));
        let listed = Vec::from_iter(listed);
        let lines = listed.iter().map(|rules| format!("{rules}\n"));
        let list_digest = (!listed.is_empty()).then(|| digests::of_text(lines));
        Ok(Self { digits, listed, list_digest })
    }

    /// How many members there are.
    pub fn count(&self) -> u64 {
        self.counted() + self.listed.len() as u64
    }

    /// The member with this number, from 0.
    pub fn get(&self, number: u64) -> Option<HeapRules> {
        match number.checked_sub(self.counted()) {
            Some(place) => self.listed.get(usize::try_from(place).ok()?).cloned(),
            None => format!("0.{:01$o}", number + 1, self.digits as usize).parse().ok(),
        }
    }

    /// A digest that tells this list from any other, unless there is no list.
    pub fn list_digest(&self) -> Option<&str> {
        self.list_digest.as_deref()
    }

    fn counted(&self) -> u64 {
        8u64.pow(self.digits) - 1
    }
}

/// What is known of one heap game. [Example](crate::sweep).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Examined {
    /// Its period. A stop here is the member's own, and leaves the sweep to go on.
    pub search: PeriodSearch,
    /// The heaps that were checked.
    pub summary: Summary,
    /// What a [`Likeness`](super::Likeness) needs of the values.
    pub digests: Digests,
}

/// Looks for a period through heap `limit`, on one thread, and for no longer than `time`.
/// [Example](crate::sweep).
///
/// If the clock of `limits` ends the work there is no result, since it would depend on when the sweep
/// began. A game that outgrows their memory is cut short, as by `time`. That limit is on the whole
/// process, so examine such a game again alone if others ran beside it.
pub fn examine(
    mut run: Run,
    limit: Option<u64>,
    time: Option<Duration>,
    limits: &Limits,
) -> Result<Examined, Stop> {
    let limits = &limits.without_progress().with_threads(1);
    // A process that is full already is no fault of this game.
    limits.has_room(0)?;
    let search = run.find_period(limit, &limits.within(time.unwrap_or(Duration::MAX)));
    // The run may fill the memory, and its row must still be made.
    let closing = &limits.without_memory();
    closing.check()?;
    let summary = run.summary(search.checked_to, closing);
    let digests = Digests::new(&run, &search, time.is_some(), closing)?;
    Ok(Examined { search, summary, digests })
}
