//! The worker's end of the pipes, with bounds on what one request sends, so that no program can swamp
//! the editor.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{process, thread};

use resolvent_core::Interruption;

use super::{Notice, Order};
use crate::paths::normalize;
use crate::report::abridge;
use crate::runner::event::{Answer, Ending, Event, Failure, Message, Severity};
use crate::runner::{Client, Reporter};

const MAX_OUTPUT_BYTES: usize = 256 * 1024;
const MAX_RESULTS: usize = 10_000;
const MAX_RESULT_BYTES: usize = 8 * 1024 * 1024;
const MAX_TERM_CHARS: usize = 100_000;
/// What an event costs beside its text, so that a flood of tiny ones is capped too.
const EVENT_BYTES: usize = 64;

/// Reads orders on a thread of its own, which sees the pipe close however the server ended and
/// whatever the engine is doing. So no worker outlives its server.
pub fn listen() -> Receiver<Order> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let lines = io::stdin().lines().map_while(Result::ok);
        for order in lines.map_while(|line| serde_json::from_str(&line).ok()) {
            if sender.send(order).is_err() {
                return;
            }
        }
        leave();
    });
    receiver
}

/// The server has gone, so the commands of the program are left for the worker to end.
fn leave() -> ! {
    #[cfg(unix)]
    {
        use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group};
        if getpgrp() == getpid() {
            let _ = kill_current_process_group(Signal::KILL);
        }
    }
    process::exit(0)
}

pub fn notify(notice: &Notice) {
    // Only a path that is not Unicode fails to serialize, and no buffer has one.
    let Ok(mut line) = serde_json::to_vec(notice) else {
        return;
    };
    line.push(b'\n');
    if io::stdout().write_all(&line).is_err() {
        leave();
    }
}

pub fn note_read(identity: &Path, is_buffer: bool) {
    let modified = identity.metadata().and_then(|data| data.modified()).ok();
    notify(&Notice::Read {
        file: identity.to_owned(),
        modified: modified.filter(|_| !is_buffer),
    });
}

pub struct Server {
    orders: Rc<Receiver<Order>>,
    /// A reply may hold several lines.
    unread: String,
    /// How long the program may go on after the start, and after each reply.
    time: Option<Duration>,
    since: Instant,
}

impl Server {
    pub fn new(orders: Rc<Receiver<Order>>, time: Option<Duration>) -> Self {
        Self {
            orders,
            unread: String::new(),
            time,
            since: Instant::now(),
        }
    }
}

impl Client for Server {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        if self.unread.is_empty() {
            notify(&Notice::NeedsInput);
            let reply = self.orders.recv();
            self.since = Instant::now();
            let Ok(Order::Input(Some(text))) = reply else {
                return Ok(None);
            };
            self.unread = text;
            if !self.unread.ends_with('\n') {
                self.unread.push('\n');
            }
        }
        let end = self
            .unread
            .find('\n')
            .map_or(self.unread.len(), |newline| newline + 1);
        Ok(Some(self.unread.drain(..end).collect()))
    }

    fn interruption(&mut self) -> Option<Interruption> {
        let is_late = self.time.is_some_and(|time| self.since.elapsed() >= time);
        is_late.then_some(Interruption::Timeout)
    }

    fn file_read(&mut self, identity: &Path, is_buffer: bool) {
        note_read(identity, is_buffer);
    }
}

/// Passes events on, but drops output and messages past the cap, with one note.
#[derive(Default)]
pub struct CappedReporter {
    spent: usize,
}

impl Reporter for CappedReporter {
    fn show(&mut self, mut event: Event) -> io::Result<()> {
        if let Event::Message(Message {
            place: Some(place), ..
        }) = &mut event
        {
            place.file = full_name(&place.file);
        }
        let text = match &mut event {
            Event::Output { text, .. } | Event::Message(Message { message: text, .. }) => text,
            other => {
                if let Event::Done(done) = other {
                    self.spent = 0;
                    if let Ending::Error(failure) = &mut done.ending {
                        tidy(failure);
                    }
                }
                notify(&Notice::Event(event));
                return Ok(());
            }
        };
        let Some(room) = MAX_OUTPUT_BYTES.checked_sub(self.spent) else {
            return Ok(());
        };
        self.spent += text.len() + EVENT_BYTES;
        text.truncate(text.floor_char_boundary(room));
        notify(&Notice::Event(event));
        if self.spent > MAX_OUTPUT_BYTES {
            notify(&Notice::Event(Event::Message(Message {
                severity: Severity::Warning,
                code: "output-limit".to_owned(),
                message: "there is too much output, so the rest is not shown".to_owned(),
                place: None,
            })));
        }
        Ok(())
    }
}

/// Bounds its texts, and names its file in full, since the server works in another folder.
pub fn tidy(failure: &mut Failure) {
    failure.error = abridge(&failure.error, MAX_TERM_CHARS);
    failure.message = abridge(&failure.message, MAX_TERM_CHARS);
    if let Some(place) = &mut failure.place {
        place.file = full_name(&place.file);
    }
}

pub fn full_name(file: &str) -> String {
    normalize(Path::new(file)).display().to_string()
}

/// Bounds its terms, and gives their size.
pub fn shorten(answer: &mut Answer) -> usize {
    let mut bytes = 0;
    for term in answer.bindings.values_mut().chain(&mut answer.residual) {
        *term = abridge(term, MAX_TERM_CHARS);
        bytes += term.len();
    }
    bytes
}

/// Counts the answers or tests that one request has sent.
#[derive(Default)]
pub struct Quota {
    count: usize,
    bytes: usize,
}

impl Quota {
    pub fn spend(&mut self, bytes: usize) -> ControlFlow<()> {
        self.count += 1;
        self.bytes += bytes;
        if self.count < MAX_RESULTS && self.bytes < MAX_RESULT_BYTES {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}
