//! `upstar verify`: checks a certificate without the engine.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use upstar::Stop;
use upstar_check::{Certificate, Failure, Monitor};

use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::status::Status;
use crate::text::{self, MARKED, STRONG};

const EXAMPLE: &str = "\
Example:
  upstar period 0.137 --certificate dawson.json
  upstar verify dawson.json";

/// Check a certificate, with code that shares nothing with the engine
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct VerifyArgs {
    /// A file written by --certificate
    file: PathBuf,
}

#[derive(Serialize)]
struct VerifyReport {
    /// Unknown when the check was stopped.
    valid: Option<bool>,
    /// Unknown when the stop came before the file was read.
    claim: Option<String>,
    reason: Option<String>,
    stopped: Option<Stop>,
}

pub(crate) fn run(args: &VerifyArgs, context: &Context) -> Result<Status, CliError> {
    let name = args.file.display().to_string();
    let read = context.parse_file(&args.file, move |text| {
        Certificate::from_json(text).map_err(|error| {
            CliError::new(format!("{name}: {error}")).help(
                "`period`, `quotient` and `solve` write certificates, with --certificate FILE",
            )
        })
    });
    if let Some(stop) = read.as_ref().err().and_then(CliError::stop) {
        let report = VerifyReport { valid: None, claim: None, reason: None, stopped: Some(stop) };
        return context.console.print(&report).map(|()| Status::Limit);
    }
    let certificate = until_exit(read?);
    let mut watch = VerifyMonitor { context, unit: certificate.unit(), held: 0, stop: None };
    let (status, valid, reason, stopped) = match certificate.verify(&mut watch) {
        Ok(()) => (Status::Answered, Some(true), None, None),
        // The checker stops unasked only when the system refuses it memory.
        Err(Failure::Stopped) => (Status::Limit, None, None, watch.stop.or(Some(Stop::Memory))),
        Err(failure) => (Status::CheckFailed, Some(false), Some(failure.to_string()), None),
    };
    let claim = Some(certificate.claim());
    context.console.print(&VerifyReport { valid, claim, reason, stopped })?;
    Ok(status)
}

/// Holds the checker to the command's limits, and shows its progress.
struct VerifyMonitor<'a> {
    context: &'a Context<'a>,
    unit: &'static str,
    held: u64,
    stop: Option<Stop>,
}

impl Monitor for VerifyMonitor<'_> {
    fn progress(&mut self, done: u64, total: u64) -> bool {
        self.context.console.bar.show(self.unit, done, Some(total), "");
        self.stop = self.stop.or(self.context.limits.check().err());
        self.stop.is_none()
    }

    fn allocate(&mut self, bytes: u64) -> bool {
        self.held = self.held.saturating_add(bytes);
        if self.held > self.context.memory {
            self.stop = Some(Stop::Memory);
        }
        self.stop = self.stop.or(self.context.limits.afford(bytes).err());
        self.stop.is_none()
    }
}

impl fmt::Display for VerifyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(claim) = &self.claim {
            writeln!(f, "Claim: {claim}")?;
        }
        match (&self.reason, self.stopped) {
            (Some(reason), _) => writeln!(f, "{MARKED}Invalid{MARKED:#}: {reason}"),
            (None, Some(stop)) => {
                writeln!(f, "{}\nThe claim is neither confirmed nor refuted.", text::stopped(stop))
            }
            (None, None) => writeln!(f, "{STRONG}Valid{STRONG:#}: checked from the rules alone."),
        }
    }
}
