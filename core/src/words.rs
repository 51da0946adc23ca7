//! Helpers for wording messages: counts, abridged text and file names.

use std::path::Path;

/// A count with its noun, as in "1 answer" or "1200 answers".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural_ending(count))
}

/// A count with its noun and with commas, as in "1,200 answers".
pub fn counted_with_commas(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), plural_ending(count))
}

fn plural_ending(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// The number with a comma between its thousands, as in `12,345`.
pub fn thousands(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        higher => format!("{},{:03}", thousands(higher), number % 1000),
    }
}

/// The text cut to at most `max_chars` characters, with `…` where something is missing.
pub fn abridge(text: &str, max_chars: usize) -> String {
    if text.chars().nth(max_chars).is_none() {
        return text.to_owned();
    }
    text.chars()
        .take(max_chars.saturating_sub(1))
        .chain(['…'])
        .collect()
}

/// At most `bytes` of the text, and an ellipsis if there is more.
pub(crate) fn abridge_bytes(text: &str, bytes: usize) -> String {
    match text.floor_char_boundary(bytes) {
        end if end < text.len() => format!("{}…", &text[..end]),
        _ => text.to_owned(),
    }
}

/// Source text with each line break, and the indentation around it, as one space.
pub fn one_line(text: &str) -> String {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The last part of a path, or the whole path if it ends in no name.
pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .display()
        .to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let grouped = [0, 999, 1000, 12_045, 1_000_007].map(thousands);
        assert_eq!(grouped, ["0", "999", "1,000", "12,045", "1,000,007"]);
    }
}
