//! What went wrong, where, and how to put it right.

use std::fmt;
use std::ops::Range;

use crate::limits::Stop;

/// A range of bytes in the source, with both ends between characters.
pub type Span = Range<usize>;

/// Why some text has no result: it is bad input, or a limit was reached first.
///
/// It displays as its message alone, so that a front end can lay out the place and the help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Boxed, since every frame of a deep recursion holds a `Result`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    span: Option<Span>,
    message: String,
    help: Option<String>,
    stop: Option<Stop>,
    is_undefined: bool,
    origin: Option<(String, Span)>,
}

impl Error {
    /// An error with no place.
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            span: None,
            message: message.into(),
            help: None,
            stop: None,
            is_undefined: false,
            origin: None,
        }))
    }

    #[doc(hidden)]
    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self::new(message).or_at(span)
    }

    /// Gives the error a place, unless it has one: the first given is the most exact.
    #[must_use]
    #[doc(hidden)]
    pub fn or_at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    #[must_use]
    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Marks the question as sound, though it has no answer for this game.
    #[must_use]
    #[doc(hidden)]
    pub fn undefined(mut self) -> Self {
        self.0.is_undefined = true;
        self
    }

    #[doc(hidden)]
    pub fn is_undefined(&self) -> bool {
        self.0.is_undefined
    }

    /// Takes an error out of a user's function, whose text is in `source`. Its place becomes its
    /// origin, unless it has one from a deeper call, and the caller is to give it a new place.
    #[must_use]
    #[doc(hidden)]
    pub fn out_of(mut self, source: &str, call: impl FnOnce() -> String) -> Self {
        let Details { span, message, stop, origin, .. } = &mut *self.0;
        if let (Some(span), None, None) = (span.take(), stop, &origin) {
            let start = source[..span.start].rfind('\n').map_or(0, |end| end + 1);
            let line = source[start..].lines().next().unwrap_or_default();
            let [from, to] = [span.start, span.end].map(|place| (place - start).min(line.len()));
            let number = 1 + source[..start].matches('\n').count();
            let place = if number > 1 { format!(", on line {number}") } else { String::new() };
            (*message, *origin) =
                (format!("in {}{place}: {message}", call()), Some((line.into(), from..to)));
        }
        self
    }

    /// If the fault lies in a function that the user has defined, its line there and the bytes of that
    /// line. The [span](Self::span) is then that of the call.
    pub fn origin(&self) -> Option<(&str, Range<usize>)> {
        self.0.origin.as_ref().map(|(line, span)| (&**line, span.clone()))
    }

    /// The bytes of the source that are at fault. The range is empty where something is missing.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A suggested fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The limit that was reached, or `None` if the input was at fault.
    pub fn stop(&self) -> Option<Stop> {
        self.0.stop
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        let mut error = Self::new(stop.to_string());
        error.0.stop = Some(stop);
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_told_from_bad_input() {
        let error = Error::from(Stop::Timeout);
        assert_eq!((error.stop(), error.span()), (Some(Stop::Timeout), None));
        assert_eq!(error.to_string(), "the time limit was reached");
        assert_eq!(Error::new("bad").stop(), None);
    }

    #[test]
    fn the_first_place_is_kept() {
        assert_eq!(Error::at(2..3, "bad").or_at(0..9).span(), Some(2..3));
    }

    #[test]
    fn an_error_is_one_pointer_wide() {
        assert_eq!(size_of::<Result<(), Error>>(), size_of::<usize>());
    }
}
