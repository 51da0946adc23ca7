//! The encodings that streams and source files can have, a character at a time.

/// A way to write characters as bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8.
    Utf8,
    /// The encoding of the locale, which is taken to be UTF-8.
    Text,
    /// UTF-16 with the low byte first.
    Utf16Le,
    /// UTF-16 with the high byte first.
    Utf16Be,
    /// Four bytes for each character, in the order of the processor.
    Wide,
    /// ISO 8859-1.
    Latin1,
    /// Bytes, each of which counts as the character with that code.
    Octet,
    /// The first 128 characters.
    Ascii,
}

/// SWI-Prolog's names for the encodings. The first name of each is canonical, and the rest are
/// aliases.
const NAMES: [(&str, Encoding); 14] = [
    ("utf8", Encoding::Utf8),
    ("text", Encoding::Text),
    ("utf16le", Encoding::Utf16Le),
    ("utf16be", Encoding::Utf16Be),
    ("wchar_t", Encoding::Wide),
    ("iso_latin_1", Encoding::Latin1),
    ("octet", Encoding::Octet),
    ("ascii", Encoding::Ascii),
    ("unicode_le", Encoding::Utf16Le),
    ("unicode_be", Encoding::Utf16Be),
    ("UTF-8", Encoding::Utf8),
    ("UTF-16LE", Encoding::Utf16Le),
    ("UTF-16BE", Encoding::Utf16Be),
    ("ISO-8859-1", Encoding::Latin1),
];

/// The result of decoding one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sequence {
    /// The character, or a replacement if the bytes are invalid.
    pub character: char,
    /// How many bytes were decoded, which is at least one.
    pub length: usize,
    /// Whether the bytes are a valid encoding of the character.
    pub is_valid: bool,
}

impl Encoding {
    /// The encoding that Prolog calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    /// The encoding's canonical name in Prolog.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|it| it.1 == self).map_or("", |it| it.0)
    }

    /// The encoding whose byte order mark `bytes` start with, and the length of that mark.
    pub fn of_mark(bytes: &[u8]) -> Option<(Self, usize)> {
        let (encoding, length) = encoding_rs::Encoding::for_bom(bytes)?;
        Some((Self::named(encoding.name())?, length))
    }

    /// The highest character that the encoding can represent.
    pub fn max_char(self) -> char {
        match self {
            Self::Ascii => '\x7f',
            Self::Latin1 | Self::Octet => '\u{ff}',
            _ => char::MAX,
        }
    }

    /// Whether the encoding is UTF-8, under either of its names.
    pub fn is_utf8(self) -> bool {
        matches!(self, Self::Utf8 | Self::Text)
    }

    /// Appends a character's bytes. Returns `false` if the encoding lacks the character.
    pub fn encode(self, character: char, bytes: &mut Vec<u8>) -> bool {
        let mut units = [0; 2];
        let units = character.encode_utf16(&mut units).iter();
        match self {
            _ if character > self.max_char() => return false,
            Self::Utf8 | Self::Text => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            Self::Utf16Le => bytes.extend(units.flat_map(|unit| unit.to_le_bytes())),
            Self::Utf16Be => bytes.extend(units.flat_map(|unit| unit.to_be_bytes())),
            Self::Wide => bytes.extend(u32::from(character).to_ne_bytes()),
            Self::Latin1 | Self::Octet | Self::Ascii => bytes.push(character as u8),
        }
        true
    }

    /// Decodes the first character. `None` if there are no bytes, or only the start of a character
    /// whose rest may follow.
    #[inline]
    pub fn decode_first(self, bytes: &[u8], more_may_follow: bool) -> Option<Sequence> {
        let &first = bytes.first()?;
        if self.max_char() != char::MAX || first.is_ascii() && self.is_utf8() {
            return Some(Sequence {
                character: first.into(),
                length: 1,
                is_valid: char::from(first) <= self.max_char(),
            });
        }
        let (character, length) = match self.decode_multibyte(&bytes[..bytes.len().min(4)]) {
            Some(found) => found,
            None if more_may_follow => return None,
            None => (None, bytes.len()),
        };
        Some(Sequence {
            character: character.unwrap_or(char::REPLACEMENT_CHARACTER),
            length,
            is_valid: character.is_some(),
        })
    }

    /// Decodes a whole text, a character at a time.
    pub fn decode(self, mut bytes: &[u8]) -> impl Iterator<Item = Sequence> {
        std::iter::from_fn(move || {
            let sequence = self.decode_first(bytes, false)?;
            bytes = &bytes[sequence.length..];
            Some(sequence)
        })
    }

    /// The first character if it is valid, and its length. `None` if it is cut short.
    fn decode_multibyte(self, bytes: &[u8]) -> Option<(Option<char>, usize)> {
        let unit = match self {
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
            Self::Wide => {
                return Some((char::from_u32(u32::from_ne_bytes(*bytes.first_chunk()?)), 4));
            }
            _ => {
                return match bytes.utf8_chunks().next()?.valid().chars().next() {
                    Some(character) => Some((Some(character), character.len_utf8())),
                    None => Some((None, str::from_utf8(bytes).err()?.error_len()?)),
                };
            }
        };
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        match char::decode_utf16(units).next()? {
            Ok(character) => Some((Some(character), 2 * character.len_utf16())),
            Err(half) if half.unpaired_surrogate() < 0xDC00 && bytes.len() < 4 => None,
            Err(_) => Some((None, 2)),
        }
    }

    /// The message that says that `bytes` are not valid in this encoding.
    pub fn complaint(self, bytes: &[u8]) -> String {
        let listed: Vec<_> = bytes.iter().map(|byte| format!("0x{byte:02X}")).collect();
        let (noun, verb) = match bytes {
            [_] => ("byte", "is"),
            _ => ("bytes", "are"),
        };
        let name = match self {
            Self::Utf8 | Self::Text => "UTF-8",
            Self::Utf16Le | Self::Utf16Be => "UTF-16",
            Self::Ascii => "ASCII",
            _ => self.name(),
        };
        format!("the {noun} {} {verb} not valid {name}", listed.join(" "))
    }
}
