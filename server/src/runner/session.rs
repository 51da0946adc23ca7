//! One engine with its program. Each step reports its events and gives back its `done`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use resolvent_core::{Answers, Engine, Inquiry, Picture, Settings, SourceQuery, Stop};

use super::event::{Answer, Done, Ending, Event, Failure, Message, Place, Severity};
use super::host::RunHost;
use super::{Client, Files, Outbox};

pub struct Session {
    engine: Engine,
    outbox: Outbox,
    memory_limit: usize,
}

impl Session {
    pub fn new(
        settings: Settings,
        files: Files,
        client: Box<dyn Client>,
        outbox: Outbox,
        deadline: Option<Instant>,
    ) -> Self {
        let flushed = Instant::now();
        let host = RunHost {
            outbox: outbox.clone(),
            files,
            client,
            deadline,
            inner: Box::new(crate::host::OsHost::default()),
            flushed,
            configurations: Default::default(),
        };
        Self {
            memory_limit: settings.memory_limit,
            engine: Engine::new(Box::new(host), settings),
            outbox,
        }
    }

    /// Closes the program's files and flushes its output, just before the process ends.
    pub fn end(self) {
        self.engine.abandon();
    }

    /// For work whose outcome is not an event.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// Loads the files and gives their queries, unless something ends the run first.
    pub fn load(&mut self, files: &[PathBuf]) -> Result<Vec<SourceQuery>, Done> {
        let mut queries = Vec::new();
        for file in files {
            if let Some(failure) = self.excess(file) {
                return Err(self
                    .outbox
                    .finish(Ending::Error(Box::new(failure)), Some(0)));
            }
            match self.engine.consult(file) {
                Ok(found) => queries.extend(found),
                Err(stop) => {
                    return Err(self
                        .outbox
                        .finish(stop.into(), Some(self.engine.inferences())));
                }
            }
        }
        Ok(queries)
    }

    /// The engine would find out only by filling its memory.
    fn excess(&self, file: &Path) -> Option<Failure> {
        let bytes = file.metadata().ok()?.len();
        (bytes >= self.memory_limit as u64).then(|| Failure {
            error: "error(resource_error(memory),_)".to_owned(),
            message: format!(
                "{} has {} MB, and so does not fit in the memory limit of {} MB",
                file.display(),
                bytes >> 20,
                self.memory_limit >> 20
            ),
            goal: None,
            place: None,
        })
    }

    /// Runs the goal of `initialization(Goal, main)`, if there is one.
    pub fn run_main(&mut self) -> Option<Done> {
        let before = self.engine.inferences();
        let outcome = self.engine.run_main()?;
        Some(self.finish_goal(outcome, before))
    }

    pub fn run_goal(&mut self, text: &str) -> Done {
        self.outbox.send(Event::Query {
            text: text.to_owned(),
        });
        let before = self.engine.inferences();
        let outcome = self.engine.run_goal(text);
        self.finish_goal(outcome, before)
    }

    fn finish_goal(&mut self, outcome: Result<bool, Stop>, inferences_before: u64) -> Done {
        if outcome == Ok(true) {
            self.outbox.send(Event::Answer(Answer::default()));
        }
        let ending = outcome.map_or_else(Ending::from, |_| Ending::Exhausted);
        self.outbox
            .finish(ending, Some(self.engine.inferences() - inferences_before))
    }

    /// Runs a query under the tracer, which needs `Settings::record_proofs` for the names of variables.
    /// There is no picture of a query that cannot be read.
    pub fn picture(&mut self, text: &str, inquiry: &Inquiry) -> (Option<Picture>, Done) {
        let (picture, ending) = self.trace(text, inquiry, |_| Ok(()));
        (picture, self.outbox.finish(ending, None))
    }

    /// As [`Session::picture`], but `deliver` gets the picture before the `done` event is sent.
    /// If `check` rejects the picture, its failure ends the run, and no answer is reported.
    pub fn deliver_picture(
        &mut self,
        text: &str,
        inquiry: &Inquiry,
        check: impl FnOnce(&Picture) -> Result<(), Failure>,
        deliver: impl FnOnce(&Picture),
    ) -> Done {
        let (picture, ending) = self.trace(text, inquiry, check);
        self.outbox.flush();
        if let Some(picture) = picture {
            deliver(&picture);
        }
        self.outbox.finish(ending, None)
    }

    fn trace(
        &mut self,
        text: &str,
        inquiry: &Inquiry,
        check: impl FnOnce(&Picture) -> Result<(), Failure>,
    ) -> (Option<Picture>, Ending) {
        self.outbox.send(Event::Query {
            text: text.to_owned(),
        });
        match self.engine.picture(text, inquiry) {
            Ok(picture) => {
                if let Err(failure) = check(&picture) {
                    return (None, Ending::Error(Box::new(failure)));
                }
                for answer in picture.answers() {
                    self.outbox.send(Event::Answer(answer.clone().into()));
                }
                let ending = match picture.stop() {
                    Some(stop) => stop.clone().into(),
                    None if picture.is_exhausted() => Ending::Exhausted,
                    None => Ending::Limit,
                };
                (Some(picture), ending)
            }
            Err(stop) => (None, stop.into()),
        }
    }

    /// `place` is where the text stands, if it comes from a file.
    pub fn query(&mut self, text: &str, place: Option<Place>) -> Query<'_> {
        self.outbox.send(Event::Query {
            text: text.to_owned(),
        });
        Query {
            answers: self.engine.query(text),
            source: place.map(|place| (text.to_owned(), place)),
            outbox: &self.outbox,
            paused: None,
        }
    }
}

pub struct Query<'s> {
    answers: Answers<'s>,
    source: Option<(String, Place)>,
    outbox: &'s Outbox,
    paused: Option<Instant>,
}

impl<'s> Query<'s> {
    /// Reports up to `limit` further answers; 0 is all. `inspect` sees each one first, while its
    /// proof is at hand, and may make it the last. After `Ending::Limit` this can be called again.
    pub fn take(
        &mut self,
        limit: usize,
        mut inspect: impl FnMut(&mut Answer, &mut Answers<'s>) -> ControlFlow<()>,
    ) -> Done {
        if let Some(paused) = self.paused {
            self.outbox.discount(paused.elapsed());
        }
        let mut count = 0;
        let ending = loop {
            let mut answer = match self.answers.next_answer() {
                Ok(Some(answer)) => Answer::from(answer),
                Ok(None) => break Ending::Exhausted,
                Err(stop) => break self.located(stop.into()),
            };
            let verdict = inspect(&mut answer, &mut self.answers);
            self.outbox.send(Event::Answer(answer));
            count += 1;
            if !self.answers.may_have_more() {
                break Ending::Exhausted;
            }
            if count == limit || verdict.is_break() {
                break Ending::Limit;
            }
            if self.outbox.is_broken() {
                break Ending::Cancelled;
            }
        };
        self.paused = Some(Instant::now());
        self.outbox.finish(ending, Some(self.answers.inferences()))
    }

    /// Gives up the further answers. No `done` is due, so an error in a cleanup handler is a message.
    pub fn close(mut self) {
        if let Err(Ending::Error(failure)) = self.answers.close().map_err(Ending::from) {
            self.outbox.send(Event::Message(Message {
                severity: Severity::Warning,
                code: "cleanup-error".to_owned(),
                message: format!(
                    "on giving up the other answers of a query: {}",
                    failure.message
                ),
                place: failure.place,
            }));
        }
    }

    /// The engine gets a query as text, and so cannot place an error in one of its own goals.
    fn located(&self, mut ending: Ending) -> Ending {
        if let (Ending::Error(failure), Some((text, place))) = (&mut ending, &self.source)
            && failure.place.is_none()
        {
            let part = failure.goal.as_deref().and_then(|goal| {
                let start = text
                    .find(goal)
                    .filter(|&start| text.rfind(goal) == Some(start))?;
                Some(start..start + goal.len())
            });
            failure.place =
                Some(part.map_or_else(|| place.clone(), |part| place.narrowed(text, &part)));
        }
        ending
    }
}
