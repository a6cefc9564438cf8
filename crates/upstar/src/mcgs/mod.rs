//! The `.test` files of MCGS, the University of Alberta's solver for sums of games.
//!
//! A file lists sums of games. Each sum has a block of commands, and each command is a case.

mod command;
mod file;
mod items;
mod sum;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use upstar_base::{Error, Limits, Stop};

use self::file::{Block, Warning};
use self::sum::CaseSum;

/// The cases of a file that are yet to be run.
///
/// ```
/// use std::time::Duration;
/// use upstar::mcgs::TestFile;
/// use upstar::Limits;
///
/// let text = "{version 1.7} [kayles] 4 5 {N 5}";
/// let mut file = TestFile::parse(text, &Limits::new())?;
/// let case = file.run_next(Duration::MAX, &Limits::new()).unwrap();
/// assert_eq!(case.passed(), Some(true));
/// # Ok::<(), upstar::Error>(())
/// ```
pub struct TestFile {
    /// Each has a command left.
    blocks: VecDeque<Block>,
    /// The first block's sum, once it has been asked about. Its commands share all that is found.
    sum: Option<CaseSum>,
    warnings: Vec<Warning>,
}

/// One command, and what came of it. See [`TestFile`] for an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Case {
    /// The command's line in the file, from 1.
    pub line: usize,
    /// The comments that label it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The sum, as an expression that reads back.
    pub position: String,
    /// What is asked: `B`, `W`, `N`, `winning moves B`, `thermograph`.
    pub command: String,
    /// The result that the file expects, if it gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// The result in the file's notation, unless a limit came first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// The limit that came first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// The positions that were expanded for this case.
    pub nodes: u64,
}

impl Case {
    /// Whether the answer is the one expected, if there are both.
    pub fn passed(&self) -> Option<bool> {
        Some(self.answer.as_ref()? == self.expected.as_ref()?)
    }
}

impl TestFile {
    /// Reads a whole file, and checks its games. An error points into `text`.
    pub fn parse(text: &str, limits: &Limits) -> Result<Self, Error> {
        let (blocks, warnings) = file::blocks(text, limits)?;
        Ok(Self { blocks: blocks.into(), sum: None, warnings })
    }

    /// What is odd but does not keep the file from running, each with its line.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How many cases are left.
    pub fn remaining(&self) -> usize {
        self.blocks.iter().map(|block| block.commands.len()).sum()
    }

    /// Runs the next case, within the limits and for no longer than `time`.
    pub fn run_next(&mut self, time: Duration, limits: &Limits) -> Option<Case> {
        let Block { games, commands } = self.blocks.front_mut()?;
        let command = commands.pop_front()?;
        let sum =
            self.sum.get_or_insert_with(|| CaseSum::new(games).expect("they were read before"));
        let (answer, nodes) = sum.answer(command.task, limits.within(time));
        let position = sum::spell(games);
        if commands.is_empty() || answer == Err(Stop::Memory) {
            self.sum = None;
        }
        if commands.is_empty() {
            self.blocks.pop_front();
        }
        Some(Case {
            line: command.line,
            label: (!command.labels.is_empty()).then(|| command.labels.join(" ")),
            position,
            command: command.task.to_string(),
            expected: command.expected,
            stopped: answer.as_ref().err().copied(),
            answer: answer.ok(),
            nodes,
        })
    }
}

impl std::fmt::Debug for TestFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TestFile").field("remaining", &self.remaining()).finish()
    }
}
