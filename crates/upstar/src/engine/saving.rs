//! Keeping what searches have found beyond one process.

use std::io::{self, Read, Write};
use std::time::Duration;

use upstar_search::{Checkpoint, CheckpointSaver, SavedError, SavedKind};

use super::Engine;

/// All this holds for searches under normal play: of patterns, of most built-in games, and of your own if it
/// was made by [`OwnGame::with_keys`](crate::OwnGame::with_keys). Other games are left out.
impl Engine {
    /// Has its searches call `save` about so often, and when memory runs out. They spend no more
    /// than a tenth of their time on that, however large the table.
    ///
    /// ```
    /// use std::sync::{Arc, Mutex};
    /// use std::time::Duration;
    /// use upstar::{Board, Engine, games};
    ///
    /// let (mut engine, file) = (Engine::new(), Arc::new(Mutex::new(Vec::new())));
    /// let latest = Arc::clone(&file);
    /// engine.set_checkpoints(Duration::from_secs(60), move |checkpoint| {
    ///     let mut bytes = Vec::new();
    ///     checkpoint.write(&mut bytes).expect("a vector takes any bytes");
    ///     *latest.lock().unwrap() = bytes;
    /// });
    /// let board = games::cram(&Board::empty(4, 5)?)?;
    /// engine.value(&board)?;
    /// engine.save_checkpoint();
    ///
    /// let mut later = Engine::new();
    /// later.resume(&mut &file.lock().unwrap()[..])?;
    /// later.value(&board)?;
    /// assert_eq!(later.nodes(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_checkpoints(
        &mut self,
        every: Duration,
        save: impl FnMut(&Checkpoint) + Send + Sync + 'static,
    ) {
        self.tables.knowledge.saver = Some(CheckpointSaver::new(every, save));
    }

    /// Calls the function that [`Self::set_checkpoints`] was given, unless nothing that
    /// can be saved has been searched since the last time.
    pub fn save_checkpoint(&mut self) {
        self.follow_store();
        self.tables.knowledge.save(&self.store);
    }

    /// Goes on from a checkpoint, in place of what its searches know. Any question may follow. See
    /// [`Self::set_checkpoints`] for an example.
    pub fn resume(&mut self, checkpoint: &mut dyn Read) -> Result<(), SavedError> {
        self.read(SavedKind::Checkpoint, checkpoint)
    }

    /// Writes the values of the smallest parts that it knows, up to two million of them.
    ///
    /// ```
    /// use upstar::{Board, Engine, games};
    ///
    /// let (mut engine, mut later, mut file) = (Engine::new(), Engine::new(), Vec::new());
    /// engine.value(&games::domineering(&Board::empty(3, 4)?)?)?;
    /// engine.write_parts(&mut file)?;
    ///
    /// later.read_parts(&mut &file[..])?;
    /// later.value(&games::domineering(&Board::empty(4, 3)?)?)?;
    /// assert_eq!(later.nodes(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_parts(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.follow_store();
        self.tables.knowledge.write(SavedKind::Parts, &self.store, out)
    }

    /// Adds to what it knows the values that [`Self::write_parts`] has written.
    pub fn read_parts(&mut self, parts: &mut dyn Read) -> Result<(), SavedError> {
        self.read(SavedKind::Parts, parts)
    }

    fn read(&mut self, saved: SavedKind, input: &mut dyn Read) -> Result<(), SavedError> {
        self.follow_store();
        let result = self.tables.knowledge.read(saved, &mut self.store, input);
        if saved == SavedKind::Checkpoint {
            self.tables.forget_rulesets();
        }
        result
    }
}
