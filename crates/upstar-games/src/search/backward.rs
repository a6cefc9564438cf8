//! Backward analysis of an explicit game, in time linear in its arcs.
//!
//! A player loses where every move leads to a win for the opponent, and wins where some move leads
//! to a loss. Working back from the positions with no move settles all that can be forced in a
//! finite number of moves (Zermelo). From any other, best play goes on for ever: it is a draw.

use upstar_base::{Limits, Stop};
use upstar_value::{Fate, Player};

use crate::rules::graph::{Lists, Owner, filled, pace};

/// The other end of an arc. The two low bits mark the players who may not use the arc.
#[derive(Clone, Copy, Default)]
pub(crate) struct Predecessor(u32);

impl Predecessor {
    pub(crate) fn new(vertex: u32, owner: Owner) -> Self {
        Self(vertex << 2 | owner.map_or(0, |owner| owner.pick(2, 1)))
    }

    #[inline]
    pub(crate) fn vertex(self) -> usize {
        (self.0 >> 2) as usize
    }

    /// Whether the mover may use the arc. With no mover, owners do not count.
    #[inline]
    pub(crate) fn admits(self, mover: Option<Player>) -> bool {
        mover.is_none_or(|mover| self.0 & mover.pick(1, 2) == 0)
    }
}

/// The arcs out of each vertex, and those into it.
pub struct Arcs {
    pub(crate) out: Lists<Predecessor>,
    into: Lists<Predecessor>,
}

pub struct Fates {
    pub fates: Vec<Fate>,
    /// At a win, the move that wins soonest, so that following these ends the game. At any other
    /// vertex, the number of moves that are not known to lose.
    notes: Vec<u32>,
    /// How many moves are left if the winner hurries and the loser delays.
    lengths: Vec<u32>,
}

impl Fates {
    /// `None` for a draw.
    pub fn remoteness(&self, vertex: usize) -> Option<u32> {
        (self.fates[vertex] != Fate::Draw).then(|| self.lengths[vertex])
    }

    /// The move that wins soonest, if the vertex is a win. The vertex must have a move.
    pub(crate) fn winning_move(&self, vertex: usize) -> Option<usize> {
        (self.fates[vertex] == Fate::Win).then(|| self.notes[vertex] as usize)
    }
}

impl Arcs {
    pub fn new(
        vertices: usize,
        arcs: impl Iterator<Item = ([u32; 2], Owner)> + Clone,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let out = arcs.clone().map(|([tail, head], owner)| (tail, Predecessor::new(head, owner)));
        let into = arcs.map(|([tail, head], owner)| (head, Predecessor::new(tail, owner)));
        let out = Lists::new(vertices, out, limits)?;
        Ok(Self { out, into: Lists::new(vertices, into, limits)? })
    }

    /// The vertices from which no cycle can be reached, each after all that it leads to.
    pub(crate) fn finite_order(&self, limits: &Limits) -> Result<Vec<u32>, Stop> {
        let mut open = self.degrees(None, limits)?;
        let mut order: Vec<u32> =
            (0..).zip(&open).filter(|&(_, &n)| n == 0).map(|(v, _)| v).collect();
        let mut next = 0;
        while let Some(&head) = order.get(next) {
            pace(next, limits)?;
            next += 1;
            for tail in self.into[head as usize].iter().map(|link| link.vertex()) {
                open[tail] -= 1;
                if open[tail] == 0 {
                    order.push(tail as u32);
                }
            }
        }
        Ok(order)
    }

    /// The fates for each of `movers`: Left and Right, or a single `None` in an impartial game. A
    /// player with no move has the fate `at_end`, which is a win under misère play.
    pub fn fates(
        &self,
        movers: &[Option<Player>],
        at_end: Fate,
        limits: &Limits,
    ) -> Result<Vec<Fates>, Stop> {
        let (mut all, mut settled) = (Vec::new(), std::collections::VecDeque::new());
        for (turn, &mover) in movers.iter().enumerate() {
            let notes = self.degrees(mover, limits)?;
            let mut fates = filled(Fate::Draw, notes.len(), limits)?;
            for vertex in (0..notes.len()).filter(|&vertex| notes[vertex] == 0) {
                fates[vertex] = at_end;
                settled.push_back((vertex as u32, turn as u8));
            }
            all.push(Fates { lengths: filled(0, notes.len(), limits)?, fates, notes });
        }
        for count in 0.. {
            pace(count, limits)?;
            let Some((head, turn)) = settled.pop_front() else { break };
            let is_loss = all[usize::from(turn)].fates[head as usize] == Fate::Loss;
            // The queue has the vertices in the order of their lengths.
            let length = all[usize::from(turn)].lengths[head as usize] + 1;
            let before = movers.len() - 1 - usize::from(turn);
            let Fates { fates, notes, lengths } = &mut all[before];
            for link in self.into[head as usize].iter().filter(|link| link.admits(movers[before])) {
                let tail = link.vertex();
                if fates[tail] != Fate::Draw {
                    continue;
                }
                notes[tail] = if is_loss { head } else { notes[tail] - 1 };
                if is_loss || notes[tail] == 0 {
                    (fates[tail], lengths[tail]) = (is_loss.into(), length);
                    settled.push_back((tail as u32, before as u8));
                }
            }
        }
        Ok(all)
    }

    fn degrees(&self, mover: Option<Player>, limits: &Limits) -> Result<Vec<u32>, Stop> {
        let mut degrees = filled(0, self.out.vertices(), limits)?;
        for (vertex, degree) in degrees.iter_mut().enumerate() {
            pace(vertex, limits)?;
            *degree = self.out[vertex].iter().filter(|link| link.admits(mover)).count() as u32;
        }
        Ok(degrees)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const VERTICES: usize = 7;

    /// Each player's fate at each vertex, with the round in which iteration settles it.
    fn plain(arcs: &[([u32; 2], Owner)]) -> [[(Fate, usize); VERTICES]; 2] {
        (0..=2 * VERTICES).fold([[(Fate::Draw, 0); VERTICES]; 2], |last, round| {
            Player::BOTH.map(|player| {
                std::array::from_fn(|vertex| {
                    let own = arcs
                        .iter()
                        .filter(|arc| arc.0[0] == vertex as u32 && arc.1 != Some(!player));
                    match own.map(|arc| last[!player][arc.0[1] as usize].0).min() {
                        _ if last[player][vertex].0 != Fate::Draw => last[player][vertex],
                        Some(Fate::Draw) => (Fate::Draw, 0),
                        worst => ((worst == Some(Fate::Loss)).into(), round),
                    }
                })
            })
        })
    }

    proptest! {
            #![proptest_config(upstar_base::seeded(300))]

            #[test]
            fn fates_agree_with_iteration_and_moves_make_progress(
                arcs in prop::collection::vec(([0..VERTICES as u32, 0..VERTICES as u32], 0..4usize), 0..16),
                is_impartial: bool,
            ) {
                let owner = |index| Player::BOTH.get(index).copied().filter(|_| !is_impartial);
                let arcs: Vec<_> = arcs.into_iter().map(|(ends, index)| (ends, owner(index))).collect();
                let movers: &[_] = if is_impartial { &[None] } else { &Player::BOTH.map(Some) };
                let limits = Limits::new();
                let all = Arcs::new(VERTICES, arcs.iter().copied(), &limits)?.fates(movers, Fate::Loss, &limits)?;
                let expected = plain(&arcs);
                for (player, found) in Player::BOTH.into_iter().zip(all) {
                    for (vertex, (fate, round)) in expected[player].into_iter().enumerate() {
                        prop_assert_eq!(found.fates[vertex], fate);
    prop_assert_eq!(found.remoteness(vertex), (fate != Fate::Draw).then_some(round as u32));
                        if let Some(head) = found.winning_move(vertex) {
                            let ends = [vertex as u32, head as u32];
                            prop_assert!(arcs.iter().any(|arc| arc.0 == ends && arc.1 != Some(!player)));
                            prop_assert_eq!(expected[!player][head], (Fate::Loss, round - 1));
                        }
                    }
                }
            }
        }
}
