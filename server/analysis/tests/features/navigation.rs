//! Definitions, references and renaming.

use resolvent_analysis::Place;

use crate::fixture::{Fixture, Mark};

fn mark(place: Place, label: &str) -> Mark {
    (place.path, place.span, label.to_owned())
}

#[track_caller]
fn check_definition(marked: &str) {
    let fixture = Fixture::new(marked);
    let found = fixture.navigator().definitions(fixture.cursor);
    fixture.assert_marks(found.into_iter().map(|it| mark(it, "")).collect());
}

/// Checks the place and usage of each reference.
#[track_caller]
fn check_references(marked: &str) {
    let fixture = Fixture::new(marked);
    let found = fixture.navigator().references(fixture.cursor).into_iter();
    let found = found.map(|(place, usage)| mark(place, &format!("{usage:?}")));
    fixture.assert_marks(found.collect());
}

/// Checks the place and new text of each edit, or else the reason for a refusal.
#[track_caller]
fn check_rename(name: &str, refusal: Option<&str>, marked: &str) {
    let fixture = Fixture::new(marked);
    let result = fixture.navigator().rename(fixture.cursor, name);
    assert_eq!(result.as_ref().err().map(String::as_str), refusal);
    let edits = result.unwrap_or_default().replacements.into_iter();
    fixture.assert_marks(edits.map(|(place, text)| mark(place, &text)).collect());
}

#[test]
fn a_goal_leads_to_the_first_clause_of_its_arity() {
    check_definition(
        r"
        :- consult(graph).
        path(X, Y) :- ed$0ge(X, Y).
        %- /graph.pl
          edge(a).
          edge(a, b).
        % ^^^^
          edge(b, c).
        ",
    );
}

#[test]
fn a_goal_in_a_broken_clause_has_a_definition() {
    check_definition(
        r"
          edge(a, b).
        % ^^^^
          path(X, Y) :- ed$0ge(X, Y), (.
        ",
    );
}

#[test]
fn a_library_predicate_leads_to_the_cached_source() {
    let fixture = Fixture::new("main :- sub$0tract([], [], _).");
    let [place] = &fixture.navigator().definitions(fixture.cursor)[..] else {
        panic!("there is not just one definition");
    };
    assert!(place.path.ends_with("lists.pl"), "{:?}", place.path);
    assert_eq!(&place.text[place.span.clone()], "subtract");
}

#[test]
fn references_leave_out_data_and_unrelated_programs() {
    check_references(
        r"
        :- dynamic seen/1.
        %          ^^^^ Declaration
        visit(X) :- \+ se$0en(X), assertz(seen(X)), print(seen(X)).
        %              ^^^^ Call
        %                               ^^^^ Database
        %- /other_exercise.pl
        seen(x).
        ",
    );
}

#[test]
fn a_rename_reaches_exports_and_callers() {
    check_rename(
        "arc",
        None,
        r"
        :- use_module(graph).
        main :- maplist(edge, [a], _).
        %               ^^^^ arc
        %- /graph.pl
        :- module(graph, [edge/2]).
        %                 ^^^^ arc
          ed$0ge(a, b).
        % ^^^^ arc
        ",
    );
}

#[test]
fn a_rename_that_would_change_the_program_is_refused() {
    let taken = "`arc/2` is already defined in main.pl.";
    check_rename("arc", Some(taken), "ed$0ge(a, b).\narc(b, c).");
    let captured = "This clause already has a variable `Y`.";
    check_rename("Y", Some(captured), "swap($0X-Y, Y-X).");
}
