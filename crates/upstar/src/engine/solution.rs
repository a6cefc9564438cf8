//! What may be asked about a position, and the answer.

use serde::Serialize;
use upstar_base::Stop;
use upstar_games::Position;
use upstar_games::rules::Method;
use upstar_value::{Fate, Outcome, Player};

use super::Convention;

/// What to find out. The default is how each player fares moving first, with one move.
///
/// ```
/// use upstar::{Calculator, Limits, Question};
///
/// let mut question = Question::default();
/// question.misere = true;
/// let solution = Calculator::new().solve("nim(1, 1)", question, &Limits::new())?;
/// assert_eq!(solution.outcome.map(|outcome| outcome.to_string()).as_deref(), Some("N"));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The only player to answer for.
    pub first: Option<Player>,
    /// Whether to list every winning move.
    pub all_moves: bool,
    /// Whether the last player to move loses. The sum must then hold only positions, and no values.
    pub misere: bool,
}

impl Question {
    pub(crate) fn convention(self) -> Convention {
        if self.misere { Convention::Misere } else { Convention::Normal }
    }

    /// The players who are asked about.
    pub(super) fn players(self) -> impl Iterator<Item = Player> {
        Player::BOTH.into_iter().filter(move |&player| self.first != Some(!player))
    }
}

/// Who wins a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the answer is for misère play.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub misere: bool,
    /// The outcome, if both players were asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// How Left fares moving first, if that was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<Verdict>,
    /// How Right fares moving first, if that was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<Verdict>,
    /// The canonical form, if it was found on the way and is short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// In which sense the position was solved.
    pub method: Method,
    /// The positions that were expanded, heaps included.
    pub nodes: u64,
    /// The limit that came before all the winning moves were listed, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
}

/// How a player fares moving first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the player wins.
    pub wins: bool,
    /// The same, with a draw told from a loss.
    pub result: Fate,
    /// A move that wins, or else one that draws, if one is known.
    #[serde(flatten)]
    pub best_move: Option<Move>,
    /// The winning moves, if all were asked for. If they have stops, the best comes first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<Move>>,
    /// Whether there are more than the 10,000 that are listed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub more_moves: bool,
    /// Whether the player wins under misère play by having no move.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_move: bool,
}

/// A move in a position as the user wrote it.
#[derive(Clone, Debug, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The move in words: `take 2 from the heap of 6`.
    #[serde(rename = "move")]
    pub words: String,
    /// The position after it, in a text that reads back: `nim(4, 4)`.
    pub to: String,
    /// In a list of all winning moves, the number at which play then stops, if values are at hand and the game is partizan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<String>,
    /// The position after it, to ask more about.
    #[serde(skip)]
    pub position: Position,
}

/// Moves are equal if they are written alike.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (&self.words, &self.to) == (&other.words, &other.to)
    }
}

/// A program may rely on these traits, though no declaration shows them.
const _: fn(Solution) -> Box<dyn Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe> =
    |solution| Box::new(solution);
