//! The first answers of many queries from one loading, for the hints that follow an edit and for hovers.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use resolvent_core::Interruption;
use resolvent_runner::event::{Answer, Done, Ending, Event};
use resolvent_runner::{Client, Outbox, Refusals, Reporter, Session, Strategy};

use super::link::{self, notify};
use super::{Caveats, Notice, Program, Question};
use crate::host;

/// The program is loaded once for each strategy, and again where one query could affect the next.
pub fn take(program: &Program, questions: &[Question], limit: usize, time: Duration) {
    let mut numbered: Vec<_> = questions.iter().enumerate().collect();
    numbered.sort_by_key(|(_, question)| question.strategy as u8);
    let mut loaded: Option<Loaded> = None;
    for (index, question) in numbered {
        let reusable = loaded.take().filter(|it| it.strategy == question.strategy);
        let reused = reusable.and_then(|mut it| {
            let glimpse = it.ask(question, limit, time);
            // Even with a seed, its random numbers would have followed those of the queries before.
            (!glimpse.caveats.may_vary).then_some((it, glimpse))
        });
        let (current, glimpse) = reused.unwrap_or_else(|| {
            let mut it = Loaded::new(program.clone(), question.strategy);
            let glimpse = it.ask(question, limit, time);
            (it, glimpse)
        });
        // Standard input stays at its end once it has been read.
        loaded = Some(current).filter(|_| !glimpse.caveats.needs_input);
        notify(&Notice::Glimpse {
            index,
            answers: glimpse.answers,
            ending: glimpse.ending,
            caveats: glimpse.caveats,
        });
    }
}

struct Glimpse {
    answers: Vec<Answer>,
    ending: Ending,
    caveats: Caveats,
}

struct Loaded {
    strategy: Strategy,
    session: Result<Session, Done>,
    trial: Trial,
    refusals: Refusals,
    /// Those of loading, which hold for every query.
    caveats: Caveats,
}

impl Loaded {
    fn new(mut program: Program, strategy: Strategy) -> Self {
        let trial = Trial::default();
        let outbox = Outbox::new(Box::new(Silence), host::clock());
        let refusals = program.environment.watch_refusals();
        let session = program.load(strategy, trial.clone(), outbox.clone());
        let caveats = Caveats {
            needs_input: trial.wants_input.get(),
            may_vary: false,
            was_refused: refusals.take(),
            has_load_error: outbox.has_load_error(),
        };
        Self {
            strategy,
            session,
            trial,
            refusals,
            caveats,
        }
    }

    fn ask(&mut self, question: &Question, limit: usize, time: Duration) -> Glimpse {
        let (trial, mut caveats, mut answers) = (&self.trial, self.caveats, Vec::new());
        let mut ending = match &mut self.session {
            _ if caveats.needs_input => Ending::Cancelled,
            Err(done) => done.ending.clone(),
            Ok(session) => {
                trial.deadline.set(Some(Instant::now() + time));
                let mut query = session.query(&question.text, question.place.clone());
                let done = query.take_with(limit, &mut |answer, _| {
                    if trial.wants_input.get() {
                        return ControlFlow::Break(());
                    }
                    link::shorten(answer);
                    answers.push(answer.clone());
                    ControlFlow::Continue(())
                });
                caveats.may_vary = session.engine().may_vary();
                done.ending
            }
        };
        caveats.was_refused |= self.refusals.take();
        caveats.needs_input |= trial.wants_input.get();
        match &mut ending {
            _ if caveats.needs_input => ending = Ending::Cancelled,
            Ending::Error(failure) => link::tidy(failure),
            _ => {}
        }
        Glimpse {
            answers,
            ending,
            caveats,
        }
    }
}

/// Ends a query that is out of time, or that needs the user.
#[derive(Clone, Default)]
struct Trial {
    deadline: Rc<Cell<Option<Instant>>>,
    wants_input: Rc<Cell<bool>>,
}

impl Client for Trial {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        self.wants_input.set(true);
        Ok(None)
    }

    fn file_read(&mut self, identity: &Path, is_buffer: bool) {
        link::note_read(identity, is_buffer);
    }

    fn interruption(&mut self) -> Option<Interruption> {
        let is_late = self
            .deadline
            .get()
            .is_some_and(|deadline| Instant::now() >= deadline);
        (is_late || self.wants_input.get()).then_some(Interruption::Timeout)
    }
}

struct Silence;

impl Reporter for Silence {
    fn show(&mut self, _: Event) -> io::Result<()> {
        Ok(())
    }
}
