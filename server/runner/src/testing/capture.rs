//! The engine's surroundings in a test: a time limit, no input, and output that is kept for the report.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use resolvent_core::{Clock, Interruption};
use rustc_hash::FxHashSet;

use super::incidents::IncidentLog;
use super::{Progress, StepEvent, StepListener};
use crate::event::Event;
use crate::{Client, Reporter};

/// How much is kept of what one step writes.
const MAX_OUTPUT_BYTES: usize = 16 * 1024;

/// When the current step must stop. The suite sets this, and the engine's client enforces it.
pub(super) struct StepLimits {
    pub clock: Arc<dyn Clock>,
    pub timeout: Duration,
    /// The monotonic time at which the step began.
    pub started: Cell<Duration>,
    /// In marking, only the time that a step is busy counts, so that a loaded computer costs no points.
    /// This is then the limit on the clock.
    pub patience: Option<Duration>,
    /// The busy time at which the step began.
    pub busy_since: Cell<Duration>,
    /// Whether reading input ends the step. A query that reads is not recorded, and may well ask
    /// again for ever.
    pub stops_at_input: Cell<bool>,
}

impl StepLimits {
    /// Gives the next piece of work the whole time limit. Returns the previous starting time.
    pub fn restart(&self) -> Duration {
        self.busy_since.set(self.clock.busy_time());
        self.started.replace(self.clock.monotonic_time())
    }

    fn is_passed(&self) -> bool {
        let elapsed = self.clock.since(self.started.get());
        let busy = || self.clock.busy_time().saturating_sub(self.busy_since.get());
        elapsed >= self.timeout
            && (self.patience).is_none_or(|it| elapsed >= it || busy() >= self.timeout)
    }
}

/// Gives tests no input, so that none waits for it.
#[derive(Clone)]
pub(super) struct TestClient {
    /// The files that have been opened.
    pub files_read: Rc<RefCell<FxHashSet<PathBuf>>>,
    pub limits: Rc<StepLimits>,
    pub file_read: fn(&Path, bool),
    pub file_sought: fn(&Path, bool),
    pub incidents: IncidentLog,
}

impl Client for TestClient {
    fn follows_files(&self) -> bool {
        true
    }

    fn file_read(&mut self, path: &Path, is_buffer: bool) {
        self.files_read.borrow_mut().insert(path.to_owned());
        (self.file_read)(path, is_buffer);
    }

    fn file_sought(&mut self, path: &Path, is_found: bool) {
        (self.file_sought)(path, is_found);
        self.incidents.lock().note_file(path, is_found);
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        self.incidents.lock().has_read_input = true;
        Ok(None)
    }

    fn interruption(&mut self) -> Option<Interruption> {
        if self.limits.stops_at_input.get() && self.incidents.lock().has_read_input {
            return Some(Interruption::Cancelled);
        }
        self.limits.is_passed().then_some(Interruption::Timeout)
    }
}

/// The start of what the current step has written.
#[derive(Clone, Default)]
pub(super) struct CapturedOutput(Arc<Mutex<String>>);

impl CapturedOutput {
    fn add(&self, text: &str) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(room) = MAX_OUTPUT_BYTES.checked_sub(kept.len()) {
            kept.push_str(&text[..text.ceil_char_boundary(room)]);
            if text.len() > room {
                kept.push_str("…\n");
            }
        }
    }

    pub fn take(&self) -> String {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Keeps the program's output for the current test, and passes messages on at once.
pub(super) struct TestReporter {
    pub output: CapturedOutput,
    pub incidents: IncidentLog,
    pub listener: StepListener,
}

impl Reporter for TestReporter {
    fn show(&mut self, event: Event) -> io::Result<()> {
        match &event {
            Event::Output { text, .. } => self.output.add(text),
            Event::Message(message) => {
                self.incidents.lock().note_message(message);
                (self.listener)(StepEvent::Progress(Progress::Event(event)))
                    .map_err(|_| io::ErrorKind::BrokenPipe)?;
            }
            _ => {}
        }
        Ok(())
    }
}
