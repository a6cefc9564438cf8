//! Whether Left can go on moving in a difference. Between stoppers, `G >= H` says just that of `G - H`.

use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::Player;

use crate::{Loopy, Node};

/// A difference with a player to move. Left is taken to survive it until that is refuted.
struct Difference {
    pair: [Node; 2],
    mover: Player,
    is_lost: bool,
    /// The moves that have not been tried, the next last.
    moves: SmallVec<[[Node; 2]; 4]>,
    /// The turns that count on Left surviving this one.
    dependents: SmallVec<[u32; 4]>,
}

impl Loopy<'_> {
    /// Whether the first stopper is at least as good as the second for the player.
    #[inline]
    pub(crate) fn is_as_good(&mut self, player: Player, g: Node, h: Node) -> Result<bool, Stop> {
        self.survives(player.pick([g, h], [h, g]))
    }

    /// Whether Left, moving second in `g - h`, can see to it that she always has a move.
    #[inline]
    pub(crate) fn survives(&mut self, pair: [Node; 2]) -> Result<bool, Stop> {
        self.known(pair, Player::Right)?.map_or_else(|| self.search(pair), Ok)
    }

    #[inline]
    fn known(&mut self, pair @ [g, h]: [Node; 2], mover: Player) -> Result<Option<bool>, Stop> {
        Ok(match (g.short(), h.short(), mover) {
            (Some(g), Some(h), Player::Left) => Some(!self.store.at_most(g, h)?),
            (Some(g), Some(h), Player::Right) => Some(self.store.at_most(h, g)?),
            (.., Player::Right) if g == h => Some(true),
            _ if g == Node::endless(Player::Left) || h == Node::endless(Player::Right) => {
                Some(true)
            }
            _ => self.tables.survivals[self.drafts_in(pair)][mover].get(&pair).copied(),
        })
    }

    fn drafts_in(&self, [g, h]: [Node; 2]) -> usize {
        usize::from(self.is_draft(g) || self.is_draft(h))
    }

    fn turn(&mut self, pair @ [g, h]: [Node; 2], mover: Player) -> Result<Difference, Stop> {
        let mut moves = SmallVec::<[[Node; 2]; 8]>::new();
        if !self.avoids(g, h) {
            moves.extend(self.options(g, mover)?.into_iter().map(|option| [option, h]));
        }
        if !self.avoids(h, g) {
            moves.extend(self.options(h, !mover)?.into_iter().map(|option| [g, option]));
        }
        // A move that is known to settle the turn spares the rest. Others that are known can go.
        let mut unknown = SmallVec::<[[Node; 2]; 4]>::new();
        for option in moves {
            match self.known(option, !mover)? {
                Some(survives) if survives == (mover == Player::Left) => {
                    unknown = smallvec::smallvec![option];
                    break;
                }
                Some(_) => {}
                None => unknown.push(option),
            }
        }
        // A move in a short game comes last, since a large number has a long chain of them.
        unknown.sort_by_key(|&[left, right]| {
            if left == g { h.short().is_none() } else { right == h && g.short().is_none() }
        });
        self.store.spend(1 + unknown.len() as u64)?;
        Ok(Difference { pair, mover, is_lost: false, moves: unknown, dependents: SmallVec::new() })
    }

    /// Follows all of Right's moves, but only one of Left's until that is refuted (Liu and Smolka's
    /// local algorithm for a greatest fixed point).
    #[inline(never)]
    fn search(&mut self, root: [Node; 2]) -> Result<bool, Stop> {
        let mut turns = vec![self.turn(root, Player::Right)?];
        let mut numbers = HashMap::<_, _>::from([((root, Player::Right), 0u32)]);
        let (mut waiting, mut lost) = (vec![0u32], Vec::new());
        while let Some(number) = waiting.pop().filter(|_| !turns[0].is_lost) {
            let turn = &mut turns[number as usize];
            if turn.is_lost {
                continue;
            }
            let mover = turn.mover;
            let Some(option) = turn.moves.pop() else {
                lost.extend((mover == Player::Left).then_some(number));
                Self::spread(&mut lost, &mut turns, &mut waiting);
                continue;
            };
            waiting.extend((mover == Player::Right).then_some(number));
            let mut survives = self.known(option, !mover)?;
            if survives.is_none() {
                let next = *numbers.entry((option, !mover)).or_insert(turns.len() as u32);
                if next as usize == turns.len() {
                    self.store.limits().reserve(&mut turns, 1)?;
                    turns.push(self.turn(option, !mover)?);
                    waiting.push(next);
                }
                turns[next as usize].dependents.push(number);
                survives = Some(!turns[next as usize].is_lost);
            }
            if survives == Some(false) {
                mover.pick(&mut waiting, &mut lost).push(number);
                Self::spread(&mut lost, &mut turns, &mut waiting);
            }
        }
        // If the search broke off, the turns that are not refuted are not proved either.
        let survives = !turns[0].is_lost;
        for turn in turns.iter().filter(|turn| survives || turn.is_lost) {
            let drafts = self.drafts_in(turn.pair);
            let known = &mut self.tables.survivals[drafts][turn.mover];
            self.store.limits().remember(known, turn.pair, !turn.is_lost)?;
        }
        Ok(survives)
    }

    /// Where Right can move to a lost turn, that is lost too. Where Left counted on one, she must try again.
    fn spread(lost: &mut Vec<u32>, turns: &mut [Difference], waiting: &mut Vec<u32>) {
        while let Some(number) = lost.pop() {
            let turn = &mut turns[number as usize];
            if !std::mem::replace(&mut turn.is_lost, true) {
                turn.mover
                    .pick(&mut *lost, &mut *waiting)
                    .extend(std::mem::take(&mut turn.dependents));
            }
        }
    }
}
