//! Tests of the runner on the in-memory host. They are one module of the library, so that one test
//! binary serves the whole crate.

mod outbox;
mod recording;
mod sandbox;
mod sessions;
mod suites;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use resolvent_core::{MemoryHost, Settings};

use crate::answer_text::answer_text;
use crate::event::{Ending, Event};
use crate::{Client, Environment, Outbox, Reporter, Session};

fn environment(host: &MemoryHost) -> Environment {
    Environment::new(Arc::new(host.clone()))
}

fn paths(names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(PathBuf::from).collect()
}

/// A reporter that keeps a line for each event. Clones share the lines.
#[derive(Clone, Default)]
struct Transcript(Arc<Mutex<Vec<String>>>);

impl Transcript {
    /// The lines since the last call.
    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Reporter for Transcript {
    fn show(&mut self, event: Event) -> io::Result<()> {
        self.0.lock().unwrap().push(describe(&event));
        Ok(())
    }
}

fn describe(event: &Event) -> String {
    match event {
        Event::Query { text } => format!("?- {text}"),
        Event::Output { stream, text } => format!("{stream:?}: {text}"),
        Event::Message(message) => format!("{:?}: {}", message.severity, message.code),
        Event::Answer(answer) => answer_text(answer),
        Event::Done(done) => match &done.ending {
            Ending::Error(failure) => format!("Error: {}", failure.error),
            ending => format!("{ending:?}"),
        },
    }
}

/// A client that gives these lines of input.
struct Input(Vec<&'static str>);

impl Client for Input {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        Ok((!self.0.is_empty()).then(|| format!("{}\n", self.0.remove(0))))
    }
}

fn session_with(environment: Environment, client: Box<dyn Client>) -> (Session, Transcript) {
    let transcript = Transcript::default();
    let outbox = Outbox::new(Box::new(transcript.clone()), environment.system().clock());
    let session = Session::new(Settings::default(), environment, client, outbox);
    (session, transcript)
}

fn session(environment: Environment) -> (Session, Transcript) {
    session_with(environment, Box::new(Input(Vec::new())))
}
