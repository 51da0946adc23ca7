//! Opening, locking and describing the files on disk.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, SystemTime};

use resolvent_core::{FileMode, Lock, Metadata, OpenOptions};

use crate::status;

pub(super) fn open(path: &Path, options: OpenOptions) -> io::Result<fs::File> {
    let file = match options.mode {
        FileMode::Read => fs::File::open(path)?,
        _ => open_to_write(path, options)?,
    };
    if let Some(kind) = options.lock {
        lock(&file, kind, options.waits)?;
        // The contents belong to whoever holds the lock, so opening could not truncate them.
        if options.mode == FileMode::Write && file.metadata()?.is_file() {
            file.set_len(0)?;
        }
    }
    // The status line would get in the way of a program that opens the terminal for itself.
    if file.is_terminal() {
        status::stop();
    }
    Ok(file)
}

fn open_to_write(path: &Path, options: OpenOptions) -> io::Result<fs::File> {
    let mut request = fs::OpenOptions::new();
    request
        .create(true)
        .write(true)
        .read(options.lock == Some(Lock::Shared))
        .append(options.mode == FileMode::Append)
        .truncate(options.mode == FileMode::Write && options.lock.is_none());
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut request, options.permissions);
    request.open(path)
}

pub(super) fn metadata(path: &Path) -> io::Result<Metadata> {
    let metadata = path.metadata()?;
    let stamp = |time: SystemTime| {
        time.duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default()
    };
    let modified = stamp(metadata.modified()?);
    let (changed, permissions) = cfg_select! {
        unix => {{
            use std::os::unix::fs::MetadataExt;
            let changed = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
            (changed, metadata.mode() & 0o7777)
        }}
        _ => (modified, if metadata.permissions().readonly() { 0o555 } else { 0o777 }),
    };
    Ok(Metadata {
        is_folder: metadata.is_dir(),
        size: metadata.len(),
        modified,
        accessed: metadata.accessed().map_or(modified, stamp),
        changed,
        permissions,
    })
}

pub(super) fn link(target: &Path, link: &Path) -> io::Result<()> {
    cfg_select! {
        unix => std::os::unix::fs::symlink(target, link),
        _ => std::os::windows::fs::symlink_file(target, link),
    }
}

pub(super) fn set_permissions(path: &Path, bits: u32) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    cfg_select! {
        unix => std::os::unix::fs::PermissionsExt::set_mode(&mut permissions, bits),
        _ => permissions.set_readonly(bits & 0o222 == 0),
    }
    fs::set_permissions(path, permissions)
}

pub(super) fn set_times(path: &Path, accessed: Duration, modified: Duration) -> io::Result<()> {
    let time = |since| {
        SystemTime::UNIX_EPOCH
            .checked_add(since)
            .ok_or(io::ErrorKind::InvalidInput)
    };
    let times = fs::FileTimes::new()
        .set_accessed(time(accessed)?)
        .set_modified(time(modified)?);
    // Windows changes the times only of a file that is open for writing.
    fs::File::options()
        .read(true)
        .write(cfg!(windows))
        .open(path)?
        .set_times(times)
}

/// Takes a POSIX record lock, as SWI-Prolog does, so that each system respects the other's locks.
#[cfg(unix)]
fn lock(file: &fs::File, kind: Lock, waits: bool) -> io::Result<()> {
    use rustix::fs::{FlockOperation, fcntl_lock};
    let operation = match (kind, waits) {
        (Lock::Shared, true) => FlockOperation::LockShared,
        (Lock::Shared, false) => FlockOperation::NonBlockingLockShared,
        (Lock::Exclusive, true) => FlockOperation::LockExclusive,
        (Lock::Exclusive, false) => FlockOperation::NonBlockingLockExclusive,
    };
    Ok(fcntl_lock(file, operation)?)
}

#[cfg(not(unix))]
fn lock(file: &fs::File, kind: Lock, waits: bool) -> io::Result<()> {
    match (kind, waits) {
        (Lock::Shared, true) => file.lock_shared(),
        (Lock::Shared, false) => Ok(file.try_lock_shared()?),
        (Lock::Exclusive, true) => file.lock(),
        (Lock::Exclusive, false) => Ok(file.try_lock()?),
    }
}
