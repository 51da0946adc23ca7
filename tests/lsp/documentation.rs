//! The documentation in hovers.

use serde_json::json;

use super::marked::{Files, Marked};
use crate::support::assert_contains;

/// Asserts that the hover starts with `expected`.
#[track_caller]
fn check(files: Files, expected: &str) {
    let hover = Marked::new(files).ask("hover", json!({}));
    let text = hover["contents"]["value"].as_str().unwrap_or_default();
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn the_summary_stands_above_the_substitution_and_the_details_below() {
    let documented = "\
%!  edge(+From, -To) is nondet.
%!  edge(-From, +To) is nondet.
%
%   There is a road
%   from From to To.
%
%   @param From a town
%   ==
%   edge(a, X)
%   ==

edge(a, b).
";
    let expected = "\
```prolog
edge(+From, -To) is nondet
edge(-From, +To) is nondet
```

There is a road
from From to To.

`edge(a, X)` matches the only clause of `edge/2`:

```prolog
b.pl:12  ✓ edge(a, b)   X ↦ b
```

- From a town
```prolog
edge(a, X)
```";
    check(
        &[
            ("a.pl", ":- consult(b).\n?- $0edge(a, X)."),
            ("b.pl", documented),
        ],
        expected,
    );
}

#[test]
fn comments_of_each_style_are_read() {
    let shows = |text, label: &str, rest: &str| {
        check(
            &[("a.pl", text)],
            &format!("```prolog\n{label}\n```\n\n{rest}"),
        )
    };
    shows(
        "%% total(+Ns, -T): T is the sum.\n$0total([], 0).",
        "total(+Ns, -T)",
        "T is the sum.\n\n`total/2` has 1 clause in `a.pl`.",
    );
    shows(
        "%! word(-W)// is det.\n%  One word.\n$0word(w) --> [].",
        "word(-W)// is det",
        "One word.",
    );
    shows(
        "%! long(+A,\n%!      -B)\n%  Wraps.\n$0long(a, b).",
        "long(+A, -B)",
        "Wraps.",
    );
    shows(
        "/** p(+X) is det.\n * In a block.\n */\n$0p(_).",
        "p(+X) is det",
        "In a block.",
    );
    shows(
        ":- op(700, xfx, <>).\n%% ?X <> ?Y\n% Differ.\na $0<> b.",
        "?X <> ?Y",
        "Differ.",
    );
    shows(
        "%! seen(?X)\n%  Visited.\n:- dynamic $0seen/1.",
        "seen(?X)",
        "Visited.\n\n`seen/1` is dynamic",
    );
    shows(
        "% parent(Parent, Child)\n$0parent(a, b).",
        "parent(Parent, Child)",
        "`parent/2`",
    );
    shows(
        "%% Holds of cats.\n$0cat(Name) :- q(Name).",
        "cat(Name)",
        "Holds of cats.",
    );
    shows("q. % Not about p.\n$0p.", "p", "`p/0`");
}

#[test]
fn markup_in_a_comment_stays_text() {
    let comment = "\
% # X*Y*Z is <b>big</b> &amp; X < Y, in _all_ of my_list.
% ![a](http://host/a_) `[H|T]` \\+ ~~old~~
% - one
% 2. two
% > three
% ===
";
    let escaped = "\
\\# X\\*Y\\*Z is &lt;b>big&lt;/b> \\&amp; X < Y, in \\_all\\_ of my_list.
!\\[a\\](http\\://host/a\\_) \\`\\[H\\|T\\]\\` \\\\+ \\~\\~old\\~\\~  \n\\- one  \n2\\. two  \n\\> three  \n\\===\n\n";
    let formats = json!({ "documentationFormat": ["markdown"] });
    let capabilities = json!({ "textDocument": {
        "completion": { "completionItem": formats },
        "signatureHelp": { "signatureInformation": formats },
    } });
    for (method, goal, pointer) in [
        ("hover", "$0pair(a).", "/contents/value"),
        ("completion", "pai$0", "/items/0/documentation/value"),
        (
            "signatureHelp",
            "pair($0",
            "/signatures/0/documentation/value",
        ),
    ] {
        let text = format!("{comment}pair(_).\nq :- {goal}");
        let found = Marked::with(&[("a.pl", &text)], capabilities.clone()).ask(method, json!({}));
        assert_contains(found.pointer(pointer).unwrap().as_str().unwrap(), escaped);
    }

    let plain = json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } });
    let text = format!("{comment}$0pair(_).");
    let hover = Marked::with(&[("a.pl", &text)], plain).ask("hover", json!({}));
    let shown = hover["contents"]["value"].as_str().unwrap();
    assert_contains(shown, &comment.replace("% ", ""));
}

#[test]
fn no_text_can_close_the_code_that_it_stands_in() {
    check(
        &[("a.pl", "% ==\n% a ``` <b>\n% ==\n% @see <i>\n$0p.")],
        "```prolog\np\n```\n\n````prolog\na ``` <b>\n````\n\n- see: &lt;i>\n",
    );
    check(
        &[("a.pl", "p(_).\n?- $0p('` <b> ```').")],
        "```` p('` <b> ```') ```` matches the only clause of `p/1`:\n\n```prolog\n",
    );
    check(
        &[("a.pl", "?- $0X = '``` <b>'.")],
        "`X` in the only answer:\n\n````prolog\nX ↦ '``` <b>'\n````",
    );
}

#[test]
fn a_drawing_in_a_comment_keeps_its_shape() {
    check(
        &[(
            "a.pl",
            "% The board:\n%\n%     1 | 2\n%     --+--\n%     3 | 4\n$0p.",
        )],
        "```prolog\np\n```\n\nThe board:\n\n```prolog\n    1 | 2\n    --+--\n    3 | 4\n```",
    );
}

#[test]
fn built_ins_are_described_in_broken_text_too() {
    check(
        &[("a.pl", "p :- $0atom_length(a, N) q.")],
        "```prolog\natom_length(",
    );
}

#[test]
fn functions_are_described_where_they_are_evaluated() {
    for (text, label) in [
        ("p(X) :- X is $0max(1, 2).", "max(X, Y)"),
        ("p(X) :- X is 7 m$0od 2.", "M mod N"),
        ("p(X) :- X is 2$0*(X+1).", "X * Y"),
        ("p(X) :- X is 1 $0- X.", "X - Y"),
        ("p(X) :- X is 1 - $0- X.", "-X"),
        ("p(X) :- X is(1+$0pi).", "pi"),
        ("p(X) :- $0succ(X) > 1.", "succ(N)"),
        (
            "q(_).\n:- meta_predicate q(0).\np :- q(1 < $0log(2, 8)).",
            "log(Base, X)",
        ),
        ("p(X) :- X is $0sqrt(2) q", "sqrt(X)"),
        ("% ?- X is $0e.", "e"),
    ] {
        check(&[("a.pl", text)], &format!("```prolog\n{label}\n```"));
    }
    check(
        &[("a.pl", "p(X) :- $0integer(X), X > 1.")],
        "```prolog\ninteger(@",
    );
    for text in [
        "p(X) :- X = $0max(1, 2).",
        "p(X) :- X is $0max(1).",
        "p($0pi < 1).",
    ] {
        assert!(
            Marked::new(&[("a.pl", text)])
                .ask("hover", json!({}))
                .is_null(),
            "{text}"
        );
    }
}
