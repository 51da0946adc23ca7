//! Which files a folder stands for, on the command line and as an editor's workspace.

use serde_json::json;

use crate::support::Folder;
use crate::support::editor::{Editor, uri_of};

/// A clause that gets one warning, and that defines `marker/1`.
const MARKED: &str = "marker(Lone).\n";

/// Checks the files that `check` reads, and those in which a workspace search finds a predicate.
#[track_caller]
fn check_found(folder: &Folder, root: &str, checked: &[&str], searched: &[&str]) {
    let outcome = folder.run(&["check", "--json", "--", root]);
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    let lines = outcome.json_lines();
    let files = lines.iter().map(|it| it["file"].as_str().unwrap());
    let files: Vec<_> = files.map(|it| it.replace('\\', "/")).collect();
    assert_eq!(files, checked);

    let mut editor = Editor::plain(&folder.path().join(root));
    let symbols = editor.request("workspace/symbol", json!({ "query": "marker" }));
    let symbols = symbols.as_array().unwrap().iter();
    let uris: Vec<_> = symbols.map(|it| it["location"]["uri"].clone()).collect();
    let expected = searched.iter().map(|it| uri_of(&folder.path().join(it)));
    assert_eq!(json!(uris), json!(expected.collect::<Vec<_>>()));
}

#[test]
fn ignore_files_hide_nothing() {
    let folder = Folder::with(&[
        (".git/info/exclude", "*\n"),
        (".gitignore", "*.pl\n"),
        ("course/.ignore", "submissions\n"),
        ("course/a.pl", MARKED),
        ("course/submissions/b.pl", MARKED),
    ]);
    let all = ["course/a.pl", "course/submissions/b.pl"];
    check_found(&folder, "course", &all, &all);
}

#[test]
fn a_hidden_folder_counts_only_when_it_is_named() {
    let folder = Folder::with(&[
        (".week/.a.pl", MARKED),
        (".week/.old/b.pl", MARKED),
        (".week/c.pl", MARKED),
        (".week/node_modules/d.pl", MARKED),
    ]);
    let checked = [".week/c.pl", ".week/node_modules/d.pl"];
    check_found(&folder, ".week", &checked, &[".week/c.pl"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_is_followed_and_a_link_to_a_folder_is_not() {
    let folder = Folder::with(&[
        ("far/a.pl", MARKED),
        ("far/b.pl", MARKED),
        ("near/c.pl", MARKED),
    ]);
    let link = |name, target| std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    link("near/a.pl", "../far/a.pl");
    link("near/dangling.pl", "absent.pl");
    link("near/far", "../far");
    link("near/loop", ".");
    let (checked, searched) = (["near/a.pl", "near/c.pl"], ["far/a.pl", "near/c.pl"]);
    check_found(&folder, "near", &checked, &searched);

    // The folder that is named may itself be a link.
    link("alias", "far");
    let both = ["alias/a.pl", "alias/b.pl"];
    check_found(&folder, "alias", &both, &both);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_named_and_costs_no_other_file() {
    use std::fs;

    // Permissions do not stop root, but nobody can open a path that is too long.
    let folder = Folder::with(&[("deep/a.txt", ""), ("z.pl", MARKED)]);
    let (deep, outer) = (folder.path().join("deep"), folder.path().join("outer"));
    for _ in 0..25 {
        fs::create_dir(&outer).unwrap();
        fs::rename(&deep, outer.join("x".repeat(200))).unwrap();
        fs::rename(&outer, &deep).unwrap();
    }
    let outcome = folder.run(&["check", "--json", "."]);
    assert_eq!(outcome.says("deep/xxx").status, Some(2), "{outcome:?}");
    assert_eq!(outcome.json_lines()[0]["code"], "singleton");
}
