//! Why a question has no answer, as the page is told.

use std::fmt::Display;
use std::ops::Range;

use serde::Serialize;
use upstar::Stop;

use crate::text;

/// A message may quote the input, which may be of any length.
pub const LONGEST_MESSAGE: usize = 400;

#[derive(Serialize)]
pub struct Failure {
    message: String,
    help: Option<String>,
    /// The text before the fault, the fault, and the text after it.
    place: Option<Box<[String; 3]>>,
    /// The same in the line of a function that was called there.
    origin: Option<Box<[String; 3]>>,
    stopped: Option<Stop>,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        let message = text::shortened(&message.to_string(), LONGEST_MESSAGE).into();
        Self { message, help: None, place: None, origin: None, stopped: None }
    }

    /// The engine's error, with no place.
    fn plain(error: &upstar::Error) -> Self {
        let mut failure = error.stop().map_or_else(|| Self::new(error), Self::from);
        failure.origin = error.origin().map(|(line, span)| cut(line, span));
        error.help().into_iter().fold(failure, Self::help)
    }

    /// The engine's error about `source`.
    pub fn in_source(source: &str, error: &upstar::Error) -> Self {
        match error.span() {
            Some(span) if error.stop().is_none() => Self::plain(error).at(source, span),
            _ => Self::plain(error),
        }
    }

    pub fn reworded(self, message: impl Display) -> Self {
        Self { message: Self::new(message).message, ..self }
    }

    pub fn help(self, help: impl Display) -> Self {
        let help = text::shortened(&help.to_string(), LONGEST_MESSAGE).into();
        Self { help: Some(help), ..self }
    }

    pub fn at(self, source: &str, span: Range<usize>) -> Self {
        Self { place: Some(cut(source, span)), ..self }
    }
}

fn cut(source: &str, span: Range<usize>) -> Box<[String; 3]> {
    let parts = [&source[..span.start], &source[span.clone()], &source[span.end..]];
    parts.map(|part| text::shortened(part, LONGEST_MESSAGE).into()).into()
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        let help = text::remedy(stop).map(|remedy| match cfg!(target_arch = "wasm32") {
            true => "install upstar and run `upstar serve`, whose limits you can raise".into(),
            false => format!("when you start `upstar serve`, {remedy}"),
        });
        Self { help, stopped: Some(stop), ..Self::new(stop) }
    }
}

impl From<upstar::Error> for Failure {
    fn from(error: upstar::Error) -> Self {
        Self::plain(&error)
    }
}
