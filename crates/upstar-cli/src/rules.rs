//! The rules of a heap game, as a command takes them and as it names them.

use upstar::HeapRules;
pub(crate) use upstar_requests::period::Named;

use crate::error::Error;

pub(crate) const HELP: &str = "\
A code (0.137, 4.7, 0.F8, 0.[3]), a set (subtract:1,3,4, allbut:2,4, 'take 1 to 3'), or a name: nim, kayles, \
dawson, dawsons-kayles, officers, treblecross, grundy";

pub(crate) fn parse(text: &str) -> Result<HeapRules, Error> {
    text.parse::<HeapRules>()
        .map_err(|error| Error::new(&error).at(text, error.span()).help(error.help()))
}
