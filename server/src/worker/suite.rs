//! Runs the tests of one file, or records its answers.

use std::io;
use std::time::Duration;

use resolvent_core::rules::subjects_of;
use resolvent_runner::Outbox;
use resolvent_runner::event::Ending;
use resolvent_runner::testing::{AnswerLimit, Progress, Selection, Suite, with_subject};

use super::connection::{self, notify};
use super::limits::{self, CappedReporter, Quota};
use super::{Program, WorkerNotification};
use crate::host::{self, OsSystem};
use crate::testing::{declared_tests, run_suite};

pub fn run(program: Program, only: Selection, timeout: Duration, record: Option<AnswerLimit>) {
    let files = with_subject(&OsSystem, &program.file);
    // A file that appears under one of these names would be loaded as the subject of the tests.
    let subjects = subjects_of(&program.file);
    for subject in subjects.iter().take_while(|it| !files.contains(it)) {
        connection::note_sought(subject, false);
    }
    let suite = Suite {
        files,
        settings: program.settings,
        environment: program.environment,
        timeout,
        record,
        selection: Some(only),
        file_read: connection::note_read,
        file_sought: connection::note_sought,
        declared_tests,
    };
    let outbox = Outbox::new(Box::new(CappedReporter::default()), host::clock());
    let mut quota = Quota::default();
    let finished = run_suite(&suite, &mut |progress| {
        match progress {
            Progress::Event(event) => outbox.send(event),
            Progress::Edits(edits) => notify(&WorkerNotification::Edits(edits)),
            Progress::Case(mut case) => {
                case.file = limits::absolute_name(&case.file);
                case.exception.iter_mut().for_each(limits::prepare_failure);
                let bytes = case.output.len() + case.actual.as_ref().map_or(0, String::len);
                notify(&WorkerNotification::Case(case));
                if quota.spend(bytes).is_break() {
                    return Err(io::ErrorKind::QuotaExceeded.into());
                }
            }
        }
        Ok(())
    });
    outbox.finish(finished.map_or(Ending::Limit, |()| Ending::Exhausted), None);
}
