//! What happens in a game, as text and as JSON.

use std::{fmt, io};

use serde::Serialize;
use upstar::play::{Advice, Choice};
use upstar::{Fate, Player};
use upstar_requests::advice;

use crate::text::{self, FAINT, STRONG, counted};

/// More lines or longer ones would be no picture any more.
const MOST_LINES: usize = 120;
const LONGEST_LINE: usize = 400;
/// A list this short has room for the words of each move.
const FEW_MOVES: usize = 8;

const HELP: &str = "  3       Make the move with this number in the list
  a1-a2   Make a move as it is listed, in any letter case. In a sum, 2:a1-a2 is in part 2.
  7>2+3   In a heap game, turn a heap of 7 into heaps of 2 and 3
  1e9-2   In a heap game, take 2 from a heap of a billion
  moves   List up to 1,000 moves
  hint    Ask the engine for your best move
  undo    Take back your last move, and the reply
  quit    Leave the game
";

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum Event<'a> {
    Start {
        you: Player,
        first: Player,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        misere: bool,
    },
    Position {
        turn: Player,
        board: String,
    },
    Moves {
        moves: Vec<NamedMove<'a>>,
        more: bool,
        numbered: bool,
    },
    Move(NamedMove<'a>),
    Reply(Judged<'a>),
    Hint(Judged<'a>),
    Undo,
    Help,
    End {
        winner: Player,
        you_win: bool,
        #[serde(skip)]
        ending: String,
    },
    Draw {
        #[serde(skip)]
        ending: String,
    },
    Quit,
}

#[derive(Serialize)]
pub(super) struct NamedMove<'a> {
    code: &'a str,
    #[serde(rename = "move")]
    words: &'a str,
}

#[derive(Serialize)]
pub(super) struct Judged<'a> {
    #[serde(flatten)]
    name: NamedMove<'a>,
    /// What the move is proved to lead to, unless it is a guess.
    result: Option<Fate>,
    best: Option<Fate>,
}

impl<'a> From<&'a Choice> for NamedMove<'a> {
    fn from(choice: &'a Choice) -> Self {
        Self { code: choice.code(), words: choice.words() }
    }
}

impl<'a> From<&'a Advice> for Judged<'a> {
    fn from(advice: &'a Advice) -> Self {
        Self { name: (&advice.choice).into(), result: advice.fate, best: advice.best }
    }
}

impl fmt::Display for NamedMove<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [code, words] = [self.code, self.words].map(|name| text::shortened(name, LONGEST_LINE));
        write!(f, "{STRONG}{code}{STRONG:#} ({words})")
    }
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start { you, first, misere } => {
                if *misere {
                    writeln!(f, "Misère play: the last player to move loses.")?;
                }
                let starts = if you == first { "you start" } else { "the engine starts" };
                write!(f, "You play {you}, and {starts}. ")?;
                writeln!(f, "Type a move, `hint`, `undo`, `help` or `quit`.")
            }
            Self::Position { board, .. } => picture(f, board),
            Self::Moves { moves, more, numbered } => list(f, moves, *more, *numbered),
            Self::Move(name) => writeln!(f, "You play {name}."),
            Self::Reply(Judged { name, result, best }) => {
                writeln!(f, "The engine plays {name}. {}", advice::remark_on_reply(*result, *best))
            }
            Self::Hint(Judged { name, result, best }) => {
                writeln!(f, "Hint: {name}. {}", advice::remark(*result, *best))
            }
            Self::Undo => writeln!(f, "Your last move and the reply are taken back."),
            Self::Help => f.write_str(HELP),
            Self::End { you_win, ending, .. } => {
                let verdict = if *you_win { "You win!" } else { "The engine wins." };
                writeln!(f, "{ending} {STRONG}{verdict}{STRONG:#}")
            }
            Self::Draw { ending } => writeln!(f, "{ending} {STRONG}The game is drawn.{STRONG:#}"),
            Self::Quit => writeln!(f, "The game is left unfinished."),
        }
    }
}

fn picture(f: &mut fmt::Formatter<'_>, board: &str) -> fmt::Result {
    writeln!(f)?;
    let mut lines = board.lines();
    for line in lines.by_ref().take(MOST_LINES) {
        writeln!(f, "{}", format!("  {}", text::shortened(line, LONGEST_LINE)).trim_end())?;
    }
    match lines.count() {
        0 => writeln!(f),
        more => writeln!(f, "  … and {} more\n", counted(more as u64, "line")),
    }
}

fn list(
    f: &mut fmt::Formatter<'_>,
    moves: &[NamedMove],
    more: bool,
    numbered: bool,
) -> fmt::Result {
    let digits = moves.len().to_string().len();
    let number = |index: usize| match numbered {
        true => format!("  {FAINT}{:>digits$}){FAINT:#} ", index + 1),
        false => "  ".into(),
    };
    let codes: Vec<_> =
        moves.iter().map(|listed| text::shortened(listed.code, LONGEST_LINE)).collect();
    let widest = codes.iter().map(|code| code.chars().count()).max().unwrap_or(0);
    let columns = (text::width(io::stdout()).min(100) / (widest + digits + 4)).max(1);
    for (index, (code, name)) in codes.iter().zip(moves).enumerate() {
        write!(f, "{}", number(index))?;
        if moves.len() <= FEW_MOVES {
            writeln!(f, "{code:widest$}  {}", text::shortened(name.words, LONGEST_LINE))?;
        } else if (index + 1) % columns == 0 || index + 1 == moves.len() {
            writeln!(f, "{code}")?;
        } else {
            write!(f, "{code:widest$}")?;
        }
    }
    if more {
        writeln!(f, "  There are more moves, which you can type: see `help`.")?;
    }
    Ok(())
}
