//! Tokens. The first character tells what kind a token is. The [`Lexer`] also tells the final
//! period from a symbol and `f(` from `f (`, and passes mistakes on as tokens.

use crate::characters::{
    first_line, is_alphanumeric_char, is_layout, is_line_end, is_smart_quote, is_solo,
    is_symbol_char, run_length, starts_name, starts_variable,
};
use crate::number::{self, Form};
use crate::quoted::quoted_length;
use crate::{Span, SyntaxFlags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    /// A name directly followed by `(`. The token takes the parenthesis, but its span does not.
    Functor,
    Variable,
    Number(Form),
    /// Text in double or back quotes.
    Text,
    Comma,
    Bar,
    OpenParen,
    CloseParen,
    OpenList,
    CloseList,
    OpenCurly,
    CloseCurly,
    /// The `{|` of a quasi-quotation.
    OpenQuotation,
    /// The rest of a quasi-quotation, from `||` to `|}`.
    CloseQuotation,
    Period,
    EndOfText,
    Invalid(LexError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LexError {
    UnclosedQuote,
    UnclosedComment,
    UnclosedQuotation,
    SmartQuotes,
    Character,
}

impl Kind {
    pub fn opens(self) -> bool {
        matches!(
            self,
            Self::Functor
                | Self::OpenParen
                | Self::OpenList
                | Self::OpenCurly
                | Self::OpenQuotation
        )
    }

    pub fn closes(self) -> bool {
        matches!(
            self,
            Self::CloseParen | Self::CloseList | Self::CloseCurly | Self::CloseQuotation
        )
    }

    pub fn ends_clause(self) -> bool {
        matches!(self, Self::Period | Self::EndOfText)
    }

    pub fn starts_term(self) -> bool {
        !(self.closes() || self.ends_clause() || matches!(self, Self::Comma | Self::Bar))
    }
}

/// What a stretch of text is to the grammar.
enum Piece {
    Layout,
    Comment,
    Token(Kind),
}

#[derive(Clone)]
pub(crate) struct Lexer<'t> {
    pub text: &'t str,
    pub offset: usize,
    pub flags: SyntaxFlags,
    /// Block comments nest as in SWI-Prolog, until one fails to close that way, which shows that
    /// the text was written for ISO Prolog.
    comments_nest: bool,
    /// How many quasi-quotations of this clause still wait for their text.
    open_quotations: usize,
}

impl<'t> Lexer<'t> {
    pub fn at(text: &'t str, offset: usize) -> Self {
        Self {
            text,
            offset,
            flags: SyntaxFlags::default(),
            comments_nest: true,
            open_quotations: 0,
        }
    }

    pub fn with_flags(self, flags: SyntaxFlags) -> Self {
        Self { flags, ..self }
    }

    /// Continues at `offset`, where a clause starts.
    pub fn restart_at(&mut self, offset: usize) {
        (self.offset, self.open_quotations) = (offset, 0);
    }

    /// The next token. Each comment before it goes to `on_comment`.
    pub fn next_token(&mut self, mut on_comment: impl FnMut(Span)) -> Token {
        loop {
            while let Some(b' ' | b'\n') = self.text.as_bytes().get(self.offset) {
                self.offset += 1;
            }
            let start = self.offset;
            let (mut piece, length) = self.piece(&self.text[start..]);
            if matches!(piece, Piece::Token(Kind::Variable))
                && (self.flags.var_prefix && !self.text[start..].starts_with('_')
                    || self.flags.variable_functors && self.text[start + length..].starts_with('('))
            {
                piece = Piece::Token(Kind::Name);
            }
            self.offset += length;
            let span = Span::new(start, self.offset);
            match piece {
                Piece::Layout => {}
                Piece::Comment => on_comment(span),
                Piece::Token(Kind::Name) if self.text.as_bytes().get(span.end) == Some(&b'(') => {
                    self.offset += 1;
                    return Token {
                        kind: Kind::Functor,
                        span,
                    };
                }
                Piece::Token(kind) => return Token { kind, span },
            }
        }
    }

    #[inline]
    fn piece(&mut self, rest: &str) -> (Piece, usize) {
        let Some(first) = rest.bytes().next() else {
            return (Piece::Token(Kind::EndOfText), 0);
        };
        let (kind, length) = match first {
            b' ' | b'\t'..=b'\r' => return (Piece::Layout, run_length(rest, is_layout)),
            b'%' => return (Piece::Comment, first_line(rest).len()),
            b'#' if self.offset == 0 && rest.starts_with("#!") => {
                return (Piece::Comment, first_line(rest).len());
            }
            b'/' if rest.starts_with("/*") => match self.comment_length(rest) {
                Some(length) => return (Piece::Comment, length),
                None => (Kind::Invalid(LexError::UnclosedComment), rest.len()),
            },
            b'a'..=b'z' => (Kind::Name, word_length(rest)),
            b'A'..=b'Z' | b'_' => (Kind::Variable, word_length(rest)),
            b'.' if starts_with_period(rest) => {
                self.open_quotations = 0;
                (Kind::Period, 1)
            }
            b'0'..=b'9' => {
                let (form, length) = number::scan(rest, self.flags);
                (Kind::Number(form), length)
            }
            b'\'' | b'"' | b'`' => match quoted_length(rest, self.flags.character_escapes) {
                Some(length) if first == b'\'' => (Kind::Name, length),
                Some(length) => (Kind::Text, length),
                None => (Kind::Invalid(LexError::UnclosedQuote), 1),
            },
            b'{' if rest.starts_with("{|") && !self.flags.iso => {
                self.open_quotations += 1;
                (Kind::OpenQuotation, 2)
            }
            b'|' if self.open_quotations > 0 && rest.starts_with("||") => {
                self.open_quotations -= 1;
                match rest[2..].find("|}") {
                    Some(length) => (Kind::CloseQuotation, 2 + length + 2),
                    None => (Kind::Invalid(LexError::UnclosedQuotation), rest.len()),
                }
            }
            b'[' => bracket_or_atom(rest, Kind::OpenList, ']'),
            b'{' => bracket_or_atom(rest, Kind::OpenCurly, '}'),
            b'!' | b';' => (Kind::Name, 1),
            b',' => (Kind::Comma, 1),
            b'|' => (Kind::Bar, 1),
            b'(' => (Kind::OpenParen, 1),
            b')' => (Kind::CloseParen, 1),
            b']' => (Kind::CloseList, 1),
            b'}' => (Kind::CloseCurly, 1),
            ..0x80 if is_symbol_char(first.into()) => {
                (Kind::Name, run_length(rest, is_symbol_char))
            }
            _ => return other_piece(rest),
        };
        (Piece::Token(kind), length)
    }

    fn comment_length(&mut self, rest: &str) -> Option<usize> {
        let flat = 2 + rest[2..].find("*/")? + 2;
        if self.comments_nest && !self.flags.iso && rest[2..flat - 2].contains("/*") {
            match nested_comment_length(rest.as_bytes()) {
                Some(nested) => return Some(nested),
                None => self.comments_nest = false,
            }
        }
        Some(flat)
    }
}

/// Whether `text` starts with a period that ends a clause.
pub(crate) fn starts_with_period(text: &str) -> bool {
    text.strip_prefix('.')
        .is_some_and(|rest| rest.chars().next().is_none_or(|c| is_layout(c) || c == '%'))
}

#[inline]
fn word_length(text: &str) -> usize {
    static IS_PLAIN: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    match text.bytes().position(|byte| !IS_PLAIN[usize::from(byte)]) {
        Some(plain) if text.as_bytes()[plain].is_ascii() => plain,
        Some(plain) => plain + run_length(&text[plain..], is_alphanumeric_char),
        None => text.len(),
    }
}

fn bracket_or_atom(rest: &str, bracket: Kind, closer: char) -> (Kind, usize) {
    let inside = 1 + run_length(&rest[1..], is_layout);
    if rest[inside..].starts_with(closer) {
        (Kind::Name, inside + 1)
    } else {
        (bracket, 1)
    }
}

fn nested_comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1_usize, 2);
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

/// The piece that starts with a symbol character, or with a character beyond ASCII.
fn other_piece(rest: &str) -> (Piece, usize) {
    let first = rest.chars().next().unwrap_or_default();
    let width = first.len_utf8();
    let run = |class: fn(char) -> bool| width + run_length(&rest[width..], class);
    let (kind, length) = match first {
        c if is_layout(c) => return (Piece::Layout, width),
        c if starts_name(c) => (Kind::Name, run(is_alphanumeric_char)),
        c if starts_variable(c) => (Kind::Variable, run(is_alphanumeric_char)),
        c if is_symbol_char(c) => (Kind::Name, run(is_symbol_char)),
        c if is_solo(c) => (Kind::Name, width),
        c if is_smart_quote(c) => {
            // What stands between a pair is prose, which must not be read as tokens.
            let inside = run(|c| !is_smart_quote(c) && !is_line_end(c));
            let closer = rest[inside..].chars().next().filter(|&c| is_smart_quote(c));
            (
                Kind::Invalid(LexError::SmartQuotes),
                closer.map_or(width, |c| inside + c.len_utf8()),
            )
        }
        _ => (Kind::Invalid(LexError::Character), width),
    };
    (Piece::Token(kind), length)
}
