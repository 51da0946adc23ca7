//! What holds for any program, however it is laid out, and for any text.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use resolvent_grammar::{Obstacle, Reader, Span, format, tokens};

use crate::{formatted, operators};

/// Stands for some layout, or none, in a generated program.
const GAP: &str = "§";

const WORDS: &[&str] = &[
    "a",
    "X",
    "_",
    "1",
    "10",
    "-1",
    "0'a",
    "[]",
    "!",
    "repeat",
    "'b c'",
    "日本",
    "(-)",
    "\"two\nlines\"",
    "'two\r\nlines'",
    "\"two\\\r\n lines\"",
    "a_name_of_some_length",
    "\"a text that is long enough to take up more than half of a line\"",
];
const OPERATORS: &[&str] = &[
    ",", ",", ";", "->", "|", ":-", "=", "+", "-", ":", " likes ",
];
const LAYOUTS: &[&str] = &[
    "  ",
    "\t",
    "\n",
    "\n",
    "\n    ",
    "\n\n\n ",
    "\r\n",
    " % c\n",
    "   % c\n  ",
    "\n% c\n",
    "\n  % c\n ",
    " % c\r\n",
    " % c\r",
    " /* c\r\n */",
    " /* c */",
    " /* c\n */ ",
];
const FRAGMENTS: &[&str] = &[
    "a", "f(", "X", "1", "-", "=", ":-", "\\+", "not", "dynamic", ",", ";", "|", "(", ")", "[",
    "]", "{", "}", "'", "\"", "0'", ".", ". ", ".\n", ".\n", " ", "  ", "\n", "\r", "%", "/*",
    "*/", "t{k:", "X.", "{|", "||", "|}", "#!", "\u{a0}", "é",
];

fn term() -> impl Strategy<Value = String> {
    select(WORDS).prop_map(String::from).prop_recursive(5, 40, 4, |inner| {
        let items = prop::collection::vec(inner.clone(), 1..7).prop_map(|items| items.join("§,§"));
        let brackets = select(&[("f(", ")"), ("a_long_functor(", ")"), ("[", "]"), ("[", "§|§T]"), ("(", ")"), ("{", "}")][..]);
        prop_oneof![
            4 => (brackets, items).prop_map(|((open, close), items)| format!("{open}§{items}§{close}")),
            3 => (inner.clone(), select(OPERATORS), inner.clone())
                .prop_map(|(left, operator, right)| format!("(§{left}§{operator}§ {right}§)")),
            1 => (inner.clone(), inner.clone()).prop_map(|(left, right)| format!("f({left}§+§ {right})")),
            1 => (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("_{{§a§: §{a}§,§-1§: {b}§}}")),
            1 => inner.clone().prop_map(|term| format!("D§.k§.put(§{term}§)§.K")),
            1 => Just("{|§html§||a.\n\t% b |}".to_owned()),
            1 => inner.clone().prop_map(|term| format!("(\\+ §{term})")),
            1 => inner.prop_map(|term| format!("f({term})§squared")),
        ]
    })
}

fn program() -> impl Strategy<Value = String> {
    let start = select(
        &[
            "",
            "",
            "p(X)§:- ",
            "p§--> ",
            "p,§g§=> ",
            ":- ",
            ":- dynamic ",
            "?- ",
        ][..],
    );
    let clause =
        (start, prop::collection::vec(term(), 1..4)).prop_map(|(start, goals)| match start {
            "" => format!("p({})§. §", goals.join("§,§")),
            _ => format!("{start}§{}§. §", goals.join("§,§")),
        });
    let header = term().prop_map(|term| format!(":- module(§m§,§[§a/1§,§{term}§]§).\n§"));
    let clauses = prop::collection::vec(prop_oneof![9 => clause, 1 => header], 1..4);
    let layout =
        |tight| prop_oneof![tight => Just(""), tight / 2 => Just(" "), 4 => select(LAYOUTS)];
    let layouts = prop_oneof![
        prop::collection::vec(layout(4), 61),
        prop::collection::vec(layout(60), 61)
    ];
    (clauses, layouts).prop_map(|(clauses, layouts)| {
        let text = clauses.concat();
        let parts = text.split(GAP).zip(layouts.into_iter().cycle());
        parts.flat_map(|(part, layout)| [part, layout]).collect()
    })
}

/// Each clause as its nodes or as its broken text, and then each comment.
fn reading(text: &str) -> Vec<String> {
    let (mut reader, operators) = (Reader::new(text), operators());
    let mut read = Vec::new();
    while let Some(result) = reader.next_clause(&operators) {
        read.push(match result {
            Ok(clause) => format!(
                "{:?}",
                clause.nodes().map(|id| clause.node(id)).collect::<Vec<_>>()
            ),
            Err(error) => text[error.clause.range()].to_owned(),
        });
    }
    read.extend(
        reader
            .comments()
            .iter()
            .map(|it| text[it.range()].to_owned()),
    );
    read
}

fn spellings(text: &str) -> Vec<&str> {
    tokens(text)
        .map(|token| &text[token.span.range()])
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn formatting_a_program_keeps_its_meaning_and_is_idempotent(text in program()) {
        let once = formatted(&text);
        prop_assert_eq!(reading(&once.text), reading(&text));
        prop_assert_eq!(spellings(&once.text), spellings(&text));
        prop_assert!(once.skipped.iter().all(|it| matches!(it.obstacle, Obstacle::Broken(_))), "{:?}", once.skipped);
        prop_assert_eq!(formatted(&once.text).text, once.text);
    }

    #[test]
    fn any_text_keeps_its_meaning(pieces in prop::collection::vec(select(FRAGMENTS), 0..30)) {
        let text = pieces.concat();
        let once = formatted(&text);
        prop_assert_eq!(reading(&once.text), reading(&text));
        prop_assert_eq!(formatted(&once.text).text, once.text);
    }

    #[test]
    fn the_edits_of_a_range_replace_only_layout(text in program(), start in 0..200_usize, length in 0..50_usize) {
        let operators = operators();
        let result = format(&text, Span::new(start, start + length), |_| &operators);
        let mut edited = text.clone();
        for edit in result.edits.iter().rev() {
            prop_assert_eq!((text[edit.span.range()].trim(), edit.text.trim()), ("", ""));
            edited.replace_range(edit.span.range(), &edit.text);
        }
        prop_assert_eq!(reading(&edited), reading(&text));
        prop_assert_eq!(edited, result.text);
    }
}
