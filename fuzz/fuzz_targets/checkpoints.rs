//! A checkpoint is refused, or its run goes on. The checksum is mended, to get past it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use upstar::heap::Run;
use upstar_fuzz::limits;

fuzz_target!(|bytes: &[u8]| {
    let checked = &bytes[..bytes.len().saturating_sub(4)];
    let mended = [checked, &crc32fast::hash(checked).to_le_bytes()].concat();
    // The games of the samples.
    for code in ["0.356", "0.454"] {
        let mut run = Run::new(code.parse().expect("it is a code"));
        if run.resume(&mended).is_ok() {
            let last = run.last_heap() + 100;
            run.find_period(Some(last), &limits());
            run.summary(run.last_heap(), &limits());
        }
    }
});
