//! What went wrong in a step without ending it, and what that means for recording its answers.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use resolvent_core::words::{file_name, one_line};
use resolvent_grammar::{Code, Severity};

use crate::event::Message;

/// The lists of incidents are bounded, because a program in a loop can add to them without end.
const MAX_ERRORS: usize = 10_000;
const MAX_MISSING_FILES: usize = 100;

/// The things that went wrong while a step ran.
#[derive(Default)]
pub(super) struct Incidents {
    pub errors: Vec<Message>,
    pub has_read_input: bool,
    /// Whether the sandbox has refused something, even if the program caught the error.
    pub was_refused: bool,
    failed_directive: Option<Message>,
    missing_files: Vec<PathBuf>,
}

/// The incidents of the current step, which the engine's client and its reporter both add to.
#[derive(Clone, Default)]
pub(super) struct IncidentLog(Arc<Mutex<Incidents>>);

impl IncidentLog {
    pub fn lock(&self) -> MutexGuard<'_, Incidents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> Incidents {
        std::mem::take(&mut self.lock())
    }
}

impl Incidents {
    pub fn note_message(&mut self, message: &Message) {
        if message.severity == Severity::Error && self.errors.len() < MAX_ERRORS {
            self.errors.push(message.clone());
        } else if message.code == Code::DirectiveFailed && self.failed_directive.is_none() {
            self.failed_directive = Some(message.clone());
        }
    }

    /// Notes a search for a file. A file is sought under several extensions and in several folders,
    /// so finding it cancels the earlier misses of the same name.
    pub fn note_file(&mut self, path: &Path, is_found: bool) {
        if is_found {
            let stem = |path: &Path| path.file_prefix().map(ToOwned::to_owned);
            self.missing_files.retain(|it| stem(it) != stem(path));
        } else if self.missing_files.len() < MAX_MISSING_FILES {
            self.missing_files.push(path.to_owned());
        }
    }

    /// Why no answer may be recorded, if these are the incidents of loading the program.
    pub fn loading_obstacle(&self) -> Option<String> {
        let input = "the program reads input as it loads, and recording gives it none";
        let error = |it| format!("the program has an error ({})", describe(it));
        (self.errors.first().map(error)).or(self.has_read_input.then(|| input.to_owned()))
    }

    /// Why a query's answers may not be recorded, if these are the incidents of that query.
    pub fn query_obstacle(&self) -> Option<String> {
        if self.has_read_input {
            return Some("the query reads input, and recording gives it none".to_owned());
        }
        // A query may print an error on purpose.
        let error = self
            .errors
            .iter()
            .find(|it| it.code != Code::PrintMessage)?;
        Some(format!("the query met an error ({})", describe(error)))
    }

    /// Why new answers may be wrong, although the program may be meant to run like this.
    pub fn reason_to_doubt(&self) -> Option<String> {
        let missing = |file: &PathBuf| format!("the file {} was not found", file.display());
        let message = self.errors.first().or(self.failed_directive.as_ref());
        let refusal = || "the sandbox refused the program something".to_owned();
        (self.was_refused.then(refusal))
            .or(self.missing_files.first().map(missing))
            .or(message.map(describe))
    }
}

/// A message on one line, with its file name and line number.
pub(super) fn describe(message: &Message) -> String {
    let text = one_line(&message.message);
    match &message.place {
        Some(place) => format!(
            "{}:{}: {text}",
            file_name(Path::new(&place.file)),
            place.line
        ),
        None => text,
    }
}
