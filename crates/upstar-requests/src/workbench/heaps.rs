//! The period of a heap game, and its plot.

use std::time::Duration;

use upstar::heap::Run;
use upstar::lang::HeapDefinition;
use upstar::{Calculator, HeapRules, Limits, PeriodSearch};

use super::{Reporter, Settings};
use crate::failure::Failure;
use crate::period::{self, Keys, PeriodStatus};
use crate::protocol::Report;
use crate::table::TextTable;
use crate::{count, text};

const FIRST_STAGE: u64 = 10_000;
/// A function is far slower than a code, and the limit that the page starts with suits a code.
const MOST_DEFINED: u64 = 5_000;
const GROWTH: u64 = 4;
/// A search that has taken this long shows what it has so far, which a cancel then leaves in view.
const SLOW: Duration = Duration::from_millis(300);
/// So many values are listed where no period folds them.
const LISTED: usize = 200;
/// The columns of text that a table is laid out for.
const WIDTH: usize = 100;

pub(super) fn period(
    rules: &str,
    limit: &str,
    settings: &Settings,
    limits: &Limits,
    reporter: Reporter,
) -> Result<(), Failure> {
    let last =
        count::count(limit).map_err(|error| Failure::new(error).at(limit, 0..limit.len()))?;
    let in_rules = |error| Failure::in_source(rules, &error);
    let (game, last) = match rules.parse::<HeapRules>() {
        Err(_) if period::is_definition(rules) => {
            let mut game =
                HeapDefinition::new(Calculator::new(), rules, limits).map_err(in_rules)?;
            if game.is_partizan() {
                let help =
                    format!("in the worksheet, ask for `observed_period({}, 200)`", game.name());
                return Err(Failure::new("this page takes only impartial games").help(help));
            }
            let last = last.min(MOST_DEFINED);
            (game.rules_for_nim_values(last, limits).map_err(in_rules)?, last)
        }
        parsed => (
            parsed
                .map_err(|error| Failure::new(&error).at(rules, error.span()).help(error.help()))?,
            last,
        ),
    };
    let (mut run, started) = (Run::new(game).with_simd(settings.simd), limits.check_time()?);
    let mut stage = FIRST_STAGE;
    loop {
        let search = run.find_period(Some(stage.min(last)), limits);
        let keys = Keys::new(run.rules(), &search);
        let is_whole =
            keys.status == PeriodStatus::Proved || stage >= last && search.stopped.is_none();
        let is_over = is_whole || search.stopped.is_some();
        if is_over || limits.check_time().is_ok_and(|now| now - started > SLOW) {
            reporter.send(report(&run, &search, keys, !is_whole));
            reporter.picture(period::plot(&run, search.checked_to, search.period, limits)?);
        }
        if is_over {
            return search.stopped.map_or(Ok(()), |stop| Err(stop.into()));
        }
        stage *= GROWTH;
    }
}

fn report(run: &Run, search: &PeriodSearch, keys: Keys, is_partial: bool) -> Report {
    let folded = search.period.and_then(|period| period::table(run.stored()?, &period, WIDTH));
    let known = usize::try_from(search.checked_to + 1).map_or(LISTED, |count| count.min(LISTED));
    let table = folded.unwrap_or_else(|| {
        TextTable::list(0, &Vec::from_iter(run.values().take(known)), usize::MAX)
    });
    let headline = match is_partial && keys.status == PeriodStatus::None {
        true => "no period so far".into(),
        false => text::plain(&keys.headline()),
    };
    let (title, standing) = (keys.rules.to_string(), text::plain(&keys.standing(search.stopped)));
    Report::Period { rules: keys.rules, title, headline, standing, table }
}
