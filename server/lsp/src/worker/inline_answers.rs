//! Trials: the first answers of many queries from one loading of the program, for inline answers
//! and hovers.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use resolvent_core::Interruption;
use resolvent_runner::event::{Answer, Done, Ending, Event};
use resolvent_runner::{Client, Outbox, Refusals, Reporter, Session, Strategy};

use super::connection::{self, notify};
use super::{Caveats, Program, Question, WorkerNotification, limits};
use crate::platform::platform;
use crate::time::Instant;

/// Sends the first answers of each query. The program is loaded once for each strategy, and again
/// where one query could affect the next.
pub fn run(program: &Program, questions: &[Question], limit: usize, time: Duration) {
    let mut numbered: Vec<_> = questions.iter().enumerate().collect();
    numbered.sort_by_key(|(_, question)| question.strategy as u8);
    let mut loaded: Option<LoadedProgram> = None;
    for (index, question) in numbered {
        let reusable = loaded.take().filter(|it| it.strategy == question.strategy);
        let reused = reusable.and_then(|mut it| {
            let result = it.ask(question, limit, time);
            // Even with a seed, this query's random numbers would depend on the queries before it.
            (!result.caveats.may_vary).then_some((it, result))
        });
        let (current, result) = reused.unwrap_or_else(|| {
            let mut it = LoadedProgram::new(program.clone(), question.strategy);
            let result = it.ask(question, limit, time);
            (it, result)
        });
        // Standard input stays at its end once it has been read.
        loaded = Some(current).filter(|_| !result.caveats.needs_input);
        notify(&WorkerNotification::TrialResult {
            index,
            answers: result.answers,
            ending: result.ending,
            caveats: result.caveats,
        });
    }
}

struct TrialResult {
    answers: Vec<Answer>,
    ending: Ending,
    caveats: Caveats,
}

struct LoadedProgram {
    strategy: Strategy,
    session: Result<Session, Done>,
    client: TrialClient,
    refusals: Refusals,
    /// The caveats that arose in loading, which hold for every query.
    caveats: Caveats,
}

impl LoadedProgram {
    fn new(mut program: Program, strategy: Strategy) -> Self {
        let client = TrialClient::default();
        let outbox = Outbox::new(Box::new(NullReporter), platform().clock());
        let refusals = program.environment.watch_refusals();
        let session = program.load(strategy, client.clone(), outbox.clone());
        let caveats = Caveats {
            needs_input: client.wants_input.get(),
            may_vary: false,
            was_refused: refusals.take(),
            has_load_error: outbox.has_load_error(),
        };
        Self {
            strategy,
            session,
            client,
            refusals,
            caveats,
        }
    }

    fn ask(&mut self, question: &Question, limit: usize, time: Duration) -> TrialResult {
        let (client, mut caveats, mut answers) = (&self.client, self.caveats, Vec::new());
        let mut ending = match &mut self.session {
            _ if caveats.needs_input => Ending::Cancelled,
            Err(done) => done.ending.clone(),
            Ok(session) => {
                client.deadline.set(Some(Instant::now() + time));
                let mut query = session.query(&question.text, question.place.clone());
                let done = query.take_with(limit, &mut |answer, _| {
                    if client.wants_input.get() {
                        return ControlFlow::Break(());
                    }
                    limits::truncate_answer(answer);
                    answers.push(answer.clone());
                    ControlFlow::Continue(())
                });
                caveats.may_vary = session.engine().may_vary();
                done.ending
            }
        };
        caveats.was_refused |= self.refusals.take();
        caveats.needs_input |= client.wants_input.get();
        match &mut ending {
            _ if caveats.needs_input => ending = Ending::Cancelled,
            Ending::Error(failure) => limits::prepare_failure(failure),
            _ => {}
        }
        TrialResult {
            answers,
            ending,
            caveats,
        }
    }
}

/// Ends a query that is out of time, or that needs the user.
#[derive(Clone, Default)]
struct TrialClient {
    deadline: Rc<Cell<Option<Instant>>>,
    wants_input: Rc<Cell<bool>>,
}

impl Client for TrialClient {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        self.wants_input.set(true);
        Ok(None)
    }

    fn follows_files(&self) -> bool {
        true
    }

    fn file_read(&mut self, identity: &Path, is_buffer: bool) {
        connection::note_read(identity, is_buffer);
    }

    fn file_sought(&mut self, path: &Path, is_found: bool) {
        connection::note_sought(path, is_found);
    }

    fn interruption(&mut self) -> Option<Interruption> {
        let is_late = self
            .deadline
            .get()
            .is_some_and(|deadline| Instant::now() >= deadline);
        (is_late || self.wants_input.get()).then_some(Interruption::Timeout)
    }
}

struct NullReporter;

impl Reporter for NullReporter {
    fn show(&mut self, _: Event) -> io::Result<()> {
        Ok(())
    }
}
