//! Places the tokens of a clause one after the other, each with the comments before it.

use super::pieces::{Gap, Piece, Tokens, column_after};
use super::shape::Term;
use crate::characters::is_line_end;

pub const WIDTH: usize = 80;
pub const INDENT: usize = 4;

/// Where a token goes.
#[derive(Clone, Copy)]
pub enum Place {
    /// After the previous token, with the usual spaces.
    Next,
    /// On the same line, in this column.
    Column(usize),
    /// On a new line, in this column.
    Line(usize),
    /// On a new line, in the first of these two columns. Comments above the token may use the second.
    Outdented(usize, usize),
}

pub struct Page<'a> {
    tokens: &'a Tokens<'a>,
    spaces: Vec<usize>,
    /// Where each token would start and end, were the whole clause on one line.
    extents: Vec<(usize, usize)>,
    /// For each token, the last one that the author put on its line.
    line_ends: Vec<usize>,
    /// The gap before each piece that has been placed.
    gaps: Vec<Gap>,
    pub column: usize,
    /// The column in which to continue if a comment ends a line that would otherwise not end.
    continuation: usize,
}

impl<'a> Page<'a> {
    pub fn new(tokens: &'a Tokens<'a>, spaces: Vec<usize>) -> Self {
        let mut end = 0;
        let extent = |token| {
            let comments = &tokens.pieces[tokens.comments_before(token)];
            let width = |comment| column_after(tokens.text_of(comment), 0) + 1;
            let start = end + spaces[token] + comments.iter().map(width).sum::<usize>();
            end = start + tokens.width(token);
            (start, end)
        };
        let extents = (0..tokens.count()).map(extent).collect();
        let mut line_ends: Vec<usize> = (0..tokens.count()).collect();
        for token in (1..tokens.count()).rev() {
            if !tokens.starts_line(token) && !tokens.text(token - 1).contains(is_line_end) {
                line_ends[token - 1] = line_ends[token];
            }
        }
        Self {
            tokens,
            spaces,
            extents,
            line_ends,
            gaps: Vec::with_capacity(tokens.pieces.len()),
            column: 0,
            continuation: INDENT,
        }
    }

    pub fn into_gaps(self) -> Vec<Gap> {
        self.gaps
    }

    /// Whether the author wrote the term on one line.
    pub fn is_one_line(&self, term: &Term) -> bool {
        self.line_ends[term.first] >= term.last && self.tokens.are_on_one_line(term.last, term.last)
    }

    /// The width of the term's first line.
    pub fn width(&self, term: &Term) -> usize {
        self.extents[self.line_ends[term.first].min(term.last)].1 - self.extents[term.first].0
    }

    /// Whether the term's first line fits from `column` on, with `reserve` columns free after the
    /// term.
    pub fn fits_at(&self, column: usize, term: &Term, reserve: usize) -> bool {
        let reserve = if self.is_one_line(term) { reserve } else { 0 };
        column + self.width(term) + reserve <= WIDTH
    }

    /// Whether the first line of a term that has not been placed yet fits on this line.
    pub fn has_room_for(&self, term: &Term, reserve: usize) -> bool {
        self.fits_at(self.column + self.spaces[term.first], term, reserve)
    }

    /// Writes the token, as the next on the line unless it has been given a place.
    pub fn write(&mut self, token: usize) {
        self.place(token, Place::Next);
        self.column = column_after(self.tokens.text(token), self.column);
    }

    /// Moves to where the token starts. Only the first call for a token counts.
    pub fn place(&mut self, token: usize, place: Place) {
        let tokens = self.tokens;
        let comments = tokens.comments_before(token);
        if self.gaps.len() > comments.end {
            return;
        }
        let piece = tokens.piece(token);
        let (indent, inner) = match place {
            Place::Next => (self.continuation, self.continuation),
            Place::Column(column) | Place::Line(column) => (column, column),
            Place::Outdented(outer, inner) => (outer, inner),
        };
        let along = match place {
            Place::Column(column) => column.saturating_sub(self.column),
            _ => self.spaces[token],
        };
        let mut is_on_new_line = false;
        for (index, comment) in tokens.pieces[comments.clone()].iter().enumerate() {
            let ends_line = tokens.pieces[comments.start + index + 1].before.lines > 0;
            // A bracket or an arrow does not stay alone on its line.
            let moves_up =
                index == 0 && matches!(place, Place::Column(_)) && !self.is_pinned(comment, piece);
            let gap = if comment.before.lines > 0 && !moves_up {
                is_on_new_line = true;
                new_line(comment, self.comment_column(comment, piece, indent, inner))
            } else if index == 0 && !ends_line && self.follows_bracket(token) {
                Gap::spaces(along)
            } else {
                Gap::spaces(if index == 0 { along.max(1) } else { 1 })
            };
            self.advance(gap);
            self.column = column_after(tokens.text_of(comment), self.column);
        }
        let wants_line = matches!(place, Place::Line(_) | Place::Outdented(..));
        let gap = if comments.is_empty() && !wants_line {
            Gap::spaces(along)
        } else if (!comments.is_empty() && piece.before.lines > 0)
            || (wants_line && !is_on_new_line)
        {
            new_line(piece, indent)
        } else {
            Gap::spaces(usize::from(tokens.is_spaced(token)))
        };
        self.advance(gap);
        if !matches!(place, Place::Next) {
            self.continuation = indent + INDENT;
        }
    }

    fn follows_bracket(&self, token: usize) -> bool {
        token > 0
            && self
                .tokens
                .piece(token - 1)
                .kind
                .is_some_and(|it| it.opens())
    }

    /// The column for a comment that starts a line above the token `below`.
    fn comment_column(&self, comment: &Piece, below: &Piece, outer: usize, inner: usize) -> usize {
        if self.is_pinned(comment, below) {
            comment.column
        } else if comment.column > below.column {
            inner
        } else {
            outer
        }
    }

    /// Whether a comment must keep its column: a block comment of several lines, whose later lines
    /// cannot move, or code that is commented out at the margin.
    fn is_pinned(&self, comment: &Piece, below: &Piece) -> bool {
        self.tokens.text_of(comment).contains(is_line_end)
            || (comment.column == 0 && below.column > 0 && below.before.lines > 0)
    }

    fn advance(&mut self, gap: Gap) {
        self.column = gap.end(self.column);
        self.gaps.push(gap);
    }
}

/// The gap that starts a new line. One blank line is kept, except before a closing bracket.
fn new_line(piece: &Piece, column: usize) -> Gap {
    let most = if piece.kind.is_some_and(|it| it.closes()) {
        1
    } else {
        2
    };
    Gap {
        lines: piece.before.lines.clamp(1, most),
        spaces: column,
    }
}
