//! What the client can do and what its user wants, as told by `initialize`.

use std::path::PathBuf;
use std::time::Duration;

use resolvent_runner::lines::Unit;
use resolvent_runner::{DEFAULT_LIMIT, parse_memory};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp::lsp_types::{DiagnosticTag, PositionEncodingKind};

use super::claims::Claims;
use super::editing;
use super::lenses::Lens;

/// These come from `initializationOptions` alone. `workspace/configuration` would let a settings
/// file in the workspace lift the sandbox.
pub struct Settings {
    pub sandbox: bool,
    pub library_folders: Vec<PathBuf>,
    pub limit: usize,
    pub timeout: Option<Duration>,
    pub memory_limit: Option<usize>,
    pub occurs_check: bool,
    pub refresh_answers: bool,
    /// Which of the lenses that are not always there to show.
    pub lenses: Vec<Lens>,
    /// The client takes `resolvent/event` and answers `resolvent/input`.
    pub events: bool,
    /// The options whose values were of no use, and so were left at their defaults.
    pub rejected: Vec<&'static str>,
}

impl Settings {
    pub fn new(options: &Value) -> Self {
        let mut options = Options {
            options,
            rejected: Vec::new(),
        };
        let seconds = |seconds| {
            Duration::try_from_secs_f64(seconds)
                .ok()
                .filter(|time| !time.is_zero())
        };
        Self {
            sandbox: options.get("sandbox", Some).unwrap_or(true),
            library_folders: options.get("library", Some).unwrap_or_default(),
            limit: options.get("limit", Some).unwrap_or(DEFAULT_LIMIT),
            timeout: options.get("timeout", seconds),
            memory_limit: options.get("memory", |size: String| parse_memory(&size).ok()),
            occurs_check: options.get("occursCheck", Some).unwrap_or(false),
            refresh_answers: options.get("refreshAnswers", Some).unwrap_or(true),
            lenses: options
                .get("lenses", Some)
                .unwrap_or_else(|| Lens::EVERY.into()),
            events: options.get("events", Some).unwrap_or(false),
            rejected: options.rejected,
        }
    }
}

struct Options<'a> {
    options: &'a Value,
    rejected: Vec<&'static str>,
}

impl Options<'_> {
    fn get<J: DeserializeOwned, T>(
        &mut self,
        name: &'static str,
        convert: impl FnOnce(J) -> Option<T>,
    ) -> Option<T> {
        let given = self.options.get(name).filter(|value| !value.is_null())?;
        let value = J::deserialize(given).ok().and_then(convert);
        if value.is_none() {
            self.rejected.push(name);
        }
        value
    }
}

pub struct Abilities {
    pub encoding: PositionEncodingKind,
    pub unit: Unit,
    pub markdown: bool,
    pub progress: bool,
    pub action_literals: bool,
    pub preferred_actions: bool,
    pub related_information: bool,
    pub fades_unnecessary: bool,
    pub hints: bool,
    pub refresh_hints: bool,
    pub refresh_lenses: bool,
    pub watch_files: bool,
    pub editing: editing::Abilities,
    pub show_documents: bool,
    pub apply_edits: bool,
    pub versioned_edits: bool,
    pub refresh_tokens: bool,
    /// The client has a grammar of its own, over which it lays semantic tokens.
    pub colours_syntax: bool,
}

impl Abilities {
    pub fn new(client: &Claims) -> Self {
        let offered = client.list("general.positionEncodings").iter();
        let (encoding, unit) = offered
            .filter_map(Value::as_str)
            .find_map(|name| Some((name.to_owned().into(), unit_of(name)?)))
            .unwrap_or((PositionEncodingKind::UTF16, Unit::Utf16));
        let hover_formats = "textDocument.hover.contentFormat";
        let tags = client.list("textDocument.publishDiagnostics.tagSupport.valueSet");
        Self {
            encoding,
            unit,
            editing: editing::Abilities::new(client),
            markdown: !client.has(hover_formats) || client.prefers_markdown(hover_formats),
            progress: client.is_true("window.workDoneProgress"),
            action_literals: client.has("textDocument.codeAction.codeActionLiteralSupport"),
            preferred_actions: client.is_true("textDocument.codeAction.isPreferredSupport"),
            related_information: client
                .is_true("textDocument.publishDiagnostics.relatedInformation"),
            fades_unnecessary: tags.contains(&json!(DiagnosticTag::UNNECESSARY)),
            hints: client.has("textDocument.inlayHint"),
            refresh_hints: client.is_true("workspace.inlayHint.refreshSupport"),
            refresh_lenses: client.is_true("workspace.codeLens.refreshSupport"),
            show_documents: client.is_true("window.showDocument.support"),
            apply_edits: client.is_true("workspace.applyEdit"),
            versioned_edits: client.is_true("workspace.workspaceEdit.documentChanges"),
            refresh_tokens: client.is_true("workspace.semanticTokens.refreshSupport"),
            colours_syntax: client.is_true("textDocument.semanticTokens.augmentsSyntaxTokens"),
            watch_files: client.is_true("workspace.didChangeWatchedFiles.dynamicRegistration"),
        }
    }
}

fn unit_of(encoding: &str) -> Option<Unit> {
    match encoding {
        "utf-8" => Some(Unit::Utf8),
        "utf-16" => Some(Unit::Utf16),
        "utf-32" => Some(Unit::CodePoint),
        _ => None,
    }
}
