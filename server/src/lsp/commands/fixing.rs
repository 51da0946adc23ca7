//! `resolvent.fix`: a quick fix for a client whose code actions are commands, which carry no edit.

use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Command, TextEdit, Url};

use super::FIX;
use crate::lsp::documents::Snapshot;
use crate::lsp::edits::workspace_edit;
use crate::lsp::server::{Server, refusal};

#[derive(Serialize, Deserialize)]
pub struct Arguments {
    uri: Url,
    version: i32,
    /// A version alone may stand for another text once the buffer has been opened again.
    opening: u64,
    edits: Vec<TextEdit>,
}

pub fn command(title: String, snapshot: &Snapshot, edits: Vec<TextEdit>) -> Command {
    let document = &snapshot.document;
    let arguments = Arguments {
        uri: document.uri.clone(),
        version: document.version,
        opening: document.opened_at,
        edits,
    };
    Command::new(title, FIX.to_owned(), Some(vec![json!(arguments)]))
}

pub async fn apply(server: &Server, fix: Arguments) -> Result<()> {
    if !server.abilities.apply_edits {
        return Err(refusal(
            "the editor takes no edits from the server".to_owned(),
        ));
    }
    let now = (server.state().documents.get(&fix.uri)).map(|it| (it.opened_at, it.version));
    if now != Some((fix.opening, fix.version)) {
        return Err(refusal(
            "the text has changed since this fix was offered".to_owned(),
        ));
    }
    let edit = workspace_edit(&server.abilities, [(fix.uri, Some(fix.version), fix.edits)]);
    let client = server.client.clone();
    // The task waits for the reply even if this request is cancelled, as tower-lsp needs.
    let reply = tokio::spawn(async move { client.apply_edit(edit).await });
    match reply.await.map_err(|_panic| Error::internal_error())? {
        Ok(reply) if reply.applied => Ok(()),
        _ => Err(refusal("the editor did not take the edit".to_owned())),
    }
}
