//! Publishes diagnostics after every change. One task does it all, so they cannot overtake each
//! other, and a burst of edits costs one analysis.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use resolvent_grammar::{Code, Severity};
use ropey::Rope;
use tower_lsp::lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location,
    NumberOrString, Url,
};

use super::documents::{Document, Snapshot};
use super::names::Names;
use super::positions::Text;
use super::runs::errors;
use super::server::{Server, analyse};
use super::settings::Abilities;

/// Editors slow down under more, and nobody reads them.
const MAX_DIAGNOSTICS: usize = 1000;
const FAULT: &str = "this text could not be checked, which is a fault in Resolvent";

struct Published {
    document: Document,
    diagnostics: Vec<Diagnostic>,
    /// Those among them that come from a run.
    raised: Vec<Diagnostic>,
    configuration: Option<Notes>,
}

/// The problems of a `resolvent.toml`.
type Notes = (Url, Vec<Diagnostic>);

pub async fn publish_for_ever(server: Arc<Server>) {
    let mut published = HashMap::<Url, Published>::new();
    let mut noted = HashMap::new();
    loop {
        server.changes.notified().await;
        let mut open: Vec<(u64, Url)> = {
            let documents = &server.state().documents;
            documents
                .iter()
                .map(|it| (documents.changed_at(&it.path), it.uri.clone()))
                .collect()
        };
        let is_closed = |uri: &Url, _: &mut Published| !open.iter().any(|(_, open)| open == uri);
        for (uri, _) in published.extract_if(is_closed).collect::<Vec<_>>() {
            server
                .client
                .publish_diagnostics(uri, Vec::new(), None)
                .await;
        }
        // The file that is being typed in comes first.
        open.sort_by_key(|&(changed_at, _)| Reverse(changed_at));
        let revision = server.state().documents.revision();
        for (_, uri) in open {
            publish(&server, uri, &mut published).await;
            // The next keystroke does not wait for the other files. Its turn will bring theirs.
            if server.state().documents.revision() != revision {
                break;
            }
        }
        let notes = published.values().filter_map(|it| it.configuration.clone());
        noted = publish_notes(&server, notes.collect(), noted).await;
    }
}

/// A configuration shows its problems for as long as it holds for an open file.
async fn publish_notes(
    server: &Server,
    notes: HashMap<Url, Vec<Diagnostic>>,
    earlier: HashMap<Url, Vec<Diagnostic>>,
) -> HashMap<Url, Vec<Diagnostic>> {
    let gone = earlier.keys().filter(|uri| !notes.contains_key(uri));
    for uri in gone
        .chain(notes.keys())
        .filter(|uri| notes.get(uri) != earlier.get(uri))
    {
        let problems = notes.get(uri).cloned().unwrap_or_default();
        server
            .client
            .publish_diagnostics(uri.clone(), problems, None)
            .await;
    }
    notes
}

async fn publish(server: &Arc<Server>, uri: Url, published: &mut HashMap<Url, Published>) {
    let earlier = published.get(&uri);
    let raised = errors::diagnostics(&server.state(), &uri);
    let is_news = |snapshot: &Snapshot| {
        earlier.is_none_or(|it| !snapshot.document.is_as(&it.document) || it.raised != raised)
    };
    let Some(snapshot) = server.snapshot(&uri).filter(is_news) else {
        return;
    };
    let (document, shared) = (snapshot.document.clone(), Arc::clone(server));
    let (mut diagnostics, configuration) = match document.excess() {
        Some(reason) => (vec![unchecked(Code::TooLarge, reason)], None),
        None => match analyse(snapshot, move |it| collect(&shared, it)).await {
            Ok((_, found)) => found,
            // The diagnostics of an earlier text must not stay.
            Err(_panic) => (vec![unchecked(Code::InternalError, FAULT.to_owned())], None),
        },
    };
    if !server
        .state()
        .documents
        .get(&uri)
        .is_some_and(|now| now.is_as(&document))
    {
        return;
    }
    diagnostics.extend(raised.iter().cloned());
    let as_before = earlier.filter(|it| {
        (it.document.opened_at, it.document.version) == (document.opened_at, document.version)
    });
    let is_repeat = as_before.is_some_and(|it| it.diagnostics == diagnostics);
    // Another file has changed what the names in this one stand for.
    if as_before.is_some() && !is_repeat && server.abilities.refresh_tokens {
        let client = server.client.clone();
        tokio::spawn(async move { client.semantic_tokens_refresh().await });
    }
    if !is_repeat {
        server
            .client
            .publish_diagnostics(uri.clone(), diagnostics.clone(), Some(document.version))
            .await;
    }
    published.insert(
        uri,
        Published {
            document,
            diagnostics,
            raised,
            configuration,
        },
    );
}

/// Says, at the top of a file, why it has no diagnostics.
fn unchecked(code: Code, message: String) -> Diagnostic {
    Diagnostic {
        severity: Some(lsp_severity(code.severity())),
        code: Some(NumberOrString::String(code.to_string())),
        source: Some("resolvent".to_owned()),
        message,
        ..Diagnostic::default()
    }
}

fn lsp_severity(severity: Severity) -> DiagnosticSeverity {
    match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Hint => DiagnosticSeverity::HINT,
    }
}

fn collect(server: &Server, snapshot: &Snapshot) -> (Vec<Diagnostic>, Option<Notes>) {
    let (analysis, abilities) = (snapshot.analysis(), &server.abilities);
    let Document {
        uri, path, text, ..
    } = &snapshot.document;
    let mut found: Vec<_> = analysis.diagnostics().iter().collect();
    if found.len() > MAX_DIAGNOSTICS {
        found.sort_by_key(|diagnostic| diagnostic.severity);
        found.truncate(MAX_DIAGNOSTICS);
    }
    let configuration = analysis
        .configuration()
        .filter(|it| !it.problems.is_empty());
    let notes = configuration.and_then(|file| {
        let uri = Names::new(&server.state(), Some((path, uri))).uri(&file.path)?;
        let text = Text {
            rope: Rope::from_str(&file.text),
            unit: text.unit,
        };
        let problems = file
            .problems
            .iter()
            .take(MAX_DIAGNOSTICS)
            .map(|it| convert(abilities, it, &uri, &text))
            .collect();
        Some((uri, problems))
    });
    (
        found
            .into_iter()
            .map(|it| convert(abilities, it, uri, text))
            .collect(),
        notes,
    )
}

pub fn convert(
    abilities: &Abilities,
    diagnostic: &resolvent_analysis::Diagnostic,
    uri: &Url,
    text: &Text,
) -> Diagnostic {
    let related = diagnostic.related.as_ref().map(|(span, part)| {
        vec![DiagnosticRelatedInformation {
            location: Location::new(uri.clone(), text.range(span)),
            message: part.clone(),
        }]
    });
    Diagnostic {
        range: text.range(&diagnostic.span),
        severity: Some(lsp_severity(diagnostic.severity)),
        code: Some(NumberOrString::String(diagnostic.code.to_string())),
        source: Some("resolvent".to_owned()),
        message: diagnostic.message.clone(),
        related_information: related.filter(|_| abilities.related_information),
        tags: (abilities.fades_unnecessary && diagnostic.code == Code::UnreachableClause)
            .then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}
