//! A run that has read input pauses after each answer, unless the client has named a limit.

use serde_json::{Value, json};

use super::{editing_with, values};
use crate::support::Folder;
use crate::support::editor::Editor;

const ANIMALS: &str = "\
:- dynamic known/2.
animal(dog) :- ask(barks).
animal(cat) :- ask(meows).
animal(pet).
animal(cow) :- ask(moos).
ask(Question) :- read(Reply), assertz(known(Question, Reply)), Reply == yes.
";

fn expert_system() -> (Editor, Folder) {
    editing_with(ANIMALS, json!({}), json!({ "events": true }))
}

/// Runs a command that asks this many questions, and says yes to each.
fn answer_yes(editor: &mut Editor, command: &str, argument: Value, questions: usize) -> Value {
    let request = editor.start_command(command, argument);
    for _ in 0..questions {
        let question = editor.receive("resolvent/input");
        editor.reply(&question, json!({ "text": "yes." }));
    }
    editor.result(request)
}

#[test]
fn a_dialogue_pauses_after_each_answer() {
    for session in [false, true] {
        let (mut editor, _folder) = expert_system();
        let query = json!({ "uri": editor.uri, "query": "animal(A)", "session": session });
        let first = answer_yes(&mut editor, "resolvent.run", query, 1);
        assert_eq!(
            (values(&first, "A"), &first["status"]),
            (vec!["dog"], &json!("limit"))
        );
        let next = json!({ "runId": first["runId"] });
        assert_eq!(
            values(&answer_yes(&mut editor, "resolvent.next", next, 1), "A"),
            ["cat"]
        );
        let all = json!({ "runId": first["runId"], "limit": 0 });
        assert_eq!(
            values(&answer_yes(&mut editor, "resolvent.next", all, 1), "A"),
            ["pet", "cow"]
        );
    }
}

#[test]
fn the_next_query_neither_waits_nor_pauses() {
    let (mut editor, _folder) = expert_system();
    let mut query = json!({ "uri": editor.uri, "query": "animal(A)", "session": true });
    answer_yes(&mut editor, "resolvent.run", query.clone(), 1);
    query["query"] = "known(Q, _) ; Q = more".into();
    let known = editor.command("resolvent.run", query);
    assert_eq!(
        (values(&known, "Q"), &known["messages"]),
        (vec!["barks", "more"], &json!([]))
    );
}

#[test]
fn a_limit_that_is_given_is_kept() {
    let (mut editor, _folder) = expert_system();
    let query = json!({ "uri": editor.uri, "query": "animal(A)", "limit": 2 });
    let first = answer_yes(&mut editor, "resolvent.run", query, 2);
    assert_eq!(values(&first, "A"), ["dog", "cat"]);
    let next = json!({ "runId": first["runId"] });
    assert_eq!(
        values(&answer_yes(&mut editor, "resolvent.next", next, 1), "A"),
        ["pet", "cow"]
    );
}

#[test]
fn input_that_loading_read_makes_no_dialogue() {
    let (mut editor, _folder) = editing_with(":- read(_).\n", json!({}), json!({ "events": true }));
    let query = json!({ "uri": editor.uri, "query": "between(1, 2, N)" });
    assert_eq!(
        values(&answer_yes(&mut editor, "resolvent.run", query, 1), "N"),
        ["1", "2"]
    );
}
