//! Diagnostics, their fixes, and the ways to silence them.

use crate::fixture::{Fixture, edited};

/// Checks the place and code of each diagnostic.
#[track_caller]
fn check_diagnostics(marked: &str) {
    let fixture = Fixture::new(marked);
    let found = fixture.analysis.diagnostics().iter();
    let found = found.map(|it| (fixture.path.clone(), it.span.clone(), it.code.to_string()));
    fixture.assert_marks(found.collect());
}

/// Checks the text after the first fix of the first diagnostic.
#[track_caller]
fn check_fix(before: &str, after: &str) {
    let analysis = Fixture::new(before).analysis;
    let fix = analysis.fixes(&analysis.diagnostics()[0]).remove(0);
    assert_eq!(edited(before, fix.edits), after);
    check_diagnostics(after);
}

/// Checks the text after the fix that silences the first diagnostic, if there is such a fix.
#[track_caller]
fn check_silencing_fix(before: &str, after: Option<&str>) {
    let analysis = Fixture::new(before).analysis;
    let fix = analysis.silencing_fix(&analysis.diagnostics()[0]);
    assert_eq!(fix.map(|it| edited(before, it.edits)).as_deref(), after);
    after.into_iter().for_each(check_diagnostics);
}

#[test]
fn a_broken_clause_costs_no_other_clause() {
    check_diagnostics(
        r"
        small(X) :- X <= 1.
        %             ^^ operator-spelling
        main :- small(Lone), absent.
        %             ^^^^ singleton
        %                    ^^^^^^ undefined
        ",
    );
}

#[test]
fn a_module_gives_only_its_exports() {
    check_diagnostics(
        r"
        :- use_module(library(graph)).
        main :- edge(a, b), secret.
        %                   ^^^^^^ undefined
        %- /library/graph.pl
        :- module(graph, [edge/2]).
        edge(a, b).
        secret.
        ",
    );
}

#[test]
fn a_missing_file_excuses_what_it_might_define() {
    check_diagnostics(
        r"
        :- consult(absent).
        %          ^^^^^^ missing-file
        main :- anything.
        ",
    );
}

#[test]
fn a_file_sees_the_programs_that_load_it_unless_they_are_hidden() {
    check_diagnostics(
        r"
        %- /parts/solver.pl
        $0solve :- start, hidden, packaged.
        %               ^^^^^^ undefined
        %                       ^^^^^^^^ undefined
        %- /puzzle.pl
        :- consult(parts/solver).
        start.
        %- /.old/puzzle.pl
        :- consult('../parts/solver').
        hidden.
        %- /node_modules/puzzle.pl
        :- consult('../parts/solver').
        packaged.
        ",
    );
}

#[test]
fn only_the_nearest_configuration_counts() {
    check_diagnostics(
        r"
        %- /week/one/main.pl
        $0main(Lone) :- absent.
        %             ^^^^^^ undefined
        %- /week/resolvent.toml
        diagnostics.ignore = ['singleton']
        %- /resolvent.toml
        diagnostics.ignore = ['undefined']
        ",
    );
}

#[test]
fn a_comment_silences_one_clause() {
    check_diagnostics(
        r"
        % resolvent: ignore singleton, session-busy
        %                              ^^^^^^^^^^^^ configuration
        first(Lone).
        second(Lone).
        %      ^^^^ singleton
        ",
    );
}

#[test]
fn a_fix_leaves_no_diagnostic() {
    check_fix("edge(a).\np :- egde(a).\n", "edge(a).\np :- edge(a).\n");
    check_fix("a(1).\nb.\na(2).\n", "a(1).\na(2).\nb.\n");
    check_fix("q.\np:-not q.\n", "q.\np:- \\+ q.\n");
}

#[test]
fn a_clause_that_cannot_be_read_is_offered_no_comment() {
    check_silencing_fix("p(X).\n", Some("% resolvent: ignore singleton\np(X).\n"));
    check_silencing_fix("p (1).\n", None);
}
