//! Protocol positions to byte offsets and back.

use lsp_types::{Position, Range};
use resolvent_analysis::Span;
use resolvent_runner::lines::{self, Unit};
use ropey::Rope;

/// A text, with the unit in which the client counts its columns.
#[derive(Clone)]
pub struct Text {
    pub rope: Rope,
    pub unit: Unit,
}

impl Text {
    pub fn offset(&self, position: Position) -> usize {
        lines::offset(&self.rope, position.line, position.character, self.unit)
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let (line, character) = lines::line_and_column(&self.rope, offset, self.unit);
        Position { line, character }
    }

    pub fn range(&self, span: &Span) -> Range {
        Range {
            start: self.position(span.start),
            end: self.position(span.end),
        }
    }

    /// The whole lines that a span touches, without the last line end.
    pub fn lines_of(&self, span: &Span) -> Span {
        let Range { start, end } = self.range(span);
        self.span(Range::new(
            Position::new(start.line, 0),
            Position::new(end.line, u32::MAX),
        ))
    }

    pub fn replace(&mut self, range: Option<Range>, text: &str) {
        let span = range.map_or(0..self.rope.len_bytes(), |range| self.span(range));
        let start = self.rope.byte_to_char(span.start);
        self.rope.remove(start..self.rope.byte_to_char(span.end));
        self.rope.insert(start, text);
    }
}
