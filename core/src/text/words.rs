//! Small parts of messages.

/// `12,345`
pub(crate) fn thousands(number: usize) -> String {
    let whole = crate::term::Number::Integer(number as i64);
    super::grouped(&whole, 0, Some((',', 3))).unwrap_or_default()
}

/// "1 answer", "2 answers".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", thousands(count))
}

/// At most `bytes` of the text, and an ellipsis if there is more.
pub(crate) fn abridged(text: &str, bytes: usize) -> String {
    match text.floor_char_boundary(bytes) {
        end if end < text.len() => format!("{}…", &text[..end]),
        _ => text.to_owned(),
    }
}
