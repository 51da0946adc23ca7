//! Giving a source file new text, so that nothing else about it changes and nothing can be lost.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use resolvent_core::rules::folder_of;
use resolvent_grammar::encode_source_like;
use tempfile::NamedTempFile;

use crate::paths::normalize;

/// Analysis takes about ten times the room of a text.
const MAX_SOURCE_BYTES: u64 = 128 << 20;

/// Held while there is a file that is only half written.
static WRITING: Mutex<()> = Mutex::new(());

/// Reads only a regular file: a pipe or a device could block or never end.
pub fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    check_size(metadata.len())?;
    fs::read(path)
}

pub fn read_piped(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64).map(|()| bytes)
}

pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    let reason = format!(
        "it is larger than {} MiB, the most that can be analysed",
        MAX_SOURCE_BYTES >> 20
    );
    Err(io::Error::new(ErrorKind::FileTooLarge, reason))
}

/// While this is held no file is being replaced, so the process can end without leaving litter.
pub fn between_writes() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `text` with the encoding and byte order mark of `original`.
pub fn encode_like(original: &[u8], text: &str) -> io::Result<Vec<u8>> {
    encode_source_like(original, text)
        .ok_or_else(|| io::Error::other("its encoding lacks some of the characters"))
}

/// Gives new contents to a file that still holds `old`. Its links, owner, permissions and extended
/// attributes stay, and a failure leaves it whole.
///
/// A new file takes its place in one step if that can be just like it. Otherwise the file itself is
/// overwritten, while a copy of `old` lies beside it.
pub fn replace_file(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let path = normalize(path);
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let file = File::options().write(true).open(&path)?;
    let _turn = between_writes();
    let spare = NamedTempFile::new_in(folder_of(&path))?;
    let can_stand_in = make_alike(spare.as_file(), &file)?;
    overwrite(spare.as_file(), if can_stand_in { new } else { old })?;
    if fs::read(&path)? != old {
        return Err(io::Error::other("it was changed in the meantime"));
    }
    if can_stand_in {
        drop(file);
        spare.persist(&path)?;
        return Ok(());
    }
    let Err(error) = overwrite(&file, new) else {
        return Ok(());
    };
    if overwrite(&file, old).is_ok() {
        return Err(error);
    }
    let (_, copy) = spare.keep()?;
    let reason = format!("{error}; its old text is in {}", copy.display());
    Err(io::Error::new(error.kind(), reason))
}

/// The file is cut only afterwards, so the room for its old contents is never given up.
fn overwrite(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Gives `new` the owner and permissions of `old`, and tells whether it could then pass for it.
#[cfg(unix)]
fn make_alike(new: &File, old: &File) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let metadata = old.metadata()?;
    let is_alike = metadata.nlink() == 1
        && !has_extended_attributes(old)
        && fchown(new, Some(metadata.uid()), Some(metadata.gid())).is_ok();
    if is_alike {
        new.set_permissions(metadata.permissions())?;
    }
    Ok(is_alike)
}

/// Links and access lists cannot be told here.
#[cfg(not(unix))]
fn make_alike(_new: &File, _old: &File) -> io::Result<bool> {
    Ok(false)
}

/// An access control list is one.
#[cfg(unix)]
fn has_extended_attributes(file: &File) -> bool {
    cfg_select! {
        any(target_os = "linux", target_vendor = "apple") => {
            rustix::fs::flistxattr_query(file).is_ok_and(|length| length > 0)
        }
        _ => false,
    }
}
