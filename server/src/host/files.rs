//! Opening, locking and describing the files on disk.

use std::fs;
use std::io::{self, IsTerminal};
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::path::Path;
use std::time::{Duration, SystemTime};

use resolvent_core::{FileMode, Lock, Metadata, OpenOptions};

use crate::status;
#[cfg(windows)]
use crate::windows::files::{lock, open_attributes, symlink};

pub(super) fn open(path: &Path, options: OpenOptions) -> io::Result<fs::File> {
    let file = match options.mode {
        FileMode::Read => fs::File::open(path),
        _ => open_to_write(path, options),
    };
    // Windows says only that access is denied.
    let file = file.map_err(|cause| match cfg!(windows) && path.is_dir() {
        true => io::ErrorKind::IsADirectory.into(),
        false => cause,
    })?;
    // A device of Windows, such as the console, has no metadata.
    let file_type = file.metadata().map(|it| it.file_type()).ok();
    let is_regular = file_type.is_some_and(|it| it.is_file());
    if file_type.is_some_and(|it| it.is_dir()) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if let Some(kind) = options.lock {
        lock(&file, kind, options.waits)?;
        // The contents belong to whoever holds the lock, so opening could not truncate them.
        if options.mode == FileMode::Write && is_regular {
            file.set_len(0)?;
        }
    }
    // The status line would get in the way of a program that opens the terminal for itself.
    if (cfg!(windows) || !is_regular) && file.is_terminal() {
        status::stop();
    }
    Ok(file)
}

fn open_to_write(path: &Path, options: OpenOptions) -> io::Result<fs::File> {
    let mut request = fs::OpenOptions::new();
    // A shared lock needs the right to read. On Windows so does any lock, if the file is only appended to.
    request
        .create(true)
        .write(true)
        .read(
            options
                .lock
                .is_some_and(|it| it == Lock::Shared || cfg!(windows)),
        )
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
        // On a folder, the read-only attribute only tells Explorer that it has an icon of its own.
        _ => (modified, if metadata.permissions().readonly() && !metadata.is_dir() { 0o555 } else { 0o777 }),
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
    symlink(target, link)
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
    open_attributes(path)?.set_times(times)
}

#[cfg(unix)]
fn open_attributes(path: &Path) -> io::Result<fs::File> {
    fs::File::open(path)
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
