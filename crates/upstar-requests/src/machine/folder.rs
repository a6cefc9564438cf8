//! Folders in which long computations save themselves.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use upstar::{Engine, Error, SavedError, Stop};

const SEARCH: &str = "search";
const PARTS: &str = "parts";

/// A folder, for as long as this process holds a lock in it.
pub struct Folder {
    pub path: PathBuf,
    /// The system lets go of it however the process ends.
    lock: File,
}

impl Folder {
    /// Takes a folder for one run's checkpoints, whose file has this name.
    pub fn lock(path: &Path, file: &str) -> Result<Self, Error> {
        let folder = Self::open(path, file, "lock", "checkpoints")?;
        match folder.lock.try_lock() {
            Ok(()) => Ok(folder),
            Err(TryLockError::Error(error)) => Err(unusable(path, "checkpoints", &error)),
            Err(TryLockError::WouldBlock) => {
                Err(Error::new(format!("{} is in use by another run", path.display()))
                    .with_help("stop that run, or name another folder"))
            }
        }
    }

    fn open(path: &Path, file: &str, lock: &str, what: &str) -> Result<Self, Error> {
        if fs::metadata(path).is_ok_and(|found| !found.is_dir()) {
            let help = match path.ends_with(file) {
                true => "to resume from it, name the folder that holds it",
                false => "name a folder; it is made if it is not there",
            };
            return Err(
                Error::new(format!("{} is a file, not a folder", path.display())).with_help(help)
            );
        }
        let lock = fs::create_dir_all(path)
            .and_then(|()| File::options().create(true).append(true).open(path.join(lock)));
        Ok(Self { path: path.into(), lock: lock.map_err(|error| unusable(path, what, &error))? })
    }

    /// Replaces a file only by one that is whole and on the disk. The lock makes one name safe for
    /// the draft, and so drafts that a kill leaves behind do not pile up.
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let (path, draft) = (self.path.join(name), self.path.join(format!("{name}.new")));
        let written = File::create(&draft).and_then(|mut file| {
            if let Ok(last) = fs::metadata(&path) {
                // Some file systems have no modes, which is no reason to lose the work.
                let _ = file.set_permissions(last.permissions());
            }
            fill(&mut file).and_then(|()| file.sync_all())
        });
        written
            .and_then(|()| fs::rename(&draft, path))
            .inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    pub fn unsaved(&self, error: &io::Error) -> Error {
        Error::new(format!("cannot save in {}: {error}", self.path.display()))
            .with_help("any earlier checkpoint there is still good")
    }
}

/// Reads a file if it is there, and says whether it was.
fn read_file(
    path: &Path,
    read: impl FnOnce(&mut File) -> Result<(), SavedError>,
) -> Result<bool, Error> {
    let error =
        match File::open(path).map_err(SavedError::Unreadable).and_then(|mut file| read(&mut file))
        {
            Ok(()) => return Ok(true),
            Err(SavedError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {
                return Ok(false);
            }
            Err(SavedError::Stopped(Stop::Memory)) => SavedError::TooLarge,
            Err(SavedError::Stopped(stop)) => return Err(stop.into()),
            Err(error) => error,
        };
    Err(Error::new(format!("cannot read {}: {error}", path.display())).with_help(match error {
        SavedError::UnknownFormat(_) => "use the version of upstar that wrote it",
        SavedError::TooLarge => "allow as much memory as the run that wrote it had",
        _ => "restore it from a copy, or name another folder to start afresh",
    }))
}

fn unusable(path: &Path, what: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot keep {what} in {}: {error}", path.display()))
}

/// Where an engine keeps its checkpoints and the values of small parts, if it does.
#[derive(Default)]
pub struct SearchFolders {
    /// With the reason why the last save failed, if it did.
    checkpoints: Option<Arc<(Folder, Mutex<Option<io::Error>>)>>,
    /// Many runs may share it, so it is locked only while one of them writes.
    parts: Option<Folder>,
    pub has_resumed: bool,
}

impl SearchFolders {
    /// Resumes the engine from its checkpoint, gives it the parts, and has it save itself. A save
    /// that fails goes to `warn`: a disk that is full now may have room later.
    pub fn attach(
        checkpoints: Option<(&Path, Duration)>,
        parts: Option<&Path>,
        engine: &mut Engine,
        warn: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let mut folders = Self::default();
        if let Some((path, every)) = checkpoints {
            let folder = Folder::lock(path, SEARCH)?;
            folders.has_resumed = read_file(&path.join(SEARCH), |file| engine.resume(file))?;
            let shared =
                Arc::clone(folders.checkpoints.insert(Arc::new((folder, Mutex::new(None)))));
            engine.set_checkpoints(every, move |checkpoint| {
                let (folder, failure) = &*shared;
                let error = folder.write(SEARCH, |file| checkpoint.write(file)).err();
                error.iter().for_each(|error| {
                    warn(&format!("cannot save in {}: {error}", folder.path.display()))
                });
                *failure.lock().unwrap_or_else(PoisonError::into_inner) = error;
            });
        }
        if let Some(path) = parts {
            let folder = Folder::open(path, PARTS, "parts.lock", "parts");
            let has_parts =
                path.is_dir() && read_file(&path.join(PARTS), |file| engine.read_parts(file))?;
            // Parts that cannot be added to, such as a colleague's, are still of use.
            folders.parts = if has_parts { folder.ok() } else { Some(folder?) };
        }
        Ok(folders)
    }

    /// Saves all for the last time, whatever limit the engine has reached.
    pub fn close(self, engine: &mut Engine) -> Result<(), Error> {
        if let Some((folder, failure)) = self.checkpoints.as_deref() {
            engine.save_checkpoint();
            let failure = failure.lock().unwrap_or_else(PoisonError::into_inner).take();
            failure.map_or(Ok(()), |error| Err(folder.unsaved(&error)))?;
        }
        if let Some(folder) = self.parts {
            let limits = engine.store().limits().memory_only();
            engine.set_limits(limits);
            let unwritten = |error| unusable(&folder.path, "parts", &error);
            folder.lock.lock().map_err(unwritten)?;
            // Another run may have added to the file, and this one may have had to forget some of it.
            let mut has_room = true;
            read_file(&folder.path.join(PARTS), |file| match engine.read_parts(file) {
                Err(SavedError::TooLarge | SavedError::Stopped(_)) => {
                    has_room = false;
                    Ok(())
                }
                read => read,
            })?;
            if !has_room {
                return Ok(());
            }
            folder.write(PARTS, |file| engine.write_parts(file)).map_err(unwritten)?;
        }
        Ok(())
    }
}
