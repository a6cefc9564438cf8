//! Gives each question a process, and holds it to the caps. That of a worksheet's line or a heap game
//! is kept for the next, with what it has found.

use std::ffi::OsString;
use std::io;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::future::{Either, select};
use futures_util::stream;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::timeout;
use upstar::Stop;
use upstar_requests::failure::Failure;
use upstar_requests::protocol::{Report, Request};

use crate::context::Context;

const JSON_LINES: &str = "application/x-ndjson";
/// A browser opens six connections to a server, and one must stay free for the page itself.
const MOST_AT_ONCE: usize = 5;
const LARGEST_QUESTION: usize = 1 << 20;
const LARGEST_ANSWER: u64 = 16 << 20;
const DEFAULT_TIME: Duration = Duration::from_secs(120);
/// How long a question waits for its turn. That lets a burst of quick ones through.
const PATIENCE: Duration = Duration::from_secs(2);
/// A worker stops itself in time, and then says what it knows. This much later it is ended.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct WorkerProcesses {
    program: OsString,
    args: Vec<OsString>,
    time: Duration,
    turns: Arc<Semaphore>,
    idle: Idle,
}

type Idle = Arc<Mutex<Option<Worker>>>;

/// It lives only while its input is open, so it cannot outlive the server.
struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl WorkerProcesses {
    pub(super) fn new(context: &Context, launcher: &[OsString]) -> io::Result<Self> {
        let time = context.flags.timeout.unwrap_or(DEFAULT_TIME);
        let memory = context.flags.memory.unwrap_or(context.memory / MOST_AT_ONCE as u64);
        let (program, before) =
            launcher.split_first().ok_or_else(|| io::Error::other("it cannot find its program"))?;
        let words = [
            "serve".into(),
            "--worker".into(),
            format!("--timeout={}", humantime::format_duration(time)),
            format!("--memory={memory}"),
            format!("--threads={}", context.limits.threads()),
        ];
        let turns = Arc::new(Semaphore::new(MOST_AT_ONCE));
        let args = [before, &words.map(OsString::from)].concat();
        Ok(Self { program: program.clone(), args, time, turns, idle: Idle::default() })
    }

    async fn answer(&self, body: Body) -> Result<Body, (StatusCode, Failure)> {
        let (question, shares) = read(body).await?;
        let Ok(Ok(turn)) = timeout(PATIENCE, Arc::clone(&self.turns).acquire_owned()).await else {
            let failure = Failure::new(format!("{MOST_AT_ONCE} computations are running already"))
                .help("cancel one, or wait for it to end, and ask again");
            return Err((StatusCode::SERVICE_UNAVAILABLE, failure));
        };
        // An idle worker holds memory too, so it goes when all turns are taken.
        let is_taken = shares || self.turns.available_permits() == 0;
        let mut idle = self.idle.lock().ok().and_then(|mut idle| idle.take_if(|_| is_taken));
        let idle = idle.take_if(|worker| shares && matches!(worker.process.try_wait(), Ok(None)));
        let worker = idle.map_or_else(|| self.start(), Ok).map_err(|error| {
            let failure = Failure::new(format!("cannot start a computation: {error}"));
            (StatusCode::INTERNAL_SERVER_ERROR, failure)
        })?;
        let (page, mut lines) = mpsc::channel(1);
        let time = self.time.saturating_add(GRACE);
        tokio::spawn(supervise(worker, question, time, turn, page, self.idle.clone()));
        let lines = stream::poll_fn(move |task| {
            lines.poll_recv(task).map(|line| line.map(io::Result::<Vec<u8>>::Ok))
        });
        Ok(Body::from_stream(lines))
    }

    fn start(&self) -> io::Result<Worker> {
        let mut command = Command::new(&self.program);
        command.args(&self.args).kill_on_drop(true);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok(Worker { process, input, output: BufReader::new(output) })
    }
}

pub(super) async fn ask(State(workers): State<Arc<WorkerProcesses>>, body: Body) -> Response {
    match workers.answer(body).await {
        Ok(lines) => ([(CONTENT_TYPE, JSON_LINES)], lines).into_response(),
        Err((status, failure)) => refusal(failure, status),
    }
}

pub(super) fn refusal(failure: Failure, status: StatusCode) -> Response {
    (status, [(CONTENT_TYPE, JSON_LINES)], Report::Failure(failure).line()).into_response()
}

/// The question as one line, and whether it shares a worker.
async fn read(body: Body) -> Result<(String, bool), (StatusCode, Failure)> {
    let bytes = to_bytes(body, LARGEST_QUESTION).await.map_err(|_| {
        let failure = Failure::new(format!("a question is at most {} MiB", LARGEST_QUESTION >> 20));
        (StatusCode::PAYLOAD_TOO_LARGE, failure.help("`upstar eval --file` takes longer input"))
    })?;
    let as_line = |request: Request| (request.line(), request.shares_worker());
    Request::from_json(&bytes).map(as_line).map_err(|error| {
        (StatusCode::BAD_REQUEST, Failure::new(format!("this is not a question: {error}")))
    })
}

/// Ends the worker if it has passed a cap or lost its reader, and keeps it if it waits for more.
async fn supervise(
    mut worker: Worker,
    question: String,
    time: Duration,
    turn: OwnedSemaphorePermit,
    page: mpsc::Sender<Vec<u8>>,
    idle: Idle,
) {
    let relayed = Box::pin(timeout(time, relay(&mut worker, question, &page)));
    let result = match select(relayed, Box::pin(page.closed())).await {
        Either::Left((relayed, _)) => relayed.unwrap_or_else(|_| Err(Stop::Timeout.into())),
        Either::Right(_) => Ok(false),
    };
    if matches!(result, Ok(true)) {
        drop(idle.lock().map(|mut idle| idle.replace(worker)));
    } else {
        // Neither this nor the last line can fail, but for a worker or a reader that has gone already.
        let _ = worker.process.kill().await;
    }
    drop(turn);
    if let Err(failure) = result {
        let _ = page.send(Report::Failure(failure).line().into()).await;
    }
}

/// Says whether the worker waits for another question.
async fn relay(
    worker: &mut Worker,
    question: String,
    page: &mpsc::Sender<Vec<u8>>,
) -> Result<bool, Failure> {
    let broken = |cause: &dyn ToString| {
        Failure::new(format!("the computation ended with no answer: {}", cause.to_string()))
    };
    worker.input.write_all(question.as_bytes()).await.map_err(|error| broken(&error))?;
    let mut output = (&mut worker.output).take(LARGEST_ANSWER);
    loop {
        let mut line = Vec::new();
        output.read_until(b'\n', &mut line).await.map_err(|error| broken(&error))?;
        if !line.ends_with(b"\n") {
            break;
        }
        let is_done = line == b"\n";
        if is_done || page.send(line).await.is_err() {
            return Ok(is_done);
        }
    }
    if output.limit() == 0 {
        let failure = Failure::new(format!("the answer is over {} MiB", LARGEST_ANSWER >> 20));
        return Err(failure.help("`upstar eval` prints results of any length"));
    }
    let status = worker.process.wait().await.map_err(|error| broken(&error))?;
    if status.success() { Ok(false) } else { Err(broken(&status)) }
}
