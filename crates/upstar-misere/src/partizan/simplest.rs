//! Simplest forms, which are unique among all games (Siegel), among dicots (Dorbec, Renault, Siegel and Sopena) and among
//! dead-ending games (Larsson, Milley, Nowakowski, Renault and Santos).

use upstar_base::Stop;
use upstar_value::{Player, Store};

use super::{Literal, Literals, MisereUniverse};

/// With more games born by the day before, their sets are too many to go through.
const MOST_EARLIER: usize = 16;

impl Literals {
    /// The form must be in the universe.
    pub fn simplest(
        &mut self,
        form: Literal,
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<Literal, Stop> {
        if let Some(&known) = self.simplest.get(&(form, universe)) {
            return Ok(known);
        }
        let mut options = Player::BOTH.map(|player| self.options(form, player));
        for option in options.iter_mut().flatten() {
            *option = store.descend(|store| self.simplest(*option, universe, store))?;
        }
        let mut game = self.form(options, store)?;
        if self.are_equal([game, Literal::ZERO], universe, store)? {
            game = Literal::ZERO;
        }
        while let Some(simpler) = self.simpler(game, universe, store)? {
            game = simpler;
        }
        store.limits().remember(&mut self.simplest, (form, universe), game).map(|()| game)
    }

    /// The game after one step of simplification, if any is possible.
    fn simpler(
        &mut self,
        game: Literal,
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<Option<Literal>, Stop> {
        for player in Player::BOTH {
            for option in self.options(game, player) {
                let mut others = self.options(game, player);
                others.retain(|&other| other != option);
                // The game with some new options in the place of this one.
                let with = |literals: &mut Self, new: Vec<Literal>, store: &mut Store| {
                    let own = [others.clone(), new].concat();
                    literals.form_for(player, own, literals.options(game, !player), store)
                };
                if self.first_as_good(player, others.clone(), option, universe, store)?.is_some() {
                    return with(self, Vec::new(), store).map(Some);
                }
                let replies = self.options(option, !player).into_iter();
                let (ends, open): (Vec<_>, _) =
                    replies.partition(|&reply| self.is_end(reply, player));
                if let Some(reply) = self.first_as_good(!player, open, game, universe, store)? {
                    return with(self, self.options(reply, player), store).map(Some);
                }
                if self.first_as_good(!player, ends, game, universe, store)?.is_none() {
                    continue;
                }
                // An option that reverses through an end may be her only way to win beside some end. If it cannot go,
                // the option that reverses through the simplest of the worst ends takes its place.
                let mut stand_ins = vec![Vec::new()];
                for end in self.worst_ends(player, game, universe, store)? {
                    let own =
                        if universe == MisereUniverse::Dicot { vec![end] } else { Vec::new() };
                    stand_ins.push(vec![self.form_for(player, own, vec![end], store)?]);
                }
                for stand_in in stand_ins.into_iter().take_while(|stand_in| *stand_in != [option]) {
                    let other = with(self, stand_in, store)?;
                    if self.holds(universe, other)
                        && self.are_equal([other, game], universe, store)?
                    {
                        return Ok(Some(other));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The simplest forms of the games that are born by a day, unless they are too many.
    pub fn born_by(
        &mut self,
        day: usize,
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<Option<Vec<Literal>>, Stop> {
        let mut games = vec![Literal::ZERO];
        for _ in 0..day {
            if games.len() > MOST_EARLIER {
                return Ok(None);
            }
            // No option need dominate another.
            let mut sides = vec![Vec::new()];
            for &game in &games {
                for side in sides.clone() {
                    let [above, below] = Player::BOTH.map(|player| {
                        self.first_as_good(player, side.clone(), game, universe, store)
                    });
                    sides.extend(above?.or(below?).is_none().then(|| [side, vec![game]].concat()));
                }
            }
            for left in &sides {
                for right in &sides {
                    let form = self.form([left.clone(), right.clone()], store)?;
                    if self.holds(universe, form) {
                        games.push(self.simplest(form, universe, store)?);
                    }
                }
            }
            games.sort_unstable();
            games.dedup();
        }
        Ok(Some(games))
    }
}
