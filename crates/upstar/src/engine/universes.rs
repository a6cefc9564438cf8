//! Positions under misère play, compared within a universe.

use std::cmp::Ordering;

use hashbrown::HashMap;
use upstar_base::sort::sort_by_key;
use upstar_base::{Error, Stop};
use upstar_games::rules::reason::brief;
use upstar_games::{LiteralGame, Position};
use upstar_misere::{Literal, Literals, MisereUniverse};
use upstar_value::{Player, Store};

use super::{Arena, Engine, State, Sum};

/// Partizan misère play. Games are equal in a universe if they have the same outcome beside each of its members,
/// and a position that lies outside it is refused.
///
/// ```
/// use upstar::{Engine, MisereUniverse::*, games};
///
/// let (mut engine, zero, two_stars) = (Engine::new(), games::nim([0u8]), games::nim([1u8, 1]));
/// assert!(engine.is_misere_at_least(&two_stars, &zero, Dicot)? && engine.is_in_universe(&two_stars, Dicot)?);
/// let simplest = engine.simplest_form(&two_stars, Dicot)?;
/// assert_eq!(engine.spell(&simplest)?, "literal(\"0\")");
/// let test = engine.distinguish_in(&two_stars, &zero, All)?.unwrap();
/// assert_ne!(engine.misere_outcome(&(&two_stars + &test))?, engine.misere_outcome(&test)?);
/// assert_eq!(engine.forms_born_by(2, Dicot)?.len(), 9);
/// # Ok::<(), upstar::Error>(())
/// ```
impl Engine {
    /// Whether `g >= h`.
    pub fn is_misere_at_least(
        &mut self,
        g: &Position,
        h: &Position,
        universe: MisereUniverse,
    ) -> Result<bool, Error> {
        self.ask(|engine| {
            let pair = [engine.literal_in(g, universe)?, engine.literal_in(h, universe)?];
            Ok(engine.literals.is_at_least(pair, universe, &mut engine.store)?)
        })
    }

    /// The simplest game that is equal to this one, as a literal form.
    pub fn simplest_form(
        &mut self,
        position: &Position,
        universe: MisereUniverse,
    ) -> Result<Position, Error> {
        self.ask(|engine| {
            let form = engine.literal_in(position, universe)?;
            let simplest = engine.literals.simplest(form, universe, &mut engine.store)?;
            Ok(engine.literal_position(simplest, Some(universe))?)
        })
    }

    /// A game of the universe beside which `g` and `h` have different outcomes, unless they are equal. That is checked by play.
    pub fn distinguish_in(
        &mut self,
        g: &Position,
        h: &Position,
        universe: MisereUniverse,
    ) -> Result<Option<Position>, Error> {
        self.ask(|engine| {
            let pair = [engine.literal_in(g, universe)?, engine.literal_in(h, universe)?];
            let test = engine.literals.distinguish(pair, universe, &mut engine.store)?;
            Ok(test.map(|test| engine.literal_position(test, None)).transpose()?)
        })
    }

    /// Whether a position is a member.
    pub fn is_in_universe(
        &mut self,
        position: &Position,
        universe: MisereUniverse,
    ) -> Result<bool, Error> {
        self.ask(|engine| {
            engine.literal(position).map(|form| engine.literals.holds(universe, form))
        })
    }

    /// The simplest forms of the games born by a day: up to day 3 among dicots, and otherwise up to day 2.
    pub fn forms_born_by(
        &mut self,
        day: usize,
        universe: MisereUniverse,
    ) -> Result<Vec<Position>, Error> {
        self.ask(|engine| {
            let Engine { literals, store, .. } = engine;
            let Some(forms) = literals.born_by(day, universe, store)? else {
                return Err(Error::new("there are too many games to count")
                    .with_help("the last day is 3 among dicots, and otherwise 2"));
            };
            let forms = forms.into_iter().map(|form| literals.export(form, store));
            let mut forms = forms.collect::<Result<Vec<_>, _>>()?;
            sort_by_key(&mut forms, |form| (form.root(), form.text(form.root())));
            Ok(forms.into_iter().map(|form| LiteralGame::position(form, Some(universe))).collect())
        })
    }

    /// How two simplest forms of one universe compare in it.
    pub(crate) fn misere_order(
        &mut self,
        g: &Position,
        h: &Position,
    ) -> Result<Option<Ordering>, Error> {
        let universe =
            universe_of(g).filter(|&own| universe_of(h) == Some(own)).ok_or_else(other_universe)?;
        let is_above = self.is_misere_at_least(g, h, universe)?;
        let is_below = self.is_misere_at_least(h, g, universe)?;
        Ok((is_above || is_below).then(|| is_above.cmp(&is_below)))
    }

    pub(crate) fn literal_position(
        &mut self,
        form: Literal,
        universe: Option<MisereUniverse>,
    ) -> Result<Position, Stop> {
        Ok(LiteralGame::position(self.literals.export(form, &mut self.store)?, universe))
    }

    fn literal(&mut self, position: &Position) -> Result<Literal, Error> {
        let sum = self.parts(position)?.for_misere()?;
        if !sum.is_short() {
            return Err(Error::new(
                "this position has no literal form, since it has cycles or does not end with the last move",
            ));
        }
        let mut total = Literal::ZERO;
        for part in &sum.0 {
            let form = Sum::from(part.clone()).literal(&mut self.literals, &mut self.store)?;
            total = self.literals.add(total, form, &mut self.store)?;
        }
        Ok(total)
    }

    fn literal_in(
        &mut self,
        position: &Position,
        universe: MisereUniverse,
    ) -> Result<Literal, Error> {
        let form = self.literal(position)?;
        let Some((follower, player)) = self.literals.outsider(universe, form) else {
            return Ok(form);
        };
        let (follower, other) = (self.literals.export(follower, &mut self.store)?, !player);
        let fault = match universe {
            MisereUniverse::Dicot => format!("{other} can move but {player} cannot"),
            _ => format!("{player} has no move, but may get one after a move of {other}'s"),
        };
        let text = brief(follower.text(follower.root()));
        let name = brief(self.spell(position)?);
        Err(Error::new(format!("{name} is not {universe}: in its follower {text}, {fault}"))
            .with_help("every game is in the universe `\"all\"`")
            .undefined())
    }
}

/// The universe in which a position was made as a simplest form, if it was.
pub(crate) fn universe_of(position: &Position) -> Option<MisereUniverse> {
    LiteralGame::of(position)?.universe
}

pub(crate) fn other_universe() -> Error {
    Error::new("a simplest form can only be compared with another of its universe")
        .with_help("name the universe, as in `misere_geq(g, h, \"dicot\")`, or take the `canonical_form` for normal play")
}

impl Sum {
    /// The whole tree of a short sum, in which a value moves as its canonical form.
    pub(crate) fn literal(
        &self,
        literals: &mut Literals,
        store: &mut Store,
    ) -> Result<Literal, Stop> {
        fn of(
            state: State,
            arena: Arena,
            known: &mut HashMap<State, Literal>,
            literals: &mut Literals,
            store: &mut Store,
        ) -> Result<Literal, Stop> {
            if let Some(&form) = known.get(&state) {
                return Ok(form);
            }
            let mut options = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for option in arena.options(&state, Some(player), store)? {
                    options[player]
                        .push(store.descend(|store| of(option, arena, known, literals, store))?);
                }
            }
            let form = literals.form(options, store)?;
            store.limits().remember(known, state, form).map(|()| form)
        }
        of(Arena(&self.0).start()?, Arena(&self.0), &mut HashMap::new(), literals, store)
    }
}
