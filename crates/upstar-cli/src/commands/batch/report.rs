//! What came of each case, and of them all.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use upstar::Stop;
use upstar::mcgs::Case;

use crate::status::Status;
use crate::text::{self, FAINT, MARKED, STRONG, WRONG, counted, grouped};

/// The most characters of a position, a label or a result that are shown as text.
const LONGEST: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Grade {
    Passed,
    Failed,
    Unfinished,
    /// Answered, with nothing expected.
    Unchecked,
}

#[derive(Serialize)]
pub(super) struct BatchReport<'a> {
    file: &'a str,
    #[serde(flatten)]
    case: Case,
    status: Grade,
    seconds: f64,
    /// Whether the whole run ends here, so that the case's own time was not the cause.
    #[serde(skip)]
    ends_run: bool,
}

impl<'a> BatchReport<'a> {
    pub(super) fn new(file: &'a str, case: Case, time: Duration, ends_run: bool) -> Self {
        let status = match case.passed() {
            Some(true) => Grade::Passed,
            Some(false) => Grade::Failed,
            None if case.answer.is_some() => Grade::Unchecked,
            None => Grade::Unfinished,
        };
        Self { file, case, status, seconds: seconds(time), ends_run }
    }

    pub(super) fn is_worth_showing(&self) -> bool {
        self.status != Grade::Passed
    }
}

impl fmt::Display for BatchReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Case { line, label, position, command, expected, answer, stopped, .. } = &self.case;
        let brief = |text: &Option<String>| {
            text::shortened(text.as_deref().unwrap_or_default(), LONGEST).into_owned()
        };
        write!(f, "{}:{line}: ", self.file)?;
        match (self.status, stopped) {
            (_, Some(stop)) => {
                write!(f, "{MARKED}unfinished{MARKED:#}: {command}: {stop}")?;
                match stop {
                    Stop::Timeout if !self.ends_run => writeln!(f, "; raise --case-timeout")?,
                    Stop::Memory => writeln!(f, "; raise --memory")?,
                    _ => writeln!(f)?,
                }
            }
            (Grade::Failed, _) => {
                let (expected, answer) = (brief(expected), brief(answer));
                write!(f, "{WRONG}failed{WRONG:#}: {command}: ")?;
                writeln!(f, "expected {expected}, found {answer}")?;
            }
            _ => {
                let answer = answer.as_deref().unwrap_or_default();
                writeln!(f, "{command} {STRONG}{answer}{STRONG:#}")?;
            }
        }
        writeln!(f, "  {}", text::shortened(position, LONGEST))?;
        if label.is_some() {
            writeln!(f, "  {FAINT}{}{FAINT:#}", brief(label))?;
        }
        Ok(())
    }
}

#[derive(Default, Serialize)]
pub(super) struct BatchSummary {
    passed: u64,
    failed: u64,
    unfinished: u64,
    unchecked: u64,
    /// Those among the unfinished that the run never came to.
    not_started: u64,
    pub(super) bad_files: u64,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) stopped: Option<Stop>,
}

impl BatchSummary {
    pub(super) fn count(&mut self, report: &BatchReport) {
        self.nodes += report.case.nodes;
        *match report.status {
            Grade::Passed => &mut self.passed,
            Grade::Failed => &mut self.failed,
            Grade::Unfinished => &mut self.unfinished,
            Grade::Unchecked => &mut self.unchecked,
        } += 1;
    }

    pub(super) fn cases(&self) -> u64 {
        self.passed + self.failed + self.unfinished + self.unchecked
    }

    /// Ends a run that should have had `total` cases.
    pub(super) fn close(&mut self, total: u64, time: Duration) {
        self.not_started = total - self.cases();
        self.unfinished += self.not_started;
        self.seconds = seconds(time);
    }

    pub(super) fn status(&self) -> Status {
        match self {
            Self { bad_files: 1.., .. } => Status::BadInput,
            Self { failed: 1.., .. } => Status::CheckFailed,
            Self { unfinished: 1.., .. } | Self { stopped: Some(_), .. } => Status::Limit,
            _ => Status::Answered,
        }
    }
}

impl fmt::Display for BatchSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write_stopped(f, self.stopped)?;
        let [passed, failed, unfinished] = [self.passed, self.failed, self.unfinished].map(grouped);
        write!(f, "{STRONG}{passed} passed, {failed} failed, {unfinished} unfinished{STRONG:#}")?;
        if self.not_started > 0 {
            write!(f, " ({} not started)", grouped(self.not_started))?;
        }
        if self.unchecked > 0 {
            write!(f, ", {} with nothing expected", grouped(self.unchecked))?;
        }
        if self.bad_files > 0 {
            write!(f, ", {} not read", counted(self.bad_files, "file"))?;
        }
        writeln!(f, ", in {:.2} s.", self.seconds)
    }
}

fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}
