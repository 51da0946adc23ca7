//! Opening, locking and describing the files on disk.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::SystemTime;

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
    let modified = metadata.modified()?.duration_since(SystemTime::UNIX_EPOCH);
    Ok(Metadata {
        is_folder: metadata.is_dir(),
        size: metadata.len(),
        modified: modified.unwrap_or_default(),
        is_read_only: metadata.permissions().readonly(),
        is_executable: cfg_select! {
            unix => std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 != 0,
            _ => true,
        },
    })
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
