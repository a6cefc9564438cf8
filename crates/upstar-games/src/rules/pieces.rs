//! Positions in which each cell is empty, holds a player's piece, or is blocked.

use upstar_search::{KeyWords, Keyed};
use upstar_value::Player;

use super::{Board, Cells, Grid, Symmetry};

/// A cell in none of the sets is blocked, so a part of a position is a position.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pieces<C> {
    pub(crate) empty: C,
    pub(crate) left: C,
    pub(crate) right: C,
}

impl<C> From<[C; 3]> for Pieces<C> {
    #[inline(always)]
    fn from([empty, left, right]: [C; 3]) -> Self {
        Self { empty, left, right }
    }
}

impl<C: Cells> Keyed for Pieces<C> {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        [&self.empty, &self.left, &self.right].write(key);
    }
}

impl<C: Cells> Pieces<C> {
    /// The letters of Left's and Right's pieces in most games.
    pub(crate) const LETTERS: [char; 2] = ['x', 'o'];

    pub(crate) fn read(grid: &Grid<C>, board: &Board, [left, right]: [char; 2]) -> Self {
        ['.', left, right].map(|letter| grid.read(board, letter)).into()
    }

    pub(crate) fn write(&self, grid: &Grid<C>, [left, right]: [char; 2]) -> Board {
        grid.write(&[(&self.empty, '.'), (&self.left, left), (&self.right, right)], '#')
    }

    /// The position with the player's `own` pieces and the opponent's.
    #[inline(always)]
    pub(crate) fn seen_by(player: Player, empty: C, own: C, other: C) -> Self {
        match player {
            Player::Left => Self { empty, left: own, right: other },
            Player::Right => Self { empty, left: other, right: own },
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, player: Player) -> &C {
        player.pick(&self.left, &self.right)
    }

    #[inline(always)]
    pub(crate) fn of_mut(&mut self, player: Player) -> &mut C {
        player.pick(&mut self.left, &mut self.right)
    }

    #[inline(always)]
    pub(crate) fn both(&self) -> C {
        self.left.or(&self.right)
    }

    /// The cells that are not blocked.
    #[inline(always)]
    pub(crate) fn open(&self) -> C {
        self.both().or(&self.empty)
    }

    /// The player who alone has pieces.
    #[inline(always)]
    pub(crate) fn owner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&owner| self.of(!owner).is_empty())
    }

    #[inline(always)]
    pub(crate) fn map(&self, change: impl Fn(&C) -> C) -> Self {
        Self { empty: change(&self.empty), left: change(&self.left), right: change(&self.right) }
    }

    #[inline(always)]
    pub(crate) fn within(&self, region: &C) -> Self {
        self.map(|layer| layer.and(region))
    }

    /// The position with all pieces given to Left.
    #[inline(always)]
    pub(crate) fn colourless(self) -> Self {
        Self { left: self.both(), right: C::default(), empty: self.empty }
    }

    /// The position after one of the player's pieces has gone to an empty cell.
    #[inline(always)]
    pub(crate) fn moved(&self, player: Player, from: usize, to: usize) -> Self {
        let ends = C::only(from).or(&C::only(to));
        Self::seen_by(
            player,
            self.empty.xor(&ends),
            self.of(player).xor(&ends),
            self.of(!player).clone(),
        )
    }

    /// The cell that a piece of the player has left, and the one that it has come to.
    pub(crate) fn journey(&self, after: &Self, player: Player) -> [Option<usize>; 2] {
        let (before, after) = (self.of(player), after.of(player));
        [before.without(after).first(), after.without(before).first()]
    }

    /// The least images of the position and of its negative, where all directions are alike.
    #[inline(always)]
    pub(crate) fn least_images(self, grid: &Grid<C>) -> [Self; 2] {
        grid.least_images([self.empty, self.left, self.right]).map(Self::from)
    }

    #[inline(always)]
    pub(crate) fn symmetry(self, grid: &Grid<C>) -> Symmetry<Self> {
        let [same, negative] = self.least_images(grid);
        Symmetry::least(same, negative)
    }

    /// How many more empty cells the player would reach first than the opponent, by a few steps
    /// of a king. Those next to a piece count half as much again.
    #[inline]
    pub(crate) fn territory(&self, grid: &Grid<C>, player: Player) -> i32 {
        let mut fronts = [self.of(player).clone(), self.of(!player).clone()];
        let (mut unclaimed, mut lead) = (self.empty.clone(), 0);
        for weight in [3, 2, 2, 2, 2, 2] {
            fronts = fronts.map(|front| grid.surroundings(&front).and(&unclaimed));
            lead += weight * (fronts[0].len() as i32 - fronts[1].len() as i32);
            unclaimed = unclaimed.without(&fronts[0].or(&fronts[1]));
            if unclaimed.is_empty() {
                break;
            }
        }
        lead
    }

    /// The number of empty cells, negative for Right, if one player has all the pieces and they
    /// are seen to visit every such cell once by steps of a king. Each piece goes where the fewest
    /// ways lead on (Warnsdorff's rule), which may miss a tour.
    pub(crate) fn toured_territory(&self, grid: &Grid<C>) -> Option<i64> {
        let (owner, mut visited) = (self.owner()?, C::default());
        for mut cell in self.of(owner).clone().cells() {
            loop {
                let ways = |cell| {
                    let beside = grid
                        .axes
                        .iter()
                        .flat_map(move |axis| [axis.next(cell, true), axis.next(cell, false)]);
                    beside.flatten().filter(|&to| self.empty.contains(to) && !visited.contains(to))
                };
                let Some(next) = ways(cell).min_by_key(|&next| ways(next).count()) else { break };
                visited.insert(next);
                cell = next;
            }
        }
        (visited == self.empty).then(|| visited.len() as i64 * owner.pick(1, -1))
    }
}
