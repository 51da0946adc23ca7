//! Running a query to check its recorded answers, or to record them.
//!
//! Both fill in a case, and give the ending of a query that did not run its course.

use std::ops::ControlFlow;

use resolvent_core::{SourceQuery, Stop};

use super::{Case, Status};
use crate::report::{answer_text, final_period};
use crate::runner::Session;
use crate::runner::event::Ending;

pub(super) fn check(
    session: &mut Session,
    query: &SourceQuery,
    recorded: &str,
    case: &mut Case,
) -> Option<Ending> {
    case.expected = Some(recorded.to_owned());
    let expected = match session.engine().read_answers(recorded) {
        Ok(expected) => expected,
        Err(stop) => return unreadable(stop, case),
    };
    // One answer more than a full list has shows whether it is full.
    let wanted = expected.answers.len() + usize::from(!expected.is_open);
    let (found, ending) = run(session, query, wanted.max(1));
    case.actual = listing(&found, &ending);
    if !matches!(ending, Ending::Exhausted | Ending::Limit) {
        case.message = Some("an error was raised".to_owned());
        return Some(ending);
    }
    for (at, pair) in expected.answers.iter().zip(&found).enumerate() {
        match session.engine().same_answer(&query.text, [pair.0, pair.1]) {
            Ok(true) => {}
            Ok(false) => {
                case.message = Some(format!("answer {} differs", at + 1));
                return None;
            }
            Err(stop) => return unreadable(stop, case),
        }
    }
    if found.len() < expected.answers.len() {
        case.message = Some("there are too few answers".to_owned());
    } else if found.len() > expected.answers.len() && !expected.is_open {
        case.message = Some("there are too many answers".to_owned());
    } else {
        (case.status, case.expected, case.actual) = (Status::Passed, None, None);
    }
    None
}

pub(super) fn record(
    session: &mut Session,
    query: &SourceQuery,
    limit: usize,
    case: &mut Case,
    write: impl FnOnce(&str) -> Result<(), String>,
) -> Option<Ending> {
    let (found, ending) = run(session, query, limit);
    case.actual = listing(&found, &ending);
    if !matches!(ending, Ending::Exhausted | Ending::Limit) {
        case.message = Some("an error was raised, so nothing is recorded".to_owned());
        return Some(ending);
    }
    let text = case.actual.as_deref().unwrap_or_default();
    let written = match session.engine().read_answers(text) {
        Ok(_) => write(text),
        Err(_) => Err("they could not be read back".to_owned()),
    };
    match written {
        Ok(()) => case.status = Status::Recorded,
        Err(reason) => case.message = Some(format!("the answers are not recorded: {reason}")),
    }
    None
}

fn run(session: &mut Session, query: &SourceQuery, limit: usize) -> (Vec<String>, Ending) {
    let mut found = Vec::new();
    session.engine().enter_module_of(query);
    let done = session
        .query(&query.text, Some(query.location.clone().into()))
        .take(limit, |answer, _| {
            found.push(answer_text(answer));
            ControlFlow::Continue(())
        });
    (found, done.ending)
}

/// The answers as `resolvent run` prints them.
fn listing(answers: &[String], ending: &Ending) -> Option<String> {
    let text = answers.join(" ;\n");
    let mark = match ending {
        Ending::Exhausted if answers.is_empty() => "false.",
        _ if answers.is_empty() => return None,
        Ending::Exhausted => final_period(&text),
        Ending::Error(_) | Ending::Halted { .. } => " ;",
        _ => " ; ...",
    };
    Some(text + mark)
}

fn unreadable(stop: Stop, case: &mut Case) -> Option<Ending> {
    let Stop::Error(error) = stop else {
        return Some(stop.into());
    };
    case.message = Some(format!("the answers cannot be read: {}", error.message));
    None
}
