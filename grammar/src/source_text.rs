//! From the bytes of a source file to its text, and back.
//!
//! A byte order mark settles the encoding of a whole file. Without one, `:- encoding(Name).` sets
//! the encoding of what follows it. Where no encoding is named the text is UTF-8, and an invalid
//! byte is read as Latin-1. So no byte changes how another part of the file reads.

use std::borrow::Cow;
use std::collections::VecDeque;

use encoding_rs::WINDOWS_1252;
use rustc_hash::FxHashMap;

use crate::encoding::{Encoding, Sequence};
use crate::{Span, TokenKind, tokens};

/// The text of a source file, without its byte order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The decoded text.
    pub text: String,
    /// Whether the file has one byte for each character, so that it cannot hold most others.
    pub latin1: bool,
    /// The place in the text of the first byte that is not valid, and the message about it.
    pub warning: Option<(Span, String)>,
}

/// A stretch of a file, with its encoding if one is named.
#[derive(Clone, Copy)]
struct Part<'b> {
    bytes: &'b [u8],
    encoding: Option<Encoding>,
}

/// Decodes a source file.
pub fn decode_source(bytes: &[u8]) -> Decoded {
    decode_source_as(bytes, None)
}

/// Like [`decode_source`], for a file that starts in `encoding` unless it has a byte order mark.
pub fn decode_source_as(bytes: &[u8], encoding: Option<Encoding>) -> Decoded {
    let parts = parts(bytes, encoding);
    let (mut text, mut first, mut count) = (String::with_capacity(bytes.len()), None, 0);
    for part in &parts {
        if let Some(valid) = part.as_str() {
            text.push_str(valid);
            continue;
        }
        for (sequence, bytes) in part.sequences() {
            if !sequence.is_valid {
                let span = Span::new(text.len(), text.len() + sequence.character.len_utf8());
                first.get_or_insert_with(|| (span, part.complaint(bytes)));
                count += 1;
            }
            text.push(sequence.character);
        }
    }
    Decoded {
        text,
        latin1: parts.last().is_some_and(Part::is_latin1),
        warning: first.map(|(span, complaint)| match count {
            1 => (span, complaint),
            _ => (span, format!("{complaint} (the first of {count} places)")),
        }),
    }
}

/// Encodes a new `text` for the file that holds `original`. Each character keeps the bytes it had.
/// `None` if the file's encoding cannot hold the text.
pub fn encode_source_like(original: &[u8], text: &str) -> Option<Vec<u8>> {
    let parts = parts(original, None);
    let last = parts.last()?;
    let (encoding, is_latin1) = (last.encoding.unwrap_or(Encoding::Utf8), last.is_latin1());
    let mut spellings = FxHashMap::<char, VecDeque<&[u8]>>::default();
    for (sequence, bytes) in parts.iter().flat_map(Part::sequences) {
        if !sequence.character.is_ascii() {
            let known = spellings.entry(sequence.character).or_default();
            known.push_back(bytes);
        }
    }
    let mut bytes = original[..Encoding::of_mark(original).map_or(0, |it| it.1)].to_vec();
    for character in text.chars() {
        if let Some(spelling) = spellings.get_mut(&character).and_then(VecDeque::pop_front) {
            bytes.extend(spelling);
        } else if is_latin1 && last.encoding.is_none() {
            bytes.extend(&*WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).0);
        } else {
            encoding.encode(character, &mut bytes);
        }
    }
    (decode_source(&bytes).text == text).then_some(bytes)
}

/// Each `:- encoding(Name).` of a text with a known name, and the offset after its period.
pub fn declared_encodings(text: &str) -> impl Iterator<Item = (Encoding, usize)> {
    let last = text.rfind("encoding(").unwrap_or(0);
    let mut tokens = tokens(text).filter(|token| token.kind != TokenKind::Comment);
    let mut clause = Vec::new();
    std::iter::from_fn(move || {
        loop {
            let token = tokens.next()?;
            if clause.is_empty() && token.span.start >= last {
                return None;
            } else if token.kind != TokenKind::Period {
                let is_short = clause.len() < 6;
                clause.extend(is_short.then(|| &text[token.span.range()]));
                continue;
            }
            let encoding = match clause[..] {
                [":-" | "?-", "encoding", "(", name, ")"] => {
                    Encoding::named(name.trim_matches('\''))
                }
                _ => None,
            };
            clause.clear();
            if let Some(encoding) = encoding {
                return Some((encoding, token.span.end));
            }
        }
    })
}

fn parts(bytes: &[u8], encoding: Option<Encoding>) -> Vec<Part<'_>> {
    if let Some((encoding, mark)) = Encoding::of_mark(bytes) {
        let (bytes, encoding) = (&bytes[mark..], Some(encoding));
        return vec![Part { bytes, encoding }];
    }
    let (mut parts, mut rest) = (Vec::new(), Part { bytes, encoding });
    while let Some((encoding, length)) = rest.next_change() {
        let (before, bytes) = rest.bytes.split_at(length);
        parts.push(Part {
            bytes: before,
            ..rest
        });
        let encoding = Some(encoding);
        rest = Part { bytes, encoding };
    }
    parts.push(rest);
    parts
}

impl<'b> Part<'b> {
    fn as_str(&self) -> Option<&'b str> {
        let is_utf8 = self.encoding.is_none_or(Encoding::is_utf8);
        is_utf8.then(|| str::from_utf8(self.bytes).ok())?
    }

    fn sequences(&self) -> impl Iterator<Item = (Sequence, &'b [u8])> + use<'b> {
        let Part {
            mut bytes,
            encoding,
        } = *self;
        std::iter::from_fn(move || {
            let mut sequence = encoding
                .unwrap_or(Encoding::Utf8)
                .decode_first(bytes, false)?;
            if !sequence.is_valid && encoding.is_none() {
                // Files said to be Latin-1 mostly come from Windows, whose superset adds curly quotes.
                let (text, _) = WINDOWS_1252.decode_without_bom_handling(&bytes[..1]);
                (sequence.character, sequence.length) = (text.chars().next()?, 1);
            }
            Some((sequence, bytes.split_off(..sequence.length)?))
        })
    }

    /// The first declaration that changes the encoding, and the byte offset from which it applies.
    fn next_change(&self) -> Option<(Encoding, usize)> {
        let decode = || self.sequences().map(|(it, _)| it.character).collect();
        let text: Cow<'_, str> = self.as_str().map_or_else(decode, Cow::from);
        let (encoding, end) = declared_encodings(&text).find(|it| Some(it.0) != self.encoding)?;
        let before = self.sequences().take(text[..end].chars().count());
        Some((encoding, before.map(|(it, _)| it.length).sum()))
    }

    fn is_latin1(&self) -> bool {
        match self.encoding {
            Some(encoding) => encoding.max_char() != char::MAX,
            None => self.as_str().is_none() && self.sequences().all(|(it, _)| it.length == 1),
        }
    }

    fn complaint(&self, bytes: &[u8]) -> String {
        match self.encoding {
            Some(encoding) => encoding.complaint(bytes),
            None => format!(
                "{}, so it is read as Latin-1; save the file as UTF-8, or start it with \
                 `:- encoding(iso_latin_1).`",
                Encoding::Utf8.complaint(bytes)
            ),
        }
    }
}
