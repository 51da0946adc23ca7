//! The engine's surroundings in a test: a clock, no input, and output that is kept for the report.

use std::cell::Cell;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use resolvent_core::Interruption;

use super::Progress;
use super::incidents::IncidentLog;
use super::steps::Note;
use crate::runner::event::Event;
use crate::runner::{Client, Reporter};

/// How much is kept of what one step writes.
const MAX_OUTPUT_BYTES: usize = 16 * 1024;

/// Tests get no input, so that none waits for it.
pub(super) struct TestClient {
    pub started: Rc<Cell<Instant>>,
    pub timeout: Duration,
    pub file_read: fn(&Path, bool),
    pub incidents: IncidentLog,
    /// A query that reads is not recorded, and may well ask again for ever.
    pub stops_at_input: Rc<Cell<bool>>,
}

impl Client for TestClient {
    fn file_read(&mut self, identity: &Path, is_buffer: bool) {
        (self.file_read)(identity, is_buffer);
    }

    fn file_sought(&mut self, path: &Path, is_found: bool) {
        self.incidents.lock().note_file(path, is_found);
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        self.incidents.lock().has_read_input = true;
        Ok(None)
    }

    fn interruption(&mut self) -> Option<Interruption> {
        if self.stops_at_input.get() && self.incidents.lock().has_read_input {
            return Some(Interruption::Cancelled);
        }
        (self.started.get().elapsed() >= self.timeout).then_some(Interruption::Timeout)
    }
}

#[derive(Clone, Default)]
pub(super) struct Captured(Arc<Mutex<String>>);

impl Captured {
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

pub(super) struct Capture {
    pub output: Captured,
    pub incidents: IncidentLog,
    pub notes: SyncSender<Note>,
}

impl Reporter for Capture {
    fn show(&mut self, event: Event) -> io::Result<()> {
        match &event {
            Event::Output { text, .. } => self.output.add(text),
            Event::Message(message) => {
                self.incidents.lock().note_message(message);
                let note = Note::Progress(Progress::Aside(event));
                self.notes
                    .send(note)
                    .map_err(|_| io::ErrorKind::BrokenPipe)?;
            }
            _ => {}
        }
        Ok(())
    }
}
