//! Notices that the editor has died while some other process holds the server's input open.

use std::future::pending;
use std::time::Duration;

const PAUSE: Duration = Duration::from_secs(1);

/// `named` is the `processId` of `initialize`. Unless that is the server's own parent, it may be a
/// number from another machine or container, and tells nothing.
pub async fn has_died(named: Option<u64>) {
    if named.is_none() || named != parent() {
        return pending().await;
    }
    while parent() == named {
        tokio::time::sleep(PAUSE).await;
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
