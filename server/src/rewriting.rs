//! Giving a source file new text, so that nothing else about it changes and nothing can be lost.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use tempfile::NamedTempFile;

use crate::paths::{folder_of, normalize};

/// Reads only a regular file: a pipe or a device could block or never end.
pub fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::read(path)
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
