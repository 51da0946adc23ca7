//! Byte offsets to lines and columns, and back. Lines and columns count from 0, and a position that
//! does not exist stands for the nearest one that does.

use ropey::{Rope, RopeSlice};

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// Bytes.
    Utf8,
    /// UTF-16 code units.
    #[default]
    Utf16,
    /// Unicode code points.
    CodePoint,
}

/// The line and column of a byte offset.
pub fn line_and_column(text: &Rope, offset: usize, unit: Unit) -> (u32, u32) {
    let offset = offset.min(text.len_bytes());
    let line = text.byte_to_line(offset);
    let (slice, bytes) = (text.line(line), offset - text.line_to_byte(line));
    let column = match unit {
        Unit::Utf8 => bytes,
        Unit::Utf16 => slice.char_to_utf16_cu(slice.byte_to_char(bytes)),
        Unit::CodePoint => slice.byte_to_char(bytes),
    };
    (line as u32, column as u32)
}

/// The byte offset of a line and column.
pub fn offset(text: &Rope, line: u32, column: u32, unit: Unit) -> usize {
    let Some(slice) = text.get_line(line as usize).map(without_line_end) else {
        return text.len_bytes();
    };
    let column = column as usize;
    let chars = match unit {
        Unit::Utf8 => slice.byte_to_char(column.min(slice.len_bytes())),
        Unit::Utf16 => slice.utf16_cu_to_char(column.min(slice.len_utf16_cu())),
        Unit::CodePoint => column.min(slice.len_chars()),
    };
    text.line_to_byte(line as usize) + slice.char_to_byte(chars)
}

fn without_line_end(line: RopeSlice<'_>) -> RopeSlice<'_> {
    let backwards = line.chars_at(line.len_chars()).reversed();
    let line_end = backwards
        .take_while(|last| matches!(last, '\n' | '\r'))
        .count();
    line.slice(..line.len_chars() - line_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_the_unit() {
        let text = Rope::from_str("a.\r\né🙂x\rb");
        for (unit, column) in [(Unit::Utf8, 6), (Unit::Utf16, 3), (Unit::CodePoint, 2)] {
            assert_eq!(line_and_column(&text, 10, unit), (1, column));
            assert_eq!(offset(&text, 1, column, unit), 10);
        }
        assert_eq!(line_and_column(&text, 12, Unit::Utf8), (2, 0));
    }

    #[test]
    fn places_that_do_not_exist_are_clamped() {
        let text = Rope::from_str("a.\r\n🙂\n");
        assert_eq!(offset(&text, 0, 99, Unit::Utf16), 2);
        assert_eq!(offset(&text, 1, 1, Unit::Utf16), 4);
        assert_eq!(offset(&text, 1, 3, Unit::Utf8), 4);
        assert_eq!(offset(&text, 9, 0, Unit::Utf8), 9);
    }
}
