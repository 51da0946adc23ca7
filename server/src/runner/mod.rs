//! Runs programs on the engine and turns what happens into events.

pub mod event;
mod files;
mod host;
mod outbox;
mod session;
mod strategy;
mod watchdog;

pub use files::{Files, Refusals};
pub use host::Client;
pub use outbox::{Outbox, Reporter, Wait};
pub use session::Session;
pub use strategy::Strategy;
pub use watchdog::Watchdog;

/// How many answers a query gives unless the user says otherwise.
pub const DEFAULT_LIMIT: usize = 10;

/// Reads a memory limit such as `500M` as bytes.
pub fn parse_memory(text: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .ok();
    bytes
        .and_then(|bytes| usize::try_from(bytes).ok())
        .filter(|&bytes| bytes >= 1 << 20)
        .ok_or_else(|| "expected a size of at least 1M, such as 500M or 2G".to_owned())
}
