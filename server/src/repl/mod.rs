//! The interactive top level. What one query changes stays for the next.

mod completion;
mod input;
mod interrupts;
mod screen;
mod typed_ahead;

use std::cell::{Cell, RefCell};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use resolvent_core::{DebugMode, Interruption, Settings};
use resolvent_grammar::Reader;
use resolvent_runner::event::{Done, Ending};
use resolvent_runner::{Client, Environment, Outbox, Session};

use crate::cli::exit_on_timeout;
use crate::host;
use crate::watchdog::Watchdog;
use input::{Input, Line, Reply};
use screen::{LastLine, Screen};

/// How long a query may overrun its time before that ends a top level which has no terminal.
const GRACE: Duration = Duration::from_millis(600);

pub struct TopLevel {
    session: Session,
    outbox: Outbox,
    user: Rc<User>,
    /// How many answers a query gives when the input is piped, and the user cannot be asked.
    limit: usize,
    /// What has been typed and not yet run.
    pending: String,
}

/// The input and the time limit, shared by the top level and the running program, which both read
/// what is typed.
struct User {
    input: RefCell<Input>,
    last_line: LastLine,
    timeout: Option<Duration>,
    /// When the time limit began to count: at the start of the work, or at the user's last input.
    timed_since: Cell<Instant>,
    /// With piped input, ends a query that is stuck in one built-in, since no user is there to do
    /// so.
    watchdog: Cell<Option<Watchdog>>,
    outbox: Outbox,
}

/// While this guard lives the engine is running, and the time limit and Ctrl-C apply to it.
struct WorkGuard<'u> {
    user: &'u User,
    _busy: interrupts::BusyGuard,
}

impl Drop for WorkGuard<'_> {
    fn drop(&mut self) {
        self.user.watchdog.take();
    }
}

impl TopLevel {
    pub fn new(
        settings: Settings,
        environment: Environment,
        limit: usize,
        timeout: Option<Duration>,
    ) -> io::Result<Self> {
        let input = Input::new()?;
        interrupts::install_handler(input.is_terminal())?;
        let last_line = LastLine::default();
        let screen = Screen::new(last_line.clone(), input.is_terminal());
        let outbox = Outbox::new(Box::new(screen), host::clock());
        let user = Rc::new(User {
            input: RefCell::new(input),
            last_line,
            timeout,
            timed_since: Cell::new(Instant::now()),
            watchdog: Cell::new(None),
            outbox: outbox.clone(),
        });
        let client = Box::new(UserClient(Rc::clone(&user)));
        Ok(Self {
            session: Session::new(settings, environment, client, outbox.clone()),
            outbox,
            user,
            limit,
            pending: String::new(),
        })
    }

    /// Runs the top level. Gives the exit status, or the error with which input or output failed.
    pub fn run(mut self, files: &[PathBuf]) -> io::Result<u8> {
        self.user.input.borrow().greet()?;
        for file in files {
            let _busy = self.user.begin_work();
            if let Err(done) = self.session.load(std::slice::from_ref(file))
                && let Ending::Halted { exit_status } = done.ending
            {
                return Ok(exit_status as u8);
            }
        }
        self.session.engine().leave_module();
        self.outbox.flush();
        while let Some(query) = self.next_query()? {
            let done = self.answer(&query)?;
            self.session.engine().keep_changes();
            if let Some(error) = self.outbox.take_error() {
                return Err(error);
            }
            if let Ending::Halted { exit_status } = done.ending {
                return Ok(exit_status as u8);
            }
        }
        Ok(0)
    }

    /// The text up to the next period, over as many lines as it takes. `None` at the end of the input.
    fn next_query(&mut self) -> io::Result<Option<String>> {
        let mut input = self.user.input.borrow_mut();
        input.prepare(
            self.session.engine(),
            !self.user.last_line.take().is_empty(),
        )?;
        loop {
            let mut reader = Reader::new(&self.pending);
            let prompt = match reader.next_clause(&self.session.engine().operators()) {
                None => match self.session.engine().debug_mode() {
                    DebugMode::Off => "?- ",
                    DebugMode::Debug => "[debug] ?- ",
                    DebugMode::Trace => "[trace] ?- ",
                },
                Some(Err(error)) if error.at_end_of_text => "|    ",
                Some(_) => {
                    let end = reader.offset();
                    let query = self.pending.drain(..end).as_str().trim().to_owned();
                    input.remember(&query);
                    return Ok(Some(query));
                }
            };
            let has_begun = !prompt.ends_with("?- ");
            match input.line(prompt)? {
                // Input that was written for an interactive top level has `;` lines that ask for
                // more answers.
                Line::Text(line) if !has_begun && line.trim() == ";" => {}
                Line::Text(line) if has_begun => self.pending.push_str(&line),
                Line::Text(line) => self.pending = line,
                Line::End if has_begun && !input.is_terminal() => {
                    return Ok(Some(std::mem::take(&mut self.pending).trim().to_owned()));
                }
                Line::End if !has_begun => return Ok(None),
                Line::End | Line::Cancelled => self.pending.clear(),
            }
        }
    }

    fn answer(&mut self, text: &str) -> io::Result<Done> {
        let is_terminal = self.user.input.borrow().is_terminal();
        let mut query = self.session.query(text, None);
        let mut batch = if is_terminal { 1 } else { self.limit };
        let done = loop {
            let busy = self.user.begin_work();
            let done = query.take(batch);
            drop(busy);
            if !is_terminal || !matches!(done.ending, Ending::Limit) {
                break done;
            }
            batch = match self.user.input.borrow_mut().ask_for_more()? {
                Reply::Next => 1,
                Reply::All => 0,
                Reply::Stop => break self.outbox.finish(Ending::Exhausted, done.inferences),
            };
        };
        let _busy = self.user.begin_work();
        query.close();
        Ok(done)
    }
}

impl User {
    fn begin_work(&self) -> WorkGuard<'_> {
        self.start_clock();
        WorkGuard {
            user: self,
            _busy: interrupts::BusyGuard::new(),
        }
    }

    fn start_clock(&self) {
        let now = Instant::now();
        self.timed_since.set(now);
        let deadline = self
            .timeout
            .filter(|_| !self.input.borrow().is_terminal())
            .and_then(|timeout| now.checked_add(timeout.saturating_add(GRACE)));
        let start = |deadline| {
            Watchdog::start(
                deadline,
                self.outbox.clone(),
                Ending::Timeout,
                exit_on_timeout,
            )
        };
        self.watchdog.set(deadline.map(start));
    }
}

/// The user, as the running program sees them.
struct UserClient(Rc<User>);

impl Client for UserClient {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        let stopped = || io::Error::other("the query was stopped");
        if interrupts::is_requested() {
            return Err(stopped());
        }
        // The line editor redraws the whole line, so it must be given the program's own prompt.
        let written = self.0.last_line.take();
        let prompt = if written.is_empty() { "|: " } else { &written };
        self.0.watchdog.take();
        let line = self.0.input.borrow_mut().line(prompt)?;
        self.0.start_clock();
        match line {
            Line::Text(text) => Ok(Some(text)),
            Line::End => Ok(None),
            Line::Cancelled => {
                interrupts::request();
                Err(stopped())
            }
        }
    }

    fn read_key(&mut self) -> io::Result<Option<char>> {
        self.0.watchdog.take();
        let key = crate::status::suspend_for_text("", crate::keys::read);
        self.0.start_clock();
        key
    }

    fn interruption(&mut self) -> Option<Interruption> {
        if interrupts::is_requested() {
            return Some(Interruption::Cancelled);
        }
        let timeout = self.0.timeout?;
        (self.0.timed_since.get().elapsed() >= timeout).then_some(Interruption::Timeout)
    }
}
