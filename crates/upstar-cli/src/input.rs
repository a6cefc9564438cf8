//! Text from a file or from standard input, with the limits still checked while a read waits.

use std::any::Any;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, panic, thread};

use upstar::{Limits, Stop};

use crate::error::CliError;
use crate::files;

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const READ_AHEAD: usize = 64;
/// A line is copied and parsed, so it may fill no more than one part in this many of the memory.
const MEMORY_SHARE: u64 = 8;

/// A read cannot be cancelled, so it is left to a thread that the command need not wait for.
pub(crate) struct InputLines {
    pub(crate) name: String,
    /// The number of the line last returned, from 1.
    pub(crate) number: usize,
    receiver: Receiver<io::Result<String>>,
}

impl InputLines {
    /// Starts to read the file, or standard input if there is none.
    pub(crate) fn open(path: Option<&Path>, memory: u64) -> Result<Self, CliError> {
        let name = path.map_or_else(|| "standard input".into(), |path| path.display().to_string());
        let path = path.map(Path::to_owned);
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let read = move || match reader(path) {
            Ok(reader) => {
                lines(reader, memory / MEMORY_SHARE).try_for_each(|line| sender.send(line))
            }
            Err(error) => sender.send(Err(error)),
        };
        thread::Builder::new().spawn(read).map_err(|error| files::unreadable(&name, &error))?;
        Ok(Self { name, number: 0, receiver })
    }

    /// The next line, without its line ending or a byte-order mark.
    pub(crate) fn next(&mut self, limits: &Limits) -> Result<Option<String>, CliError> {
        let line = loop {
            match self.receiver.recv_timeout(POLL_INTERVAL) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => drop(limits.check_time()?),
            }
        };
        self.number += 1;
        line.map(|line| Some(line.trim_start_matches('\u{feff}').into())).map_err(
            |error| match self.number {
                _ if error.kind() == ErrorKind::OutOfMemory => Stop::Memory.into(),
                1 => files::unreadable(&self.name, &error),
                number => files::unreadable(format!("line {number} of {}", self.name), &error),
            },
        )
    }
}

/// The text of a file of at most so many bytes. A [`Stop`] comes inside the error.
pub(crate) fn whole_file(path: &Path, most: u64, limits: &Limits) -> io::Result<String> {
    let path = path.to_owned();
    let read = move || files::decode(files::read_bytes(&path, most, files::as_utf8)?);
    watched(limits, read).map_err(io::Error::other)?
}

/// Does work that cannot look at the limits, on a thread that is left behind if one is reached.
pub(crate) fn watched<T: Send + 'static>(
    limits: &Limits,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Stop> {
    let result = watched_boxed(limits, Box::new(|| Box::new(work())))?;
    Ok(*result.downcast().expect("it is the result of `work`"))
}

type AnyResult = Box<dyn Any + Send>;

/// A thread and a channel are much code, so they are compiled once, and not for each type of result.
fn watched_boxed(
    limits: &Limits,
    work: Box<dyn FnOnce() -> AnyResult + Send>,
) -> Result<AnyResult, Stop> {
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new().spawn(move || drop(sender.send(work())));
    let worker = worker.map_err(|_| Stop::Memory)?;
    loop {
        match receiver.recv_timeout(POLL_INTERVAL) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => limits.check()?,
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("it sent nothing"))
            }
        }
    }
}

fn reader(path: Option<PathBuf>) -> io::Result<Box<dyn BufRead>> {
    Ok(match path {
        Some(path) => Box::new(BufReader::new(files::as_utf8(File::open(path)?))),
        // A look for UTF-16 waits for three bytes, and a first line such as `1` has only two.
        None => Box::new(io::stdin().lock()),
    })
}

/// Like `BufRead::lines`, but a line that never ends cannot fill the memory.
fn lines(mut reader: impl BufRead, longest: u64) -> impl Iterator<Item = io::Result<String>> {
    let lines = iter::from_fn(move || {
        let mut bounded = reader.by_ref().take(longest);
        let line = bounded.by_ref().split(b'\n').next()?;
        let line = if bounded.limit() == 0 { Err(ErrorKind::OutOfMemory.into()) } else { line };
        Some(line.and_then(|mut bytes| {
            bytes.pop_if(|last| *last == b'\r');
            files::decode(bytes)
        }))
    });
    // Old Macs end a line with a carriage return alone.
    lines.flat_map(|line| match line {
        Ok(line) if line.contains('\r') => line.split('\r').map(|piece| Ok(piece.into())).collect(),
        line => vec![line],
    })
}
