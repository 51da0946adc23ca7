//! Finding the clauses of an embedded library without parsing them.
//!
//! A run calls few of a library's predicates, and parsing the others would be most of its start-up.
//! This relies on the layout of our own source, in which a clause begins a line and its further lines
//! are indented. A test holds every library to that.

/// A clause of which only the predicate is known.
pub(super) struct Skimmed<'a> {
    pub(super) name: &'a str,
    pub(super) arity: usize,
    /// The offset after the clause's last line.
    pub(super) end: usize,
}

/// The next clause after `offset`, unless it is a directive or has a head that takes a parser to
/// understand.
pub(super) fn skim(text: &str, offset: usize) -> Option<Skimmed<'_>> {
    let bytes = text.as_bytes();
    let next_line = |at: usize| memchr::memchr(b'\n', &bytes[at..]).map(|it| at + it + 1);
    let mut start = offset;
    while matches!(bytes.get(start)?, b'%' | b'\n') {
        start = next_line(start)?;
    }
    let (name, rest) = name(&text[start..])?;
    let (arity, rest) = arguments(rest)?;
    let arity = match rest.trim_ascii_start().as_bytes() {
        [b':', b'-', ..] | [b'.', b'\n', ..] => arity,
        [b'-', b'-', b'>', ..] => arity + 2,
        _ => return None,
    };
    let mut end = next_line(text.len() - rest.len())?;
    while bytes.get(end) == Some(&b' ') {
        end = next_line(end)?;
    }
    (text[..end].ends_with(".\n")).then_some(Skimmed { name, arity, end })
}

/// The name at the start of a text, and what follows it.
fn name(text: &str) -> Option<(&str, &str)> {
    if let Some(quoted) = text.strip_prefix('\'') {
        return quoted.split_once('\'').filter(|it| !it.0.contains('\\'));
    }
    let length = (text.bytes()).position(|it| !it.is_ascii_alphanumeric() && it != b'_')?;
    (text.as_bytes()[0].is_ascii_lowercase()).then(|| text.split_at(length))
}

/// The number of arguments at the start of a text, and what follows them.
fn arguments(text: &str) -> Option<(usize, &str)> {
    if !text.starts_with('(') {
        return Some((0, text));
    }
    let (mut count, mut depth) = (1, 0);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' if depth == 1 => return Some((count, &text[at + 1..])),
            b')' | b']' | b'}' => depth -= 1,
            b',' if depth == 1 => count += 1,
            b'\'' | b'"' | b'`' | b'%' => break,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::catalogue::LIBRARIES;
    use crate::program::Kind;
    use crate::{MemoryHost, Settings};

    #[test]
    fn the_skimmed_clauses_of_every_library_belong_to_their_predicate() {
        let mut m = crate::subsystems::boot(Box::new(MemoryHost::new()), Settings::default());
        for library in LIBRARIES {
            m.load_library(library);
        }
        let unread = m.program.ids().filter(|&id| m.program[id].unread.is_some());
        let unread: Vec<_> = unread.collect();
        assert!(unread.len() > 1000);
        for id in unread {
            let name = m.indicator_text(m.program[id].functor);
            let properties = &m.program[id].properties;
            assert!(
                properties.kind == Kind::Static && !properties.multifile,
                "{name}"
            );
            // This panics on a clause of another predicate.
            m.read_skimmed(id);
            assert!(m.program[id].clauses.len() > 0, "{name}");
        }
    }
}
