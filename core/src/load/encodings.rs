//! The encoding that a source file is read in. `resolvent_grammar::decode_source` has the rules.

use std::path::Path;

use resolvent_grammar::{Decoded, Encoding, declared_encodings, decode_source_as};

use super::finding::locate;
use crate::exception::{Outcome, permission_error};
use crate::subsystems::Machine;
use crate::term::Cell;

/// The text of a source file. `name` is the term by which an error names the file.
pub(super) fn decode_file(m: &mut Machine, path: &Path, name: Cell) -> Outcome<Decoded> {
    let mut bytes = m.read_file(path, name)?;
    if m.host.is_buffer(path) && Encoding::of_mark(&bytes).is_none() {
        // A byte order mark overrules what the text declares.
        bytes.splice(..0, "\u{feff}".bytes());
    }
    let identity = m.host.identify_file(path).ok();
    let named = identity.and_then(|identity| m.subsystems.loader.encodings.get(&identity).copied());
    let by_flag = Some(m.subsystems.streams.default_encoding).filter(|it| !it.is_utf8());
    Ok(decode_source_as(&bytes, named.or(by_flag)))
}

/// Obeys the option `encoding/1` of `load_files/2`. The file keeps the encoding when it is loaded again.
pub(super) fn name_encoding(m: &mut Machine, [spec, name]: [Cell; 2]) -> Outcome {
    let encoding = m.encoding(name)?;
    // If the file does not exist, loading it will raise the error.
    if let Ok((_, identity)) = locate(m, spec) {
        m.subsystems.loader.encodings.insert(identity, encoding);
    }
    Ok(true)
}

/// Checks a call of `encoding/1`. The decoder obeys that directive before any goal runs, so it works
/// only where it is written out as a directive of its own.
pub(super) fn declare(m: &mut Machine, [name]: [Cell; 1]) -> Outcome {
    let encoding = m.encoding(name)?;
    let site = m
        .subsystems
        .loader
        .current
        .filter(|_| !m.subsystems.loader.open.is_empty());
    let directive = site.map_or("", |site| m.sources.text(site));
    if declared_encodings(directive).any(|(own, _)| own == encoding) {
        return Ok(true);
    }
    Err(permission_error("change", "encoding", name)
        .because("`:- encoding(Name).` must be a directive of its own"))
}
