//! Encodings and line numbers.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use resolvent_grammar::{Encoding, LineIndex, decode_source, encode_source_like};

/// `bad` is the character at the place of the warning.
#[track_caller]
fn check(bytes: &[u8], text: &str, bad: Option<&str>) {
    let decoded = decode_source(bytes);
    let place = decoded.warning.map(|(span, _)| &decoded.text[span.range()]);
    assert_eq!((&*decoded.text, place), (text, bad));
    assert_eq!(encode_source_like(bytes, text).unwrap(), bytes);
}

#[test]
fn a_byte_order_mark_settles_the_encoding() {
    check(b"\xc3\xa9.", "é.", None);
    check(b"\xef\xbb\xbf\xc3\xa9.", "é.", None);
    check(b"\xff\xfe\xe9\0.\0", "é.", None);
    check(b"\xfe\xff\0\xe9\0.", "é.", None);
    check(b"\xff\xfep", "\u{fffd}", Some("\u{fffd}"));
    let text = ":- encoding(iso_latin_1). é.";
    check(format!("\u{feff}{text}").as_bytes(), text, None);
}

#[test]
fn a_bad_byte_changes_nothing_around_it() {
    check(b"\xe9\x93.", "é“.", Some("é"));
    check(b"\xc3\xa9. \xe8. \xc3\xa9.", "é. è. é.", Some("è"));
    check(
        b":- encoding(utf8). \xe8\xc3\xa9.",
        ":- encoding(utf8). \u{fffd}é.",
        Some("\u{fffd}"),
    );
}

#[test]
fn a_directive_names_the_encoding_of_what_follows() {
    check(
        b"\xc3\xa9. :- encoding(iso_latin_1). '\xc3\xa9'. :-encoding('UTF-8'). \xc3\xa9.",
        "é. :- encoding(iso_latin_1). 'Ã©'. :-encoding('UTF-8'). é.",
        None,
    );
    let quoted = "% :- encoding(octet).\np(':- encoding(octet). é'). q :- encoding(octet). é.";
    check(quoted.as_bytes(), quoted, None);
}

#[test]
fn new_text_is_written_in_the_encoding_of_the_file_or_not_at_all() {
    assert_eq!(
        encode_source_like(b"\xe9.", "é. è.").unwrap(),
        b"\xe9. \xe8."
    );
    assert_eq!(encode_source_like(b"\xe9.", "é. λ."), None);
    assert_eq!(
        encode_source_like(b":- encoding(ascii).", ":- encoding(ascii). é."),
        None
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_file_is_written_back_as_it_was(
        mark in prop::sample::select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]),
        rest: Vec<u8>,
    ) {
        let bytes = [mark, &rest].concat();
        prop_assert_eq!(encode_source_like(&bytes, &decode_source(&bytes).text), Some(bytes));
    }

    #[test]
    fn a_partial_character_is_not_decoded(character: char) {
        for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be, Encoding::Wide] {
            let mut bytes = Vec::new();
            prop_assert!(encoding.encode(character, &mut bytes));
            for end in 0..=bytes.len() {
                let found = encoding.decode_first(&bytes[..end], true).map(|it| it.character);
                prop_assert_eq!(found, (end == bytes.len()).then_some(character));
            }
        }
    }
}

#[test]
fn lines_and_columns() {
    let text = "a\néb\r\nc\rd";
    let index = LineIndex::new(text);
    let places = ['a', 'b', 'c', 'd'].map(|c| index.line_column(text, text.find(c).unwrap()));
    assert_eq!(places, [(1, 1), (2, 2), (3, 1), (4, 1)]);
    assert_eq!(index.line_column(text, text.len()), (4, 2));
}
