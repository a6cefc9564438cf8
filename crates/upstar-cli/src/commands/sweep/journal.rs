//! The output file. It only grows, in the order of the sweep, so whatever a kill leaves is a run
//! of whole rows and perhaps the start of one more. Each row ends with a CRC-32 of the fields of all
//! rows so far, so a change or a gap shows at the next row.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crc32fast::Hasher;
use upstar::Limits;

use super::format::{Row, RowFormat, VERSION};
use crate::error::CliError;
use crate::files::{decode, unreadable};

const SYNC_INTERVAL: Duration = Duration::from_secs(5);
const LONGEST_LINE: u64 = 1 << 26;
/// The limits are checked once in so many lines.
const LINES_PER_CHECK: u64 = 1 << 10;
const ELSEWHERE: &str = "it is left as it was; give another --output";

pub(super) struct Journal {
    /// The system lets go of its lock however the process ends.
    file: File,
    name: String,
    format: RowFormat,
    sweep: String,
    /// How every line starts.
    lead: String,
    check: Hasher,
    /// The lines that have not been written yet.
    waiting: String,
    synced: Instant,
}

impl Journal {
    /// Opens and locks the file of the sweep that has this description.
    pub(super) fn open(path: &Path, format: RowFormat, sweep: &str) -> Result<Self, CliError> {
        let name = path.display().to_string();
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(unwritable(&name, io::Error::other("it is not an ordinary file")));
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| unwritable(&name, error))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(error)) => return Err(unwritable(&name, error)),
            Err(TryLockError::WouldBlock) => {
                return Err(
                    CliError::new(format!("{name} is in use by another sweep")).help(ELSEWHERE)
                );
            }
        }
        Ok(Self {
            file,
            name,
            format,
            sweep: sweep.into(),
            lead: format.lead(sweep),
            check: Hasher::new(),
            waiting: String::new(),
            synced: Instant::now(),
        })
    }

    /// Gives the fields of each stored row to `take`, which says whether they are a row in its
    /// place, and counts the rows. Only when all have passed is a torn last line cut off.
    pub(super) fn resume(
        &mut self,
        columns: &str,
        limits: &Limits,
        take: &mut dyn FnMut(&str) -> Result<bool, CliError>,
    ) -> Result<u64, CliError> {
        let (mut reader, mut bytes) = (BufReader::new(&self.file), Vec::new());
        let (mut header, mut length, mut rows) = (self.format.header(columns), 0, 0);
        let mut check = Hasher::new();
        for number in 1u64.. {
            bytes.clear();
            let read = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            read.map_err(|error| unreadable(&self.name, &error))?;
            let Some(line) = bytes.strip_suffix(b"\n") else {
                if is_torn(&bytes, header.as_ref().unwrap_or(&self.lead)) {
                    break;
                }
                return Err(self.refusal(number, &bytes));
            };
            let line = str::from_utf8(line).unwrap_or_default().trim_end_matches('\r');
            let is_in_place = match header.take() {
                Some(header) => line == header,
                None => {
                    rows += 1;
                    self.fields(line, &mut check).map_or(Ok(false), &mut *take)?
                }
            };
            if !is_in_place {
                return Err(self.refusal(number, &bytes));
            }
            length += bytes.len() as u64;
            if number.is_multiple_of(LINES_PER_CHECK) {
                limits.check()?;
            }
        }
        let cut = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::End(0)));
        cut.map_err(|error| unwritable(&self.name, error))?;
        self.waiting = header.map(|header| header + "\n").unwrap_or_default();
        self.check = check;
        Ok(rows)
    }

    pub(super) fn push(&mut self, row: &impl Row) {
        let fields = self.format.write(row);
        self.check.update(fields.as_bytes());
        let tail = self.tail(&self.check);
        self.waiting.extend([&self.lead, &fields, &tail, "\n"]);
    }

    /// Hands the rows to the system, and now and then or `at_last` waits until they are on disk.
    pub(super) fn flush(&mut self, at_last: bool) -> Result<(), CliError> {
        let mut written = self.file.write_all(std::mem::take(&mut self.waiting).as_bytes());
        if at_last || self.synced.elapsed() >= SYNC_INTERVAL {
            written = written.and_then(|()| self.file.sync_data());
            self.synced = Instant::now();
        }
        written.map_err(|error| {
            unwritable(&self.name, error).help("once that is mended, the same command resumes")
        })
    }

    fn tail(&self, check: &Hasher) -> String {
        self.format.tail(check.clone().finalize())
    }

    /// The fields of a line, if it is this sweep's and follows the rows that `check` has seen.
    fn fields<'a>(&self, line: &'a str, check: &mut Hasher) -> Option<&'a str> {
        let rest = line.strip_prefix(&self.lead)?;
        let (fields, tail) = rest.split_at(rest.rfind(',')?);
        check.update(fields.as_bytes());
        (tail == self.tail(check)).then_some(fields)
    }

    fn refusal(&self, number: u64, line: &[u8]) -> CliError {
        let (name, text) = (&self.name, String::from_utf8_lossy(line));
        let message = match self.format.origin(text.trim_end_matches(['\r', '\n'])) {
            _ if number == 1 && decode(line.into()).is_err() => format!("{name} is not UTF-8 text"),
            Some((version, _)) if version != VERSION => {
                format!("{name} has format {version}, and this upstar reads format {VERSION}")
            }
            Some((_, other)) if other != self.sweep => {
                format!("{name} holds the rows of another sweep: {other}")
            }
            None if number == 1 => format!("{name} holds something other than this sweep's rows"),
            _ => {
                let fault = match str::from_utf8(line) {
                    Ok(_) => "is damaged or out of place, or a row before it is missing",
                    Err(_) => "is damaged: it is not UTF-8 text",
                };
                let message = format!("line {number} of {name} {fault}");
                return CliError::new(message).help(format!(
                    "{ELSEWHERE}, or delete line {number} and all after it to compute them again"
                ));
            }
        };
        CliError::new(message).help(ELSEWHERE)
    }
}

/// Whether the last bytes of a file are part of a line with this start. A power cut may leave zeros.
fn is_torn(bytes: &[u8], start: &str) -> bool {
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let agrees = bytes[..end].iter().zip(start.as_bytes()).all(|(byte, other)| byte == other);
    agrees && (bytes.len() as u64) < LONGEST_LINE
}

fn unwritable(name: &str, error: io::Error) -> CliError {
    CliError::new(format!("cannot write {name}: {error}"))
}
