//! The text of a graph. The first byte chooses the game.

#![no_main]

use libfuzzer_sys::fuzz_target;
use upstar_fuzz::read_position;

fuzz_target!(|input: (u8, &str)| read_position(&["Graph games"], input.0, input.1));
