//! The games whose boards can be swept.

use upstar_base::{Error, closest};
use upstar_games::catalogue::{self, Sweep};
use upstar_games::rules::{Board, Cells, Grid};

pub(super) struct GridGame {
    pub(super) name: &'static str,
    pub(super) sweep: &'static Sweep,
}

impl GridGame {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        catalogue::all()
            .filter_map(|game| Some(Self { name: game.name, sweep: game.sweep.as_ref()? }))
    }

    pub(super) fn named(name: &str) -> Result<Self, Error> {
        let plain = name.to_lowercase().replace('-', "_");
        Self::all().find(|game| game.name == plain).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|game| game.name).collect();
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
        self.sweep.letters.as_bytes()[0].into()
    }

    /// Whether the cells in play form exactly one region.
    pub(super) fn is_connected(&self, grid: &Grid<u64>, board: &Board) -> bool {
        let cells = grid.all.without(&grid.read(board, self.out_of_play()));
        let around = |region: &u64| match self.sweep.has_diagonals {
            true => grid.surroundings(region),
            false => grid.neighbours(region),
        };
        let grown =
            |region: &u64| Some(region | around(region) & cells).filter(|next| next != region);
        std::iter::successors(cells.first().map(u64::only), grown).last() == Some(cells)
    }
}
