//! A certificate reads back from its JSON, and its check obeys the monitor.

#![no_main]

use libfuzzer_sys::fuzz_target;
use upstar_check::{Certificate, Monitor};

struct Budget {
    reports: u32,
    bytes: u64,
}

impl Monitor for Budget {
    fn progress(&mut self, _: u64, _: u64) -> bool {
        self.reports += 1;
        self.reports < 20
    }

    fn allocate(&mut self, bytes: u64) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        self.bytes < 1 << 26
    }
}

fuzz_target!(|text: &str| {
    if let Ok(certificate) = Certificate::from_json(text) {
        assert_eq!(Certificate::from_json(&certificate.to_json()).as_ref(), Ok(&certificate));
        assert!(!certificate.claim().is_empty());
        let _ = certificate.verify(&mut Budget { reports: 0, bytes: 0 });
    }
});
