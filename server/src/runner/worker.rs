//! The child process behind an editor run, and the private protocol that it speaks with the server:
//! one JSON value a line, an [`Order`] inwards and a [`Notice`] outwards.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::SystemTime;
use std::{process, thread};

use resolvent_core::Settings;
use serde::{Deserialize, Serialize};

use super::event::{self, Bindings, Ending, Event, Message, Place, Severity};
use super::{Client, Files, Outbox, Reporter, Session};
use crate::report::abridge;

// Bounds on what one `run` or `next` sends, so that no program can swamp the editor.
const MAX_OUTPUT_BYTES: usize = 256 * 1024;
const MAX_ANSWERS: usize = 10_000;
const MAX_ANSWER_BYTES: usize = 8 * 1024 * 1024;
const MAX_TERM_CHARS: usize = 100_000;
/// What an event costs beside its text, so that a flood of tiny ones is capped too.
const EVENT_BYTES: usize = 64;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Start(Box<Job>),
    /// Go on from `Ending::Limit`.
    More {
        limit: usize,
    },
    /// The reply to `Notice::NeedsInput`; `None` is the end of input.
    Input(Option<String>),
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub file: PathBuf,
    pub query: String,
    /// Where the query stands, unless it was given as text.
    pub place: Option<Place>,
    pub limit: usize,
    pub buffers: Vec<(PathBuf, String)>,
    /// What may be read; `None` lifts the sandbox.
    pub sandbox: Option<Vec<PathBuf>>,
    pub library_folders: Vec<PathBuf>,
    pub memory_limit: Option<usize>,
    pub occurs_check: bool,
    pub record_proofs: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Notice {
    Event(Event),
    /// The proof of the answer that follows, the first since `Start` or `More`.
    Proof(Proof),
    /// The run read a file: a buffer, or from the disk where it had this time of change.
    Read {
        file: PathBuf,
        modified: Option<SystemTime>,
    },
    NeedsInput,
}

#[derive(Serialize, Deserialize)]
pub struct Proof {
    pub uses: Vec<ClauseUse>,
    pub truncated: bool,
}

#[derive(Serialize, Deserialize)]
pub struct ClauseUse {
    pub place: Place,
    pub bindings: Bindings,
}

/// Serves one job over standard input and output.
pub fn serve() {
    let orders = Rc::new(listen());
    let Ok(Order::Start(job)) = orders.recv() else {
        return;
    };

    let mut settings = Settings::default();
    settings.memory_limit = job.memory_limit.unwrap_or(settings.memory_limit);
    settings.occurs_check = job.occurs_check;
    settings.library_folders = job.library_folders;
    settings.record_proofs = job.record_proofs;
    let mut files = Files::default().with_buffers(job.buffers);
    if let Some(roots) = &job.sandbox {
        files = files.sandboxed(roots.iter().map(PathBuf::as_path));
    }
    let outbox = Outbox::new(Box::new(CappedReporter::default()));
    let server = Server {
        orders: Rc::clone(&orders),
        unread: String::new(),
    };
    let mut session = Session::new(settings, files, Box::new(server), outbox, None);
    if session.load(&[job.file]).is_err() {
        return;
    }

    let mut query = session.query(&job.query, job.place);
    let mut limit = job.limit;
    loop {
        let (mut count, mut bytes) = (0, 0);
        let done = query.take(limit, |answer, answers| {
            if count == 0 && job.record_proofs {
                notify(&Notice::Proof(answers.proof().into()));
            }
            for term in answer.bindings.values_mut().chain(&mut answer.residual) {
                *term = abridge(term, MAX_TERM_CHARS);
                bytes += term.len();
            }
            count += 1;
            if count < MAX_ANSWERS && bytes < MAX_ANSWER_BYTES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        if !matches!(done.ending, Ending::Limit) {
            return;
        }
        let Ok(Order::More { limit: further }) = orders.recv() else {
            return;
        };
        limit = further;
    }
}

/// Reads orders on a thread of its own, which sees the pipe close however the server ended and
/// whatever the engine is doing. So no worker outlives its server.
fn listen() -> Receiver<Order> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let lines = io::stdin().lines().map_while(Result::ok);
        for order in lines.map_while(|line| serde_json::from_str(&line).ok()) {
            if sender.send(order).is_err() {
                return;
            }
        }
        process::exit(0);
    });
    receiver
}

fn notify(notice: &Notice) {
    // Only a path that is not Unicode fails to serialize, and no buffer has one.
    let Ok(mut line) = serde_json::to_vec(notice) else {
        return;
    };
    line.push(b'\n');
    if io::stdout().write_all(&line).is_err() {
        process::exit(0);
    }
}

struct Server {
    orders: Rc<Receiver<Order>>,
    /// A reply may hold several lines.
    unread: String,
}

impl Client for Server {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        if self.unread.is_empty() {
            notify(&Notice::NeedsInput);
            let Ok(Order::Input(Some(text))) = self.orders.recv() else {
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

    fn file_read(&mut self, identity: &Path, is_buffer: bool) {
        let modified = identity.metadata().and_then(|data| data.modified()).ok();
        notify(&Notice::Read {
            file: identity.to_owned(),
            modified: modified.filter(|_| !is_buffer),
        });
    }
}

/// Passes events on, but drops output and messages past the cap, with one note.
#[derive(Default)]
struct CappedReporter {
    spent: usize,
}

impl Reporter for CappedReporter {
    fn show(&mut self, mut event: Event) -> io::Result<()> {
        let text = match &mut event {
            Event::Output { text, .. } | Event::Message(Message { message: text, .. }) => text,
            other => {
                if let Event::Done(done) = other {
                    self.spent = 0;
                    if let Ending::Error(failure) = &mut done.ending {
                        failure.error = abridge(&failure.error, MAX_TERM_CHARS);
                        failure.message = abridge(&failure.message, MAX_TERM_CHARS);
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

impl From<resolvent_core::Proof> for Proof {
    fn from(proof: resolvent_core::Proof) -> Self {
        let uses = proof.uses.into_iter().map(|used| ClauseUse {
            place: used.location.into(),
            bindings: event::bindings(used.bindings),
        });
        Self {
            uses: uses.collect(),
            truncated: proof.truncated,
        }
    }
}
