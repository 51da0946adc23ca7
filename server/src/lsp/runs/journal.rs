//! What a worker was asked and what came of it, so that a run can be replayed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use resolvent_runner::event::Event;

use crate::worker::{Notice, Order, Step, Task, digest};

/// Shared by a worker and its runs, which outlive it.
#[derive(Clone, Default)]
pub struct Journal(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    seed: u64,
    steps: Vec<Step>,
}

/// The place of a run in the journal of its worker.
#[derive(Clone)]
pub struct Bookmark {
    journal: Journal,
    index: usize,
}

/// A run, and all that came before it in its process.
pub struct History {
    pub seed: u64,
    pub earlier: Vec<Step>,
    pub run: Step,
}

impl Journal {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_order(&self, order: &Order) {
        let Contents { seed, steps } = &mut *self.contents();
        match (order, steps.last_mut()) {
            (Order::Start(job), last) => {
                if last.is_none() {
                    *seed = job.seed;
                }
                steps.extend(match &job.task {
                    Task::Answers { question, .. } => Some(Step::new(question, None)),
                    Task::Picture { question, wish, .. } => Some(Step::new(question, Some(wish))),
                    Task::Replay(_) | Task::Glimpses { .. } | Task::Tests { .. } => None,
                });
            }
            (Order::More(_), Some(step)) => step.ending = None,
            (Order::Input(text), Some(step)) => step.input.push(text.clone()),
            _ => {}
        }
    }

    pub fn note_notice(&self, notice: &Notice) {
        match (notice, &mut self.contents().steps[..]) {
            (Notice::Event(Event::Answer(answer)), [.., step]) => step.answers.push(digest(answer)),
            (Notice::Event(Event::Done(done)), [.., step]) => {
                (step.ending, step.seconds) = (Some(done.ending.clone()), done.seconds);
            }
            (Notice::PreviousWasInert, [.., previous, _]) => previous.is_inert = true,
            _ => {}
        }
    }

    /// Of the latest query.
    pub fn bookmark(&self) -> Option<Bookmark> {
        Some(Bookmark {
            index: self.contents().steps.len().checked_sub(1)?,
            journal: self.clone(),
        })
    }
}

impl Bookmark {
    pub fn history(&self) -> History {
        let contents = self.journal.contents();
        History {
            seed: contents.seed,
            earlier: contents.steps[..self.index].to_vec(),
            run: contents.steps[self.index].clone(),
        }
    }
}
