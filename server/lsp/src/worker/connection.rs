//! The language server, as a worker sees it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use resolvent_core::Interruption;
use resolvent_core::rules::is_prolog_file;
use resolvent_runner::Client;

use super::{AnswerDemand, Job, Task, WorkerNotification, WorkerRequest};
use crate::paths::{exists, modified, normalize};
use crate::platform::{Requests, platform};
use crate::time::Instant;

pub fn notify(notification: &WorkerNotification) {
    platform().notify_server(notification);
}

/// Tells the server that the run depends on a file or a buffer.
pub fn note_read(identity: &Path, is_buffer: bool) {
    notify(&WorkerNotification::Read {
        file: identity.to_owned(),
        modified: modified(identity).filter(|_| !is_buffer),
    });
}

/// Tells the server that the run depends on the absence of a Prolog file, if it did not find one.
pub fn note_sought(path: &Path, is_found: bool) {
    // A file that the sandbox hides is not found either, but it exists, and so is not reported as
    // missing.
    if !is_found && is_prolog_file(path) && !exists(path) {
        notify(&WorkerNotification::Missed(normalize(path)));
    }
}

/// The language server, as the worker sees it. The worker's loop and the program's host share it.
pub struct ServerConnection {
    requests: Box<dyn Requests>,
    /// Whether a replayed query has read past its recorded input, which stops it.
    is_out_of_input: Cell<bool>,
    /// The first job, or one that arrived while the worker waited for `WorkerRequest::More`.
    next_job: Cell<Option<Box<Job>>>,
    /// The input that the program has yet to read. One reply of the user's may hold several lines.
    unread: RefCell<String>,
    /// The recorded input of a replay, which is given in place of asking the user.
    recorded_input: RefCell<Option<VecDeque<Option<String>>>>,
    lines_read: Cell<usize>,
    /// How long the program may run after its start, and again after each reply of the user's.
    time: Cell<Option<Duration>>,
    since: Cell<Instant>,
}

impl ServerConnection {
    pub fn new(first_job: Box<Job>, requests: Box<dyn Requests>) -> Rc<Self> {
        Rc::new(Self {
            requests,
            is_out_of_input: Cell::default(),
            next_job: Cell::new(Some(first_job)),
            unread: RefCell::default(),
            recorded_input: RefCell::default(),
            lines_read: Cell::default(),
            time: Cell::default(),
            since: Cell::new(Instant::now()),
        })
    }

    /// Waits for a job, and starts its clock.
    pub fn next_job(&self) -> Option<Box<Job>> {
        let job = self.next_job.take().or_else(|| {
            std::iter::from_fn(|| self.requests.receive()).find_map(|request| match request {
                WorkerRequest::Start(job) => Some(job),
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
    pub fn replay_input(&self, replies: &[Option<String>]) {
        self.unread.take();
        self.is_out_of_input.set(false);
        self.recorded_input
            .replace(Some(replies.iter().cloned().collect()));
    }

    /// How many lines the program has read. The end of the input counts as a line.
    pub fn lines_read(&self) -> usize {
        self.lines_read.get()
    }

    /// Waits until more answers are wanted. Gives `None` if another query is asked first.
    pub fn more(&self) -> Option<AnswerDemand> {
        loop {
            match self.requests.receive()? {
                WorkerRequest::More(demand) => return Some(demand),
                WorkerRequest::Start(job) => {
                    self.next_job.set(Some(job));
                    return None;
                }
                _ => {}
            }
        }
    }

    fn is_stopped(&self) -> bool {
        self.is_out_of_input.get() || self.requests.is_stopped()
    }

    /// The user's next reply, or `None` at the end of the input.
    fn ask_for_input(&self) -> io::Result<Option<String>> {
        if let Some(recorded_input) = &mut *self.recorded_input.borrow_mut() {
            match recorded_input.pop_front() {
                Some(reply) => return Ok(reply),
                None => self.is_out_of_input.set(true),
            }
        }
        if !self.is_stopped() {
            notify(&WorkerNotification::NeedsInput);
            let reply = self.requests.receive();
            self.since.set(Instant::now());
            if let Some(WorkerRequest::Input(text)) = reply {
                return Ok(text);
            }
        }
        Err(io::Error::other("the query was stopped"))
    }
}

/// The language server, as the running program sees it.
pub struct ServerClient(pub Rc<ServerConnection>);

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

    fn follows_files(&self) -> bool {
        true
    }

    fn file_read(&mut self, identity: &Path, is_buffer: bool) {
        note_read(identity, is_buffer);
    }

    fn file_sought(&mut self, path: &Path, is_found: bool) {
        note_sought(path, is_found);
    }
}
