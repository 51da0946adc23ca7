//! One engine with its program. Each piece of work reports its events, and returns its `done` event.

use std::path::{Path, PathBuf};

use resolvent_core::{Engine, Inquiry, Picture, Settings, SourceQuery, Stop};

use crate::event::{Answer, Done, Ending, Event, Failure, Place};
use crate::host::SessionHost;
use crate::{Client, Environment, Outbox, Query};

/// Loads a program and runs its queries.
pub struct Session {
    engine: Engine,
    environment: Environment,
    outbox: Outbox,
    memory_limit: usize,
}

impl Session {
    /// A session with no program yet.
    pub fn new(
        settings: Settings,
        environment: Environment,
        client: Box<dyn Client>,
        outbox: Outbox,
    ) -> Self {
        let host = SessionHost::new(environment.clone(), client, outbox.clone());
        Self {
            memory_limit: settings.memory_limit,
            engine: Engine::new(Box::new(host), settings),
            environment,
            outbox,
        }
    }

    /// Closes the program's files and flushes its output, just before the process ends.
    pub fn end(self) {
        self.engine.abandon();
    }

    /// The engine, for work whose outcome is not an event.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// Loads the files and gives their queries, unless something ends the run first.
    pub fn load(&mut self, files: &[PathBuf]) -> Result<Vec<SourceQuery>, Done> {
        let mut queries = Vec::new();
        for file in files {
            if let Some(failure) = self.too_large(file) {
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

    /// The error for a file that cannot fit in memory. The engine would find out only by filling its memory.
    fn too_large(&self, file: &Path) -> Option<Failure> {
        let mut host = self.environment.system().new_host();
        let bytes = host.metadata(file).ok()?.size;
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

    /// Runs a goal once. Its success is an answer without bindings.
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
        let (picture, ending) = self.trace(text, inquiry, &|_| Ok(()));
        (picture, self.outbox.finish(ending, None))
    }

    /// Runs a query under the tracer, and gives `deliver` the picture before the `done` event is sent.
    /// If `check` rejects the picture, its failure ends the run, and no answer is reported.
    pub fn deliver_picture(
        &mut self,
        text: &str,
        inquiry: &Inquiry,
        check: &dyn Fn(&Picture) -> Result<(), Failure>,
        deliver: &dyn Fn(&Picture),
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
        check: &dyn Fn(&Picture) -> Result<(), Failure>,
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

    /// Opens a query. `place` is where the text stands, if it comes from a file.
    pub fn query(&mut self, text: &str, place: Option<Place>) -> Query<'_> {
        self.outbox.send(Event::Query {
            text: text.to_owned(),
        });
        let source = place.map(|place| (text.to_owned(), place));
        Query::new(self.engine.query(text), source, &self.outbox)
    }
}
