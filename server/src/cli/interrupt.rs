//! Ctrl-C, for every command that ends by itself.

use std::process;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use resolvent_runner::Outbox;
use resolvent_runner::event::Ending;
use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

use crate::watchdog::Watchdog;
use crate::{rewriting, status};

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
/// The run that is under way, and how long it may take to wind up.
static RUN: OnceLock<(Outbox, Duration)> = OnceLock::new();

pub fn watch() {
    // This fails where the signal is meant to be ignored, as for a script's job in the background.
    let _ = ctrlc::try_set_handler(|| {
        let is_first = !IS_REQUESTED.swap(true, SeqCst);
        let Some((outbox, time)) = RUN.get().filter(|_| is_first) else {
            end();
        };
        status::stop();
        let watchdog = Watchdog::start(
            Instant::now() + *time,
            outbox.clone(),
            Ending::Cancelled,
            end,
        );
        std::mem::forget(watchdog);
    });
}

/// From now on Ctrl-C lets the run stop by itself, so that its output and its files are complete.
pub fn spare(outbox: &Outbox, time: Duration) {
    RUN.get_or_init(|| (outbox.clone(), time));
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(SeqCst)
}

/// By the signal itself, which tells a shell to leave its loop too.
pub fn end() -> ! {
    let _no_litter = rewriting::between_writes();
    status::stop();
    let _ = emulate_default_handler(SIGINT);
    process::abort()
}
