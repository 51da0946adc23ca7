//! Notices that the editor has died while some other process holds the server's input open.

use std::future::pending;
use std::time::Duration;

const PAUSE: Duration = Duration::from_secs(1);

/// Completes when the editor has died. `named` is the `processId` of `initialize`. Unless that is
/// the server's own parent, it may come from another machine or container, and the future never
/// completes.
pub fn has_died(named: Option<u64>) -> impl Future<Output = ()> {
    // The parent is read now, because the editor may be gone by the first poll.
    let is_parent = named.is_some() && named == parent();
    async move {
        if !is_parent {
            return pending().await;
        }
        while parent() == named {
            tokio::time::sleep(PAUSE).await;
        }
    }
}

#[cfg(unix)]
fn parent() -> Option<u64> {
    Some(std::os::unix::process::parent_id().into())
}

#[cfg(not(unix))]
fn parent() -> Option<u64> {
    None
}
