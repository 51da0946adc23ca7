//! Giving a source file new text, so that nothing else about it changes and nothing can be lost.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use tempfile::NamedTempFile;

use crate::paths::{folder_of, normalize};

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
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unzip();
    let mut bytes = original[..mark.unwrap_or(0)].to_vec();
    if encoding == Some(UTF_16LE) {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == Some(UTF_16BE) {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else if str::from_utf8(original).is_err() {
        bytes.extend_from_slice(&WINDOWS_1252.encode(text).0);
    } else {
        bytes.extend_from_slice(text.as_bytes());
    }
    bytes
}

/// Replaces a file that still holds `original` in one step: a failure leaves it whole. A symbolic
/// link stays one, and its target is replaced.
pub fn replace_file(path: &Path, original: &[u8], text: &str) -> io::Result<()> {
    let path = normalize(path);
    let metadata = path.metadata()?;
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let _turn = between_writes();
    let new = NamedTempFile::new_in(folder_of(&path))?;
    new.as_file().write_all(&encode_like(original, text))?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away, so each is kept as far as that is allowed.
        let _ = fchown(new.as_file(), None, Some(metadata.gid()));
        let _ = fchown(new.as_file(), Some(metadata.uid()), None);
    }
    new.as_file().set_permissions(metadata.permissions())?;
    new.as_file().sync_all()?;
    if fs::read(&path)? != original {
        return Err(io::Error::other("it was changed in the meantime"));
    }
    new.persist(&path)?;
    Ok(())
}
