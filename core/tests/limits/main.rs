//! What no program may do to the engine.

mod memory;
mod terms;

use resolvent_core::{Engine, MemoryHost, Settings};

/// Runs `work` on an engine that must report no message. The engine's host has the files `terms.pl`
/// and `comment`, which holds one long comment.
fn with_engine<T>(adjust: impl FnOnce(&mut Settings), work: impl FnOnce(&mut Engine) -> T) -> T {
    let host = MemoryHost::new()
        .with_file("terms.pl", include_str!("terms.pl"))
        .with_file("comment", "%".repeat(50_000));
    let mut settings = Settings::default();
    adjust(&mut settings);
    let result = work(&mut Engine::new(Box::new(host.clone()), settings));
    assert_eq!(host.take_messages(), []);
    result
}
