//! Ruling out texts and places by their bytes, which takes a fraction of the time that the matcher does.

use fancy_regex::RegexOptionsBuilder;

use super::dialect::Options;

pub(super) struct Prefilter {
    /// The bytes that every text with a match has.
    required: Vec<u8>,
    /// For each byte, whether a match can start with it. Without this, one may start anywhere.
    starts: Option<Box<[bool; 256]>>,
}

impl Prefilter {
    /// The prefilter for a pattern in the dialect of the matcher.
    pub(super) fn of(pattern: &str, options: Options) -> Prefilter {
        let builder = RegexOptionsBuilder::new();
        let required = builder.required_bytes(pattern);
        // With any of these, it matters where the search begins.
        let may_skip = !options.is_anchored && !pattern.contains(r"\G") && !pattern.contains(r"\K");
        let starts = may_skip
            .then(|| builder.start_bytes(pattern).ok()?)
            .flatten();
        Prefilter {
            required: required.map_or(Vec::new(), |bytes| bytes.iter().collect()),
            starts: starts.map(|bytes| {
                let mut table = Box::new([false; 256]);
                bytes
                    .iter()
                    .for_each(|byte| table[usize::from(byte)] = true);
                table
            }),
        }
    }

    /// Whether the text could have a match.
    pub(super) fn allows(&self, text: &str) -> bool {
        let is_there = |&byte: &u8| memchr::memchr(byte, text.as_bytes()).is_some();
        self.required.iter().all(is_there)
    }

    /// The first byte offset from `from` on at which a match could start.
    pub(super) fn first_start(&self, text: &str, from: usize) -> Option<usize> {
        let Some(starts) = &self.starts else {
            return Some(from);
        };
        let skipped = text[from..]
            .bytes()
            .position(|byte| starts[usize::from(byte)])?;
        Some(text.floor_char_boundary(from + skipped))
    }
}
