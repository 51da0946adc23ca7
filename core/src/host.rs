//! The engine's only way to the world outside. A sandbox is a host that says no.

use std::fs::Metadata;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::outcome::Message;

/// What the engine needs from its surroundings.
///
/// Every method that reaches outside refuses by default, so a host allows only what it implements.
/// An error of kind [`io::ErrorKind::PermissionDenied`] reaches the program as a `permission_error`,
/// and one of kind [`io::ErrorKind::NotFound`] as an `existence_error`.
pub trait Host {
    /// Takes what the program writes to the console, which is UTF-8 unless the program has chosen
    /// otherwise. It comes in small pieces: buffer it.
    fn write(&mut self, console: Console, bytes: &[u8]) -> io::Result<()>;

    /// Takes a warning, or an error that loading went on from.
    fn report(&mut self, message: Message);

    /// Shows what has been written so far.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The next line of the user's input with its line end, or `None` at the end. A long one may come
    /// in parts.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// Asked every few thousand inferences. An answer ends the run, and `catch/3` cannot stop that.
    fn interruption(&mut self) -> Option<Interruption> {
        None
    }

    /// The one name by which an existing file is known, whichever way `path` leads to it.
    /// A folder gives an error of kind [`io::ErrorKind::IsADirectory`].
    fn identify_file(&mut self, _path: &Path) -> io::Result<PathBuf> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Opens a file, be it source or data.
    fn open_file(&mut self, _path: &Path, _options: OpenOptions) -> io::Result<Box<dyn File>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Whether a file's bytes are the text of an editor, and so UTF-8 whatever that text declares.
    fn is_buffer(&mut self, _path: &Path) -> bool {
        false
    }

    /// The size, age and permissions of a file or folder.
    fn metadata(&mut self, _path: &Path) -> io::Result<Metadata> {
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

    /// The value of an environment variable, if it has one. If `TZ` is refused, local time is UTC.
    fn variable(&mut self, _name: &str) -> io::Result<Option<String>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Changes something outside the engine.
    fn change(&mut self, _change: Change<'_>) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Runs a command line in the system's shell, and gives its exit status.
    fn run_command(&mut self, _command: &str) -> io::Result<i32> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

/// An open file. It may refuse what its mode or its nature does not allow.
pub trait File: Read + Write + Seek {}

impl<T: Read + Write + Seek> File for T {}

/// How [`Host::open_file`] is to open a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenOptions {
    /// What it is opened for.
    pub mode: FileMode,
    /// The lock to hold while it is open.
    pub lock: Option<Lock>,
    /// Whether to wait for the lock, and not to give an error of kind [`io::ErrorKind::WouldBlock`].
    pub waits: bool,
    /// The Unix permissions of a file that has to be made, before the umask is applied.
    pub permissions: u32,
}

impl OpenOptions {
    pub(crate) fn new(mode: FileMode) -> Self {
        OpenOptions {
            mode,
            lock: None,
            waits: true,
            permissions: 0o666,
        }
    }
}

/// What a file is opened for. All but the first make a file that does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileMode {
    /// To read.
    Read,
    /// To write in place of its contents.
    Write,
    /// To write behind its contents.
    Append,
    /// To write over its contents, from the start.
    Update,
}

/// An advisory lock on a whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// Other processes may hold the same.
    Shared,
    /// No other process may hold any.
    Exclusive,
}

/// What a program may ask [`Host::change`] for. A host refuses those that it does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change<'a> {
    /// Remove this file.
    RemoveFile(&'a Path),
    /// Give the first the name of the second.
    Rename(&'a Path, &'a Path),
    /// Make this folder.
    MakeFolder(&'a Path),
    /// Remove this folder, which is empty.
    RemoveFolder(&'a Path),
    /// Start relative paths from this folder.
    EnterFolder(&'a Path),
    /// Give an environment variable a value, or take it away.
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

/// Why a host ends a run early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interruption {
    /// Its time is up.
    Timeout,
    /// The user asked.
    Cancelled,
}
