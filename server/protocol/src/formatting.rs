//! Formatting. The client's tab size is not used, so that every editor agrees with `resolvent fmt`.

use lsp_types::{Range, TextEdit};
use resolvent_analysis::Analysis;

use crate::positions::Text;

/// Each edit replaces only layout, so the cursor, marks and breakpoints stay with their code.
pub fn edits(analysis: &Analysis, text: &Text, range: Option<Range>) -> Vec<TextEdit> {
    let within = range.map_or(0..text.rope.len_bytes(), |range| text.span(range));
    let edits = analysis.format(within).edits.into_iter();
    edits
        .map(|edit| TextEdit::new(text.range(&edit.span.range()), edit.text))
        .collect()
}
