//! Text from outside. The engine opens no file: a front end may supply a reader.

use std::io::{self, ErrorKind};

use upstar_base::{Error, Stop};
use upstar_games::Arguments;

use super::Function;
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const FILES: &[Function] = &[Function {
    name: "read",
    parameters: &["file"],
    summary: "The text of a file, for a large graph or board. In the example the file has two lines of `..`.",
    example: ("domineering(read(\"board.txt\"))", "+-1"),
    run: read,
}];

fn read(call: &mut Call) -> Result<Object, Error> {
    let (name, limits) = (call.text(0)?, call.engine.store.limits());
    let Some(reader) = &call.environment.reader else {
        return Err(
            Error::new("no file can be read here").with_help("write the text out, in quotes")
        );
    };
    let text = reader(name, limits).map_err(|error| unreadable(call, name, &error))?;
    limits.check()?;
    // An empty board or graph is worth 0, but an empty file is far likelier to be an accident.
    if text.trim().is_empty() {
        let help = "for a game with no cells or vertices, write `\"\"`";
        return Err(call.error(0, &format!("{name} is empty")).with_help(help));
    }
    Ok(Object::Text(text.into()))
}

fn unreadable(call: &Call, name: &str, error: &io::Error) -> Error {
    if let Some(&stop) = error.get_ref().and_then(|cause| cause.downcast_ref::<Stop>()) {
        return stop.into();
    }
    match error.kind() {
        ErrorKind::OutOfMemory => Stop::Memory.into(),
        ErrorKind::InvalidData => {
            call.error(0, &format!("{name} is not UTF-8 text")).with_help("save it as UTF-8")
        }
        ErrorKind::NotFound => call
            .error(0, &format!("there is no file {name}"))
            .with_help("give its path from the current folder, or its full path"),
        _ => call.error(0, &format!("cannot read {name}: {error}")),
    }
}
