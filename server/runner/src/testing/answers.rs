//! Running a query to check its recorded answers, or to record them.

use std::ops::ControlFlow;

use resolvent_core::{RecordedAnswers, SourceQuery, Stop};

use super::{AnswerLimit, Case, Status};
use crate::Session;
use crate::answer_text::{answer_text, final_period};
use crate::event::Ending;

/// What a query gave.
pub(super) struct QueryResult {
    /// The answers as they would be recorded, or `None` if the query was cut short before the first.
    pub text: Option<String>,
    pub ending: Ending,
}

/// Compares a query's answers with the recorded ones, and puts the verdict in `case`. Gives the
/// ending of a query that was cut short.
pub(super) fn check(
    session: &mut Session,
    query: &SourceQuery,
    recorded: &str,
    case: &mut Case,
) -> Option<Ending> {
    case.expected = Some(recorded.to_owned());
    session.engine().enter_module_of(query);
    let expected = match session.engine().read_answers(recorded) {
        Ok(expected) => expected,
        Err(stop) => return report_unreadable(stop, case),
    };
    let (found, ending) = run(session, query, answers_to_seek(&expected).max(1));
    case.actual = format_answers(&found, &ending);
    if !matches!(ending, Ending::Exhausted | Ending::Limit) {
        case.message = Some("an error was raised".to_owned());
        return Some(ending);
    }
    for (index, pair) in expected.answers.iter().zip(&found).enumerate() {
        match session.engine().same_answer(&query.text, [pair.0, pair.1]) {
            Ok(true) => {}
            Ok(false) => {
                case.message = Some(format!("answer {} differs", index + 1));
                return None;
            }
            Err(stop) => return report_unreadable(stop, case),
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

/// Runs a query for the answers that are to replace `recorded`.
pub(super) fn find(
    session: &mut Session,
    query: &SourceQuery,
    limit: AnswerLimit,
    recorded: Option<&str>,
) -> QueryResult {
    session.engine().enter_module_of(query);
    let limit = match limit {
        AnswerLimit::Default(limit @ 1..) => {
            let old = recorded.and_then(|text| session.engine().read_answers(text).ok());
            limit.max(old.as_ref().map_or(0, answers_to_seek))
        }
        AnswerLimit::Default(limit) | AnswerLimit::Given(limit) => limit,
    };
    let (found, ending) = run(session, query, limit);
    QueryResult {
        text: format_answers(&found, &ending),
        ending,
    }
}

/// How many answers a check must seek. A list that claims to be complete needs one answer more, to
/// learn whether the claim is true.
fn answers_to_seek(recorded: &RecordedAnswers) -> usize {
    recorded.answers.len() + usize::from(!recorded.is_open)
}

fn run(session: &mut Session, query: &SourceQuery, limit: usize) -> (Vec<String>, Ending) {
    let mut found = Vec::new();
    let done = session
        .query(&query.text, Some(query.location.clone().into()))
        .take_with(limit, &mut |answer, _| {
            found.push(answer_text(answer));
            ControlFlow::Continue(())
        });
    (found, done.ending)
}

/// The answers as `resolvent run` prints them.
fn format_answers(answers: &[String], ending: &Ending) -> Option<String> {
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

fn report_unreadable(stop: Stop, case: &mut Case) -> Option<Ending> {
    let Stop::Error(error) = stop else {
        return Some(stop.into());
    };
    case.message = Some(format!("the answers cannot be read: {}", error.message));
    None
}
