//! Completion, signatures and formatting.

use resolvent_analysis::Suggestion;

use crate::fixture::Fixture;

/// Checks the names of the first suggestions.
#[track_caller]
fn check_completion(marked: &str, expected: &[&str]) {
    let fixture = Fixture::new(marked);
    let completion = fixture.navigator().complete(fixture.cursor).unwrap();
    let names = completion.suggestions.iter().map(|it| match it {
        Suggestion::Predicate { name, .. }
        | Suggestion::Typed(name)
        | Suggestion::Variable(name)
        | Suggestion::Atom(name)
        | Suggestion::Library(name)
        | Suggestion::File(name) => name.as_str(),
    });
    assert_eq!(names.take(expected.len()).collect::<Vec<_>>(), expected);
}

/// Checks the active signature, and the parameter in it that the cursor is at.
#[track_caller]
fn check_signature(marked: &str, label: &str, parameter: &str) {
    let fixture = Fixture::new(marked);
    let signatures = fixture.navigator().signatures(fixture.cursor).unwrap();
    let card = &signatures.cards[signatures.active];
    let span = card.parameters[signatures.argument].clone();
    assert_eq!(
        (&*card.labels[0], &card.labels[0][span]),
        (label, parameter)
    );
}

#[track_caller]
fn check_format(marked: &str, expected: &str) {
    let analysis = Fixture::new(marked).analysis;
    let length = marked.find("%- ").unwrap_or(marked.len());
    assert_eq!(analysis.format(0..length).text, expected);
}

#[test]
fn the_programs_own_predicates_come_first() {
    check_completion("appetite(tom).\nmain :- appe$0", &["appetite", "append"]);
}

#[test]
fn a_variable_is_completed_from_its_clause() {
    check_completion("p(Wide).\narea(Width) :- q(Wi$0", &["Width"]);
}

#[test]
fn files_and_libraries_come_from_the_file_system() {
    let files = "\n%- /graph.pl\na.\n%- /library/grazing.pl\nb.";
    check_completion(&format!(":- consult(gra$0).{files}"), &["graph"]);
    let import = format!(":- use_module(library(graz$0)).{files}");
    check_completion(&import, &["grazing"]);
}

#[test]
fn a_signature_comes_from_documentation_or_else_from_clauses() {
    let text = "edge(From, To) :- From = To.\nmain :- edge(a, $0";
    check_signature(text, "edge(From, To)", "To");
    let documented = format!("%! edge(+A, -B) is det.\n{text}");
    check_signature(&documented, "edge(+A, -B) is det", "-B");
}

#[test]
fn the_formatter_knows_the_operators_of_a_loaded_file() {
    check_format(
        ":- consult(ops).\np:-a   likes   b.\n%- /ops.pl\n:- op(700, xfx, likes).",
        ":- consult(ops).\np :- a likes b.\n",
    );
}
