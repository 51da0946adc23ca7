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

#[test]
fn a_variable_is_renamed_in_a_string_quotation() {
    check_rename(
        "Who",
        None,
        r"
        letter($0To, T) :- T = {|string(To)||To {To}, {Top}|}.
        %      ^^ Who
        %                             ^^ Who
        %                                      ^^ Who
        ",
    );
    let captured = "The text of a quasi-quotation already has `{Who}`.";
    check_rename("Who", Some(captured), "p($0To, {|string(To)||{Who}|}).");
}

#[test]
fn a_variable_keeps_a_name_that_another_syntax_may_see() {
    let seen = "The text of a quasi-quotation has the word `Id`, which the syntax `sql` may take for a variable.";
    check_rename("Key", Some(seen), "p($0Id, {|sql||where id = Id|}).");
    check_rename("Id", Some(seen), "p($0Key, {|sql||where id = Id|}).");
}

#[test]
fn a_predicate_that_a_directive_names_is_not_renamed() {
    let store = ":- use_module(library(persistency)).\n:- persistent note(id:integer).\n";
    for name in ["note", "assert_note", "retractall_note"] {
        let refusal = format!(
            "`{name}/1` is tied to the names in a journal file by a `persistent` directive in main.pl, and cannot be renamed."
        );
        check_rename("memo", Some(&refusal), &format!("{store}p :- $0{name}(1)."));
    }
    check_rename(
        "double",
        Some(
            "`twice/2` is called from formulas through an `arithmetic_function` directive in main.pl, and cannot be renamed.",
        ),
        ":- arithmetic_function(twice/1).\n$0twice(X, Y) :- Y is 2 * X.",
    );
}

#[test]
fn a_rename_reaches_declarations_and_quotations() {
    check_rename(
        "terms",
        None,
        r"
        :- quasi_quotation_syntax(words).
        %                         ^^^^^ terms
        :- module_transparent words/4.
        %                     ^^^^^ terms
        :- table words/4 as incremental.
        %        ^^^^^ terms
        :- format_predicate(w, words(_, _, _, _)).
        %                      ^^^^^ terms
        :- wrap_predicate(words(_, _, _, _), log, W, W).
        %                 ^^^^^ terms
        :- unwrap_predicate(words/4, log).
        %                   ^^^^^ terms
          wo$0rds(_, _, _, []).
        % ^^^^^ terms
        p({|words||words|}, {|words(a)||b|}).
        %   ^^^^^ terms
        %                     ^^^^^ terms
        ",
    );
}

#[test]
fn a_function_is_renamed_with_all_that_its_calls_may_run() {
    check_rename(
        "size",
        None,
        r"
        :- use_module(point), use_module(line).
        p(D, D.len(), point{}.len(), D.len).
        %      ^^^ size
        %                     ^^^ size
        len --> [].
        %- /point.pl
        :- module(point, []).
        _.l$0en() := 0.
        % ^^^ size
        %- /line.pl
        :- module(line, []).
        _.len() := 1.
        % ^^^ size
        ",
    );
    let taken = "`put` is a function that every dict has.";
    check_rename("put", Some(taken), "_.sc$0aled(F) := F.");
}

#[test]
fn a_function_leads_to_the_modules_that_its_tag_allows() {
    let program = |dict: &str, line_mark: &str| {
        format!(
            r"
            :- use_module(point), use_module(line).
            p(D, X) :- X = {dict}.sc$0aled(2).
            %- /point.pl
            :- module(point, []).
            _.scaled(F) := F.
            % ^^^^^^
            %- /line.pl
            :- module(line, []).
            _.scaled(F) := F.
            {line_mark}
            "
        )
    };
    check_definition(&program("point{x:D}", ""));
    check_definition(&program("D", "% ^^^^^^"));
    let fixture = Fixture::new(&program("point{x:D}", ""));
    let (_, card) = fixture.navigator().card_at(fixture.cursor).unwrap();
    assert_eq!(card.labels, ["scaled(F, Dict, Value)"]);
}

#[test]
fn a_rename_reaches_the_goals_that_run_in_the_callers_module() {
    check_rename(
        "thing",
        None,
        r"
        :- module(app, []).
        :- use_module(tools).
          it$0em(a).
        % ^^^^ thing
        %- /tools.pl
        :- module(tools, [items/1]).
        :- module_transparent items/1.
        items(Xs) :- findall(X, item(X), Xs).
        %                       ^^^^ thing
        first(X) :- @(once(item(X)), app).
        %                  ^^^^ thing
        ",
    );
}
