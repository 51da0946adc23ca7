//! Runs a suite on a thread, and carries on if a step there never returns.
//!
//! The engine stops a step whose time is up, but not inside one long built-in. That thread is then
//! abandoned, and a new one repeats the earlier steps in silence and skips the one that was stuck.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use resolvent_runner::testing::{Abandoned, Progress, StepEvent, StepFailure, Suite, run_steps};

/// How long after its time limit the engine may take to stop a step by itself.
const GRACE: Duration = Duration::from_secs(1);
/// How many events the steps may run ahead of a slow reader of the report.
const BACKLOG: usize = 4096;

/// Runs a suite to its end. This fails only if `show` does, or if no thread can be started.
pub fn run_suite(
    suite: &Suite,
    show: &mut dyn FnMut(Progress) -> io::Result<()>,
) -> io::Result<()> {
    let mut failed_steps = BTreeMap::new();
    // The steps before this one have been shown by an earlier thread.
    let mut first_unseen = 0;
    loop {
        let (sender, events) = mpsc::sync_channel(BACKLOG);
        let listener = Arc::new(move |event| sender.send(event).map_err(|_| Abandoned));
        let (own_suite, skipped) = (suite.clone(), failed_steps.clone());
        thread::Builder::new().spawn(move || run_steps(&own_suite, &skipped, listener))?;
        let (mut step, mut started) = (0, Instant::now());
        let failure = loop {
            let time_allowed = suite.timeout.saturating_add(GRACE);
            match events.recv_timeout(time_allowed.saturating_sub(started.elapsed())) {
                Ok(StepEvent::Started(number)) => (step, started) = (number, Instant::now()),
                Ok(StepEvent::TimedOut) => _ = failed_steps.insert(step, StepFailure::Timeout),
                Ok(StepEvent::Progress(progress)) if step >= first_unseen => show(progress)?,
                Ok(StepEvent::Progress(_)) => {}
                Ok(StepEvent::Finished) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => break StepFailure::Timeout,
                Err(RecvTimeoutError::Disconnected) => break StepFailure::Crash,
            }
        };
        // A step that fails even when it is skipped would fail on every further thread.
        if step == first_unseen && failed_steps.contains_key(&step) {
            return show(Progress::run_error("the tests could not go on".to_owned()));
        }
        failed_steps.insert(step, failure);
        first_unseen = first_unseen.max(step);
    }
}
