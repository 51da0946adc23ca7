//! `resolvent.trace` and `resolvent.explain`, and showing their pictures in a client with no viewer.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use serde::Deserialize;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{MessageType, ProgressToken, ShowDocumentParams};

use super::EXPLAIN;
use super::launch::{self, Plan};
use super::queries::RunArguments;
use crate::lsp::batch::Purpose;
use crate::lsp::outcome::Outcome;
use crate::lsp::runs::RunId;
use crate::lsp::server::Server;
use crate::lsp::summary;
use crate::lsp::uris::uri_of;
use crate::picture;
use crate::worker::{Drawing, Task, Wish};

#[derive(Deserialize)]
pub struct Arguments {
    #[serde(flatten)]
    run: RunArguments,
    nodes: Option<NonZeroUsize>,
    sld: Option<bool>,
    answer: Option<NonZeroUsize>,
    show: Option<bool>,
}

pub async fn draw(
    server: &Arc<Server>,
    command: &'static str,
    arguments: Arguments,
    token: Option<ProgressToken>,
) -> Result<Outcome> {
    let wish = Wish {
        is_explanation: command == EXPLAIN,
        sld: arguments.sld == Some(true),
        answers: arguments.run.limit,
        nodes: arguments.nodes,
        answer: arguments.answer,
    };
    let target = arguments.run.target(server).await?;
    let plan = Plan {
        command,
        purpose: Purpose::Picture {
            show: arguments.show.unwrap_or(!server.settings.events),
        },
        subject: target.question.text.clone(),
        offset: target.offset,
        task: Task::Picture {
            question: target.question,
            wish,
            time: server.settings.timeout,
        },
        token,
    };
    launch::query(server, &target.snapshot, plan, target.session).await
}

/// In the browser, or else as text in the editor, or else in a message.
pub async fn show(server: Arc<Server>, run_id: RunId, page: String, text: String) {
    let note = match save(&server, run_id, &page, &text) {
        Ok([page, text]) => {
            if open(&server, &page, true).await || open(&server, &text, false).await {
                return;
            }
            format!("The whole picture is in {}", page.display())
        }
        Err(error) => format!("The picture could not be saved: {error}"),
    };
    let message = format!("{}\n{note}", summary::excerpt(&text));
    server.client.show_message(MessageType::INFO, message).await;
}

pub fn page(drawing: &Drawing) -> String {
    let query = drawing.picture["query"].as_str().unwrap_or_default();
    picture::page(query, &drawing.picture.to_string())
}

/// Into a folder that goes when the server ends.
fn save(server: &Server, run_id: RunId, page: &str, text: &str) -> io::Result<[PathBuf; 2]> {
    let stem = {
        let slot = &mut server.state().runs.picture_folder;
        let folder = match slot {
            Some(folder) => folder,
            None => slot.insert(tempfile::Builder::new().prefix("resolvent-").tempdir()?),
        };
        folder.path().join(format!("picture-{run_id}"))
    };
    let files = ["html", "txt"].map(|extension| stem.with_extension(extension));
    fs::write(&files[0], page)?;
    fs::write(&files[1], text)?;
    Ok(files)
}

async fn open(server: &Server, file: &Path, is_external: bool) -> bool {
    let Some(uri) = uri_of(file).filter(|_| server.abilities.show_documents) else {
        return false;
    };
    let params = ShowDocumentParams {
        uri,
        external: Some(is_external),
        take_focus: Some(true),
        selection: None,
    };
    server.client.show_document(params).await == Ok(true)
}
