//! Nim-values as a file: an OEIS b-file, CSV or JSON.

use std::fs::File;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};

use upstar::heap::Run;
use upstar::{Limits, Stop};
use upstar_requests::grace::with_grace;

use crate::context::Context;
use crate::error::CliError;
use crate::files::{self, Destination};

/// Writing goes on this long after a limit: what is known gets saved, yet the command ends
/// within a second.
const GRACE: Duration = Duration::from_millis(400);
/// The text is handed to the system, and the limits are checked, once in this many bytes.
const CHUNK: usize = 1 << 18;
/// A file replaces the old one only once it is on the disk. Waiting for the disk after every so
/// many bytes keeps the last wait short, which no limit can end.
const MOST_UNSAVED: usize = 1 << 25;

#[derive(Clone, Copy)]
enum Format {
    BFile,
    Csv,
    Json,
}

/// A file that is ready for values.
pub(crate) struct Export {
    format: Format,
    destination: Destination,
}

/// What reached the file.
pub(crate) struct Exported {
    pub(crate) path: String,
    pub(crate) last_heap: Option<u64>,
    /// Why some values were left out.
    pub(crate) stopped: Option<Stop>,
}

impl Export {
    pub(crate) fn new(path: &Path) -> Result<Self, CliError> {
        let formats = [("txt", Format::BFile), ("csv", Format::Csv), ("json", Format::Json)];
        let format =
            files::format(path, formats, "end the name in .txt (an OEIS b-file), .csv or .json")?;
        Ok(Self { format, destination: Destination::new(path)? })
    }

    /// Writes the values of these heaps, or as many as time allows. The file is well formed either way.
    pub(crate) fn write(
        &self,
        run: &Run,
        heaps: RangeInclusive<u64>,
        context: &Context,
    ) -> Result<Exported, CliError> {
        self.destination.write(|file| self.fill(file, run, heaps, context))
    }

    fn fill(
        &self,
        file: &mut File,
        run: &Run,
        heaps: RangeInclusive<u64>,
        context: &Context,
    ) -> io::Result<Exported> {
        let (first, last) = heaps.into_inner();
        let values = values_from(run, first, &context.limits);
        let stopped = values.as_ref().err().copied();
        let mut exported = Exported { path: self.destination.name(), last_heap: None, stopped };
        let (mut first_stopped, mut unsaved) = (None, 0);
        let mut text = self.format.opening(&run.rules().to_string(), first).into_bytes();
        for (heap, value) in (first..=last).zip(values.into_iter().flatten()) {
            if text.len() >= CHUNK {
                file.write_all(&text)?;
                unsaved += text.len();
                if unsaved >= MOST_UNSAVED {
                    file.sync_data()?;
                    unsaved = 0;
                }
                text.clear();
                context.console.bar.show("values written", heap - first, Some(last - first), "");
                // Writing takes no memory, so that limit does not end it.
                if let Err(stop) = context.limits.check_time()
                    && first_stopped.get_or_insert_with(Instant::now).elapsed() >= GRACE
                {
                    exported.stopped = Some(stop);
                    break;
                }
            }
            self.format.push(&mut text, heap, value, heap == first);
            exported.last_heap = Some(heap);
        }
        text.extend_from_slice(self.format.closing().as_bytes());
        file.write_all(&text)?;
        Ok(exported)
    }
}

/// The values from heap `first`. After a limit, only if they are quick to reach.
pub(crate) fn values_from<'a>(
    run: &'a Run,
    first: u64,
    limits: &Limits,
) -> Result<impl Iterator<Item = u64> + use<'a>, Stop> {
    with_grace(limits, GRACE, |limits| run.values_from(first, limits))
}

impl Format {
    fn opening(self, rules: &str, first: u64) -> String {
        let from = if first > 0 { format!(",\"from\":{first}") } else { String::new() };
        let rules = serde_json::Value::from(rules);
        match self {
            Self::BFile => String::new(),
            Self::Csv => "heap,value\n".into(),
            Self::Json => format!("{{\"rules\":{rules}{from},\"values\":["),
        }
    }

    #[inline]
    fn push(self, text: &mut Vec<u8>, heap: u64, value: u64, is_first: bool) {
        match self {
            Self::BFile => push_line(text, heap, b' ', value),
            Self::Csv => push_line(text, heap, b',', value),
            Self::Json => {
                if !is_first {
                    text.push(b',');
                }
                push_number(text, value);
            }
        }
    }

    fn closing(self) -> &'static str {
        match self {
            Self::BFile | Self::Csv => "",
            Self::Json => "]}\n",
        }
    }
}

fn push_line(text: &mut Vec<u8>, heap: u64, separator: u8, value: u64) {
    push_number(text, heap);
    text.push(separator);
    push_number(text, value);
    text.push(b'\n');
}

fn push_number(text: &mut Vec<u8>, number: u64) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
