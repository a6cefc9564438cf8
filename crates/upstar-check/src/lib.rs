//! Certificate formats and their checkers.
//!
//! A checker shares no code with the engine, and recomputes all that a certificate says from the
//! rules of the game. `docs/certificates.md` describes the format.
//!
//! ```
//! use upstar_check::{Certificate, PeriodCertificate, Unlimited};
//!
//! let json = Certificate::Period(PeriodCertificate::new("0.137", 52, 34, 175)).to_json();
//! Certificate::from_json(&json)?.verify(&mut Unlimited)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod certificate;
mod failure;
mod heap;
mod monitor;
mod period;
mod quotient;
pub mod strategy;

pub use certificate::{Certificate, FormatError};
pub use failure::Failure;
pub use monitor::{Monitor, Unlimited};
pub use period::{PeriodCertificate, Rare};
pub use quotient::QuotientCertificate;
