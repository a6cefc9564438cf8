//! `upstar serve`: the workbench in a browser.
//!
//! The server does no mathematics. Each question has a process to itself, which is this command
//! again with `--worker`. So the memory cap holds for one question, and a question that is dropped
//! stops for certain. All that the server keeps is one idle worker, for its tables.

mod guard;
mod page;
mod work;
mod workers;

use std::ffi::OsString;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use axum::middleware;
use axum::routing::post;
use serde::Serialize;
use tokio::net::TcpListener;

use self::workers::WorkerProcesses;
use crate::context::Context;
use crate::error::CliError;
use crate::status::Status;
use crate::text::STRONG;

/// How often the server looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(100);

const EXAMPLES: &str = "\
Here --timeout and --memory are the caps of each question. The defaults are 2m and a tenth of the \
machine's memory.

Examples:
  upstar serve
  upstar serve --port 0 --timeout 10m --memory 8G";

/// Open the workbench: a worksheet, boards to play on and heap games, in a browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ServeArgs {
    /// The port on 127.0.0.1, or 0 for any free one
    #[arg(long, value_name = "P", default_value_t = 8137)]
    port: u16,
    /// Answer one question from standard input
    #[arg(long, hide = true)]
    worker: bool,
}

#[derive(Serialize)]
struct Listening {
    url: String,
}

pub(crate) fn run(
    args: &ServeArgs,
    context: &Context,
    launcher: &[OsString],
) -> Result<Status, CliError> {
    if args.worker {
        return work::run(context);
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(cannot_serve)?.block_on(serve(args.port, context, launcher))
}

async fn serve(
    port: u16,
    context: &Context<'_>,
    launcher: &[OsString],
) -> Result<Status, CliError> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|error| {
        CliError::new(format!("cannot listen on port {port}: {error}"))
            .help("choose another with --port; --port 0 takes any free one")
    })?;
    let workers = WorkerProcesses::new(context, launcher).map_err(cannot_serve)?;
    let routes = page::routes()
        .route("/ask", post(workers::ask).with_state(Arc::new(workers)))
        .layer(middleware::from_fn(guard::guard));
    let url = format!("http://{}/", listener.local_addr().map_err(cannot_serve)?);
    context.console.print(&Listening { url })?;
    tokio::spawn(axum::serve(listener, routes).into_future());
    while !context.interrupt.take() {
        tokio::time::sleep(GLANCE).await;
    }
    Ok(Status::Answered)
}

fn cannot_serve(error: io::Error) -> CliError {
    CliError::new(format!("cannot start the server: {error}"))
}

impl fmt::Display for Listening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "The workbench is at {STRONG}{}{STRONG:#} until you press Ctrl-C.", self.url)
    }
}
