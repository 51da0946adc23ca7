//! Refreshes the inline answers after an edit. These trials are kept apart from the runs, so they
//! feed no hover and raise no diagnostic. Only an edit starts one: opening a file runs none of it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use resolvent_analysis::Query;
use resolvent_runner::event::{Answer, Ending};
use tokio::sync::Notify;
use tokio::time::{self, Instant};
use tower_lsp::lsp_types::Url;

use super::{Basis, Results};
use crate::lsp::commands::{launch, queries};
use crate::lsp::documents::{Documents, Snapshot};
use crate::lsp::server::{Server, State, analyse};
use crate::worker::{Caveats, Notice, Task};

/// How long the user must have stopped typing.
const PAUSE: Duration = Duration::from_millis(300);
const QUERY_TIME: Duration = Duration::from_millis(500);
/// Two answers are sought, to learn whether the first is the only one.
const ANSWERS: usize = 2;
/// For loading a file and all of its queries.
const FILE_TIME: Duration = Duration::from_secs(3);
/// How long quick answers wait for slower ones before the client is told of them.
const GATHERING: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Live {
    /// The buffers that are due, the most urgent last.
    due: Vec<Url>,
    sheets: HashMap<PathBuf, Sheet>,
    edited: Arc<Notify>,
    /// The trials that were due have ended, or an edit has put them off.
    over: Arc<Notify>,
}

/// The trial of one buffer.
struct Sheet {
    uri: Url,
    basis: Basis,
    /// By the start of the query.
    results: HashMap<usize, Results>,
}

impl Live {
    pub fn results(&self, file: &Path, documents: &Documents) -> Option<&HashMap<usize, Results>> {
        let sheet = self.sheets.get(file)?;
        sheet.basis.is_current(documents).then_some(&sheet.results)
    }

    /// Tells whether that takes back any answer.
    pub(super) fn forget_outdated(&mut self, documents: &Documents) -> bool {
        let outdated = self
            .sheets
            .extract_if(|_, sheet| !sheet.basis.is_current(documents));
        outdated
            .filter(|(_, sheet)| !sheet.results.is_empty())
            .count()
            > 0
    }
}

/// Makes the buffer due, and every other whose answers rested on it.
pub fn note_edit(state: &mut State, uri: &Url) {
    let (runs, documents) = (&mut state.runs, &state.documents);
    let of_runs = runs
        .all
        .iter()
        .filter(|run| !run.is_preview())
        .map(|run| (&run.uri, &run.basis));
    let of_sheets = runs
        .live
        .sheets
        .values()
        .map(|sheet| (&sheet.uri, &sheet.basis));
    let outdated = of_runs
        .chain(of_sheets)
        .filter(|(_, basis)| !basis.is_current(documents));
    for uri in outdated.map(|(uri, _)| uri).chain([uri]) {
        runs.live.due.retain(|due| due != uri);
        runs.live.due.push(uri.clone());
    }
    runs.live.edited.notify_one();
    runs.live.over.notify_waiters();
}

/// A client that cannot be told of new hints asks for them just once after an edit, so its request
/// waits a little for the trial.
pub async fn await_trial(server: &Server) {
    let can_be_told = server.abilities.refresh_hints || !server.abilities.hints;
    let over = {
        let live = &server.state().runs.live;
        if can_be_told || !server.settings.refresh_answers || live.due.is_empty() {
            return;
        }
        Arc::clone(&live.over)
    };
    let _ = time::timeout(PAUSE + QUERY_TIME + GATHERING, over.notified()).await;
}

/// One task does it all, so there is never more than one trial.
pub async fn refresh_for_ever(server: Arc<Server>) {
    if !server.settings.refresh_answers {
        return;
    }
    let edited = Arc::clone(&server.state().runs.live.edited);
    loop {
        edited.notified().await;
        while time::timeout(PAUSE, edited.notified()).await.is_ok() {}
        tokio::select! {
            biased;
            () = edited.notified() => edited.notify_one(),
            () = refresh_due(&server) => {}
        }
    }
}

async fn refresh_due(server: &Server) {
    let next = || server.state().runs.live.due.last().cloned();
    while let Some(uri) = next() {
        if let Some(snapshot) = server.snapshot(&uri) {
            let _ = time::timeout(FILE_TIME, try_queries(server, snapshot)).await;
        }
        server.state().runs.live.due.pop();
    }
    server.state().runs.live.over.notify_waiters();
}

/// Gives up quietly at any trouble: nobody has asked for this.
async fn try_queries(server: &Server, snapshot: Snapshot) -> Option<()> {
    let all_queries = |it: &Snapshot| it.analysis().queries().cloned().collect::<Vec<Query>>();
    let (snapshot, found) = analyse(snapshot, all_queries)
        .await
        .ok()
        .filter(|(_, found)| !found.is_empty())?;
    let document = &snapshot.document;
    let task = Task::Glimpses {
        questions: found
            .iter()
            .map(|query| queries::question(server, document, query))
            .collect(),
        limit: ANSWERS,
        time: QUERY_TIME,
    };
    let (mut child, order) = launch::spawn(server, &snapshot, task, true).ok()?;
    let sheet = Sheet {
        uri: document.uri.clone(),
        basis: Basis::new(&snapshot),
        results: HashMap::new(),
    };
    server
        .state()
        .runs
        .live
        .sheets
        .insert(document.path.clone(), sheet);
    child.send(&order).await.ok()?;

    let mut news = News {
        server,
        since: None,
    };
    loop {
        let notice = match news.since {
            None => child.receive().await,
            Some(since) => match time::timeout_at(since + GATHERING, child.receive()).await {
                Ok(notice) => notice,
                Err(_elapsed) => {
                    news.tell();
                    continue;
                }
            },
        };
        let mut state = server.state();
        let sheet = state.runs.live.sheets.get_mut(&document.path)?;
        match notice.ok()? {
            Notice::Read { file, modified } => sheet.basis.add(file, modified),
            Notice::Glimpse {
                index,
                answers,
                ending,
                caveats,
            } => {
                // Half-typed text is not the program that the user means.
                if caveats.has_load_error {
                    return None;
                }
                if let Some(results) = judge(server, &answers, ending, caveats) {
                    sheet.results.insert(found.get(index)?.span.start, results);
                    news.since.get_or_insert_with(Instant::now);
                }
            }
            _ => {}
        }
    }
}

/// Answers that the client has yet to hear of. However the trial ends, it does.
struct News<'s> {
    server: &'s Server,
    since: Option<Instant>,
}

impl News<'_> {
    fn tell(&mut self) {
        if self.since.take().is_some() {
            self.server.refresh();
        }
    }
}

impl Drop for News<'_> {
    fn drop(&mut self) {
        self.tell();
    }
}

/// Keeps out what says more about the trial than about the program.
fn judge(server: &Server, answers: &[Answer], ending: Ending, caveats: Caveats) -> Option<Results> {
    let mut results = trial_results(server, answers, caveats);
    results.ending = Some(trial_ending(ending));
    let is_unknown = caveats.needs_input && answers.is_empty() || results.caveats.was_refused;
    (!is_unknown).then_some(results)
}

/// Without the ending.
pub fn trial_results(server: &Server, answers: &[Answer], mut caveats: Caveats) -> Results {
    // If every run is sandboxed, a run would be refused the same.
    caveats.was_refused &= !server.settings.sandbox;
    let mut results = Results {
        caveats,
        ..Results::default()
    };
    for answer in answers {
        results.add(answer, results.count == 0);
    }
    results
}

/// A trial has less memory than a run, so running out of it counts as running out of time.
pub fn trial_ending(ending: Ending) -> Ending {
    match &ending {
        Ending::Error(failure) if failure.error.starts_with("error(resource_error(") => {
            Ending::Timeout
        }
        _ => ending,
    }
}
