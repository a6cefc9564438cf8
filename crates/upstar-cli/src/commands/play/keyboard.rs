//! Where the player's lines come from.

use std::env;
use std::io::{self, IsTerminal};

use rustyline::Config;
use rustyline::error::ReadlineError;
use upstar::Stop;

use crate::context::Context;
use crate::editor::LineEditor;
use crate::error::CliError;
use crate::input::InputLines;

pub(super) enum Keyboard {
    Edited(Box<LineEditor>),
    Plain(InputLines),
}

impl Keyboard {
    pub(super) fn open(context: &Context) -> Result<Self, CliError> {
        let can_edit = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
        // The editor does not notice a timeout, nor Ctrl-C in a dumb terminal.
        if !can_edit || context.console.is_json() || context.flags.timeout.is_some() {
            return InputLines::open(None, context.memory).map(Self::Plain);
        }
        // Pasted lines are to come one by one.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        Ok(Self::Edited(Box::new(LineEditor::with_config(config)?)))
    }

    /// The next line, unless the input has ended.
    pub(super) fn ask(
        &mut self,
        prompt: &str,
        context: &Context,
    ) -> Result<Option<String>, CliError> {
        context.limits.check_time()?;
        match self {
            Self::Edited(editor) => match editor.readline(prompt) {
                Ok(line) => Ok(Some(line)),
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => Err(Stop::Cancelled.into()),
                Err(error) => Err(error.into()),
            },
            Self::Plain(lines) if io::stdin().is_terminal() => {
                context.console.tell(&prompt);
                let line = lines.next(&context.limits);
                if !matches!(line, Ok(Some(_))) {
                    context.console.tell(&"\n");
                }
                line
            }
            Self::Plain(lines) => lines.next(&context.limits),
        }
    }
}
