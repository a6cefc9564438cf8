//! The rules of a heap game, as a command takes them and as it names them.

use std::path::Path;

use upstar::HeapRules;
use upstar::lang::HeapDefinition;
pub(crate) use upstar_requests::period::Named;
pub(crate) use upstar_requests::period::RULES_HELP as HELP;
use upstar_requests::period::is_definition;

use crate::context::Context;
use crate::error::CliError;
use crate::followers::GivenPositions;

pub(crate) enum GivenRules {
    BuiltIn(HeapRules),
    Defined(Box<HeapDefinition>),
}

pub(crate) const HELP_WITH_POSITIONS: &str = "\
The rules of a heap game, as for `period`; or a file or text that ends with an impartial position or a list of them, \
whose followers then stand for the heaps";

pub(crate) fn parse(text: &str) -> Result<HeapRules, CliError> {
    text.parse::<HeapRules>()
        .map_err(|error| CliError::new(&error).at(text, error.span()).help(error.help()))
}

/// The positions that a text or a file ends with, if it does.
pub(crate) fn positions(text: &str, context: &Context) -> Result<Option<GivenPositions>, CliError> {
    let is_call = text.split_once('(').is_some_and(|(name, _)| name.contains(char::is_alphabetic));
    with_source(text, is_call, context, |source| GivenPositions::read(source, context))
        .map(Option::flatten)
}

/// Rules with all the moves of heaps up to `last`: those of the positions if there are any, or
/// else those that the text gives.
pub(crate) fn through(
    positions: Option<&GivenPositions>,
    text: &str,
    last: u64,
    context: &Context,
) -> Result<HeapRules, CliError> {
    if let Some(positions) = positions {
        return Ok(positions.heaps.rules().clone());
    }
    match GivenRules::read(text, context)? {
        GivenRules::BuiltIn(rules) => Ok(rules),
        GivenRules::Defined(mut game) => Ok(game.rules(last, &context.limits)?),
    }
}

/// Reads the text as statements, or the file that it names, unless it is a name or a code.
fn with_source<T>(
    text: &str,
    is_source: bool,
    context: &Context,
    read: impl Fn(&str) -> Result<T, upstar::Error>,
) -> Result<Option<T>, CliError> {
    let path = Path::new(text);
    let is_file = path.exists() || path.extension().is_some_and(|end| end == "txt");
    match parse(text) {
        Err(_) if is_source && !path.exists() => {
            read(text).map(Some).map_err(|error| CliError::in_source(text, &error))
        }
        Err(_) if is_file => {
            let source = context
                .parse_file(path, |source| Ok(source.replace("\r\n", "\n").replace('\r', "\n")))?;
            read(&source).map(Some).map_err(|error| CliError::in_file(text, &source, &error))
        }
        _ => Ok(None),
    }
}

impl GivenRules {
    pub(crate) fn read(text: &str, context: &Context) -> Result<Self, CliError> {
        let define =
            |source: &str| HeapDefinition::new(context.calculator(), source, &context.limits);
        match with_source(text, is_definition(text), context, define)? {
            Some(definition) => Ok(Self::Defined(definition.into())),
            None => parse(text).map(Self::BuiltIn),
        }
    }

    /// Rules with the right nim-values through that heap.
    pub(crate) fn for_nim_values(
        self,
        last: u64,
        context: &Context,
    ) -> Result<HeapRules, CliError> {
        match self {
            Self::BuiltIn(rules) => Ok(rules),
            Self::Defined(mut game) => Ok(game.rules_for_nim_values(last, &context.limits)?),
        }
    }

    /// Refuses the first of some flags that is given, if the game is the user's own.
    pub(crate) fn refuse_flags(&self, flags: &[(&str, bool)]) -> Result<(), CliError> {
        let Self::Defined(game) = self else { return Ok(()) };
        let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given) else { return Ok(()) };
        let kind =
            if game.is_partizan() { "a partizan game" } else { "a game that a function defines" };
        Err(CliError::new(format!("{flag} does not take {kind}"))
            .help("leave it out, or give the rules as a code or a set"))
    }
}
