//! Reading text files, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use encoding_rs_io::DecodeReaderBytesBuilder;
use upstar::Stop;
use upstar_check::Certificate;

use crate::error::CliError;

/// The bytes of a file as `reader` gives them, unless there are more than `most`. A device may have no end.
pub(crate) fn read_bytes<R: Read>(
    path: &Path,
    most: u64,
    reader: fn(File) -> R,
) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > most {
        return Err(ErrorKind::OutOfMemory.into());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(size).unwrap_or(usize::MAX))?;
    if reader(file).take(most.saturating_add(1)).read_to_end(&mut bytes)? as u64 > most {
        return Err(ErrorKind::OutOfMemory.into());
    }
    Ok(bytes)
}

/// Reads a file without its byte-order mark, and turns the UTF-16 that Windows saves into UTF-8.
pub(crate) fn as_utf8(file: File) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(file)
}

pub(crate) fn decode(bytes: Vec<u8>) -> io::Result<String> {
    String::from_utf8(bytes).map_err(|_| ErrorKind::InvalidData.into())
}

pub(crate) fn unreadable(name: impl std::fmt::Display, error: &io::Error) -> CliError {
    if let Some(&stop) = error.get_ref().and_then(|cause| cause.downcast_ref::<Stop>()) {
        return stop.into();
    }
    match error.kind() {
        ErrorKind::InvalidData => {
            CliError::new(format!("{name} is not UTF-8 text")).help("save it as UTF-8")
        }
        ErrorKind::OutOfMemory => Stop::Memory.into(),
        _ => CliError::new(format!("cannot read {name}: {error}")),
    }
}

/// The format that a file's extension names, in either case.
pub(crate) fn format<T>(
    path: &Path,
    formats: impl IntoIterator<Item = (&'static str, T)>,
    help: &str,
) -> Result<T, CliError> {
    let (name, extension) = (path.display().to_string(), path.extension().unwrap_or_default());
    let found = formats.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    found.map(|(_, format)| format).ok_or_else(|| {
        CliError::new("the output's extension names no format")
            .at(&name, name.len().saturating_sub(extension.len())..name.len())
            .help(help)
    })
}

type Render<T> = fn(&T) -> String;

/// A file that is ready for a picture or a table, in the format that its extension names.
pub(crate) struct Rendering<T> {
    render: Render<T>,
    destination: Destination,
}

impl<T> Rendering<T> {
    pub(crate) fn with_formats(
        path: &Path,
        formats: [(&'static str, Render<T>); 2],
        help: &str,
    ) -> Result<Self, CliError> {
        Ok(Self { render: format(path, formats, help)?, destination: Destination::new(path)? })
    }

    /// Writes the file, and gives its name.
    pub(crate) fn write(&self, content: &T) -> Result<String, CliError> {
        self.destination.write(|file| file.write_all((self.render)(content).as_bytes()))?;
        Ok(self.destination.name())
    }
}

/// A path that has been found writable.
pub(crate) struct Destination {
    path: PathBuf,
}

impl Destination {
    /// Tries the path out, so that a long computation does not end with nowhere to go.
    pub(crate) fn new(path: &Path) -> Result<Self, CliError> {
        let destination = Self { path: path.to_owned() };
        destination.try_out().map_err(|error| destination.unwritable(&error))?;
        Ok(destination)
    }

    /// Fills a temporary file and renames it, so that no reader ever sees half a file. On Linux it
    /// has no name until it is whole, so a kill leaves nothing behind.
    pub(crate) fn write<T>(
        &self,
        fill: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> Result<T, CliError> {
        let written = self.draft().and_then(|mut draft| {
            let result = fill(draft.as_file_mut())?;
            draft.commit()?;
            Ok(result)
        });
        written.map_err(|error| self.unwritable(&error))
    }

    /// Writes one line of JSON, and never holds the whole of it.
    pub(crate) fn write_certificate(&self, certificate: &Certificate) -> Result<(), CliError> {
        self.write(|file| {
            let mut file = io::BufWriter::new(file);
            certificate.write_json(&mut file)?;
            writeln!(file).and_then(|()| file.flush())
        })
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn try_out(&self) -> io::Result<()> {
        let names_a_folder = self.name().ends_with(std::path::is_separator);
        match fs::metadata(&self.path) {
            // A rename would replace a device or a pipe instead of writing to it.
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
            Ok(_) => File::options().append(true).open(&self.path).map(drop),
            Err(error) if error.kind() == ErrorKind::NotFound && !names_a_folder => Ok(()),
            Err(error) => Err(error),
        }?;
        self.draft().map(drop)
    }

    fn draft(&self) -> io::Result<AtomicWriteFile> {
        // Where the path is a link, the file itself is replaced.
        AtomicWriteFile::open(self.path.canonicalize().as_ref().unwrap_or(&self.path))
    }

    fn unwritable(&self, error: &io::Error) -> CliError {
        let failure = CliError::new(format!("cannot write {}: {error}", self.name()));
        match error.kind() {
            ErrorKind::NotFound => failure.help("name a file in a folder that exists"),
            _ => failure,
        }
    }
}
