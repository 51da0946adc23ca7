//! Quick fixes, and what a project's configuration does in an editor.

use std::fs;

use ropey::Rope;
use serde_json::{Value, json};

use super::editing_with;
use crate::support::editor::{Editor, UNTITLED, uri_of};
use crate::support::{Folder, assert_contains, prolog_files};

pub fn editing(text: &str) -> (Editor, Folder) {
    let literals = json!({ "codeActionKind": { "valueSet": ["quickfix"] } });
    let actions = json!({ "codeActionLiteralSupport": literals, "isPreferredSupport": true });
    editing_with(
        text,
        json!({ "textDocument": { "codeAction": actions } }),
        json!({}),
    )
}

pub fn fixes(editor: &mut Editor, diagnostic: &Value) -> Vec<Value> {
    let context = json!({ "diagnostics": [diagnostic], "only": ["quickfix"] });
    let params = json!({ "range": diagnostic["range"], "context": context });
    let actions = editor.document_request("codeAction", params);
    let own = actions
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["diagnostics"][0] == *diagnostic);
    own.cloned().collect()
}

pub fn applied(text: &str, action: &Value) -> String {
    let rope = Rope::from_str(text);
    let offset = |position: &Value| {
        let [line, column] =
            ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        rope.char_to_byte(rope.line_to_char(line) + column)
    };
    let mut edits = action["edit"]["changes"][UNTITLED]
        .as_array()
        .unwrap()
        .clone();
    edits.sort_by_key(|edit| offset(&edit["range"]["start"]));
    let mut result = text.to_owned();
    for edit in edits.iter().rev() {
        let span = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        result.replace_range(span, edit["newText"].as_str().unwrap());
    }
    result
}

/// Applies the fix of the first diagnostic whose title starts with `title`, and asserts that the
/// result is `fixed` and has no diagnostic.
#[track_caller]
fn check(text: &str, title: &str, fixed: &str) {
    let (mut editor, _folder) = editing(text);
    let diagnostic = editor.diagnostics().remove(0);
    let offered = fixes(&mut editor, &diagnostic);
    let fix = offered
        .iter()
        .find(|it| it["title"].as_str().unwrap().starts_with(title));
    assert_eq!(
        applied(text, fix.unwrap_or_else(|| panic!("{offered:#?}"))),
        fixed
    );
    editor.open(UNTITLED, fixed);
    assert_eq!(editor.diagnostics(), [] as [Value; 0]);
}

/// Asserts that the text has diagnostics with this code, and that none has a fix whose title starts
/// with `title`.
#[track_caller]
fn check_withheld(text: &str, code: &str, title: &str) {
    let (mut editor, _folder) = editing(text);
    let mut diagnostics = editor.diagnostics();
    diagnostics.retain(|it| it["code"] == code);
    assert!(!diagnostics.is_empty(), "{text}");
    for fix in diagnostics.iter().flat_map(|it| fixes(&mut editor, it)) {
        assert!(!fix["title"].as_str().unwrap().starts_with(title), "{text}");
    }
}

#[test]
fn marking_a_singleton_joins_no_variables() {
    check("p(X, _X).", "Change", "p(_, _X).");
    check("p(_x, __x).", "Change", "p(_, __x).");
}

#[test]
fn a_clause_is_not_moved_to_where_it_would_mean_something_else() {
    for between in [
        ":- op(200, xfy, +).",
        "?- op(200, xfy, +).",
        ":- set_prolog_flag(double_quotes, codes).",
        ":- use_module(library(clpfd)).",
        ":- if(true).\n:- endif.",
        ":- forall(a(X), writeln(X)).",
        ":- table a/1.",
        ":- op(200, xfy, plus.",
        "goal_expansion(true, fail).",
    ] {
        let apart = format!("a(1).\nb.\n{between}\na(2).\n");
        check_withheld(&apart, "discontiguous", "Move");
        if !between.starts_with("goal") {
            let along = format!("a(1).\nb.\na(2).\n{between}\na(3).\n");
            check_withheld(&along, "discontiguous", "Move");
            let hidden = format!("a(_) :- !.\n{between}\na(2).\n");
            check_withheld(&hidden, "unreachable-clause", "Move");
        }
    }
    check(
        "a(1).\n:- dynamic b/0.\nb.\na(2).\n",
        "Move",
        "a(1).\na(2).\n:- dynamic b/0.\nb.\n",
    );
}

#[test]
fn only_comments_move_with_a_clause() {
    for other in ["b('x\n% y').", "b. /* x\n% y */"] {
        let (apart, together) = (
            format!("a(1).\n{other}\na(2).\n"),
            format!("a(1).\na(2).\n{other}\n"),
        );
        check(&apart, "Move", &together);
    }
    check(
        "a(1). % x\rb.\r% y\ra(2).\r",
        "Move",
        "a(1). % x\r% y\ra(2).\rb.\r",
    );
}

#[test]
fn new_text_fits_what_stands_around_it() {
    check("p:-not p(_).\np(1).", "Write", "p:- \\+ p(_).\np(1).");
    check("p(X) :- X :=abs(1).", "Write", "p(X) :- X is abs(1).");
    check(
        "p :- format(\"~w~w\", (a, b), (c)).",
        "Put",
        "p :- format(\"~w~w\", [(a, b), (c)]).",
    );
    check(
        "++(1).\nb.\n++(2).",
        "Add",
        ":- discontiguous (++)/1.\n++(1).\nb.\n++(2).",
    );
    check(
        "% ?- phrase(blanks, []).",
        "Add",
        ":- use_module(library(dcg/basics)).\n\n% ?- phrase(blanks, []).",
    );
    check(
        "?- module(m, []).\np --> blanks.",
        "Add",
        "?- module(m, []).\n:- use_module(library(dcg/basics)).\np --> blanks.",
    );
    check(
        "p(X) :- write('% resolvent: ignore undefined').",
        "Ignore",
        "% resolvent: ignore singleton\np(X) :- write('% resolvent: ignore undefined').",
    );
}

#[test]
fn a_fix_that_would_do_more_than_it_says_is_withheld() {
    check_withheld("% ?- true. ?- gone.", "undefined", "Ignore");
    check_withheld("p /* why */ (1).", "space-before-paren", "Remove");
    check_withheld("(cat(tom), cat(felix)).", "missing-period", "Write");
    let operator = ":- op(200, fy, lkies).\nlikes(_).\np :- lkies -1.";
    check_withheld(operator, "undefined", "Write");
    let branch = "p(N) :- length(_, N), ( true -> write(N), N is N + 1 ; true ).";
    check_withheld(branch, "self-assignment", "Use");
}

#[test]
fn names_are_fixed() {
    check(
        "p('é', Width) :- write(Widht).",
        "Change",
        "p('é', Width) :- write(Width).",
    );
    check("p(Unused).", "Change", "p(_Unused).");
    check("p :- lenght([], _).", "Write", "p :- length([], _).");
    check("p --> write(a).", "Put", "p --> { write(a) }.");
    check(
        "length([], 0).\nlength([_|T], s(N)) :- length(T, N).",
        "Rename",
        "my_length([], 0).\nmy_length([_|T], s(N)) :- my_length(T, N).",
    );
}

#[test]
fn typos_in_heads_and_variables_are_fixed() {
    check("p(X) :- write(x).", "Change", "p(X) :- write(X).");
    check(
        "bird(a).\nbrid(b).\nbird(c).",
        "Change",
        "bird(a).\nbird(b).\nbird(c).",
    );
}

#[test]
fn a_bracket_or_quote_goes_where_the_program_suggests() {
    let known = "age(tom, 7).\nage('Bo Li', 7).\nsize(t(nil, 1), [b]).\n";
    for (broken, title, fixed) in [
        ("p :- age(_, A, A > 1.", "Add", "p :- age(_, A), A > 1."),
        ("p :- size(t(_, _, [b]).", "Add", "p :- size(t(_, _), [b])."),
        ("p([_|T, T).", "Add", "p([_|T], T)."),
        ("p(T, _|T]).", "Add", "p(T, [_|T])."),
        ("p :- age((tom, _).", "Remove", "p :- age(tom, _)."),
        ("p :- age('Bo Li, 7).", "Close", "p :- age('Bo Li', 7)."),
        ("p :- write(Hi there').", "Open", "p :- write('Hi there')."),
    ] {
        check(&[known, broken].concat(), title, &[known, fixed].concat());
    }
}

#[test]
fn imports_go_to_the_top() {
    check(
        "%! p(-X)\np(X) :- X #> 1.",
        "Add",
        ":- use_module(library(clpfd)).\n\n%! p(-X)\np(X) :- X #> 1.",
    );
    check(
        ":- module(m, []).\r\n\r\np --> blanks.",
        "Add",
        ":- module(m, []).\r\n:- use_module(library(dcg/basics)).\r\n\r\np --> blanks.",
    );
    check(
        ":- use_module(library(lsits)).",
        "Write",
        ":- use_module(library(lists)).",
    );
    check(
        ":- use_module(lists).",
        "Write",
        ":- use_module(library(lists)).",
    );
}

#[test]
fn arithmetic_is_fixed() {
    check(
        "n([_|T], N) :-\n    N is M + 1,\n    n(T, M).",
        "Move",
        "n([_|T], N) :-\n    n(T, M),\n    N is M + 1.",
    );
    check(
        "p(N) :- N is N - 1, p(N).",
        "Use",
        "p(N) :- N1 is N - 1, p(N1).",
    );
    check(
        "n([_|T], N) :- n(T, N), N is N + 1.",
        "Use",
        "n([_|T], N) :- n(T, N0), N is N0 + 1.",
    );
    check(
        "p(0).\np(N) :-\n    N > 0,\n    p(N - 1).",
        "Compute",
        "p(0).\np(N) :-\n    N > 0,\n    N1 is N - 1,\n    p(N1).",
    );
    check(
        "p(0).\np(N) :- N > 0, M=N-1, p(M).",
        "Write",
        "p(0).\np(N) :- N > 0, M is N-1, p(M).",
    );
}

#[test]
fn clauses_move_with_their_comments() {
    let apart = "a(1). % one\nb.\n% two\na(2).\na(3).";
    check(apart, "Move", "a(1). % one\n% two\na(2).\na(3).\nb.\n");
    check(apart, "Add", &format!(":- discontiguous a/1.\n{apart}"));
    check(
        "% all\np(_) :- !.\np(0). % zero\n",
        "Move",
        "p(0). % zero\n% all\np(_) :- !.\n",
    );
    check(
        "s --> [].\ns --> s, [a].",
        "Add",
        ":- table s//0.\ns --> [].\ns --> s, [a].",
    );
}

#[test]
fn a_warning_can_be_ignored_for_its_clause() {
    check(
        "a.\n  p :- gone.",
        "Ignore",
        "a.\n  % resolvent: ignore undefined\n  p :- gone.",
    );
    check(
        "a. p(X).",
        "Ignore",
        "a.\n% resolvent: ignore singleton\n p(X).",
    );
    check(
        "% ?- gone.",
        "Ignore",
        "% resolvent: ignore undefined\n% ?- gone.",
    );
    check(
        "p(X) :- gone. % resolvent: ignore singleton",
        "Ignore",
        "p(X) :- gone. % resolvent: ignore singleton, undefined",
    );
}

#[test]
fn each_fix_in_the_cases_takes_its_diagnostic_away_and_brings_no_error() {
    let (mut editor, _folder) = editing("");
    let count = |diagnostics: &[Value], key: &str, value: &Value| {
        diagnostics.iter().filter(|it| it[key] == *value).count()
    };
    for case in prolog_files("tests/diagnostics") {
        let text = fs::read_to_string(&case).unwrap();
        editor.open(UNTITLED, &text);
        let before = editor.diagnostics();
        let offered: Vec<_> = before
            .iter()
            .flat_map(|it| fixes(&mut editor, it))
            .collect();
        for fix in offered.iter().filter(|it| it["isPreferred"] == true) {
            editor.open(UNTITLED, &applied(&text, fix));
            let (after, code) = (editor.diagnostics(), &fix["diagnostics"][0]["code"]);
            let is_better = count(&after, "code", code) < count(&before, "code", code)
                && count(&after, "severity", &json!(1)) <= count(&before, "severity", &json!(1));
            assert!(is_better, "{case:?}: {fix}\n{}", json!(after));
        }
    }
}

#[test]
fn a_change_to_the_configuration_is_followed() {
    let folder = Folder::with(&[("a.pl", "p(X).")]);
    let mut editor = Editor::plain(folder.path());
    editor.open(&uri_of(&folder.path().join("a.pl")), "p(X).");
    assert_eq!(editor.diagnostics().len(), 1);

    folder.write(
        "resolvent.toml",
        "later = 1\n[diagnostics]\nignore = ['singleton']",
    );
    let uri = uri_of(&folder.path().join("resolvent.toml"));
    editor.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": uri, "type": 1 }] }),
    );
    assert!(editor.diagnostics().is_empty());
    let notes = editor.wait_for(|message| message["params"]["uri"] == uri);
    assert_eq!(notes["params"]["diagnostics"][0]["code"], "configuration");
}

#[test]
fn a_client_without_action_literals_gets_fixes_as_commands() {
    let (text, capabilities) = ("p(Lone).", json!({ "workspace": { "applyEdit": true } }));
    let (mut editor, _folder) = editing_with(text, capabilities, json!({}));
    let params = json!({ "range": editor.range("Lone"), "context": { "diagnostics": [] } });
    let fix = editor.document_request("codeAction", params)[0].take();
    assert_eq!(fix["command"], "resolvent.fix");
    let argument = &fix["arguments"][0];
    for is_taken in [false, true] {
        let command = editor.start_command("resolvent.fix", argument.clone());
        let request = editor.receive("workspace/applyEdit");
        assert_eq!(applied(text, &request["params"]), "p(_Lone).");
        editor.reply(&request, json!({ "applied": is_taken }));
        assert_eq!(editor.response(command).get("error").is_none(), is_taken);
    }

    editor.replace("Lone", "_Lone");
    assert_contains(
        &editor.command_error("resolvent.fix", argument.clone()),
        "has changed",
    );
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": UNTITLED } }),
    );
    let other = json!({ "uri": UNTITLED, "languageId": "prolog", "version": 1, "text": "q." });
    editor.notify("textDocument/didOpen", json!({ "textDocument": other }));
    assert_contains(
        &editor.command_error("resolvent.fix", argument.clone()),
        "has changed",
    );
}

#[test]
fn mistakes_of_modes_and_types_are_fixed() {
    check(
        "len([], 0).\nlen([_|T], N) :- N is 1 + len(T).\n",
        "Call",
        "len([], 0).\nlen([_|T], N) :- len(T, Len), N is 1 + Len.\n",
    );
    check(
        "p(L, N) :- N is length(L).\n",
        "Write",
        "p(L, N) :- length(L, N).\n",
    );
    check(
        "p(X, Y) :- Y is 1 + power(X + 1, 2).\n",
        "Write",
        "p(X, Y) :- Y is 1 + ((X + 1) ** 2).\n",
    );
    check("p(G) :- G is pass.\n", "Write", "p(G) :- G = pass.\n");
    check(
        "p(C) :-\n    member(C, \"ab\").\n",
        "Convert",
        "p(C) :-\n    string_chars(\"ab\", Chars),\n    member(C, Chars).\n",
    );
    check(
        "s --> \"a\".\np(A) :- atom_chars(A, L), phrase(s, L).\n",
        "Write",
        "s --> \"a\".\np(A) :- atom_codes(A, L), phrase(s, L).\n",
    );
    check(
        "q(a, b).\np(x, y) :- q(x, y).\n",
        "Start",
        "q(a, b).\np(X, Y) :- q(X, Y).\n",
    );
    check(
        "q(a, b).\np(X) :- q(b, X).\n",
        "Swap",
        "q(a, b).\np(X) :- q(X, b).\n",
    );
    check(
        "q(a).\np :- A \\= B, q(A), q(B), nl.\n",
        "Move",
        "q(a).\np :- q(A), q(B), A \\= B, nl.\n",
    );
    check(
        "p(0).\np(N) :-\n    M is N - 1,\n    p(M).\n",
        "Add",
        "p(0).\np(N) :-\n    N > 0,\n    M is N - 1,\n    p(M).\n",
    );
    check(
        "p([]).\np([_, T]) :- p(T).\n",
        "Write",
        "p([]).\np([_|T]) :- p(T).\n",
    );
    check(
        "q(a).\np :- assertz(q(b)).\n",
        "Add",
        ":- dynamic q/1.\nq(a).\np :- assertz(q(b)).\n",
    );
    check(
        ":- dynamic q.\nq(a).\n",
        "Write",
        ":- dynamic q/1.\nq(a).\n",
    );
    check("p(X) :- X = 2,5.\n", "Write", "p(X) :- X = 2.5.\n");
    check("city(new york).\n", "Add quotes", "city('new york').\n");
    check(
        "person(Mary Ann Smith, 7).\n",
        "Add quotes",
        "person('Mary Ann Smith', 7).\n",
    );
}
