//! The games whose boards can be swept.

use std::sync::Arc;

use hashbrown::HashSet;
use upstar_base::{Error, closest};
use upstar_games::Position;
use upstar_games::catalogue::{self, Placer, Symmetries, Topic};
use upstar_games::games::PatternSweep;
use upstar_games::rules::{Board, Cell, Cells, Grid};

use super::judge::Member;
use crate::engine::{Engine, Part, Sum};

/// A game as a sweep needs it: the letters of its boards, their symmetries, and the position of each.
pub(super) struct GridGame {
    pub(super) name: &'static str,
    /// The same, or the position that gives a pattern game its letters and its rules.
    pub(super) text: String,
    pub(super) letters: String,
    pub(super) symmetries: Symmetries,
    /// Starts from a board that has only the first letter.
    pub(super) placer: Box<dyn Fn(&Board) -> MemberPlacer + Send + Sync>,
    pub(super) is_strip: bool,
    out_of_play: Option<char>,
    has_diagonals: bool,
}

/// Gives the position on a board, if it is legal.
pub(super) type MemberPlacer = Box<dyn Fn(&Board) -> Option<Member> + Send + Sync>;

fn of_members(place: Placer) -> MemberPlacer {
    Box::new(move |board| place(board).map(Member::Game))
}

/// The games that can be swept by name: on grids, on strips and on graphs.
pub fn game_names() -> [Vec<&'static str>; 3] {
    let names = |is_strip| {
        GridGame::all()
            .filter(move |game| game.is_strip == is_strip)
            .map(|game| game.name)
            .collect()
    };
    [names(false), names(true), super::graphs::names()]
}

impl GridGame {
    /// A game that a Rust user gives by a function.
    pub(super) fn own(
        cells: &[Cell],
        symmetries: Symmetries,
        place: impl Fn(&Board) -> Option<Position> + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let mut seen = HashSet::new();
        let letters = String::from_iter(
            cells.iter().filter(|&cell| seen.insert(cell)).map(|cell| cell.letter()),
        );
        if letters.len() < 2 {
            return Err(Error::new("a sweep needs two kinds of cell or more"));
        }
        let place = Arc::new(place);
        let placer = move |_: &Board| -> MemberPlacer {
            let place = Arc::clone(&place);
            Box::new(move |board| place(board).map(Member::Any))
        };
        let (name, out_of_play) = ("your own game", Some(Cell::Blocked.letter()));
        Ok(Self {
            name,
            text: name.into(),
            letters,
            symmetries,
            placer: Box::new(placer),
            is_strip: false,
            out_of_play,
            has_diagonals: false,
        })
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        catalogue::all().filter_map(|game| {
            let (sweep, is_strip) = (game.sweep.as_ref()?, game.topic == Topic::Strips);
            Some(Self {
                name: game.name,
                text: game.name.into(),
                letters: sweep.letters.into(),
                symmetries: sweep.symmetries,
                placer: Box::new(|blank| of_members((sweep.placer)(blank))),
                is_strip,
                out_of_play: sweep.letters.chars().next().filter(|_| !is_strip),
                has_diagonals: sweep.has_diagonals,
            })
        })
    }

    /// The game of this name, or with the rules of this position of a pattern game.
    pub(super) fn read(text: &str, size: [usize; 2]) -> Result<Self, Error> {
        if !text.contains('(') && !text.eq_ignore_ascii_case("pattern_game") {
            return Self::named(text);
        }
        let mut sum = Sum::default();
        if text.contains('(') {
            let engine = &mut Engine::new();
            sum = Sum::unlisted(&engine.parse_position(text)?, &mut engine.store)?;
        }
        let found = match &sum.0[..] {
            [Part::Game(game)] if !game.is_negative => {
                PatternSweep::of(&*game.position, size).zip(Some(game.position.spell()))
            }
            _ => None,
        };
        let (sweep, text) = found.ok_or_else(|| {
            Error::new("a sweep takes a game's name, or one position of a pattern game")
                .with_help("its board lists the letters to use, as in `pattern_game(\"xo.\", \"xo>.x @all\", \"ox>.o @all\")`")
        })?;
        let PatternSweep { letters, out_of_play, symmetries, placer } = sweep?;
        if letters.len() < 2 {
            return Err(Error::new("a sweep needs two letters or more")
                .with_help("list them as the board, as in `\".#\"`"));
        }
        Ok(Self {
            name: "pattern_game",
            text,
            letters,
            symmetries,
            placer: Box::new(move |blank| of_members(placer(blank))),
            is_strip: false,
            out_of_play,
            has_diagonals: false,
        })
    }

    pub(super) fn named(name: &str) -> Result<Self, Error> {
        let plain = name.to_lowercase().replace('-', "_");
        Self::all().find(|game| game.name == plain).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|game| game.name).collect();
            if let Ok(game) = super::graphs::graph_game(name) {
                let error = format!("{} is played on graphs, not on boards of a size", game.name());
                return Error::new(error)
                    .with_help("give the graphs in graph6, as in `--graphs FILE`");
            }
            let help = match closest(name, names.iter().copied().chain(["octal"])) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!("the games are {}", names.join(", ")),
            };
            Error::new(format!("there is no sweep of `{name}`")).with_help(help)
        })
    }

    /// Whether the cells in play form exactly one region.
    pub(super) fn is_connected(&self, grid: &Grid<u64>, board: &Board) -> bool {
        let cells =
            grid.all.without(&self.out_of_play.map_or(0, |letter| grid.read(board, letter)));
        let around = |region: &u64| match self.has_diagonals {
            true => grid.surroundings(region),
            false => grid.neighbours(region),
        };
        let grown =
            |region: &u64| Some(region | around(region) & cells).filter(|next| next != region);
        std::iter::successors(cells.first().map(u64::only), grown).last() == Some(cells)
    }
}
