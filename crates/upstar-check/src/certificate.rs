//! The file: one JSON object, whose `format` and `kind` say how to read the rest.

use std::io;

use serde::Deserialize;

use crate::failure::brief;
use crate::heap::HeapGame;
use crate::period::{self, PeriodCertificate};
use crate::quotient::{self, QuotientCertificate};
use crate::strategy::{self, StrategyCertificate};
use crate::{Failure, Monitor};

pub(crate) const FORMAT: u64 = 1;

/// A claim about a period, a misère quotient or a strategy, with what is needed to check it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certificate {
    /// The nim-values of a heap game repeat for ever.
    #[doc(hidden)]
    Period(PeriodCertificate),
    /// A monoid gives the misère outcome of every sum of heaps.
    #[doc(hidden)]
    Quotient(QuotientCertificate),
    /// A player wins or draws a position by the moves that are listed.
    #[doc(hidden)]
    Strategy(StrategyCertificate),
}

/// Why a text is not a certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// It is not a JSON object, a key is missing, unknown or of the wrong type, or its rules are
    /// not canonical text.
    #[error("not a certificate: {0}")]
    Malformed(String),
    /// Its `format` is not one that this version reads.
    #[error("unknown certificate format {0}: this version reads format {FORMAT}")]
    UnknownFormat(u64),
    /// Its `kind` is not one that this version checks.
    #[error(
        "unknown certificate kind {0:?}: this version checks \"period\", \"quotient\" and \"strategy\""
    )]
    UnknownKind(String),
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the keys `format` and `kind`")]
struct Header {
    format: u64,
    // Another format need not have this key, and should be refused for its number.
    kind: Option<String>,
}

impl Certificate {
    /// Reads a certificate. Whether it is true is for [`verify`](Self::verify) to say.
    pub fn from_json(text: &str) -> Result<Certificate, FormatError> {
        let malformed =
            |error: serde_json::Error| FormatError::Malformed(brief(&error.to_string()));
        let header: Header = serde_json::from_str(text).map_err(malformed)?;
        if header.format != FORMAT {
            return Err(FormatError::UnknownFormat(header.format));
        }
        let certificate = match header.kind.as_deref() {
            Some(PeriodCertificate::KIND) => {
                serde_json::from_str(text).map(Self::Period).map_err(malformed)
            }
            Some(QuotientCertificate::KIND) => {
                serde_json::from_str(text).map(Self::Quotient).map_err(malformed)
            }
            Some(StrategyCertificate::KIND) => {
                serde_json::from_str(text).map(Self::Strategy).map_err(malformed)
            }
            Some(kind) => Err(FormatError::UnknownKind(brief(kind))),
            None => Err(FormatError::Malformed("missing field `kind`".into())),
        }?;
        // A claim about rules that cannot be read is not thereby false.
        for rules in certificate.heap_rules() {
            HeapGame::parse(rules).map_err(|error| FormatError::Malformed(error.to_string()))?;
        }
        Ok(certificate)
    }

    fn heap_rules(&self) -> Vec<&str> {
        match self {
            Self::Period(period) => vec![&period.rules],
            Self::Quotient(claim) if claim.moves.is_some() => Vec::new(),
            Self::Quotient(quotient) => vec![&quotient.rules],
            Self::Strategy(strategy) => strategy.heap_rules().collect(),
        }
    }

    /// The certificate as one line of JSON.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&mut json).expect("strings and integers always serialise");
        String::from_utf8(json).expect("JSON is UTF-8")
    }

    /// Writes the same text in many small pieces, and never holds the whole of it.
    pub fn write_json(&self, writer: impl io::Write) -> io::Result<()> {
        Ok(match self {
            Self::Period(period) => serde_json::to_writer(writer, period),
            Self::Quotient(quotient) => serde_json::to_writer(writer, quotient),
            Self::Strategy(strategy) => serde_json::to_writer(writer, strategy),
        }?)
    }

    /// What the certificate claims, as a sentence.
    pub fn claim(&self) -> String {
        match self {
            Self::Period(period) => period.claim(),
            Self::Quotient(quotient) => quotient.claim(),
            Self::Strategy(strategy) => strategy.claim(),
        }
    }

    /// What the check counts as it reports its progress, in the plural.
    #[doc(hidden)]
    pub fn unit(&self) -> &'static str {
        if matches!(self, Self::Strategy(_)) { "positions" } else { "heaps" }
    }

    /// Checks the claim from the rules alone.
    pub fn verify(&self, monitor: &mut dyn Monitor) -> Result<(), Failure> {
        match self {
            Self::Period(claim) => period::verify(claim, monitor),
            Self::Quotient(claim) => quotient::verify(claim, monitor),
            Self::Strategy(claim) => strategy::verify(claim, monitor),
        }
    }
}
