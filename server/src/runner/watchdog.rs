//! Ends a run that has to stop but cannot notice, being inside one long built-in or a read.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::Outbox;
use super::event::Ending;

/// The engine's chance to stop by itself, which closes the program's files in good order.
const GRACE: Duration = Duration::from_millis(300);

/// Dropping it calls it off.
pub struct Watchdog {
    _armed: Sender<()>,
}

impl Watchdog {
    /// Reports `ending` and calls `exit`, a little after `deadline`.
    pub fn start(deadline: Instant, outbox: Outbox, ending: Ending, exit: fn() -> !) -> Self {
        let (armed, called_off) = mpsc::channel();
        thread::spawn(move || {
            let patience = deadline.saturating_duration_since(Instant::now()) + GRACE;
            if called_off.recv_timeout(patience) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            // The report blocks for ever if the run is stuck on a pipe that nobody reads.
            thread::spawn(move || {
                thread::sleep(GRACE);
                exit();
            });
            outbox.finish(ending, None);
            exit();
        });
        Self { _armed: armed }
    }
}
