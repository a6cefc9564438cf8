//! The arguments of one call, read as what the function needs them to be.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use upstar_base::{Limits, Stop};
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

/// One call of a built-in function, with its arguments evaluated and their number checked.
///
/// Its methods read an argument by its index, and an error of theirs points at that argument.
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

    fn argument<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&Object, &mut Engine) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(&self.objects[index], self.engine).map_err(|error| self.blame(index, error))
    }

    /// An argument that may be left out.
    pub(super) fn optional<T>(
        &mut self,
        index: usize,
        read: fn(&mut Self, usize) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        (index < self.count()).then(|| read(self, index)).transpose()
    }

    pub(super) fn value(&mut self, index: usize) -> Result<Value, Error> {
        self.argument(index, Object::value)
    }

    pub(super) fn sides(&mut self, index: usize) -> Result<Sides, Error> {
        self.argument(index, Object::sides)
    }

    pub(super) fn position(&mut self, index: usize) -> Result<Position, Error> {
        self.argument(index, |object, engine| object.to_position(&mut engine.store))
    }

    /// One position, or all those in a list.
    pub(super) fn positions(&mut self, index: usize) -> Result<Vec<Position>, Error> {
        let mut all = Vec::new();
        self.argument(index, |object, engine| {
            object.each_leaf(&mut |leaf| {
                leaf.to_position(&mut engine.store).map(|position| all.push(position))
            })
        })?;
        Ok(all)
    }

    pub(super) fn sum(&mut self, index: usize) -> Result<Sum, Error> {
        self.argument(index, |object, engine| object.to_sum(&mut engine.store))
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
            _ => Err(self.is_not(index, "a list").with_help("write one as `[1, 2]` or `1..9`")),
        }
    }

    pub(super) fn function_at(&self, index: usize) -> Result<Object, Error> {
        let help = "define one first, as in `f(n) = nim(n, 2)`, and give its name";
        match &self.objects[index] {
            function @ (Object::Function(_) | Object::BuiltIn(_)) => Ok(function.clone()),
            _ => Err(self.is_not(index, "a function").with_help(help)),
        }
    }

    /// What the engine says of the position that is the first argument.
    pub(super) fn of_position<T>(
        &mut self,
        question: impl FnOnce(&mut Engine, &Position) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let position = self.position(0)?;
        question(self.engine, &position).map_err(|error| self.blame(0, error))
    }

    /// What the store makes of the value that is the first argument.
    pub(super) fn of_value<T>(
        &mut self,
        operation: fn(&mut Store, Value) -> Result<T, Stop>,
    ) -> Result<T, Error> {
        let g = self.value(0)?;
        Ok(operation(self.store(), g)?)
    }

    /// The value that the store makes of the first two.
    pub(super) fn of_two_values(
        &mut self,
        operation: fn(&mut Store, Value, Value) -> Result<Value, Stop>,
    ) -> Result<Object, Error> {
        let (g, h) = (self.value(0)?, self.value(1)?);
        Ok(Object::Value(operation(self.store(), g, h)?))
    }

    /// For a function that calls others.
    pub(super) fn scope(&mut self) -> Scope<'_> {
        Scope::new(self.source.clone(), self.engine, self.environment)
    }

    pub(super) fn number_object(&mut self, number: impl Into<Dyadic>) -> Result<Object, Error> {
        Ok(Object::Value(self.store().number(number.into())?))
    }

    pub(super) fn list_object<T>(
        &self,
        items: Vec<T>,
        object: fn(T) -> Object,
    ) -> Result<Object, Error> {
        Object::list(items.into_iter().map(object).collect(), &self.engine.store)
    }

    /// The error for an argument of the wrong kind.
    pub(super) fn is_not(&self, index: usize, wanted: &str) -> Error {
        self.blame(index, self.objects[index].is_not(wanted))
    }

    /// The error for a member of the list that is the first argument.
    pub(super) fn blame_member(&self, error: Error) -> Error {
        if error.stop().is_some() {
            return self.blame(0, error);
        }
        let within = self.error(0, &format!("in this list: {error}"));
        match error.help() {
            Some(help) => within.with_help(help),
            None => within,
        }
    }

    fn blame_number(&self, index: usize, error: Error) -> Error {
        let error = self.blame(index, error);
        match self.exprs.get(index).and_then(arithmetic_meant) {
            Some(advice) if error.help().is_none() => error.with_help(advice),
            _ => error,
        }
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
        let object = &self.objects[index];
        object.as_text().ok_or_else(|| {
            let error = Error::new(format!("this is {}, but text is needed here", object.kind()));
            let Some(Expr { span, .. }) = self.exprs.get(index) else { return error };
            let help = format!("text goes in quotes: `\"{}\"`", &self.source[span.clone()]);
            error.or_at(span.clone()).with_help(help)
        })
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
        match self.exprs.get(index) {
            Some(expr) => error.or_at(expr.span.clone()),
            None => error,
        }
    }

    /// The error for a mistake in a text argument. It points at the mistake if the argument is a
    /// literal, and otherwise says where in the text the mistake is.
    fn blame_text(&self, index: usize, error: TextError) -> Error {
        let (Ok(text), Some(part)) = (self.text(index), error.span.clone()) else {
            return self.blame(index, error.into());
        };
        let written = self.exprs.get(index).filter(|expr| matches!(expr.kind, Kind::Text(_)));
        let start = written
            .and_then(|Expr { span, .. }| Some(span.start + self.source[span.clone()].find(text)?));
        match start {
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
