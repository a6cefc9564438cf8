//! What the page asks, and the lines of JSON that come back. `workbench/page/protocol.d.ts` says
//! the same to the page. Both are private to it, and may change in any release.

use serde::{Deserialize, Serialize};
use upstar::draw::Target;
use upstar::lang::{Copies, Setup, Shown};
use upstar::play::{Choice, Gesture};
use upstar::{Picture, Player, Progress, Typeset};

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
        /// Whether a `solve` is to give its certificate as a file, and nothing else.
        #[serde(default)]
        certify: bool,
    },
    /// What each of these lines sets.
    Names(Vec<String>),
    /// The lines of a worksheet that a text holds.
    Split(String),
    /// These lines as a script.
    Script(Vec<String>),
    /// A file with a board or a graph, as one line. The game may say which it is.
    Import { text: String, game: Option<String> },
    /// The functions, the notation and the games.
    Catalogue,
    /// The picture and the moves, with no search.
    View(GameSoFar),
    /// The outcome, and then the winning moves.
    Judge(GameSoFar),
    /// The value, and then what follows from it.
    Measure(GameSoFar),
    /// The engine's move.
    Reply(GameSoFar),
    /// The same for the user to make.
    Hint(GameSoFar),
    /// The period of a heap game. The rules and the last heap are as they were typed.
    Period {
        rules: String,
        limit: String,
        #[serde(default)]
        reached: Option<Reached>,
    },
    /// A file of its values, or the certificate of its period.
    Save { rules: String, limit: String, kind: FileKind },
}

impl Request {
    pub fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(json)
    }

    /// The request as one line of JSON.
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("a request is plain data") + "\n"
    }

    /// Whether the next such request gains by going to the same worker.
    pub fn shares_worker(&self) -> bool {
        matches!(self, Self::Line { .. } | Self::Names(_) | Self::Period { .. } | Self::Save { .. })
    }
}

/// How far a search for a period has come.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Reached {
    pub heap: u64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FileKind {
    Csv,
    BFile,
    Certificate,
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
    /// The position in the last picture, as an expression.
    Position(String),
    Result(Shown),
    /// The last result or fact as text, LaTeX and CSV, for the user to copy.
    Copies(Copies),
    /// The heat map or the chart of the last table.
    Chart(Drawing),
    Names(Vec<Vec<String>>),
    Lines(Vec<String>),
    File(String),
    Catalogue(serde_json::Value),
    /// The search has ended a slice, and goes on if it is asked again with this.
    More(Reached),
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
        is_proved: bool,
        losing: String,
        table: TextTable,
        table_note: Option<String>,
        /// The name of the user's function, if the rules define one.
        function: Option<String>,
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
    tikz: String,
    size: [f64; 2],
    targets: Vec<Target>,
}

impl From<&Picture> for Drawing {
    fn from(picture: &Picture) -> Self {
        let (svg, tikz) = (picture.svg(), picture.tikz());
        Self { svg, tikz, size: picture.size(), targets: picture.targets().into() }
    }
}

impl From<&Progress> for Report {
    fn from(&Progress { unit, done, total, ref note, .. }: &Progress) -> Self {
        Self::Progress { unit, done, total, note: note.clone() }
    }
}

impl Report {
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("a report is plain data") + "\n"
    }
}
