//! Definition, references, highlights, links and rename.

use std::collections::BTreeMap;

use resolvent_analysis::{Place, Usage};
use resolvent_core::words::file_name;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::{Places, Question};
use crate::lsp::edits::workspace_edit;
use crate::lsp::server::refusal;

const MAX_NAMED_PLACES: usize = 5;

pub fn definition(question: &Question<'_>) -> Option<GotoDefinitionResponse> {
    let (found, mut places) = (
        question.navigator.definitions(question.offset),
        question.places(),
    );
    let locations: Vec<_> = found.iter().filter_map(|it| places.location(it)).collect();
    (!locations.is_empty()).then(|| locations.into())
}

pub fn references(question: &Question<'_>, with_definitions: bool) -> Option<Vec<Location>> {
    let (found, mut places) = (
        question.navigator.references(question.offset),
        question.places(),
    );
    let wanted =
        (found.iter()).filter(|(_, usage)| with_definitions || *usage != Usage::Definition);
    Some(
        wanted
            .filter_map(|(place, _)| places.location(place))
            .collect(),
    )
}

pub fn highlights(question: &Question<'_>) -> Option<Vec<DocumentHighlight>> {
    let found = question.navigator.highlights(question.offset);
    let highlight = |(span, usage)| DocumentHighlight {
        range: question.snapshot.document.text.range(&span),
        kind: Some(match usage {
            Usage::Definition => DocumentHighlightKind::WRITE,
            _ => DocumentHighlightKind::READ,
        }),
    };
    Some(found.into_iter().map(highlight).collect())
}

pub fn links(question: &Question<'_>) -> Option<Vec<DocumentLink>> {
    let places = question.places();
    let found = question.navigator.links().into_iter();
    let links = found.map(|(span, path)| DocumentLink {
        range: question.snapshot.document.text.range(&span),
        target: places.uri(&path),
        tooltip: None,
        data: None,
    });
    Some(links.collect())
}

pub fn prepare_rename(question: &Question<'_>) -> Result<Option<PrepareRenameResponse>> {
    let span = question
        .navigator
        .renameable(question.offset)
        .map_err(refusal)?;
    let text = &question.snapshot.document.text;
    Ok(span.map(|span| PrepareRenameResponse::Range(text.range(&span))))
}

pub fn rename(question: &Question<'_>, name: &str) -> Result<WorkspaceEdit> {
    // A file that nobody has reported yet must not be left with the old name.
    question.snapshot.sources().invalidate_listings();
    let found = question
        .navigator
        .rename(question.offset, name)
        .map_err(refusal)?;
    let (mut places, mut changes) = (question.places(), BTreeMap::<_, (_, Vec<_>)>::new());
    for (place, text) in found.replacements {
        let Location { uri, range } = places.location(&place).ok_or_else(Error::internal_error)?;
        changes
            .entry(uri)
            .or_insert_with(|| (question.snapshot.version_of(&place.path), Vec::new()))
            .1
            .push(TextEdit::new(range, text));
    }
    if let Some(text) = untouched(&found.untouched, &mut places) {
        let client = question.server.client.clone();
        tokio::spawn(async move { client.show_message(MessageType::INFO, text).await });
    }
    let files = changes
        .into_iter()
        .map(|(uri, (version, edits))| (uri, version, edits));
    Ok(workspace_edit(&question.server.abilities, files))
}

fn untouched(found: &[Place], places: &mut Places) -> Option<String> {
    let name = found.first().map(|it| &it.text[it.span.clone()])?;
    let line = |it: &Place| {
        format!(
            "{}:{}",
            file_name(&it.path),
            places.range(it, &it.span).start.line + 1
        )
    };
    let mut lines: Vec<_> = found.iter().take(MAX_NAMED_PLACES).map(line).collect();
    lines.dedup();
    let more = if found.len() > MAX_NAMED_PLACES {
        " and more"
    } else {
        ""
    };
    Some(format!(
        "`{name}` stays where it looks like data: {}{more}. If it is called from there, rename it by hand.",
        lines.join(", ")
    ))
}
