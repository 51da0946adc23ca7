//! What the client can do and what its user wants, as told by `initialize`.

use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::lsp_types::{ClientCapabilities, DiagnosticTag, MarkupKind, PositionEncodingKind};

use super::editing;
use super::lenses::Lens;
use crate::lines::Unit;
use crate::runner::{DEFAULT_LIMIT, parse_memory};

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
    pub fn new(client: &ClientCapabilities) -> Self {
        let offered = client
            .general
            .iter()
            .flat_map(|general| general.position_encodings.iter().flatten());
        let (encoding, unit) = offered
            .filter_map(|encoding| Some((encoding.clone(), unit_of(encoding)?)))
            .next()
            .unwrap_or((PositionEncodingKind::UTF16, Unit::Utf16));
        let (document, workspace) = (client.text_document.as_ref(), client.workspace.as_ref());
        let hover_formats = document.and_then(|it| it.hover.as_ref()?.content_format.as_ref());
        let diagnostics = document.and_then(|it| it.publish_diagnostics.as_ref());
        Self {
            encoding,
            unit,
            editing: editing::Abilities::new(client),
            markdown: hover_formats.is_none_or(|formats| prefers_markdown(formats)),
            progress: client.window.as_ref().and_then(|it| it.work_done_progress) == Some(true),
            action_literals: document
                .and_then(|it| {
                    it.code_action
                        .as_ref()?
                        .code_action_literal_support
                        .as_ref()
                })
                .is_some(),
            preferred_actions: document
                .and_then(|it| it.code_action.as_ref()?.is_preferred_support)
                == Some(true),
            related_information: diagnostics.and_then(|it| it.related_information) == Some(true),
            fades_unnecessary: diagnostics
                .and_then(|it| it.tag_support.as_ref())
                .is_some_and(|it| it.value_set.contains(&DiagnosticTag::UNNECESSARY)),
            hints: document.is_some_and(|it| it.inlay_hint.is_some()),
            refresh_hints: workspace.and_then(|it| it.inlay_hint.as_ref()?.refresh_support)
                == Some(true),
            refresh_lenses: workspace.and_then(|it| it.code_lens.as_ref()?.refresh_support)
                == Some(true),
            show_documents: client
                .window
                .as_ref()
                .and_then(|it| it.show_document.as_ref())
                .is_some_and(|it| it.support),
            apply_edits: workspace.and_then(|it| it.apply_edit) == Some(true),
            versioned_edits: workspace.and_then(|it| it.workspace_edit.as_ref()?.document_changes)
                == Some(true),
            refresh_tokens: workspace.and_then(|it| it.semantic_tokens.as_ref()?.refresh_support)
                == Some(true),
            colours_syntax: document
                .and_then(|it| it.semantic_tokens.as_ref()?.augments_syntax_tokens)
                == Some(true),
            watch_files: workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration)
                == Some(true),
        }
    }
}

/// A client lists its formats in the order of its liking.
pub fn prefers_markdown(formats: &[MarkupKind]) -> bool {
    formats.first() == Some(&MarkupKind::Markdown)
}

fn unit_of(encoding: &PositionEncodingKind) -> Option<Unit> {
    match encoding.as_str() {
        "utf-8" => Some(Unit::Utf8),
        "utf-16" => Some(Unit::Utf16),
        "utf-32" => Some(Unit::CodePoint),
        _ => None,
    }
}
