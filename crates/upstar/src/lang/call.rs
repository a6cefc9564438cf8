//! The arguments of one call, read as what the function needs them to be.

use dashu_int::{IBig, UBig};
use upstar_base::Limits;
use upstar_games::rules::{Board, TextError};
use upstar_value::{Dyadic, Store, Value};

use super::object::Object;
use super::syntax::tree::{Expr, Kind, Ups, Uptimal};
use super::{Error, Function};
use crate::position::{Engine, Position};

/// Gives the text of the file with this name.
pub(super) type Reader = dyn Fn(&str, &Limits) -> std::io::Result<String> + Send + Sync;

/// Their number has been checked. Every error points at the argument at fault.
pub(super) struct Call<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) reader: Option<&'a Reader>,
    pub(super) source: &'a str,
    pub(super) exprs: &'a [Expr],
    pub(super) objects: Vec<Object>,
}

impl Call<'_> {
    pub(super) fn count(&self) -> usize {
        self.objects.len()
    }

    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.engine.store
    }

    pub(super) fn error(&self, index: usize, message: impl Into<String>) -> Error {
        Error::at(self.exprs[index].span.clone(), message)
    }

    pub(super) fn value(&mut self, index: usize) -> Result<Value, Error> {
        self.objects[index]
            .value(self.engine)
            .map_err(|it| it.or_at(self.exprs[index].span.clone()))
    }

    pub(super) fn position(&self, index: usize) -> Result<Position, Error> {
        let position = self.objects[index].clone().into_position();
        position.map_err(|error| error.or_at(self.exprs[index].span.clone()))
    }

    pub(super) fn number(&mut self, index: usize) -> Result<Dyadic, Error> {
        self.number_that(index, "a number", |number| Some(number.clone()))
    }

    pub(super) fn integer(&mut self, index: usize) -> Result<IBig, Error> {
        self.number_that(index, "an integer", |number| number.as_integer().cloned())
    }

    pub(super) fn natural(&mut self, index: usize) -> Result<UBig, Error> {
        let wanted = "a whole number, 0 or more,";
        self.number_that(index, wanted, |number| number.as_integer()?.clone().try_into().ok())
    }

    /// A whole number, of which all above the largest `usize` count as that.
    pub(super) fn size(&mut self, index: usize) -> Result<usize, Error> {
        Ok(self.natural(index)?.try_into().unwrap_or(usize::MAX))
    }

    fn number_that<T>(
        &mut self,
        index: usize,
        wanted: &str,
        convert: impl FnOnce(&Dyadic) -> Option<T>,
    ) -> Result<T, Error> {
        let error = self.error(index, format!("{wanted} is needed here"));
        let converted = match self.objects[index] {
            Object::Value(_) | Object::Position(_) => {
                let value = self.value(index)?;
                self.store().as_number(value).and_then(convert)
            }
            ref other => return Err(error.with_help(format!("this is {}", other.kind()))),
        };
        converted.ok_or_else(|| match arithmetic_meant(&self.exprs[index]) {
            Some(help) => error.with_help(help),
            None => error,
        })
    }

    pub(super) fn is_text(&self, index: usize) -> bool {
        matches!(self.objects[index], Object::Text(_))
    }

    pub(super) fn text(&self, index: usize) -> Result<&str, Error> {
        let Object::Text(text) = &self.objects[index] else {
            let (kind, span) = (self.objects[index].kind(), self.exprs[index].span.clone());
            let error = self.error(index, format!("this is {kind}, but text is needed here"));
            return Err(
                error.with_help(format!("text goes in quotes: `\"{}\"`", &self.source[span]))
            );
        };
        Ok(text)
    }

    /// A text argument, read by `parse`. An error points into the text if it is written out here,
    /// and otherwise names its line.
    pub(super) fn parse<T>(
        &self,
        index: usize,
        parse: impl FnOnce(&str) -> Result<T, TextError>,
    ) -> Result<T, Error> {
        let (text, Expr { span, kind }) = (self.text(index)?, &self.exprs[index]);
        parse(text).map_err(|error| {
            let start = self.source[span.clone()].find(text).map(|at| span.start + at);
            let (span, place) = match (kind, start, error.span) {
                (Kind::Text(_), Some(start), Some(part)) => {
                    (start + part.start..start + part.end, String::new())
                }
                (_, _, Some(part)) => (span.clone(), place_in(text, part.start)),
                _ => (span.clone(), String::new()),
            };
            Error::at(span, place + &error.message).with_help(error.help)
        })
    }

    /// A board given as one text of the `allowed` letters, or by its rows and columns.
    pub(super) fn board(
        &mut self,
        allowed: &str,
        letter: impl Fn(usize, usize) -> char,
    ) -> Result<Board, Error> {
        if self.count() == 1 {
            if let Object::Value(_) = self.objects[0] {
                let error = self.error(0, "one number is not a board");
                return Err(
                    error.with_help("give rows and columns, or the rows as text: `\"..|..\"`")
                );
            }
            return self.parse(0, |text| Board::parse(text, allowed));
        }
        Ok(Board::from_fn([self.size(0)?, self.size(1)?], letter)?)
    }
}

impl Function {
    /// The position that this function makes of one text. An error points into the text.
    pub(crate) fn position(&self, text: &str, engine: &mut Engine) -> Result<Position, Error> {
        self.position_of(&[text], engine)
    }

    /// The same of several texts. An error points into the first.
    pub(crate) fn position_of(
        &self,
        texts: &[&str],
        engine: &mut Engine,
    ) -> Result<Position, Error> {
        self.check_count(texts.len())?;
        let expr = |&text: &&str| Expr { span: 0..texts[0].len(), kind: Kind::Text(text.into()) };
        let exprs = &Vec::from_iter(texts.iter().map(expr));
        let objects = texts.iter().map(|&text| Object::Text(text.to_owned().into())).collect();
        (self.run)(&mut Call { engine, reader: None, source: texts[0], exprs, objects })?
            .into_position()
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
            Uptimal { number: Some(_), ups: Some(Ups::Multiple(_)), .. } => {
                Some("`^` means up; for a power write `pow(2, 20)`")
            }
            Uptimal { number: Some(_), star: Some(_), .. } => {
                Some("`*` means star; for a product write `times(2, 3)`")
            }
            _ => None,
        },
        Kind::Sum(terms) => terms.iter().find_map(|term| arithmetic_meant(&term.expr)),
        _ => None,
    }
}
