//! What broken text reports, and what is read after it.

use resolvent_grammar::{Operators, Reader, Span, SyntaxError, ignored_codes};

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
    check("p('don«'»t').", "unterminated", "apostrophe");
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

/// The first fix of the first error turns `broken` into `fixed`.
#[track_caller]
fn check_fix(broken: &str, code: &str, fixed: &str) {
    let (error, mut text) = (first_error(broken), broken.to_owned());
    let fix = error.fixes.first().unwrap_or_else(|| panic!("{error}"));
    text.replace_range(fix.span.range(), &fix.text);
    assert_eq!((error.kind.code().name(), &*text), (code, fixed), "{error}");
    let mut reader = Reader::new(&text);
    while let Some(clause) = reader.next_clause(&Operators::default()) {
        clause.unwrap();
    }
}

#[test]
fn periods_and_commas_have_fixes() {
    for (broken, fixed) in [
        ("p(a) % note\nq.", "p(a). % note\nq."),
        ("p(a) p(b).", "p(a). p(b)."),
        ("p(a)\n  p(b).", "p(a).\n  p(b)."),
        ("p :- q\n  r(X) :- s(X).", "p :- q.\n  r(X) :- s(X)."),
        ("p :- X = +", "p :- X = + ."),
        ("p :- q,\nr :- s.", "p :- q.\nr :- s."),
        ("p(a).p(b).", "p(a). p(b)."),
        ("p :- q,", "p :- q."),
        ("p :- q;", "p :- q."),
        ("p :- q,\n:- r.", "p :- q.\n:- r."),
    ] {
        check_fix(broken, "missing-period", fixed);
    }
    for (broken, fixed) in [
        ("p :-\n  q\n  \\+ r.", "p :-\n  q,\n  \\+ r."),
        ("p :- q(1)\nr(1), s.", "p :- q(1),\nr(1), s."),
        ("p :- ! fail.", "p :- !, fail."),
        ("p(X)\n  q(X), r.", "p(X) :-\n  q(X), r."),
        ("p([_|T]) p(T).", "p([_|T]) :- p(T)."),
        ("p([a, b,]).", "p([a, b])."),
        ("p(a. b).", "p(a, b)."),
        ("p(a)..\nq.", "p(a).\nq."),
        ("main q(X), r.", "main :- q(X), r."),
        ("p(X) :- X is 2(3).", "p(X) :- X is 2*(3)."),
        ("p(1st).", "p('1st')."),
        ("// it's p.\np.", "% it's p.\np."),
        ("p:-\\+q.", "p:- \\+q."),
        ("p(X) :- X<-1.", "p(X) :- X< -1."),
    ] {
        check_fix(broken, "syntax", fixed);
    }
}

#[test]
fn brackets_have_fixes() {
    for (broken, fixed) in [
        ("p(X :- q(X).", "p(X) :- q(X)."),
        ("p :-\n  q(a,\n  r(b).", "p :-\n  q(a),\n  r(b)."),
        ("p :-\n  q(a,\n    r(b).", "p :-\n  q(a,\n    r(b))."),
        ("p :-\n  ( q(a\n  ; r\n  ).", "p :-\n  ( q(a)\n  ; r\n  )."),
        ("p([a, b).", "p([a, b])."),
        ("p([a, b), c).", "p([a, b], c)."),
        ("p(a)).", "p(a)."),
    ] {
        check_fix(broken, "syntax", fixed);
    }
    check_fix("p :- q  (a).", "space-before-paren", "p :- q(a).");
    check_fix("PET (a).", "uppercase-predicate", "pet(a).");
    check_fix(
        "p(G) :- G(a).",
        "uppercase-predicate",
        "p(G) :- call(G, a).",
    );
}

#[test]
fn quotes_have_fixes() {
    for (broken, fixed) in [
        ("p :- write('Hi), nl.", "p :- write('Hi'), nl."),
        ("p :- format(\"~w, [a]).", "p :- format(\"~w\", [a])."),
        ("p('Hi\").", "p('Hi')."),
        ("p('don't').", "p('don\\'t')."),
        ("/* note\np.", "/* note */\np."),
    ] {
        check_fix(broken, "unterminated", fixed);
    }
    for (broken, fixed) in [
        ("p(“Hi”, b).", "p(\"Hi\", b)."),
        ("p(‘don’t go’).", "p('don’t go')."),
        ("p('Hi’).", "p('Hi')."),
        ("p(‘don\\'t’).", "p('don\\'t')."),
        ("p(‘Hi').", "p('Hi')."),
        ("p(´Hi´).", "p('Hi')."),
    ] {
        check_fix(broken, "smart-quotes", fixed);
    }
}

#[test]
fn operators_have_fixes() {
    for (broken, fixed) in [
        ("p :- A<=B.", "p :- A=<B."),
        ("p :- A < = B.", "p :- A =< B."),
        ("?- A => B.", "?- A >= B."),
        ("p :- A!=B.", "p :- A\\=B."),
        ("p :- A =! B.", "p :- A \\= B."),
        ("p :- A mod 2 != 0.", "p :- A mod 2 =\\= 0."),
        ("p :- A @<= B.", "p :- A @=< B."),
        ("p(X) :_ q(X).", "p(X) :- q(X)."),
        ("p :- 0 is N % 2, q(N).\nq.", "p :- 0 is N mod 2, q(N).\nq."),
        ("p :- q && r.", "p :- q, r."),
        ("p :- q OR r.", "p :- q ; r."),
        ("p :- !q(a).", "p :- \\+ q(a)."),
        ("p(X) if q(X).", "p(X) :- q(X)."),
        ("p :- R is N % 2,\n  q.", "p :- R is N mod 2,\n  q."),
        ("p :- N % 2 =:= 0.\nq.", "p :- N mod 2 =:= 0.\nq."),
    ] {
        check_fix(broken, "operator-spelling", fixed);
    }
    check("p :- A «#<=» B.", "operator-spelling", "`#=<`");
    check("p :- A «#!=» B.", "operator-spelling", r"`#\=`");
    check("p :- N «+=» 1.", "operator-spelling", "`N1 is N + …`");
    check(
        "p :- «if» q then r.",
        "operator-spelling",
        "Condition -> Then",
    );
    check("p :- 0 < X «<» 9.", "syntax", "chained");
}

#[test]
fn comments_silence_the_clause_that_they_stand_at() {
    let text = "% resolvent: ignore far\n\n% resolvent: ignore a-b, c: why, not\n% more\np. % resolvent: ignore d\nq.";
    let codes = |clause: &str| {
        let start = text.find(clause).unwrap();
        let codes = ignored_codes(text, Span::new(start, start + clause.len()));
        codes.iter().map(|it| &text[it.range()]).collect::<Vec<_>>()
    };
    assert_eq!(codes("p."), ["a-b", "c", "d"]);
    assert!(codes("q.").is_empty());
}

#[test]
fn what_is_not_supported() {
    check("p(«1r0»).", "syntax", "cannot be zero");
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

#[test]
fn broken_dicts_and_quasi_quotations() {
    check(
        "p(t{«K»:1}).",
        "syntax",
        "must be an atom or a small integer",
    );
    check("p(t{a«}»).", "syntax", "a `:` and a value must follow");
    check("p(t{a:1, «a»:2}).", "syntax", "has the key `a` already");
    check("p(«{|»html).", "syntax", "has no `||`");
    check_fix("p(t{a:-1}).", "syntax", "p(t{a: -1}).");
    check_fix("p(t{a:1,}).", "syntax", "p(t{a:1}).");
    check_fix("a --> b{c(1)}.", "syntax", "a --> b, {c(1)}.");
    assert!(first_error("p({|html||text.\n").at_end_of_text);
}
