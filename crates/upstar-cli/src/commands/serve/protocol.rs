//! What the page asks, and the lines of JSON that come back. `workbench/page/protocol.d.ts` says
//! the same to the page. Both are private to it, and may change in any release.

use serde::{Deserialize, Serialize};
use upstar::draw::Target;
use upstar::lang::{Setup, Shown};
use upstar::play::{Choice, Gesture};
use upstar::{Picture, Player, Typeset};

use super::failure::Failure;
use crate::commands::solve::Side;
use crate::rules::Named;
use crate::table::Table;

pub(super) const JSON_LINES: &str = "application/x-ndjson";

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    /// A line of a worksheet, after what the lines above did to its variables.
    Line {
        source: String,
        definitions: Vec<Definition>,
    },
    /// The picture and the moves, with no search.
    View(Game),
    /// The outcome, and then the winning moves.
    Judge(Game),
    /// The value, and then what follows from it.
    Measure(Game),
    /// The engine's move.
    Reply(Game),
    Period {
        rules: String,
        limit: String,
    },
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Definition {
    /// Statements that set variables.
    Set(String),
    /// The variables of a line that failed, for which no earlier values may stand in.
    Unset(Vec<String>),
}

/// A position, the codes of the moves that have been made in it, and the player to move.
#[derive(Deserialize, Serialize)]
pub(super) struct Game {
    pub(super) position: String,
    pub(super) misere: bool,
    pub(super) moves: Vec<(Side, String)>,
    pub(super) turn: Side,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    Progress {
        unit: &'static str,
        done: u64,
        total: Option<u64>,
        note: String,
    },
    Failure(Failure),
    Picture(Drawing),
    Result(Shown),
    Solution(String),
    /// A function's name, or no text for the overview.
    Help(&'static str),
    /// Statements that set the variables that a line has set.
    Definition(String),
    View(Box<View>),
    Fact(&'static str, Shown),
    Winning {
        player: Player,
        moves: Vec<Move>,
    },
    Leaves {
        player: Player,
        code: String,
        value: Typeset,
    },
    Reply {
        code: String,
        remark: String,
    },
    Period {
        rules: Named,
        title: String,
        headline: String,
        standing: String,
        table: Table,
    },
}

#[derive(Serialize)]
pub(super) struct View {
    /// The position after the moves, as an expression.
    pub(super) position: String,
    pub(super) picture: Option<Drawing>,
    /// The words of each move that has been made.
    pub(super) history: Vec<String>,
    /// The targets that the last move changed, where the picture still has them all.
    pub(super) changed: Vec<usize>,
    pub(super) is_impartial: bool,
    pub(super) winner: Option<Player>,
    /// A sentence on what has ended the game.
    pub(super) ending: Option<String>,
    pub(super) left: Options,
    pub(super) right: Options,
    pub(super) setup: Option<Setup>,
    pub(super) pieces: Vec<(char, Drawing)>,
}

#[derive(Serialize)]
pub(super) struct Options {
    pub(super) moves: Vec<Move>,
    pub(super) more: bool,
}

#[derive(Serialize)]
pub(super) struct Move {
    code: String,
    words: String,
    gestures: Vec<Gesture>,
}

impl Move {
    pub(super) fn new(choice: &Choice, gestures: Vec<Gesture>) -> Self {
        Self { code: choice.code().into(), words: choice.words().into(), gestures }
    }
}

#[derive(Serialize)]
pub(super) struct Drawing {
    svg: String,
    size: [f64; 2],
    targets: Vec<Target>,
}

impl From<&Picture> for Drawing {
    fn from(picture: &Picture) -> Self {
        Self { svg: picture.svg(), size: picture.size(), targets: picture.targets().into() }
    }
}

impl Event {
    pub(super) fn line(&self) -> String {
        serde_json::to_string(self).expect("an event is plain data") + "\n"
    }
}
