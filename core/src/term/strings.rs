//! Strings on the heap, and finding the nth character of a text in constant time.
//!
//! A string's box has its length in bytes and in characters, its UTF-8 bytes, and then its milestones.

use super::{BoxKind, Cell, Heap, Tag};

/// A text that is not ASCII has a milestone after each this many characters.
const STRIDE: usize = 32;

/// A text with what it takes to index it.
#[derive(Clone, Copy)]
pub(crate) struct IndexedText<'t> {
    pub(crate) text: &'t str,
    pub(crate) characters: usize,
    /// The byte offsets of the milestones.
    pub(super) milestones: &'t [Cell],
}

impl<'t> IndexedText<'t> {
    /// The text behind its first `count` characters.
    #[inline]
    pub(crate) fn after(self, count: usize) -> &'t str {
        if self.characters == self.text.len() {
            return &self.text[count..];
        }
        let passed = (count / STRIDE).min(self.milestones.len());
        let start = passed
            .checked_sub(1)
            .map_or(0, |last| self.milestones[last].0 as usize);
        &self.text[skip_characters(self.text, start, count - passed * STRIDE)..]
    }

    #[inline]
    pub(crate) fn slice(self, before: usize, length: usize) -> &'t str {
        match self.characters == self.text.len() {
            true => &self.text[before..before + length],
            false => self.slice_by_milestones(before, length),
        }
    }

    fn slice_by_milestones(self, before: usize, length: usize) -> &'t str {
        let rest = self.after(before);
        let end = match length {
            ..STRIDE => skip_characters(rest, 0, length),
            _ => rest.len() - self.after(before + length).len(),
        };
        &rest[..end]
    }
}

#[inline]
pub(crate) fn count_characters(text: &str) -> usize {
    match text.is_ascii() {
        true => text.len(),
        false => text.chars().count(),
    }
}

/// The milestones for a text of so many characters.
pub(super) fn milestones(text: &str, characters: usize) -> impl ExactSizeIterator<Item = Cell> {
    let count = if characters == text.len() {
        0
    } else {
        characters / STRIDE
    };
    let mut offset = 0;
    (0..count).map(move |_| {
        offset = skip_characters(text, offset, STRIDE);
        Cell(offset as u64)
    })
}

/// The byte offset that lies `count` characters behind `offset`.
fn skip_characters(text: &str, mut offset: usize, mut count: usize) -> usize {
    const LOW_BITS: u64 = u64::MAX / 255;
    // Eight bytes begin at most eight characters, and those can be counted all at once.
    while count >= 8
        && let Some(&bytes) = text.as_bytes()[offset..].first_chunk()
    {
        let word = u64::from_le_bytes(bytes);
        count -= (((!word >> 7 | word >> 6) & LOW_BITS).wrapping_mul(LOW_BITS) >> 56) as usize;
        offset += 8;
    }
    while offset < text.len() && (count > 0 || !text.is_char_boundary(offset)) {
        count -= usize::from(text.is_char_boundary(offset));
        offset += 1;
    }
    offset
}

impl Heap {
    pub(crate) fn string(&mut self, text: &str) -> Cell {
        let (cell, characters) = (
            Cell::pointer(Tag::Boxed, self.len()),
            count_characters(text),
        );
        let milestones = milestones(text, characters);
        let words = 2 + text.len().div_ceil(8) + milestones.len();
        self.cells.reserve(1 + words);
        let header = Cell::box_header(BoxKind::String, words);
        self.cells
            .extend([header, Cell(text.len() as u64), Cell(characters as u64)]);
        let (whole, rest) = text.as_bytes().as_chunks();
        self.cells
            .extend(whole.iter().map(|&word| Cell(u64::from_ne_bytes(word))));
        if !rest.is_empty() {
            let word = rest
                .iter()
                .rfold(0, |word, &byte| word << 8 | u64::from(byte));
            self.cells.push(Cell(word.to_le()));
        }
        self.cells.extend(milestones);
        cell
    }

    #[allow(unsafe_code)]
    pub(super) fn string_text(&self, cell: Cell) -> &str {
        let [_header, bytes, _characters, words @ ..] = self.box_cells(cell) else {
            unreachable!("a string begins with its two lengths")
        };
        let bytes = bytes.0 as usize;
        assert!(bytes <= size_of_val(words));
        // SAFETY: `Heap::string` is the only maker of string boxes, and it fills the words with
        // this many bytes of a `str`. Checking them again would make `string_code/3` linear.
        unsafe {
            str::from_utf8_unchecked(std::slice::from_raw_parts(words.as_ptr().cast(), bytes))
        }
    }

    /// The number of characters in a dereferenced string.
    pub(crate) fn string_characters(&self, cell: Cell) -> usize {
        self.cells[cell.index() + 2].0 as usize
    }

    /// A dereferenced string, for indexing.
    pub(crate) fn indexed_string(&self, cell: Cell) -> IndexedText<'_> {
        let text = self.string_text(cell);
        IndexedText {
            text,
            characters: self.string_characters(cell),
            milestones: &self.box_cells(cell)[3 + text.len().div_ceil(8)..],
        }
    }
}
