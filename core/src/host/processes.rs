//! Child processes, as a host runs them for the engine.

use std::io::Write;
use std::path::PathBuf;
use std::{error, fmt};

use super::{Console, File};

/// What [`Host::start_process`](super::Host::start_process) is to run.
pub struct ProcessRequest<'a> {
    /// The program.
    pub program: Executable,
    /// The working folder, if it is not the program's own.
    pub folder: Option<PathBuf>,
    /// The environment variables to set.
    pub variables: Vec<(String, String)>,
    /// Whether the process also gets the program's environment variables.
    pub inherits_variables: bool,
    /// The standard input, output and error, in this order.
    pub streams: [Redirection<'a>; 3],
    /// Whether the process is to outlive even a run that is stopped.
    pub is_detached: bool,
    /// The niceness of Unix, from -20 to 19.
    pub priority: Option<i32>,
}

/// What a process runs.
pub enum Executable {
    /// A command line for the system's shell.
    Shell(String),
    /// A file, with its arguments.
    File(PathBuf, Vec<String>),
}

/// What one standard stream of a process is connected to.
pub enum Redirection<'a> {
    /// Nothing: there is no input, and output is thrown away.
    Null,
    /// A console. The host that has the console replaces this by [`Redirection::Writer`].
    Console(Console),
    /// A writer, which gets the output as it comes.
    Writer(Box<dyn Write + Send>),
    /// A new pipe.
    Pipe,
    /// The new pipe of the standard output, for the standard error to share.
    OutputPipe,
    /// A file or a pipe that the same host has opened.
    File(&'a dyn File),
}

/// A process that has been started.
pub struct StartedProcess {
    /// The number by which the system knows the process.
    pub id: u32,
    /// The program's end of each pipe that was asked for. Reading or writing waits only briefly, so
    /// that the run can be interrupted. After the error [`NotReady`] the same call
    /// has to be made again.
    pub pipes: [Option<Box<dyn File>>; 3],
}

/// How a process has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcessEnding {
    /// The process has exited with this status.
    Exited(i32),
    /// The signal with this number has killed the process.
    Killed(i32),
}

/// A signal for a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal<'a> {
    /// The signal with this number.
    Numbered(i32),
    /// The signal with this name, in lower case and without `sig`.
    Named(&'a str),
}

/// The payload of the `io::Error` that a pipe gives when it has waited briefly in vain.
#[derive(Clone, Copy, Debug)]
pub struct NotReady;

impl fmt::Display for NotReady {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("The process is not ready")
    }
}

impl error::Error for NotReady {}
