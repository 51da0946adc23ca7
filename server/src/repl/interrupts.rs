//! Ctrl-C, which stops the query and not the program.

use std::io::{self, Write};
use std::process;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};

use crate::host;

/// The status that a shell reports for a process that Ctrl-C ended.
const EXIT_STATUS: i32 = 130;

static IS_BUSY: AtomicBool = AtomicBool::new(false);
static REQUESTS: AtomicU32 = AtomicU32::new(0);

/// While this guard lives the engine is running, and Ctrl-C asks it to stop.
pub(super) struct BusyGuard;

pub(super) fn install_handler(is_terminal: bool) -> io::Result<()> {
    ctrlc::set_handler(move || {
        host::note_ctrl_c();
        if !IS_BUSY.load(SeqCst) {
            if !is_terminal {
                exit();
            }
            return;
        }
        // The engine cannot stop inside one long built-in, so a third Ctrl-C ends the process.
        match REQUESTS.fetch_add(1, SeqCst) {
            0 => {}
            1 => drop(writeln!(
                io::stderr(),
                "\nThe query cannot be stopped just now. Ctrl-C once more ends Resolvent."
            )),
            _ => exit(),
        }
    })
    .map_err(io::Error::other)
}

fn exit() -> ! {
    host::end_all_processes();
    process::exit(EXIT_STATUS)
}

pub(super) fn request() {
    REQUESTS.fetch_max(1, SeqCst);
}

pub(super) fn is_requested() -> bool {
    REQUESTS.load(SeqCst) > 0
}

impl BusyGuard {
    pub fn new() -> Self {
        REQUESTS.store(0, SeqCst);
        IS_BUSY.store(true, SeqCst);
        Self
    }
}

impl Drop for BusyGuard {
    fn drop(&mut self) {
        IS_BUSY.store(false, SeqCst);
        REQUESTS.store(0, SeqCst);
    }
}
