//! The options of plunit's tests and units, and `run_tests`.

use serde_json::json;

use super::{check, results, test_program, unit};
use crate::support::{Folder, assert_contains};

#[test]
fn options_decide_the_verdict() {
    let tests = "\
        test(passed) :- p(1).
        test(failed) :- p(3).
        test(passed, X == 1) :- X = 1.
        test(failed, X == 1) :- X = 1.0.
        test(passed, true(X =:= 1)) :- X = 1.0.
        test(passed, true(X =@= f(_))) :- X = f(_).
        test(failed, [true(X > 0), true(X < 1)]) :- X = 1.
        test(passed, all(X == [1,2])) :- p(X).
        test(failed, all(X == [2,1])) :- p(X).
        test(passed, all(X =:= [1.0,2.0])) :- p(X).
        test(passed, set(X == [2,1,2])) :- p(X).
        test(failed, set(X == [1])) :- p(X).
        test(passed, fail) :- p(3).
        test(failed, [fail]) :- p(1).
        test(failed, fail) :- throw(oops).
        test(passed, throws(f(_))) :- throw(f(a)).
        test(failed, throws(f(a))) :- throw(f(_)).
        test(failed, throws(_)) :- true.
        test(passed, error(type_error(_, _))) :- atom_length(f(x), _).
        test(failed, error(_)) :- assertion(p(3)).
        test(failed) :- assertion(p(3)).
        test(skipped, blocked(later)) :- fail.
        test(skipped, fixme(later)) :- fail.
        test(skipped, condition(p(3))) :- fail.
        test(failed, condition(throw(oops))) :- true.
        test(failed, setup(fail)) :- true.
        test(passed, [setup(X = 1)]) :- X == 1.
        test(passed, occurs_check(true)) :- X \\= f(X).
        test(passed) :- X = f(X).
        test(failed, occurs_check(all)) :- X = f(X).
        test(passed, sto(finite_trees)) :- X \\= f(X).
        test(failed, timeout(0.05)) :- repeat, fail.
        test(passed, forall(dif(X, a))) :- X \\= a.
        test(passed) => p(1).
        test(failed) :- halt.
        test(passed) :- read(end_of_file).";
    check(&unit(tests), &[], tests.lines().count());
}

#[test]
fn each_instance_of_forall_counts() {
    let results = results(&unit("test(t, [forall(p(X)), Y == 2]) :- Y is 2 * X."), &[]);
    let summary: Vec<_> = results
        .iter()
        .map(|it| json!([it["instance"], it["status"]]))
        .collect();
    assert_eq!(summary, [json!(["1", "passed"]), json!(["2", "failed"])]);
}

#[test]
fn a_choice_point_is_a_warning() {
    test_program(
        &unit("test(a) :- p(_).\ntest(b, nondet) :- p(_).\ntest(c) :- p(2)."),
        &[],
    )
    .is(
        0,
        "warning a.pl:4: u:a\n    the test left a choice point\n3 tests: 3 passed\n",
    );
}

#[test]
fn units_have_options_and_helpers_of_their_own() {
    let program = "\
        :- dynamic(ready/1).
        :- begin_tests(a, [setup((X = 1, assertz(user:ready(X)))), cleanup(retract(user:ready(X)))]).
        helper(a).
        test(passed, X-Y == 1-a) :- ready(X), helper(Y).
        test(passed, cleanup(assertz(user:ready(2)))) :- \\+ ready(2).
        :- end_tests(a).
        :- begin_tests(b).
        helper(b).
        test(passed, all(X-Y == [2-b])) :- ready(X), helper(Y).
        :- end_tests(b).
        :- begin_tests(c, [blocked(later)]).
        test(skipped) :- fail.
        :- end_tests(c).
        :- begin_tests(d, setup(fail)).
        test(failed) :- true.
        :- end_tests(d).
        test(outside) :- fail.";
    check(program, &[], 5);
}

#[test]
fn run_tests_reports_and_fails() {
    let program = unit("test(a) :- p(1).\ntest(b, X == 3) :- X = 2.");
    let folder = Folder::with(&[("a.pl", &program), ("none.pl", "p.")]);
    let run = |file, goal| folder.run(&["run", file, "-g", goal]);
    run("a.pl", "run_tests")
        .is(1, "")
        .says("a.pl:5: test u:b failed")
        .says("expected: 3\n    actual:   2");
    run("a.pl", "run_tests(u:a)").is(0, "").says("1 passed");
    run("a.pl", "consult(a), run_tests([u])")
        .is(1, "")
        .says("1 passed, 1 failed");
    run("a.pl", "run_tests(v)").is(2, "").says("unit_test");
    run("none.pl", "run_tests").is(1, "").says("No test");
}

#[test]
fn a_failed_assertion_fails_its_test_even_if_it_is_caught() {
    let tests = "\
        test(failed) :- catch(assertion(fail), _, true).
        test(failed, fail) :- catch(assertion(p(3)), _, fail).
        test(failed, throws(other)) :- catch(assertion(p(3)), _, throw(other)).
        test(passed) :- catch(assertion(p(1)), _, true).";
    check(&unit(tests), &[], 4);
}

#[test]
fn options_for_all_tests_take_effect_or_are_refused() {
    let tests = "test(failed) :- X = f(X).\ntest(failed) :- repeat, fail.";
    let options = ":- set_test_options([occurs_check(true), timeout(0.05)]).\n";
    check(&(options.to_owned() + &unit(tests)), &[], 2);
    let refused = test_program(":- set_test_options([run(sometimes)]).\n", &[]);
    assert_contains(&(refused.stdout + &refused.stderr), "run(sometimes)");
}

#[test]
fn run_tests_fails_if_a_test_could_not_be_loaded() {
    let program = unit("test(good) :- p(1).\ntest(broken) :- p(1) p(2).");
    let outcome = Folder::with(&[("a.pl", &program)]).run(&["run", "a.pl", "-g", "run_tests"]);
    assert_contains(&outcome.stderr, "1 passed, 1 failed");
}
