//! The buffer between a run and its reporter. It joins the program's many small writes into few
//! events.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use resolvent_core::Clock;
use resolvent_grammar::{Code, Severity};

use crate::event::{Done, Ending, Event, Stream};

/// How much output is gathered before it is passed on.
const BUFFER_BYTES: usize = 32 * 1024;

/// Shows the events of a run to a user or to another program.
pub trait Reporter: Send {
    /// Shows one event. An error ends the run.
    fn show(&mut self, event: Event) -> io::Result<()>;

    /// Whether output that is not UTF-8 goes to `show_bytes`. Otherwise U+FFFD stands for the bad bytes.
    fn takes_bytes(&self) -> bool {
        false
    }

    /// Shows output that is not UTF-8.
    fn show_bytes(&mut self, _stream: Stream, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// No event may come for a while, so this is the time to show anything that was held back.
    fn waiting(&mut self, _reason: Wait) -> io::Result<()> {
        Ok(())
    }

    /// Whether a user is watching, and so expects each line as soon as it is written.
    fn is_live(&self) -> bool {
        false
    }
}

/// Why no event may come for a while.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// The program waits for input.
    ForInput,
    /// The program is computing.
    ForEngine,
}

/// Passes a run's events to a reporter, in order. Clones share their state, so that another thread
/// can end a run that is stuck.
#[derive(Clone)]
pub struct Outbox(Arc<Mutex<State>>);

struct State {
    reporter: Box<dyn Reporter>,
    is_line_buffered: bool,
    /// The stream that the output in `buffer` belongs to.
    stream: Stream,
    buffer: Vec<u8>,
    /// The first error of the reporter. Nothing is shown after it.
    error: Option<io::Error>,
    has_written: bool,
    has_load_error: bool,
    /// How many answers the current query has given.
    answers: usize,
    clock: Arc<dyn Clock>,
    /// The monotonic time at which the current query began, moved on by the length of its pauses.
    started: Duration,
    /// The monotonic time of the last `done` event.
    finished: Duration,
}

impl Outbox {
    /// An outbox that times queries by `clock`.
    pub fn new(reporter: Box<dyn Reporter>, clock: Arc<dyn Clock>) -> Self {
        let now = clock.monotonic_time();
        Self(Arc::new(Mutex::new(State {
            is_line_buffered: reporter.is_live(),
            reporter,
            stream: Stream::Stdout,
            buffer: Vec::new(),
            error: None,
            has_written: false,
            has_load_error: false,
            answers: 0,
            clock,
            started: now,
            finished: now,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes what the program writes.
    pub(crate) fn write(&self, stream: Stream, bytes: &[u8]) {
        let mut state = self.state();
        if state.stream != stream {
            state.flush();
            state.stream = stream;
        }
        state.buffer.extend_from_slice(bytes);
        let is_line_buffered = state.is_line_buffered || stream == Stream::Stderr;
        if state.buffer.len() >= BUFFER_BYTES || (is_line_buffered && bytes.contains(&b'\n')) {
            state.flush_whole_characters();
        }
    }

    /// Passes on the output that has been gathered.
    pub fn flush(&self) {
        self.state().flush_whole_characters();
    }

    /// Passes on an event, after the output that came before it.
    pub fn send(&self, event: Event) {
        let mut state = self.state();
        match &event {
            Event::Query { .. } => {
                (state.answers, state.started) = (0, state.clock.monotonic_time())
            }
            Event::Answer(_) => state.answers += 1,
            // An error that the program prints is one that it has dealt with.
            Event::Message(message) => {
                state.has_load_error |=
                    message.severity == Severity::Error && message.code != Code::PrintMessage
            }
            Event::Output { .. } | Event::Done(_) => {}
        }
        state.flush();
        state.deliver(|reporter| reporter.show(event));
    }

    /// Ends the current query with a `done` event.
    pub fn finish(&self, ending: Ending, inferences: Option<u64>) -> Done {
        let done = {
            let mut state = self.state();
            state.finished = state.clock.monotonic_time();
            let seconds = state.finished.saturating_sub(state.started).as_secs_f64();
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

    /// Goes on with a query after its `done`, and leaves the pause out of its time.
    pub(crate) fn resume(&self) {
        let mut state = self.state();
        let pause = state.clock.since(state.finished);
        state.started += pause;
    }

    /// Tells the reporter that no event may come for a while.
    pub(crate) fn waiting(&self, reason: Wait) {
        let mut state = self.state();
        state.flush_whole_characters();
        state.deliver(|reporter| reporter.waiting(reason));
    }

    /// Whether the reporter has failed.
    pub(crate) fn is_broken(&self) -> bool {
        self.state().error.is_some()
    }

    /// Takes the error with which the reporter failed, if it did.
    pub fn take_error(&self) -> Option<io::Error> {
        self.state().error.take()
    }

    /// Whether the program has written any output.
    pub fn has_written(&self) -> bool {
        let state = self.state();
        state.has_written || !state.buffer.is_empty()
    }

    /// Whether an error has been reported that the run went on from, as when a clause cannot be read.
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

    /// Flushes the buffer, but keeps back a character of which only the first bytes have come, unless
    /// the reporter takes bytes.
    fn flush_whole_characters(&mut self) {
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
        if self.error.is_none() {
            self.error = action(self.reporter.as_mut()).err();
        }
    }
}
