//! Shows answers as `resolvent run` does, but leaves one open while the user is asked for more.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use resolvent_runner::event::{Ending, Event, Stream};
use resolvent_runner::{Reporter, Wait};

use super::interrupts;
use crate::report::{Style, TextReporter, excerpt};

/// Only this much of the last line is kept, since a longer line is not a prompt.
const MAX_LINE_BYTES: usize = 1024;

pub(super) struct Screen {
    text: TextReporter,
    last_line: LastLine,
    asks_for_more: bool,
}

/// What the program has written since its last line end.
#[derive(Clone, Default)]
pub(super) struct LastLine(Arc<Mutex<String>>);

impl Screen {
    pub fn new(last_line: LastLine, asks_for_more: bool) -> Self {
        Self {
            text: TextReporter::new(Style::Answers),
            last_line,
            asks_for_more,
        }
    }
}

impl Reporter for Screen {
    fn show(&mut self, event: Event) -> io::Result<()> {
        match &event {
            Event::Output {
                stream: Stream::Stdout,
                text,
            } => self.last_line.add(text),
            Event::Output { .. } => {}
            _ => drop(self.last_line.take()),
        }
        match event {
            Event::Done(done) if self.asks_for_more && matches!(done.ending, Ending::Limit) => {
                Ok(())
            }
            // Ctrl-C at the program's own prompt reaches the program as an error.
            Event::Done(mut done)
                if interrupts::is_requested()
                    && matches!(done.ending, Ending::Cancelled | Ending::Error(_)) =>
            {
                done.ending = Ending::Cancelled;
                self.text.show(Event::Done(done))?;
                self.text.fresh_line()?;
                // The note overwrites the `^C` that the terminal has echoed.
                let start = if self.asks_for_more { "\r" } else { "" };
                writeln!(
                    anstream::stderr(),
                    "{start}{}",
                    excerpt::note("the query was stopped")
                )
            }
            event => self.text.show(event),
        }
    }

    fn takes_bytes(&self) -> bool {
        true
    }

    fn show_bytes(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.text.show_bytes(stream, bytes)
    }

    fn waiting(&mut self, reason: Wait) -> io::Result<()> {
        self.text.waiting(reason)
    }

    fn is_live(&self) -> bool {
        self.text.is_live()
    }
}

impl LastLine {
    pub fn take(&self) -> String {
        std::mem::take(&mut self.lock())
    }

    fn add(&self, text: &str) {
        let mut line = self.lock();
        line.push_str(text);
        let start = line.rfind('\n').map_or(0, |at| at + 1);
        let start = line.ceil_char_boundary(start.max(line.len().saturating_sub(MAX_LINE_BYTES)));
        line.drain(..start);
    }

    fn lock(&self) -> MutexGuard<'_, String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
