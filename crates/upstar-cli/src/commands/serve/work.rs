//! A worker: it reads a request, and prints each report as a line.
//!
//! After a request about a worksheet or a heap game it prints an empty line and waits for the next,
//! which can then use what it has found. After any other request it ends.

use std::io::{self, Write};
use std::sync::mpsc;
use std::{process, thread};

use upstar_requests::protocol::{Report, Request};
use upstar_requests::workbench::{Settings, Workbench};

use crate::context::{Context, until_exit};
use crate::error::CliError;
use crate::status::Status;

pub(super) fn run(context: &Context) -> Result<Status, CliError> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).for_each(|line| drop(sender.send(line)));
        // The input ends when the server has gone.
        process::exit(Status::Limit as i32);
    });
    let time = context.flags.timeout;
    let mut workbench = until_exit(Workbench::new(Settings { simd: context.simd, time }));
    let limits =
        context.limits.clone().with_progress(|progress| print(&Report::from(progress).line()));
    for line in lines {
        let request = Request::from_json(line.as_bytes()).map_err(CliError::new)?;
        let limits = time.into_iter().fold(limits.clone(), upstar::Limits::with_timeout);
        workbench.answer(&request, &limits, &|report| print(&report.line()));
        if !request.shares_worker() {
            break;
        }
        print("\n");
    }
    Ok(Status::Answered)
}

fn print(line: &str) {
    // If the server has gone, the end of the input ends the worker.
    let _ = io::stdout().write_all(line.as_bytes());
}
