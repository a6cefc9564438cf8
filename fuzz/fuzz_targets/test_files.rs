//! A test file of MCGS is run, or refused at a place within it.

#![no_main]

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use upstar::mcgs::TestFile;
use upstar_fuzz::{check_place, limits};

fuzz_target!(|text: &str| {
    let limits = limits();
    match TestFile::parse(text, &limits) {
        Ok(mut file) => while file.run_next(Duration::MAX, &limits).is_some() {},
        Err(error) => check_place(&error, text),
    }
});
