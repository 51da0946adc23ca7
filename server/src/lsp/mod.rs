//! The language server. Protocol types, tower-lsp and tokio stay inside this module.

mod backend;
mod batch;
mod capabilities;
mod child;
mod client_uris;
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
mod outcome;
mod parent;
mod positions;
mod progress;
mod ranges;
mod raw_capabilities;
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

/// Serves on standard input and output, and tells whether the client sent `shutdown` before the
/// end.
pub fn serve() -> io::Result<bool> {
    // The path is read now, because `current_exe` goes wrong once an upgrade has replaced the file.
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
