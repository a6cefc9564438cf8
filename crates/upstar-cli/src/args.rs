//! The command line, and the flags that every command shares.

use std::ffi::OsString;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, CommandFactory, Parser};

use crate::commands::Command;
use crate::console::Console;
use crate::error::CliError;
use crate::quantity;
use crate::status::Status;

const EXAMPLES: &str = "\
With no command, upstar opens the calculator.

Examples:
  upstar eval '{2|0} + ^*'
  upstar solve 'nim(4, 6)'
  upstar play 'domineering(5, 5)'
  upstar sequence kayles --to 30
  upstar period 0.137 --certificate dawson.json
  upstar quotient kayles
  upstar verify dawson.json
  upstar serve

Exit status: 0 answered, 1 a check failed, 2 bad input, 3 a limit came before the answer.";

/// Who wins a combinatorial game, with which move, and what it is worth
#[derive(Parser)]
#[command(name = "upstar", version, after_help = EXAMPLES, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) flags: Flags,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Flags {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Use up to N threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = quantity::threads)]
    pub(crate) threads: Option<usize>,
    /// Stop after this long, as in 30s, 500ms or 2m, and print what is known
    #[arg(long, global = true, value_name = "TIME", value_parser = quantity::duration)]
    pub(crate) timeout: Option<Duration>,
    /// Stop before using this much memory, as in 4G [default: half of what the system allows]
    #[arg(long, global = true, value_name = "SIZE", value_parser = quantity::memory)]
    pub(crate) memory: Option<u64>,
}

impl Cli {
    pub(crate) fn read(args: Vec<OsString>) -> Result<Self, Usage> {
        let args = protect_minus_signs(args);
        Self::try_parse_from(&args).map_err(|mut message| {
            if message.kind() == ErrorKind::InvalidSubcommand
                && message.get(ContextKind::SuggestedSubcommand).is_none()
            {
                let tip = "an expression goes after a command: upstar eval 'nim(4, 6)'";
                message.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            let json = args.iter().take_while(|arg| *arg != "--").any(|arg| arg == "--json");
            Usage { message, json }
        })
    }
}

/// A command line that runs no command: it asks for help, or it is wrong.
pub(crate) struct Usage {
    message: clap::Error,
    json: bool,
}

impl Usage {
    pub(crate) fn print(&self) -> Status {
        let wrong = self.message.use_stderr();
        if wrong && self.json {
            let text = self.message.to_string();
            let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
            return Console::new(true).fail(&CliError::new(cause).help("see `upstar --help`"));
        }
        // The only likely failure is a reader that has seen enough.
        let _ = self.message.print();
        if wrong { Status::BadInput } else { Status::Answered }
    }
}

/// Keeps clap from reading `-1` or `-nim(2)` as flags, by joining such a value to its flag and
/// moving operands behind a `--`. Clap's `allow_hyphen_values` would also swallow a trailing
/// `--json`, and take a mistyped flag for an expression.
fn protect_minus_signs(args: Vec<OsString>) -> Vec<OsString> {
    let has_minus = |arg: &OsString| matches!(arg.as_encoded_bytes(), [b'-', _, ..]);
    if !args.iter().any(|arg| has_minus(arg) && !is_flag(arg)) {
        return args;
    }
    let mut args = args.into_iter().peekable();
    let mut front: Vec<_> = args.next().into_iter().collect();
    let mut operands = Vec::new();
    while let Some(mut arg) = args.next() {
        if arg == "--" {
            operands.extend(args.by_ref());
        } else if is_flag(&arg) {
            if let Some(value) = args.next_if(|next| takes_value(&arg) && !is_flag(next)) {
                arg.push("=");
                arg.push(value);
            }
            front.push(arg);
        } else {
            operands.push(arg);
        }
    }
    let mut operands = operands.into_iter();
    let subcommand = operands.next();
    // The subcommand goes first, since its own flags must follow it.
    front.splice(1..1, subcommand);
    front.into_iter().chain(["--".into()]).chain(operands).collect()
}

fn is_flag(arg: &OsString) -> bool {
    matches!(arg.as_encoded_bytes(), [b'-', b'-', b'a'..=b'z', ..] | b"--" | b"-h" | b"-V")
}

fn takes_value(flag: &OsString) -> bool {
    let root = Cli::command();
    let name = flag.to_str().and_then(|flag| flag.strip_prefix("--")).unwrap_or_default();
    let mut known = root.get_subcommands().chain([&root]).flat_map(clap::Command::get_arguments);
    known.any(|arg| arg.get_long() == Some(name) && arg.get_action().takes_values())
}
