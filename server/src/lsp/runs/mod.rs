//! The runs that the server remembers: for hints and hovers, and to go on with.

mod basis;
pub mod errors;
pub mod journal;
pub mod live;
pub mod news;
pub mod picked;
pub mod sessions;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use resolvent_analysis::Query;
use resolvent_runner::Strategy;
use resolvent_runner::event::{Answer, Ending, Message, Place};
use resolvent_runner::testing::{Case, Status};
use tempfile::TempDir;
use tokio::sync::Notify;
use tower_lsp::lsp_types::{ProgressToken, Url};

use super::child::Worker;
use super::commands::strategies::Strategies;
use super::documents::Documents;
use super::extensions::Origin;
use super::outcome::TestResult;
use crate::worker::{Caveats, Demand, Proof};
use journal::Bookmark;
use live::Live;
use sessions::{SessionId, Sessions};

pub use basis::Basis;

/// Each one is a process that waits for `resolvent.next`.
const MAX_PAUSED: usize = 4;
const MAX_REMEMBERED: usize = 200;
const KEPT_ANSWERS: usize = 10;

pub type RunId = u64;

pub struct Run {
    pub id: RunId,
    pub file: PathBuf,
    /// As the client spells it.
    pub uri: Url,
    /// For tests, a title that tells which.
    pub query: String,
    /// Where the query stands, unless it was given as text.
    pub offset: Option<usize>,
    pub kind: Kind,
    pub demand: Demand,
    pub strategy: Strategy,
    /// Without one it has a fresh program to itself.
    pub session: Option<SessionId>,
    /// Present if it replays another run.
    pub origin: Option<Origin>,
    /// Present once a query has begun. A replay has that of its origin.
    pub bookmark: Option<Bookmark>,
    /// Only the latest pictures are kept.
    pub picture: Option<picked::Picture>,
    pub basis: Basis,
    pub phase: Phase,
    pub results: Results,
    /// Whether a change to its basis has been noticed.
    pub is_outdated: bool,
    /// Whether the client has been told that its further answers are out of reach.
    pub is_closed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Answers,
    /// Started by a hover and not by the user.
    Preview,
    Picture,
    Tests,
}

pub enum Phase {
    Running(Control),
    Paused(Worker),
    Ended,
}

/// A handle on a `run` or `next` that is under way.
#[derive(Clone)]
pub struct Control {
    pub stop: Arc<Notify>,
    pub token: ProgressToken,
}

#[derive(Default)]
pub struct Results {
    pub first_answers: Vec<Answer>,
    pub count: usize,
    /// The first answer of the latest `run` or `next` that had one, with its number from 1.
    pub headline: Option<(usize, Answer)>,
    /// Of the latest `run` or `next`; `None` while it is under way.
    pub ending: Option<Ending>,
    /// By the id of the test; of several instances, the first of the worst.
    pub tests: HashMap<String, Case>,
    /// What directives raised.
    pub load_errors: Vec<Message>,
    /// The first error that was reported as a message, as those of loading are.
    pub first_error: Option<Message>,
    /// Of a trial. A run of the user's has none.
    pub caveats: Caveats,
}

impl Results {
    pub fn add(&mut self, answer: &Answer, is_headline: bool) {
        self.count += 1;
        if self.first_answers.len() < KEPT_ANSWERS {
            self.first_answers.push(answer.clone());
        }
        if is_headline {
            self.headline = Some((self.count, answer.clone()));
        }
    }

    pub fn add_test(&mut self, test: &TestResult) {
        let Some(id) = &test.id else { return };
        let gravity = |case: &Case| {
            (
                case.status == Status::Failed,
                case.status != Status::Skipped,
            )
        };
        if self
            .tests
            .get(id)
            .is_none_or(|kept| gravity(kept) < gravity(&test.case))
        {
            self.tests.insert(id.clone(), test.case.clone());
        }
    }

    /// The words and the place of each exception that nothing caught or expected.
    pub fn errors(&self) -> impl Iterator<Item = (&str, &Place)> {
        let own = match &self.ending {
            Some(Ending::Error(failure)) => Some(&**failure),
            _ => None,
        };
        let failed = self
            .tests
            .values()
            .filter(|case| case.status == Status::Failed);
        let failures = own
            .into_iter()
            .chain(failed.filter_map(|case| case.exception.as_ref()));
        failures
            .map(|it| (&it.message, &it.place))
            .chain(self.load_errors.iter().map(|it| (&it.message, &it.place)))
            .filter_map(|(message, place)| Some((message.as_str(), place.as_ref()?)))
    }
}

impl Run {
    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running(_))
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused(_))
    }

    /// Whether it left off with answers perhaps still to come.
    pub fn has_more(&self) -> bool {
        self.kind == Kind::Answers && matches!(self.results.ending, Some(Ending::Limit))
    }

    pub fn is_preview(&self) -> bool {
        self.kind == Kind::Preview
    }

    pub fn is_current(&self, documents: &Documents) -> bool {
        self.basis.is_current(documents)
    }

    pub fn stop(&mut self) {
        match &self.phase {
            Phase::Running(control) => control.stop.notify_one(),
            Phase::Paused(_) | Phase::Ended => self.phase = Phase::Ended,
        }
    }
}

#[derive(Default)]
pub struct Runs {
    /// The most recently started or continued is last.
    all: Vec<Run>,
    last_id: RunId,
    /// The user's last `run` or `next`, and the proof of its first answer.
    pub focus: Option<(RunId, Option<Arc<Proof>>)>,
    /// The user's last run of any kind.
    latest: Option<RunId>,
    pub live: Live,
    pub sessions: Sessions,
    /// The runs whose basis has changed, each with the file, until the client has been told.
    outdated: Vec<(RunId, PathBuf)>,
    pub strategies: Strategies,
    /// The node that the user has picked since the latest run began, with the run of its picture.
    pub pick: Option<(RunId, usize)>,
    /// For the pictures that are shown from files.
    pub picture_folder: Option<TempDir>,
}

impl Runs {
    pub fn new_id(&mut self) -> RunId {
        self.last_id += 1;
        self.last_id
    }

    /// Makes this the most recent run.
    pub fn push(&mut self, run: Run) {
        if !run.is_preview() {
            self.latest = Some(run.id);
            self.pick = None;
        }
        if run.kind == Kind::Answers {
            self.focus = Some((run.id, None));
        }
        self.all.push(run);
        if self.all.len() > MAX_REMEMBERED {
            // A client may still show the user's own runs, so previews go first.
            let ended = self
                .all
                .iter()
                .filter(|run| matches!(run.phase, Phase::Ended));
            let oldest = ended.min_by_key(|run| !run.is_preview()).map(|run| run.id);
            self.all.retain(|run| Some(run.id) != oldest);
        }
    }

    pub fn remove(&mut self, id: RunId) -> Option<Run> {
        Some(
            self.all
                .remove(self.all.iter().position(|run| run.id == id)?),
        )
    }

    pub fn get(&self, id: RunId) -> Option<&Run> {
        self.all.iter().find(|run| run.id == id)
    }

    pub fn get_mut(&mut self, id: RunId) -> Option<&mut Run> {
        self.all.iter_mut().find(|run| run.id == id)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.all.iter_mut()
    }

    /// The runs of a query whose results are current, the most recent first.
    pub fn of<'r>(
        &'r self,
        file: &Path,
        query: &Query,
        documents: &Documents,
    ) -> impl Iterator<Item = &'r Run> {
        self.all.iter().rev().filter(move |run| {
            matches!(run.kind, Kind::Answers | Kind::Preview)
                && run.file == file
                && run.query == query.text
                // A query that was typed into a session says nothing of its twin in the file.
                && run.offset.map_or(run.session.is_none(), |offset| offset == query.span.start)
                && run.is_current(documents)
        })
    }

    /// The current results of the tests of a file, by id, each with an error that its run had outside any test.
    pub fn verdicts(
        &self,
        file: &Path,
        documents: &Documents,
    ) -> HashMap<&str, (&Case, Option<&Message>)> {
        self.all
            .iter()
            .filter(|run| run.kind == Kind::Tests && run.file == file && run.is_current(documents))
            .flat_map(|run| {
                let (tests, error) = (run.results.tests.iter(), run.results.first_error.as_ref());
                tests.map(move |(id, case)| (id.as_str(), (case, error)))
            })
            .collect()
    }

    /// A run of the user's that is under way. It can still be stopped after an edit has moved its query.
    pub fn running(&self, file: &Path, query: &str) -> Option<&Run> {
        self.all.iter().rfind(|run| {
            run.is_running() && !run.is_preview() && run.file == file && run.query == query
        })
    }

    /// The open query of a session has no process of its own, and so does not count.
    pub fn limit_paused(&mut self) {
        let paused = self
            .all
            .iter_mut()
            .rev()
            .filter(|run| run.is_paused() && run.session.is_none());
        paused.skip(MAX_PAUSED).for_each(Run::stop);
    }

    /// Tells whether there were any. One that is under way stays, so that it can be stopped.
    pub fn forget_outdated(&mut self, documents: &Documents) -> bool {
        let (known, told) = (self.all.len(), self.outdated.len());
        for run in self.all.iter_mut().filter(|run| !run.is_outdated) {
            let Some(file) = run.basis.changed_file(documents) else {
                continue;
            };
            run.is_outdated = true;
            if !run.is_preview() {
                self.outdated.push((run.id, file.to_owned()));
            }
        }
        self.all.retain(|run| run.is_running() || !run.is_outdated);
        let have_sessions_ended = self.sessions.end_outdated(documents);
        self.live.forget_outdated(documents)
            || have_sessions_ended
            || self.all.len() < known
            || self.outdated.len() > told
    }

    /// The runs of a session, the most recent last.
    pub fn of_session(&mut self, id: SessionId) -> impl Iterator<Item = &mut Run> {
        self.iter_mut().filter(move |run| run.session == Some(id))
    }

    /// Makes a file that a run has read a part of its session's program, on which the queries that
    /// are queued there will rest too.
    pub fn add_to_program(&mut self, id: RunId, file: &Path) -> Option<()> {
        let run = self.all.iter().find(|run| run.id == id)?;
        let session = self.sessions.get_mut(run.session?)?;
        session.basis.include_file(&run.basis, file);
        let is_queued = |run: &&mut Run| run.session == Some(session.id) && run.is_running();
        for run in self.all.iter_mut().filter(is_queued) {
            run.basis.include_file(&session.basis, file);
        }
        Some(())
    }
}
