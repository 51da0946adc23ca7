//! The engine's only way to the world outside. A sandbox is a host that says no.

use std::fs::Metadata;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::outcome::Message;

/// What the engine needs from its surroundings.
///
/// Every method that reaches outside refuses by default, so a host allows only what it implements.
/// An error of kind [`io::ErrorKind::PermissionDenied`] reaches the program as a `permission_error`,
/// and one of kind [`io::ErrorKind::NotFound`] as an `existence_error`.
pub trait Host {
    /// Takes text that the program writes to the console. It comes in small pieces: buffer it.
    fn write(&mut self, console: Console, text: &str) -> io::Result<()>;

    /// Takes a warning, or an error that loading went on from.
    fn report(&mut self, message: Message);

    /// Shows what has been written so far.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The next line of the user's input with its line end, or `None` at the end.
    fn read_line(&mut self) -> io::Result<Option<String>> {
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

    /// Opens a file for reading, be it source or data.
    fn open_input(&mut self, _path: &Path) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// Opens a file for writing, either behind its contents or in their place.
    fn open_output(&mut self, _path: &Path, _append: bool) -> io::Result<Box<dyn Write>> {
        Err(io::ErrorKind::PermissionDenied.into())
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
