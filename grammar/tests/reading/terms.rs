//! What well-formed text reads as.

use resolvent_grammar::{
    Fixity, Number, Operators, Reader, Specifier, atom_needs_quotes, parse_number, parse_term,
};

use crate::{canonical, quoted};

#[track_caller]
fn check_with(operators: &Operators, source: &str, expected: &str) {
    let read = parse_term(source, operators)
        .map_or_else(|_| "error".to_owned(), |clause| canonical(&clause));
    assert_eq!(read, expected, "reading {source}");
}

#[track_caller]
fn check(source: &str, expected: &str) {
    check_with(&Operators::default(), source, expected);
}

#[test]
fn priorities_and_associativity() {
    check("a:-b,c;d->e", ":-(a ;(,(b c) ->(d e)))");
    check("1-2-3*4^5^6", "-(-(1 2) *(3 ^(4 ^(5 6))))");
    check(r"\+a=b,c", r",(\+(=(a b)) c)");
    check("a;b|c", "|(;(a b) c)");
    check("a-(b,c)", "-(a ,(b c))");
    check("f(a:-b, c|d)", "f(:-(a b) |(c d))");
    check("a=b=c", "error");
    check(r"X = \+a", "error");
}

#[test]
fn minus_signs() {
    check("-1^2", "^(-1 2)");
    check("- 1^2", "-(^(1 2))");
    check("-(1)", "-(1)");
    check("a-1", "-(a 1)");
    check("a- -1", "-(a -1)");
    check("- (1,2)", "-(,(1 2))");
    check("+1", "+(1)");
}

#[test]
fn operators_as_atoms() {
    check("f(+, -, [-|-])", "f(+ - [- | -])");
    check("- - -", "-(-(-))");
    check("- = -", "=(- -)");
    check("* * *", "*(* *)");
    check("dynamic/1", "/(dynamic 1)");
    check("dynamic mod/2", "dynamic(/(mod 2))");
    check("table = -1", "=(table -1)");
    check("'-' - 1", "-(- 1)");
}

#[test]
fn declared_operators() {
    let mut operators = Operators::default();
    operators.set("!", 100, Specifier::Yf);
    operators.set("days", 300, Specifier::Xf);
    operators.set("days", 400, Specifier::Xfx);
    check_with(&operators, "- 3! ! + 1", "+(-(!(!(3))) 1)");
    check_with(
        &operators,
        "f(3 days, 3 days ago)",
        "f(days(3) days(3 ago))",
    );
    check_with(&operators, "3 days = 1", "=(days(3) 1)");
    check_with(&operators, "3 days ^ 2", "error");
    operators.set("mod", 0, Specifier::Xfx);
    check_with(&operators, "a mod b", "error");
    assert!(!operators.is_operator("mod"));
    assert_eq!(
        operators
            .get("days", Fixity::Postfix)
            .map(|days| days.left_priority()),
        Some(299)
    );
    assert!(operators.iter().map(|(name, _)| name).is_sorted());
}

#[test]
fn brackets() {
    check("[a, b|T]", "[a b | ?T]");
    check("f([ ], { }, [/**/])", "f([] {} [])");
    check("[](x) - {}(y) - {a,b}", "-(-([](x) {}(y)) {}(,(a b)))");
    check("foo()", "foo()");
    for broken in [
        "()", "f(a,)", "f(,a)", "[a|]", "[|a]", "[a|b|c]", "[a|b,c]", "{a+}", "", "a. b",
    ] {
        check(broken, "error");
    }
}

#[test]
fn numbers() {
    check(
        r"[0'a, 0' , 0''', 0'\n, 0'\x41\, 0'%, 0'.]",
        "[97 32 39 10 65 37 46]",
    );
    check(
        "[0xFf, 0o17, 0b101, 36'z, -0x10, 007]",
        "[255 15 5 35 -16 7]",
    );
    check("[1_000_000, 1 000, 1_\n 0]", "[1000000 1000 10]");
    check("[1e3, 25.0e-1, -1.0Inf, 1.5NaN]", "[1000.0 2.5 -inf NaN]");
    check("-9223372036854775808", "-9223372036854775808");
    check("9223372036854775808", "big:9223372036854775808");
    check("7rem 2", "rem(7 2)");
    for broken in ["[1 2]", "1e400", "0x", "0'", "2'2"] {
        check(broken, "error");
    }
}

#[test]
fn numbers_on_their_own() {
    assert_eq!(parse_number("+12"), Some(Number::Integer(12)));
    assert_eq!(parse_number("-0'a"), Some(Number::Integer(-97)));
    assert_eq!(parse_number("-2.5e1"), Some(Number::Float(-25.0)));
    for text in ["", "-", " 1", "1 ", "- 1", "--1", "1.", "1a", "inf", "1r"] {
        assert_eq!(parse_number(text), None, "{text}");
    }
}

#[test]
fn quotes_and_escapes() {
    check(r"'\x41\\101\\u0041\U00000041\s'''", "AAAA '");
    check(r#"f("a""b\e\t", `c`)"#, r#"f("a\"b\x1B\\t" `c`)"#);
    check("'a\\\r\nb\\c \n c'", "abc");
    check("'two\r\nlines'", "two\nlines");
    check(r"'\xD800\'", "error");
}

#[test]
fn unicode_and_layout() {
    check("café(Été,\u{a0}日本, →, +±)", "café(?Été 日本 → +±)");
    check(
        "#!/usr/bin/env resolvent\ra % b\r+ /* c /* d */ */ e",
        "+(a e)",
    );
    check("/* lib/*.pl */ a", "a");
}

#[test]
fn not_is_an_operator_only_where_nothing_else_fits() {
    check(
        "a, not b = c, not (d, e)",
        ",(a ,(not(=(b c)) not(,(d e))))",
    );
    check("f(not, not - a, not(b))", "f(not -(not a) not(b))");
    let clause = parse_term("not not a, not(b)", &Operators::default()).unwrap();
    let places: Vec<_> = clause
        .nonstandard_nots()
        .iter()
        .map(|span| span.range())
        .collect();
    assert_eq!(places, [0..3, 4..7]);
}

#[test]
fn spans() {
    let text = " p(-1) :- (a) + [b] . % note\nq.";
    let mut reader = Reader::new(text);
    let clause = reader.next_clause(&Operators::default()).unwrap().unwrap();
    let nodes: Vec<_> = clause
        .nodes()
        .map(|id| &text[clause.node_span(id).range()])
        .collect();
    assert_eq!(
        nodes,
        [
            "-1",
            "p(-1)",
            "a",
            "b",
            "[b]",
            "(a) + [b]",
            "p(-1) :- (a) + [b]"
        ]
    );
    assert_eq!(&text[clause.name_span(clause.root()).range()], ":-");
    assert_eq!(&text[clause.span().range()], "p(-1) :- (a) + [b] .");
    assert_eq!(
        (reader.offset(), reader.comments().len()),
        (clause.span().end, 0)
    );
    let next = Reader::at(text, reader.offset()).next_clause(&Operators::default());
    assert_eq!(&text[next.unwrap().unwrap().span().range()], "q.");
}

#[test]
fn singletons() {
    let text = "p(A, B, B, _, _Rest, __c, _1, _d)";
    let clause = parse_term(text, &Operators::default()).unwrap();
    let names: Vec<_> = clause
        .singletons()
        .into_iter()
        .map(|id| &text[clause.node_span(id).range()])
        .collect();
    assert_eq!(names, ["A", "_d"]);
}

#[test]
fn writing_atoms() {
    for bare in ["a1_B", "é", "[]", "{}", "!", ";", "=..", "→"] {
        assert!(!atom_needs_quotes(bare), "{bare}");
    }
    for name in ["", "A", "_", "1", "a b", ".", "/*", ",", "|", "a+"] {
        assert!(atom_needs_quotes(name), "{name}");
    }
    assert_eq!(quoted("it's \"é\"\n\\\0", '\''), r#"'it\'s "é"\n\\\x0\'"#);
}

#[test]
fn a_million_levels() {
    let levels = 1_000_000;
    for (open, close) in [("f(", ")"), ("[", "]"), ("- ", ""), ("a,", "")] {
        let text = format!("{}a{}", open.repeat(levels), close.repeat(levels));
        assert!(
            parse_term(&text, &Operators::default())
                .unwrap()
                .nodes()
                .len()
                > levels
        );
    }
    assert!(parse_term(&"(".repeat(levels), &Operators::default()).is_err());
}
