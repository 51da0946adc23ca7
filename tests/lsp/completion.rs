//! Completion and signature help.

use serde_json::{Value, json};

use super::marked::{Files, Marked, list};

fn completions(files: Files) -> (Marked, Vec<Value>) {
    let snippets = json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
    let mut marked = Marked::with(files, snippets);
    let found = marked.ask("completion", json!({}));
    (marked, list(&found["items"]).to_vec())
}

/// Asserts that the first items have these labels. An empty list asserts that there is no item.
#[track_caller]
fn check_labels(files: Files, expected: &[&str]) {
    let (_, found) = completions(files);
    let labels: Vec<_> = found
        .iter()
        .map(|it| it["label"].as_str().unwrap())
        .collect();
    assert_eq!(&labels[..labels.len().min(expected.len().max(1))], expected);
}

/// Accepts the item with this label, and asserts that the text then contains `expected`.
#[track_caller]
fn check(text: &str, label: &str, expected: &str) {
    let (marked, found) = completions(&[("a.pl", text)]);
    let item = found.iter().find(|it| it["label"] == label);
    let item = item.unwrap_or_else(|| panic!("{found:#?}"));
    let edits = [
        list(&item["additionalTextEdits"]),
        &[item["textEdit"].clone()],
    ]
    .concat();
    assert!(
        marked.edited(&edits)[0].contains(expected),
        "{:?}",
        marked.edited(&edits)
    );
}

#[test]
fn predicates_come_with_their_arguments() {
    check(
        "p :- appe$0",
        "append/3",
        "p :- append(${1:Front}, ${2:Back}, ${3:List})",
    );
    check(
        "path([], To, _).\npath([_|_], _, Cost).\np :- pa$0.",
        "path/3",
        ":- path(${1:List}, ${2:To}, ${3:Cost}).",
    );
    check(
        "%! edge(?From, ?To:atom)\nedge(a, b).\n% ?- ed$0",
        "edge/2",
        "?- edge(${1:From}, ${2:To})",
    );
    check(
        "'odd $'(a).\np :- od$0",
        "'odd $'/1",
        r":- 'odd \$'(${1:Arg1})",
    );
    check("p :- appe$0(_, _, _).", "append/3", "p :- append(_, _, _).");
}

#[test]
fn arguments_that_are_supplied_are_left_out() {
    check(
        "add(N, X, Y).\np :- maplist(ad$0, [], _).",
        "add/3",
        "maplist(add(${1:N}), [], _)",
    );
    check(
        "word(W) --> [W].\ntext --> wo$0",
        "word//1",
        "text --> word(${1:W})",
    );
    check(
        "word(W) --> [W].\np :- wo$0",
        "word//1",
        ":- word(${1:W}, ${2:List}, ${3:Rest})",
    );
    check(
        ":- module(m, [wo$0]).\nword(W) --> [W].",
        "word//1",
        "[word//1]",
    );
    check(
        "edge(a, b).\n:- dynamic ed$0",
        "edge/2",
        ":- dynamic edge/2",
    );
}

#[test]
fn a_client_without_snippets_gets_the_name() {
    let found = Marked::new(&[("a.pl", "p :- msor$0")]).ask("completion", json!({}));
    assert_eq!(found["items"][0]["textEdit"]["newText"], "msort");
}

#[test]
fn a_library_is_imported_with_its_predicate() {
    check(
        "p :- asta$0",
        "astar/6",
        ":- use_module(library(search)).\n\np :- astar(",
    );
    check(
        ":- module(m, []).\n\np :- asta$0",
        "astar/6",
        "[]).\n:- use_module(library(search)).\n\np",
    );
}

#[test]
fn the_import_for_a_query_goes_above_it() {
    for query in [
        "?- asta$0.",
        "% ?- asta$0",
        "% ?- true,\n%    asta$0.",
        "/** <examples>\n?- asta$0.\n*/",
    ] {
        let before = query.split("asta").next().unwrap();
        let expected = format!(":- use_module(library(search)).\n\n{before}astar(");
        check(query, "astar/6", &expected);
    }
}

#[test]
fn what_the_file_sees_comes_first() {
    let files = [
        ("a.pl", "apply_rule(_).\np :-\n    true,\n    app$0\nq(1)."),
        ("main.pl", ":- consult(a).\n:- use_module(m)."),
        ("m.pl", ":- module(m, [approve/0]).\napprove.\napparent."),
        ("unrelated.pl", "appal."),
    ];
    check_labels(&files, &["apply_rule/1", "approve/0", "append/1"]);
    check_labels(&[("a.pl", "edge(a, b).\ned$0")], &["edge/2"]);
}

#[test]
fn a_module_prefix_opens_the_module() {
    let files = [
        ("a.pl", ":- use_module(m).\np :- m:hid$0"),
        ("m.pl", ":- module(m, []).\nhidden."),
    ];
    check_labels(&files, &["hidden/0"]);
}

#[test]
fn variables_are_those_of_the_clause() {
    check_labels(
        &[("a.pl", "q(Wrong).\np(Width, Height) :- A is W$0")],
        &["Width"],
    );
    check_labels(
        &[("a.pl", "p(Width) :- q($0), r(Later).")],
        &["Later", "Width"],
    );
    check_labels(&[("a.pl", "% ?- p(Who),\n%    q(W$0).")], &["Who"]);
}

#[test]
fn data_gets_the_programs_atoms() {
    let files = [
        ("a.pl", ":- consult(b).\n?- parent(to$0"),
        ("b.pl", "parent(tom, tortoise(1))."),
    ];
    check_labels(&files, &["tom", "tortoise"]);
}

#[test]
fn data_gets_no_predicates() {
    for body in [
        "R = no$0",
        "R = no$0.",
        "R =\n    no$0",
        "R == no$0",
        "R = a:no$0",
        "R = (a, no$0",
        "R = [a, no$0",
        "R = f(no$0",
        "R = \\+ no$0",
        "R = once(no$0",
        "no$0 = R.",
        "R no$0",
        "write(no$0",
        "assertz(seen(no$0",
        "findall(no$0, true, R).",
        "( R = yes ; R = no$0",
    ] {
        let text = format!("nobody(_).\np(R) :- {body}");
        check_labels(&[("a.pl", &text)], &[]);
    }
    check_labels(&[("a.pl", "nobody(_).\np(no$0")], &[]);
    check_labels(&[("a.pl", "nobody(_).\np --> [no$0")], &[]);
}

#[test]
fn goals_and_closures_still_get_predicates() {
    for body in [
        "R = 1, nob$0",
        "( R = 1 -> nob$0",
        "R = 1, \\+ nob$0",
        "nob$0\n    R = 1.",
        "user:nob$0",
        "bagof(R, X^nob$0",
        "maplist([X]>>nob$0",
        "maplist(nob$0, R).",
        "twice(nob$0, R).",
        "listing(nob$0",
    ] {
        let text = format!("nobody(_).\ntwice(G, X) :- call(G, X), call(G, X).\np(R) :- {body}");
        check_labels(&[("a.pl", &text)], &["nobody/1"]);
    }
}

#[test]
fn the_preselected_offer_leaves_data_as_it_was_typed() {
    for (text, typed) in [
        ("way(north).\np(R) :- R = no$0", "no"),
        ("p(Name) :- q(N$0", "N"),
        ("p(X) :- X is nxt$0", "nxt"),
    ] {
        let (_, found) = completions(&[("a.pl", text)]);
        let chosen: Vec<_> = found.iter().filter(|it| it["preselect"] == true).collect();
        assert_eq!((found.len(), chosen.len()), (2, 1));
        assert_eq!(chosen[0]["textEdit"]["newText"], typed);
    }
    check_labels(
        &[("a.pl", "way(north).\nsaid(no).\np(R) :- R = no$0")],
        &["no", "north"],
    );
}

#[test]
fn arithmetic_gets_functions() {
    check("p(X) :- X is sq$0", "sqrt/1", "X is sqrt(${1:X})");
    check(
        "p(X) :- X is 2*(1 + ma$0).",
        "max/2",
        "1 + max(${1:X}, ${2:Y}))",
    );
    check("p(X) :- X is flo$0(2.5).", "floor/1", "X is floor(2.5).");
    check("p(X) :- X is 7 mo$0", "mod/2", "X is 7 mod");
    for text in [
        "p(X) :- X > min(1, ab$0",
        "p(X) :- ( ab$0 =< X -> true ; fail ).",
        "p(L) :- forall(member(X, L), 1 < ab$0).",
        "p(X) --> { X is -(ab$0) }.",
        "p(X) :- X is\n    1 +\n    ab$0",
        "% ?- X is ab$0",
    ] {
        check_labels(&[("a.pl", text)], &["abs/1"]);
    }
    check_labels(&[("a.pl", "p(Width) :- 1 < $0")], &["Width", "abs/1"]);
}

#[test]
fn a_term_that_is_not_evaluated_gets_no_functions() {
    for text in [
        "p(X) :- X = sq$0",
        "p(X) :- X > 1, sq$0",
        "p(X) :- X = (1 < sq$0).",
        "p(X) :- X is foo(sq$0).",
        "p(X) :- sq$0 is X.",
        "p(X) :-\n    sq$0\n    X > 1.",
        "p(X) :-\n    X > 1\n    sq$0",
    ] {
        let (_, found) = completions(&[("a.pl", text)]);
        assert!(found.iter().all(|it| it["label"] != "sqrt/1"), "{text}");
    }
}

#[test]
fn loading_gets_libraries_and_files() {
    check(":- use_module(library(lis$0)).", "lists", "library(lists))");
    check(
        ":- use_module(library(dcg/ba$0",
        "dcg/basics",
        "library(dcg/basics",
    );
    check_labels(
        &[("a.pl", ":- consult(fa$0)."), ("facts.pl", "")],
        &["facts"],
    );
    check_labels(
        &[("a.pl", ":- ['sub/r$0']."), ("sub/rules.pl", "")],
        &["sub/rules"],
    );
}

#[test]
fn prose_gets_nothing() {
    for text in [
        "% appe$0",
        "/* appe$0 */",
        "p :- write('appe$0').",
        "p :- write(\"an appe$0",
        "p(1$0).",
    ] {
        check_labels(&[("a.pl", text)], &[]);
    }
}

/// Asserts the label of the active signature, with `«` and `»` around its active parameter.
#[track_caller]
fn check_signature(text: &str, expected: &str) {
    let help = Marked::new(&[("a.pl", text)]).ask("signatureHelp", json!({}));
    let index = |name: &str| help[name].as_u64().unwrap_or(0) as usize;
    let signature = &help["signatures"][index("activeSignature")];
    let parameter = signature["parameters"][index("activeParameter")]["label"]
        .as_str()
        .unwrap_or("none");
    let label = signature["label"].as_str().unwrap_or_default();
    assert_eq!(
        label.replace(parameter, &format!("«{parameter}»")),
        expected
    );
}

#[test]
fn the_signature_follows_the_cursor() {
    check_signature(
        "p :- append([a, b], $0, _).",
        "append(?Front, «?Back», ?List)",
    );
    check_signature(
        "p :- append(_, _, f([a, $0",
        "append(?Front, ?Back, «?List»)",
    );
    check_signature(
        "p :- findall(X, member($0), _).",
        "member(«?Element», ?List)",
    );
    check_signature(
        "%% edge(+From, -To) is det.\nedge(a, b).\np :- edge('a,b',$0",
        "edge(+From, «-To») is det",
    );
    check_signature("word(Text) --> [Text].\ns --> word($0", "word(«Text»)//");
    check_signature("p(X) :- X is log(2, $0", "log(Base, «X»)");
    check_signature("p(X) :- succ(2*($0)) > X.", "succ(«N»)");
    check_signature("p :- append(_, _, _)$0.", "");
}

#[test]
fn an_argument_too_many_is_no_parameter() {
    let help = Marked::new(&[("a.pl", "p :- atom(a, $0")]).ask("signatureHelp", json!({}));
    assert_eq!(help["signatures"][0]["parameters"], json!([]));
}

#[test]
fn a_predicate_that_is_yet_to_be_written_is_not_taken_for_a_built_in() {
    for text in [
        ":- dynamic fai$0",
        "p :- assertz(dom$0",
        "p :- retract(mem$0",
    ] {
        check_labels(&[("a.pl", text)], &[]);
    }
    for (text, typed) in [
        ("s --> np$0", "np"),
        ("p :- go$0", "go"),
        ("p :- nrm$0", "nrm"),
    ] {
        let (_, found) = completions(&[("a.pl", text)]);
        let chosen = found.iter().find(|it| it["preselect"] == true).unwrap();
        assert_eq!(chosen["textEdit"]["newText"], typed);
    }
    let (_, found) = completions(&[("a.pl", "goal(1).\np :- go$0")]);
    assert!(found.iter().all(|it| it["preselect"] != true));
}
