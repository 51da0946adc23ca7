//! Queries in a source file.

use resolvent_grammar::{Operators, Reader, is_declaration, parse_term, queries_in_comments};

#[track_caller]
fn check(text: &str, goals: &[&str]) {
    let operators = Operators::default();
    let mut reader = Reader::new(text);
    while reader.next_clause(&operators).is_some() {}
    let queries = queries_in_comments(text, reader.comments(), &operators);
    assert_eq!(
        queries.iter().map(|query| &query.text).collect::<Vec<_>>(),
        goals
    );
    for query in queries {
        assert_eq!(text[query.goal.range()].replace('%', " "), query.text);
        let source = &text[query.span.range()];
        assert!(
            source.starts_with("?-") && source.ends_with('.'),
            "{source}"
        );
    }
}

#[test]
fn in_line_comments() {
    check(
        "p. % ?- p.\n%?- (q) . % why\n%% ?- r. ?- s.",
        &["p", "(q)", "r", "s"],
    );
    check(
        "% It's easy:\r\n% ?- p(é),\r\n  %    q.\r\n",
        &["p(é),\r\n       q"],
    );
    check("% ?- p(X).\n%@ X = 1.\n% ?- q.", &["p(X)", "q"]);
}

#[test]
fn in_examples_blocks() {
    check(
        "/** <examples>\n?- p(X),\n   q.\n% Also:\n?- r.\n*/",
        &["p(X),\n   q", "r"],
    );
    check("/*\n?- p.\n*/", &[]);
}

#[test]
fn what_does_not_parse_is_a_comment() {
    check("% ?- is the prompt, you see.\n% Type ?- p.\n% ?-", &[]);
    check("% ?- p(X\n% ?- q.", &["q"]);
    check("% ?- p,\n%@ q.\n% r.", &[]);
    check("% ?- p,\n\n% q.", &[]);
}

#[test]
fn declarations() {
    let declares = |text| is_declaration(&parse_term(text, &Operators::default()).unwrap());
    for text in [
        "?- op(700, xfx, likes)",
        "?- dynamic p/1, q/2",
        "?- [a], use_module(b)",
    ] {
        assert!(declares(text), "{text}");
    }
    for text in [
        "?- p",
        "?- X",
        "?- consult(a), p",
        "?- table(a, b)",
        ":- dynamic p/1",
    ] {
        assert!(!declares(text), "{text}");
    }
}
