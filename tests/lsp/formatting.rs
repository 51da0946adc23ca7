//! Formatting of a document and of a range.

use serde_json::{Value, json};

use super::editing;
use crate::support::editor::Editor;

fn options() -> Value {
    json!({ "tabSize": 2, "insertSpaces": false })
}

fn insertion(editor: &Editor, place: &str, text: &str) -> Value {
    let position = editor.position(place);
    json!({ "range": { "start": position, "end": position }, "newText": text })
}

#[test]
fn edits_touch_only_the_layout_that_changes() {
    let (mut editor, _folder) =
        editing(":- op(700, xfx, ~>).\r\np('🙂',X) :- a~> X,b.\r\nq( .\r\n");
    let edits = editor.document_request("formatting", json!({ "options": options() }));
    let space = json!({ "start": editor.position(":-$ a"), "end": editor.position(":- $a") });
    assert_eq!(
        edits,
        json!([
            insertion(&editor, "'🙂',$X", " "),
            { "range": space, "newText": "\r\n    " },
            insertion(&editor, "a$~>", " "),
            insertion(&editor, "X,$b", "\r\n    "),
        ])
    );
}

#[test]
fn a_range_is_widened_to_its_clauses() {
    let (mut editor, _folder) = editing("a(1,2).\nb(3,4) :-\n    c(5,6).\nd(7,8).\n");
    let params = json!({ "range": editor.range("c(5"), "options": options() });
    assert_eq!(
        editor.document_request("rangeFormatting", params),
        json!([
            insertion(&editor, "3,$4", " "),
            insertion(&editor, "5,$6", " ")
        ])
    );
}
