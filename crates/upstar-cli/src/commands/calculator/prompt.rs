//! The calculator's prompt and its history.

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::{Behavior, CompletionType, Config};

use crate::editor::{LineEditor, NameCompleter};
use crate::error::CliError;

const PROMPT: &str = "> ";
const HISTORY_LINES: usize = 1000;

/// History is a convenience, so every failure to load or save it is passed over.
pub(super) struct Prompt {
    editor: LineEditor,
    history: Option<PathBuf>,
    /// Lines that were pasted together, and are answered one by one.
    waiting: VecDeque<String>,
}

impl Prompt {
    pub(super) fn new() -> Result<Self, CliError> {
        let config = Config::builder()
            .max_history_size(HISTORY_LINES)?
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            // The prompt stays on the screen when the results are sent to a file.
            .behavior(Behavior::PreferTerm);
        let mut editor = LineEditor::with_config(config.build())?;
        let history = history_file();
        if let Some(path) = &history {
            let _ = editor.load_history(path);
        }
        Ok(Self { editor, history, waiting: VecDeque::new() })
    }

    /// The next line that is not blank, or `None` after Ctrl-D. Ctrl-C drops what was typed.
    pub(super) fn read<'a>(
        &mut self,
        variables: impl Iterator<Item = &'a str>,
    ) -> Result<Option<String>, CliError> {
        self.editor
            .set_helper(Some(NameCompleter { variables: variables.map(Into::into).collect() }));
        while self.waiting.is_empty() {
            match self.editor.readline(PROMPT) {
                Ok(text) => self.accept(&text),
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Eof) => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(self.waiting.pop_front())
    }

    pub(super) fn drop_waiting_lines(&mut self) {
        self.waiting.clear();
    }

    fn accept(&mut self, text: &str) {
        self.waiting.extend(text.lines().filter(|line| !line.trim().is_empty()).map(Into::into));
        // Saved each time, so that closing the window loses nothing.
        if let Some(path) = &self.history {
            let _ = self.editor.append_history(path);
        }
    }
}

fn history_file() -> Option<PathBuf> {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir)?.join("upstar");
    fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}
