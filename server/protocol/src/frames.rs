//! The base protocol: JSON bodies behind `Content-Length` headers. A bad frame costs only itself.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

const LENGTH_HEADER: &str = "content-length:";
/// A longer `Content-Length` is taken for an error, since waiting for that body would swallow every
/// later message.
const MAX_BODY_BYTES: u64 = 512 << 20;

/// The next body, or `None` at the end of the input. A body that is too long counts as empty.
pub fn read(input: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // The rest of a body that was longer than announced may stand before the header.
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse::<u64>().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            if length > MAX_BODY_BYTES {
                return Ok(Some(body));
            }
            let received = input.take(length).read_to_end(&mut body)?;
            return Ok((received as u64 == length).then_some(body));
        }
    }
}

pub fn write(output: &mut dyn Write, message: Value) -> io::Result<()> {
    let body = serde_json::to_string(&message)?;
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

pub fn parse(body: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_slice(body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(body))))
}

/// Replaces each unpaired surrogate, which an editor may hold but a Rust string cannot. U+FFFD has
/// the same width, so later positions stay right.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut repaired = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        let (before, escape) = rest.split_at(backslash);
        let (length, replacement) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, None),
            (Some(0xD800..=0xDFFF), _) => (6, Some("\\uFFFD")),
            _ => (if escape.starts_with("\\\\") { 2 } else { 1 }, None),
        };
        repaired.push_str(before);
        repaired.push_str(replacement.unwrap_or(&escape[..length]));
        rest = &escape[length..];
    }
    repaired + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        let value = parse(br#""\ud83d \ud83d\ude42 \\ud83d \ude42""#).unwrap();
        assert_eq!(value, "\u{FFFD} 🙂 \\ud83d \u{FFFD}");
    }

    #[test]
    fn reading_finds_the_next_header_after_rubbish() {
        let mut input =
            &b"junk\r\n\r\nContent-Length: 1\r\n\r\n{}Content-Length: 2\r\nA: b\r\n\r\n[]"[..];
        assert_eq!(read(&mut input).unwrap().unwrap(), b"{");
        assert_eq!(read(&mut input).unwrap().unwrap(), b"[]");
        assert_eq!(read(&mut input).unwrap(), None);
    }

    #[test]
    fn an_absurd_length_is_not_waited_for() {
        let mut input = &b"Content-Length: 99999999999\r\n\r\n{}Content-Length: 2\r\n\r\n[]"[..];
        assert_eq!(read(&mut input).unwrap().unwrap(), b"");
        assert_eq!(read(&mut input).unwrap().unwrap(), b"[]");
    }
}
