//! The way from a run to its reporter. It gathers the program's many small writes into few events.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::event::{Done, Ending, Event, Severity, Stream};

const BUFFER_BYTES: usize = 32 * 1024;

/// Shows events to somebody.
pub trait Reporter: Send {
    fn show(&mut self, event: Event) -> io::Result<()>;

    /// Whether output that is not UTF-8 is to go to `show_bytes`. If not, U+FFFD stands for it.
    fn takes_bytes(&self) -> bool {
        false
    }

    fn show_bytes(&mut self, _stream: Stream, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// No event may come for a while, so this is the time to show anything that was held back.
    fn waiting(&mut self, _reason: Wait) -> io::Result<()> {
        Ok(())
    }

    /// Whether somebody is watching, who expects each line as soon as it is written.
    fn is_live(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    ForInput,
    ForEngine,
}

/// Shared by the session, its host and the watchdog.
#[derive(Clone)]
pub struct Outbox(Arc<Mutex<State>>);

struct State {
    reporter: Box<dyn Reporter>,
    by_line: bool,
    stream: Stream,
    buffer: Vec<u8>,
    /// The first failure of the reporter. Nothing is shown after it.
    fault: Option<io::Error>,
    has_written: bool,
    has_load_error: bool,
    answers: usize,
    started: Instant,
}

impl Outbox {
    pub fn new(reporter: Box<dyn Reporter>) -> Self {
        Self(Arc::new(Mutex::new(State {
            by_line: reporter.is_live(),
            reporter,
            stream: Stream::Stdout,
            buffer: Vec::new(),
            fault: None,
            has_written: false,
            has_load_error: false,
            answers: 0,
            started: Instant::now(),
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self, stream: Stream, bytes: &[u8]) {
        let mut state = self.state();
        if state.stream != stream {
            state.flush();
            state.stream = stream;
        }
        state.buffer.extend_from_slice(bytes);
        let by_line = state.by_line || stream == Stream::Stderr;
        if state.buffer.len() >= BUFFER_BYTES || (by_line && bytes.contains(&b'\n')) {
            state.flush_characters();
        }
    }

    pub fn flush(&self) {
        self.state().flush_characters();
    }

    pub fn send(&self, event: Event) {
        let mut state = self.state();
        match &event {
            Event::Query { .. } => (state.answers, state.started) = (0, Instant::now()),
            Event::Answer(_) => state.answers += 1,
            // An error that the program prints is one that it has dealt with.
            Event::Message(message) => {
                state.has_load_error |=
                    message.severity == Severity::Error && message.code != "print-message"
            }
            Event::Output { .. } | Event::Done(_) => {}
        }
        state.flush();
        state.deliver(|reporter| reporter.show(event));
    }

    /// Ends the current query with a `done` event.
    pub fn finish(&self, ending: Ending, inferences: Option<u64>) -> Done {
        let done = {
            let state = self.state();
            let seconds = state.started.elapsed().as_secs_f64();
            Done {
                ending,
                answers: state.answers,
                inferences,
                seconds,
            }
        };
        self.send(Event::Done(done.clone()));
        done
    }

    /// Keeps time in which the query stood still out of its account.
    pub fn discount(&self, idle: Duration) {
        self.state().started += idle;
    }

    pub fn waiting(&self, reason: Wait) {
        let mut state = self.state();
        state.flush_characters();
        state.deliver(|reporter| reporter.waiting(reason));
    }

    pub fn is_broken(&self) -> bool {
        self.state().fault.is_some()
    }

    pub fn take_fault(&self) -> Option<io::Error> {
        self.state().fault.take()
    }

    pub fn has_written(&self) -> bool {
        let state = self.state();
        state.has_written || !state.buffer.is_empty()
    }

    pub fn has_load_error(&self) -> bool {
        self.state().has_load_error
    }
}

impl State {
    fn flush(&mut self) {
        if self.buffer.is_empty() {
            return;
        }
        self.has_written = true;
        let stream = self.stream;
        let text = match String::from_utf8(std::mem::take(&mut self.buffer)) {
            Ok(text) => text,
            Err(other) if self.reporter.takes_bytes() => {
                return self.deliver(|reporter| reporter.show_bytes(stream, other.as_bytes()));
            }
            Err(other) => String::from_utf8_lossy(other.as_bytes()).into_owned(),
        };
        self.deliver(|reporter| reporter.show(Event::Output { stream, text }));
    }

    /// Like `flush`, but a reporter of text gets no character of which only the first bytes have come.
    fn flush_characters(&mut self) {
        let is_cut = |&start: &usize| {
            str::from_utf8(&self.buffer[start..])
                .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
        };
        let end = self.buffer.len();
        let cut = (end.saturating_sub(3)..end).find(is_cut);
        let cut = cut.filter(|_| !self.reporter.takes_bytes());
        let rest = self.buffer.split_off(cut.unwrap_or(end));
        self.flush();
        self.buffer = rest;
    }

    fn deliver(&mut self, action: impl FnOnce(&mut dyn Reporter) -> io::Result<()>) {
        if self.fault.is_none() {
            self.fault = action(self.reporter.as_mut()).err();
        }
    }
}
