//! Finding the files, and reading them.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use upstar::Limits;
use upstar::mcgs::TestFile;
use walkdir::{DirEntry, WalkDir};

use crate::error::CliError;
use crate::{files, input};

/// Cases take far more room than their text, so a file may fill only this share of the memory.
const MEMORY_SHARE: u64 = 64;

pub(super) struct Source {
    pub(super) name: String,
    pub(super) file: TestFile,
}

/// A file that cannot be read, or is malformed.
#[derive(Serialize)]
pub(super) struct BadFile {
    file: String,
    #[serde(flatten)]
    pub(super) error: CliError,
}

impl BadFile {
    fn new(path: &Path, error: CliError) -> Self {
        Self { file: path.display().to_string(), error }
    }
}

impl fmt::Display for BadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

/// Each file, and the test files under each folder, sorted by name.
pub(super) fn read(
    paths: &[PathBuf],
    memory: u64,
    limits: &Limits,
) -> impl Iterator<Item = Result<Source, BadFile>> {
    paths.iter().flat_map(|path| find(path)).map(move |path| {
        let path = path?;
        parse(&path, memory, limits).map_err(|error| BadFile::new(&path, error))
    })
}

fn find(path: &Path) -> Vec<Result<PathBuf, BadFile>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_test = |entry: &DirEntry| {
        entry.path().extension().is_some_and(|extension| extension == "test")
            && !entry.file_type().is_dir()
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let found = entries.filter_map(|entry| match entry {
        Ok(entry) => is_test(&entry).then(|| Ok(entry.into_path())),
        Err(error) => Some(Err(BadFile::new(error.path().unwrap_or(path), CliError::new(&error)))),
    });
    let mut found: Vec<_> = found.collect();
    if found.is_empty() {
        let error = CliError::new(format!("there is no test file in {}", path.display()));
        found.push(Err(BadFile::new(path, error.help("their names end in `.test`"))));
    }
    found
}

fn parse(path: &Path, memory: u64, limits: &Limits) -> Result<Source, CliError> {
    let name = path.display().to_string();
    let text = input::whole_file(path, memory / MEMORY_SHARE, limits);
    let text = text.map_err(|error| match error.kind() {
        std::io::ErrorKind::OutOfMemory => {
            CliError::new(format!("{name} is too large")).help("split it, or raise --memory")
        }
        _ => files::unreadable(&name, &error),
    })?;
    let file =
        TestFile::parse(&text, limits).map_err(|error| CliError::in_file(&name, &text, &error))?;
    Ok(Source { name, file })
}
