//! What a sandboxed program may and may not do.

use resolvent_core::MemoryHost;

use super::{environment, paths, session};

fn host() -> MemoryHost {
    MemoryHost::new()
        .with_file("/work/data.pl", "fact(inside).")
        .with_file("/work-old/data.pl", "fact(outside).")
        .with_variable("USER", "ann")
}

/// Runs a goal in a sandbox around `/work`. Gives `true`, `false` or the kind of error, and whether
/// the sandbox noted a refusal.
fn check(host: &MemoryHost, goal: &str) -> (String, bool) {
    let mut environment = environment(host).sandboxed(&paths(&["work"]));
    let refusals = environment.watch_refusals();
    let (mut session, transcript) = session(environment);
    let caught = format!("catch(({goal} -> R = true ; R = false), error(E, _), functor(E, R, _))");
    session.run_goal(&format!("{caught}, write(R)"));
    (
        transcript.take()[1].replace("Stdout: ", ""),
        refusals.take(),
    )
}

#[test]
fn files_under_a_root_can_be_read() {
    for goal in [
        "consult('/work/data'), fact(inside)",
        "open('/work-old/../work/data.pl', read, S), read(S, fact(inside))",
        "directory_files('/work', Names), memberchk('data.pl', Names)",
    ] {
        assert_eq!(check(&host(), goal), ("true".to_owned(), false), "{goal}");
    }
}

#[test]
fn everything_else_is_refused_and_changes_nothing() {
    let host = host();
    for goal in [
        "open('/work-old/data.pl', read, _)",
        "open('/work/../work-old/data.pl', read, _)",
        "open('/work-old/missing.pl', read, _)",
        "directory_files('/', _)",
        "size_file('/work-old/data.pl', _)",
        "open('/work/data.pl', write, _)",
        "delete_file('/work/data.pl')",
        "getenv('USER', _)",
        "setenv('USER', bob)",
        "shell(true)",
    ] {
        let refused = ("permission_error".to_owned(), true);
        assert_eq!(check(&host, goal), refused, "{goal}");
    }
    assert_eq!(host.read_file("/work/data.pl").unwrap(), b"fact(inside).");
}

#[test]
fn a_file_outside_seems_not_to_exist() {
    let goal = "exists_file('/work-old/data.pl')";
    assert_eq!(check(&host(), goal), ("false".to_owned(), true));
}

#[test]
fn without_a_sandbox_a_program_changes_its_host() {
    let host = host();
    let (mut session, _) = session(environment(&host));
    session.run_goal("getenv('USER', U), open('/out', write, S), write(S, U), close(S)");
    assert_eq!(host.read_file("/out").unwrap(), b"ann");
}
