//! The arguments of one call, read as what the function needs them to be.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use upstar_base::Limits;
use upstar_games::rules::TextError;
use upstar_games::{Arguments, Position};
use upstar_loopy::Sides;
use upstar_value::{Dyadic, Player, Store, Value};

use super::environment::{Environment, Objects};
use super::evaluate::Scope;
use super::list::List;
use super::object::Object;
use super::syntax::tree::{Expr, Kind, UpsExpr, UptimalExpr};
use super::{Error, Function};
use crate::engine::{Engine, Sum};

/// Gives the text of the file with this name.
pub(super) type Reader = dyn Fn(&str, &Limits) -> std::io::Result<String> + Send + Sync;

/// Their number has been checked. Every error points at the argument at fault.
pub(super) struct Call<'a> {
    pub(super) function: &'a Function,
    pub(super) engine: &'a mut Engine,
    pub(super) environment: &'a mut Environment,
    pub(super) source: &'a Arc<str>,
    /// The arguments as they were typed. There are none if the call was not made from text.
    pub(super) exprs: &'a [Expr],
    pub(super) objects: Objects,
}

impl Call<'_> {
    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.engine.store
    }

    pub(super) fn arguments(&self) -> &dyn Arguments {
        self
    }

    pub(super) fn value(&mut self, index: usize) -> Result<Value, Error> {
        self.objects[index].value(self.engine).map_err(|error| self.blame(index, error))
    }

    pub(super) fn sides(&mut self, index: usize) -> Result<Sides, Error> {
        self.objects[index].sides(self.engine).map_err(|error| self.blame(index, error))
    }

    pub(super) fn position(&mut self, index: usize) -> Result<Position, Error> {
        self.objects[index]
            .to_position(&mut self.engine.store)
            .map_err(|error| self.blame(index, error))
    }

    /// One position, or all those in a list.
    pub(super) fn positions(&mut self, index: usize) -> Result<Vec<Position>, Error> {
        let (mut all, store) = (Vec::new(), &mut self.engine.store);
        let mut add = |item: &Object| item.to_position(store).map(|position| all.push(position));
        let added = if let Object::List(list) = &self.objects[index] {
            list.each_leaf(&mut add)
        } else {
            add(&self.objects[index])
        };
        added.map(|()| all).map_err(|error| self.blame(index, error))
    }

    pub(super) fn sum(&mut self, index: usize) -> Result<Sum, Error> {
        self.objects[index].to_sum(&mut self.engine.store).map_err(|error| self.blame(index, error))
    }

    pub(super) fn player(&self, index: usize) -> Result<Player, Error> {
        match &*self.text(index)?.trim().to_lowercase() {
            "left" | "l" => Ok(Player::Left),
            "right" | "r" => Ok(Player::Right),
            _ => Err(self.error(index, "the players are `\"left\"` and `\"right\"`")),
        }
    }

    pub(super) fn list(&self, index: usize) -> Result<Arc<List>, Error> {
        match &self.objects[index] {
            Object::List(list) => Ok(list.clone()),
            other => Err(self
                .blame(index, other.is_not("a list").with_help("write one as `[1, 2]` or `1..9`"))),
        }
    }

    pub(super) fn function_at(&self, index: usize) -> Result<Object, Error> {
        match &self.objects[index] {
            function @ (Object::Function(_) | Object::BuiltIn(_)) => Ok(function.clone()),
            other => Err(self.blame(
                index,
                other
                    .is_not("a function")
                    .with_help("define one first, as in `f(n) = nim(n, 2)`, and give its name"),
            )),
        }
    }

    /// For a function that calls others.
    pub(super) fn scope(&mut self) -> Scope<'_> {
        Scope::new(self.source.clone(), self.engine, self.environment)
    }

    pub(super) fn integer_object(&mut self, integer: IBig) -> Result<Object, Error> {
        Ok(Object::Value(self.store().number(integer)?))
    }

    pub(super) fn values_object(&self, values: Vec<Value>) -> Result<Object, Error> {
        Object::list(values.into_iter().map(Object::Value).collect(), &self.engine.store)
    }

    /// The error for a member of the list that is the first argument.
    pub(super) fn blame_member(&self, error: Error) -> Error {
        let within = error.stop().is_none().then(|| Error::new(format!("in this list: {error}")));
        self.blame(
            0,
            within.map_or(error.clone(), |within| {
                error.help().into_iter().fold(within, Error::with_help)
            }),
        )
    }

    fn blame_number(&self, index: usize, error: Error) -> Error {
        let advice =
            self.exprs.get(index).and_then(arithmetic_meant).filter(|_| error.help().is_none());
        self.blame(index, advice.into_iter().fold(error, Error::with_help))
    }
}

impl Arguments for Call<'_> {
    fn count(&self) -> usize {
        self.objects.len()
    }

    fn limits(&self) -> &Limits {
        self.engine.store.limits()
    }

    fn is_text(&self, index: usize) -> bool {
        matches!(self.objects[index], Object::Text(_))
    }

    fn text(&self, index: usize) -> Result<&str, Error> {
        let Object::Text(text) = &self.objects[index] else {
            let error = self.error(
                index,
                &format!("this is {}, but text is needed here", self.objects[index].kind()),
            );
            let help = |expr: &Expr| {
                format!("text goes in quotes: `\"{}\"`", &self.source[expr.span.clone()])
            };
            return Err(self.exprs.get(index).map(help).into_iter().fold(error, Error::with_help));
        };
        Ok(text)
    }

    fn number(&mut self, index: usize) -> Result<Dyadic, Error> {
        let number =
            self.objects[index].number_that("a number", self.engine, |number| Some(number.clone()));
        number.map_err(|error| self.blame_number(index, error))
    }

    fn integer(&mut self, index: usize) -> Result<IBig, Error> {
        let integer = self.objects[index]
            .number_that("an integer", self.engine, |number| number.as_integer().cloned());
        integer.map_err(|error| self.blame_number(index, error))
    }

    fn natural(&mut self, index: usize) -> Result<UBig, Error> {
        self.objects[index].natural(self.engine).map_err(|error| self.blame_number(index, error))
    }

    fn blame(&self, index: usize, error: Error) -> Error {
        self.exprs.get(index).map(|expr| expr.span.clone()).into_iter().fold(error, Error::or_at)
    }

    /// The error for a mistake in a text argument. It points at the mistake if the argument is a
    /// literal, and otherwise says where in the text the mistake is.
    fn blame_text(&self, index: usize, error: TextError) -> Error {
        let (Ok(text), Some(part)) = (self.text(index), error.span.clone()) else {
            return self.blame(index, error.into());
        };
        let written = self.exprs.get(index).filter(|expr| matches!(expr.kind, Kind::Text(_)));
        match written
            .and_then(|expr| Some(expr.span.start + self.source[expr.span.clone()].find(text)?))
        {
            Some(start) => Error::from(error).or_at(start + part.start..start + part.end),
            None => self
                .error(index, &(place_in(text, part.start) + &error.message))
                .with_help(error.help),
        }
    }
}

impl Function {
    /// The position that this function makes of some texts. An error points into the first.
    pub(crate) fn position_of(&self, texts: &[&str], engine: &mut Engine) -> Result<Sum, Error> {
        self.check_count(texts.len())?;
        let exprs =
            &[Expr { span: 0..texts[0].len(), kind: Kind::Text(texts[0].to_owned().into()) }];
        let objects = texts.iter().map(|&text| Object::Text(text.to_owned().into())).collect();
        let position = Scope::new(texts[0].into(), engine, &mut Environment::default())
            .run(self, exprs, objects)?;
        position.to_sum(&mut engine.store)
    }
}

fn place_in(text: &str, at: usize) -> String {
    let before = text.get(..at).unwrap_or(text);
    let line = 1 + before.matches('\n').count();
    let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
    format!("line {line}, column {column} of this text: ")
}

/// Advice for `2^20` and `2*3`, which are sums with ups and stars.
fn arithmetic_meant(expr: &Expr) -> Option<&'static str> {
    match &expr.kind {
        Kind::Uptimal(uptimal) => match **uptimal {
            UptimalExpr { number: Some(_), ups: Some(UpsExpr::Multiple(_)), .. } => {
                Some("`^` means up; for a power write `pow(2, 20)`")
            }
            UptimalExpr { number: Some(_), star: Some(_), .. } => {
                Some("`*` means star; for a product write `times(2, 3)`")
            }
            _ => None,
        },
        Kind::Sum(terms) => terms.iter().find_map(|term| arithmetic_meant(&term.expr)),
        _ => None,
    }
}
