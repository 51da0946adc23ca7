//! From byte offsets to lines and columns.

/// Where the lines of one text start. `\n`, `\r\n` and `\r` all end a line.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<usize>,
}

impl LineIndex {
    /// Finds the line starts of `text`.
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let later_starts = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        Self {
            starts: std::iter::once(0).chain(later_starts).collect(),
        }
    }

    /// The line and column of `offset` in the indexed text, from 1. Columns count code points.
    pub fn line_column(&self, text: &str, offset: usize) -> (u32, u32) {
        let offset = text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset);
        let column = text[self.starts[line - 1]..offset].chars().count() + 1;
        let narrow = |count| u32::try_from(count).unwrap_or(u32::MAX);
        (narrow(line), narrow(column))
    }
}

/// The first line end in `text`: `\n`, `\r\n` or `\r`.
pub fn first_line_end(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\r", "\n"]
        .into_iter()
        .find(|end| rest.starts_with(end))
}
