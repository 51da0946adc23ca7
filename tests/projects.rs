//! `check` and runs on programs of several files: aliases, packs, the libraries of SWI-Prolog, what
//! is held back, and `resolvent.toml`.

use std::fs;

use crate::check::{check, check_files};
use crate::support::{Folder, repository};

const UTIL: (&str, &str) = (
    "lib/util.pl",
    ":- module(util, [twice/2]).\ntwice(X, Y) :- Y is 2*X.",
);

#[test]
fn the_workspaces_get_their_diagnostics() {
    for workspace in fs::read_dir(repository().join("tests/workspaces")).unwrap() {
        let root = workspace.unwrap().path();
        let mut files = Vec::new();
        for entry in ignore::Walk::new(&root).flatten() {
            if let Ok(text) = fs::read_to_string(entry.path()) {
                let name = entry.path().strip_prefix(&root).unwrap();
                files.push((name.to_str().unwrap().to_owned(), text));
            }
        }
        check_files(&Vec::from_iter(
            files.iter().map(|(name, text)| (&**name, &**text)),
        ));
    }
}

#[test]
fn an_alias_is_followed_however_it_is_defined() {
    for definition in [
        "user:file_search_path(app, lib).",
        ":- assertz(file_search_path(app, './lib')).",
        "file_search_path(app, top(lib)).\nfile_search_path(top, '.').",
        "file_search_path(app, D) :- here(H), directory_file_path(H, lib, D).\n\
         here(D) :- source_file(here(_), F), file_directory_name(F, D).",
        "add(Name) :- prolog_load_context(directory, D), atomic_list_concat([D, Name], /, P),\n\
         asserta(user:file_search_path(app, P)).\n:- maplist(add, [none, lib]).",
        ":- prolog_load_context(directory, D), format(atom(P), '~w/lib', [D]),\n\
         ( file_search_path(app, P) -> true ; assertz(file_search_path(app, P)) ).",
        ":- prolog_load_context(directory, D), absolute_file_name(lib, P, [relative_to(D)]),\n\
         assertz(file_search_path(app, P)).",
    ] {
        let main =
            format!("{definition}\n:- use_module(app(util)).\nmain :- twice(2, X), print(X).\n");
        let faults = "p :- thrice(1, _). % expect: undefined\n:- use_module(app(none)). % expect: missing-file `app(none)`\n";
        let (first, second) = faults.split_once('\n').unwrap();
        check_files(&[("main.pl", &format!("{main}{first}")), UTIL]);
        check_files(&[("main.pl", &format!("{main}{second}")), UTIL]);
        let folder = Folder::with(&[("main.pl", &main), UTIL]);
        folder.run(&["run", "main.pl", "-g", "main"]).is(0, "4");
    }
}

#[test]
fn a_module_has_the_aliases_of_its_project() {
    check_files(&[
        (
            "paths.pl",
            ":- prolog_load_context(directory, D), asserta(user:file_search_path(top, D)).",
        ),
        (
            "src/a.pl",
            ":- module(a, []).\n:- use_module(top(lib/util)).\np :- twice(1). % expect: wrong-arity",
        ),
        UTIL,
    ]);
}

#[test]
fn an_alias_is_followed_through_the_predicates_of_other_files() {
    check_files(&[
        (
            "main.pl",
            ":- [here, paths, setup].\n:- setup.\n:- use_module(app(util)).\np :- twice(1). % expect: wrong-arity",
        ),
        ("setup.pl", "setup :- add(lib)."),
        (
            "paths.pl",
            "add(Name) :- here(D), directory_file_path(D, Name, P), asserta(file_search_path(app, P)).",
        ),
        ("here.pl", "here(D) :- prolog_load_context(directory, D)."),
        UTIL,
    ]);
}

#[test]
fn a_file_that_needs_its_project_may_count_on_its_operators() {
    check_files(&[
        (
            "start.pl",
            "file_search_path(app, lib).\n:- use_module(app(syntax)).",
        ),
        ("lib/syntax.pl", ":- module(syntax, [op(601, xfx, ^^)])."),
        ("lib/api.pl", ":- module(api, []).\n:- use_module(syntax)."),
        (
            "test/typed.pl",
            ":- module(typed, []).\n:- use_module(app(api)).\np(1^^int).\nq(1 ^^^ int). % expect: syntax",
        ),
        (
            "test/alone.pl",
            ":- module(alone, []).\n:- use_module('../lib/api').\np(1^^int). % expect: syntax",
        ),
    ]);
}

#[test]
fn a_built_in_may_be_redefined_by_another_file_or_for_another_module() {
    check_files(&[
        (
            "main.pl",
            ":- redefine_system_predicate(length(_, _)).\n:- ensure_loaded(sizes).",
        ),
        ("sizes.pl", "length(a, b)."),
    ]);
    check(
        ":- module(m, []).\n:- redefine_system_predicate(user:length(_, _)).\nuser:length(a, b).",
    );
}

#[test]
fn what_only_a_run_could_find_is_no_error() {
    check(":- getenv('X', D), asserta(file_search_path(app, D)).\n:- use_module(app(a)).\np :- q.");
    check(":- getenv('X', D), attach_packs(D).\n:- use_module(library(mine)).\np :- q.");
    check("file_search_path(a, b(x)).\nfile_search_path(b, a(y)).\n:- use_module(a(z)).");
    check(
        "grow(X) :- atom_concat(X, X, Y), grow(Y), grow(Y).\n:- grow(a), assertz(file_search_path(a, b)).",
    );
}

#[test]
fn a_computed_file_and_attached_packs_are_followed() {
    let call = "\np :- twice(1, _), thrice(1, _). % expect: undefined `thrice/2`";
    let computed =
        ":- prolog_load_context(directory, D), atom_concat(D, '/lib/util', F), use_module(F).";
    check_files(&[("main.pl", &format!("{computed}{call}")), UTIL]);
    check_files(&[
        (
            "main.pl",
            &format!(":- attach_packs(packs).\n:- use_module(library(util)).{call}"),
        ),
        ("packs/u/pack.pl", "name(u)."),
        ("packs/u/prolog/util.pl", UTIL.1),
    ]);
}

#[test]
fn a_pack_that_is_required_is_only_a_warning() {
    let folder = Folder::with(&[
        ("pack.pl", "requires(tap)."),
        ("t.pl", ":- use_module(library(tap))."),
    ]);
    let outcome = folder.run(&["check", "--json", "t.pl"]);
    assert_eq!(outcome.json_lines()[0]["severity"], "warning");
}

#[test]
fn a_library_of_swi_prolog_brings_its_names_operators_and_goals() {
    check(
        ":- use_module(library(semweb/rdf_db)). % expect: unsupported
:- rdf_meta p(r).
p(X) :- rdf(X, _, _).
q :- rdf_transaction(gone). % expect: undefined `gone/0`",
    );
    check(
        "p :- thread_create(true, _). % expect: unsupported\nq :- thread_create(gone, _). % expect: undefined",
    );
    check(
        ":- use_module(library(semweb/rdf_bd)). % expect: missing-library did you mean `semweb/rdf_db`?",
    );
}

#[test]
fn an_unknown_import_excuses_only_what_it_could_define() {
    check(
        ":- use_module(library(none), [a/0]). % expect: missing-library\np :- a, b. % expect: undefined `b/0`",
    );
    check(
        ":- use_module(library(none)). % expect: missing-library\np :- a, lenght([], _). % expect: undefined `lenght/2`",
    );
    let open =
        |goal| format!(":- module(m, []).\n:- {goal}(none). % expect: missing-file\np :- a.");
    check_files(&[
        ("m.pl", &open("use_module")),
        ("a.pl", ":- use_module(m).\np :- a. % expect: undefined"),
    ]);
    check_files(&[
        ("m.pl", &open("reexport")),
        ("a.pl", ":- use_module(m).\np :- a."),
    ]);
}

#[test]
fn a_hook_excuses_only_what_it_could_define() {
    check(
        "goal_expansion(inline(X), X = 1).\np :- inline(_), other. % expect: undefined `other/0`",
    );
    check(
        "term_expansion(In, Out) :- rewrite(In, Out).
rewrite((:- flag(Name)), [Name, flagged]).
:- flag(verbose).
p :- verbose, flagged.
q :- quiet.  % expect: undefined
p.           % expect: discontiguous",
    );
    check(
        "term_expansion(pair(Name), Fact) :- atom_concat(Name, '_left', New), Fact =.. [New, 1].
pair(shoe).
p :- shoe_left(_), sock(_). % expect: undefined `sock/1`",
    );
    check(
        "term_expansion(A, B) :- call(A, B).\nlength(a, b).\nas(made).\np :- made, unheard. % expect: undefined `unheard/0`",
    );
}

#[test]
fn a_block_operator_and_a_redefined_built_in_are_followed() {
    let text =
        ":- op(100, yf, []).\n:- redefine_system_predicate(length(_, _)).\nlength(A[I], A-I).\n";
    check(text);
    let folder = Folder::with(&[("a.pl", text)]);
    folder
        .run(&["run", "a.pl", "-g", "length(a[1], X), print(X)"])
        .is(0, "a-1");
}

#[test]
fn the_configuration_gives_folders_to_check_and_to_runs() {
    let main = ":- use_module(library(util)).\n:- consult(data(n)).\nmain :- n(N), twice(N, X), print(X).\n";
    let folder = Folder::with(&[
        (
            "resolvent.toml",
            "[paths]\nlibrary = 'lib'\n[aliases]\ndata = ['facts']\n",
        ),
        ("src/main.pl", main),
        ("facts/n.pl", "n(21)."),
        UTIL,
    ]);
    folder.run(&["check", "--json", "src"]).is(0, "");
    folder
        .run(&["run", "src/main.pl", "-g", "main"])
        .is(0, "42");
    folder
        .run(&["run", "-g", "consult(data(n)), n(N), print(N)"])
        .is(0, "21");
    folder
        .run(&[
            "run",
            "--sandbox",
            "--root",
            ".",
            "src/main.pl",
            "-g",
            "main",
        ])
        .is(0, "42");
    folder
        .run(&["run", "--sandbox", "src/main.pl", "-g", "main"])
        .is(2, "");
}

#[test]
fn a_bad_folder_in_the_configuration_is_named() {
    let text = "[paths]\nlibrary = ['absent', 1]\n";
    let folder = Folder::with(&[("resolvent.toml", text), ("a.pl", "")]);
    let found = folder.run(&["check", "--json", "a.pl"]).json_lines();
    assert_eq!(found[0]["message"], "there is no folder 'absent'");
    assert_eq!(
        found[1]["message"],
        "a path is a name in quotes, such as \"lib\""
    );
}

#[test]
fn what_is_excluded_is_passed_over_unless_it_is_named() {
    let folder = Folder::with(&[
        (
            "resolvent.toml",
            "[paths]\nexclude = ['vendor', '**/bad_*.pl']\n",
        ),
        ("main.pl", ":- consult(vendor/v).\np :- v.\n"),
        ("vendor/v.pl", "v:-gone.\n"),
        ("t/bad_1.pl", "p :- .\n"),
    ]);
    folder.run(&["check", "--json", "."]).is(0, "");
    folder.run(&["fmt", "--check", "."]).is(0, "");
    for named in ["vendor", "vendor/v.pl", "t/bad_1.pl"] {
        assert_eq!(
            folder.run(&["check", "--json", named]).json_lines().len(),
            1
        );
    }
}
