//! The games whose boards can be swept.

use upstar_base::closest;
use upstar_games::games::amazons::Amazons;
use upstar_games::games::clobber::{Clobber, Kind};
use upstar_games::games::cram::Cram;
use upstar_games::games::domineering::Domineering;
use upstar_games::games::fission::Fission;
use upstar_games::games::konane::Konane;
use upstar_games::games::nogo::NoGo;
use upstar_games::rules::{Board, Cells, Game, Grid, Layout};

use crate::lang::Error;
use crate::position::{Shared, on_one_table};

/// Gives the position on a board, if it is legal. All share one table of values.
pub(super) type Placer = Box<dyn Fn(&Board) -> Option<Shared> + Send + Sync>;

pub(super) struct GridGame {
    pub(super) name: &'static str,
    /// What a cell may hold. The first is a cell that is out of play.
    pub(super) letters: &'static str,
    /// Whether exchanging rows and columns keeps the value, and does not exchange the players.
    pub(super) transposes: bool,
    /// Whether cells that share only a corner are connected.
    pub(super) has_diagonals: bool,
    /// Starts from a board that has no cell in play.
    pub(super) placer: fn(&Board) -> Placer,
}

pub(super) const GAMES: &[GridGame] = &[
    GridGame {
        name: "domineering",
        letters: "#.",
        transposes: false,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Domineering::new(grid, board))),
    },
    GridGame {
        name: "cram",
        letters: "#.",
        transposes: true,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Cram::new(grid, board))),
    },
    GridGame {
        name: "clobber",
        letters: ".xo",
        transposes: true,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Clobber::new(grid, board, Kind::Board))),
    },
    GridGame {
        name: "cannibal_clobber",
        letters: ".xo",
        transposes: true,
        has_diagonals: false,
        placer: |blank| {
            placer(blank, |grid, board| Some(Clobber::new(grid, board, Kind::Cannibal)))
        },
    },
    GridGame {
        name: "nogo",
        letters: "#.xo",
        transposes: true,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| NoGo::new(grid, board, Layout::Square).ok()),
    },
    GridGame {
        name: "amazons",
        letters: "#.xo",
        transposes: true,
        has_diagonals: true,
        placer: |blank| placer(blank, |grid, board| Some(Amazons::new(grid, board))),
    },
    GridGame {
        name: "fission",
        letters: "#.x",
        transposes: false,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Fission::new(grid, board))),
    },
    GridGame {
        name: "konane",
        letters: "#.xo",
        transposes: true,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(Konane::new(grid, board))),
    },
];

fn placer<G: Game>(
    blank: &Board,
    read: impl Fn(Grid<u64>, &Board) -> Option<(G, G::Position)> + Send + Sync + 'static,
) -> Placer {
    let grid = Grid::new(blank);
    let (game, first) = read(grid.clone(), blank).expect("a blank board is legal");
    let place = on_one_table(game, first);
    Box::new(move |board| read(grid.clone(), board).map(|(_, position)| place(position)))
}

impl GridGame {
    pub(super) fn named(name: &str) -> Result<&'static Self, Error> {
        let plain = name.to_lowercase().replace('-', "_");
        GAMES.iter().find(|game| game.name == plain).ok_or_else(|| {
            let names: Vec<_> = GAMES.iter().map(|game| game.name).collect();
            if let Ok(game) = super::graphs::graph_game(name) {
                let error = Error::new(format!(
                    "{} is played on graphs, not on boards of a size",
                    game.name()
                ));
                return error.with_help("give the graphs in graph6, as in `--graphs FILE`");
            }
            let help = match closest(name, names.iter().copied().chain(["octal"])) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!("the games are {}", names.join(", ")),
            };
            Error::new(format!("there is no sweep of `{name}`")).with_help(help)
        })
    }

    pub(super) fn out_of_play(&self) -> char {
        self.letters.as_bytes()[0].into()
    }

    /// Whether the cells in play form exactly one region.
    pub(super) fn is_connected(&self, grid: &Grid<u64>, board: &Board) -> bool {
        let cells = grid.all.without(&grid.read(board, self.out_of_play()));
        let around = |region: &u64| match self.has_diagonals {
            true => grid.surroundings(region),
            false => grid.neighbours(region),
        };
        let grown = |region: &u64| Some(region | around(region) & cells).filter(|it| it != region);
        std::iter::successors(cells.first().map(u64::only), grown).last() == Some(cells)
    }
}
