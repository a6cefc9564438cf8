//! `--checkpoint`: a folder in which a run saves itself, and from which it resumes.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use upstar::heap::{CheckpointError, Run};
use upstar::{Calculator, Stop};
use upstar_requests::machine::{Folder, NOT_SAVED, SearchFolders};

use crate::console::Console;
use crate::context::Context;
use crate::error::CliError;
use crate::status::Status;
use crate::text::grouped;
use crate::{files, quantity};

const CHECKPOINT: &str = "checkpoint";

#[derive(clap::Args, Default)]
pub(crate) struct CheckpointFlags {
    /// Save the run in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,
    /// How often to save it
    #[arg(long, value_name = "TIME", value_parser = quantity::duration)]
    #[arg(requires = "checkpoint", default_value = "1m")]
    checkpoint_every: Duration,
}

#[derive(clap::Args, Default)]
pub(crate) struct SearchFlags {
    #[command(flatten)]
    saving: CheckpointFlags,
    /// Keep the values of small parts in this folder, for any later run
    #[arg(long, value_name = "DIR")]
    parts: Option<PathBuf>,
}

/// How the last save of a run went, which is told after the run's result.
pub(crate) struct Saved(Result<Option<String>, CliError>);

impl CheckpointFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// The run toward heap `goal`, resumed and set to save itself if there is a folder.
    pub(crate) fn attach(
        &self,
        mut run: Run,
        goal: Option<u64>,
        context: &Context,
    ) -> Result<(Run, Option<Arc<Folder>>), CliError> {
        let Some(path) = &self.checkpoint else { return Ok((run, None)) };
        let folder = Arc::new(Folder::lock(path, CHECKPOINT)?);
        if resume(&folder, &mut run, context)? && !context.console.is_json() {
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
            if let Err(error) = write(&held, run) {
                let name = held.path.display();
                bar.warn(format_args!("cannot save in {name}: {error}; the run goes on"));
            }
        };
        Ok((run.with_checkpoints(self.checkpoint_every, save), Some(folder)))
    }
}

impl SearchFlags {
    /// Does some work with a calculator that resumes from the folders, and saves itself in them.
    pub(crate) fn around(
        &self,
        calculator: &mut Calculator,
        context: &Context,
        work: &dyn Fn(&mut Calculator) -> Result<Status, CliError>,
    ) -> Result<Status, CliError> {
        let CheckpointFlags { checkpoint, checkpoint_every } = &self.saving;
        let tell = |words: &str, rest: &str| {
            if let Some(path) = checkpoint.as_ref().filter(|_| !context.console.is_json()) {
                context.console.tell(&format_args!("{words} {}{rest}.\n", path.display()));
            }
        };
        let saving = checkpoint.as_deref().zip(Some(*checkpoint_every));
        let bar = Arc::clone(&context.console.bar);
        let warn = move |warning: &str| bar.warn(format_args!("{warning}"));
        calculator.engine().set_limits(context.limits.clone());
        let folders =
            SearchFolders::attach(saving, self.parts.as_deref(), calculator.engine(), warn)?;
        if folders.has_resumed {
            tell("Resuming from", "");
        }
        let result = work(calculator);
        let has_saved = folders.close(calculator.engine())?;
        let status = result.as_ref().map_or_else(CliError::status, |&status| status);
        match (status, has_saved) {
            (Status::Limit, true) => tell("Saved in", "; the same command resumes"),
            (Status::Limit, false) => tell("Nothing new to save in", &format!("; {NOT_SAVED}")),
            _ => {}
        }
        result
    }
}

/// Says whether there was a checkpoint. If not it saves one, so that a folder that cannot be
/// written is found out at once.
fn resume(folder: &Folder, run: &mut Run, context: &Context) -> Result<bool, CliError> {
    let file = folder.path.join(CHECKPOINT);
    // The bytes and their values are held together.
    let bytes = match files::read_bytes(&file, context.memory / 2, |file| file) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return save_now(folder, run).map(|()| false);
        }
        read => read.map_err(|error| files::unreadable(file.display(), &error))?,
    };
    run.resume(&bytes).map(|()| true).map_err(|error| {
        let help = match error {
            CheckpointError::OtherRules(_) => "give each game a folder of its own",
            CheckpointError::UnknownFormat(_) => "use the version of upstar that wrote it",
            _ => "restore it from a copy, or name another folder to start afresh",
        };
        CliError::new(format!("cannot resume {} from {}: {error}", run.rules(), file.display()))
            .help(help)
    })
}

fn save_now(folder: &Folder, run: &Run) -> Result<(), CliError> {
    write(folder, run).map_err(|error| folder.unsaved(&error).into())
}

fn write(folder: &Folder, run: &Run) -> io::Result<()> {
    folder.write(CHECKPOINT, |file| run.write_checkpoint(file))
}

/// Saves a run that has ended.
pub(crate) fn save(folder: Option<Arc<Folder>>, run: &Run) -> Saved {
    let save = |folder: Arc<Folder>| {
        let (name, heap) = (folder.path.display(), grouped(run.last_heap()));
        save_now(&folder, run).map(|()| format!("Saved in {name} at heap {heap}"))
    };
    Saved(folder.map(save).transpose())
}

impl Saved {
    /// Fails if the save did, and otherwise tells how to go on from a stop.
    pub(crate) fn tell(self, stopped: Option<Stop>, console: &Console) -> Result<(), CliError> {
        // Nothing gets a run past a fixed bound.
        let can_resume = stopped.is_some_and(|stop| stop != Stop::TooLarge);
        if let Some(saved) = self.0?.filter(|_| can_resume && !console.is_json()) {
            console.tell(&format_args!("{saved}; the same command resumes.\n"));
        }
        Ok(())
    }
}
