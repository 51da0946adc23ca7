//! The worker's end of the pipes, with bounds on what one request sends, so that no program can swamp
//! the editor.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{process, thread};

use resolvent_core::Interruption;
use resolvent_core::rules::is_prolog_file;
use resolvent_core::words::abridge;
use resolvent_grammar::Code;
use resolvent_runner::event::{Answer, Ending, Event, Failure, Message};
use resolvent_runner::{Client, Reporter};

use super::{Demand, Job, Notice, Order, Task};
use crate::paths::{modified, normalize};

const MAX_OUTPUT_BYTES: usize = 256 * 1024;
const MAX_RESULTS: usize = 10_000;
const MAX_RESULT_BYTES: usize = 8 * 1024 * 1024;
const MAX_TERM_CHARS: usize = 100_000;
/// What an event costs beside its text, so that a flood of tiny ones is capped too.
const EVENT_BYTES: usize = 64;

/// Reads orders on a thread of its own, which sees the pipe close however the server ended and
/// whatever the engine is doing. So no worker outlives its server.
fn listen(is_stopped: Arc<AtomicBool>) -> Receiver<Order> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let lines = io::stdin().lines().map_while(Result::ok);
        for order in lines.map_while(|line| serde_json::from_str(&line).ok()) {
            // A stop that comes too late for its query must not hit the next.
            is_stopped.store(matches!(order, Order::Stop), Ordering::Relaxed);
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
    notify(&Notice::Read {
        file: identity.to_owned(),
        modified: modified(identity).filter(|_| !is_buffer),
    });
}

/// The language server, as the worker sees it. The worker's loop and the program's host share it.
pub struct Server {
    orders: Receiver<Order>,
    is_stopped: Arc<AtomicBool>,
    /// It came in place of `Order::More`.
    next_job: Cell<Option<Box<Job>>>,
    /// A reply may hold several lines.
    unread: RefCell<String>,
    /// The replies of a replay, for which the user is not asked.
    script: RefCell<Option<VecDeque<Option<String>>>>,
    lines_read: Cell<usize>,
    /// How long the program may go on after the start, and after each reply.
    time: Cell<Option<Duration>>,
    since: Cell<Instant>,
}

impl Server {
    pub fn connect() -> Rc<Self> {
        let is_stopped = Arc::default();
        Rc::new(Self {
            orders: listen(Arc::clone(&is_stopped)),
            is_stopped,
            next_job: Cell::default(),
            unread: RefCell::default(),
            script: RefCell::default(),
            lines_read: Cell::default(),
            time: Cell::default(),
            since: Cell::new(Instant::now()),
        })
    }

    /// Waits for a job, and starts its clock.
    pub fn next_job(&self) -> Option<Box<Job>> {
        let job = self.next_job.take().or_else(|| {
            self.orders.iter().find_map(|order| match order {
                Order::Start(job) => Some(job),
                _ => None,
            })
        })?;
        self.unread.take();
        self.start_clock(match job.task {
            Task::Picture { time, .. } => time,
            _ => None,
        });
        Some(job)
    }

    pub fn start_clock(&self, time: Option<Duration>) {
        self.since.set(Instant::now());
        self.time.set(time);
    }

    /// Gives these replies in the user's place. A program that reads past them is stopped.
    pub fn script_input(&self, replies: &[Option<String>]) {
        self.unread.take();
        self.is_stopped.store(false, Ordering::Relaxed);
        self.script.replace(Some(replies.iter().cloned().collect()));
    }

    /// The end of input counts as a line.
    pub fn lines_read(&self) -> usize {
        self.lines_read.get()
    }

    /// Waits until more answers are wanted, or until another query is asked.
    pub fn more(&self) -> Option<Demand> {
        loop {
            match self.orders.recv().ok()? {
                Order::More(demand) => return Some(demand),
                Order::Start(job) => {
                    self.next_job.set(Some(job));
                    return None;
                }
                Order::Input(_) | Order::Stop => {}
            }
        }
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// `None` is the end of input.
    fn ask_for_input(&self) -> io::Result<Option<String>> {
        if let Some(script) = &mut *self.script.borrow_mut() {
            match script.pop_front() {
                Some(reply) => return Ok(reply),
                None => self.is_stopped.store(true, Ordering::Relaxed),
            }
        }
        if !self.is_stopped() {
            notify(&Notice::NeedsInput);
            let reply = self.orders.recv();
            self.since.set(Instant::now());
            if let Ok(Order::Input(text)) = reply {
                return Ok(text);
            }
        }
        Err(io::Error::other("the query was stopped"))
    }
}

/// The language server, as the running program sees it.
pub struct ServerClient(pub Rc<Server>);

impl Client for ServerClient {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        self.0.lines_read.set(self.0.lines_read.get() + 1);
        let mut unread = self.0.unread.borrow_mut();
        if unread.is_empty() {
            let Some(text) = self.0.ask_for_input()? else {
                return Ok(None);
            };
            *unread = text;
            if !unread.ends_with('\n') {
                unread.push('\n');
            }
        }
        let end = unread
            .find('\n')
            .map_or(unread.len(), |newline| newline + 1);
        Ok(Some(unread.drain(..end).collect()))
    }

    fn interruption(&mut self) -> Option<Interruption> {
        if self.0.is_stopped() {
            return Some(Interruption::Cancelled);
        }
        let time = self.0.time.get()?;
        (self.0.since.get().elapsed() >= time).then_some(Interruption::Timeout)
    }

    fn file_read(&mut self, identity: &Path, is_buffer: bool) {
        note_read(identity, is_buffer);
    }

    fn file_sought(&mut self, path: &Path, is_found: bool) {
        // A file that the sandbox hides is not found either, but cannot turn up.
        if !is_found && is_prolog_file(path) && !path.exists() {
            notify(&Notice::Missed(normalize(path)));
        }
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
            Event::Answer(answer) => {
                shorten(answer);
                notify(&Notice::Event(event));
                return Ok(());
            }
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
            notify(&Notice::Event(Event::Message(Message::new(
                Code::OutputLimit,
                "there is too much output, so the rest is not shown",
            ))));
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
