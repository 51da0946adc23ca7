//! `library(persistency)`: what one run records, the next one finds.

use std::fs;

use crate::support::oracle::Oracle;
use crate::support::{Folder, Outcome};

const PROGRAM: &str = "\
:- use_module(library(persistency)).
:- persistent item(name:atom, value:any), mark(level:integer).

attach :- db_attach('items.db', []).

show :- forall(( item(Name, Value), numbervars(Value, 0, _) ), ( writeq(Name = Value), write(' ') )).

fill :-
    assert_item(a, \"two\\nlines\"), assert_item(b, f(X, _, X)), asserta_item(c, 1+2), assert_item(d, 0),
    assert_item(e, 1), assert_item(e, 2), assert_mark(1),
    retract_item(d, _), retractall_item(e, _), retractall_item(none, _).
";
const FILLED: &str = "c=1+2 a=\"two\\nlines\" b=f(A,B,A) ";

fn with_journal(journal: &str) -> Folder {
    Folder::with(&[("items.pl", PROGRAM), ("items.db", journal)])
}

fn run(folder: &Folder, goal: &str) -> Outcome {
    folder.run(&["run", "items.pl", "-g", &format!("attach, {goal}")])
}

fn journal(folder: &Folder) -> String {
    fs::read_to_string(folder.path().join("items.db")).unwrap()
}

#[test]
fn changes_reach_the_next_run_also_after_a_rewrite() {
    let folder = Folder::with(&[("items.pl", PROGRAM)]);
    run(&folder, "fill, show").is(0, FILLED);
    assert!(journal(&folder).ends_with("retract(item(d,0)).\nretractall(item(e,_),2).\n"));
    run(&folder, "db_sync(gc), show").is(0, FILLED);
    assert_eq!(journal(&folder).lines().count(), 5);
    run(&folder, "show, db_detach, show, \\+ db_attached(_)").is(0, FILLED);
}

#[test]
fn swi_prolog_shares_the_format() {
    let folder = with_journal("");
    let theirs = |goal| Oracle::SWIPL.output(&folder, &["-g", goal, "-t", "halt", "items.pl"]);
    if theirs("attach, fill").is_some() {
        run(
            &folder,
            "show, retract_item(b, _), assert_item(b, f(X, _, X))",
        )
        .is(0, FILLED);
        assert_eq!(theirs("attach, show").unwrap(), FILLED);
    }
}

#[test]
fn a_journal_that_is_cut_anywhere_loses_only_its_last_record() {
    let last = "assert(item('b c',\"d\")).";
    for length in 1..last.len() {
        let folder = with_journal(&format!("assert(item(a,1)).\n{}", &last[..length]));
        let outcome = run(
            &folder,
            "assert_item('x y', \"z\"), db_detach, attach, show",
        );
        outcome.is(0, "a=1 'x y'=\"z\" ").says("items.db:2");
    }
}

#[test]
fn a_rewrite_keeps_what_it_does_not_understand() {
    let folder = with_journal("assert(other(1)).\nassert(item(a,\nassert(item(b,1)).\n");
    run(&folder, "db_sync(gc(always)), show").is(0, "b=1 ");
    let kept = "assert(other(1)).\n% assert(item(a,\nassert(item(b,1)).\n";
    assert!(journal(&folder).ends_with(kept), "{}", journal(&folder));
}

#[test]
fn what_another_writer_has_added_survives_a_rewrite() {
    let folder = with_journal("");
    let goal = "assert_item(a, 1), append('items.db'), write('assert(item(b,2)).\\n'), told,
        assert_item(c, 3), db_sync(gc(always)), db_detach, attach, show";
    run(&folder, goal).is(0, "a=1 b=2 c=3 ");
}

#[test]
fn a_retraction_is_replayed_on_the_very_fact() {
    let goal =
        "assert_item(a, 1), assert_item(a, _), retract_item(a, 2), show, db_detach, attach, show";
    run(&with_journal(""), goal).is(0, "a=1 a=1 ");
}

#[cfg(unix)]
#[test]
fn a_run_that_is_killed_has_recorded_every_change() {
    let folder = with_journal("");
    let killed = run(&folder, "fill, process_id(Own), process_kill(Own, kill)");
    assert_eq!(killed.status, None);
    run(&folder, "show").is(0, FILLED);
}

#[cfg(unix)]
#[test]
fn a_rewrite_keeps_the_link_to_a_journal_and_its_permissions() {
    let folder = Folder::with(&[("items.pl", PROGRAM), ("real.db", "")]);
    let goal = "link_file('real.db', 'items.db', symbolic), chmod('real.db', urw), attach, fill,
        db_sync(gc(always)), read_link('items.db', 'real.db', _), shell('ls -l real.db | cut -c 1-10')";
    let outcome = folder.run(&["run", "items.pl", "-g", goal]);
    outcome.is(0, "-rw-------\n");
    run(&folder, "show").is(0, FILLED);
}

#[test]
fn a_fact_of_the_wrong_type_is_refused() {
    let folder = with_journal("");
    let goal = "catch(assert_mark(a), error(Formal, _), write(Formal)), \\+ mark(_)";
    run(&folder, goal).is(0, "type_error(integer,a)");
    assert_eq!(journal(&folder), "");
}

#[test]
fn the_sandbox_lets_a_journal_be_read_and_refuses_each_change() {
    let folder = with_journal("assert(item(a,1)).\n");
    let goal =
        "attach, forall(member(Goal, [assert_item(b, 2), asserta_item(b, 2), retract_item(a, _),
            retractall_item(_, _), db_sync(gc(always))]),
        catch(( Goal, fail ), error(permission_error(_, _, _), _), show))";
    let outcome = folder.run(&["run", "--sandbox", "items.pl", "-g", goal]);
    outcome.is(0, &"a=1 ".repeat(5));
    assert_eq!(journal(&folder), "assert(item(a,1)).\n");
}

#[test]
fn each_module_has_a_journal_of_its_own() {
    let folder = with_journal("assert(item(a,1)).\n");
    folder.write(
        "notes.pl",
        ":- module(notes, [noted/0]).\n:- use_module(library(persistency)).\n:- persistent item(name, value).\n\
         noted :- db_attach('notes.db', [sync(close)]), assert_item(n, 1), db_detach, \\+ item(_, _).\n",
    );
    run(&folder, "use_module(notes), noted, show").is(0, "a=1 ");
}

#[test]
fn check_knows_the_generated_predicates() {
    with_journal("").run(&["check", "items.pl"]).is(0, "");
}
