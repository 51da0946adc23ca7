//! The picture of a past run, from a process of its own, so that asking for it changes nothing.
//!
//! The earlier queries of the run's session are asked again in silence, which rebuilds the database
//! that the run began with. Every query gets the input and the random numbers that it had. The
//! picture is given only if its answers are those of the run.

use std::io;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use resolvent_core::words::{abridge, one_line};
use resolvent_core::{Picture, Stop};
use resolvent_grammar::Code;
use resolvent_runner::event::{Answer, Ending, Event, Failure, Message};
use resolvent_runner::{Outbox, Reporter, Session, Strategy};

use super::link::{self, CappedReporter, Server, ServerClient};
use super::{Program, Replay, Step, Wish, digest, pictures};
use crate::host;

/// For a query that never ended, or that was slow and changed no data.
const BRIEF_TIME: Duration = Duration::from_millis(300);
const ANSWER_CHARS: usize = 200;

pub fn draw(mut program: Program, replay: &Replay, server: &Rc<Server>) {
    let Replay {
        earlier, run, wish, ..
    } = replay;
    program.settings.record_proofs = true;
    let is_muted = Arc::new(AtomicBool::new(false));
    let reporter = MutingReporter {
        reporter: CappedReporter::default(),
        is_muted: Arc::clone(&is_muted),
    };
    let outbox = Outbox::new(Box::new(reporter), host::clock());
    // What loading reads is a part of the first query's input.
    server.script_input(&earlier.first().unwrap_or(run).input);
    let client = ServerClient(Rc::clone(server));
    let Ok(mut session) = program.load(Strategy::default(), client, outbox.clone()) else {
        return;
    };
    outbox.flush();
    is_muted.store(true, Ordering::Relaxed);
    let mut doubtful = None;
    for (step, next) in earlier.iter().zip(earlier.iter().skip(1).chain([run])) {
        if !repeat(&mut session, step, server) {
            doubtful = Some(step);
        }
        session.engine().discard_input();
        server.script_input(&next.input);
    }
    outbox.flush();
    is_muted.store(false, Ordering::Relaxed);

    let mut inquiry = pictures::inquiry(wish);
    // A dialogue has no replies for the answers that the user did not go on to.
    if !run.input.is_empty() && matches!(run.ending, Some(Ending::Limit)) {
        inquiry.answers.get_or_insert(run.answers.len());
    }
    session.engine().set_strategy(run.question.strategy.into());
    server.start_clock(replay.time);
    let check = |picture: &Picture| match difference(picture, run, wish) {
        Some(difference) => Err(not_reproduced(&difference, run, wish, doubtful)),
        None => {
            doubtful.into_iter().for_each(|it| outbox.send(doubt(it)));
            Ok(())
        }
    };
    session.deliver_picture(&run.question.text, &inquiry, &check, &pictures::send);
}

/// Asks an earlier query again, and tells whether it is sure to leave the database as it did before.
fn repeat(session: &mut Session, step: &Step, server: &Server) -> bool {
    let is_slow = step.seconds > BRIEF_TIME.as_secs_f64();
    let is_brief = step.was_interrupted() || step.is_inert && is_slow;
    server.start_clock(is_brief.then_some(BRIEF_TIME));
    let question = &step.question;
    session.engine().set_strategy(question.strategy.into());
    let mut answers = Vec::new();
    let done = if let Some(wish) = &step.wish {
        let mut inquiry = pictures::inquiry(wish);
        inquiry.keep_changes = question.strategy == Strategy::Dfs;
        let (picture, done) = session.picture(&question.text, &inquiry);
        let found = picture.iter().flat_map(shortened_answers);
        answers.extend(found.map(|answer| digest(&answer)));
        done
    } else {
        let is_open = matches!(step.ending, Some(Ending::Limit));
        let mut query = session.query(&question.text, None);
        let limit = if is_open { step.answers.len() } else { 0 };
        let done = query.take_with(limit, &mut |answer, _| {
            link::shorten(answer);
            answers.push(digest(answer));
            ControlFlow::Continue(())
        });
        if matches!(done.ending, Ending::Limit) {
            query.close();
        }
        session.engine().keep_changes();
        done
    };
    let is_alike = match (&step.ending, &done.ending) {
        (Some(Ending::Error(before)), Ending::Error(now)) => before.error == now.error,
        // Only a query that was stopped while it waited for input stops at the same place again.
        (Some(Ending::Cancelled), Ending::Cancelled)
        | (Some(Ending::Exhausted), Ending::Exhausted)
        | (Some(Ending::Limit), Ending::Limit) => true,
        _ => false,
    };
    step.is_inert || is_alike && answers == step.answers && !session.engine().may_vary()
}

fn shortened_answers(picture: &Picture) -> impl Iterator<Item = Answer> {
    picture.answers().iter().map(|answer| {
        let mut answer = Answer::from(answer.clone());
        link::shorten(&mut answer);
        answer
    })
}

/// What the query does now, if that is not what the run did.
fn difference(picture: &Picture, run: &Step, wish: &Wish) -> Option<String> {
    let found: Vec<_> = shortened_answers(picture).collect();
    let is_complete = matches!(run.ending, Some(Ending::Exhausted | Ending::Error(_)));
    let is_other = |(index, answer): &(usize, &Answer)| {
        let before = run.answers.get(*index);
        before.map_or(is_complete, |&before| before != digest(answer))
    };
    let skipped = pictures::inquiry(wish).skipped_answers;
    let shown = if wish.is_explanation { 1 } else { found.len() };
    if let Some((index, answer)) = found
        .iter()
        .enumerate()
        .skip(skipped)
        .take(shown)
        .find(is_other)
    {
        let answer = abridge(&answer.goals().join(", "), ANSWER_CHARS);
        return Some(format!("gives `{answer}` as answer {}", index + 1));
    }
    if wish.is_explanation && found.len() > skipped {
        return None;
    }
    let lacks_answers = found.len() < run.answers.len();
    let missing = if wish.is_explanation {
        skipped
    } else {
        found.len()
    } + 1;
    let has_raised = matches!(run.ending, Some(Ending::Error(_)));
    match picture.stop() {
        Some(Stop::Error(error)) if lacks_answers || is_complete && !has_raised => {
            Some(format!("raises an error ({})", one_line(&error.message)))
        }
        Some(Stop::Interrupted(resolvent_core::Interruption::Cancelled))
            if lacks_answers || is_complete =>
        {
            Some("reads more input than it was given".to_owned())
        }
        _ if lacks_answers && picture.is_exhausted() => Some(format!("has no answer {missing}")),
        // A tree that is cut short says so, but an explanation would prove the answer before.
        _ if lacks_answers && wish.is_explanation => Some(format!(
            "reaches the limit of time or of nodes before answer {missing}"
        )),
        _ if has_raised && picture.is_exhausted() => Some("raises no error".to_owned()),
        _ => None,
    }
}

fn not_reproduced(difference: &str, run: &Step, wish: &Wish, doubtful: Option<&Step>) -> Failure {
    let subject = match (wish.is_explanation, run.answers.is_empty()) {
        (false, _) => "That run cannot be drawn",
        (true, true) => "That result cannot be explained",
        (true, false) => "That answer cannot be explained",
    };
    let cause = match doubtful {
        Some(step) => format!(
            "The database has changed since, and {} could not be repeated exactly to rebuild it.",
            query_code(step)
        ),
        None => "A replay has the run's database, input and random numbers, but not its clock, and may change nothing outside the program.".to_owned(),
    };
    Failure {
        error: "not_reproduced".to_owned(),
        message: format!("{subject}: asked again, the query {difference}. {cause}"),
        goal: None,
        place: None,
    }
}

fn doubt(step: &Step) -> Event {
    Event::Message(Message::new(
        Code::ReplayInexact,
        format!(
            "The result is the same, but the database may differ from that of the run, because {} could not be repeated exactly.",
            query_code(step)
        ),
    ))
}

fn query_code(step: &Step) -> String {
    format!("`?- {}`", abridge(&one_line(&step.question.text), 60))
}

/// Drops the events of the earlier queries.
struct MutingReporter {
    reporter: CappedReporter,
    is_muted: Arc<AtomicBool>,
}

impl Reporter for MutingReporter {
    fn show(&mut self, event: Event) -> io::Result<()> {
        if self.is_muted.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.reporter.show(event)
    }
}
