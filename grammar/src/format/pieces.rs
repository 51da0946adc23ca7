//! The tokens and comments of a clause, and where the author put them.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::characters::{first_line, is_line_end};
use crate::lexer::{Kind, Lexer};
use crate::{Span, SyntaxFlags};

const TAB_STOP: usize = 8;

/// The layout between two pieces: a number of line ends, followed by a number of spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gap {
    pub lines: usize,
    pub spaces: usize,
}

impl Gap {
    pub fn spaces(spaces: usize) -> Self {
        Self { lines: 0, spaces }
    }

    /// Measures `layout`, which starts in `column`.
    pub fn of(layout: &str, column: usize) -> Self {
        let lines = count_line_ends(layout);
        let start = if lines == 0 { column } else { 0 };
        Self {
            lines,
            spaces: column_after(layout, column) - start,
        }
    }

    /// Where the gap ends if it starts in `column`.
    pub fn end(self, column: usize) -> usize {
        self.spaces + if self.lines == 0 { column } else { 0 }
    }

    pub fn write(self, line_end: &str, out: &mut String) {
        out.extend(std::iter::repeat_n(line_end, self.lines));
        out.extend(std::iter::repeat_n(' ', self.spaces));
    }
}

/// A token or a comment.
#[derive(Clone, Copy)]
pub struct Piece {
    pub span: Span,
    /// The kind of token, or `None` for a comment. A functor and its parenthesis are two pieces.
    pub kind: Option<Kind>,
    pub before: Gap,
    pub column: usize,
}

/// The pieces of one clause. Methods take the index of a token, which does not count comments.
pub struct Tokens<'t> {
    pub source: &'t str,
    pub pieces: Vec<Piece>,
    /// For each token, its index among the pieces.
    piece_indexes: Vec<usize>,
}

impl<'t> Tokens<'t> {
    /// Scans `source`, which starts in `column`.
    pub fn new(source: &'t str, mut column: usize, flags: SyntaxFlags) -> Self {
        let (mut pieces, mut piece_indexes, mut end) = (Vec::new(), Vec::new(), 0);
        let mut push = |span: Span, kind: Option<Kind>| {
            let before = Gap::of(&source[end..span.start], column);
            piece_indexes.extend(kind.map(|_| pieces.len()));
            pieces.push(Piece {
                span,
                kind,
                before,
                column: before.end(column),
            });
            column = column_after(&source[span.range()], before.end(column));
            end = span.end;
        };
        let mut lexer = Lexer::at(source, 0).with_flags(flags);
        loop {
            let token = lexer.next_token(|comment| push(comment, None));
            if token.kind == Kind::EndOfText {
                break;
            }
            push(token.span, Some(token.kind));
            if token.kind == Kind::Functor {
                push(
                    Span::new(token.span.end, token.span.end + 1),
                    Some(Kind::OpenParen),
                );
            }
        }
        Self {
            source,
            pieces,
            piece_indexes,
        }
    }

    pub fn count(&self) -> usize {
        self.piece_indexes.len()
    }

    pub fn piece(&self, token: usize) -> &Piece {
        &self.pieces[self.piece_indexes[token]]
    }

    pub fn is(&self, token: usize, kind: Kind) -> bool {
        self.piece(token).kind == Some(kind)
    }

    pub fn text(&self, token: usize) -> &'t str {
        self.text_of(self.piece(token))
    }

    pub fn text_of(&self, piece: &Piece) -> &'t str {
        &self.source[piece.span.range()]
    }

    /// The width of the token's first line.
    pub fn width(&self, token: usize) -> usize {
        column_after(first_line(self.text(token)), 0)
    }

    pub fn starting_at(&self, offset: usize) -> usize {
        self.piece_indexes
            .partition_point(|&place| self.pieces[place].span.start < offset)
    }

    /// The indexes of the pieces between the token and the one before it.
    pub fn comments_before(&self, token: usize) -> Range<usize> {
        let first = token
            .checked_sub(1)
            .map_or(0, |it| self.piece_indexes[it] + 1);
        first..self.piece_indexes[token]
    }

    /// The gap between the token and the next token or comment.
    pub fn gap_after(&self, token: usize) -> Gap {
        self.pieces[self.piece_indexes[token] + 1].before
    }

    pub fn is_spaced(&self, token: usize) -> bool {
        self.piece(token).before != Gap::default()
    }

    /// Whether the previous token ends on an earlier line.
    pub fn starts_line(&self, token: usize) -> bool {
        token > 0 && self.has_line_end(self.piece(token - 1).span.end, self.piece(token).span.start)
    }

    /// Whether comments keep the token from joining the line above.
    pub fn must_start_line(&self, token: usize) -> bool {
        !self.comments_before(token).is_empty() && self.starts_line(token)
    }

    pub fn are_on_one_line(&self, first: usize, last: usize) -> bool {
        !self.has_line_end(self.piece(first).span.start, self.piece(last).span.end)
    }

    fn has_line_end(&self, start: usize, end: usize) -> bool {
        self.source[start..end].contains(is_line_end)
    }
}

/// The column after `text`, as an editor shows it, if `text` starts in `column`.
pub fn column_after(text: &str, column: usize) -> usize {
    let (line, column) = match text.rfind(is_line_end) {
        Some(at) => (&text[at + 1..], 0),
        None => (text, column),
    };
    let width = |part: &str| {
        if part.is_ascii() {
            part.len()
        } else {
            part.width()
        }
    };
    let mut parts = line.split('\t');
    let first = column + parts.next().map_or(0, width);
    parts.fold(first, |column, part| {
        (column / TAB_STOP + 1) * TAB_STOP + width(part)
    })
}

pub fn count_line_ends(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |&(at, &byte): &(usize, &u8)| {
        byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
    };
    bytes.iter().enumerate().filter(ends_line).count()
}
