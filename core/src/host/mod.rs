//! The engine's only way to the world outside. A sandbox is a host that refuses.
//!
//! Only plain data crosses this boundary, so a host needs no operating system behind it.

mod clock;
mod files;
#[cfg(feature = "memory-host")]
mod memory;
mod processes;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use clock::Clock;
pub use files::{File, FileMode, Lock, Metadata, OpenOptions, TooManyOpenFiles};
pub use jiff::tz::TimeZone;
#[cfg(feature = "memory-host")]
pub use memory::MemoryHost;
pub use processes::{
    Executable, NotReady, ProcessEnding, ProcessRequest, Redirection, Signal, StartedProcess,
};

use crate::outcome::{Interruption, Message};

/// What the engine needs from its surroundings.
///
/// Every method that reaches outside refuses by default, so a host allows only what it implements.
/// An error of kind [`io::ErrorKind::PermissionDenied`] reaches the program as a `permission_error`,
/// and one of kind [`io::ErrorKind::NotFound`] as an `existence_error`.
pub trait Host {
    /// The clock for time limits, `sleep/1` and the predicates that tell the time. The engine asks
    /// for it once.
    fn clock(&self) -> Arc<dyn Clock>;

    /// A seed for the random numbers of a program that has not chosen one.
    fn random_seed(&mut self) -> u64;

    /// Fills `bytes` from a source of randomness that is fit for cryptography.
    fn secure_random(&mut self, _bytes: &mut [u8]) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// The family of operating systems whose paths and commands the host understands.
    fn platform(&self) -> Platform {
        Platform::Other
    }

    /// Takes what the program writes to the console, which is UTF-8 unless the program has chosen
    /// otherwise. The bytes come in small pieces, so a host should buffer them.
    fn write(&mut self, _console: Console, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Takes a warning, or an error that loading went on from.
    fn report(&mut self, _message: Message) {}

    /// Shows what has been written so far.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The next line of the user's input with its line end, or `None` at the end. A long line may
    /// come in parts.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// The key with which the user answers the tracer, or `None` to go on as usual.
    fn read_key(&mut self) -> io::Result<Option<char>> {
        let line = self.read_line()?.unwrap_or_default();
        Ok(String::from_utf8_lossy(&line).trim().chars().next())
    }

    /// Polled every few thousand inferences. `Some` ends the run, and `catch/3` cannot stop that.
    fn interruption(&mut self) -> Option<Interruption> {
        None
    }

    /// The one name by which an existing file is known, whichever way `path` leads to it.
    /// A folder gives an error of kind [`io::ErrorKind::IsADirectory`].
    fn identify_file(&mut self, _path: &Path) -> io::Result<PathBuf> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Whether [`Host::identify_file`] would succeed. A host may know that with less work.
    fn has_file(&mut self, path: &Path) -> bool {
        self.identify_file(path).is_ok()
    }

    /// Opens a file, be it source or data.
    fn open_file(&mut self, _path: &Path, _options: OpenOptions) -> io::Result<Box<dyn File>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Whether a file's bytes are the text of an editor, and so UTF-8 whatever that text declares.
    fn is_buffer(&mut self, _path: &Path) -> bool {
        false
    }

    /// Whether a file at this very path may be read, if there is one. Whoever shows a message quotes the
    /// file that it names, so a text gets no name that fails this.
    fn may_read(&mut self, _path: &Path) -> bool {
        true
    }

    /// The aliases that the project around a file defines, each with one of its folders. Library
    /// folders have the alias `library`. Without a file, the project is that of the working folder.
    fn project_folders(&mut self, _file: Option<&Path>) -> Vec<(String, PathBuf)> {
        Vec::new()
    }

    /// The size, age and permissions of a file or folder.
    fn metadata(&mut self, _path: &Path) -> io::Result<Metadata> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// What a symbolic link holds.
    fn read_link(&mut self, _path: &Path) -> io::Result<PathBuf> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// The names of what is in a folder.
    fn list_folder(&mut self, _path: &Path) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// The folder that relative paths start from.
    fn working_folder(&mut self) -> io::Result<PathBuf> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// The value of an environment variable, if it has one.
    fn variable(&mut self, _name: &str) -> io::Result<Option<String>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// The local time zone. If the host refuses to tell, local time is UTC.
    fn time_zone(&mut self) -> io::Result<TimeZone> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Changes something outside the engine.
    fn change(&mut self, _change: Change<'_>) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Starts a command line in the system's shell.
    fn start_command(&mut self, _line: &str) -> io::Result<Box<dyn RunningCommand>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Refuses if no process may be started, so that a program is told so before it looks for a file
    /// to run.
    fn check_processes_allowed(&self) -> io::Result<()> {
        Ok(())
    }

    /// Starts a process that runs beside the program.
    fn start_process(&mut self, _request: ProcessRequest<'_>) -> io::Result<StartedProcess> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Waits for a started process to end, for at most `patience` and never long, so that the run can be
    /// interrupted. The host forgets a process once it has given its ending.
    fn wait_for_process(
        &mut self,
        _id: u32,
        _patience: Duration,
    ) -> io::Result<Option<ProcessEnding>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Sends a signal to a process, or to the group that it leads. An unknown signal gives an error of
    /// kind [`io::ErrorKind::InvalidInput`].
    fn signal_process(&mut self, _id: u32, _signal: Signal<'_>, _to_group: bool) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Ends one started process or all of them, with their descendants. Detached ones are spared.
    fn end_processes(&mut self, _only: Option<u32>) {}

    /// The number of the process that the engine runs in.
    fn process_id(&mut self) -> io::Result<u32> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

/// Decides the flags `unix` and `windows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    /// Linux, macOS and their relatives.
    Unix,
    /// Windows.
    Windows,
    /// Neither, as in a browser.
    Other,
}

/// A shell command that has been started. Dropping it kills the command.
pub trait RunningCommand {
    /// Waits for the command's next event, but only briefly, so that the run can be interrupted.
    fn poll(&mut self) -> io::Result<Option<CommandEvent>>;
}

/// What a [`RunningCommand`] has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommandEvent {
    /// The command has written these bytes.
    Output(Console, Vec<u8>),
    /// The command has ended with this exit status, and all its output has been given.
    Exited(i32),
}

/// What a program may ask [`Host::change`] for. A host refuses the changes that it does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change<'a> {
    /// Remove this file.
    RemoveFile(&'a Path),
    /// Move the file or folder at the first path to the second.
    Rename(&'a Path, &'a Path),
    /// Make this folder.
    MakeFolder(&'a Path),
    /// Remove this folder, which is empty.
    RemoveFolder(&'a Path),
    /// Start relative paths from this folder.
    EnterFolder(&'a Path),
    /// Make the second path another name of the file at the first.
    HardLink(&'a Path, &'a Path),
    /// Make the second path a symbolic link to the first.
    SymbolicLink(&'a Path, &'a Path),
    /// Give a file these permission bits.
    SetPermissions(&'a Path, u32),
    /// Set the times at which a file was last read and last changed, since the start of 1970.
    SetTimes(&'a Path, Duration, Duration),
    /// Wait until what has been written to this file would survive a loss of power.
    SyncFile(&'a Path),
    /// Give an environment variable a value, or unset it.
    SetVariable(&'a str, Option<&'a str>),
}

/// One of the two standard output streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Console {
    /// `user_output`
    Output,
    /// `user_error`
    Error,
}
