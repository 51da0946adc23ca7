//! The edits of one character that could give a bracket or a quote its partner, the likeliest first.

use resolvent_grammar::{Sort, Token, TokenKind, is_symbol_char, tokens};

use crate::model::span::Span;

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

/// A possible repair. Its spans are offsets in the clause.
pub struct Edit {
    pub title: String,
    pub span: Span,
    pub text: &'static str,
    /// Whether the edit removes a bracket that was typed twice.
    pub is_doubled: bool,
    /// The span and message that replace those of the reader's error if this edit is chosen.
    pub cause: Option<(Span, String)>,
}

/// The edits for a clause in which exactly one kind of bracket is unbalanced, and by one.
pub fn for_bracket(source: &str) -> Vec<Edit> {
    let tokens: Vec<_> = tokens(source)
        .filter(|it| it.kind != TokenKind::Comment)
        .collect();
    let clause = Tokens { source, tokens };
    let count = |mark| clause.places(mark).count();
    let mut uneven = BRACKETS.iter().filter(|it| count(it.0) != count(it.1));
    let (Some(&(opener, closer)), None) = (uneven.next(), uneven.next()) else {
        return Vec::new();
    };
    let backwards = (0..clause.tokens.len()).rev();
    if count(opener) == count(closer) + 1 {
        let closings = backwards.filter_map(|at| clause.closing(at, opener, closer));
        closings.chain(clause.removals(opener)).collect()
    } else if count(closer) == count(opener) + 1 {
        let mut places: Vec<_> = backwards.collect();
        places.order_by_key(|&at| clause.follows_operator(at));
        let openings = places
            .into_iter()
            .filter_map(|at| clause.opening(at, opener, closer));
        openings.chain(clause.removals(closer)).collect()
    } else {
        Vec::new()
    }
}

/// The edits that give the lone quote at `at` a partner. Those that make longer texts come first.
pub fn for_quote(source: &str, at: usize) -> Vec<Edit> {
    let is_there = |mark: &&str| source.get(at..).is_some_and(|it| it.starts_with(*mark));
    let Some(mark) = ["'", "\""].into_iter().find(is_there) else {
        return Vec::new();
    };
    let start = source[..at].rfind(['\n', '\r']).map_or(0, |it| it + 1);
    let line = source[start..].lines().next().unwrap_or_default();
    let edit = |verb, at| Edit {
        title: format!("{verb} the text with {mark}"),
        span: at..at,
        text: mark,
        is_doubled: false,
        cause: None,
    };
    let ends = line.rmatch_indices([',', ')', ']', '.']);
    let ends = ends.map(|it| start + it.0).filter(|&it| it > at + 1);
    let starts = line.match_indices(['(', '[', ',', '=']).map(|(before, _)| {
        let rest = line[before + 1..].trim_start();
        start + line.len() - rest.len()
    });
    let mut edits: Vec<_> = ends
        .map(|it| edit("Close", it))
        .chain(starts.filter(|&it| it < at).map(|it| edit("Open", it)))
        .collect();
    // A quoted text that holds `),`, as `X), write(` does, has probably swallowed the goals around
    // it. Edits that make such a text go last.
    edits.order_by_key(|edit| {
        let text = &source[at.min(edit.span.start)..at.max(edit.span.start)];
        text.contains("),")
    });
    edits
}

struct Tokens<'s> {
    source: &'s str,
    tokens: Vec<Token>,
}

impl Tokens<'_> {
    /// The edit that inserts the closing bracket after the token at `at`, if it could stand there.
    fn closing(&self, at: usize, opener: &str, closer: &'static str) -> Option<Edit> {
        let (token, next) = (self.tokens[at], self.tokens.get(at + 1)?);
        let can_end = !matches!(token.kind, TokenKind::Comma | TokenKind::Functor)
            && self.text(at) != "("
            && !matches!(next.kind, TokenKind::Variable | TokenKind::Number);
        let partner = self.partner((0..=at).rev(), TokenKind::Open)?;
        let message = format!("this `{opener}` is not closed: a `{closer}` is missing");
        (can_end && self.text(partner) == opener).then(|| Edit {
            title: format!("Add the `{closer}`"),
            span: token.span.end..token.span.end,
            text: closer,
            is_doubled: false,
            cause: Some((self.tokens[partner].span.range(), message)),
        })
    }

    /// The edit that inserts the opening bracket before the token at `at`, if it could stand there.
    fn opening(&self, at: usize, opener: &'static str, closer: &str) -> Option<Edit> {
        let (token, last) = (self.tokens[at], self.tokens[at.checked_sub(1)?]);
        let partner = self.partner(at..self.tokens.len(), TokenKind::Close)?;
        let has_arguments = opener == "("
            && last.kind == TokenKind::Name
            && self.text(at - 1).starts_with(char::is_alphabetic)
            && self.source[last.span.end..token.span.start]
                .bytes()
                .all(|it| it == b' ');
        let start = if has_arguments {
            last.span.end
        } else {
            token.span.start
        };
        let message = format!("this `{closer}` has no opening bracket: a `{opener}` is missing");
        (last.kind != TokenKind::Functor && self.text(partner) == closer).then(|| Edit {
            title: format!("Add the `{opener}`"),
            span: start..token.span.start,
            text: opener,
            is_doubled: false,
            cause: Some((self.tokens[partner].span.range(), message)),
        })
    }

    /// Whether the token follows an operator. A bracket more likely opens before a whole goal or
    /// argument than before an operand.
    fn follows_operator(&self, at: usize) -> bool {
        at.checked_sub(1).is_some_and(|last| {
            let text = self.text(last);
            text.starts_with(is_symbol_char) && !matches!(text, ":-" | "-->" | "\\+")
        })
    }

    /// An edit that removes each bracket `mark`, except one that directly follows a functor.
    fn removals(&self, mark: &'static str) -> impl Iterator<Item = Edit> {
        let is_free = |&at: &usize| at == 0 || self.tokens[at - 1].kind != TokenKind::Functor;
        self.places(mark).filter(is_free).map(move |at| {
            let span = self.tokens[at].span.range();
            Edit {
                title: format!("Remove the `{mark}`"),
                span: span.clone(),
                text: "",
                is_doubled: self.source[..span.start].ends_with(mark),
                cause: Some((span, format!("this `{mark}` has no bracket to match it"))),
            }
        })
    }

    /// The first unmatched bracket of the wanted kind among the token indexes of `way`, which may
    /// run forwards or backwards.
    fn partner(&self, mut way: impl Iterator<Item = usize>, wanted: TokenKind) -> Option<usize> {
        let mut depth = 0;
        way.find(|&at| {
            depth += match self.tokens[at].kind {
                kind if kind == wanted => -1,
                TokenKind::Open | TokenKind::Close => 1,
                _ => 0,
            };
            depth < 0
        })
    }

    /// The indexes of the tokens that are the bracket `mark`.
    fn places(&self, mark: &'static str) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(move |&at| self.text(at) == mark)
    }

    fn text(&self, at: usize) -> &str {
        &self.source[self.tokens[at].span.range()]
    }
}
