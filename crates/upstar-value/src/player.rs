//! The two players, and who wins.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::Serialize;

/// One of the two players. `!player` is the other.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, Serialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// Wins positive games.
    Left,
    /// Wins negative games.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The first argument for Left, and the second for Right.
    #[inline]
    pub fn pick<T>(self, left: T, right: T) -> T {
        match self {
            Self::Left => left,
            Self::Right => right,
        }
    }
}

impl Not for Player {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.pick(Self::Right, Self::Left)
    }
}

/// A pair holds Left's item, then Right's.
impl<T> Index<Player> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("Left", "Right"))
    }
}

/// How a player fares with best play, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// The opponent can force a win.
    Loss,
    /// Neither can, and play goes on for ever.
    Draw,
    /// The player can force a win.
    Win,
}

impl From<bool> for Fate {
    fn from(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Who wins with best play. It prints as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Left, whoever starts.
    Left,
    /// Right, whoever starts.
    Right,
    /// The player who starts.
    Next,
    /// The player who does not start.
    Previous,
    /// Play goes on for ever if a certain player starts, or if either does. That needs cycles.
    /// It prints as `D` if both draw, and otherwise like `win/draw`.
    #[non_exhaustive]
    Drawn {
        /// How Left fares moving first.
        left: Fate,
        /// How Right fares moving first.
        right: Fate,
    },
}

impl Outcome {
    /// The outcome as a phrase: `the first player wins`.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Left => "Left wins, whoever starts",
            Self::Right => "Right wins, whoever starts",
            Self::Next => "the first player wins",
            Self::Previous => "the second player wins",
            Self::Drawn { left, right } if left == right => "a draw, whoever starts",
            Self::Drawn { left: Fate::Draw, .. } => "a draw if Left starts",
            Self::Drawn { .. } => "a draw if Right starts",
        }
    }

    /// The outcome in which Left and Right fare so, each moving first.
    #[doc(hidden)]
    pub fn from_fates(fates: [Fate; 2]) -> Self {
        match fates {
            [Fate::Win, Fate::Loss] => Self::Left,
            [Fate::Loss, Fate::Win] => Self::Right,
            [Fate::Win, Fate::Win] => Self::Next,
            [Fate::Loss, Fate::Loss] => Self::Previous,
            [left, right] => Self::Drawn { left, right },
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "L",
            Self::Right => "R",
            Self::Next => "N",
            Self::Previous => "P",
            Self::Drawn { left, right } if left == right => "D",
            Self::Drawn { left, right } => return write!(f, "{left}/{right}"),
        })
    }
}

impl Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
