//! Any bytes can be read to their end, and every place that the reader names is in the text.
#![no_main]

use resolvent_grammar::{
    Operators, Reader, Span, decode_source, parse_term, queries_in_comments, tokens,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = decode_source(bytes);
    let (text, operators) = (&*source.text, Operators::default());
    let check = |span: Span| assert!(text.get(span.range()).is_some(), "{span:?}");
    let mut end = 0;
    for token in tokens(text) {
        check(token.span);
        assert!(end <= token.span.start, "tokens overlap at {end}");
        end = token.span.end;
    }
    let mut reader = Reader::new(text);
    loop {
        let before = reader.offset();
        match reader.next_clause(&operators) {
            None => break,
            Some(Ok(clause)) => {
                for node in clause.nodes() {
                    check(clause.node_span(node));
                    check(clause.name_span(node));
                }
                let alone = parse_term(&text[clause.span().range()], &operators);
                assert_eq!(
                    alone.map(|it| it.nodes().len()).ok(),
                    Some(clause.nodes().len())
                );
            }
            Some(Err(error)) => {
                check(error.span);
                check(error.clause);
            }
        }
        assert!(reader.offset() > before, "stuck at {before}");
    }
    reader.comments().iter().copied().for_each(check);
    queries_in_comments(text, reader.comments(), &operators);
});
