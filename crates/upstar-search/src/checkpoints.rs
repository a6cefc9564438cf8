//! Saving a search while it runs.

use std::io::{self, Write};
use std::time::Duration;

use upstar_base::Instant;
use upstar_value::Store;

use crate::knowledge::Knowledge;
use crate::saved::SavedKind;

/// The wait after a save is at least so many times as long as the save took.
const WORK_PER_SAVE: u32 = 9;

/// All that an engine's searches know, at a moment when they can be saved.
pub struct Checkpoint<'a> {
    knowledge: &'a Knowledge,
    store: &'a Store,
}

impl Checkpoint<'_> {
    /// Writes it, for this version or any later one to resume from.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.knowledge.write(SavedKind::Checkpoint, self.store, out)
    }
}

impl std::fmt::Debug for Checkpoint<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checkpoint").finish_non_exhaustive()
    }
}

/// Who is to be offered checkpoints, and when.
pub struct CheckpointSaver {
    save: Box<dyn FnMut(&Checkpoint) + Send + Sync>,
    every: Duration,
    pub(crate) due: Option<Instant>,
}

impl CheckpointSaver {
    pub fn new(every: Duration, save: impl FnMut(&Checkpoint) + Send + Sync + 'static) -> Self {
        // A search must get somewhere between two saves.
        let every = every.max(Duration::from_millis(50));
        Self { save: Box::new(save), every, due: Instant::now().checked_add(every) }
    }
}

impl Knowledge {
    /// Offers the saver a checkpoint, if anything has been searched since the last.
    pub fn save(&mut self, store: &Store) {
        if let Some(mut saver) = self.saver.take() {
            let start = Instant::now();
            if std::mem::take(&mut self.is_unsaved) {
                (saver.save)(&Checkpoint { knowledge: self, store });
            }
            saver.due =
                Instant::now().checked_add(saver.every.max(start.elapsed() * WORK_PER_SAVE));
            self.saver = Some(saver);
        }
    }
}
