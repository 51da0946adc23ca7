//! Navigation, rename and completion, between the protocol and [`Navigator`].

mod assistance;
mod hierarchy;
mod navigation;
mod places;
mod symbols;

use tower_lsp::lsp_types::*;

pub use assistance::{completion, signature_help};
pub use hierarchy::{incoming_calls, outgoing_calls, prepare_hierarchy};
pub use navigation::{definition, highlights, links, prepare_rename, references, rename};
pub use symbols::{document_symbols, workspace_symbols};

use super::documents::Snapshot;
use super::server::Server;
use super::settings::prefers_markdown;
use crate::analysis::Navigator;
use places::Places;

/// A request about one place of a document.
pub struct Question<'q> {
    server: &'q Server,
    snapshot: &'q Snapshot,
    navigator: Navigator<'q>,
    offset: usize,
}

impl<'q> Question<'q> {
    pub fn new(server: &'q Server, snapshot: &'q Snapshot, position: Position) -> Self {
        Self {
            server,
            snapshot,
            navigator: snapshot.navigator(),
            offset: snapshot.document.text.offset(position),
        }
    }

    fn places(&self) -> Places {
        Places::new(self.server, Some(&self.snapshot.document))
    }
}

/// What the client can do with the answers.
pub struct Abilities {
    snippets: bool,
    completion_markdown: bool,
    signature_markdown: bool,
    parameter_offsets: bool,
    nested_symbols: bool,
    prepares_rename: bool,
    /// It knows, or puts up with, more than the kinds of completion of the first protocol.
    later_kinds: bool,
}

impl Abilities {
    pub fn new(client: &ClientCapabilities) -> Self {
        let document = client.text_document.as_ref();
        let item = document.and_then(|it| it.completion.as_ref()?.completion_item.as_ref());
        let signature =
            document.and_then(|it| it.signature_help.as_ref()?.signature_information.as_ref());
        let symbols = document.and_then(|it| it.document_symbol.as_ref());
        let kinds = document.and_then(|it| it.completion.as_ref()?.completion_item_kind.as_ref());
        let has_markdown =
            |formats: Option<&Vec<_>>| formats.is_some_and(|it| prefers_markdown(it));
        Self {
            prepares_rename: document.and_then(|it| it.rename.as_ref()?.prepare_support)
                == Some(true),
            later_kinds: kinds.is_some_and(|it| it.value_set.is_some()),
            snippets: item.and_then(|it| it.snippet_support) == Some(true),
            completion_markdown: has_markdown(item.and_then(|it| it.documentation_format.as_ref())),
            signature_markdown: has_markdown(
                signature.and_then(|it| it.documentation_format.as_ref()),
            ),
            parameter_offsets: signature
                .and_then(|it| it.parameter_information.as_ref()?.label_offset_support)
                == Some(true),
            nested_symbols: symbols.and_then(|it| it.hierarchical_document_symbol_support)
                == Some(true),
        }
    }
}

pub fn capabilities(abilities: &Abilities) -> ServerCapabilities {
    let work_done_progress_options = WorkDoneProgressOptions::default();
    ServerCapabilities {
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        call_hierarchy_provider: Some(CallHierarchyServerCapability::Simple(true)),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: Some(false),
            work_done_progress_options,
        }),
        rename_provider: Some(match abilities.prepares_rename {
            true => OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options,
            }),
            false => OneOf::Left(true),
        }),
        completion_provider: Some(CompletionOptions::default()),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: Some(vec!["(".to_owned(), ",".to_owned()]),
            ..Default::default()
        }),
        ..Default::default()
    }
}
