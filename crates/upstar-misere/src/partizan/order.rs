//! The order within a universe, by the test of Larsson, Nowakowski and Santos.

use upstar_base::Stop;
use upstar_value::{Player, Store};

use super::{Literal, Literals, MisereUniverse};
use crate::listing::followers;

/// Why `g` is not as good as `h` for a player.
pub(super) enum Refutation {
    /// She has no move in `h`, nor in this game, and so wins their sum. But she loses `g` beside it.
    End(Literal),
    /// She has this option in `h`, and nothing in `g` makes up for it.
    Option(Literal),
}

impl Literals {
    /// Whether `g >= h`. Both must be in the universe.
    pub fn is_at_least(
        &mut self,
        pair @ [g, h]: [Literal; 2],
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        if let Some(&known) = self.order.get(&(pair, universe)).or((g == h).then_some(&true)) {
            return Ok(known);
        }
        let holds = store.descend(|store| {
            Ok(self.shortfall(Player::Left, [g, h], universe, store)?.is_none()
                && self.shortfall(Player::Right, [h, g], universe, store)?.is_none())
        })?;
        store.limits().remember(&mut self.order, (pair, universe), holds).map(|()| holds)
    }

    pub fn are_equal(
        &mut self,
        [g, h]: [Literal; 2],
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        Ok(self.is_at_least([g, h], universe, store)?
            && self.is_at_least([h, g], universe, store)?)
    }

    /// The first of some games that is at least as good as `h` for the player.
    pub(super) fn first_as_good(
        &mut self,
        player: Player,
        games: Vec<Literal>,
        h: Literal,
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<Option<Literal>, Stop> {
        for g in games {
            if self.is_at_least(player.pick([g, h], [h, g]), universe, store)? {
                return Ok(Some(g));
            }
        }
        Ok(None)
    }

    /// One half of the test that `g` is at least as good as `h` for the player: the half about her own moves.
    pub(super) fn shortfall(
        &mut self,
        player: Player,
        [g, h]: [Literal; 2],
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<Option<Refutation>, Stop> {
        if self.is_end(h, player) {
            for end in self.worst_ends(player, g, universe, store)? {
                if !self.wins([g, end], player, store)? {
                    return Ok(Some(Refutation::End(end)));
                }
            }
        }
        for option in self.options(h, player) {
            let own = self.options(g, player);
            if self.first_as_good(player, own, option, universe, store)?.is_some() {
                continue;
            }
            let replies = self.options(option, !player);
            if self.first_as_good(!player, replies, g, universe, store)?.is_none() {
                return Ok(Some(Refutation::Option(option)));
            }
        }
        Ok(None)
    }

    /// Games of the universe in which the player has no move. If she wins `g` beside these, she does beside any such.
    pub(super) fn worst_ends(
        &mut self,
        player: Player,
        g: Literal,
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<Vec<Literal>, Stop> {
        let mut ends = vec![Literal::ZERO];
        match universe {
            _ if self.is_end(g, player) => {}
            MisereUniverse::Dicot => {}
            MisereUniverse::All => {
                let answers = self.adjoints(self.options(g, player), store)?;
                ends.push(self.form_for(player, Vec::new(), answers, store)?);
            }
            // These are the perfect murders, in which the opponent may wait for a time or end the game at once.
            MisereUniverse::DeadEnding => {
                for last in 0..self.at(g).height as usize {
                    let others = vec![Literal::ZERO, ends[last]];
                    ends.push(self.form_for(player, Vec::new(), others, store)?);
                }
            }
        }
        Ok(ends)
    }

    /// For each game, a dicot beside which the second player wins it (Siegel's *adjoint*).
    pub(super) fn adjoints(
        &mut self,
        games: Vec<Literal>,
        store: &mut Store,
    ) -> Result<Vec<Literal>, Stop> {
        let mut adjoints = hashbrown::HashMap::new();
        for form in self.followers(&games, store)? {
            let options = Player::BOTH.map(|player| match &self.at(form).options[!player][..] {
                [] => vec![Literal::ZERO],
                options => options.iter().map(|option| adjoints[option]).collect(),
            });
            adjoints.insert(form, self.form(options, store)?);
        }
        Ok(games.iter().map(|game| adjoints[game]).collect())
    }

    /// The games and all that follow from them, each after its options.
    pub(super) fn followers(
        &self,
        games: &[Literal],
        store: &mut Store,
    ) -> Result<Vec<Literal>, Stop> {
        followers(games.to_vec(), |form| self.at(form).options.iter().flatten(), store)
    }
}
