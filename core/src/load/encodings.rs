//! The encoding that a source file is read in. `resolvent_grammar::decode_source` has the rules.

use std::path::Path;

use resolvent_grammar::{Decoded, Encoding, declared_encodings, decode_source_as};

use super::files::locate;
use crate::exception::{Outcome, permission_error};
use crate::subsystems::Machine;
use crate::term::Cell;

/// The text of a source file. `name` is for errors.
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

/// For the option of `load_files/2`. The file keeps the encoding when it is loaded again.
pub(super) fn name_encoding(m: &mut Machine, [spec, name]: [Cell; 2]) -> Outcome {
    let (encoding, library) = (m.encoding(name)?, m.library_name(spec));
    // Loading has the error for a file that is not there.
    if let Ok((_, identity)) = locate(m, spec, library) {
        m.subsystems.loader.encodings.insert(identity, encoding);
    }
    Ok(true)
}

/// Decoding has obeyed the directive before it runs, which it can only if that is written out.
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
