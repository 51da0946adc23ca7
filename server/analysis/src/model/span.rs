//! Stretches of a text.

/// A range of byte offsets in a file.
pub type Span = std::ops::Range<usize>;

/// Whether a cursor at `offset` is on the span. A cursor just after a name is still on that name.
pub fn touches(span: &Span, offset: usize) -> bool {
    (span.start..=span.end).contains(&offset)
}
