//! Games in the notation of the books: numbers, ups, stars, tinies and the named loopy games.

use dashu_int::{IBig, UBig};
use upstar_loopy::{Infinitesimal, Node, short_of};
use upstar_value::{Compact, Dyadic, Player};

use super::Error;
use super::evaluate::{Scope, at};
use super::object::Object;
use super::syntax::tree::{Expr, Kind, UpsExpr, UptimalExpr};

/// The highest `n` in `^<n>` and `^[n]`, whose canonical forms are `n` levels deep.
const HIGHEST_POWER: usize = 100_000;

impl Scope<'_> {
    /// A game that is written out.
    #[inline(never)]
    pub(super) fn game(&mut self, kind: &Kind) -> Result<Object, Error> {
        match kind {
            Kind::Number(number) => {
                let store = &mut self.engine.store;
                Ok(Object::Value(store.number(number.clone())?).normalised(store))
            }
            Kind::Uptimal(uptimal) => self.uptimal(uptimal),
            Kind::Tiny { number, favoured, subscript } => self.tiny(number, *favoured, subscript),
            Kind::Form { .. } | Kind::Labelled { .. } => self.form(kind),
            Kind::Switch(left) => self.switch(left),
            Kind::Sided(sides) => self.sided(sides),
            Kind::Negation(expr) => self.negation(expr),
            Kind::Shared { parts, whole } => {
                self.statements(parts).and_then(|_| self.object(whole))
            }
            _ => unreachable!("it is no game"),
        }
    }

    fn uptimal(
        &mut self,
        UptimalExpr { number, ups, star }: &UptimalExpr,
    ) -> Result<Object, Error> {
        let store = &mut self.engine.store;
        let mut compact = Compact::from(number.clone().unwrap_or_default());
        compact.star = star.clone().unwrap_or_default();
        if let Some(UpsExpr::Multiple(count)) = ups {
            compact.ups = count.clone();
        }
        let (sign, power) = match ups {
            None | Some(UpsExpr::Multiple(_)) => {
                return Ok(Object::Value(store.compact(compact)?).normalised(store));
            }
            &Some(UpsExpr::Loopy(kind, favoured)) => {
                let (short, mut loopy) = (store.compact(compact)?, self.engine.loopy());
                let infinitesimal = loopy.infinitesimal(kind, favoured)?;
                return Object::of_sides(
                    loopy.add([infinitesimal; 2], [short.into(); 2])?,
                    self.engine,
                );
            }
            Some(UpsExpr::Power(sign, n)) => (*sign, store.up_power(power(n)?)?),
            Some(UpsExpr::PowerSum(sign, n)) => (*sign, store.up_power_sum(power(n)?)?),
        };
        let (power, rest) = (store.times(sign * IBig::ONE, power)?, store.compact(compact)?);
        Ok(Object::Value(store.add(power, rest)?))
    }

    /// A number plus `{0||0|-g}`, or less that if it favours Right.
    fn tiny(
        &mut self,
        number: &Option<Dyadic>,
        favoured: Player,
        subscript: &Expr,
    ) -> Result<Object, Error> {
        let (g, engine) = (self.object(subscript)?, &mut *self.engine);
        let g = g.sides(engine).map_err(at(subscript))?;
        let number = engine.store.number(number.clone().unwrap_or_default())?;
        let loopy = &mut engine.loopy();
        let tiny = match short_of(g) {
            Some(g) => [loopy.store.tiny(g)?.into(); 2],
            None => loopy.tiny(g)?,
        };
        let tiny = if favoured == Player::Right { loopy.negate(tiny)? } else { tiny };
        Object::of_sides(loopy.add(tiny, [number.into(); 2])?, engine)
    }

    /// The loopy game with this name, if there is one.
    pub(super) fn constant(&mut self, name: &str) -> Result<Option<Object>, Error> {
        let mut loopy = self.engine.loopy();
        let sides = match &*name.to_ascii_lowercase() {
            "on" => [Node::endless(Player::Left); 2],
            "off" => [Node::endless(Player::Right); 2],
            "dud" => Player::BOTH.map(Node::endless),
            "over" => [loopy.infinitesimal(Infinitesimal::Over, Player::Left)?; 2],
            "under" => [loopy.infinitesimal(Infinitesimal::Over, Player::Right)?; 2],
            "upon" => [loopy.infinitesimal(Infinitesimal::Upon, Player::Left)?; 2],
            _ => return Ok(None),
        };
        Object::of_sides(sides, self.engine).map(Some)
    }
}

fn power(n: &UBig) -> Result<usize, Error> {
    usize::try_from(n).ok().filter(|&n| n <= HIGHEST_POWER).ok_or_else(|| {
        Error::new("this power of up is too high")
            .with_help(format!("the highest is {HIGHEST_POWER}"))
    })
}
