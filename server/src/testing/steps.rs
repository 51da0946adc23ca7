//! The steps of a suite, each with its own time limit: loading, the queries, the plunit tests.

use std::cell::Cell;
use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use resolvent_core::{Interruption, SourceQuery, Stop, TestResult, Verdict};

use super::records::SourceFile;
use super::{Case, Progress, Status, Suite, answers};
use crate::paths::normalize;
use crate::runner::event::{Ending, Event, Message, Severity, Stream};
use crate::runner::{Client, Outbox, Reporter, Session};

/// How much is kept of what one step writes.
const MAX_OUTPUT_BYTES: usize = 16 * 1024;

pub(super) enum Note {
    /// The step with this number begins.
    Step(usize),
    TimedOut,
    Progress(Progress),
    Finished,
}

/// Why a step is given up without another try.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    Timeout,
    Crash,
}

/// Nobody listens to this thread any more.
struct Dismissed;

struct Steps {
    notes: SyncSender<Note>,
    lost: HashMap<usize, Loss>,
    taken: usize,
    timeout: Duration,
    started: Rc<Cell<Instant>>,
    outbox: Outbox,
    output: Captured,
}

pub(super) fn take_all(suite: &Suite, lost: HashMap<usize, Loss>, notes: SyncSender<Note>) {
    let output = Captured::default();
    let mut steps = Steps {
        outbox: Outbox::new(Box::new(Capture {
            output: output.clone(),
            notes: notes.clone(),
        })),
        notes,
        lost,
        taken: 0,
        timeout: suite.timeout,
        started: Rc::new(Cell::new(Instant::now())),
        output,
    };
    let clock = Clock {
        started: Rc::clone(&steps.started),
        timeout: suite.timeout,
        file_read: suite.file_read,
    };
    let mut session = Session::new(
        suite.settings.clone(),
        suite.access.clone(),
        Box::new(clock),
        steps.outbox.clone(),
        None,
    );
    if steps.run(suite, &mut session).is_ok() {
        // This closes the program's files.
        drop(session);
        let _ = steps.send(Note::Finished);
    }
}

pub(super) fn trouble(message: String) -> Progress {
    Progress::Aside(Event::Message(Message {
        severity: Severity::Error,
        code: "test-run".to_owned(),
        message,
        place: None,
    }))
}

impl Steps {
    fn run(&mut self, suite: &Suite, session: &mut Session) -> Result<(), Dismissed> {
        let mut offered = Vec::new();
        for file in &suite.files {
            offered.extend(self.load(session, file)?.map(|queries| (file, queries)));
        }
        // These come first, because they start from the program as loading left it.
        for (file, queries) in offered {
            self.queries(session, file, &queries, suite)?;
        }
        self.unit_tests(session, suite)
    }

    fn load(
        &mut self,
        session: &mut Session,
        file: &Path,
    ) -> Result<Option<Vec<SourceQuery>>, Dismissed> {
        let loaded = match self.begin()? {
            Some(reason) => Err(reason),
            None => session
                .engine()
                .consult(file)
                .map_err(|stop| self.explain(&stop.into())),
        };
        let text = self.take_output();
        if !text.is_empty() {
            let stream = Stream::Stdout;
            self.show(Progress::Aside(Event::Output { stream, text }))?;
        }
        if let Err(reason) = &loaded {
            self.show(trouble(format!(
                "loading {} ended early: {reason}",
                file.display()
            )))?;
        }
        Ok(loaded.ok())
    }

    fn queries(
        &mut self,
        session: &mut Session,
        path: &Path,
        queries: &[SourceQuery],
        suite: &Suite,
    ) -> Result<(), Dismissed> {
        let (record, buffer) = (suite.record, suite.access.buffer(path));
        let unsaved = |text: &str| Ok(SourceFile::unsaved(path, text.to_owned()));
        let mut file = match buffer.map_or_else(|| SourceFile::read(path), unsaved) {
            Ok(file) => file,
            Err(_) if queries.is_empty() => return Ok(()),
            Err(error) => {
                return self.show(trouble(format!("cannot read {}: {error}", path.display())));
            }
        };
        let (mut slots, mut strays) = file.slots(queries);
        if let Some(only) = &suite.only {
            slots.retain(|(query, _)| only.holds(path, query.location.line));
            strays.retain(|&(line, _)| only.holds(path, line));
        }
        for (line, query) in strays {
            self.finish(Case {
                name: query,
                file: path.display().to_string(),
                line,
                message: Some("these answers follow no query that can be read".to_owned()),
                ..Case::default()
            })?;
        }
        for (query, slot) in slots {
            if record.is_none() && slot.recorded.is_none() {
                continue;
            }
            let mut case = Case {
                name: query.text.clone(),
                file: path.display().to_string(),
                line: query.location.line,
                ..Case::default()
            };
            let ending = match (self.begin()?, record) {
                (Some(reason), _) => {
                    case.message = Some(reason);
                    None
                }
                (None, Some(limit)) => answers::record(session, query, limit, &mut case, |text| {
                    file.replace(&slot, text)
                }),
                (None, None) => {
                    let recorded = slot.recorded.as_deref().unwrap_or_default();
                    answers::check(session, query, recorded, &mut case)
                }
            };
            match ending {
                Some(Ending::Error(failure)) => case.exception = Some(*failure),
                Some(ending) => case.message = Some(self.explain(&ending)),
                None => {}
            }
            self.finish(case)?;
        }
        if buffer.is_some() {
            return self.show(Progress::Edits(file.edits));
        }
        file.save().or_else(|error| {
            self.show(trouble(format!("cannot write {}: {error}", path.display())))
        })
    }

    fn unit_tests(&mut self, session: &mut Session, suite: &Suite) -> Result<(), Dismissed> {
        self.begin()?;
        let planned = match &suite.only {
            None => session.engine().unit_tests(),
            Some(_) if suite.record.is_some() => return Ok(()),
            Some(only) => session
                .engine()
                .unit_tests_in(&only.file, only.lines.as_deref()),
        };
        let mut tests = match planned {
            Ok(tests) => tests,
            Err(stop) => return self.break_off(stop),
        };
        loop {
            let stepped = match self.begin()? {
                Some(reason) => Err(reason),
                None => tests.step().map_err(|stop| self.explain(&stop.into())),
            };
            let (results, reason) = match stepped {
                Ok(None) => return Ok(()),
                Ok(Some(results)) => (results, None),
                Err(reason) => {
                    let started = self.started.replace(Instant::now());
                    let results = tests.give_up();
                    self.started.set(started);
                    match results {
                        Ok(results) => (results, Some(reason)),
                        Err(stop) => return self.break_off(stop),
                    }
                }
            };
            for result in results {
                let mut case = Case::from(result);
                case.message = reason.clone().or(case.message);
                self.finish(case)?;
            }
        }
    }

    fn break_off(&self, stop: Stop) -> Result<(), Dismissed> {
        let reason = self.explain(&stop.into());
        self.show(trouble(format!("the tests could not go on: {reason}")))
    }

    /// Starts the clock for the next step, or gives the reason not to take it.
    fn begin(&mut self) -> Result<Option<String>, Dismissed> {
        self.take_output();
        self.taken += 1;
        self.send(Note::Step(self.taken))?;
        self.started.set(Instant::now());
        Ok(self.lost.get(&self.taken).map(|loss| match loss {
            Loss::Timeout => self.explain(&Ending::Timeout),
            Loss::Crash => "Resolvent itself crashed".to_owned(),
        }))
    }

    fn explain(&self, ending: &Ending) -> String {
        match ending {
            Ending::Error(failure) => format!("{} ({})", failure.message, failure.error),
            Ending::Halted { exit_status } => format!("the program called halt({exit_status})"),
            _ => {
                // If nobody listens, the next note finds that out.
                let _ = self.send(Note::TimedOut);
                format!(
                    "the time limit of {} s was reached",
                    self.timeout.as_secs_f64()
                )
            }
        }
    }

    fn finish(&self, mut case: Case) -> Result<(), Dismissed> {
        case.output = self.take_output();
        case.seconds = self.started.replace(Instant::now()).elapsed().as_secs_f64();
        self.show(Progress::Case(Box::new(case)))
    }

    fn take_output(&self) -> String {
        self.outbox.flush();
        self.output.take()
    }

    fn show(&self, progress: Progress) -> Result<(), Dismissed> {
        self.send(Note::Progress(progress))
    }

    fn send(&self, note: Note) -> Result<(), Dismissed> {
        self.notes.send(note).map_err(|_| Dismissed)
    }
}

impl From<TestResult> for Case {
    fn from(result: TestResult) -> Self {
        let here = normalize(Path::new("."));
        let file = result.file.strip_prefix(here).unwrap_or(&result.file);
        Self {
            unit: Some(result.unit),
            name: result.name,
            instance: result.instance,
            status: match result.verdict {
                Verdict::Passed => Status::Passed,
                Verdict::Failed => Status::Failed,
                Verdict::Skipped => Status::Skipped,
            },
            file: file.display().to_string(),
            line: result.line,
            message: result.message,
            expected: result.expected,
            actual: result.actual,
            exception: result.error.map(Into::into),
            ..Self::default()
        }
    }
}

/// Tests get no input, so that none waits for it.
struct Clock {
    started: Rc<Cell<Instant>>,
    timeout: Duration,
    file_read: fn(&Path, bool),
}

impl Client for Clock {
    fn file_read(&mut self, identity: &Path, is_buffer: bool) {
        (self.file_read)(identity, is_buffer);
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        Ok(None)
    }

    fn interruption(&mut self) -> Option<Interruption> {
        (self.started.get().elapsed() >= self.timeout).then_some(Interruption::Timeout)
    }
}

#[derive(Clone, Default)]
struct Captured(Arc<Mutex<String>>);

impl Captured {
    fn add(&self, text: &str) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(room) = MAX_OUTPUT_BYTES.checked_sub(kept.len()) {
            kept.push_str(&text[..text.ceil_char_boundary(room)]);
            if text.len() > room {
                kept.push_str("…\n");
            }
        }
    }

    fn take(&self) -> String {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

struct Capture {
    output: Captured,
    notes: SyncSender<Note>,
}

impl Reporter for Capture {
    fn show(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Output { text, .. } => self.output.add(&text),
            Event::Message(_) => {
                let note = Note::Progress(Progress::Aside(event));
                self.notes
                    .send(note)
                    .map_err(|_| io::ErrorKind::BrokenPipe)?;
            }
            _ => {}
        }
        Ok(())
    }
}
