//! The picture of a result.

use upstar_base::{Limits, Stop};
use upstar_value::Store;

use super::object::Object;
use super::{Calculator, Error};
use crate::draw::{self, DrawError, Picture};
use crate::engine::Sum;

impl Calculator {
    /// The picture of the last statement's result. A position is drawn as it stands, without its
    /// value. A value, or a game that has no look of its own, is drawn as its tree.
    pub fn draw(&mut self, source: &str, limits: &Limits) -> Result<Picture, Error> {
        self.on_result(source, limits, |result, span, scope| {
            let picture = match result {
                Some(object) => object.picture(&mut scope.engine.store),
                None => Err(nothing_to_draw("there is nothing to draw here".into())),
            };
            picture.map_err(|error| error.or_at(span))
        })
    }

    /// The picture that goes beside the last statement's result, if it has one.
    pub fn illustrate(&mut self, source: &str, limits: &Limits) -> Result<Option<Picture>, Error> {
        self.on_result(source, limits, |result, _, scope| match result {
            Some(object) => Ok(object.illustration(&mut scope.engine.store)?),
            None => Ok(None),
        })
    }
}

impl Object {
    /// The picture that goes beside a result: that of a position, of a thermograph, or one that was
    /// asked for. Other results have none, nor has one too large to draw.
    pub(super) fn illustration(&self, store: &mut Store) -> Result<Option<Picture>, Stop> {
        let drawn = match self {
            Self::Position(position) => {
                let sum = Sum::unlisted(position, store)?;
                sum.has_look().then(|| draw::position(&sum, store))
            }
            _ => self.chart(),
        };
        drawn.map_or(Ok(None), draw::unless_too_large)
    }

    /// The picture that `draw` gives.
    pub(super) fn picture(&self, store: &mut Store) -> Result<Picture, Error> {
        match self {
            Self::Table(table) => table.plot(),
            Self::Integer(_) | Self::Value(_) | Self::Position(_) | Self::Form(_) => {
                draw::position_or_tree(Sum::unlisted(&self.to_position(store)?, store)?, store)
            }
            _ => match self.chart() {
                Some(drawn) => Ok(drawn?),
                None => {
                    Err(nothing_to_draw(format!("this is {}, which has no picture", self.kind())))
                }
            },
        }
    }

    /// A picture as it is, or that of a thermograph or of a list that holds only thermographs.
    fn chart(&self) -> Option<Result<Picture, DrawError>> {
        Some(match self {
            Self::Picture(picture) => Ok(Picture::clone(picture)),
            Self::Thermograph(thermograph) => draw::thermograph(thermograph),
            Self::List(list) if !list.is_empty() => {
                let graphs = list.iter().map(|item| match item {
                    Self::Thermograph(graph) => Some(&**graph),
                    _ => None,
                });
                draw::thermographs(&graphs.collect::<Option<Vec<_>>>()?)
            }
            _ => return None,
        })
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
