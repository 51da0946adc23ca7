//! From the bytes of a source file to text.

use std::fmt;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text of a source file, without its byte order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The text.
    pub text: String,
    /// The file is not valid UTF-8 and was taken for Latin-1, which deserves a warning.
    pub latin1: bool,
}

/// Why a file is not text that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecodeError {
    /// It looks like UTF-16, but has no byte order mark.
    Utf16WithoutMark,
    /// It is not in the named encoding, although its byte order mark says so.
    Malformed(&'static str),
    /// It holds more zero bytes than any text does.
    Binary,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Utf16WithoutMark => formatter.write_str(
                "the file looks like UTF-16 without a byte order mark; save it as UTF-8",
            ),
            Self::Malformed(name) => write!(
                formatter,
                "the file has the byte order mark of {name}, but is not valid {name}"
            ),
            Self::Binary => formatter.write_str("this is a binary file, not Prolog text"),
        }
    }
}

impl std::error::Error for DecodeError {}

/// Decodes UTF-8 with or without a byte order mark, UTF-16 with one, or else Latin-1.
pub fn decode_source(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    let (text, latin1) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
            (text.ok_or(DecodeError::Malformed(encoding.name()))?, false)
        }
        None => match UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
            Some(text) => (text, false),
            // Files said to be Latin-1 mostly come from Windows, whose superset adds curly quotes.
            None => (WINDOWS_1252.decode_without_bom_handling(bytes).0, true),
        },
    };
    // Real programs have the odd zero byte in a comment or in quotes.
    if text.matches('\0').count() * 1000 <= text.len() {
        Ok(Decoded {
            text: text.into_owned(),
            latin1,
        })
    } else if looks_like_utf16(bytes) {
        Err(DecodeError::Utf16WithoutMark)
    } else {
        Err(DecodeError::Binary)
    }
}

/// Source is mostly ASCII, which UTF-16 pairs with a zero byte, always on the same side.
fn looks_like_utf16(bytes: &[u8]) -> bool {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    [0, 1].into_iter().any(|zero| {
        let ascii = bytes
            .chunks_exact(2)
            .filter(|pair| pair[zero] == 0 && is_text(pair[1 - zero]));
        ascii.count() * 4 > bytes.len()
    })
}
