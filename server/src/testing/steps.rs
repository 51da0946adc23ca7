//! The steps of a suite, each with its own time limit: loading, the queries, the plunit tests.

use std::cell::Cell;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use resolvent_core::{SourceQuery, Stop, TestResult, Verdict};

use super::capture::{Capture, Captured, TestClient};
use super::incidents::{IncidentLog, Incidents};
use super::records::{Slot, SourceFile};
use super::unloaded::{self, Reported};
use super::{AnswerLimit, Case, Progress, Status, Suite, answers};
use crate::paths::normalize;
use crate::runner::event::{Ending, Event, Message, Severity, Stream};
use crate::runner::{Outbox, Refusals, Session};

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
    incidents: IncidentLog,
    refusals: Refusals,
    /// The incidents of loading all the files.
    loading: Incidents,
    stops_at_input: Rc<Cell<bool>>,
}

pub(super) fn take_all(suite: &Suite, lost: HashMap<usize, Loss>, notes: SyncSender<Note>) {
    let (output, incidents) = (Captured::default(), IncidentLog::default());
    let mut files = suite.access.clone();
    let mut steps = Steps {
        outbox: Outbox::new(Box::new(Capture {
            output: output.clone(),
            incidents: incidents.clone(),
            notes: notes.clone(),
        })),
        notes,
        lost,
        taken: 0,
        timeout: suite.timeout,
        started: Rc::new(Cell::new(Instant::now())),
        output,
        incidents: incidents.clone(),
        refusals: files.watch_refusals(),
        loading: Incidents::default(),
        stops_at_input: Rc::default(),
    };
    let client = TestClient {
        incidents,
        stops_at_input: Rc::clone(&steps.stops_at_input),
        started: Rc::clone(&steps.started),
        timeout: suite.timeout,
        file_read: suite.file_read,
    };
    let mut session = Session::new(
        suite.settings.clone(),
        files,
        Box::new(client),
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
    Progress::Aside(Event::Message(run_error(message)))
}

fn run_error(message: String) -> Message {
    Message {
        severity: Severity::Error,
        code: "test-run".to_owned(),
        message,
        place: None,
    }
}

/// The queries of a file, with the text that their places count in.
struct Offer<'s> {
    path: &'s PathBuf,
    file: io::Result<SourceFile>,
    queries: Vec<SourceQuery>,
}

impl Steps {
    fn take_incidents(&self) -> Incidents {
        let mut incidents = self.incidents.take();
        incidents.was_refused = self.refusals.take();
        incidents
    }

    fn run(&mut self, suite: &Suite, session: &mut Session) -> Result<(), Dismissed> {
        let mut offers: Vec<Offer<'_>> = Vec::new();
        for path in &suite.files {
            // The text is read before the engine reads it, so that saving notices any edit since.
            let file = match suite.access.buffer(path) {
                Some(text) => Ok(SourceFile::unsaved(path, text)),
                None => SourceFile::read(path),
            };
            if let Some(queries) = self.load(session, path)? {
                offers.retain(|earlier| normalize(earlier.path) != normalize(path));
                offers.push(Offer {
                    path,
                    file,
                    queries,
                });
            }
        }
        self.loading = self.take_incidents();
        // These come first, because they start from the program as loading left it.
        self.stops_at_input.set(suite.record.is_some());
        for offer in offers {
            self.queries(session, offer, suite)?;
        }
        self.stops_at_input.set(false);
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
            let error = run_error(format!("loading {} ended early: {reason}", file.display()));
            self.incidents.lock().note_message(&error);
            self.show(Progress::Aside(Event::Message(error)))?;
        }
        Ok(loaded.ok())
    }

    fn queries(
        &mut self,
        session: &mut Session,
        offer: Offer<'_>,
        suite: &Suite,
    ) -> Result<(), Dismissed> {
        let (path, queries) = (offer.path, &offer.queries);
        let mut file = match offer.file {
            Ok(file) => file,
            Err(_) if queries.is_empty() => return Ok(()),
            Err(error) => {
                return self.show(trouble(format!("cannot read {}: {error}", path.display())));
            }
        };
        if let Some(query) = queries.first() {
            session.engine().enter_module_of(query);
            file.flags = session.engine().operators().flags;
        }
        let goal = |query: &SourceQuery| file.span(&query.location.clone().into());
        let mut slots = file.slots(&queries.iter().map(goal).collect::<Vec<_>>());
        let mut strays = file.strays(&slots);
        if let Some(only) = &suite.only {
            slots.retain(|slot| only.holds(path, queries[slot.query].location.line));
            strays.retain(|stray| only.holds(path, stray.line));
        }
        let case = |name: &str, line| Case {
            name: name.to_owned(),
            file: path.display().to_string(),
            line,
            ..Case::default()
        };
        for stray in strays {
            self.finish(Case {
                message: Some("these answers follow no query that can be read".to_owned()),
                ..case(&stray.text, stray.line)
            })?;
        }
        let mut unsaved = Vec::new();
        for slot in &slots {
            let query = &queries[slot.query];
            let mut case = case(&query.text, query.location.line);
            if let Some(limit) = suite.record {
                self.record(session, query, (&mut file, slot), limit, &mut case)?;
                unsaved.push(self.closed(case));
            } else if let Some(recorded) = &slot.recorded {
                case.message = self.begin()?;
                if case.message.is_none() {
                    let ending = answers::check(session, query, recorded, &mut case);
                    self.note_ending(ending, &mut case);
                }
                self.finish(case)?;
            }
        }
        self.save(path, file, unsaved, suite)
    }

    /// Notes the answers of a query in its file, unless they could be untrue.
    fn record(
        &mut self,
        session: &mut Session,
        query: &SourceQuery,
        (file, slot): (&mut SourceFile, &Slot),
        limit: AnswerLimit,
        case: &mut Case,
    ) -> Result<(), Dismissed> {
        let refusal = |reason| format!("the answers are not recorded: {reason}");
        case.message = self.begin()?.or(self.loading.loading_fault()).map(refusal);
        if case.message.is_some() {
            return Ok(());
        }
        self.take_incidents();
        let recorded = slot.recorded.as_deref();
        let found = answers::find(session, query, limit, recorded);
        self.outbox.flush();
        let incidents = self.take_incidents();
        if let Some(fault) = incidents.query_fault() {
            case.message = Some(refusal(fault));
            return Ok(());
        }
        case.actual.clone_from(&found.text);
        let (Some(text), Ending::Exhausted | Ending::Limit) = (&found.text, &found.ending) else {
            case.message = Some("an error was raised, so nothing is recorded".to_owned());
            self.note_ending(Some(found.ending), case);
            return Ok(());
        };
        let is_change = recorded.is_some_and(|old| old != text);
        let doubt = incidents.doubt().or(self.loading.doubt());
        let written = match doubt.filter(|_| is_change) {
            Some(doubt) => Err(format!(
                "{doubt}; if the new answers are right, delete the old ones first"
            )),
            None if session.engine().read_answers(text).is_err() => {
                Err("they could not be read back".to_owned())
            }
            None => file.replace(slot, text),
        };
        match written {
            Ok(()) => case.status = Status::Recorded,
            Err(reason) => case.message = Some(refusal(reason)),
        }
        Ok(())
    }

    /// The cases wait for this, since none is recorded until its file is written.
    fn save(
        &mut self,
        path: &Path,
        file: SourceFile,
        mut cases: Vec<Case>,
        suite: &Suite,
    ) -> Result<(), Dismissed> {
        // A thread that was left behind finds that out here, before it writes.
        let saved = match self.begin()? {
            _ if file.edits.is_empty() => Ok(()),
            Some(reason) => Err(io::Error::other(reason)),
            None if suite.only.is_some() => Ok(self.show(Progress::Edits(file.edits))?),
            None => file.save(),
        };
        if let Err(error) = saved {
            let reason = format!("cannot write {}: {error}", path.display());
            for case in cases.iter_mut().filter(|it| it.status == Status::Recorded) {
                case.status = Status::Failed;
                case.message = Some(format!("the answers are not recorded: {reason}"));
            }
            self.show(trouble(reason))?;
        }
        let mut cases = cases.into_iter();
        cases.try_for_each(|case| self.show(Progress::Case(Box::new(case))))
    }

    fn note_ending(&self, ending: Option<Ending>, case: &mut Case) {
        match ending {
            Some(Ending::Error(failure)) => case.exception = Some(*failure),
            Some(ending) => case.message = Some(self.explain(&ending)),
            None => {}
        }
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
        let mut reported = Reported::new();
        loop {
            let stepped = match self.begin()? {
                Some(reason) => Err(reason),
                None => tests.step().map_err(|stop| self.explain(&stop.into())),
            };
            let (results, reason) = match stepped {
                Ok(None) => break,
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
                reported.insert((case.file.clone(), case.line, case.name.clone()));
                self.finish(case)?;
            }
        }
        let mut lost = unloaded::failures(suite, &self.loading.errors, &reported).into_iter();
        lost.try_for_each(|case| self.finish(case))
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

    fn finish(&self, case: Case) -> Result<(), Dismissed> {
        self.show(Progress::Case(Box::new(self.closed(case))))
    }

    /// Adds the output and the time of the step to its case.
    fn closed(&self, mut case: Case) -> Case {
        case.output = self.take_output();
        case.seconds = self.started.replace(Instant::now()).elapsed().as_secs_f64();
        case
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
