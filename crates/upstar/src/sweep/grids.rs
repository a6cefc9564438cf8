//! The boards of one size, up to the reflections and turns that keep their value.

use upstar_base::Error;
use upstar_games::rules::{Board, Grid};

use super::Shard;
use super::games::{GridGame, MemberPlacer};
use super::judge::Member;
use super::orbits::{HighCells, Orbits};

/// Merely to list this many boards takes minutes, and their values take days.
const MOST_BOARDS: u64 = 1 << 36;

/// The boards are numbered, and the least number among images of each other stands for them.
pub(super) struct Grids {
    pub(super) game: GridGame,
    pub(super) orbits: Orbits,
    /// All numbers are below this.
    pub(super) end: u64,
    pub(super) only_connected: bool,
    grid: Grid<u64>,
    blank: Board,
}

/// What one thread needs for one block of boards.
pub(super) struct GridBlock {
    high_cells: HighCells,
    /// Each position counts a reference to its rules, so threads that shared those would contend.
    place: MemberPlacer,
}

impl Grids {
    pub(super) fn new(game: GridGame, size: [usize; 2]) -> Result<Self, Error> {
        if game.is_strip && size[0] != 1 {
            let message = format!("{} is played on a strip, which has one row", game.name);
            let help = format!("give its length, as in 1x{}", size[0].max(size[1]));
            return Err(Error::new(message).with_help(help));
        }
        let (base, cells) = (game.letters.len() as u64, size[0].saturating_mul(size[1]));
        let most_cells = MOST_BOARDS.ilog(base) as usize;
        if !(1..=most_cells).contains(&cells) {
            let cause = if cells == 0 { "has no cells" } else { "has too many boards to sweep" };
            let help = format!("a sweep of {} takes from 1 to {most_cells} cells", game.name);
            return Err(Error::new(format!("{}x{} {cause}", size[0], size[1])).with_help(help));
        }
        let blank = Board::from_fn(size, |_, _| game.letters.as_bytes()[0].into())?;
        let grid = Grid::new(&blank);
        let orbits = Orbits::new(blank.clone(), &game.letters, game.symmetries);
        Ok(Self { game, orbits, end: base.pow(cells as u32), only_connected: false, grid, blank })
    }

    /// The block that holds this number.
    pub(super) fn block(&self, number: u64) -> GridBlock {
        GridBlock { high_cells: self.orbits.block(number), place: (self.game.placer)(&self.blank) }
    }

    /// The position with a number in a block, if it is a member.
    #[inline]
    pub(super) fn get(&self, number: u64, block: &mut GridBlock, shard: Shard) -> Option<Member> {
        let board =
            self.orbits.least(number, &mut block.high_cells).filter(|_| shard.holds(number))?;
        if self.only_connected && !self.game.is_connected(&self.grid, board) {
            return None;
        }
        (block.place)(board)
    }
}
