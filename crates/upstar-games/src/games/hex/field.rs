//! The geometry of a Hex board: chains, and how far each player is from connecting.

use smallvec::{SmallVec, smallvec};
use upstar_value::Player;

use crate::rules::{Board, Cells, Direction, Grid};

/// Distances take memory quadratic in the cells, so on a larger board they are all alike.
const MOST_MEASURED: usize = 1 << 10;

/// Left's stones and Right's.
pub(super) type Claims<C> = [C; 2];
/// A number for each cell.
pub(super) type Distances = SmallVec<[u16; 64]>;

pub(super) fn with<C: Cells>(stones: &Claims<C>, player: Player, cell: usize) -> Claims<C> {
    let mut stones = stones.clone();
    stones[player].insert(cell);
    stones
}

pub(super) struct Field<C> {
    pub(super) grid: Grid<C>,
    /// The two sides that each player must join.
    sides: [[C; 2]; 2],
}

impl<C: Cells> Field<C> {
    pub(super) fn new(board: &Board) -> Self {
        use Direction::{East, North, South, West};
        let grid = Grid::<C>::new(board);
        let side = |away| grid.all.without(&grid.step(&grid.all, away));
        Self { sides: [[South, North], [East, West]].map(|pair| pair.map(side)), grid }
    }

    #[inline]
    pub(super) fn empty(&self, [x, o]: &Claims<C>) -> C {
        self.grid.all.without(&x.or(o))
    }

    #[inline(always)]
    fn neighbours(&self, cells: &C) -> C {
        let step = |cells: &C, direction| self.grid.step(cells, direction);
        let (above, below) = (step(cells, Direction::North), step(cells, Direction::South));
        let east = step(&cells.or(&above), Direction::East);
        east.or(&step(&cells.or(&below), Direction::West)).or(&above).or(&below)
    }

    /// The stones that are joined to one in `seeds`.
    #[inline]
    fn chain(&self, seeds: &C, own: &C) -> C {
        let mut chain = seeds.and(own);
        loop {
            let grown = chain.or(&self.neighbours(&chain).and(own));
            if grown == chain {
                return chain;
            }
            chain = grown;
        }
    }

    /// The cells on which a stone would be joined to this side.
    #[inline]
    fn shore(&self, side: &C, own: &C) -> C {
        side.or(&self.neighbours(&self.chain(side, own)))
    }

    pub(super) fn connects(&self, own: &C, player: Player) -> bool {
        let [near, far] = &self.sides[player];
        self.chain(near, own).meets(far)
    }

    /// The empty cells on which one more stone connects.
    #[inline]
    pub(super) fn winning_cells(&self, own: &C, empty: &C, player: Player) -> C {
        let [near, far] = &self.sides[player];
        self.shore(near, own).and(&self.shore(far, own)).and(empty)
    }

    /// The sum of each cell's two-distances from the player's sides (van Rijswijck). The opponent
    /// will block the best way, so a cell is one further than its second nearest neighbour.
    pub(super) fn distances(&self, stones: &Claims<C>, player: Player) -> Distances {
        let (own, empty, cells) = (&stones[player], self.empty(stones), self.grid.all.end());
        if cells > MOST_MEASURED {
            return smallvec![0; cells];
        }
        let (links, far) = (self.links(own, &empty), (self.grid.rows + self.grid.columns) as u16);
        let mut distances: Distances = smallvec![2 * far; cells];
        for side in &self.sides[player] {
            let (mut layer, mut unseen) = (self.shore(side, own).and(&empty), empty.clone());
            let (mut once, mut twice) = (C::default(), C::default());
            for distance in 1..far {
                if layer.is_empty() {
                    break;
                }
                unseen = unseen.xor(&layer);
                for cell in layer.cells() {
                    distances[cell] -= far - distance;
                    twice = twice.or(&once.and(&links[cell]));
                    once = once.or(&links[cell]);
                }
                layer = twice.and(&unseen);
            }
        }
        distances
    }

    /// What each empty cell touches, itself or through a chain of stones.
    fn links(&self, own: &C, empty: &C) -> SmallVec<[C; 64]> {
        let mut links: SmallVec<[C; 64]> = smallvec![C::default(); self.grid.all.end()];
        empty.clone().cells().for_each(|cell| links[cell] = self.neighbours(&C::only(cell)));
        let mut rest = own.clone();
        while let Some(stone) = rest.first() {
            let chain = self.chain(&C::only(stone), own);
            let around = self.neighbours(&chain).and(empty);
            around.clone().cells().for_each(|cell| links[cell] = links[cell].or(&around));
            rest = rest.xor(&chain);
        }
        links
    }
}
