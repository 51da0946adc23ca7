//! Dicts and quasi-quotations in queries, answers, errors and explanations.

use crate::support::{Folder, Outcome};

const PROGRAM: &str = "\
total(D, X) :- D.a > 0, X is D.a + D.b.
field(D, D.k).
person(_{name:ann, age:3}).
";

fn run(arguments: &[&str]) -> Outcome {
    Folder::with(&[("a.pl", PROGRAM)]).run(arguments)
}

#[test]
fn a_query_evaluates_its_dots_and_quotations() {
    let query = "X = _{a:1}.put(b, 2), Y = X.b, Z = {|string(Y)||<{Y}>|}";
    run(&["run", "-q", query]).is(0, "X = _{a:1,b:2}, Y = 2, Z = \"<2>\".\n");
}

#[test]
fn a_tag_that_is_shared_has_a_name() {
    run(&["run", "-q", "X = _{}, Y = X.put(a, 1)"]).is(0, "X = _A{}, Y = _A{a:1}.\n");
}

#[test]
fn the_top_level_reads_on_to_the_end_of_a_quotation() {
    let folder = Folder::with(&[]);
    Outcome::of(
        folder.path(),
        &["repl"],
        "X = {|string||a.\nb|}.\nX = _{a:1}.a.\n",
    )
    .is(0, "X = \"a.\\nb\".\nX = 1.\n");
}

#[test]
fn an_error_points_at_its_access() {
    run(&["run", "a.pl", "-g", "total(_{a:1}, _)"])
        .says("there is no key b in _{a:1}")
        .says("a.pl:1:36");
    run(&["run", "a.pl", "-g", "field(_{}, _)"]).says("a.pl:2:10");
}

#[test]
fn a_head_with_other_keys_is_shown_whole() {
    let outcome = run(&["explain", "a.pl", "-q", "person(_{name:bob, size:4})"]);
    crate::support::assert_contains(&outcome.stdout, "{name:bob,size:4} ≠ _{age:3,name:ann}");
}

#[test]
fn iso_mode_reads_no_dicts() {
    run(&["run", "--iso", "-g", "_ = t{a:1}"]).says("ISO mode");
}
