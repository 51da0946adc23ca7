//! What is offered at each query: code lenses, the same as code actions, and the latest result.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{
    CodeAction, CodeActionOrCommand, CodeLens, Command, InlayHint, InlayHintLabel,
    InlayHintTooltip, Range,
};

use super::commands::{NEXT, RUN, STOP};
use super::documents::Snapshot;
use super::runs::{Phase, Run};
use super::server::{Server, State};
use super::summary;
use crate::analysis::Query;
use crate::report::{abridge, one_line};

pub fn lenses(server: &Server, snapshot: &Snapshot) -> Vec<CodeLens> {
    let state = server.state();
    let mut lenses = Vec::new();
    for query in snapshot.analysis().queries() {
        let range = snapshot.document.text.range(&query.span);
        let lens = |command| CodeLens {
            range,
            command: Some(command),
            data: None,
        };
        lenses.extend(commands(&state, snapshot, query).into_iter().map(lens));
    }
    lenses
}

pub fn actions(server: &Server, snapshot: &Snapshot, range: Range) -> Vec<CodeActionOrCommand> {
    let state = server.state();
    let mut actions = Vec::new();
    for query in queries_on_lines(snapshot, range) {
        for mut command in commands(&state, snapshot, query) {
            command.title = format!(
                "{}: ?- {}",
                command.title,
                abridge(&one_line(&query.text), 50)
            );
            actions.push(if server.abilities.action_literals {
                CodeAction {
                    title: command.title.clone(),
                    command: Some(command),
                    ..CodeAction::default()
                }
                .into()
            } else {
                command.into()
            });
        }
    }
    actions
}

pub fn hints(server: &Server, snapshot: &Snapshot, range: Range) -> Vec<InlayHint> {
    let state = server.state();
    let hint = |query: &Query| {
        let (label, tooltip) = summary::hint(&latest_run(&state, snapshot, query)?.results);
        Some(InlayHint {
            position: snapshot.document.text.position(query.span.end),
            label: InlayHintLabel::String(label),
            tooltip: Some(InlayHintTooltip::String(tooltip)),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        })
    };
    queries_on_lines(snapshot, range).filter_map(hint).collect()
}

fn queries_on_lines(snapshot: &Snapshot, range: Range) -> impl Iterator<Item = &Query> {
    let text = &snapshot.document.text;
    let lines = text.lines_of(&text.span(range));
    snapshot
        .analysis()
        .queries()
        .filter(move |query| query.span.start <= lines.end && lines.start < query.span.end)
}

fn latest_run<'s>(state: &'s State, snapshot: &Snapshot, query: &Query) -> Option<&'s Run> {
    state
        .runs
        .of(&snapshot.document.path, query, &state.documents)
        .find(|run| !run.is_preview)
}

fn commands(state: &State, snapshot: &Snapshot, query: &Query) -> Vec<Command> {
    let command = |title: &str, name: &str, argument: Value| {
        Command::new(title.into(), name.into(), Some(vec![argument]))
    };
    let document = &snapshot.document;
    let position = document.text.position(query.span.start);
    let mut commands = vec![command(
        "Run",
        RUN,
        json!({ "uri": document.uri, "position": position }),
    )];
    if let Some(run) = state.runs.running(&document.path, &query.text) {
        commands.push(command("Stop", STOP, json!({ "runId": run.id })));
    } else if let Some(run) =
        latest_run(state, snapshot, query).filter(|run| matches!(run.phase, Phase::Paused(_)))
    {
        commands.push(command("More answers", NEXT, json!({ "runId": run.id })));
    }
    commands
}
