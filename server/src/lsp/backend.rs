//! The handlers of the LSP methods. They finish in any order, so each takes its snapshot or applies
//! its edit before its first `await`.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use ropey::Rope;
use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::capabilities::{ClientFeatures, server_capabilities};
use super::documents::Snapshot;
use super::editing::RequestContext;
use super::positions::Text;
use super::raw_capabilities::RawCapabilities;
use super::runs::sessions::EndCause;
use super::runs::{Phase, Run, inline_answers, notifications};
use super::server::{Server, analyse, in_background, is_analysed};
use super::settings::Settings;
use super::{
    commands, diagnostics, disk, editing, fixes, formatting, hover, lenses, ranges,
    semantic_tokens, uris,
};
use crate::paths::normalize;

pub struct Backend {
    client: Client,
    binary: PathBuf,
    server: OnceLock<Arc<Server>>,
}

impl Backend {
    pub fn new(client: Client, binary: PathBuf) -> Self {
        Self {
            client,
            binary,
            server: OnceLock::new(),
        }
    }

    fn server(&self) -> &Arc<Server> {
        self.server
            .get()
            .expect("tower-lsp passes nothing on before `initialize`")
    }

    pub async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        let is_target = |run: &&mut Run| matches!(&run.phase, Phase::Running(control) if control.token == params.token);
        self.server()
            .state()
            .runs
            .iter_mut()
            .filter(is_target)
            .for_each(Run::stop);
    }

    /// Runs `work` on the analysis of an open document.
    async fn with_document<T: Send + 'static>(
        &self,
        document: &TextDocumentIdentifier,
        work: impl FnOnce(&Server, &Snapshot) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let server = Arc::clone(self.server());
        let Some(snapshot) = server.snapshot(&document.uri).filter(is_analysed) else {
            return Ok(None);
        };
        Ok(Some(
            analyse(snapshot, move |snapshot| work(&server, snapshot))
                .await?
                .1,
        ))
    }

    /// Runs `work` at a position in a document, which need not be open.
    async fn with_position<T: Send + 'static>(
        &self,
        uri: &Url,
        position: Position,
        work: impl FnOnce(&RequestContext<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let server = Arc::clone(self.server());
        let Some(snapshot) = server.snapshot_or_saved(uri).filter(is_analysed) else {
            return Ok(None);
        };
        let answer = move |it: &Snapshot| work(&RequestContext::new(&server, it, position));
        Ok(analyse(snapshot, answer).await?.1)
    }

    async fn with_position_params<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        work: impl FnOnce(&RequestContext<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.with_position(&at.text_document.uri, at.position, work)
            .await
    }

    fn changed_on_disk<'a>(&self, uris: impl IntoIterator<Item = &'a Url>) {
        self.server().change(|state| {
            for path in uris.into_iter().filter_map(path_of) {
                state.documents.store.note_change(&path);
            }
            state.documents.invalidate_analyses();
        });
    }
}

fn path_of(uri: &Url) -> Option<PathBuf> {
    uris::path_of(uri).map(|path| normalize(&path))
}

fn paths_of(folders: &[WorkspaceFolder]) -> Vec<PathBuf> {
    folders
        .iter()
        .filter_map(|it| uris::path_of(&it.uri))
        .collect()
}

/// The workspace folders: `workspaceFolders`, or else the older `rootUri`, or else `rootPath`.
fn folders(params: &InitializeParams) -> Vec<PathBuf> {
    #[expect(deprecated, reason = "old clients have no other")]
    let oldest = params.root_path.as_deref().filter(|it| !it.is_empty());
    match (params.workspace_folders.as_deref(), &params.root_uri) {
        (Some(folders @ [_, ..]), _) => paths_of(folders),
        (_, Some(uri)) => Vec::from_iter(uris::path_of(uri)),
        _ => Vec::from_iter(oldest.map(PathBuf::from)),
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let folders = folders(&params);
        let settings = Settings::new(&params.initialization_options.unwrap_or_default());
        let features = ClientFeatures::new(&RawCapabilities::new(params.capabilities));
        let server = self.server.get_or_init(|| {
            Server::new(self.client.clone(), self.binary.clone(), settings, features)
        });
        server.state().set_folders(folders);
        tokio::spawn(notifications::notify_loop(Arc::clone(server)));
        tokio::spawn(disk::poll_loop(Arc::clone(server)));
        tokio::spawn(diagnostics::publish_loop(Arc::clone(server)));
        tokio::spawn(inline_answers::refresh_loop(Arc::clone(server)));
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        Ok(InitializeResult {
            capabilities: server_capabilities(&server.features),
            server_info: Some(ServerInfo {
                name: "resolvent".to_owned(),
                version,
            }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        let server = self.server();
        if server.features.watch_files {
            let registration = Registration {
                id: "prolog-files".to_owned(),
                method: "workspace/didChangeWatchedFiles".to_owned(),
                register_options: Some(
                    json!({ "watchers": [{ "globPattern": "**/*.{pl,pro,prolog,plt}" }, { "globPattern": "**/resolvent.toml" }] }),
                ),
            };
            let client = self.client.clone();
            tokio::spawn(async move { client.register_capability(vec![registration]).await });
        }
        for name in &server.settings.rejected {
            let text = format!(
                "The setting `{name}` has a value that cannot be used, so its default holds."
            );
            self.client.show_message(MessageType::WARNING, text).await;
        }
    }

    async fn shutdown(&self) -> Result<()> {
        let runs = &mut self.server().state().runs;
        runs.iter_mut().for_each(Run::stop);
        runs.sessions = Default::default();
        runs.picture_folder = None;
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem {
            uri, version, text, ..
        } = params.text_document;
        let text = Text {
            rope: Rope::from_str(&text),
            unit: self.server().features.unit,
        };
        self.server().change(|state| {
            state
                .documents
                .open(uri, version, text, &state.default_folder())
        });
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        self.server().change(|state| {
            state.documents.edit(&uri, version, &params.content_changes);
            inline_answers::note_edit(state, &uri);
        });
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.changed_on_disk([&params.text_document.uri]);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.server().change(|state| {
            // The runs of a closed document are stopped, since their Stop lenses are gone.
            if let Some(document) = state.documents.close(&params.text_document.uri) {
                state
                    .runs
                    .iter_mut()
                    .filter(|run| run.file == document.path)
                    .for_each(Run::stop);
            }
        });
        self.server().run_updates.notify_one();
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.changed_on_disk(params.changes.iter().map(|change| &change.uri));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let WorkspaceFoldersChangeEvent { added, removed } = params.event;
        let removed: Vec<_> = paths_of(&removed).iter().map(|it| normalize(it)).collect();
        self.server().change(|state| {
            let mut folders = state.folders.clone();
            folders.retain(|folder| !removed.contains(&normalize(folder)));
            folders.extend(paths_of(&added));
            state.set_folders(folders);
            // Sessions must end, because each keeps the sandbox roots that it began with.
            state.runs.sessions.end_for_file(None, EndCause::Workspace);
        });
        self.server().run_updates.notify_one();
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams {
            text_document,
            position,
        } = params.text_document_position_params;
        let Some(snapshot) = self
            .server()
            .snapshot(&text_document.uri)
            .filter(is_analysed)
        else {
            return Ok(None);
        };
        hover::hover(self.server(), snapshot, position).await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.with_position_params(params.text_document_position_params, editing::definition)
            .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let all = params.context.include_declaration;
        self.with_position_params(params.text_document_position, move |it| {
            editing::references(it, all)
        })
        .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.with_position_params(params.text_document_position_params, editing::highlights)
            .await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.with_position(
            &params.text_document.uri,
            Position::default(),
            editing::links,
        )
        .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.with_position(
            &params.text_document.uri,
            Position::default(),
            editing::document_symbols,
        )
        .await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        let server = Arc::clone(self.server());
        let sources = server.sources();
        let search = move || Some(editing::workspace_symbols(&server, &sources, &params.query));
        in_background(search).await
    }

    async fn prepare_call_hierarchy(
        &self,
        params: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        self.with_position_params(
            params.text_document_position_params,
            editing::prepare_hierarchy,
        )
        .await
    }

    async fn incoming_calls(
        &self,
        params: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        let item = params.item;
        self.with_position(
            &item.uri,
            item.selection_range.start,
            editing::incoming_calls,
        )
        .await
    }

    async fn outgoing_calls(
        &self,
        params: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        let item = params.item;
        self.with_position(
            &item.uri,
            item.selection_range.start,
            editing::outgoing_calls,
        )
        .await
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        let answer =
            self.with_position_params(params, |it| editing::prepare_rename(it).transpose());
        answer.await?.transpose()
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let rename = move |it: &RequestContext<'_>| Some(editing::rename(it, &params.new_name));
        self.with_position_params(params.text_document_position, rename)
            .await?
            .transpose()
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.with_position_params(params.text_document_position, editing::completion)
            .await
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.with_position_params(
            params.text_document_position_params,
            editing::signature_help,
        )
        .await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.with_document(&params.text_document, lenses::lenses)
            .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let only = params.context.only.unwrap_or(vec![CodeActionKind::EMPTY]);
        // The actions that run a query have no kind, so a client that asks for certain kinds gets
        // none of them.
        let wants_all = only.contains(&CodeActionKind::EMPTY);
        if !wants_all && !only.contains(&CodeActionKind::QUICKFIX) {
            return Ok(None);
        }
        self.with_document(&params.text_document, move |server, it| {
            let mut actions = fixes::actions(&server.features, it, params.range);
            if wants_all {
                actions.extend(lenses::actions(server, it, params.range));
            }
            actions
        })
        .await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.with_document(&params.text_document, |_, it| formatting::edits(it, None))
            .await
    }

    async fn range_formatting(
        &self,
        params: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.with_document(&params.text_document, move |_, it| {
            formatting::edits(it, Some(params.range))
        })
        .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.with_document(&params.text_document, |_, it| ranges::folds(it))
            .await
    }

    async fn selection_range(
        &self,
        params: SelectionRangeParams,
    ) -> Result<Option<Vec<SelectionRange>>> {
        self.with_document(&params.text_document, move |_, it| {
            ranges::selections(it, &params.positions)
        })
        .await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.with_document(&params.text_document, |server, it| {
            semantic_tokens::tokens(server, it, None).into()
        })
        .await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.with_document(&params.text_document, move |server, it| {
            semantic_tokens::tokens(server, it, Some(params.range)).into()
        })
        .await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        inline_answers::await_trial(self.server()).await;
        self.with_document(&params.text_document, move |server, it| {
            lenses::hints(server, it, params.range)
        })
        .await
    }

    async fn execute_command(
        &self,
        params: ExecuteCommandParams,
    ) -> Result<Option<serde_json::Value>> {
        commands::execute(self.server(), params).await
    }
}
