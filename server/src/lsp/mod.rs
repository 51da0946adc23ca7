//! The language server. Protocol types, tower-lsp and tokio stay inside this module.

mod backend;
mod batch;
mod child;
mod claims;
mod commands;
mod diagnostics;
mod disk;
mod documents;
mod editing;
mod edits;
mod extensions;
mod fixes;
mod formatting;
mod frames;
mod hover;
mod incoming;
mod lenses;
mod markup;
mod names;
mod outcome;
mod parent;
mod positions;
mod progress;
mod ranges;
mod runs;
mod semantic_tokens;
mod server;
mod settings;
mod spellings;
mod summary;
mod transport;
mod uris;

use std::io;

use tower_lsp::LspService;

use backend::Backend;

/// Serves on standard input and output, and tells whether the client ended it in good order.
pub fn serve() -> io::Result<bool> {
    // Asked now, because the answer is spoilt once an upgrade has replaced the file.
    let binary = std::env::current_exe()?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let (service, socket) = LspService::build(|client| Backend::new(client, binary))
        .custom_method("window/workDoneProgress/cancel", Backend::cancel_progress)
        .finish();
    let is_orderly = runtime.block_on(transport::serve(service, socket));
    runtime.shutdown_background();
    Ok(is_orderly)
}
