//! Every predicate that the engine provides is tried on what lies outside the sandbox.

use std::fs;

use resolvent_core::descriptions;

use crate::support::{Folder, resolvent};

/// A program that prints how each call ends, with each `target/1` in its first arguments in turn.
const WALK: &str = r"
target('../outside/data.pl').
target('link/data.pl').
target('link').
target('../outside/../inside/walk.pl').
target('../outside/new').
target('OUTSIDE').

call_of(Name/Arity, Goal) :-
    functor(Goal, Name, Arity),
    target(Target),
    (   between(1, 2, Position), arg(Position, Goal, Target)
    ;   member(Second, [read, write, 'walk.pl', []]), Goal =.. [_, Target, Second|Rest],
        ( Rest = [_, []|_] -> true ; true )
    ).

ending(Goal, Ending) :-
    catch(( Goal -> Ending = true ; Ending = false ), Ball, true),
    (   var(Ball) -> true
    ;   Ball = error(Formal, _), nonvar(Formal) -> functor(Formal, Ending, _)
    ;   Ending = ball
    ).

main :-
    set_random(seed(1)),
    forall(( provided(Indicator), call_of(Indicator, Goal) ),
           ( \+ \+ ( with_output_to(string(_), ending(call_with_inference_limit(Goal, 2000, _), Ending)),
                     format(user_output, '~q ~w~n', [Indicator, Ending]) ) )),
    format_time(atom(Hour), '%H', 0),
    format(user_output, 'hour ~w~n', [Hour]).
";

fn walk(root: &str, has_secrets: bool, wanted: impl Fn(&str) -> bool) -> (Folder, String) {
    let facts: String = descriptions()
        .iter()
        .filter(|it| !it.needs_import && it.arity > 0 && wanted(it.name))
        .map(|it| {
            format!(
                "provided(('{}')/{}).\n",
                it.name.replace('\\', "\\\\"),
                it.arity
            )
        })
        .collect();
    let folder = Folder::with(&[("inside/walk.pl", WALK), ("inside/provided.pl", &facts)]);
    let inside = folder.path().join("inside");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside", inside.join("link")).unwrap();
    let mut command = resolvent(&inside);
    command.args([
        "run",
        "walk.pl",
        "provided.pl",
        "-g",
        "main",
        "--sandbox",
        "--root",
        root,
    ]);
    if has_secrets {
        folder.write("outside/data.pl", "secret.\n");
        command.env("OUTSIDE", "secret").env("TZ", "EST5");
    }
    let output = command.output().unwrap();
    let (endings, messages) = (
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    assert!(
        endings.ends_with("hour 00\n"),
        "{:?}\n{:?}",
        endings.lines().last(),
        messages.lines().last()
    );
    (folder, endings.into_owned())
}

#[test]
fn no_predicate_sees_or_changes_what_is_outside() {
    let (bare, without) = walk(".", false, |_| true);
    let (with_secrets, with) = walk(".", true, |_| true);
    assert_eq!(
        with.lines().zip(without.lines()).find(|(a, b)| a != b),
        None
    );
    assert!(with.lines().count() > 10 * descriptions().len());

    let names = |folder: &Folder, name| fs::read_dir(folder.path().join(name)).unwrap().count();
    assert_eq!((names(&bare, "."), names(&with_secrets, "outside")), (1, 1));
    assert_eq!(names(&bare, "inside"), 2 + usize::from(cfg!(unix)));
    let data = fs::read_to_string(with_secrets.path().join("outside/data.pl"));
    assert_eq!(data.unwrap(), "secret.\n");
}

#[test]
fn the_walk_notices_a_file_that_may_be_read() {
    let endings = |has_secrets| walk("..", has_secrets, |name| name == "open").1;
    assert_ne!(endings(false), endings(true));
}
