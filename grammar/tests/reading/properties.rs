//! What holds for any text.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use resolvent_grammar::{
    Node, Operators, Reader, Specifier, atom_needs_quotes, parse_number, parse_term,
    queries_in_comments,
};

use crate::{quoted, read_all};

const TOKENS: &[&str] = &[
    "a", "f(", "X", "1", "-", "-1", "*", "=", ":-", "\\+", "not", "dynamic", "!", ",", "|", "(",
    ")", "[", "]", "{", "}", "'b'", "\"c\"", "<=", "é", "‘", "\u{1}", "1r3",
];
const FRAGMENTS: &[&str] = &[
    ".",
    ". ",
    "t{",
    "t{k:",
    ":",
    "X.",
    "{|",
    "||",
    "|}",
    " ",
    "\n",
    "\r",
    "'",
    "\"",
    "`",
    "\\",
    "\\x",
    "\\u",
    "0'",
    "0x",
    "1.0e",
    "_",
    "%",
    "% ?- ",
    "/*",
    "*/",
    "/** <examples>\n?- ",
    "\u{a0}",
];

fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        8 => select(TOKENS).prop_map(String::from),
        8 => select(FRAGMENTS).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reading_always_advances_and_spans_are_in_the_text(text in text()) {
        let mut operators = Operators::default();
        operators.set("!", 300, Specifier::Xf);
        let mut reader = Reader::new(&text);
        let mut offset = 0;
        while let Some(result) = reader.next_clause(&operators) {
            let spans = match result {
                Ok(clause) => clause.nodes().map(|id| clause.node_span(id)).collect(),
                Err(error) => vec![error.span, error.clause],
            };
            prop_assert!(spans.iter().all(|span| text.get(span.range()).is_some()));
            prop_assert!(reader.offset() > offset);
            offset = reader.offset();
        }
        prop_assert!(reader.comments().is_sorted_by(|a, b| a.end <= b.start));
        for query in queries_in_comments(&text, reader.comments(), &operators) {
            prop_assert!(parse_term(&query.text, &operators).is_ok());
        }
        if parse_number(&text).is_some() {
            prop_assert!(parse_term(&text, &operators).is_ok());
        }
    }

    #[test]
    fn the_neighbours_of_a_broken_clause_are_read(
        tokens in prop::collection::vec(select(TOKENS), 0..10),
        stray in select(&["", "'", "\"", "`"][..]),
        place in 0..10_usize,
    ) {
        let mut tokens = tokens;
        tokens.insert(place.min(tokens.len()), stray);
        let read = read_all(&format!("p('a').\n{} .\nq('b', \"c\", `d`).\n", tokens.join(" ")));
        prop_assert_eq!(read.len(), 3, "{:?}", read);
        prop_assert_eq!([&read[0], &read[2]], ["p(a)", "q(b \"c\" `d`)"]);
    }

    #[test]
    fn a_written_atom_reads_back(name in prop_oneof![text(), any::<char>().prop_map(String::from)]) {
        let written = if atom_needs_quotes(&name) { quoted(&name, '\'') } else { name.clone() };
        let clause = parse_term(&written, &Operators::default()).unwrap();
        prop_assert_eq!(clause.node(clause.root()), Node::Atom(&name));
    }
}
