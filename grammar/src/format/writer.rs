//! Turns the wanted gaps into edits, and keeps trailing comments in their columns.

use super::Edit;
use super::pieces::{Gap, column_after, count_line_ends};
use crate::characters::is_line_end;
use crate::{Sort, Span, first_line_end};

/// A trailing comment up to this many spaces from its code moves with it. Others keep their column.
const MAX_ATTACHED_GAP: usize = 2;
/// A trailing comment also moves with code whose end moves left by more columns than this, as when
/// the line is split.
const MAX_LEFT_SHIFT: usize = 8;
/// Comments in one column belong together if no more lines than this lie between them.
const MAX_LINES_BETWEEN: usize = 3;

pub struct Writer<'t> {
    text: &'t str,
    line_end: &'static str,
    edits: Vec<Edit>,
    /// The end of the last piece: its offset, its line and column, and its new column.
    offset: usize,
    line: usize,
    old_column: usize,
    new_column: usize,
    /// The current group of trailing comments in one column, whose new column is not chosen yet.
    trailing: Vec<TrailingComment>,
}

/// A comment after code, or a line that continues one.
struct TrailingComment {
    layout: Span,
    /// The offset after the comment.
    end: usize,
    old: Gap,
    line: usize,
    old_column: usize,
    /// The new column of the end of the code.
    code_end: usize,
}

impl<'t> Writer<'t> {
    pub fn new(text: &'t str) -> Self {
        Self {
            text,
            line_end: first_line_end(text).unwrap_or("\n"),
            edits: Vec::new(),
            offset: 0,
            line: 0,
            old_column: 0,
            new_column: 0,
            trailing: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Vec<Edit> {
        self.align_trailing_comments();
        self.edits.order_by_key(|edit| edit.span.start);
        self.edits
    }

    /// Writes the next piece, with `gap` before it. `None` keeps the layout that is there.
    pub fn piece(&mut self, span: Span, gap: Option<Gap>) {
        let mut layout = Span::new(self.offset, span.start);
        if let Some(mut gap) = gap {
            let old = &self.text[layout.range()];
            let source = &self.text[span.range()];
            // Tabs before a block comment match those within it.
            if source.starts_with("/*")
                && source.contains(is_line_end)
                && gap.lines > 0
                && let Some(line_end) = old.rfind(is_line_end)
                && column_after(old, 0) == gap.spaces
            {
                layout.end = layout.start + line_end + 1;
                gap.spaces = 0;
            }
            self.replace(layout, gap);
        }
        self.pass(span, gap);
    }

    /// As `piece`, for a comment that is the last thing on its line.
    pub fn comment(&mut self, span: Span, gap: Gap) {
        let layout = Span::new(self.offset, span.start);
        let old = Gap::of(&self.text[layout.range()], self.old_column);
        let (line, old_column) = (self.line + old.lines, old.end(self.old_column));
        let above = self
            .trailing
            .last()
            .filter(|above| above.old_column == old_column);
        let is_continuation =
            old.lines == 1 && above.is_some_and(|above| above.end == layout.start);
        let is_trailing = if gap.lines == 0 {
            old.lines == 0
        } else {
            is_continuation
        };
        if !is_trailing || self.text[span.range()].contains(is_line_end) {
            return self.piece(span, Some(gap));
        }
        if above.is_none_or(|above| line - above.line > MAX_LINES_BETWEEN + 1) {
            self.align_trailing_comments();
        }
        self.trailing.push(TrailingComment {
            layout,
            end: span.end,
            old,
            line,
            old_column,
            code_end: if gap.lines > 0 { 0 } else { self.new_column },
        });
        self.pass(span, Some(gap));
    }

    fn pass(&mut self, span: Span, gap: Option<Gap>) {
        let whole = &self.text[self.offset..span.end];
        self.line += count_line_ends(whole);
        self.old_column = column_after(whole, self.old_column);
        self.new_column = match gap {
            Some(gap) => column_after(&self.text[span.range()], gap.end(self.new_column)),
            None => column_after(whole, self.new_column),
        };
        self.offset = span.end;
    }

    fn align_trailing_comments(&mut self) {
        let trailing = std::mem::take(&mut self.trailing);
        let Some(first) = trailing.first() else {
            return;
        };
        let distance = first.old.spaces.max(1);
        let is_even = trailing
            .iter()
            .all(|it| it.old.lines > 0 || it.old == first.old);
        let is_left_behind = first.code_end + distance + MAX_LEFT_SHIFT < first.old_column;
        let follows_code = is_even && (distance <= MAX_ATTACHED_GAP || is_left_behind);
        let mut column = trailing
            .iter()
            .fold(first.old_column, |column, it| column.max(it.code_end + 1));
        for comment in &trailing {
            if follows_code && comment.old.lines == 0 {
                column = comment.code_end + distance;
            }
            let gap = Gap {
                lines: comment.old.lines,
                spaces: column - comment.code_end,
            };
            self.replace(comment.layout, gap);
        }
    }

    fn replace(&mut self, layout: Span, gap: Gap) {
        let old = &self.text[layout.range()];
        // A page break is there on purpose, and an editor may pass on the byte order mark.
        if (old.contains('\x0c') && gap.lines > 0)
            || (layout.start == 0 && old.starts_with('\u{feff}'))
        {
            return;
        }
        let mut new = String::new();
        gap.write(first_line_end(old).unwrap_or(self.line_end), &mut new);
        if old == new {
            return;
        }
        let shared = old
            .bytes()
            .zip(new.bytes())
            .take_while(|(old, new)| old == new)
            .count();
        let shared = old[..shared].trim_end_matches('\r').len();
        self.edits.push(Edit {
            span: Span::new(layout.start + shared, layout.end),
            text: new.split_off(shared),
        });
    }
}
