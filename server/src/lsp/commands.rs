//! `resolvent.run`, `resolvent.next` and `resolvent.stop`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ExecuteCommandParams, Position, ProgressToken, Url};

use super::batch::{Batch, Outcome};
use super::child::Child;
use super::documents::{Document, Snapshot};
use super::runs::{Control, Phase, Results, Run, RunId};
use super::server::{Server, State, analyse};
use crate::analysis::Query;
use crate::paths::{folder_of, normalize};
use crate::runner::event::{Ending, Place};
use crate::runner::worker::{Job, Order};

pub const RUN: &str = "resolvent.run";
pub const NEXT: &str = "resolvent.next";
pub const STOP: &str = "resolvent.stop";

const PREVIEW_ANSWERS: usize = 5;
const PREVIEW_MEMORY: usize = 256 << 20;

#[derive(Deserialize)]
struct RunArguments {
    uri: Url,
    position: Option<Position>,
    query: Option<String>,
    limit: Option<usize>,
    strategy: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RunReference {
    run_id: RunId,
    limit: Option<usize>,
}

pub async fn execute(server: &Arc<Server>, params: ExecuteCommandParams) -> Result<Option<Value>> {
    let token = params.work_done_progress_params.work_done_token.clone();
    let outcome = match params.command.as_str() {
        RUN => run(server, arguments(params)?, token).await?,
        NEXT => next(server, &arguments(params)?, token).await?,
        STOP => {
            let RunReference { run_id, .. } = arguments(params)?;
            server.state().runs.get_mut(run_id).map(Run::stop);
            server.refresh();
            return Ok(None);
        }
        other => {
            return Err(Error::invalid_params(format!(
                "there is no command `{other}`"
            )));
        }
    };
    serde_json::to_value(outcome)
        .map(Some)
        .map_err(|_| Error::internal_error())
}

fn arguments<T: DeserializeOwned>(params: ExecuteCommandParams) -> Result<T> {
    let first = params.arguments.into_iter().next().unwrap_or_default();
    serde_json::from_value(first).map_err(|error| {
        Error::invalid_params(format!("`{}` takes one object: {error}", params.command))
    })
}

async fn run(
    server: &Arc<Server>,
    arguments: RunArguments,
    token: Option<ProgressToken>,
) -> Result<Outcome> {
    let RunArguments {
        uri,
        position,
        query,
        limit,
        strategy,
    } = arguments;
    if let Some(strategy) = strategy.filter(|strategy| strategy != "dfs") {
        return Err(Error::invalid_params(format!(
            "the strategy `{strategy}` is not available; only `dfs` is"
        )));
    }
    let from_disk = || {
        let document = Document::from_disk(&uri, server.abilities.unit)?;
        Some(
            server
                .state()
                .documents
                .snapshot(&document, &server.settings.library_folders),
        )
    };
    let snapshot = server.snapshot(&uri).or_else(from_disk);
    let snapshot = snapshot
        .ok_or_else(|| Error::invalid_params(format!("{uri} is not open and cannot be read")))?;
    let (snapshot, target) = match (query, position) {
        (Some(text), _) => (snapshot, Target::Text(bare(&text).to_owned())),
        (None, Some(position)) => {
            let (snapshot, query) =
                analyse(snapshot, move |snapshot| query_at(snapshot, position)).await?;
            let message = format!("there is no query on line {}", u64::from(position.line) + 1);
            let query = query.ok_or_else(|| Error::invalid_params(message))?;
            (snapshot, Target::InFile(query))
        }
        (None, None) => {
            return Err(Error::invalid_params(format!(
                "`{RUN}` needs a `position` or a `query`"
            )));
        }
    };
    let limit = limit.unwrap_or(server.settings.limit);
    let plan = Plan {
        target,
        limit,
        is_preview: false,
        token,
    };
    start(server, &snapshot, plan)?.execute(server).await
}

/// A short sandboxed run for a hover. Its results are left with the other runs.
pub async fn preview(server: &Arc<Server>, snapshot: &Snapshot, query: &Query) -> Result<()> {
    let plan = Plan {
        target: Target::InFile(query.clone()),
        limit: PREVIEW_ANSWERS,
        is_preview: true,
        token: None,
    };
    start(server, snapshot, plan)?
        .execute(server)
        .await
        .map(drop)
}

/// Without `?-` and the final period, as the queries of a file are.
fn bare(query: &str) -> &str {
    let goal = query.trim().strip_prefix("?-").unwrap_or(query).trim();
    let is_period = |before: &&str| {
        !before.ends_with(resolvent_grammar::is_symbol_char) && !before.ends_with("0'")
    };
    goal.strip_suffix('.')
        .filter(is_period)
        .map_or(goal, str::trim_end)
}

/// The query at the position, or else one on its line.
fn query_at(snapshot: &Snapshot, position: Position) -> Option<Query> {
    let text = &snapshot.document.text;
    let offset = text.offset(position);
    let queries = || snapshot.analysis().queries();
    let on_line = |query: &&Query| {
        let lines = text.range(&query.span);
        (lines.start.line..=lines.end.line).contains(&position.line)
    };
    queries()
        .find(|query| query.span.contains(&offset))
        .or_else(|| queries().find(on_line))
        .cloned()
}

enum Target {
    InFile(Query),
    Text(String),
}

struct Plan {
    target: Target,
    limit: usize,
    is_preview: bool,
    token: Option<ProgressToken>,
}

fn start(server: &Server, snapshot: &Snapshot, plan: Plan) -> Result<Batch> {
    let Plan {
        target,
        limit,
        is_preview,
        token,
    } = plan;
    let (settings, file) = (&server.settings, &snapshot.document.path);
    let (query, offset, place) = match target {
        Target::Text(text) => (text, None, None),
        Target::InFile(Query { span, text, start }) => {
            let place = Place::new(
                file.display().to_string(),
                &snapshot.document.text.rope,
                &(start..start + text.len()),
            );
            (text, Some(span.start), Some(place))
        }
    };
    let mut state = server.state();
    let sandbox =
        (settings.sandbox || is_preview).then(|| readable(server, &state, &snapshot.document));
    let is_readable = |path: &PathBuf| {
        sandbox
            .as_ref()
            .is_none_or(|roots| roots.iter().any(|root| path.starts_with(root)))
    };
    let buffers = snapshot
        .buffers
        .iter()
        .filter(|(path, _)| is_readable(path));
    let job = Job {
        file: file.clone(),
        query: query.clone(),
        place,
        limit,
        buffers: buffers
            .map(|(path, text)| (path.clone(), text.to_string()))
            .collect(),
        sandbox,
        library_folders: settings
            .library_folders
            .iter()
            .map(|folder| normalize(folder))
            .collect(),
        memory_limit: if is_preview {
            Some(PREVIEW_MEMORY)
        } else {
            settings.memory_limit
        },
        occurs_check: settings.occurs_check,
        record_proofs: !is_preview,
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

    // A second click starts afresh, and leaves no endless query behind.
    if !is_preview && let Some(earlier) = state.runs.running(file, &query).map(|run| run.id) {
        state.runs.get_mut(earlier).map(Run::stop);
    }
    let run = Run {
        id: state.runs.new_id(),
        file: file.clone(),
        query,
        offset,
        is_preview,
        limit,
        revision: snapshot.revision,
        files_read: HashMap::from([(file.clone(), None)]),
        phase: Phase::Ended,
        results: Results::default(),
    };
    Ok(launch(
        &mut state,
        run,
        Box::new(child),
        Order::Start(Box::new(job)),
        token,
    ))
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

fn launch(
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
    let (run_id, query, is_preview) = (run.id, run.query.clone(), run.is_preview);
    state.runs.push(run);
    Batch {
        run_id,
        query,
        is_preview,
        child,
        order,
        control,
        has_clients_token,
    }
}

async fn next(
    server: &Arc<Server>,
    reference: &RunReference,
    token: Option<ProgressToken>,
) -> Result<Outcome> {
    let id = reference.run_id;
    let batch = {
        let state = &mut *server.state();
        state.runs.forget_outdated(&state.documents);
        let refuse = |reason: &str| Err(Error::invalid_params(format!("run {id} {reason}")));
        match state
            .runs
            .get(id)
            .map(|run| (&run.phase, &run.results.ending))
        {
            Some((Phase::Paused(_), _)) => {}
            Some((Phase::Running(_), _)) => return refuse("is still running"),
            Some((Phase::Ended, Some(ending))) if !matches!(ending, Ending::Limit) => {
                return Ok(Outcome::empty(id, ending.clone()));
            }
            Some(_) => {
                return refuse("was stopped, or gave way to newer runs; run the query again");
            }
            None => return refuse("is unknown, or its program has changed; run the query again"),
        }
        let mut run = state.runs.remove(id).expect("it was just found");
        let Phase::Paused(child) = std::mem::replace(&mut run.phase, Phase::Ended) else {
            unreachable!("it was just found paused");
        };
        let order = Order::More {
            limit: reference.limit.unwrap_or(run.limit),
        };
        launch(state, run, child, order, token)
    };
    batch.execute(server).await
}
