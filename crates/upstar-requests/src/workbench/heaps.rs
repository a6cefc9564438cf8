//! A heap game: its period, its plot, the heaps that lose, and its files.

use std::fmt::Write;
use std::time::Duration;

use upstar::heap::Run;
use upstar::lang::HeapDefinition;
use upstar::{Calculator, HeapRules, Limits, PeriodSearch, Stop};

use super::{Reporter, Settings};
use crate::failure::Failure;
use crate::period::{self, Keys, PeriodStatus};
use crate::protocol::{FileKind, Reached, Report};
use crate::table::TextTable;
use crate::text::grouped;
use crate::{certify, count, text};

/// The last heap of a game that a function defines. The page's first limit suits a code, which is
/// far quicker.
const MOST_DEFINED: u64 = 5_000;
/// A search reports after each slice of time. The slices grow from the shortest to the longest.
const SHORTEST_SLICE: Duration = Duration::from_millis(300);
const LONGEST_SLICE: Duration = Duration::from_secs(2);
/// So many values are listed where no period folds them.
const LISTED: usize = 200;
/// So many losing heaps are listed.
const MOST_LOSING: usize = 40;
/// Losing heaps are sought among the first so many.
const SCANNED: usize = 1_000_000;
/// A file of more heaps would be too long an answer.
const LAST_SAVED: u64 = 1_000_000;
/// The columns of text that a table is laid out for.
const WIDTH: usize = 100;
const LONGEST_TITLE: usize = 60;

/// The run of the latest request, which the next may go on with.
pub(super) struct KeptRun {
    source: String,
    run: Run,
    /// The name of the user's function, and the last heap whose moves it has listed.
    defined: Option<(String, u64)>,
}

impl KeptRun {
    /// The game that is asked about, which is the `kept` one if that will do, and its last heap.
    pub(super) fn of<'a>(
        rules: &str,
        limit: &str,
        kept: &'a mut Option<Self>,
        settings: &Settings,
        limits: &Limits,
    ) -> Result<(&'a mut Self, u64), Failure> {
        let last =
            count::count(limit).map_err(|error| Failure::new(error).at(limit, 0..limit.len()))?;
        let to_list = last.min(MOST_DEFINED);
        let is_listed =
            |game: &Self| game.defined.as_ref().is_none_or(|&(_, listed)| listed >= to_list);
        let game = match kept.take().filter(|game| game.source == rules && is_listed(game)) {
            Some(game) => game,
            None => Self::read(rules, to_list, settings, limits)?,
        };
        let last = if game.defined.is_some() { to_list } else { last };
        Ok((kept.insert(game), last))
    }

    fn read(
        source: &str,
        listed: u64,
        settings: &Settings,
        limits: &Limits,
    ) -> Result<Self, Failure> {
        let in_rules = |error| Failure::in_source(source, &error);
        let (rules, defined) = match source.parse::<HeapRules>() {
            Ok(rules) => (rules, None),
            Err(_) if period::is_definition(source) => {
                let mut game =
                    HeapDefinition::new(Calculator::new(), source, limits).map_err(in_rules)?;
                if game.is_partizan() {
                    let help = format!(
                        "in the worksheet, ask for `observed_period({}, 200)`",
                        game.name()
                    );
                    return Err(Failure::new("this page takes only impartial games").help(help));
                }
                let rules = game.rules_for_nim_values(listed, limits).map_err(in_rules)?;
                (rules, Some((game.name().into(), listed)))
            }
            Err(error) => {
                return Err(Failure::new(&error).at(source, error.span()).help(error.help()));
            }
        };
        Ok(Self { source: source.into(), run: Run::new(rules).with_simd(settings.simd), defined })
    }

    /// Reports what the heaps through `last` show. A page that says how far it has `reached` gets
    /// only a slice of the work at a time, so that it loses nothing by asking for no more.
    pub(super) fn period(
        &mut self,
        last: u64,
        reached: Option<Reached>,
        settings: &Settings,
        limits: &Limits,
        reporter: Reporter,
    ) -> Result<(), Failure> {
        let started = limits.check_time()?;
        let Reached { heap, seconds } = reached.unwrap_or_default();
        let spent = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let whole =
            limits.within(settings.time.map_or(Duration::MAX, |time| time.saturating_sub(spent)));
        // Another worker may have made the earlier slices.
        self.run.extend_to(heap.min(last), &whole.without_progress())?;
        let slice =
            reached.map_or(Duration::MAX, |_| (spent / 2).clamp(SHORTEST_SLICE, LONGEST_SLICE));
        let search = self.run.find_period(Some(last), &whole.within(slice));
        let goes_on = search.stopped == Some(Stop::Timeout) && whole.check_time().is_ok();
        reporter.send(self.report(&search));
        let quiet = &limits.without_progress().within(slice);
        reporter.picture(period::plot(&self.run, search.checked_to, search.period, quiet)?);
        if goes_on {
            let seconds = (spent + limits.check_time()? - started).as_secs_f64();
            reporter.send(Report::More(Reached { heap: search.checked_to, seconds }));
        }
        search.stopped.filter(|_| !goes_on).map_or(Ok(()), |stop| Err(stop.into()))
    }

    fn report(&self, search: &PeriodSearch) -> Report {
        let (run, keys) = (&self.run, Keys::new(self.run.rules(), search));
        let first = |count: usize| {
            run.values()
                .take(count.min(search.checked_to.saturating_add(1).try_into().unwrap_or(count)))
        };
        let folded = search.period.and_then(|period| period::table(run.stored()?, &period, WIDTH));
        let is_cut = folded.is_none() && search.checked_to >= LISTED as u64;
        let headline = match search.stopped.is_some() && keys.status == PeriodStatus::None {
            true => "no period so far".into(),
            false => text::plain(&keys.headline()),
        };
        Report::Period {
            title: self.title(&keys),
            headline,
            standing: text::plain(&keys.standing(search.stopped)),
            is_proved: keys.status == PeriodStatus::Proved,
            losing: losing(&Vec::from_iter(first(SCANNED)), search),
            table: folded
                .unwrap_or_else(|| TextTable::list(0, &Vec::from_iter(first(LISTED)), usize::MAX)),
            table_note: is_cut
                .then(|| format!("These are the first {LISTED} heaps. A file has more.")),
            function: self.defined.as_ref().map(|(name, _)| name.clone()),
            rules: keys.rules,
        }
    }

    /// A long set is named as it was typed, where a range may be short.
    fn title(&self, keys: &Keys) -> String {
        let title = keys.rules.to_string();
        let title = if title.len() <= LONGEST_TITLE { &title } else { self.source.trim() };
        text::shortened(title, LONGEST_TITLE).into()
    }

    pub(super) fn file(
        &mut self,
        kind: FileKind,
        last: u64,
        limits: &Limits,
    ) -> Result<String, Failure> {
        let (mut file, separator) = match kind {
            FileKind::Csv => ("heap,value\n".to_owned(), ','),
            FileKind::BFile => (String::new(), ' '),
            FileKind::Certificate => {
                let search = self.run.find_period(Some(last), limits);
                search.stopped.map_or(Ok(()), Err)?;
                let proof =
                    search.period.and_then(|period| certify::period(&self.run, &period, limits));
                return Ok(
                    proof.ok_or_else(|| Failure::new("no period is proved"))?.to_json() + "\n"
                );
            }
        };
        if last > LAST_SAVED {
            let failure =
                Failure::new(format!("a file from this page ends at heap {}", grouped(LAST_SAVED)));
            return Err(failure.help("lower the last heap, or use `upstar sequence --output`"));
        }
        self.run.extend_to(last, limits)?;
        for (heap, value) in (0..=last).zip(self.run.values()) {
            writeln!(file, "{heap}{separator}{value}").expect("a string takes any text");
        }
        Ok(file)
    }
}

/// A sentence on the heaps that the player to move loses, from the first `values`.
fn losing(values: &[u64], search: &PeriodSearch) -> String {
    let list = |heaps: &[usize]| {
        let shown = Vec::from_iter(heaps.iter().take(MOST_LOSING).map(usize::to_string)).join(", ");
        shown + if heaps.len() > MOST_LOSING { ", …" } else { "" }
    };
    let zeros = Vec::from_iter((0..values.len()).filter(|&heap| values[heap] == 0));
    let proved = search.period.filter(|found| found.proof.is_some() && found.saltus == 0);
    let Some(found) = proved.filter(|found| found.preperiod + found.period <= values.len() as u64)
    else {
        let last = grouped(values.len() as u64 - 1);
        return format!(
            "Through heap {last}, the player to move wins on one heap unless its size is {}.",
            list(&zeros)
        );
    };
    let before = |end: u64| zeros.partition_point(|&heap| (heap as u64) < end);
    let (early, cycle) =
        zeros[..before(found.preperiod + found.period)].split_at(before(found.preperiod));
    let repeating = format!("{}, each plus any multiple of {}", list(cycle), found.period);
    let heaps = match (early, cycle) {
        (_, []) => list(early),
        ([], _) => repeating,
        _ => format!("{}; or {repeating}", list(early)),
    };
    format!("The player to move wins on one heap unless its size is {heaps}.")
}
