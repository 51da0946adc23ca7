//! The engine's only way to the world outside. A sandbox is a host that says no.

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
