//! Semantic tokens.

use serde_json::{Value, json};

use super::{editing, editing_with};
use crate::support::editor::Editor;

/// Each token as `text:type.modifier`, cut out of `text` by its UTF-16 position.
fn decode(editor: &Editor, text: &str, result: &Value) -> String {
    let legend = &editor.initialized["capabilities"]["semanticTokensProvider"]["legend"];
    let numbers: Vec<usize> = serde_json::from_value(result["data"].clone()).unwrap();
    let (mut line, mut column) = (0, 0);
    let token = |token: &[usize]| {
        column = token[1] + if token[0] == 0 { column } else { 0 };
        line += token[0];
        let units: Vec<_> = text.lines().nth(line).unwrap().encode_utf16().collect();
        let modifiers = legend["tokenModifiers"]
            .as_array()
            .unwrap()
            .iter()
            .enumerate();
        let modifiers = modifiers
            .filter(|(bit, _)| token[4] >> bit & 1 == 1)
            .map(|(_, name)| name);
        let names = [&legend["tokenTypes"][token[3]]]
            .into_iter()
            .chain(modifiers);
        let names: Vec<_> = names.map(|name| name.as_str().unwrap()).collect();
        format!(
            "{}:{}",
            String::from_utf16(&units[column..column + token[2]]).unwrap(),
            names.join(".")
        )
    };
    numbers.chunks(5).map(token).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let (mut editor, _folder) = editing(text);
    let result = editor.document_request("semanticTokens/full", json!({}));
    assert_eq!(decode(&editor, text, &result), expected);
}

#[test]
fn goals_show_where_their_predicates_come_from() {
    check(
        ":- dynamic seen/0.\nseen.\np :- p, seen, nl, last([], _), missing, !.\n",
        ":-:keyword dynamic:function.defaultLibrary seen:function.dynamic /:operator 0:number \
         seen:function.definition.dynamic p:function.definition :-:keyword p:function \
         seen:function.dynamic nl:function.defaultLibrary last:function.defaultLibrary.library \
         []:enumMember _:variable missing:function.undefined !:keyword",
    );
}

#[test]
fn data_is_told_from_goals() {
    check(
        "p(X, One) :- X = p(a, -1, \"s\"), call(p, X, X).\n",
        "p:function.definition X:variable One:variable.singleton :-:keyword X:variable =:operator \
         p:struct a:enumMember -1:number \"s\":string call:function.defaultLibrary p:function \
         X:variable X:variable",
    );
    check(
        ":- module(m, [s//0]).\ns --> [a], {m:nl}, s.\n",
        ":-:keyword module:function.defaultLibrary m:namespace s:function //:operator 0:number \
         s:function.definition -->:keyword a:enumMember m:namespace ::operator \
         nl:function.defaultLibrary s:function",
    );
}

#[test]
fn a_query_in_a_comment_is_code() {
    check(
        "p(_).\n% ?- p(X),\n%    nl. % done\n%@ true.\n",
        "p:function.definition _:variable % :comment ?-:keyword p:function X:variable \
         nl:function.defaultLibrary  % done:comment %@ true.:comment",
    );
}

#[test]
fn a_broken_clause_keeps_most_colours() {
    check(
        "p(X) :- atom_length(f(a, b), X), q(X\nr('a).\n",
        "p:function.definition X:variable :-:keyword atom_length:function.defaultLibrary f:struct \
         a:enumMember b:enumMember X:variable q:function X:variable r:function a:enumMember",
    );
}

#[test]
fn positions_count_utf16_and_no_token_spans_lines() {
    check(
        "p('🙂', \"é\r\n\r\n🙂\", _). /* a\r\nb */",
        "p:function.definition '🙂':enumMember \"é:string 🙂\":string _:variable /* a:comment b */:comment",
    );
}

#[test]
fn a_range_has_only_its_own_tokens() {
    let text = "a(1).\nb(2, 3).\nc(4).\n";
    let (mut editor, _folder) = editing(text);
    let params = json!({ "range": editor.range("3).\nc") });
    let result = editor.document_request("semanticTokens/range", params);
    assert_eq!(
        decode(&editor, text, &result),
        "3:number c:function.definition"
    );
}

#[test]
fn comments_and_strings_are_left_to_a_client_with_a_grammar() {
    let text = "p(\"a\"). % b\n";
    let client = json!({ "textDocument": { "semanticTokens": {
        "requests": {}, "tokenTypes": [], "tokenModifiers": [], "formats": [], "augmentsSyntaxTokens": true,
    } } });
    let (mut editor, _folder) = editing_with(text, client, json!({}));
    let result = editor.document_request("semanticTokens/full", json!({}));
    assert_eq!(decode(&editor, text, &result), "p:function.definition");
}

#[test]
fn dicts_and_quasi_quotations_have_the_colours_of_their_parts() {
    check(
        "p(t{k:D}, D.get(k), {|string||a 'b|}).\n",
        "p:function.definition t:enumMember k:enumMember D:variable D:variable get:struct \
         k:enumMember string:enumMember a 'b:string",
    );
}
