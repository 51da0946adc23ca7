//! Reading a source file whole, within a bound on its size.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// The size of a source file is bounded, because its analysis takes about ten times as much memory.
const MAX_SOURCE_BYTES: u64 = 128 << 20;

/// Reads only a regular file: a pipe or a device could block or never end.
pub fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    check_size(metadata.len())?;
    fs::read(path)
}

/// Reads a stream, such as standard input, to its end.
pub fn read_piped(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64).map(|()| bytes)
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    let reason = format!(
        "it is larger than {} MiB, the most that can be analysed",
        MAX_SOURCE_BYTES >> 20
    );
    Err(io::Error::new(ErrorKind::FileTooLarge, reason))
}
