//! Formatting changes only layout, its edits give its text, and a second time changes nothing.
#![no_main]

use resolvent_grammar::{Operators, Span, format};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, operators) = (&*String::from_utf8_lossy(bytes), Operators::default());
    let formatted = |text: &str, start| format(text, Span::new(start, text.len()), |_| &operators);
    for start in [0, text.floor_char_boundary(text.len() / 2)] {
        let result = formatted(text, start);
        let mut edited = text.to_owned();
        for edit in result.edits.iter().rev() {
            assert_eq!((text[edit.span.range()].trim(), edit.text.trim()), ("", ""));
            edited.replace_range(edit.span.range(), &edit.text);
        }
        assert_eq!(edited, result.text);
        if start == 0 {
            assert_eq!(formatted(&edited, 0).text, edited);
        }
    }
});
