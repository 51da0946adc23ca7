//! Starts a worker, and notes its run.

use std::path::PathBuf;
use std::sync::Arc;

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ProgressToken, Url};

use super::NEXT;
use crate::lsp::batch::{Batch, Purpose};
use crate::lsp::child::Child;
use crate::lsp::documents::{Document, Snapshot};
use crate::lsp::extensions::Started;
use crate::lsp::runs::{Basis, Control, Kind, Phase, Results, Run};
use crate::lsp::server::{Server, State};
use crate::paths::{folder_of, normalize};
use crate::report::{abridge, one_line};
use crate::worker::{Job, Order, Task};

/// For a run that the user has not asked for.
const TRIAL_MEMORY: usize = 256 << 20;

pub struct Plan {
    pub command: &'static str,
    pub purpose: Purpose,
    /// The query, or a title for tests. A later run of the same subject stops this one.
    pub subject: String,
    /// Where the query stands.
    pub offset: Option<usize>,
    pub task: Task,
    pub token: Option<ProgressToken>,
}

/// Of an open buffer, or else of the file.
pub fn snapshot(server: &Server, uri: &Url) -> Result<Snapshot> {
    let snapshot = server.snapshot_or_saved(uri);
    snapshot.ok_or_else(|| Error::invalid_params(format!("{uri} is not open and cannot be read")))
}

pub fn start(server: &Server, snapshot: &Snapshot, plan: Plan) -> Result<Batch> {
    let (document, kind) = (&snapshot.document, plan.purpose.kind());
    let (limit, strategy) = match &plan.task {
        Task::Answers {
            limit, question, ..
        } => (*limit, question.strategy),
        Task::Picture { question, .. } => (0, question.strategy),
        Task::Glimpses { .. } | Task::Tests { .. } => Default::default(),
    };
    let (child, order) = spawn(server, snapshot, plan.task, kind == Kind::Preview)?;
    let state = &mut *server.state();
    // A second click starts afresh, and leaves no endless query behind.
    if kind != Kind::Preview
        && let Some(earlier) = state
            .runs
            .running(&document.path, &plan.subject)
            .map(|run| run.id)
    {
        state.runs.get_mut(earlier).map(Run::stop);
    }
    let run = Run {
        id: state.runs.new_id(),
        file: document.path.clone(),
        uri: document.uri.clone(),
        query: plan.subject,
        offset: plan.offset,
        kind,
        limit,
        strategy,
        basis: Basis::new(snapshot),
        phase: Phase::Ended,
        results: Results::default(),
    };
    let mut batch = resume(server, state, run, child, order, plan.token);
    plan.command.clone_into(&mut batch.started.command);
    batch.purpose = plan.purpose;
    Ok(batch)
}

/// Puts a run under way, as `resolvent.next` does.
pub fn resume(
    server: &Server,
    state: &mut State,
    mut run: Run,
    child: Box<Child>,
    order: Order,
    token: Option<ProgressToken>,
) -> Batch {
    let has_clients_token = token.is_some();
    let made_up = || ProgressToken::String(format!("resolvent/{}/{}", run.id, run.results.count));
    let control = Control {
        stop: Arc::default(),
        token: token.unwrap_or_else(made_up),
    };
    run.phase = Phase::Running(control.clone());
    run.results.ending = None;
    let started = Started {
        run_id: run.id,
        command: NEXT.to_owned(),
        uri: run.uri.clone(),
        query: (run.kind != Kind::Tests).then(|| run.query.clone()),
        strategy: (run.kind != Kind::Tests).then_some(run.strategy),
    };
    let prompt = if started.query.is_some() { "?- " } else { "" };
    let title = format!("{prompt}{}", abridge(&one_line(&run.query), 50));
    state.runs.push(run);
    // That takes back the errors of the run before.
    server.changes.notify_one();
    Batch {
        started,
        title,
        purpose: Purpose::Answers,
        child,
        order,
        control,
        has_clients_token,
    }
}

/// A worker, and the order that sets it going. A trial is always sandboxed, and has little memory.
pub fn spawn(
    server: &Server,
    snapshot: &Snapshot,
    task: Task,
    is_trial: bool,
) -> Result<(Box<Child>, Order)> {
    let (settings, file) = (&server.settings, &snapshot.document.path);
    let sandbox = (settings.sandbox || is_trial)
        .then(|| readable(server, &server.state(), &snapshot.document));
    let is_readable = |path: &PathBuf| {
        sandbox
            .as_ref()
            .is_none_or(|roots| roots.iter().any(|root| path.starts_with(root)))
    };
    // A name that is not Unicode cannot be sent, and no program could spell it.
    let buffers = snapshot
        .buffers
        .iter()
        .filter(|(path, _)| is_readable(path) && path.to_str().is_some());
    let trial_memory = TRIAL_MEMORY.min(settings.memory_limit.unwrap_or(usize::MAX));
    let job = Job {
        file: file.clone(),
        buffers: buffers
            .map(|(path, text)| (path.clone(), text.to_string()))
            .collect(),
        sandbox,
        library_folders: settings
            .library_folders
            .iter()
            .map(|folder| normalize(folder))
            .collect(),
        memory_limit: is_trial.then_some(trial_memory).or(settings.memory_limit),
        occurs_check: settings.occurs_check,
        task,
    };
    // A new file may be named into a folder that is not there yet.
    let folder = file
        .ancestors()
        .skip(1)
        .find(|folder| folder.is_dir())
        .unwrap_or(folder_of(file));
    let child = Child::spawn(&server.binary, folder).map_err(|error| Error {
        message: format!("cannot start {}: {error}", server.binary.display()).into(),
        ..Error::internal_error()
    })?;
    Ok((Box::new(child), Order::Start(Box::new(job))))
}

/// The workspace and the libraries; for a file outside the workspace, its folder too.
fn readable(server: &Server, state: &State, document: &Document) -> Vec<PathBuf> {
    let is_stray = document.has_file() && !state.is_in_workspace(&document.path);
    let own = if is_stray {
        folder_of(&document.path)
    } else {
        &document.path
    };
    let libraries = server
        .settings
        .library_folders
        .iter()
        .map(|folder| normalize(folder));
    state
        .roots
        .iter()
        .cloned()
        .chain(libraries)
        .chain([own.to_owned()])
        .collect()
}
