//! What lies between clauses, clauses that are left alone, and ranges.

use resolvent_grammar::{Obstacle, Span, format};

use crate::{check, check_unchanged, formatted, operators};

#[test]
fn blank_lines() {
    check(
        "\n\n\na.  \nb.\n\nc.\n\n\n\n\nd.\n\n",
        "a.\nb.\n\nc.\n\n\nd.\n",
    );
    check_unchanged("a.\n\x0c\nb.\n");
    check_unchanged("");
    check(" \n ", "");
}

#[test]
fn line_ends_and_the_script_line_stay() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "#!/usr/bin/env swipl\np:-a, % c\nb,c.".replace('\n', end);
        let expected = "#!/usr/bin/env swipl\np :-\n    a, % c\n    b,\n    c.\n";
        check(&text, &expected.replace('\n', end));
    }
}

#[test]
fn a_broken_clause_is_left_and_reported() {
    let text = "a:-b.\n  p( X:-q(X) ,\n r.\nc:-d.";
    check(text, "a :- b.\n  p( X:-q(X) ,\n r.\nc :- d.\n");
    let [skipped] = &formatted(text).skipped[..] else {
        panic!("one clause is broken")
    };
    assert_eq!(&text[skipped.span.range()], "p( X:-q(X) ,\n r.");
    assert!(matches!(skipped.obstacle, Obstacle::Broken(_)));
    check("p:-write('a).\nc:-d.", "p:-write('a).\nc :- d.\n");
}

#[test]
fn goals_after_a_stray_period_stay_indented() {
    check_unchanged("p :-\n    a.\n    b,\n    c.\n");
}

#[test]
fn text_that_only_looks_like_clauses_is_left() {
    check_unchanged("p({|js||a(1,2).\nb(3,4).\nc(5,6).\n|}).\n");
    check_unchanged("p(_{a:1}, \"one.\nb(3,4).\nthree\"-[]).\n");
    check(
        "a:-b.\nend_of_file.\nc:-d. ' ",
        "a :- b.\nend_of_file.\nc:-d. ' ",
    );
}

#[test]
fn deep_nesting_is_left_and_long_runs_are_not() {
    const COUNT: usize = 1_000_000;
    for (open, close) in [("f(", ")"), ("(", ")"), ("- ", "")] {
        let deep = format!("p( {}a{} ).\n", open.repeat(COUNT), close.repeat(COUNT));
        let result = formatted(&format!("{deep}a:-b."));
        assert!(result.text == format!("{deep}a :- b.\n"));
        assert_eq!(result.skipped[0].obstacle, Obstacle::TooDeep);
    }
    let goals = formatted(&format!("p:-{}a.", "a,".repeat(COUNT / 20)));
    assert!(goals.text == format!("p :-\n{}    a.\n", "    a,\n".repeat(COUNT / 20)));
    let sum = formatted(&format!("p({}1).", "1+".repeat(COUNT / 20)));
    assert!(sum.text.lines().all(|line| line.len() <= 80));
}

#[test]
fn a_range_takes_the_whole_clauses_on_its_lines() {
    let (text, operators) = ("a:-b.\n c:-d,\ne.\nf:-g.", operators());
    let within = |part: &str| {
        let start = text.find(part).unwrap();
        format(text, Span::new(start, start + part.len()), |_| &operators).text
    };
    assert_eq!(within("e"), "a:-b.\nc :-\n    d,\n    e.\nf:-g.");
    assert_eq!(within("a:-b.\n"), "a :- b.\n c:-d,\ne.\nf:-g.");
    assert_eq!(within("g"), "a:-b.\n c:-d,\ne.\nf :- g.\n");
}
