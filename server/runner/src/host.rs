//! The host of a session's engine. Output goes to the outbox, input comes from the client, and all
//! else goes to the system's host as far as the environment allows.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use resolvent_core::{
    Change, Clock, Console, File, FileMode, Host, Interruption, Message, Metadata, OpenOptions,
    Platform, ProcessEnding, ProcessRequest, Redirection, RunningCommand, Severity, Signal,
    StartedProcess, TimeZone,
};
use resolvent_grammar::Code;
use rustc_hash::FxHashMap;

use crate::event::Event;
use crate::{Client, Environment, Outbox, Wait};

/// How long output may lie in the outbox while the program computes.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct SessionHost {
    /// The system's host, which refuses nothing.
    inner: Box<dyn Host>,
    clock: Arc<dyn Clock>,
    environment: Environment,
    client: Box<dyn Client>,
    outbox: Outbox,
    /// The monotonic time of the last periodic flush.
    last_flush: Duration,
    /// The silenced codes of each file that has had a warning.
    silenced: FxHashMap<PathBuf, Vec<Code>>,
    /// The project's folders for each file that has asked for them.
    project_folders: FxHashMap<PathBuf, Vec<(String, PathBuf)>>,
}

impl SessionHost {
    pub fn new(environment: Environment, client: Box<dyn Client>, outbox: Outbox) -> Self {
        let inner = environment.system().new_host();
        let clock = inner.clock();
        Self {
            last_flush: clock.monotonic_time(),
            inner,
            clock,
            environment,
            client,
            outbox,
            silenced: FxHashMap::default(),
            project_folders: FxHashMap::default(),
        }
    }

    /// Only a warning can be silenced, because an error means that a clause was not loaded.
    fn is_silenced(&mut self, message: &Message) -> bool {
        let (Severity::Warning, Some(location)) = (message.severity, &message.location) else {
            return false;
        };
        let codes = (self.silenced.entry(location.file.clone()))
            .or_insert_with_key(|file| self.environment.system().silenced_codes(file));
        codes.contains(&message.code)
    }

    /// Whether a sandbox, a buffer or the client has a use for the normalized form of a path.
    fn needs_normalized_paths(&self) -> bool {
        let environment = &self.environment;
        environment.redirects_paths() || environment.has_buffers() || self.client.follows_files()
    }

    /// The normalized path of a buffer or file that exists and may be read.
    fn find_file(&mut self, path: &Path) -> io::Result<PathBuf> {
        let normalized = self.environment.check_readable(path)?;
        if !self.environment.is_buffer(&normalized) {
            let path = self.path_to_open(path, &normalized);
            if self.inner.metadata(path)?.is_folder {
                return Err(ErrorKind::IsADirectory.into());
            }
        }
        Ok(normalized)
    }

    /// The client may look at the path for itself, so it hears only of those that may be looked up.
    fn note_sought(&mut self, path: &Path, is_found: bool) {
        if self.environment.allows_lookup(path) {
            self.client.file_sought(path, is_found);
        }
    }

    /// A sandbox must use the very path that it has checked. Without a sandbox the program's own
    /// path is better, as a pipe such as `/dev/stdin` has no other.
    fn path_to_open<'p>(&self, given: &'p Path, normalized: &'p Path) -> &'p Path {
        if self.environment.redirects_paths() {
            normalized
        } else {
            given
        }
    }
}

impl Host for SessionHost {
    fn clock(&self) -> Arc<dyn Clock> {
        Arc::clone(&self.clock)
    }

    fn random_seed(&mut self) -> u64 {
        self.inner.random_seed()
    }

    fn secure_random(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.inner.secure_random(bytes)
    }

    fn platform(&self) -> Platform {
        self.inner.platform()
    }

    fn write(&mut self, console: Console, bytes: &[u8]) -> io::Result<()> {
        self.outbox.write(console.into(), bytes);
        Ok(())
    }

    fn report(&mut self, message: Message) {
        if !self.is_silenced(&message) {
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

    fn read_key(&mut self) -> io::Result<Option<char>> {
        self.outbox.waiting(Wait::ForInput);
        self.client.read_key()
    }

    fn interruption(&mut self) -> Option<Interruption> {
        // A simulated clock advances only when its own host is polled.
        let by_system = self.inner.interruption();
        if self.clock.since(self.last_flush) >= FLUSH_INTERVAL {
            self.last_flush = self.clock.monotonic_time();
            self.outbox.waiting(Wait::ForEngine);
        }
        // A closed pipe ends the run here and not in `write`, where the program could catch it.
        let by_outbox = self.outbox.is_broken().then_some(Interruption::Cancelled);
        let interruption = (by_outbox.or(by_system)).or_else(|| self.client.interruption());
        interruption.inspect(|_| self.inner.end_processes(None))
    }

    fn identify_file(&mut self, path: &Path) -> io::Result<PathBuf> {
        let found = self.find_file(path);
        self.note_sought(path, found.is_ok());
        found
    }

    fn has_file(&mut self, path: &Path) -> bool {
        match self.needs_normalized_paths() {
            true => self.identify_file(path).is_ok(),
            false => self.inner.metadata(path).is_ok_and(|it| !it.is_folder),
        }
    }

    fn open_file(&mut self, path: &Path, options: OpenOptions) -> io::Result<Box<dyn File>> {
        if options.mode != FileMode::Read {
            self.environment.check_unsandboxed("writing")?;
            return self.inner.open_file(path, options);
        }
        if !self.needs_normalized_paths() {
            return self.inner.open_file(path, options);
        }
        let normalized = self.identify_file(path)?;
        let buffer = self.environment.buffer(&normalized);
        self.client.file_read(&normalized, buffer.is_some());
        match buffer {
            Some(text) => Ok(Box::new(Cursor::new(text.into_bytes()))),
            None => {
                let path = self.path_to_open(path, &normalized);
                self.inner.open_file(path, options)
            }
        }
    }

    fn project_folders(&mut self, file: Option<&Path>) -> Vec<(String, PathBuf)> {
        let file = file.unwrap_or(Path::new("user"));
        let (environment, system) = (&self.environment, self.environment.system());
        if !environment.allows_lookup(file) {
            return Vec::new();
        }
        let folders = (self.project_folders.entry(file.to_owned())).or_insert_with(|| {
            let mut folders = system.project_folders(file);
            // A project's file comes with its code, so it must not widen the sandbox.
            folders.retain_mut(|(_, folder)| {
                environment.allows_lookup(folder) && {
                    *folder = system.normalize(folder);
                    environment.is_readable(folder)
                }
            });
            folders
        });
        folders.clone()
    }

    fn is_buffer(&mut self, path: &Path) -> bool {
        let environment = &self.environment;
        environment.allows_lookup(path)
            && environment.is_buffer(&environment.system().normalize(path))
    }

    fn may_read(&mut self, path: &Path) -> bool {
        let environment = &self.environment;
        !environment.redirects_paths()
            || environment.allows_lookup(path)
                && environment.is_readable(&environment.system().normalize(path))
    }

    fn metadata(&mut self, path: &Path) -> io::Result<Metadata> {
        if !self.needs_normalized_paths()
            && let Ok(found) = self.inner.metadata(path)
        {
            return Ok(found);
        }
        let readable = self.environment.check_readable(path);
        let found = readable.and_then(|normalized| self.inner.metadata(&normalized));
        self.note_sought(path, found.is_ok());
        found
    }

    fn read_link(&mut self, path: &Path) -> io::Result<PathBuf> {
        // A path counts by where it leads, which says nothing of where the link itself lies.
        self.environment.check_unsandboxed("reading of links")?;
        self.inner.read_link(path)
    }

    fn list_folder(&mut self, path: &Path) -> io::Result<Vec<String>> {
        let readable = self.environment.check_readable(path);
        let found = readable.and_then(|normalized| self.inner.list_folder(&normalized));
        self.note_sought(path, found.is_ok());
        found
    }

    fn working_folder(&mut self) -> io::Result<PathBuf> {
        self.inner.working_folder()
    }

    fn variable(&mut self, name: &str) -> io::Result<Option<String>> {
        self.environment
            .check_unsandboxed("use of the environment")?;
        self.inner.variable(name)
    }

    fn time_zone(&mut self) -> io::Result<TimeZone> {
        self.environment
            .check_unsandboxed("use of the environment")?;
        self.inner.time_zone()
    }

    fn change(&mut self, change: Change<'_>) -> io::Result<()> {
        self.environment
            .check_unsandboxed("changes outside the program")?;
        self.inner.change(change)
    }

    fn start_command(&mut self, line: &str) -> io::Result<Box<dyn RunningCommand>> {
        self.environment.check_unsandboxed("commands")?;
        self.flush()?;
        self.inner.start_command(line)
    }

    fn check_processes_allowed(&self) -> io::Result<()> {
        self.environment.check_unsandboxed("commands")
    }

    fn start_process(&mut self, mut request: ProcessRequest<'_>) -> io::Result<StartedProcess> {
        self.environment.check_unsandboxed("commands")?;
        self.flush()?;
        for stream in &mut request.streams {
            if let Redirection::Console(console) = *stream {
                let outbox = self.outbox.clone();
                *stream = Redirection::Writer(Box::new(ProcessOutput { outbox, console }));
            }
        }
        self.inner.start_process(request)
    }

    fn wait_for_process(
        &mut self,
        id: u32,
        patience: Duration,
    ) -> io::Result<Option<ProcessEnding>> {
        self.environment.check_unsandboxed("commands")?;
        self.inner.wait_for_process(id, patience)
    }

    fn signal_process(&mut self, id: u32, signal: Signal<'_>, to_group: bool) -> io::Result<()> {
        self.environment.check_unsandboxed("commands")?;
        self.inner.signal_process(id, signal, to_group)
    }

    fn end_processes(&mut self, only: Option<u32>) {
        self.inner.end_processes(only);
    }

    fn process_id(&mut self) -> io::Result<u32> {
        self.inner.process_id()
    }
}

/// Passes on what a child process writes to a console, whatever the program is doing meanwhile.
struct ProcessOutput {
    outbox: Outbox,
    console: Console,
}

impl io::Write for ProcessOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.outbox.write(self.console.into(), bytes);
        self.flush().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.outbox.flush();
        Ok(())
    }
}
