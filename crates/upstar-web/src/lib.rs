//! The engine as WebAssembly. It answers the workbench's requests inside a worker of the browser,
//! as `upstar serve` does in a process. `worker.js` in the workbench is the other side.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::time::Duration;

use upstar::Limits;
use upstar::heap::Simd;
use upstar_requests::failure::Failure;
use upstar_requests::protocol::{Report, Request};
use upstar_requests::workbench::{Settings, Workbench};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Writes the request, as JSON in UTF-8.
    fn read_request(bytes: *mut u8);
    /// Takes one report, likewise.
    fn report(bytes: *const u8, length: usize);
}

thread_local! {
    static WORKBENCH: RefCell<Option<Workbench>> = const { RefCell::new(None) };
}

/// Answers a request of this many bytes, within so many seconds and megabytes.
#[unsafe(no_mangle)]
pub extern "C" fn answer(length: usize, seconds: u32, megabytes: u32) {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes as many bytes as it has said.
    unsafe { read_request(bytes.as_mut_ptr()) };
    let request = match Request::from_json(&bytes) {
        Ok(request) => request,
        Err(error) => return send(Report::Failure(Failure::new(error))),
    };
    let time = Duration::from_secs(seconds.into());
    let limits = Limits::new().with_timeout(time).with_memory(u64::from(megabytes) << 20);
    let limits = limits.with_progress(|progress| send(progress.into()));
    WORKBENCH.with_borrow_mut(|workbench| {
        let start = || Workbench::new(Settings { simd: Simd::best(), time: Some(time) });
        workbench.get_or_insert_with(start).answer(&request, &limits, &send);
    });
}

fn send(finding: Report) {
    let line = finding.line();
    // SAFETY: the host only reads these bytes, and before it returns.
    unsafe { report(line.as_ptr(), line.len()) }
}
