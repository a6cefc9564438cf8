//! Exit statuses.

use upstar::Stop;

/// How a command ended. Scripts rely on the numbers. Of several, the largest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered = 0,
    CheckFailed = 1,
    BadInput = 2,
    /// A limit or Ctrl-C came before the answer.
    Limit = 3,
}

impl Status {
    /// That of work which only a limit can keep from its answer.
    pub(crate) fn of(stopped: Option<Stop>) -> Self {
        if stopped.is_some() { Self::Limit } else { Self::Answered }
    }
}
