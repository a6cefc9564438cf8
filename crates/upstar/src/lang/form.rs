//! Games in braces, whose options may be loopy, and may be the game itself or one with a label.

use std::cmp::Ordering;

use upstar_base::deeper;
use upstar_games::{FormGame, Position};
use upstar_loopy::{TypedOption, short_of};
use upstar_value::{Player, Value};

use super::Error;
use super::evaluate::{Scope, at};
use super::object::Object;
use super::syntax::tree::{Expr, Kind};
use crate::engine::Engine;

/// The forms within one outermost pair of braces that are not known to be short.
///
/// They are numbered, so that they can be each other's options, and are solved together once the
/// outermost is read. A form with no label and only short options gets no number, and is a value at once.
#[derive(Default)]
struct TypedForms<'e> {
    /// Left's and Right's options in each form.
    options: Vec<[Vec<TypedGame>; 2]>,
    /// The labels of the forms that are being read, the innermost last.
    open: Vec<(&'e str, u32)>,
    /// Those of finished forms, which hold until no labelled form is open.
    closed: hashbrown::HashMap<&'e str, u32>,
}

enum TypedGame {
    Short(Value),
    Loopy(Position),
    Form(u32),
}

impl TypedForms<'_> {
    /// The number that is in `own`, or else a new one, which is put there.
    fn number(&mut self, own: &mut Option<u32>) -> u32 {
        *own.get_or_insert_with(|| {
            self.options.push(Default::default());
            self.options.len() as u32 - 1
        })
    }

    fn labelled(&self, name: &str) -> Option<u32> {
        let open = self.open.iter().rfind(|(label, _)| *label == name);
        open.map(|(_, number)| number).or_else(|| self.closed.get(name)).copied()
    }
}

impl Scope<'_> {
    /// The game of a [`Kind::Form`] or a [`Kind::Labelled`].
    pub(super) fn form(&mut self, kind: &Kind) -> Result<Object, Error> {
        let mut forms = TypedForms::default();
        let root = self.typed_form(kind, &mut forms)?;
        forms.object(root, self.engine)
    }

    fn typed_form<'e>(
        &mut self,
        kind: &'e Kind,
        forms: &mut TypedForms<'e>,
    ) -> Result<TypedGame, Error> {
        let (mut own, mut kind) = (None, kind);
        if let Kind::Labelled { label, form } = kind {
            let number = forms.number(&mut own);
            forms.open.push((label, number));
            kind = &form.kind;
        }
        let is_labelled = own.is_some();
        let Kind::Form { left, right } = kind else { unreachable!("only a form has a label") };
        let (mut short, mut others) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for (player, exprs) in Player::BOTH.into_iter().zip([left, right]) {
            let mut add = |game| match game {
                TypedGame::Short(value) => short[player].push(value),
                other => others[player].push(other),
            };
            for expr in exprs {
                match &expr.kind {
                    Kind::Form { .. } | Kind::Labelled { .. } => {
                        add(deeper(|| self.typed_form(&expr.kind, forms)).map_err(at(expr))?)
                    }
                    Kind::Name(name) => match forms.labelled(name) {
                        Some(number) => add(TypedGame::Form(number)),
                        None if name == "pass" && self.environment.get(name).is_none() => {
                            add(TypedGame::Form(forms.number(&mut own)))
                        }
                        None => self.each_game(expr, &mut add)?,
                    },
                    _ => self.each_game(expr, &mut add)?,
                }
            }
        }
        if is_labelled {
            forms.closed.extend(forms.open.pop());
            if forms.open.is_empty() {
                forms.closed.clear();
            }
        } else if others.iter().all(Vec::is_empty) {
            return Ok(TypedGame::Short(self.engine.store.form(&short[0], &short[1])?));
        }
        let number = forms.number(&mut own);
        forms.options[number as usize] = Player::BOTH.map(|player| {
            short[player].drain(..).map(TypedGame::Short).chain(others[player].drain(..)).collect()
        });
        Ok(TypedGame::Form(number))
    }

    /// Visits the game of an expression, or each game in a list.
    fn each_game(&mut self, expr: &Expr, visit: &mut dyn FnMut(TypedGame)) -> Result<(), Error> {
        let visited = self.object(expr)?.each_leaf(&mut |leaf| {
            self.engine.store.step()?;
            TypedGame::of(leaf, self.engine).map(&mut *visit)
        });
        visited.map_err(at(expr))
    }

    /// The game in which Left moves to these games, and Right to their negatives.
    pub(super) fn switch(&mut self, exprs: &[Expr]) -> Result<Object, Error> {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        exprs.iter().try_for_each(|expr| self.each_game(expr, &mut |game| left.push(game)))?;
        for game in &left {
            right.push(match game {
                &TypedGame::Short(value) => TypedGame::Short(self.engine.store.negate(value)?),
                TypedGame::Loopy(position) => TypedGame::Loopy(-position),
                TypedGame::Form(_) => unreachable!("an expression has no open label"),
            });
        }
        TypedForms::lone([left, right], self.engine)
    }

    /// The game with the onside of the first and the offside of the second.
    pub(super) fn sided(&mut self, [onside, offside]: &[Expr; 2]) -> Result<Object, Error> {
        let (s, t) = (self.object(onside)?, self.object(offside)?);
        let [high, _] = s.sides(self.engine).map_err(at(onside))?;
        let [_, low] = t.sides(self.engine).map_err(at(offside))?;
        if !self.engine.loopy().compare([high; 2], [low; 2])?.is_some_and(Ordering::is_ge) {
            return Err(Error::new("no game has these sides")
                .with_help("the onside comes first, and is at least the offside, as in `1 & 0`"));
        }
        Object::of_sides([high, low], self.engine)
    }
}

/// The game with these options for Left and for Right, which may be loopy.
#[doc(hidden)]
pub fn form(options: &[Vec<Position>; 2], engine: &mut Engine) -> Result<Position, Error> {
    engine.ask(|engine| {
        let mut games = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for option in &options[player] {
                games[player].push(TypedGame::of(&Object::Position(option.clone()), engine)?);
            }
        }
        TypedForms::lone(games, engine)?.to_position(&mut engine.store)
    })
}

impl TypedGame {
    fn of(object: &Object, engine: &mut Engine) -> Result<Self, Error> {
        Ok(match object {
            Object::Position(position) if engine.summands(position)?.may_loop() => {
                Self::Loopy(position.clone())
            }
            _ => Self::Short(object.value(engine)?),
        })
    }
}

impl TypedForms<'_> {
    /// The game with these options, none of which is a form.
    fn lone(options: [Vec<TypedGame>; 2], engine: &mut Engine) -> Result<Object, Error> {
        let short =
            |game: &TypedGame| if let &TypedGame::Short(value) = game { Some(value) } else { None };
        let values = |player: Player| options[player].iter().map(short).collect::<Option<Vec<_>>>();
        let root = match (values(Player::Left), values(Player::Right)) {
            (Some(left), Some(right)) => TypedGame::Short(engine.store.form(&left, &right)?),
            _ => TypedGame::Form(0),
        };
        Self { options: vec![options], ..Self::default() }.object(root, engine)
    }

    fn object(self, root: TypedGame, engine: &mut Engine) -> Result<Object, Error> {
        let root = match root {
            TypedGame::Short(value) => return Ok(Object::Value(value).normalised(&engine.store)),
            TypedGame::Loopy(position) => return Ok(Object::Position(position)),
            TypedGame::Form(number) => number,
        };
        let mut forms = vec![[Vec::new(), Vec::new()]; self.options.len()];
        for (form, options) in forms.iter_mut().zip(self.options) {
            for player in Player::BOTH {
                for game in &options[player] {
                    form[player].push(match game {
                        &TypedGame::Short(value) => TypedOption::Value([value.into(); 2]),
                        TypedGame::Loopy(position) => TypedOption::Value(engine.sides(position)?),
                        &TypedGame::Form(number) => TypedOption::Form(number),
                    });
                }
            }
        }
        let (sides, form) = engine.loopy().typed(&forms, root)?;
        if short_of(sides).is_some() {
            Object::of_sides(sides, engine)
        } else {
            Ok(Object::Position(FormGame::position(form)))
        }
    }
}
