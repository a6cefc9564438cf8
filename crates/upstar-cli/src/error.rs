//! Errors that name the cause, point at the place and suggest the fix.

use std::fmt::{self, Display};
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;
use upstar::Stop;
use upstar_requests::failure::LONGEST_MESSAGE;

use crate::status::Status;
use crate::text;

/// Why there is no result: bad input, or a limit.
#[derive(Debug, Default, Serialize)]
pub(crate) struct CliError {
    #[serde(rename = "error")]
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(flatten)]
    place: Option<Box<SourcePlace>>,
    /// The place in a function that was called from `place`.
    #[serde(skip)]
    origin: Option<Box<SourcePlace>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<Stop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
}

#[derive(Debug, Serialize)]
struct SourcePlace {
    #[serde(skip)]
    source: String,
    #[serde(skip)]
    file: Option<String>,
    /// Where `source` starts in `file`.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip)]
    span: Range<usize>,
}

impl CliError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    /// The engine's error, with no place.
    fn plain(error: &upstar::Error) -> Self {
        match error.stop() {
            Some(stop) => {
                let advice = Vec::from_iter(error.help().into_iter().chain(text::remedy(stop)));
                Self { help: (!advice.is_empty()).then(|| advice.join("\n")), ..stop.into() }
            }
            None => {
                let origin = error.origin().map(|(line, span)| SourcePlace::new(line, span));
                Self { help: error.help().map(Into::into), origin, ..Self::new(error.message()) }
            }
        }
    }

    /// The engine's error about `source`.
    pub(crate) fn in_source(source: &str, error: &upstar::Error) -> Self {
        Self::plain(error).at(source, error.span().unwrap_or(0..source.len()))
    }

    /// The engine's error about the whole text of a file, shown on the line where it starts.
    pub(crate) fn in_file(file: &str, text: &str, error: &upstar::Error) -> Self {
        let Some(span) = error.span().or(error.origin().is_none().then_some(0..0)) else {
            return Self::plain(error);
        };
        let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let [from, to] = [span.start, span.end].map(|place| (place - start).min(line.len()));
        let number = 1 + text[..start].matches('\n').count();
        Self::plain(error).at(line, from..to).on_line(file, number)
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Starts the message with the case in which the error arose.
    pub(crate) fn about(self, case: impl Display) -> Self {
        Self { message: format!("{case}: {}", self.message), ..self }
    }

    /// Says how far a search got, if it was stopped.
    pub(crate) fn after(self, nodes: u64) -> Self {
        if self.stopped.is_none() || nodes == 0 {
            return self;
        }
        let message = format!("{} after {}", self.message, text::counted(nodes, "position"));
        Self { message, nodes: Some(nodes), ..self }
    }

    /// Points at some bytes of `source`.
    pub(crate) fn at(self, source: &str, span: Range<usize>) -> Self {
        Self { place: Some(SourcePlace::new(source, span)), ..self }
    }

    /// Says which line of which file the source is.
    pub(crate) fn on_line(mut self, file: &str, line: usize) -> Self {
        if let Some(place) = &mut self.place {
            (place.file, place.line) = (Some(file.into()), Some(line));
        }
        self
    }

    pub(crate) fn stop(&self) -> Option<Stop> {
        self.stopped
    }

    pub(crate) fn status(&self) -> Status {
        if self.stopped.is_some() { Status::Limit } else { Status::BadInput }
    }
}

impl From<upstar::Error> for CliError {
    fn from(error: upstar::Error) -> Self {
        Self::plain(&error)
    }
}

impl From<Stop> for CliError {
    fn from(stop: Stop) -> Self {
        Self { help: text::remedy(stop).map(Into::into), stopped: Some(stop), ..Self::new(stop) }
    }
}

impl Display for CliError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.stopped {
            Some(_) => Level::WARNING.with_name("stopped"),
            None => Level::ERROR,
        };
        let brief = |text| text::shortened(text, LONGEST_MESSAGE);
        let label = self.origin.as_ref().map(|_| "called from here");
        let report = Group::with_title(level.primary_title(brief(&self.message)))
            .elements(self.origin.as_deref().map(|origin| origin.snippet(None)))
            .elements(self.place.as_deref().map(|place| place.snippet(label)))
            .elements(self.help.as_deref().map(|help| Level::HELP.message(brief(help))));
        let renderer = Renderer::styled().term_width(text::width(std::io::stderr()));
        writeln!(f, "{}", renderer.render(&[report]))
    }
}

impl SourcePlace {
    fn new(source: &str, span: Range<usize>) -> Box<Self> {
        Box::new(Self { source: source.into(), file: None, line: None, span })
    }

    fn snippet(&self, label: Option<&'static str>) -> Snippet<'_, Annotation<'_>> {
        Snippet::source(&self.source)
            .path(self.file.as_deref())
            .line_numbering(self.line.is_some())
            .line_start(self.line.unwrap_or(1))
            .annotation(AnnotationKind::Primary.span(self.span.clone()).label(label))
    }
}
