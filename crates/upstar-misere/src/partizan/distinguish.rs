//! A game that tells two others apart, built along the proof that the test of the order is exact.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{Player, Store};

use super::order::Refutation;
use super::{Literal, Literals, MisereUniverse, StoredLiteral};
use crate::listing::by_rank;

struct Distinguisher<'a> {
    literals: &'a mut Literals,
    universe: MisereUniverse,
    known: HashMap<(Player, [Literal; 2]), Literal>,
}

impl Literals {
    /// A game of the universe beside which `g` and `h` have different outcomes, unless they are equal in it.
    pub fn distinguish(
        &mut self,
        [g, h]: [Literal; 2],
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<Option<Literal>, Stop> {
        if self.are_equal([g, h], universe, store)? {
            return Ok(None);
        }
        // A small game is easier to take in, and often serves.
        let games = self.born_by(2, universe, store)?.unwrap_or_default();
        let size = |game| {
            let StoredLiteral { height, options: [left, right], .. } = self.at(game);
            i64::from(*height) << 32 | (left.len() + right.len()) as i64
        };
        for test in by_rank(&games, size) {
            if self.tells_apart(test, [g, h], store)? {
                return Ok(Some(test));
            }
        }
        let pair = if self.is_at_least([g, h], universe, store)? { [h, g] } else { [g, h] };
        let test = self.build_test(pair, universe, store)?;
        assert!(self.tells_apart(test, pair, store)?, "play bears the construction out");
        Ok(Some(test))
    }

    fn tells_apart(
        &mut self,
        test: Literal,
        [g, h]: [Literal; 2],
        store: &mut Store,
    ) -> Result<bool, Stop> {
        for player in Player::BOTH {
            if self.wins([g, test], player, store)? != self.wins([h, test], player, store)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A game beside which Left, moving first, loses `g` but wins `h`, where `g >= h` fails.
    pub(super) fn build_test(
        &mut self,
        pair: [Literal; 2],
        universe: MisereUniverse,
        store: &mut Store,
    ) -> Result<Literal, Stop> {
        let mut distinguisher = Distinguisher { literals: self, universe, known: HashMap::new() };
        distinguisher.won_only_beside_second(Player::Left, pair, store)
    }
}

impl Distinguisher<'_> {
    /// A game beside which the player, moving first, loses `g` but wins `h`. For her `g` must not be as good as `h`.
    fn won_only_beside_second(
        &mut self,
        player: Player,
        pair @ [g, h]: [Literal; 2],
        store: &mut Store,
    ) -> Result<Literal, Stop> {
        if let Some(&known) = self.known.get(&(player, pair)) {
            return Ok(known);
        }
        let test = store.descend(|store| {
            match self.literals.shortfall(player, pair, self.universe, store)? {
                Some(Refutation::End(end)) => Ok(end),
                Some(Refutation::Option(option)) => self.link(player, [g, option], store),
                // Then it is her opponent who tells them apart by moving first. She moves to that test, and any move of hers in
                // `g` has its answer.
                None => {
                    let other = self.won_only_beside_second(!player, [h, g], store)?;
                    let mut answers =
                        self.literals.adjoints(self.literals.options(g, player), store)?;
                    answers.extend(answers.is_empty().then_some(Literal::ZERO));
                    self.literals.form_for(player, vec![other], answers, store)
                }
            }
        })?;
        let test = self.literals.simplest(test, self.universe, store)?;
        store.limits().remember(&mut self.known, (player, pair), test).map(|()| test)
    }

    /// A game beside which the player loses `g` moving first, and her opponent loses `h` moving first.
    fn link(
        &mut self,
        player: Player,
        [g, h]: [Literal; 2],
        store: &mut Store,
    ) -> Result<Literal, Stop> {
        let mut sides = [Vec::new(), Vec::new()];
        for (mover, [own, other]) in [(player, [g, h]), (!player, [h, g])] {
            for option in self.literals.options(own, mover) {
                sides[!mover].push(self.won_only_beside_second(mover, [option, other], store)?);
            }
            // A player with no move would win. So her opponent gets one, which loses beside `other`.
            if sides[!mover].is_empty() {
                let answer = self.literals.adjoints(vec![other], store)?;
                let losing = self.literals.form_for(mover, answer, vec![Literal::ZERO], store)?;
                sides[!mover].push(losing);
            }
        }
        self.literals.form(sides, store)
    }
}
