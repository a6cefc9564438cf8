//! What the page asks, and the lines of JSON that come back. `workbench/page/protocol.d.ts` says
//! the same to the page. Both are private to it, and may change in any release.

use serde::{Deserialize, Serialize};
use upstar::draw::Target;
use upstar::lang::{Setup, Shown};
use upstar::play::{Choice, Gesture};
use upstar::{Picture, Player, Typeset};

use super::failure::Failure;
use crate::period::Named;
use crate::table::TextTable;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// A line of a worksheet, after what the lines above did to its variables.
    Line {
        source: String,
        definitions: Vec<Definition>,
    },
    /// The picture and the moves, with no search.
    View(GameSoFar),
    /// The outcome, and then the winning moves.
    Judge(GameSoFar),
    /// The value, and then what follows from it.
    Measure(GameSoFar),
    /// The engine's move.
    Reply(GameSoFar),
    Period {
        rules: String,
        limit: String,
    },
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Definition {
    /// Statements that set variables.
    Set(String),
    /// The variables of a line that failed, for which no earlier values may stand in.
    Unset(Vec<String>),
}

/// A position, the codes of the moves that have been made in it, and the player to move.
#[derive(Deserialize, Serialize)]
pub struct GameSoFar {
    pub position: String,
    pub misere: bool,
    pub moves: Vec<(Player, String)>,
    pub turn: Player,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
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
        moves: Vec<OfferedMove>,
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
        table: TextTable,
    },
}

#[derive(Serialize)]
pub struct View {
    /// The position after the moves, as an expression.
    pub position: String,
    pub picture: Option<Drawing>,
    /// The words of each move that has been made.
    pub history: Vec<String>,
    /// The targets that the last move changed, where the picture still has them all.
    pub changed: Vec<usize>,
    pub is_impartial: bool,
    pub winner: Option<Player>,
    /// A sentence on what has ended the game.
    pub ending: Option<String>,
    pub left: OfferedMoves,
    pub right: OfferedMoves,
    pub setup: Option<Setup>,
    pub pieces: Vec<(char, Drawing)>,
}

#[derive(Serialize)]
pub struct OfferedMoves {
    pub moves: Vec<OfferedMove>,
    pub more: bool,
}

#[derive(Serialize)]
pub struct OfferedMove {
    code: String,
    words: String,
    gestures: Vec<Gesture>,
}

impl OfferedMove {
    pub fn new(choice: &Choice, gestures: Vec<Gesture>) -> Self {
        Self { code: choice.code().into(), words: choice.words().into(), gestures }
    }
}

#[derive(Serialize)]
pub struct Drawing {
    svg: String,
    size: [f64; 2],
    targets: Vec<Target>,
}

impl From<&Picture> for Drawing {
    fn from(picture: &Picture) -> Self {
        Self { svg: picture.svg(), size: picture.size(), targets: picture.targets().into() }
    }
}

impl Report {
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("an event is plain data") + "\n"
    }
}
