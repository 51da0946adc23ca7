//! The engine's host: output to the outbox, input from the client, files through the sandbox.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use resolvent_analysis::Configuration;
use resolvent_core::{
    Change, Clock, Console, File, FileMode, Host, Interruption, Message, Metadata, OpenOptions,
    Platform, RunningCommand, Severity, TimeZone,
};

use super::event::Event;
use super::{Files, Outbox, Wait};
use crate::file_system::saved_sources;
use crate::paths::normalize;

/// How long output may lie in the buffer while the program computes.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Whoever asked for the run.
pub trait Client {
    /// The next line of input with its line end, or `None` at the end.
    fn read_line(&mut self) -> io::Result<Option<String>>;

    /// Like `read_line`, for a client whose input need not be text.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(self.read_line()?.map(String::into_bytes))
    }

    /// The outcome of the run now depends on this file.
    fn file_read(&mut self, _identity: &Path, _is_buffer: bool) {}

    /// The program has looked for this file or folder.
    fn file_sought(&mut self, _path: &Path, _is_found: bool) {}

    /// Asked often while the program runs. An answer ends the run.
    fn interruption(&mut self) -> Option<Interruption> {
        None
    }
}

pub(super) struct RunHost {
    pub outbox: Outbox,
    pub files: Files,
    pub inner: Box<dyn Host>,
    pub client: Box<dyn Client>,
    pub deadline: Option<Instant>,
    pub flushed: Instant,
    /// Of each file that has had a warning.
    pub configurations: HashMap<PathBuf, Option<Configuration>>,
}

impl RunHost {
    fn sought<T>(&mut self, path: &Path, result: io::Result<T>) -> io::Result<T> {
        self.client.file_sought(path, result.is_ok());
        result
    }

    /// An error is always told, because it costs a clause.
    fn is_ignored(&mut self, message: &Message) -> bool {
        let (Severity::Warning, Some(location)) = (message.severity, &message.location) else {
            return false;
        };
        let find = |file: &PathBuf| Configuration::of(&normalize(file), &saved_sources(&[]));
        let configuration = self
            .configurations
            .entry(location.file.clone())
            .or_insert_with_key(find);
        configuration
            .as_ref()
            .is_some_and(|it| it.ignores(message.code))
    }
}

impl Host for RunHost {
    fn clock(&self) -> Arc<dyn Clock> {
        self.inner.clock()
    }

    fn random_seed(&mut self) -> u64 {
        self.inner.random_seed()
    }

    fn platform(&self) -> Platform {
        self.inner.platform()
    }

    fn write(&mut self, console: Console, bytes: &[u8]) -> io::Result<()> {
        self.outbox.write(console.into(), bytes);
        Ok(())
    }

    fn report(&mut self, message: Message) {
        if !self.is_ignored(&message) {
            self.outbox.send(Event::Message(message.into()));
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.outbox.flush();
        Ok(())
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.outbox.waiting(Wait::ForInput);
        self.client.read_bytes()
    }

    fn interruption(&mut self) -> Option<Interruption> {
        let now = Instant::now();
        if now - self.flushed >= FLUSH_INTERVAL {
            self.flushed = now;
            self.outbox.waiting(Wait::ForEngine);
        }
        // A closed pipe ends the run here and not in `write`, where the program could catch it.
        if self.outbox.is_broken() {
            return Some(Interruption::Cancelled);
        }
        self.deadline
            .filter(|&deadline| now >= deadline)
            .map(|_| Interruption::Timeout)
            .or_else(|| self.client.interruption())
    }

    fn identify_file(&mut self, path: &Path) -> io::Result<PathBuf> {
        let found = self.files.identify(&mut *self.inner, path);
        self.sought(path, found)
    }

    fn open_file(&mut self, path: &Path, options: OpenOptions) -> io::Result<Box<dyn File>> {
        if options.mode != FileMode::Read {
            self.files.unless_sandboxed("writing")?;
            return self.inner.open_file(path, options);
        }
        let identity = self.identify_file(path)?;
        self.client
            .file_read(&identity, self.files.is_buffer(&identity));
        self.files.open(&mut *self.inner, path, &identity, options)
    }

    fn is_buffer(&mut self, path: &Path) -> bool {
        self.files.is_buffer(&normalize(path))
    }

    fn metadata(&mut self, path: &Path) -> io::Result<Metadata> {
        let found = (self.files.readable(path)).and_then(|identity| self.inner.metadata(&identity));
        self.sought(path, found)
    }

    fn list_folder(&mut self, path: &Path) -> io::Result<Vec<String>> {
        let found =
            (self.files.readable(path)).and_then(|identity| self.inner.list_folder(&identity));
        self.sought(path, found)
    }

    fn working_folder(&mut self) -> io::Result<PathBuf> {
        self.inner.working_folder()
    }

    fn variable(&mut self, name: &str) -> io::Result<Option<String>> {
        self.files.unless_sandboxed("use of the environment")?;
        self.inner.variable(name)
    }

    fn time_zone(&mut self) -> io::Result<TimeZone> {
        self.files.unless_sandboxed("use of the environment")?;
        self.inner.time_zone()
    }

    fn change(&mut self, change: Change<'_>) -> io::Result<()> {
        self.files.unless_sandboxed("changes outside the program")?;
        self.inner.change(change)
    }

    fn start_command(&mut self, line: &str) -> io::Result<Box<dyn RunningCommand>> {
        self.files.unless_sandboxed("commands")?;
        self.flush()?;
        self.inner.start_command(line)
    }
}
