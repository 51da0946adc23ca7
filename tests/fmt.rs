//! `resolvent fmt`. The layout itself is tested with the grammar.

use std::fs;
use std::path::Path;

use crate::support::oracle::Oracle;
use crate::support::{Folder, Outcome, assert_contains, prolog_files, repository};

const MESSY: &str = "p(X):-q(X),r('é').\n";
const TIDY: &str = "p(X) :-\n    q(X),\n    r('é').\n";

fn contents(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn files_and_folders_are_formatted_in_place() {
    let names = [
        "a.pl",
        "src/b.plt",
        "script",
        "src/notes.txt",
        "src/.old/c.pl",
    ];
    let folder = Folder::with(&names.map(|name| (name, MESSY)));
    folder
        .run(&["fmt", "a.pl", "src", "script", "./a.pl"])
        .is(0, "")
        .says("Formatted 3 files: 3 changed.");
    assert_eq!(
        names.map(|name| contents(&folder, name)),
        [TIDY, TIDY, TIDY, MESSY, MESSY]
    );
}

#[test]
fn check_shows_the_changes_and_writes_nothing() {
    let folder = Folder::with(&[("a.pl", "a.\nb:-c.\n"), ("b.pl", TIDY)]);
    folder
        .run(&["fmt", "--check", "a.pl", "b.pl"])
        .is(
            1,
            "--- a.pl\n+++ a.pl\n@@ -1,2 +1,2 @@\n a.\n-b:-c.\n+b :- c.\n",
        )
        .says("Checked 2 files: 1 would change.");
    assert_eq!(contents(&folder, "a.pl"), "a.\nb:-c.\n");
    folder.run(&["fmt", "--check", "b.pl"]).is(0, "");
}

#[test]
fn standard_input_goes_to_standard_output() {
    let folder = Folder::with(&[]);
    let filtered = Outcome::of(folder.path(), &["fmt", "-"], MESSY);
    assert_eq!(filtered.is(0, TIDY).stderr, "");
    Outcome::of(folder.path(), &["fmt", "--check", "-"], TIDY).is(0, "");
    assert_eq!(
        Outcome::of(folder.path(), &["fmt", "--check", "-"], MESSY).status,
        Some(1)
    );
}

#[test]
fn a_broken_clause_is_left_with_a_warning() {
    let folder = Folder::with(&[("a.pl", "a:-b.\np(X:-q.\n")]);
    folder
        .run(&["fmt", "a.pl"])
        .is(0, "")
        .says("left as it is")
        .says("a.pl:2:");
    assert_eq!(contents(&folder, "a.pl"), "a :- b.\np(X:-q.\n");
}

#[test]
fn a_file_that_cannot_be_read_stops_no_other() {
    let folder = Folder::with(&[("a.pl", MESSY), ("binary.pl", "\0\0\0\x01")]);
    folder
        .run(&["fmt", "missing.pl", "binary.pl", "a.pl"])
        .is(2, "")
        .says("cannot read missing.pl")
        .says("binary.pl:1:");
    assert_eq!(contents(&folder, "a.pl"), TIDY);
}

#[test]
fn operators_are_followed_and_nothing_is_run() {
    let main = ":- use_module(library(arrows)).\n:- use_module(library(clpfd)).\n:- halt(3).\n:- [part].\n";
    let folder = Folder::with(&[
        ("lib/arrows.pl", ":- module(arrows, [op(700, xfx, ~>)]).\n"),
        (
            "main.pl",
            &format!("{main}p:-a~>b.\n:-op(700,xfx,<~).\nq:-a<~b.\n"),
        ),
        ("part.pl", "r(X):-X#=1.\n"),
    ]);
    folder
        .run(&["fmt", "--library", "lib", "main.pl", "part.pl"])
        .is(0, "");
    assert_eq!(
        contents(&folder, "main.pl"),
        format!("{main}p :- a ~> b.\n:- op(700, xfx, <~).\nq :- a <~ b.\n")
    );
    assert_eq!(contents(&folder, "part.pl"), "r(X) :- X #= 1.\n");
}

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|it| it as u8).collect(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    let folder = Folder::with(&[]);
    for encode in encodings {
        let script = |text| encode(&format!("#!/bin/prolog\n{text}").replace('\n', "\r\n"));
        folder.write("a.pl", script(MESSY));
        folder.run(&["fmt", "a.pl"]).is(0, "");
        assert_eq!(fs::read(folder.path().join("a.pl")).unwrap(), script(TIDY));
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("real/a.pl", MESSY), ("locked.pl", MESSY)]);
    let path = |name| folder.path().join(name);
    symlink("real/a.pl", path("link.pl")).unwrap();
    fs::set_permissions(path("real/a.pl"), fs::Permissions::from_mode(0o750)).unwrap();
    fs::set_permissions(path("locked.pl"), fs::Permissions::from_mode(0o444)).unwrap();
    folder
        .run(&["fmt", "link.pl", "locked.pl"])
        .is(2, "")
        .says("read-only");
    assert!(path("link.pl").is_symlink());
    assert_eq!(
        path("real/a.pl").metadata().unwrap().permissions().mode() & 0o777,
        0o750
    );
    assert_eq!(
        ["real/a.pl", "locked.pl"].map(|name| contents(&folder, name)),
        [TIDY, MESSY]
    );
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_file_whole() {
    // The size limit lies below the old text in the last case, and between the old and the new text
    // in the others.
    for (clauses, has_link) in [(25, false), (25, true), (500, true)] {
        let text = MESSY.repeat(clauses);
        let folder = Folder::with(&[("a.pl", &text)]);
        if has_link {
            fs::hard_link(folder.path().join("a.pl"), folder.path().join("b.pl")).unwrap();
        }
        // A limit on the size of files fails a write halfway, as a full disk does.
        let output = std::process::Command::new("sh")
            .args([
                "-c",
                "trap '' XFSZ; ulimit -f 1; exec \"$0\" fmt a.pl",
                env!("CARGO_BIN_EXE_resolvent"),
            ])
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.pl"));
        assert_eq!(contents(&folder, "a.pl"), text);
        let files = fs::read_dir(folder.path()).unwrap().count();
        assert_eq!(files, 1 + usize::from(has_link));
    }
}

/// A copy is formatted, and SWI-Prolog itself judges whether it reads the same.
#[test]
fn the_library_of_swi_prolog_keeps_its_terms_and_comments() {
    let folder = Folder::with(&[]);
    let goal = "absolute_file_name(swi(library), Folder), write(Folder)";
    let Some(library) = Oracle::SWIPL.output(&folder, &["-g", goal, "-t", "halt"]) else {
        return;
    };
    for path in prolog_files(&library) {
        let copy = Path::new("copy").join(path.strip_prefix(&library).unwrap());
        folder.write(copy.to_str().unwrap(), fs::read(&path).unwrap());
    }
    let outcome = folder.run(&["fmt", "--library", &library, "copy"]);
    assert!(
        !outcome.is(0, "").stderr.contains("[unformatted]"),
        "{}",
        outcome.stderr
    );
    folder
        .run(&["fmt", "--check", "--library", &library, "copy"])
        .is(0, "");

    let judge = repository().join("tests/fmt/same_terms.pl");
    let goal = format!("compare_folders('{library}', copy)");
    let arguments = ["-g", &goal, "-t", "halt", judge.to_str().unwrap()];
    let verdict = Oracle::SWIPL.output(&folder, &arguments).unwrap();
    assert!(
        verdict
            .trim()
            .parse()
            .is_ok_and(|terms: usize| terms > 10_000),
        "{verdict}"
    );
}

#[cfg(unix)]
#[test]
fn hard_links_stay_one_file() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    // Formatting lengthens the first text and shortens the second.
    for old in [MESSY.to_owned(), MESSY.replace(',', &format!("{:40}", ","))] {
        let folder = Folder::with(&[("a.pl", &old)]);
        let path = |name| folder.path().join(name);
        fs::hard_link(path("a.pl"), path("b.pl")).unwrap();
        fs::set_permissions(path("a.pl"), fs::Permissions::from_mode(0o640)).unwrap();
        folder.run(&["fmt", "a.pl"]).is(0, "");
        assert_eq!(contents(&folder, "b.pl"), TIDY);
        let metadata = path("a.pl").metadata().unwrap();
        assert_eq!((metadata.nlink(), metadata.mode() & 0o777), (2, 0o640));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn line_ends_in_quotes_and_comments_stay() {
    let ends = ["\n", "\r\n", "\r"];
    let folder = Folder::with(&[]);
    for (outer, inner) in ends.into_iter().flat_map(|a| ends.map(|b| (a, b))) {
        let kept = |text: &str| text.replace('\n', outer).replace('¶', inner);
        let (quotes, comment) = ("'a ¶ b', \"c\\¶  d\", `e¶¶f`", "/* g ¶ h */");
        let old = kept(&format!(
            "a:-b.\nq({quotes}).\n{comment}\nr:-s. % i¶t:-u.\n"
        ));
        folder.write("a.pl", &old);
        let terms = || folder.run(&["run", "a.pl", "-q", "q(A, B, C)"]).stdout;
        let before = terms();
        assert_contains(&before, "A = 'a \\n b'");
        folder.run(&["fmt", "a.pl"]).is(0, "");
        assert_eq!(contents(&folder, "a.pl"), old.replace(":-", " :- "));
        assert_eq!(terms(), before);
    }
}

#[test]
fn the_flags_of_the_reader_are_followed() {
    let flags = ":- set_prolog_flag(character_escapes, false).\n\
                 :- set_prolog_flag(rational_syntax, natural).\n";
    let folder = Folder::with(&[("a.pl", &format!("{flags}p('a\\','b,c'):-q(1/3,1 / 3).\n"))]);
    folder.run(&["fmt", "a.pl"]).is(0, "");
    assert_eq!(
        contents(&folder, "a.pl"),
        format!("{flags}p('a\\', 'b,c') :- q(1/3, 1 / 3).\n")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn extended_attributes_stay() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    let folder = Folder::with(&[("a.pl", MESSY)]);
    let path = folder.path().join("a.pl");
    // Not every file system has extended attributes.
    if setxattr(&path, "user.mark", b"kept", XattrFlags::empty()).is_ok() {
        folder.run(&["fmt", "a.pl"]).is(0, "");
        let mut value = [0; 4];
        getxattr(&path, "user.mark", &mut value).unwrap();
        assert_eq!((&value, &*contents(&folder, "a.pl")), (b"kept", TIDY));
    }
}
