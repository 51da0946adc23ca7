//! The tests of one file, or the recording of its answers.

use std::io;
use std::time::Duration;

use super::link::{self, CappedReporter, Quota, notify};
use super::{Notice, Program};
use crate::runner::Outbox;
use crate::runner::event::Ending;
use crate::testing::{AnswerLimit, Progress, Selection, Suite, run_suite, with_subject};

pub fn run(program: Program, only: Selection, timeout: Duration, record: Option<AnswerLimit>) {
    let suite = Suite {
        files: with_subject(&program.file),
        settings: program.settings,
        access: program.files,
        timeout,
        record,
        only: Some(only),
        file_read: link::note_read,
    };
    let outbox = Outbox::new(Box::new(CappedReporter::default()));
    let mut quota = Quota::default();
    let finished = run_suite(&suite, |progress| {
        match progress {
            Progress::Aside(event) => outbox.send(event),
            Progress::Edits(edits) => notify(&Notice::Edits(edits)),
            Progress::Case(mut case) => {
                case.file = link::full_name(&case.file);
                case.exception.iter_mut().for_each(link::tidy);
                let bytes = case.output.len() + case.actual.as_ref().map_or(0, String::len);
                notify(&Notice::Case(case));
                if quota.spend(bytes).is_break() {
                    return Err(io::ErrorKind::QuotaExceeded.into());
                }
            }
        }
        Ok(())
    });
    outbox.finish(finished.map_or(Ending::Limit, |()| Ending::Exhausted), None);
}
