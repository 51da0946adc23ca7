//! Files, as a host hands them to the engine.

use std::any::Any;
use std::io::{Read, Seek, Write};
use std::time::Duration;
use std::{error, fmt};

/// An open file. It may refuse what its mode or its nature does not allow. A host knows its own
/// files again by their type.
pub trait File: Read + Write + Seek + Any {}

impl<T: Read + Write + Seek + Any> File for T {}

/// What is known about a file or folder without opening it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    /// Whether the path names a folder.
    pub is_folder: bool,
    /// The size in bytes.
    pub size: u64,
    /// The time of the last change, since the start of 1970.
    pub modified: Duration,
    /// The time of the last reading.
    pub accessed: Duration,
    /// The time at which the contents, the permissions or the links last changed.
    pub changed: Duration,
    /// The permission bits, as Unix has them.
    pub permissions: u32,
}

/// How [`Host::open_file`](super::Host::open_file) is to open a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenOptions {
    /// What the file is opened for.
    pub mode: FileMode,
    /// The lock to hold while the file is open.
    pub lock: Option<Lock>,
    /// Whether to wait for the lock, and not to give an error of kind
    /// [`WouldBlock`](std::io::ErrorKind::WouldBlock).
    pub waits: bool,
    /// The Unix permissions of a file that has to be made, before the umask is applied.
    pub permissions: u32,
}

impl OpenOptions {
    /// No lock, and the usual permissions.
    pub fn new(mode: FileMode) -> Self {
        OpenOptions {
            mode,
            lock: None,
            waits: true,
            permissions: 0o666,
        }
    }
}

/// What a file is opened for. Every mode but `Read` makes a file that does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileMode {
    /// To read.
    Read,
    /// To write in place of its contents.
    Write,
    /// To write after its contents.
    Append,
    /// To write over its contents, from the start.
    Update,
}

/// An advisory lock on a whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// Other processes may hold shared locks too.
    Shared,
    /// No other process may hold any lock.
    Exclusive,
}

/// The payload of an `io::Error` that reaches the program as `resource_error(max_files)`. The
/// standard library has no error kind for this.
#[derive(Clone, Copy, Debug)]
pub struct TooManyOpenFiles;

impl fmt::Display for TooManyOpenFiles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Too many open files")
    }
}

impl error::Error for TooManyOpenFiles {}
