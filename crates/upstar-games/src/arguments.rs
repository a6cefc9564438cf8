//! The arguments of a call in the language, read as what a game needs them to be.

use dashu_int::{IBig, UBig};
use upstar_base::{Error, Limits};
use upstar_heap::{HeapRules, RulesError};
use upstar_value::Dyadic;

use crate::rules::graph::{Dialect, Graph, ReadError};
use crate::rules::{Board, TextError};

/// Arguments are counted from 0. Every error points at the one at fault.
pub trait Arguments {
    fn count(&self) -> usize;
    fn limits(&self) -> &Limits;
    fn is_text(&self, index: usize) -> bool;
    fn text(&self, index: usize) -> Result<&str, Error>;
    fn number(&mut self, index: usize) -> Result<Dyadic, Error>;
    fn integer(&mut self, index: usize) -> Result<IBig, Error>;
    fn natural(&mut self, index: usize) -> Result<UBig, Error>;
    /// Gives an error the place of an argument.
    fn blame(&self, index: usize, error: Error) -> Error;
    /// The same for an error in a text argument, which may point into it.
    fn blame_text(&self, index: usize, error: TextError) -> Error;

    fn error(&self, index: usize, message: &str) -> Error {
        self.blame(index, Error::new(message))
    }

    /// A whole number, of which all above the largest `usize` count as that.
    fn size(&mut self, index: usize) -> Result<usize, Error> {
        Ok(self.natural(index)?.try_into().unwrap_or(usize::MAX))
    }
}

impl dyn Arguments + '_ {
    /// A text argument, read by `parse`.
    pub fn parse<T>(
        &self,
        index: usize,
        parse: impl FnOnce(&str) -> Result<T, TextError>,
    ) -> Result<T, Error> {
        parse(self.text(index)?).map_err(|error| self.blame_text(index, error))
    }

    /// The first argument, read within the limits.
    pub fn read<T>(
        &self,
        parse: impl FnOnce(&str, &Limits) -> Result<T, ReadError>,
    ) -> Result<T, Error> {
        parse(self.text(0)?, self.limits()).map_err(|error| match error {
            ReadError::Stop(stop) => stop.into(),
            ReadError::Text(error) => self.blame_text(0, error),
        })
    }

    /// The heap game that the first argument names.
    pub fn rules(&self) -> Result<HeapRules, Error> {
        let with_place =
            |error: RulesError| TextError::new(error.to_string(), error.help()).at(error.span());
        self.parse(0, |text| text.parse().map_err(with_place))
    }

    pub fn graph(&self, dialect: Dialect) -> Result<Graph, Error> {
        self.read(|text, limits| Graph::parse(text, dialect, limits))
    }

    /// The vertex that the second argument names.
    pub(crate) fn start(&mut self, graph: &Graph) -> Result<usize, Error> {
        let name = match self.is_text(1) {
            true => self.text(1)?.trim().to_owned(),
            false => self.integer(1)?.to_string(),
        };
        graph.find(&name).ok_or_else(|| {
            let mut names = (0..graph.order()).map(|vertex| graph.name(vertex));
            let help = match names.find(|known| known.eq_ignore_ascii_case(&name)) {
                Some(alike) => format!("did you mean `{alike}`?"),
                None => "start on one of its vertices, or add this one to it".into(),
            };
            self.error(1, &format!("the graph has no vertex `{name:.24}`")).with_help(help)
        })
    }

    /// The rows and the columns of each cake.
    pub(crate) fn cakes(&mut self) -> Result<Vec<[UBig; 2]>, Error> {
        let count = self.count();
        if count % 2 == 1 {
            let error = self.error(count - 1, "this cake has rows but no columns");
            return Err(error.with_help("give two sides for each cake, as in `5, 12`"));
        }
        let mut side = |index| match self.natural(index)? {
            side if side.is_zero() => {
                Err(self.error(index, "this cake has no squares").with_help("a side is 1 or more"))
            }
            side => Ok(side),
        };
        (0..count).step_by(2).map(|index| Ok([side(index)?, side(index + 1)?])).collect()
    }

    /// A board given as one text of the `allowed` letters.
    pub(crate) fn grid(&self, allowed: &str) -> Result<Board, Error> {
        self.parse(0, |text| Board::parse(text, allowed))
    }

    /// The same, or the board that `by_size` makes of its rows and columns.
    pub(crate) fn board(
        &mut self,
        allowed: &str,
        by_size: fn(usize, usize) -> Result<Board, Error>,
    ) -> Result<Board, Error> {
        if self.count() == 2 {
            return by_size(self.size(0)?, self.size(1)?);
        }
        if !self.is_text(0) && self.number(0).is_ok() {
            let error = self.error(0, "one number is not a board");
            return Err(error.with_help("give rows and columns, or the rows as text: `\"..|..\"`"));
        }
        self.grid(allowed)
    }

    /// One row of the `allowed` letters. Any in `theirs` stands for ours in the same place.
    pub(crate) fn strip(&self, allowed: &str, theirs: &str) -> Result<Board, Error> {
        let strip = self.parse(0, |text| Board::parse_strip(text, &[allowed, theirs].concat()))?;
        Ok(strip.relettered(theirs, allowed))
    }
}
