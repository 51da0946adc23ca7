//! Places in a text.

use std::ops::Range;

/// A stretch of text, in byte offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: usize,
    /// The offset just after the last byte.
    pub end: usize,
}

impl Span {
    /// The span from `start` up to `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The range that slices this span out of its text.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether the byte at `offset` is part of the span. The byte at `end` is not.
    pub fn contains(self, offset: usize) -> bool {
        self.range().contains(&offset)
    }
}
