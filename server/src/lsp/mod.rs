//! The language server. In this crate, protocol types and tokio stay inside this module.
//!
//! It dispatches for itself. A framework would compile a service for each method of the protocol,
//! used or not, which more than doubles the time that this crate takes to build.

mod batch;
mod capabilities;
mod changes;
mod child;
mod client;
mod client_uris;
mod commands;
mod diagnostics;
mod disk;
mod dispatch;
mod documents;
mod editing;
mod edits;
mod extensions;
mod fixes;
mod hover;
mod lenses;
mod lifecycle;
mod outcome;
mod parent;
mod pending;
mod progress;
mod raw_capabilities;
mod requests;
mod runs;
mod server;
mod settings;
mod summary;
mod transport;
mod uris;

use std::io;

/// Serves on standard input and output, and tells whether the client sent `shutdown` before the
/// end.
pub fn serve() -> io::Result<bool> {
    // The path is read now, because `current_exe` goes wrong once an upgrade has replaced the file.
    let binary = std::env::current_exe()?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let is_orderly = runtime.block_on(transport::serve(binary));
    runtime.shutdown_background();
    Ok(is_orderly)
}
