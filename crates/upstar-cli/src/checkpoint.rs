//! `--checkpoint`: a folder in which a run saves itself, and from which it resumes.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use upstar::Stop;
use upstar::heap::{CheckpointError, Run};

use crate::console::Console;
use crate::context::Context;
use crate::error::Error;
use crate::text::grouped;
use crate::{files, quantity};

const CHECKPOINT: &str = "checkpoint";
/// The lock makes one name safe, and so drafts that a kill leaves behind do not pile up.
const DRAFT: &str = "checkpoint.new";
const LOCK: &str = "lock";

#[derive(clap::Args)]
pub(crate) struct CheckpointFlags {
    /// Save the run in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,
    /// How often to save it
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    #[arg(requires = "checkpoint", default_value = "1m")]
    checkpoint_every: Duration,
}

/// The folder, for as long as this process holds it.
pub(crate) struct Folder {
    path: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

/// How the last save of a run went, which is told after the run's result.
pub(crate) struct Saved(Result<Option<String>, Error>);

impl CheckpointFlags {
    /// The run toward heap `goal`, resumed and set to save itself if there is a folder.
    pub(crate) fn attach(
        &self,
        mut run: Run,
        goal: Option<u64>,
        context: &Context,
    ) -> Result<(Run, Option<Arc<Folder>>), Error> {
        let Some(path) = &self.checkpoint else { return Ok((run, None)) };
        let folder = Arc::new(Folder::lock(path)?);
        if folder.resume(&mut run, context)? && !context.console.is_json() {
            let (name, heap) = (path.display(), grouped(run.last_heap()));
            context.console.tell(&match goal.filter(|&goal| goal < run.last_heap()).map(grouped) {
                Some(goal) => format!(
                    "{name} reaches heap {heap} and keeps that; only heaps 0 to {goal} are used now.\n"
                ),
                None => format!("Resuming from {name} at heap {heap}.\n"),
            });
        }
        let (held, bar) = (Arc::clone(&folder), Arc::clone(&context.console.bar));
        // A disk that is full now may have room later, and the work so far is worth keeping.
        let save = move |run: &Run| {
            if let Err(error) = held.write(run) {
                let name = held.path.display();
                bar.warn(format_args!("cannot save in {name}: {error}; the run goes on"));
            }
        };
        Ok((run.with_checkpoints(self.checkpoint_every, save), Some(folder)))
    }
}

impl Folder {
    fn lock(path: &Path) -> Result<Self, Error> {
        let name = path.display();
        let unusable =
            |error: io::Error| Error::new(format!("cannot keep checkpoints in {name}: {error}"));
        if fs::metadata(path).is_ok_and(|found| !found.is_dir()) {
            let help = match path.ends_with(CHECKPOINT) {
                true => "to resume from it, name the folder that holds it",
                false => "name a folder; it is made if it is not there",
            };
            return Err(Error::new(format!("{name} is a file, not a folder")).help(help));
        }
        fs::create_dir_all(path).map_err(unusable)?;
        let lock =
            File::options().create(true).append(true).open(path.join(LOCK)).map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.into(), _lock: lock }),
            Err(TryLockError::Error(error)) => Err(unusable(error)),
            Err(TryLockError::WouldBlock) => {
                Err(Error::new(format!("{name} is in use by another run"))
                    .help("stop that run, or name another folder"))
            }
        }
    }

    /// Says whether there was a checkpoint. If not it saves one, so that a folder that cannot be
    /// written is found out at once.
    fn resume(&self, run: &mut Run, context: &Context) -> Result<bool, Error> {
        let file = self.path.join(CHECKPOINT);
        // The bytes and their values are held together.
        let bytes = match files::read_bytes(&file, context.memory / 2, |file| file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return self.save(run).map(|()| false);
            }
            read => read.map_err(|error| files::unreadable(file.display(), &error))?,
        };
        run.resume(&bytes).map(|()| true).map_err(|error| {
            let help = match error {
                CheckpointError::OtherRules(_) => "give each game a folder of its own",
                CheckpointError::UnknownFormat(_) => "use the version of upstar that wrote it",
                _ => "restore it from a copy, or name another folder to start afresh",
            };
            Error::new(format!("cannot resume {} from {}: {error}", run.rules(), file.display()))
                .help(help)
        })
    }

    fn save(&self, run: &Run) -> Result<(), Error> {
        self.write(run).map_err(|error| {
            Error::new(format!("cannot save in {}: {error}", self.path.display()))
                .help("any earlier checkpoint there is still good")
        })
    }

    /// The last checkpoint is replaced only by one that is whole and on the disk.
    fn write(&self, run: &Run) -> io::Result<()> {
        let draft = self.path.join(DRAFT);
        let written = File::create(&draft).and_then(|mut file| {
            if let Ok(last) = fs::metadata(self.path.join(CHECKPOINT)) {
                // Some file systems have no modes, which is no reason to lose the work.
                let _ = file.set_permissions(last.permissions());
            }
            run.write_checkpoint(&mut file)?;
            file.sync_all()
        });
        let renamed = written.and_then(|()| fs::rename(&draft, self.path.join(CHECKPOINT)));
        renamed.inspect_err(|_| drop(fs::remove_file(&draft)))
    }
}

/// Saves a run that has ended.
pub(crate) fn save(folder: Option<Arc<Folder>>, run: &Run) -> Saved {
    let save = |folder: Arc<Folder>| {
        let (name, heap) = (folder.path.display(), grouped(run.last_heap()));
        folder.save(run).map(|()| format!("Saved in {name} at heap {heap}"))
    };
    Saved(folder.map(save).transpose())
}

impl Saved {
    /// Fails if the save did, and otherwise tells how to go on from a stop.
    pub(crate) fn tell(self, stopped: Option<Stop>, console: &Console) -> Result<(), Error> {
        // Nothing gets a run past a fixed bound.
        let can_resume = stopped.is_some_and(|stop| stop != Stop::TooLarge);
        if let Some(saved) = self.0?.filter(|_| can_resume && !console.is_json()) {
            console.tell(&format_args!("{saved}; the same command resumes.\n"));
        }
        Ok(())
    }
}
