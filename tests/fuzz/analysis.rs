//! For any text, every analysis request gives places within the text, and analysing the text after
//! an edit finds what analysing it afresh does.
#![no_main]

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use resolvent_analysis::{Analysis, MemoryFileSystem, Navigator, Sources, Span, Store};

const FILE: &str = "/a.pl";
const PLACES: usize = 4;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &*String::from_utf8_lossy(bytes);
    let offset = |part: usize| text.floor_char_boundary(text.len() * part / PLACES);
    let check = |span: &Span| assert!(text.get(span.clone()).is_some(), "{span:?}");

    let store = empty_store();
    analyse(&[&text[..offset(1)], &text[offset(2)..]].concat(), &store);
    let (analysis, sources) = analyse(text, &store);
    assert_eq!(analysis.diagnostics(), analyse(text, &empty_store()).0.diagnostics());

    for diagnostic in analysis.diagnostics() {
        check(&diagnostic.span);
        let silencing = analysis.silencing_fix(diagnostic);
        let fixes = diagnostic.fixes.iter().chain(&silencing);
        fixes.flat_map(|it| &it.edits).for_each(|it| check(&it.0));
    }
    analysis.queries().for_each(|it| check(&it.span));
    analysis.colours(&(0..text.len())).iter().for_each(|it| check(&it.0));
    analysis.folds().iter().for_each(|it| check(&it.0));
    analysis.test_units();
    let navigator = Navigator::new(&analysis, &sources);
    for symbol in navigator.symbols() {
        check(&symbol.extent);
        check(&symbol.name_span);
        assert!(!symbol.name.trim().is_empty(), "the protocol forbids a blank name");
    }
    for offset in (1..=PLACES).map(offset) {
        analysis.subject_at(offset);
        analysis.selections(&[offset]).iter().flatten().for_each(check);
        navigator.card_at(offset).iter().for_each(|it| check(&it.0));
        navigator.complete(offset).iter().for_each(|it| check(&it.span));
        navigator.highlights(offset).iter().for_each(|it| check(&it.0));
        navigator.signatures(offset);
        navigator.definitions(offset);
        navigator.incoming_calls(offset);
        navigator.outgoing_calls(offset);
        let _ = navigator.rename(offset, "renamed");
    }
});

fn empty_store() -> Arc<Store> {
    Arc::new(Store::new(Arc::new(MemoryFileSystem::default())))
}

fn analyse(text: &str, store: &Arc<Store>) -> (Analysis, Sources) {
    let buffers = HashMap::from([(FILE.into(), text.into())]);
    let sources = Sources::new(Arc::clone(store), buffers, Vec::new());
    (Analysis::new(Path::new(FILE), text, &sources), sources)
}
