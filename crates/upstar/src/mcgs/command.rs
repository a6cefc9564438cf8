//! Commands, and the results that they expect.
//!
//! An expectation is brought into the one spelling that answers have, so that texts can be compared.

use std::fmt;

use upstar_base::Error;
use upstar_games::rules::fractions;
use upstar_value::Player;

use super::items::Fragment;

const COMMANDS: &str = "the commands are `B`, `W`, `N`, `winning moves` and `thermograph`";
const WALLS: &str = "write both walls, as in `L: (2, -1) (0, 1) R: (-2, -1) (0, 1)`";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Wins(Player),
    NimValue,
    /// With no player, in an impartial sum.
    WinningMoves(Option<Player>),
    Thermograph,
}

impl Task {
    pub(super) fn needs_impartial_games(self) -> bool {
        matches!(self, Self::NimValue | Self::WinningMoves(None))
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |player: Player| player.pick("B", "W");
        match *self {
            Self::Wins(player) => f.write_str(letter(player)),
            Self::NimValue => f.write_str("N"),
            Self::WinningMoves(player) => write!(f, "winning moves {}", player.map_or("N", letter)),
            Self::Thermograph => f.write_str("thermograph"),
        }
    }
}

/// The commands of a block: what stands between its commas, except those in round brackets.
pub(super) fn split(block: Fragment) -> Vec<Fragment> {
    if block.trim().text.is_empty() {
        return Vec::new();
    }
    let (mut commands, mut start, mut is_inside) = (Vec::new(), 0, false);
    for (at, letter) in block.text.char_indices() {
        match letter {
            '(' | ')' => is_inside = letter == '(',
            ',' if !is_inside => {
                commands.push(block.slice(start..at).trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    commands.push(block.slice(start..block.text.len()).trim());
    commands
}

/// What a command asks, and what it expects.
pub(super) fn parse(command: Fragment) -> Result<(Task, Option<String>), Error> {
    let (word, mut rest) = command.word();
    let task = match word.text {
        "B" => Task::Wins(Player::Left),
        "W" => Task::Wins(Player::Right),
        "N" => Task::NimValue,
        "thermograph" => Task::Thermograph,
        "winning" if rest.word().0.text == "moves" => {
            let player;
            (player, rest) = rest.word().1.word();
            Task::WinningMoves(mover(player)?)
        }
        "" => return Err(word.error("a command is missing", "a comma stands between two commands")),
        other => return Err(word.error(format!("there is no command `{other}`"), COMMANDS)),
    };
    let expected = (!rest.text.is_empty()).then(|| expectation(task, rest));
    Ok((task, expected.transpose().map_err(|error| error.or_at(rest.span()))?))
}

fn mover(word: Fragment) -> Result<Option<Player>, Error> {
    match word.text {
        "B" => Ok(Some(Player::Left)),
        "W" => Ok(Some(Player::Right)),
        "N" => Ok(None),
        _ => Err(word.error("a player is needed here", "write `B`, `W`, or `N` for either")),
    }
}

fn expectation(task: Task, piece: Fragment) -> Result<String, Error> {
    match (task, piece.text) {
        (Task::Wins(_), text @ ("win" | "loss")) | (Task::WinningMoves(_), text @ "None") => {
            Ok(text.into())
        }
        (Task::Wins(_), text) => Err(piece.error(
            format!("`{text}` is not a result"),
            "write `win` or `loss`, and a comma before the next command",
        )),
        (Task::NimValue, text) => Ok(fractions::natural(text)?.to_string()),
        (Task::WinningMoves(_), text) => {
            let moves = Vec::from_iter(text.split_ascii_whitespace().map(String::from));
            if moves.iter().any(|word| word == "None") {
                return Err(piece.error("`None` stands among moves", "write it alone, or drop it"));
            }
            Ok(spell_moves(moves))
        }
        (Task::Thermograph, text) => {
            let walls = text.strip_prefix("L:").and_then(|walls| walls.split_once("R:"));
            let (left, right) = walls.ok_or_else(|| piece.error("a wall is missing", WALLS))?;
            Ok(format!("L:{} R:{}", wall(left)?, wall(right)?))
        }
    }
}

/// The moves in order, each once.
pub(super) fn spell_moves(mut moves: Vec<String>) -> String {
    moves.sort_unstable();
    moves.dedup();
    if moves.is_empty() { "None".into() } else { moves.join(" ") }
}

fn wall(text: &str) -> Result<String, Error> {
    let malformed = || Error::new("a wall is a list of points").with_help(WALLS);
    let points = text.trim().strip_suffix(')').ok_or_else(malformed)?.split(')');
    let points = points.map(|point| {
        let point = point.trim_start().strip_prefix('(').ok_or_else(malformed)?;
        let [value, temperature] = fractions::pair(point)?;
        Ok(format!(" ({value}, {temperature})"))
    });
    points.collect()
}
