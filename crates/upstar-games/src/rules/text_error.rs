//! What every reader of a position reports.

use std::ops::Range;

/// Text that is not a position.
#[derive(Debug)]
pub struct TextError {
    /// The bytes at fault, where some are.
    pub span: Option<Range<usize>>,
    pub message: String,
    pub help: String,
}

impl TextError {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span: None, message: message.into(), help: help.into() }
    }

    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// The error of a text that starts this many bytes into a longer one.
    pub(crate) fn shifted(self, by: usize) -> Self {
        Self { span: self.span.map(|span| span.start + by..span.end + by), ..self }
    }
}

impl From<TextError> for upstar_base::Error {
    fn from(error: TextError) -> Self {
        Self::new(error.message).with_help(error.help)
    }
}
