//! Edits in the form that the client takes.

use tower_lsp::lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextEdit,
    Url, WorkspaceEdit,
};

use super::settings::Abilities;

/// Each file comes with the version that its edits were made for, unless it is not open. A client that
/// is told of it refuses them if the user has typed since.
pub fn workspace_edit(
    abilities: &Abilities,
    files: impl IntoIterator<Item = (Url, Option<i32>, Vec<TextEdit>)>,
) -> WorkspaceEdit {
    let files = files.into_iter();
    if !abilities.versioned_edits {
        return WorkspaceEdit::new(files.map(|(uri, _, edits)| (uri, edits)).collect());
    }
    let versioned = files.map(|(uri, version, edits)| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.into_iter().map(OneOf::Left).collect(),
    });
    WorkspaceEdit {
        document_changes: Some(DocumentChanges::Edits(versioned.collect())),
        ..WorkspaceEdit::default()
    }
}
