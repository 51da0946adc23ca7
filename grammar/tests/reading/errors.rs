//! What broken text reports, and what is read after it.

use resolvent_grammar::{Operators, Reader, SyntaxError};

use crate::read_all;

fn first_error(text: &str) -> SyntaxError {
    Reader::new(text)
        .next_clause(&Operators::default())
        .unwrap()
        .unwrap_err()
}

/// `marked` is one broken clause with the place of its error between `«` and `»`.
#[track_caller]
fn check(marked: &str, code: &str, words: &str) {
    let text = format!("{}\nnext('x', \"y\").\n", marked.replace(['«', '»'], ""));
    let error = first_error(&text);
    let (start, end) = (
        marked.find('«').unwrap(),
        marked.find('»').unwrap() - '«'.len_utf8(),
    );
    assert_eq!(error.span.range(), start..end, "{error}");
    assert!(error.message.contains(words), "{error}");
    assert_eq!(read_all(&text), [code, "next(x \"y\")"]);
}

#[test]
fn missing_periods() {
    check("p(a«)»", "missing-period", "needs a period");
    check(
        ":- dynamic p/«1» % note\n",
        "missing-period",
        "needs a period",
    );
    check("p :-\n    «q»", "missing-period", "needs a period");
    assert_eq!(read_all("p :- q\n:- r."), ["missing-period", ":-(r)"]);
    assert_eq!(read_all("p :- q,\nr :- s."), ["missing-period", ":-(r s)"]);
    assert_eq!(read_all("p(a).p(b)."), ["missing-period", "p(b)"]);
    assert_eq!(read_all("p(a)\n?- p(X)."), ["missing-period", "?-(p(?X))"]);
    assert_eq!(read_all(&"p(a)\n".repeat(50_000)).len(), 50_000);
}

#[test]
fn missing_commas_and_terms() {
    check("p :-\n    q(X«)»\n    r(X).", "syntax", "comma is missing");
    check("p :-\nq,\n«r»\ns.", "syntax", "comma is missing");
    check("p(a «b»).", "syntax", "between `a` and `b`");
    check("p :- q«,» .", "syntax", "a term is missing");
    check("«,» p.", "syntax", "cannot start");
    check("p :- a = b «=» c.", "syntax", "add parentheses");
}

#[test]
fn brackets() {
    check("p :- q«(»a, r(b).", "syntax", "`)` is missing");
    check("p(«[»a, b).", "syntax", "`]` is missing");
    check("p(a)«)».", "syntax", "no opening bracket");
    check("p(a«.» b).", "syntax", "inside brackets");
    check("p([a|b«,» c]).", "syntax", "rest of the list");
    check("«p (»a).", "space-before-paren", "remove the space");
    check("«Pet»(a).", "uppercase-predicate", "`Pet` is a variable");
}

#[test]
fn quotes() {
    check("p :- write(«'»Hi. 50% done).", "unterminated", "no partner");
    check("p :- write(«\"»Hi),\n    nl.", "unterminated", "no partner");
    check("p(«`»a).", "unterminated", "no partner");
    check("p('don't«'»).", "unterminated", "no partner");
    check("p(«‘Hi. There’»).", "smart-quotes", "straight");
    check(r"p('C:«\d»ata').", "syntax", "escape");
    check("p('One.\nTwo.', a «b»).", "syntax", "comma");
    assert_eq!(read_all("p. /* q. r."), ["p", "unterminated"]);
}

#[test]
fn operators_of_other_languages() {
    check("p :- A «<=» B.", "operator-spelling", "`=<`");
    check("p :- q, A «=>» B.", "operator-spelling", "`>=`");
    check("p :- A «!=» B.", "operator-spelling", r"`\=`");
    check("p :- q «&&» r.", "operator-spelling", "comma");
    check("p :- q «||» r.", "operator-spelling", "`;`");
}

#[test]
fn what_is_not_supported() {
    check("p(«1r0»).", "syntax", "cannot be zero");
    check("p(_«{»a:1}).", "syntax", "not supported");
    check("p(X«.»y).", "syntax", "not supported");
    check("p(«\u{200b}»a).", "syntax", "invisible character U+200B");
}

#[test]
fn more_input_may_complete_a_clause() {
    for text in [
        "p",
        "p(a,\n",
        "p :-",
        "p('a.\nb\n",
        "p('a.\nb'\n",
        "p /* a.",
        "p q",
    ] {
        assert!(first_error(text).at_end_of_text, "{text}");
    }
    for text in ["p(a.", "p q.\n", "p\nq"] {
        assert!(!first_error(text).at_end_of_text, "{text}");
    }
}

#[test]
fn comments_in_broken_clauses_are_listed_once() {
    let text = "% a\np q /* b */ r. p % c\nq. % d";
    let mut reader = Reader::new(text);
    while reader.next_clause(&Operators::default()).is_some() {}
    let comments: Vec<_> = reader
        .comments()
        .iter()
        .map(|span| &text[span.range()])
        .collect();
    assert_eq!(comments, ["% a", "/* b */", "% c", "% d"]);
}
