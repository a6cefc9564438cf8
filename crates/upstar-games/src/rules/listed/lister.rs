//! Asking rules that are written in another language for options, as they are needed.

use hashbrown::{HashMap, HashSet};
use upstar_base::{Error, Limits, Options};
use upstar_value::Player;

use super::ListedGame;

/// Gives the options of positions, which it numbers as it meets them. It serves one question, and
/// must look at the limits itself.
pub trait MoveSource {
    /// Appends the player's next options, of which about `most` are wanted, and says whether they
    /// were the last. In an impartial game only Left's are asked for.
    fn next_options(
        &mut self,
        position: u32,
        player: Player,
        most: usize,
        options: &mut Options,
    ) -> Result<bool, Error>;

    /// Called for each look at options that are listed already.
    fn step(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn limits(&self) -> &Limits;
}

/// Fills a game's list from its rules, for one question. It holds no lock while it calls them, so
/// they may ask about the same game, and so may other threads. After an error it must be dropped.
pub struct Lister<'a> {
    pub game: &'a ListedGame,
    source: &'a mut dyn MoveSource,
    /// The options so far, where the source has more.
    unfinished: HashMap<(u32, Player), Options>,
    /// How many batches of options have been asked for.
    pub batches: u64,
    /// Whether a listing, finished or not, has come upon a cycle.
    pub has_met_cycle: bool,
}

/// A position on the line of play that is being listed.
struct ListingFrame {
    position: u32,
    /// The parts of its options that were not closed or were loopy, the first last.
    waiting: Vec<u32>,
    is_loopy: bool,
}

impl<'a> Lister<'a> {
    /// So many options are asked for at once, where all are needed.
    const BATCH: usize = 1 << 12;

    pub fn new(game: &'a ListedGame, source: &'a mut dyn MoveSource) -> Self {
        Self { game, source, unfinished: HashMap::new(), batches: 0, has_met_cycle: false }
    }

    /// Sets `options` to those of the player's that are known, after asking for more if they take fewer
    /// than `most` words. It says whether they are all.
    pub fn some_options(
        &mut self,
        (position, player): (u32, Player),
        most: usize,
        options: &mut Options,
    ) -> Result<bool, Error> {
        let key = (position, if self.game.is_impartial() { Player::Left } else { player });
        self.source.step()?;
        let known = self.unfinished.get(&key).map_or(0, |options| options.0.len());
        let is_all =
            self.has_side(position, player) || known < most && self.ask(key, most - known)?;
        options.0.clear();
        match is_all {
            true => options.0.extend(self.game.list().side(position, player).expect("it is full")),
            false => options.0.extend(self.unfinished.get(&key).iter().flat_map(|some| &some.0)),
        }
        Ok(is_all)
    }

    fn has_side(&self, position: u32, player: Player) -> bool {
        self.game.list().side(position, player).is_some()
    }

    /// Asks for a batch of options, and says whether all are in the list now.
    fn ask(&mut self, key @ (position, player): (u32, Player), most: usize) -> Result<bool, Error> {
        self.batches += 1;
        let mut options = self.unfinished.remove(&key).unwrap_or_default();
        let is_all = self.source.next_options(position, player, most, &mut options)?;
        if is_all {
            self.game.list_mut().fill(position, player, &options, self.source.limits())?;
        } else {
            self.unfinished.insert(key, options);
        }
        Ok(is_all)
    }

    /// Lists both players' options of a position, unless the count of batches reaches `end` first.
    pub fn list_options(&mut self, position: u32, end: u64) -> Result<bool, Error> {
        let players = self.game.list().players();
        for &player in players {
            while !self.has_side(position, player) {
                if self.batches >= end {
                    return Ok(false);
                }
                self.ask((position, player), Self::BATCH)?;
            }
        }
        Ok(true)
    }

    /// Closes a position, unless that takes more than so many batches.
    pub fn list_followers(&mut self, start: u32, batches: u64) -> Result<bool, Error> {
        let end = self.batches.saturating_add(batches);
        // The line is not on the call stack, so it may be deep. A loopy position is not closed until
        // the whole cycle is listed, so it stays `open` like those of the line.
        let (mut line, mut open) = (Vec::<ListingFrame>::new(), HashSet::new());
        let mut next = Some(start);
        loop {
            let is_loopy = match next {
                Some(position) if self.game.is_closed(&[position]) => {
                    self.game.list().entry(position).is_loopy
                }
                Some(position) if !open.insert(position) => true,
                Some(position) => {
                    if !self.list_options(position, end)? {
                        return Ok(false);
                    }
                    let frame = self.frame(position);
                    self.has_met_cycle =
                        self.has_met_cycle || frame.waiting.iter().any(|part| open.contains(part));
                    line.push(frame);
                    false
                }
                None => {
                    let ListingFrame { position, is_loopy, .. } = line.pop().expect("it is done");
                    if !is_loopy {
                        self.game.list_mut().close(position);
                        open.remove(&position);
                    }
                    is_loopy
                }
            };
            let Some(frame) = line.last_mut() else { break };
            frame.is_loopy |= is_loopy;
            next = frame.waiting.pop();
        }
        self.close_loopy(open);
        Ok(true)
    }

    fn frame(&self, position: u32) -> ListingFrame {
        let (list, mut waiting) = (self.game.list(), Vec::new());
        let is_short = |part| list.entry(part).is_closed && !list.entry(part).is_loopy;
        list.options(position)
            .flatten()
            .filter(|&&part| !is_short(part))
            .for_each(|&part| waiting.push(part));
        waiting.reverse();
        ListingFrame { position, waiting, is_loopy: false }
    }

    /// If any of these positions reaches a mark, all are taken to.
    fn close_loopy(&self, positions: HashSet<u32>) {
        let list = &mut *self.game.list_mut();
        let parts = positions.iter().flat_map(|&position| list.options(position).flatten());
        let is_marked = parts.chain(&positions).any(|&part| list.entry(part).is_marked);
        for position in positions {
            let entry = list.entry_mut(position);
            (entry.is_closed, entry.is_loopy, entry.is_marked) = (true, true, is_marked);
        }
    }
}
