//! Sessions: the queries of a file that share one worker, and so one database, as at a top level.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use resolvent_core::words::{abridge, file_name, one_line};
use resolvent_grammar::Code;
use resolvent_runner::event::Message;
use tower_lsp::lsp_types::Url;

use super::{Basis, Run, RunId};
use crate::lsp::child::Worker;
use crate::lsp::documents::Documents;

/// Each one is a process.
const MAX_SESSIONS: usize = 8;

/// The id of the run that began it.
pub type SessionId = RunId;

pub struct Session {
    pub id: SessionId,
    pub worker: Worker,
    /// The program: the files that loading read, and the Prolog files that queries have read since.
    pub basis: Basis,
    file: PathBuf,
    uri: Url,
}

/// Why a session has ended.
#[derive(Clone)]
pub enum Cause {
    Changed(PathBuf),
    Reset,
    Halted,
    /// A query did not heed a stop or its time limit.
    Killed,
    Crashed,
    NotLoaded,
    Displaced,
    Workspace,
}

#[derive(Default)]
pub struct Sessions {
    /// The most recently used is last.
    open: Vec<Session>,
    /// By file, until its next query has been told.
    ended: HashMap<PathBuf, Cause>,
    /// The endings that the client has yet to hear of.
    pub(super) news: Vec<(Url, Cause)>,
}

impl Sessions {
    /// The session of a file, which becomes the most recently used.
    pub fn resume(&mut self, file: &Path) -> Option<&Session> {
        let index = self.open.iter().position(|it| it.file == file)?;
        self.open[index..].rotate_left(1);
        self.open.last()
    }

    /// Makes `run` the first of a session, and tells why the one before has ended.
    pub fn begin(&mut self, run: &Run, worker: Worker) -> Option<Cause> {
        if self.open.len() == MAX_SESSIONS {
            self.end(self.open[0].id, Cause::Displaced);
        }
        self.open.push(Session {
            id: run.id,
            worker,
            basis: run.basis.clone(),
            file: run.file.clone(),
            uri: run.uri.clone(),
        });
        self.ended.remove(&run.file)
    }

    pub fn get_mut(&mut self, id: SessionId) -> Option<&mut Session> {
        self.open.iter_mut().find(|session| session.id == id)
    }

    /// Tells whether it was still open.
    pub fn end(&mut self, id: SessionId, cause: Cause) -> bool {
        self.end_each(|session| (session.id == id).then(|| cause.clone()))
    }

    /// Ends the session of a file, or all of them.
    pub fn end_of(&mut self, file: Option<&Path>, cause: Cause) {
        let is_meant = |session: &Session| file.is_none_or(|file| session.file == file);
        self.end_each(|session| is_meant(session).then(|| cause.clone()));
    }

    pub(super) fn end_outdated(&mut self, documents: &Documents) -> bool {
        self.end_each(|session| {
            let file = session.basis.changed_file(documents)?;
            Some(Cause::Changed(file.to_owned()))
        })
    }

    /// The one way in which a session ends, so that none does untold.
    fn end_each(&mut self, cause_for: impl Fn(&Session) -> Option<Cause>) -> bool {
        let before = self.open.len();
        self.open.retain(|session| {
            let Some(cause) = cause_for(session) else {
                return true;
            };
            self.news.push((session.uri.clone(), cause.clone()));
            self.ended.insert(session.file.clone(), cause);
            false
        });
        self.open.len() < before
    }
}

impl Cause {
    /// As the protocol spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Changed(_) => "changed",
            Self::Reset => "reset",
            Self::Halted => "halted",
            Self::Killed => "killed",
            Self::Crashed => "crashed",
            Self::NotLoaded => "not-loaded",
            Self::Displaced => "displaced",
            Self::Workspace => "workspace",
        }
    }

    fn clause(&self) -> String {
        match self {
            Self::Changed(file) => format!("{} has changed", file_name(file)),
            Self::Reset => "the session was reset".to_owned(),
            Self::Halted => "the program halted".to_owned(),
            Self::Killed => "a query would not stop and had to be killed".to_owned(),
            Self::Crashed => "the session's process ended unexpectedly".to_owned(),
            Self::NotLoaded => "the program did not finish loading".to_owned(),
            Self::Displaced => format!("only the {MAX_SESSIONS} latest sessions are kept"),
            Self::Workspace => "the workspace folders have changed".to_owned(),
        }
    }

    /// For the moment at which the session ends.
    pub fn ended(&self) -> Message {
        let text = format!(
            "What queries asserted or set is gone, because {}. The next query reloads the program.",
            self.clause()
        );
        Message::new(Code::SessionEnded, text)
    }

    /// For the first query after that.
    pub fn reloaded(&self) -> Message {
        let text = format!(
            "The program was reloaded, because {}. What earlier queries asserted or set is gone.",
            self.clause()
        );
        Message::new(Code::SessionReloaded, text)
    }
}

/// For a query that has to wait for `earlier`.
pub fn queued_behind(earlier: &Run) -> Message {
    let query = abridge(&one_line(&earlier.query), 60);
    let text = format!("Queued behind `?- {query}`: a session runs one query at a time.");
    Message::new(Code::SessionBusy, text)
}

/// For a query that was still waiting when its worker was lost.
pub fn not_run() -> Message {
    let text = "This query was not run, because the session ended while it waited.";
    Message::new(Code::SessionEnded, text)
}
