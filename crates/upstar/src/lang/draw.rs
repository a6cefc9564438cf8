//! The picture of a result.

use upstar_base::{Limits, Stop};
use upstar_value::{Store, Thermograph};

use super::object::Object;
use super::{Calculator, Error, syntax};
use crate::draw::{self, DrawError, Picture};
use crate::engine::Sum;

impl Calculator {
    /// The picture of the last statement's result. A position is drawn as it stands, without its
    /// value. A value, or a game that has no look of its own, is drawn as its tree.
    pub fn draw(&mut self, source: &str, limits: &Limits) -> Result<Picture, Error> {
        let statements = syntax::parse(source)?;
        let span = statements.last().map_or(0..source.len(), |last| last.expr.span.clone());
        self.run(source, limits, |scope| {
            let picture = match scope.statements(&statements)? {
                Some(object) => object.picture(&mut scope.engine.store),
                None => Err(nothing_to_draw("there is nothing to draw here".into())),
            };
            picture.map_err(|error| error.or_at(span.clone()))
        })
    }

    /// The picture that goes beside the last statement's result, if it has one.
    pub fn illustrate(&mut self, source: &str, limits: &Limits) -> Result<Option<Picture>, Error> {
        let statements = syntax::parse(source)?;
        self.run(source, limits, |scope| match scope.statements(&statements)? {
            Some(object) => Ok(object.illustration(&mut scope.engine.store)?),
            None => Ok(None),
        })
    }
}

impl Object {
    /// The picture that goes beside a result: that of a position, of a thermograph, or one that was
    /// asked for. Other results have none, nor has one too large to draw.
    pub(super) fn illustration(&self, store: &mut Store) -> Result<Option<Picture>, Stop> {
        draw::unless_too_large(match self {
            Self::Picture(picture) => Ok(Picture::clone(picture)),
            Self::Thermograph(thermograph) => draw::thermograph(thermograph),
            Self::List(_) if !self.thermographs().is_empty() => {
                draw::thermographs(&self.thermographs())
            }
            Self::Position(position) => match Sum::unlisted(position, store)? {
                sum if sum.has_look() => draw::position(&sum, store),
                _ => return Ok(None),
            },
            _ => return Ok(None),
        })
    }

    /// The members of a list that holds only thermographs.
    fn thermographs(&self) -> Vec<&Thermograph> {
        let Self::List(list) = self else { return Vec::new() };
        let graphs = list
            .iter()
            .map(|item| if let Self::Thermograph(graph) = item { Some(&**graph) } else { None });
        graphs.collect::<Option<_>>().unwrap_or_default()
    }

    pub(super) fn picture(self, store: &mut Store) -> Result<Picture, Error> {
        match self {
            Self::Picture(picture) => Ok(Picture::clone(&picture)),
            Self::Thermograph(thermograph) => Ok(draw::thermograph(&thermograph)?),
            Self::List(_) if !self.thermographs().is_empty() => {
                Ok(draw::thermographs(&self.thermographs())?)
            }
            Self::Table(table) => table.plot(),
            Self::Integer(_) | Self::Value(_) | Self::Position(_) | Self::Form(_) => {
                draw::position_or_tree(Sum::unlisted(&self.to_position(store)?, store)?, store)
            }
            _ => Err(nothing_to_draw(format!("this is {}, which has no picture", self.kind()))),
        }
    }
}

fn nothing_to_draw(message: String) -> Error {
    Error::new(message).with_help(
        "draw a position, a value, a table, `tree(g)`, `thermograph(g)` or `plot(rules, n)`",
    )
}

impl From<DrawError> for Error {
    fn from(refusal: DrawError) -> Self {
        match refusal {
            DrawError::Stop(stop) => stop.into(),
            DrawError::TooLarge => Self::new("this is too large to draw").with_help(
                "a picture holds 4,096 cells or counters, about 500 in a line, 16,384 entries of a table, or a graph of 200 vertices \
                 and 1,000 edges; a thermograph's corners may have 40 digits",
            ),
        }
    }
}
