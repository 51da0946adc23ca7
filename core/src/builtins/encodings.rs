//! Text as bytes, with percent escapes, and in the normal forms of Unicode.

use percent_encoding::{percent_decode_str, percent_encode_byte};
use resolvent_grammar::Encoding;
use unicode_normalization::{Decompositions, Recompositions};

use super::TextKind;
use crate::exception::{Outcome, representation_error};
use crate::subsystems::Machine;
use crate::term::Cell;

builtins! {
    "$percent_encode(+Text, +Kept, -Encoded)" => percent_encode;
    "$percent_decode(+Encoded, -Text)" => percent_decode;
    "$normal_form(+Text, +Composes, +IsCompatible, -Normal)" => normal_form;
}

impl Machine {
    /// The bytes of a text, which must have no character that the encoding lacks.
    pub(super) fn encoded_text(&self, term: Cell, encoding: Encoding) -> Outcome<Vec<u8>> {
        let text = self.text(term)?;
        if encoding.is_utf8() {
            return Ok(text.into_owned().into_bytes());
        }
        let mut bytes = Vec::with_capacity(text.len());
        let is_encoded = match encoding {
            Encoding::Octet => {
                (text.chars()).all(|it| u8::try_from(it).map(|byte| bytes.push(byte)).is_ok())
            }
            _ => text.chars().all(|it| encoding.encode(it, &mut bytes)),
        };
        match is_encoded {
            true => Ok(bytes),
            false => Err(representation_error("encoding")),
        }
    }
}

/// Escapes the UTF-8 of every character but those that RFC 3986 calls unreserved and those of `kept`.
fn percent_encode(m: &mut Machine, [text, kept, result]: [Cell; 3]) -> Outcome {
    let (kept, mut encoded) = (m.text(kept)?, String::new());
    for it in m.text(text)?.chars() {
        if it.is_ascii_alphanumeric() || "-._~".contains(it) || kept.contains(it) {
            encoded.push(it);
        } else {
            encoded.extend(it.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte));
        }
    }
    m.unify_text(result, TextKind::Atom, &encoded)
}

/// Takes the escaped bytes as UTF-8 where they can be, and else as Latin-1.
fn percent_decode(m: &mut Machine, [encoded, result]: [Cell; 2]) -> Outcome {
    let bytes: Vec<u8> = percent_decode_str(&m.text(encoded)?).collect();
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    m.unify_text(result, TextKind::Atom, &text)
}

fn normal_form(m: &mut Machine, [text, composes, is_compatible, result]: [Cell; 4]) -> Outcome {
    let text = m.owned_text(text)?;
    let characters = text.chars();
    let normal: &mut dyn Iterator<Item = char> =
        match (m.boolean(composes)?, m.boolean(is_compatible)?) {
            (true, true) => &mut Recompositions::new_compatible(characters),
            (true, false) => &mut Recompositions::new_canonical(characters),
            (false, true) => &mut Decompositions::new_compatible(characters),
            (false, false) => &mut Decompositions::new_canonical(characters),
        };
    let normal: String = normal.take(m.settings.memory_limit).collect();
    m.unify_text(result, TextKind::Atom, &normal)
}
