//! Tests of the formatter through its public interface.

mod clauses;
mod comments;
mod files;
mod properties;
mod terms;

use resolvent_grammar::{Formatted, Operators, Span, Specifier, format};

fn operators() -> Operators {
    let mut operators = Operators::default();
    operators.set("likes", 700, Specifier::Xfx);
    operators.set("squared", 200, Specifier::Xf);
    operators
}

fn formatted(text: &str) -> Formatted {
    let operators = operators();
    format(text, Span::new(0, text.len()), |_| &operators)
}

/// A line end at the start of either text is left out, so that a case can start at the margin.
#[track_caller]
fn check(text: &str, expected: &str) {
    let [text, expected] = [text, expected].map(|it| it.strip_prefix('\n').unwrap_or(it));
    let result = formatted(text).text;
    assert!(
        result == expected,
        "expected:\n{expected}\nfound:\n{result}"
    );
    assert_eq!(formatted(expected).edits, [], "formatting again");
}

#[track_caller]
fn check_unchanged(text: &str) {
    check(text, text);
}
