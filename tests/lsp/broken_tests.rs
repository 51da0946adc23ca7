//! A test that cannot be read stays in the editor's list, and fails.

use serde_json::{Value, json};

use super::editing;
use super::marked::list;
use crate::support::assert_contains;
use crate::support::editor::UNTITLED;

const TESTS: &str = "\
:- begin_tests(u).
test(first) :- true.
test('second one', X == 1) :- X = 1.
test(third) :- true.
:- end_tests(u).
?- X = 2.
%@ X = 2.
";

fn column(rows: &Value, key: &str) -> Vec<Value> {
    list(rows).iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_test_keeps_its_place_when_it_breaks() {
    for broken in ["X = (1.", "X = 1", "X = 1,", "X = 'a.", "X 1."] {
        let (mut editor, _folder) = editing(TESTS);
        let file = json!({ "uri": UNTITLED });
        let ids = column(
            &editor.command("resolvent.listTests", file.clone())[0]["tests"],
            "id",
        );
        editor.replace("X = 1.", broken);
        let listed = editor.command("resolvent.listTests", file.clone());
        assert_eq!(column(&listed[0]["tests"], "id"), ids, "{broken}");

        let all = editor.command("resolvent.test", file);
        let mut failed = list(&all["tests"]).to_vec();
        failed.retain(|it| it["status"] == "failed");
        assert_eq!(column(&json!(failed), "id"), ["u:second one"], "{all}");
        let shown = editor.receive("window/showMessage");
        assert_contains(
            shown["params"]["message"].as_str().unwrap(),
            "4 tests: 3 passed, 1 failed",
        );
        let hint = editor.hints()[1]["label"].take();
        assert_contains(hint.as_str().unwrap(), "failed: the test cannot be loaded");

        for (id, status) in [("u:second one", "failed"), ("u:first", "passed")] {
            let one = editor.command("resolvent.test", json!({ "uri": UNTITLED, "ids": [id] }));
            assert_eq!(column(&one["tests"], "status"), [status]);
        }
    }
}

#[test]
fn a_broken_query_with_answers_is_a_failed_test() {
    let (mut editor, _folder) = editing(&TESTS.replace("?- X = 2", "?- X = (2"));
    let listed = editor.command("resolvent.listTests", json!({ "uri": UNTITLED }));
    let id = &listed[0]["tests"][3]["id"];
    assert_eq!(id, "?- X = (2");
    let result = editor.command("resolvent.test", json!({ "uri": UNTITLED, "ids": [id] }));
    let test = &result["tests"][0];
    assert_eq!((&test["id"], &test["status"]), (id, &json!("failed")));
}

#[test]
fn an_error_outside_the_tests_shows_beside_their_verdicts() {
    for broken in ["Test(b) :- fail.", "helper(X) :- X = (1."] {
        let (mut editor, _folder) = editing(&TESTS.replace("test(third) :- true.", broken));
        let result = editor.command("resolvent.test", json!({ "uri": UNTITLED }));
        let error = list(&result["messages"])
            .iter()
            .find(|it| it["severity"] == "error")
            .unwrap();
        assert_eq!(
            json!([error["severity"], error["line"]]),
            json!(["error", 4])
        );
        let shown = editor.receive("window/showMessage");
        assert_contains(
            shown["params"]["message"].as_str().unwrap(),
            "3 passed, 1 error",
        );
        let hint = editor.hints()[0]["label"].take();
        assert_contains(
            hint.as_str().unwrap(),
            &format!("passed, but with an error: {UNTITLED}:4: "),
        );
    }
}
