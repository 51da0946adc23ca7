//! How answers and pictures show undefined goals, continuations and dicts.

use crate::support::{Folder, assert_contains};

const GAME: &str = ":- table wins/1.
wins(X) :- move(X, Y), tnot(wins(Y)).
move(a, b). move(p, q). move(q, p).
named(X) :- wins(X), atom(X).
";

#[test]
fn an_undefined_answer_says_so_under_every_strategy() {
    let folder = Folder::with(&[("game.pl", GAME)]);
    for strategy in ["dfs", "bfs", "iddfs"] {
        let outcome = folder.run(&["run", "game.pl", "-q", "named(X)", "--strategy", strategy]);
        assert_contains(
            &outcome.stdout,
            "X = a ;\nX = p, undefined ;\nX = q, undefined",
        );
    }
    let outcome = folder.run(&["explain", "game.pl", "-q", "wins(p)"]);
    assert_contains(&outcome.stdout, "neither true nor false");
}

#[test]
fn a_picture_shows_a_continuation_as_one_word() {
    let program = "stop :- shift(a), fail.\nrun :- reset(stop, _, Rest), Rest \\== 0.\n";
    let outcome = Folder::with(&[("p.pl", program)]).run(&["trace", "p.pl", "-q", "run"]);
    assert_contains(&outcome.stdout, "‹continuation› \\== 0");
    assert!(!outcome.stdout.contains('✗'), "{}", outcome.stdout);
}

#[test]
fn a_picture_shows_a_look_into_a_dict_with_its_key() {
    let program = "person(_{age:41, name:ann}).\nadult :- person(P), P.age >= 18.\n";
    let outcome = Folder::with(&[("p.pl", program)]).run(&["trace", "p.pl", "-q", "adult"]);
    assert_contains(&outcome.stdout, "_G=_{…}.age");
}
