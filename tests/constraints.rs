//! `library(clpfd)` against brute force, and as it shows on the command line.

use crate::support::{Folder, Outcome, repository};

const SEED: u32 = 1;
const MODELS: usize = 400;

#[test]
fn linear_models_have_the_solutions_of_brute_force() {
    check_models("linear");
}

#[test]
fn nonlinear_models_have_the_solutions_of_brute_force() {
    check_models("arithmetic");
    check_models("bits");
}

#[test]
fn reified_models_have_the_solutions_of_brute_force() {
    check_models("logic");
    check_models("partial");
}

#[test]
fn global_models_have_the_solutions_of_brute_force() {
    check_models("global");
}

#[test]
fn models_with_wide_and_big_domains_have_the_solutions_of_brute_force() {
    check_models("wide");
}

#[test]
fn all_distinct_keeps_just_the_values_of_solutions() {
    run_generator(&format!("check_distinct({SEED}, {MODELS})")).is(0, "0 wrong\n");
}

#[test]
fn answers_show_what_is_left() {
    query("X #= Y + 2, Y in 1..3\\/7").is(0, "X in 3..5\\/9, Y+2#=X, Y in 1..3\\/7.\n");
    query("X #> 3, X #= Y + Z, Z = 1, Y #< 4").is(0, "X = 4, Y = 3, Z = 1.\n");
}

#[test]
fn labelling_names_the_variable_without_bounds() {
    query("X in 1..3, Y #> X, label([X, Y])")
        .is(2, "")
        .says("Y cannot be labelled, because its domain 2..sup is infinite");
    query("Vs = [1, _], labeling([ff], Vs)")
        .is(2, "")
        .says("element 2 of Vs cannot be labelled");
}

#[test]
fn an_error_is_placed_at_its_constraint() {
    let program = "p(X, Y) :-\n    X #> 0,\n    X #= Y + 1,\n    X #< 9.\n";
    run(program, &["-q", "p(_, a)"])
        .is(2, "")
        .says("expected an integer expression, but found a")
        .says("main.pl:4:5");
}

#[test]
fn endless_propagation_obeys_the_timeout() {
    let goal = "Top is 10^17, [X, Y] ins 0..Top, X #> Y, Y #> X";
    let outcome = run("", &["-q", goal, "--timeout", "0.2", "--json"]);
    assert_eq!(outcome.json_lines().last().unwrap()["status"], "timeout");
}

fn check_models(topic: &str) {
    let outcome = run_generator(&format!("check_models({topic}, {SEED}, {MODELS})"));
    let solvable = outcome.stdout.strip_prefix("0 wrong, ");
    let solvable = solvable.and_then(|rest| rest.split(' ').next()?.parse::<usize>().ok());
    assert!(solvable > Some(MODELS / 4), "{outcome:#?}");
}

fn run_generator(goal: &str) -> Outcome {
    let folder = repository().join("tests/random");
    Outcome::of(&folder, &["run", "constraints.pl", "-g", goal], "")
}

fn query(text: &str) -> Outcome {
    run("", &["-q", text])
}

fn run(program: &str, options: &[&str]) -> Outcome {
    let program = format!(":- use_module(library(clpfd)).\n{program}");
    Folder::with(&[("main.pl", &program)]).run(&[&["run", "main.pl"], options].concat())
}
