//! The console tracer.

use crate::support::oracle::Oracle;
use crate::support::{Folder, Outcome, assert_contains};

const TEXTBOOK: &str = include_str!("textbook.pl");

/// A trace without the numbers of variables and depths, and without the ports of the driver. SWI-Prolog
/// shows `N-1` as `N+ -1`.
fn ports(trace: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in trace
        .lines()
        .filter(|it| !it.is_empty() && !it.contains("all_of(") && !it.ends_with(") fail"))
    {
        let line = match line
            .split_once(": (")
            .and_then(|(port, rest)| Some((port, rest.split_once(") ")?.1)))
        {
            Some((port, goal)) => format!(
                "{}: {}",
                port.trim_start(),
                goal.replace("user:", "").replace("+ -", "-")
            ),
            None => line.to_owned(),
        };
        let parts = line.split('_').enumerate();
        let parts = parts.map(|(at, it)| {
            if at > 0 {
                it.trim_start_matches(char::is_numeric)
            } else {
                it
            }
        });
        lines.push(parts.collect::<Vec<_>>().join("_"));
    }
    lines
}

/// What a piped top level writes to standard output and to standard error.
fn session(input: &str) -> (String, Vec<String>) {
    let folder = Folder::with(&[("p.pl", TEXTBOOK)]);
    let outcome = Outcome::of(folder.path(), &["repl", "p.pl"], input);
    assert_eq!(outcome.status, Some(0));
    (outcome.stdout, ports(&outcome.stderr))
}

#[test]
fn the_ports_of_textbook_programs_are_those_of_swi_prolog() {
    let folder = Folder::with(&[("p.pl", TEXTBOOK)]);
    let Some(expected) = Oracle::SWIPL.output(&folder, &["-q", "-g", "main", "-t", "halt", "p.pl"])
    else {
        return;
    };
    let (ours, theirs) = (
        ports(&folder.run(&["run", "p.pl", "-g", "main"]).stdout),
        ports(&expected),
    );
    assert!(theirs.len() > 300);
    // SWI-Prolog's index looks at less of a head, so it redoes some goals that then fail at once.
    let (mut rest, mut extra) = (ours.iter().peekable(), Vec::new());
    for line in &theirs {
        if rest.next_if_eq(&line).is_none() {
            extra.push(line);
        }
    }
    assert_eq!(rest.next(), None);
    assert!(
        extra
            .iter()
            .all(|it| it.starts_with("Redo") || it.starts_with("Fail")),
        "{extra:?}"
    );
    assert!(extra.len() < theirs.len() / 20);
}

#[test]
fn keys_skip_retry_and_fail_a_goal() {
    let (answers, trace) = session("trace.\nancestor(pat, X).\nc\ns\nr\nf\n\ns\nl\n");
    assert_eq!(
        trace,
        [
            "Call: ancestor(pat, _) ? creep",
            "Call: parent(pat, _) ? skip",
            "Exit: parent(pat, jim) ? retry",
            "Call: parent(pat, _) ? fail",
            "Fail: parent(pat, _) ? creep",
            "Redo: ancestor(pat, _) ? skip",
            "Fail: ancestor(pat, _) ? leap",
        ]
    );
    assert_eq!(answers, "true.\nfalse.\n");
}

#[test]
fn going_back_runs_nothing_twice() {
    let (answers, trace) = session("trace, write(once), nl, X = 1.\nc\nc\nb\nb\nb\nr\nc\ns\nn\n");
    assert_eq!(
        trace[2..],
        [
            "Call: nl ? back",
            "Exit: write(once)   [1 back] ? back",
            "Call: write(once)   [2 back] ? back",
            "% This is the start of the record.",
            "Call: write(once)   [2 back] ? retry",
            "% This port has passed. Creep forward to the present first.",
            "Call: write(once)   [2 back] ? creep",
            "Exit: write(once)   [1 back] ? skip",
            "Call: nl ? nodebug",
        ]
    );
    assert_eq!(answers, "once\nX = 1.\n");
}

#[test]
fn a_piped_query_is_not_taken_for_a_key() {
    let (answers, trace) = session("trace.\nparent(tom, X).\nnodebug.\nparent(pat, X).\n");
    assert_eq!(answers, "true.\nX = bob\n;\nX = liz.\ntrue.\nX = jim.\n");
    assert_eq!(
        trace,
        [
            "Call: parent(tom, _) ? creep",
            "Exit: parent(tom, bob) ? creep",
            "Redo: parent(tom, _) ? creep",
            "Exit: parent(tom, liz) ? creep",
        ]
    );
}

#[test]
fn a_leap_goes_to_the_next_spy_point() {
    let (_, trace) = session("spy(conc/3).\nrev([1], R).\ng\nl\nl\nnospyall.\nrev([1], R).\n");
    assert_eq!(
        trace,
        [
            "% Spy point on conc/3",
            "* Call: conc([], [1], _) ? goals",
            "     [2] conc([], [1], _)",
            "     [1] rev([1], _)",
            "* Call: conc([], [1], _) ? leap",
            "* Exit: conc([], [1], [1]) ? leap",
            "% Spy point removed from conc/3",
        ]
    );
}

#[test]
fn leash_and_visible_choose_the_ports() {
    let query = "leash([cut]), visible(-exit), visible([+unify, +cut]), trace, larger(2, 1, M).\n";
    assert_eq!(
        session(query).1,
        [
            "Call: larger(2, 1, _)",
            "Unify: larger(2, 1, 2)",
            "Call: 2>=1",
            "Cut: ! ? creep"
        ]
    );
    assert_contains(
        &session("leash(+often).\n").1.concat(),
        "domain_error(port,often)",
    );
}

#[test]
fn an_exception_has_a_port_in_each_goal_that_it_leaves() {
    let (answers, trace) =
        session("leash(-all), trace, catch(factorial(a, _), error(E, _), true).\n");
    assert_eq!(
        trace[2..5],
        ["Call: a>0", "Exception: a>0", "Exception: factorial(a, _)"]
    );
    assert_eq!(answers, "E = type_error(evaluable,a/0).\n");
}

#[test]
fn abort_ends_only_the_query() {
    let (answers, trace) = session("trace, ancestor(tom, X).\na\nnodebug, X = 1.\n");
    assert_eq!(
        trace[..2],
        [
            "Call: ancestor(tom, _) ? abort",
            "error: the query was aborted"
        ]
    );
    assert_eq!(answers, "X = 1.\n");
}

#[test]
fn no_catcher_ends_an_abort() {
    let (answers, trace) = session("catch(catch(abort, _, fail), _, writeln(seen)), X = 1.\n");
    assert_eq!(answers.trim_end(), "seen");
    assert_eq!(trace[0], "error: the query was aborted");
}

#[test]
fn an_empty_grammar_rule_has_no_goals() {
    let folder = Folder::with(&[("p.pl", "s --> [].\n")]);
    let outcome = Outcome::of(folder.path(), &["repl", "p.pl"], "trace, s([], R).\n");
    assert_eq!(
        ports(&outcome.stderr),
        ["Call: s([], _) ? creep", "Exit: s([], []) ? creep"]
    );
}

#[test]
fn a_clause_that_may_start_the_tracer_still_loops_in_constant_space() {
    let program =
        "down(0) :- !, trace, atom(a), notrace, atom(b).\ndown(N) :- M is N - 1, down(M).\n";
    let outcome = Folder::with(&[("p.pl", program)]).run(&[
        "run",
        "p.pl",
        "--memory",
        "8M",
        "-q",
        "down(300000)",
    ]);
    assert_eq!(
        ports(&outcome.is(0, "true.\n").stderr),
        ["Call: atom(a) ? creep", "Exit: atom(a) ? creep"]
    );
}

#[test]
fn help_and_apropos_read_the_catalogue() {
    let (answers, _) =
        session("help(msort/2).\nhelp(label).\nhelp(nothing_at_all).\napropos(permutation).\n");
    for part in [
        "msort(+",
        "use_module(library(clpfd))",
        "There is no built-in",
        "random_permutation/2",
    ] {
        assert_contains(&answers, part);
    }
}

#[test]
fn a_library_goal_is_redone_as_it_was_called() {
    let (_, trace) = session(
        "use_module(library(clpfd)).\nX in 1..2, leash(-all), trace, indomain(X), X > 1.\n",
    );
    assert_eq!(trace[4..6], ["Redo: indomain(_)", "Exit: indomain(2)"]);
}
