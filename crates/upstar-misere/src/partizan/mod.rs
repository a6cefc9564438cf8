//! Partizan games under misère play: their order and simplest forms within a universe.
//!
//! No rule of normal play holds here, so a game is kept as its *literal form*: its whole tree.

mod distinguish;
mod literal;
mod order;
mod simplest;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use hashbrown::HashMap;
use upstar_base::{Error, Stop};
use upstar_value::{Player, Store};

pub use self::literal::LiteralForm;

/// A set of games that is closed under sums, negatives and options. Two games are equal in it if they have
/// the same misère outcome beside each of its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MisereUniverse {
    /// All short games.
    All,
    /// In every follower both players can move, or neither can.
    Dicot,
    /// A player who has no move never has one again.
    DeadEnding,
}

impl FromStr for MisereUniverse {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &*String::from_iter(text.to_lowercase().chars().filter(char::is_ascii_alphabetic)) {
            "all" => Ok(Self::All),
            "dicot" | "dicots" | "dicotic" => Ok(Self::Dicot),
            "deadending" => Ok(Self::DeadEnding),
            _ => Err(Error::new("there is no such universe")
                .with_help("they are `\"all\"`, `\"dicot\"` and `\"dead-ending\"`")),
        }
    }
}

impl fmt::Display for MisereUniverse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::All => "all",
            Self::Dicot => "dicot",
            Self::DeadEnding => "dead-ending",
        })
    }
}

/// A handle to a form in a [`Literals`]. It is greater than those of its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u32);

impl Literal {
    pub const ZERO: Self = Self(0);
}

struct StoredLiteral {
    /// Each side is sorted.
    options: [Vec<Literal>; 2],
    height: u32,
    /// Whether the player has no move here, nor in any follower.
    is_dead_end: [bool; 2],
    is_dicot: bool,
    is_dead_ending: bool,
}

/// Literal forms, each stored once, and what is known of them. The store that its methods take only counts their steps.
pub struct Literals {
    stored: Vec<StoredLiteral>,
    numbers: HashMap<[Vec<Literal>; 2], Literal>,
    sums: HashMap<[Literal; 2], Literal>,
    wins: HashMap<([Literal; 2], Player), bool>,
    order: HashMap<([Literal; 2], MisereUniverse), bool>,
    simplest: HashMap<(Literal, MisereUniverse), Literal>,
}

impl Default for Literals {
    fn default() -> Self {
        let (stored, numbers, sums, wins, order, simplest) = Default::default();
        let mut literals = Self { stored, numbers, sums, wins, order, simplest };
        literals.form(Default::default(), &mut Store::new()).expect("there are no limits");
        literals
    }
}

impl Literals {
    /// The form with just these options.
    pub fn form(
        &mut self,
        mut options: [Vec<Literal>; 2],
        store: &mut Store,
    ) -> Result<Literal, Stop> {
        store.step()?;
        for side in &mut options {
            side.sort_unstable();
            side.dedup();
        }
        if let Some(&known) = self.numbers.get(&options) {
            return Ok(known);
        }
        let form = Literal(self.stored.len().try_into().map_err(|_| Stop::TooLarge)?);
        let all = || options.iter().flatten().map(|&option| self.at(option));
        let is_dead_end = Player::BOTH.map(|player| {
            options[player].is_empty() && all().all(|option| option.is_dead_end[player])
        });
        let stored = StoredLiteral {
            height: all().map(|option| option.height + 1).max().unwrap_or(0),
            is_dicot: options[0].is_empty() == options[1].is_empty()
                && all().all(|option| option.is_dicot),
            is_dead_ending: (0..2).all(|side| is_dead_end[side] || !options[side].is_empty())
                && all().all(|option| option.is_dead_ending),
            options: options.clone(),
            is_dead_end,
        };
        store.limits().reserve(&mut self.stored, 1)?;
        store.limits().remember(&mut self.numbers, options, form)?;
        self.stored.push(stored);
        Ok(form)
    }

    fn at(&self, form: Literal) -> &StoredLiteral {
        &self.stored[form.0 as usize]
    }

    pub fn options(&self, form: Literal, player: Player) -> Vec<Literal> {
        self.at(form).options[player].clone()
    }

    /// Whether the player has no move.
    fn is_end(&self, form: Literal, player: Player) -> bool {
        self.at(form).options[player].is_empty()
    }

    /// The form in which the player has the first options, and her opponent the others.
    fn form_for(
        &mut self,
        player: Player,
        own: Vec<Literal>,
        others: Vec<Literal>,
        store: &mut Store,
    ) -> Result<Literal, Stop> {
        let mut options = [own, others];
        options.rotate_left(player as usize);
        self.form(options, store)
    }

    pub fn holds(&self, universe: MisereUniverse, form: Literal) -> bool {
        match universe {
            MisereUniverse::All => true,
            MisereUniverse::Dicot => self.at(form).is_dicot,
            MisereUniverse::DeadEnding => self.at(form).is_dead_ending,
        }
    }

    /// A follower that keeps a form out of a universe by itself, and the player who has no move in it.
    pub fn outsider(
        &self,
        universe: MisereUniverse,
        mut form: Literal,
    ) -> Option<(Literal, Player)> {
        while let Some(&option) =
            self.at(form).options.iter().flatten().find(|&&option| !self.holds(universe, option))
        {
            form = option;
        }
        Player::BOTH
            .into_iter()
            .find(|&player| !self.holds(universe, form) && self.is_end(form, player))
            .map(|player| (form, player))
    }

    pub fn add(&mut self, g: Literal, h: Literal, store: &mut Store) -> Result<Literal, Stop> {
        let pair @ [g, h] = [g.min(h), g.max(h)];
        if let Some(&sum) = self.sums.get(&pair).or((g == Literal::ZERO).then_some(&h)) {
            return Ok(sum);
        }
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for [g, h] in self.moves(pair, player) {
                options[player].push(store.descend(|store| self.add(g, h, store))?);
            }
        }
        let sum = self.form(options, store)?;
        store.limits().remember(&mut self.sums, pair, sum).map(|()| sum)
    }

    fn moves(&self, [g, h]: [Literal; 2], player: Player) -> Vec<[Literal; 2]> {
        let in_first = self.at(g).options[player].iter().map(|&option| [option, h]);
        in_first.chain(self.at(h).options[player].iter().map(|&option| [g, option])).collect()
    }

    /// Whether the player wins the sum of two forms, moving first. It is plain play, and so can check all else here.
    pub fn wins(
        &mut self,
        pair: [Literal; 2],
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        if let Some(&wins) = self.wins.get(&(pair, player)) {
            return Ok(wins);
        }
        let moves = self.moves(pair, player);
        let mut wins = moves.is_empty();
        for option in moves {
            wins = wins || !store.descend(|store| self.wins(option, !player, store))?;
        }
        store.limits().remember(&mut self.wins, (pair, player), wins).map(|()| wins)
    }
}
