//! Dicts, their dot notation, and quasi-quotations.

use resolvent_grammar::{Operators, Specifier, parse_term};

use crate::{canonical, read_all};

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(read_all(&format!("{text}.")), [expected]);
}

#[test]
fn dicts() {
    check("t{}", "$dict(t)");
    check("_{ /* none */ }", "$dict(?_)");
    check(
        "T{a:b=c, -1:(d,e)}",
        "$dict(?T $entry(a =(b c)) $entry(-1 ,(d e)))",
    );
    check("#{dynamic:u{}}", "$dict(# $entry(dynamic $dict(u)))");
    check("not{a:1}", "$dict(not $entry(a 1))");
    check("'table'{a:1}", "$dict(table $entry(a 1))");
}

#[test]
fn the_dot_binds_tightest() {
    check("- X.a.B^2", "-(^($dot($dot(?X a) ?B) 2))");
    check(
        "X = t{}.put(a, 1)\n  .mod",
        "=(?X $dot($dot($dict(t) put(a 1)) mod))",
    );
    check(
        "X.1 + X.(a+b) + X.f()",
        "+(+($dot(?X 1) $dot(?X +(a b))) $dot(?X f()))",
    );
}

#[test]
fn a_word_before_entries_is_a_tag_even_if_it_is_an_operator() {
    check("table{a:1}", "$dict(table $entry(a 1))");
}

#[test]
fn operators_keep_their_meaning() {
    check("dynamic{a}", "dynamic({}(a))");
    check("-{a:1}", "-({}(:(a 1)))");
    check(r"a-->b,{c},\+{d}", r"-->(a ,(b ,({}(c) \+({}(d)))))");
    check("a is{b:1}", "is(a {}(:(b 1)))");
    let mut operators = Operators::default();
    operators.set(".", 200, Specifier::Xfy);
    assert_eq!(
        canonical(&parse_term("H.T", &operators).unwrap()),
        ".(?H ?T)"
    );
}

#[test]
fn quasi_quotations_keep_their_text() {
    check(
        "p({|f(X)||it's. % a|b\n|})",
        r#"p($quasi_quotation(f(?X) "it's. % a|b\n"))"#,
    );
    check("{|f||a\r\nb\rc|}", r#"$quasi_quotation(f "a\nb\nc")"#);
    let clause = parse_term("p(A, B, {|t||${A} BB|})", &Operators::default()).unwrap();
    assert_eq!(clause.singletons().len(), 1);
}

#[test]
fn iso_prolog_has_none_of_them() {
    let mut operators = Operators::default();
    operators.flags.iso = true;
    for text in ["t{a:1}", "p(X.a)", "{|a||b|}"] {
        let error = parse_term(text, &operators).unwrap_err();
        assert!(error.message.contains("ISO mode"), "{error}");
    }
}
