//! Any sequence of edits gives the same results as opening the final texts in a new server.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::marked::position;
use crate::support::Folder;
use crate::support::editor::{Editor, uri_of};

const FILES: [(&str, &str); 3] = [
    (
        "main.pl",
        "\
:- use_module(graph).
:- op(700, xfx, likes).
:- consult(facts).

%! main is det.
%  Prints each path.
main :- path(a, X), write(X), X likes _.
word(é) --> [w], /* inner */ word(_).
% ?- path(a, Y), a ==> Y.
count(N) :- findall(X, edge(X, _), Xs), length(Xs, N).
",
    ),
    (
        "graph.pl",
        "\
:- module(graph, [path/2, edge/2, (==>)/2, op(700, xfx, ==>)]).
edge(a, b). % first
edge(b, 'c d').
X ==> Y :- edge(X, Y).
path(X, Y) :- X ==> Y.
path(X, Z) :- X ==> Y, path(Y, Z).
",
    ),
    (
        "facts.pl",
        "ann likes bob.\nbob likes X :- path(X, _).\nseen(\"🙂\", 0'a).\n",
    ),
];

/// The insertions that are most likely to change how text far from the edit is read.
const INSERTIONS: [&str; 30] = [
    "",
    "",
    "",
    " ",
    "\n",
    ".",
    ". ",
    ",",
    "(",
    ")",
    "'",
    "\"",
    "%",
    "/*",
    "*/",
    "/* /* */",
    "0'",
    "X",
    "é",
    "#!",
    "edge(c, d).\n",
    "end_of_file.\n",
    ":- op(0, xfx, likes).\n",
    ":- op(200, xfy, path).\n",
    ":- consult(main).\n",
    ":- dynamic gone/1.\n",
    ":- if(fail).\n",
    ":- endif.\n",
    "p :- gone(_).\n",
    "q :- assertz(gone(1)).\n",
];

#[derive(Clone, Debug)]
struct Edit {
    file: usize,
    start: Index,
    at_line_start: bool,
    removed: usize,
    inserted: &'static str,
    /// Whether the server is made to analyse the text after this edit.
    is_awaited: bool,
}

fn edit() -> impl Strategy<Value = Edit> {
    let removed = prop_oneof![3 => Just(0), 2 => 1..4_usize, 1 => 4..40_usize];
    let parts = (
        0..FILES.len(),
        any::<Index>(),
        any::<bool>(),
        removed,
        select(&INSERTIONS[..]),
    );
    (parts, prop::bool::weighted(0.8)).prop_map(
        |((file, start, at_line_start, removed, inserted), is_awaited)| Edit {
            file,
            start,
            at_line_start,
            removed,
            inserted,
            is_awaited,
        },
    )
}

struct Session {
    editor: Editor,
    uris: Vec<String>,
    texts: Vec<String>,
    version: i32,
}

impl Session {
    fn open(folder: &Folder, texts: Vec<String>) -> Self {
        let mut editor =
            Editor::start(folder.path(), json!({}), json!({ "refreshAnswers": false }));
        let uris: Vec<_> = FILES
            .iter()
            .map(|(name, _)| uri_of(&folder.path().join(name)))
            .collect();
        uris.iter()
            .zip(&texts)
            .for_each(|(uri, text)| editor.open(uri, text));
        Self {
            editor,
            uris,
            texts,
            version: 100,
        }
    }

    fn apply(&mut self, edit: &Edit) {
        let text = &self.texts[edit.file];
        let mut start = text.floor_char_boundary(edit.start.index(text.len() + 1));
        if edit.at_line_start {
            start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        }
        let end = text.floor_char_boundary(start + edit.removed);
        let range = json!({ "start": position(text, start), "end": position(text, end) });
        self.texts[edit.file].replace_range(start..end, edit.inserted);
        self.change(
            edit.file,
            json!([{ "range": range, "text": edit.inserted }]),
        );
        if edit.is_awaited {
            (0..FILES.len()).for_each(|file| drop(self.ask(file, "documentSymbol", 0)));
        }
    }

    fn change(&mut self, file: usize, changes: Value) {
        self.version += 1;
        let document = json!({ "uri": self.uris[file], "version": self.version });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.editor.notify("textDocument/didChange", params);
    }

    fn ask(&mut self, file: usize, method: &str, offset: usize) -> Value {
        let params = json!({
            "textDocument": { "uri": self.uris[file] },
            "position": position(&self.texts[file], offset),
            "context": { "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false },
        });
        self.editor
            .request(&format!("textDocument/{method}"), params)
    }

    fn results(&mut self) -> Vec<(String, Value)> {
        let mut results = Vec::new();
        for (file, (name, _)) in FILES.iter().enumerate() {
            // An empty change gives a new version, by which the diagnostics after all the edits are
            // recognized.
            self.change(file, json!([]));
            let (uri, version) = (&self.uris[file], self.version);
            let published = self
                .editor
                .wait_for(|it| it["params"]["uri"] == *uri && it["params"]["version"] == version);
            results.push((
                format!("diagnostics of {name}"),
                published["params"]["diagnostics"].clone(),
            ));
            for method in ["documentSymbol", "documentLink", "codeLens"] {
                results.push((format!("{method} of {name}"), self.ask(file, method, 0)));
            }
            let text = self.texts[file].clone();
            for (offset, _) in text.match_indices('(').step_by(2) {
                let within_name = text.floor_char_boundary(offset.saturating_sub(1));
                for (method, at) in [
                    ("definition", within_name),
                    ("references", within_name),
                    ("completion", offset),
                    ("signatureHelp", offset + 1),
                ] {
                    results.push((
                        format!("{method} at {name}:{at}"),
                        self.ask(file, method, at),
                    ));
                }
            }
        }
        let symbols = self
            .editor
            .request("workspace/symbol", json!({ "query": "" }));
        results.push(("workspace symbols".to_owned(), symbols));
        results
    }
}

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |it| it.parse().unwrap()),
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    })]

    #[test]
    fn edits_give_the_same_as_opening_the_result(edits in prop::collection::vec(edit(), 1..12)) {
        let folder = Folder::with(&FILES);
        let mut edited = Session::open(&folder, FILES.map(|(_, text)| text.to_owned()).into());
        edits.iter().for_each(|edit| edited.apply(edit));
        // Each file is read for the first time in its final form.
        FILES.iter().zip(&edited.texts).for_each(|((name, _), text)| folder.write(name, text));
        let mut fresh = Session::open(&folder, edited.texts.clone());
        for (found, expected) in edited.results().into_iter().zip(fresh.results()) {
            prop_assert_eq!(found, expected, "{:#?}", edited.texts);
        }
    }
}
