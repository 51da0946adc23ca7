//! The errors that a program gets when the system refuses something. Each carries the system's words.

use std::io::{self, ErrorKind};

use super::StreamId;
use crate::exception::{Exception, Part, error, existence_error, permission_error};
use crate::host::{NotReady, TooManyOpenFiles};
use crate::subsystems::Machine;
use crate::term::Cell;

impl Machine {
    pub(crate) fn io_error(
        &mut self,
        action: &'static str,
        id: StreamId,
        cause: &io::Error,
    ) -> Exception {
        let stream = self.stream_term(id);
        error("io_error", [Part::Name(action), Part::Term(stream)]).because(reason(cause))
    }
}

/// Whether the error only says that the process at the other end of a pipe is not ready yet.
pub(super) fn is_waiting(cause: &io::Error) -> bool {
    cause.get_ref().is_some_and(|it| it.is::<NotReady>())
}

/// The error for a file that could not be found or opened.
pub(crate) fn open_error(name: Cell, cause: &io::Error) -> Exception {
    match cause.kind() {
        ErrorKind::IsADirectory => existence_error("source_sink", name).because(reason(cause)),
        ErrorKind::WouldBlock => {
            permission_error("lock", "source_sink", name).because(reason(cause))
        }
        _ => file_error(["open", "source_sink"], name, cause),
    }
}

/// The error for an `action` on a file or the like, of the given `kind`.
pub(crate) fn file_error(
    [action, kind]: [&'static str; 2],
    name: Cell,
    cause: &io::Error,
) -> Exception {
    let exception = match cause.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            existence_error(kind, name)
        }
        _ if cause
            .get_ref()
            .is_some_and(|it| it.is::<TooManyOpenFiles>()) =>
        {
            error("resource_error", [Part::Name("max_files")])
        }
        _ => permission_error(action, kind, name),
    };
    exception.because(reason(cause))
}

/// The message of `strerror`, without the number that Rust adds.
fn reason(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::NotFound => "No such file or directory".to_owned(),
        ErrorKind::IsADirectory => "Is a directory".to_owned(),
        _ => {
            let mut words = cause.to_string();
            words.truncate(words.rfind(" (os error ").unwrap_or(words.len()));
            words
        }
    }
}
