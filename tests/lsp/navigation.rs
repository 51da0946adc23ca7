//! Definition, references, highlights and links.

use std::fs;

use lsp_types::Url;
use serde_json::json;

use super::marked::{Files, Marked, line_at, list};
use crate::support::assert_contains;

#[track_caller]
fn check(method: &str, files: Files) {
    let mut marked = Marked::new(files);
    let found = marked.ask(method, json!({ "context": { "includeDeclaration": true } }));
    marked.expect_places(files, &found);
}

#[track_caller]
fn check_definition(text: &str) {
    check("definition", &[("a.pl", text)]);
}

#[track_caller]
fn check_references(text: &str) {
    check("references", &[("a.pl", text)]);
}

#[test]
fn a_definition_is_the_first_clause() {
    check_definition("edge(a).\n«edge»(a, b).\nedge(b, c).\np(X) :- ed$0ge(X, _).");
    check_definition("«é»('🙂').\np('🙂') :- é$0(_).");
    check_definition("«add»(1, 1).\np :- maplist($0add, [], _).");
    check_definition("«word» --> [w].\n% ?- phrase($0word, L).");
    check_definition(":- op(700, xfx, likes).\nann «likes» bob.\n?- X li$0kes Y.");
    check_definition(":- module(m, [$0p/0]).\n«p».");
    check_definition("«member»(a, b).\np :- $0member(_, _).");
    check_definition("p :- $0absent.");
}

#[test]
fn a_predicate_without_clauses_is_defined_where_it_is_declared_or_asserted() {
    check_definition("p :- assertz(seen(1)), $0seen(_).\n:- dynamic «seen»/1.");
    check_definition("p :- assertz(«seen»(1)), $0seen(_).");
}

#[test]
fn a_variable_is_defined_where_it_first_occurs() {
    check_definition("p(X).\np(«X») :- q(X), r($0X).");
}

#[test]
fn data_leads_to_the_predicate_of_its_name() {
    check_definition("«double»(1, 2).\nstep($0double).");
}

#[test]
fn definitions_work_in_broken_clauses() {
    check_definition("«edge»(a, b).\np(X) :- $0edge(X, Y) q(Y).");
    check_definition("«edge»(a, b).\np(X) :- findall(Y, $0edge(X");
    check_definition("«edge»(a, b) :- foo(.\np :- $0edge(_, _).");
    check_definition("«word» --> [w].\ntext --> $0word, , word.");
}

#[test]
fn definitions_cross_files() {
    check(
        "definition",
        &[
            ("a.pl", ":- use_module(lib/m, [p/0 as q]).\nr :- $0q."),
            ("lib/m.pl", ":- module(m, [p/0]).\n«p»."),
        ],
    );
    check(
        "definition",
        &[
            ("main.pl", ":- [src/a, src/b]."),
            ("src/a.pl", "p :- $0append(_, _, _)."),
            ("src/b.pl", "«append»(1, 2, 3)."),
            ("src/unrelated.pl", "append(4, 5, 6)."),
        ],
    );
    check(
        "definition",
        &[
            ("skeleton.pl", "solve(S) :- $0start(S)."),
            ("one.pl", ":- include(skeleton).\n«start»(1)."),
            ("two.pl", ":- include(skeleton).\n«start»(2)."),
        ],
    );
    check(
        "definition",
        &[("a.pl", ":- consult($0b)."), ("b.pl", "«»b.")],
    );
}

#[test]
fn definitions_lead_into_the_embedded_libraries() {
    let target = |text| Marked::new(&[("a.pl", text)]).ask("definition", json!({}))[0].clone();
    assert!(line_at(&target("p :- $0append(_, _, _).")).starts_with("append([], "));
    assert!(
        line_at(&target("append(1, 2, 3).\np :- lists:$0append(_, _, _)."))
            .starts_with("append([], ")
    );
    assert_contains(
        &line_at(&target("p :- $0atom_length(a, _).")),
        "%! atom_length(",
    );
    assert_contains(
        target(":- use_module($0library(search)).")["uri"]
            .as_str()
            .unwrap(),
        "/search.pl",
    );

    let mut marked = Marked::new(&[("a.pl", "p :- $0forall(true, true).")]);
    let uri = marked.ask("definition", json!({}))[0]["uri"]
        .as_str()
        .unwrap()
        .to_owned();
    let path = Url::parse(&uri).unwrap().to_file_path().unwrap();
    assert!(path.metadata().unwrap().permissions().readonly());
    marked.editor.open(&uri, &fs::read_to_string(path).unwrap());
    assert!(marked.editor.diagnostics().is_empty());
}

#[test]
fn references_are_goals_and_declarations_but_not_data() {
    check_references(
        "
:- module(m, [«edge»/2, edge/1]).
:- dynamic «edge»/2.
«edge»(a, b).
edge(edge).
p(edge(a, b)) :- «$0edge»(_, _), edge(_), X = edge(_, _), write(X).
q :- findall(X, «edge»(X, _), _), maplist(«edge»(a), []), m:«edge»(_, _), 'edge'(_).
r :- retract(«edge»(_, _)), assertz((«edge»(X, Y) :- «'edge'»(Y, X))).
% edge(a, b) is an edge.
% ?- «edge»(X, Y).
",
    );
    check_references("p(«X», Y) :- q(«$0X», _), r(Y, «X»).\nq(X, X).");
    check_references("p(«$0_», _).");
    check_references("p :- «$0member»(_, []).\nq :- forall(«member»(_, []), true).");
}

#[test]
fn heads_can_be_left_out_of_the_references() {
    let files = [("a.pl", "$0p.\np :- «p».")];
    let mut marked = Marked::new(&files);
    let found = marked.ask(
        "references",
        json!({ "context": { "includeDeclaration": false } }),
    );
    marked.expect_places(&files, &found);
}

#[test]
fn references_reach_every_program_that_shares_the_predicate() {
    check(
        "references",
        &[
            ("one.pl", ":- consult(util).\nsolve :- «$0help»."),
            ("sub/two.pl", ":- consult('../util').\nsolve :- «help»."),
            ("util.pl", "«help»."),
            ("three.pl", "help.\nsolve :- help."),
        ],
    );
    check(
        "references",
        &[
            ("one.pl", ":- consult(util).\n«$0solve» :- help."),
            ("two.pl", ":- consult(util).\nsolve :- help."),
            ("util.pl", "help."),
        ],
    );
}

#[test]
fn modules_keep_their_namesakes_apart() {
    check(
        "references",
        &[
            (
                "main.pl",
                ":- use_module(a).\n:- use_module(b).\nstep.\nrun :- step, a:«step», b:step.",
            ),
            ("a.pl", ":- module(a, [x/0]).\nx :- «$0step».\n«step»."),
            ("b.pl", ":- module(b, [y/0]).\ny :- step.\nstep."),
        ],
    );
}

#[test]
fn highlights_stay_in_the_file() {
    check(
        "documentHighlight",
        &[
            (
                "a.pl",
                ":- consult(b).\np :- «$0q», q(1).\nr :- «q», foo(.\n",
            ),
            ("b.pl", "q.\nq(_)."),
        ],
    );
    check(
        "documentHighlight",
        &[("a.pl", "p(«X») :- q(«X$0», Y «X».\nr(X).")],
    );
}

#[test]
fn loaded_files_are_links() {
    let files = [
        (
            "a.pl",
            "$0:- [«b», absent].\n:- use_module(«library(lists)»).\np :- consult(«'sub/c.pl'»).",
        ),
        ("b.pl", ""),
        ("sub/c.pl", ""),
    ];
    let mut marked = Marked::new(&files);
    let found = marked.ask("documentLink", json!({}));
    marked.expect_places(&files, &found);
    let names = list(&found)
        .iter()
        .map(|link| link["target"].as_str().unwrap().rsplit('/').next());
    assert_eq!(
        names.flatten().collect::<Vec<_>>(),
        ["b.pl", "lists.pl", "c.pl"]
    );
}
