//! Encodings and line numbers.

use resolvent_grammar::{DecodeError, LineIndex, decode_source};

#[track_caller]
fn check(bytes: &[u8], expected: Result<(&str, bool), DecodeError>) {
    let decoded = decode_source(bytes).map(|decoded| (decoded.text, decoded.latin1));
    assert_eq!(
        decoded,
        expected.map(|(text, latin1)| (text.to_owned(), latin1))
    );
}

#[test]
fn encodings() {
    check(b"\xc3\xa9.", Ok(("é.", false)));
    check(b"\xef\xbb\xbf\xc3\xa9.", Ok(("é.", false)));
    check(b"\xff\xfe\xe9\0.\0", Ok(("é.", false)));
    check(b"\xfe\xff\0\xe9\0.", Ok(("é.", false)));
    check(b"\xe9.", Ok(("é.", true)));
    check(b"p\0.\0", Err(DecodeError::Utf16WithoutMark));
    check(b"\xff\xfep", Err(DecodeError::Malformed("UTF-16LE")));
    check(b"\x7fELF\x02\x01\0\0\0\0", Err(DecodeError::Binary));
}

#[test]
fn lines_and_columns() {
    let text = "a\néb\r\nc\rd";
    let index = LineIndex::new(text);
    let places = ['a', 'b', 'c', 'd'].map(|c| index.line_column(text, text.find(c).unwrap()));
    assert_eq!(places, [(1, 1), (2, 2), (3, 1), (4, 1)]);
    assert_eq!(index.line_column(text, text.len()), (4, 2));
}
