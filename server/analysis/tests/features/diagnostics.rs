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

#[test]
fn a_function_must_be_in_the_module_of_its_tag() {
    check_diagnostics(
        r"
        :- use_module(point).
        p(point{x:3}.scaled(2), point{x:3}.put(y, 1)).
        q(D, D.anything(2), point{x:3}.scald(2)).
        %                              ^^^^^ undefined
        %- /point.pl
        :- module(point, []).
        _.scaled(F) := F.
        ",
    );
}

#[test]
fn a_quotation_needs_a_declared_syntax_with_a_predicate() {
    check_diagnostics(
        r"
        :- quasi_quotation_syntax(words), quasi_quotation_syntax(absent).
        words(_, _, _, []).
        p({|words||a|}, {|string||b|}, {|nosuch||c|}, {|absent||d|}).
        %                                ^^^^^^ undefined
        %                                               ^^^^^^ undefined
        ",
    );
}

#[test]
fn tabled_negation_needs_a_tabled_predicate() {
    check_diagnostics(
        r"
        :- table t/0.
        t.
        p.
        q :- tnot(t), tnot(p).
        %                  ^ undefined
        ",
    );
    check_diagnostics("p.\nq(Spec) :- table(Spec), tnot(p).");
}

#[test]
fn a_meta_argument_belongs_to_the_context_module() {
    check_diagnostics(
        r"
        :- module(tools, []).
        :- module_transparent items/1.
        items(Xs) :- findall(X, item(X), Xs), \+ absent, tools:once(absent).
        %                                        ^^^^^^ undefined
        %                                                           ^^^^^^ undefined
        app:item(a).
        known(M) :- @(once(item(_)), app), @(once(any), M), @(once(any), elsewhere).
        wrong :- @(item(_), app), @(once(absent), app).
        %          ^^^^ undefined
        %                                ^^^^^^ undefined
        ",
    );
}
