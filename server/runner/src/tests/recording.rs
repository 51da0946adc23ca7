//! Writing answers below their queries.

use resolvent_core::MemoryHost;

use super::paths;
use super::suites::{run, suite};
use crate::testing::{AnswerLimit, Selection, Suite};

fn recording(host: &MemoryHost) -> Suite {
    Suite {
        record: Some(AnswerLimit::Default(2)),
        ..suite(host)
    }
}

#[test]
fn answers_are_written_in_the_encoding_and_line_ends_of_the_file_and_then_pass() {
    let text = b"% caf\xe9\r\n  ?- between(1, 3, X).\r\n";
    let host = MemoryHost::new().with_file("a.pl", text);
    assert_eq!(
        run(&recording(&host)).last().unwrap(),
        "Recorded between(1, 3, X)"
    );
    let answers = b"  %@ X = 1 ;\r\n  %@ X = 2 ; ...\r\n";
    assert_eq!(
        host.read_file("a.pl").unwrap(),
        [&text[..], answers].concat()
    );
    assert_eq!(
        run(&suite(&host)).last().unwrap(),
        "Passed between(1, 3, X)"
    );
}

#[test]
fn an_editor_gets_edits_and_its_file_is_left_alone() {
    let host = MemoryHost::new().with_file("a.pl", "?- X = saved.");
    let mut suite = recording(&host);
    let buffer = ("/a.pl".into(), "?- X = 1.".to_owned());
    suite.environment.set_buffers(vec![buffer]);
    suite.selection = Some(Selection {
        file: "/a.pl".into(),
        lines: None,
    });
    assert_eq!(
        run(&suite),
        [r#"[(9..9, "\n%@ X = 1.")]"#, "Recorded X = 1"]
    );
    assert_eq!(host.read_file("a.pl").unwrap(), b"?- X = saved.");
}

#[test]
fn answers_that_could_be_untrue_are_not_recorded() {
    for (text, reason) in [
        ("?- read(X).", "the query reads input"),
        ("a b.\n?- X = 1.", "the program has an error"),
        ("?- X is foo + 1.", "an error was raised"),
        ("?- sleep(1000).", "the time limit of 5 s was reached"),
        (
            "?- catch(getenv(a, X), _, X = no).\n%@ X = yes.",
            "the sandbox refused",
        ),
    ] {
        let host = MemoryHost::new().with_file("a.pl", text);
        let mut suite = recording(&host);
        suite.environment = suite.environment.sandboxed(&paths(&["/"]));
        let lines = run(&suite);
        let last = lines.last().unwrap();
        assert!(
            last.starts_with("Failed") && last.contains(reason),
            "{lines:?}"
        );
        assert_eq!(host.read_file("a.pl").unwrap(), text.as_bytes());
    }
}

#[test]
fn a_file_that_changes_during_the_run_is_not_overwritten() {
    let text = "?- open('a.pl', write, _S), write(_S, 'edited.'), close(_S).";
    let host = MemoryHost::new().with_file("a.pl", text);
    let lines = run(&recording(&host));
    assert!(
        lines
            .last()
            .unwrap()
            .ends_with("it was changed in the meantime"),
        "{lines:?}"
    );
    assert_eq!(host.read_file("a.pl").unwrap(), b"edited.");
}
