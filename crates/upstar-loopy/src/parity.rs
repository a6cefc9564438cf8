//! Differences in which it matters where endless play goes on. They are parity games.

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::{Player, Store};

use crate::graph::{Equations, Link, Links};
use crate::{Loopy, Node};

/// A move in `g - h`.
#[derive(Clone, Copy)]
pub(crate) struct DifferenceMove {
    /// 0 for a move in `g`, and 1 for one in `h`.
    pub(crate) part: usize,
    /// Whether the same player made the move before it in the part that is watched.
    pub(crate) is_repeated: bool,
}

/// A vertex of the parity game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ParityVertex {
    pair: [Node; 2],
    mover: Player,
    /// That of the move which led here.
    priority: u8,
    /// Who moved last in the part that is watched.
    last: Option<Player>,
}

impl Loopy<'_> {
    /// For each pair, whether Left wins `g - h` moving second. A player with no move loses, and Left wins
    /// endless play if the highest priority that recurs is even.
    pub(crate) fn wins_parity(
        &mut self,
        pairs: &[[Node; 2]],
        watched: Option<usize>,
        priority: &dyn Fn(DifferenceMove) -> u8,
    ) -> Result<Vec<bool>, Stop> {
        let starts = pairs.iter().map(|&pair| ParityVertex {
            pair,
            mover: Player::Right,
            priority: 0,
            last: None,
        });
        let (graph, places) = Equations::explore(starts, |place, numbering| {
            let (mover, mut links) = (place.mover, Links::default());
            for (part, player) in [(0, mover), (1, !mover)] {
                let is_watched = watched == Some(part);
                let is_repeated = is_watched && place.last == Some(mover);
                let priority = priority(DifferenceMove { part, is_repeated });
                let last = if is_watched { Some(mover) } else { place.last };
                for option in self.options(place.pair[part], player)? {
                    let mut pair = place.pair;
                    pair[part] = option;
                    links[0].push(numbering.link(ParityVertex {
                        pair,
                        mover: !mover,
                        priority,
                        last,
                    }));
                }
            }
            // A player with no move goes round a loop for ever, whose priority loses.
            if links[0].is_empty() {
                links[0].push(numbering.link(ParityVertex { priority: mover.pick(1, 0), ..place }));
            }
            self.store.spend(links[0].len() as u64)?;
            Ok(links)
        })?;
        let game = ParityGame { tails: graph.tails(), graph, places };
        let mut winners = game.winners(vec![true; game.places.len()], self.store)?;
        winners.truncate(pairs.len());
        Ok(winners.into_iter().map(|winner| winner == Some(Player::Left)).collect())
    }
}

struct ParityGame {
    /// The first side of each vertex has all its moves.
    graph: Equations,
    tails: Vec<SmallVec<[u32; 4]>>,
    places: Vec<ParityVertex>,
}

impl ParityGame {
    /// Who wins from each place, when play must stay among those that are open (Zielonka's algorithm).
    fn winners(
        &self,
        mut is_open: Vec<bool>,
        store: &mut Store,
    ) -> Result<Vec<Option<Player>>, Stop> {
        let mut winners = vec![None; is_open.len()];
        loop {
            let open = Vec::from_iter((0..is_open.len()).filter(|&place| is_open[place]));
            let Some(highest) = open.iter().map(|&place| self.places[place].priority).max() else {
                return Ok(winners);
            };
            let (player, mut rest) = (Player::BOTH[usize::from(highest % 2)], is_open.clone());
            let goals = open.iter().filter(|&&place| self.places[place].priority == highest);
            self.attract(player, goals.copied().collect(), &mut rest, store)?;
            let inner = self.winners(rest, store)?;
            let lost =
                Vec::from_iter(open.iter().copied().filter(|&place| inner[place] == Some(!player)));
            let (winner, goals) = if lost.is_empty() { (player, open) } else { (!player, lost) };
            for place in self.attract(winner, goals, &mut is_open, store)? {
                winners[place] = Some(winner);
            }
        }
    }

    /// Closes and gives the open places from which the player can force play to one of the goals.
    fn attract(
        &self,
        player: Player,
        mut goals: Vec<usize>,
        is_open: &mut [bool],
        store: &mut Store,
    ) -> Result<Vec<usize>, Stop> {
        store.spend(is_open.len() as u64)?;
        let stays = |link: &&Link| link.inner().is_some_and(|head| is_open[head as usize]);
        let mut ways_out =
            Vec::from_iter(self.graph.0.iter().map(|links| links[0].iter().filter(stays).count()));
        goals.iter().for_each(|&goal| is_open[goal] = false);
        for next in 0.. {
            let Some(&goal) = goals.get(next) else { break };
            for tail in self.tails[goal].iter().map(|&tail| tail as usize) {
                if is_open[tail] {
                    ways_out[tail] -= 1;
                    is_open[tail] = self.places[tail].mover != player && ways_out[tail] > 0;
                    goals.extend((!is_open[tail]).then_some(tail));
                }
            }
        }
        Ok(goals)
    }
}
