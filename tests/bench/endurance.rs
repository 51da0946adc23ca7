//! Shows whether the language server's memory stays flat over a long session. Memory is read from
//! `/proc`, so this is for Linux only. Each part is compared with its own first tenth.

#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support;

use std::fs;

use serde_json::json;

use support::editor::{Editor, uri_of};
use support::{Folder, repository};

const EDITS: usize = 10_000;
const RUNS: usize = 1000;
/// Every edit brings a new predicate, a new variable and a new file to look for.
const CHANGING: &str = ":- consult(file_N).\nname_N(Variable_N) :- unknown_N.\n";

fn main() {
    let example = fs::read_to_string(repository().join("examples/family.pl")).expect("the example");
    let changing = |step: usize| CHANGING.replace("_N", &format!("_{step}"));
    let folder = Folder::with(&[("a.pl", &example)]);
    let options = json!({ "refreshAnswers": false });
    let mut editor = Editor::start(folder.path(), json!({}), options);
    editor.open(
        &uri_of(&folder.path().join("a.pl")),
        &(changing(0) + &example),
    );

    measure(&mut editor, EDITS, "edits", |editor, step| {
        editor.replace(&changing(step - 1), &changing(step));
        editor.diagnostics();
        if step % 10 == 0 {
            editor.hover("name_");
            editor.document_request(
                "completion",
                json!({ "position": editor.position("un$known") }),
            );
            editor.document_request("semanticTokens/full", json!({}));
        }
    });
    editor.replace(&changing(EDITS), "");
    measure(&mut editor, RUNS, "runs", |editor, step| {
        let (command, query) = match step % 4 {
            0 => ("resolvent.trace", "grandparent(X, Y)".to_owned()),
            1 => (
                "resolvent.run",
                format!("between({step}, inf, X), print(X)"),
            ),
            2 => ("resolvent.run", format!("atom_length({step}, wrong)")),
            _ => ("resolvent.run", "grandparent(X, Y)".to_owned()),
        };
        editor.command(
            command,
            json!({ "uri": editor.uri, "query": query, "show": false }),
        );
    });
}

fn measure(
    editor: &mut Editor,
    steps: usize,
    name: &str,
    mut work: impl FnMut(&mut Editor, usize),
) {
    let mut samples = Vec::new();
    for step in 1..=steps {
        work(editor, step);
        if step % (steps / 10) == 0 {
            samples.push(megabytes(editor));
        }
    }
    let shown: Vec<_> = samples.iter().map(|it| format!("{it:.1}")).collect();
    println!(
        "{steps} {name}: {:.2} times the memory",
        samples[9] / samples[0]
    );
    println!("  MB after each tenth: {}", shown.join(" "));
}

/// The server's resident memory without the pages of its binary, which the system loads and drops
/// at will.
fn megabytes(editor: &Editor) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", editor.server.id())).expect("Linux");
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("RssAnon:"));
    let kilobytes = line.and_then(|it| it.trim_end_matches("kB").trim().parse::<f64>().ok());
    kilobytes.expect("a figure") / 1000.0
}
