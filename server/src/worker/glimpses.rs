//! The first answers of many queries from one loading, for the hints that follow an edit.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use resolvent_core::Interruption;

use super::link::{self, notify};
use super::{Notice, Program, Question};
use crate::runner::event::{Ending, Event};
use crate::runner::{Client, Outbox, Reporter, Strategy};

/// The second tells whether the first is the only one.
const ANSWERS: usize = 2;

/// The program is loaded once for each strategy.
pub fn take(program: &Program, questions: &[Question], time: Duration) {
    let mut strategies = Vec::new();
    for Question { strategy, .. } in questions {
        if !strategies.contains(strategy) {
            strategies.push(*strategy);
            take_by(*strategy, program.clone(), questions, time);
        }
    }
}

fn take_by(strategy: Strategy, program: Program, questions: &[Question], time: Duration) {
    let (trial, outbox) = (Trial::default(), Outbox::new(Box::new(Silence)));
    let Ok(mut session) = program.load(strategy, trial.clone(), outbox.clone()) else {
        return;
    };
    // Half-typed text is not the program that the user means.
    if outbox.has_load_error() || trial.wants_input.get() {
        return;
    }
    let numbered = questions.iter().enumerate();
    for (index, question) in numbered.filter(|(_, it)| it.strategy == strategy) {
        trial.deadline.set(Some(Instant::now() + time));
        let mut answers = Vec::new();
        let mut query = session.query(&question.text, question.place.clone());
        let done = query.take(ANSWERS, |answer, _| {
            if trial.wants_input.get() {
                return ControlFlow::Break(());
            }
            link::shorten(answer);
            answers.push(answer.clone());
            ControlFlow::Continue(())
        });
        let ending = match done.ending {
            _ if trial.wants_input.take() => Ending::Cancelled,
            Ending::Error(mut failure) => {
                link::tidy(&mut failure);
                Ending::Error(failure)
            }
            ending => ending,
        };
        notify(&Notice::Glimpse {
            index,
            answers,
            ending,
        });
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
