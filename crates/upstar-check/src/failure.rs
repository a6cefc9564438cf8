//! The ways in which a check ends without accepting.

/// Why a certificate was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The certificate says something false, or something that no theorem supports. The text says
    /// what fails.
    #[error("{0}")]
    False(String),
    /// The monitor said to stop, or the check does not fit in memory. The claim may still be true.
    #[error("the check stopped before reaching a verdict")]
    Stopped,
}

/// Returns [`Failure::False`], with the message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Failure::False(format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// Text from a file, made fit for a terminal: short, and with nothing unprintable.
pub(crate) fn brief(text: &str) -> String {
    const HALF: usize = 150;
    let show = |part: &str| -> String {
        let letter = |character: char| match character {
            '"' | '\'' => character.to_string(),
            _ => character.escape_debug().to_string(),
        };
        part.chars().map(letter).collect()
    };
    let mut places = text.char_indices().map(|(place, _)| place);
    match (places.nth(HALF), places.nth_back(HALF - 1)) {
        (Some(end), Some(start)) => format!("{}…{}", show(&text[..end]), show(&text[start..])),
        _ => show(text),
    }
}
