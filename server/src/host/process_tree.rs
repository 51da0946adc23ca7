//! Ends a child process together with its descendants, where they have no process group of their own.

use std::process::Child;

/// Sends SIGTERM to `root` and its descendants, which lets them remove their locks and restore the
/// terminal. `root` must not have been waited for, or its id may belong to another process.
#[cfg(unix)]
pub(super) fn terminate(root: &Child) {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, Signal, System};

    let Ok(mut system) = System::new() else {
        return;
    };
    let parents_only = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, parents_only);
    let mut others: Vec<_> = system.processes().values().collect();
    let mut pending = Vec::from_iter(system.process(Pid::from_u32(root.id())));
    // A parent goes before its children, or a script would go on to its next command.
    while let Some(process) = pending.pop() {
        process.kill_with(Signal::Term);
        pending.extend(others.extract_if(.., |it| it.parent() == Some(process.pid())));
    }
}

/// Kills `root` and its descendants.
#[cfg(windows)]
pub(super) fn terminate(root: &Child) {
    let _ = std::process::Command::new("taskkill")
        .args(["/T", "/F", "/PID", &root.id().to_string()])
        .output();
}
