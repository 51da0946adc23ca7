//! The tokens of any text, for tools that must make sense of a clause that cannot be read.

use std::collections::VecDeque;

use crate::lexer::{Kind, Lexer};
use crate::{Span, SyntaxFlags};

/// A token or a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// The kind of token.
    pub kind: TokenKind,
    /// The token's place in the text.
    pub span: Span,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// An atom or operator, quoted or not; `[]` and `{}` too.
    Name,
    /// A name that `(` follows directly. The parenthesis is the next token.
    Functor,
    /// A variable, `_` included.
    Variable,
    /// A number, without its sign.
    Number,
    /// Text in double or back quotes, or the text of a quasi-quotation.
    Text,
    /// `,`
    Comma,
    /// `|`, or the `||` of a quasi-quotation.
    Bar,
    /// `(`, `[`, `{` or `{|`.
    Open,
    /// `)`, `]`, `}` or `|}`.
    Close,
    /// The period that ends a clause.
    Period,
    /// A block comment, or a line comment without its line end.
    Comment,
    /// A quote or comment that is never closed, or a character that Prolog does not know.
    Invalid,
}

/// Everything in `text` but layout, in order.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    tokens_with(text, SyntaxFlags::default())
}

/// As [`tokens`], for a text whose flags may not be the default ones.
pub fn tokens_with(text: &str, flags: SyntaxFlags) -> impl Iterator<Item = Token> {
    let (mut lexer, mut ready) = (Lexer::at(text, 0).with_flags(flags), VecDeque::new());
    std::iter::from_fn(move || {
        if ready.is_empty() {
            let mut push = |kind, span| ready.push_back(Token { kind, span });
            let token = lexer.next_token(|span| push(TokenKind::Comment, span));
            if token.kind == Kind::CloseQuotation {
                let Span { start, end } = token.span;
                push(TokenKind::Bar, Span::new(start, start + 2));
                if end - start > 4 {
                    push(TokenKind::Text, Span::new(start + 2, end - 2));
                }
                push(TokenKind::Close, Span::new(end - 2, end));
            } else if let Some(kind) = public_kind(token.kind) {
                push(kind, token.span);
            }
            if token.kind == Kind::Functor {
                push(TokenKind::Open, Span::new(token.span.end, lexer.offset));
            }
        }
        ready.pop_front()
    })
}

fn public_kind(kind: Kind) -> Option<TokenKind> {
    Some(match kind {
        Kind::Name => TokenKind::Name,
        Kind::Functor => TokenKind::Functor,
        Kind::Variable => TokenKind::Variable,
        Kind::Number(_) => TokenKind::Number,
        Kind::Text => TokenKind::Text,
        Kind::Comma => TokenKind::Comma,
        Kind::Bar => TokenKind::Bar,
        Kind::OpenParen | Kind::OpenList | Kind::OpenCurly | Kind::OpenQuotation => TokenKind::Open,
        Kind::CloseParen | Kind::CloseList | Kind::CloseCurly | Kind::CloseQuotation => {
            TokenKind::Close
        }
        Kind::Period => TokenKind::Period,
        Kind::Invalid(_) => TokenKind::Invalid,
        Kind::EndOfText => return None,
    })
}
