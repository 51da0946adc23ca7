//! Ends a run that is past its time but cannot notice, being inside one long built-in or a read.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{process, thread};

use super::Outbox;
use super::event::Ending;

/// The engine's chance to stop by itself, which closes the program's files in good order.
const GRACE: Duration = Duration::from_millis(300);

/// Dropping it calls it off.
pub struct Watchdog {
    _armed: Sender<()>,
}

impl Watchdog {
    /// Reports the time-out and ends the process with `exit_status`, a little after `deadline`.
    pub fn start(deadline: Instant, outbox: Outbox, exit_status: u8) -> Self {
        let (armed, called_off) = mpsc::channel();
        thread::spawn(move || {
            let patience = deadline.saturating_duration_since(Instant::now()) + GRACE;
            if called_off.recv_timeout(patience) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            // The report blocks for ever if the run is stuck on a pipe that nobody reads.
            thread::spawn(move || {
                thread::sleep(GRACE);
                process::exit(exit_status.into());
            });
            outbox.finish(Ending::Timeout, None);
            process::exit(exit_status.into());
        });
        Self { _armed: armed }
    }
}
