//! The built-ins that reach outside the engine: files, the environment, commands, the console and the clock.

use crate::support::{Folder, Outcome};

#[test]
fn a_program_makes_and_removes_files() {
    let goal = "make_directory_path('a/b'), tell('a/one'), writeq('x y'), write('. '), told, append('a/one'), write('z.'), told,
        rename_file('a/one', 'a/two'), size_file('a/two', Size), see('a/two'), read(X), read(Y), read(End), seen,
        expand_file_name('a/t*', Found), chdir(a), directory_files('.', Before),
        delete_file(two), delete_directory(b), directory_files('.', After), print([Size, X, Y, End, Found, Before, After])";
    Folder::with(&[]).run(&["run", "-g", goal]).is(
        0,
        "[9,'x y',z,end_of_file,['a/two'],['.',..,b,two],['.',..]]",
    );
}

#[test]
fn absolute_file_name_finds_what_exists() {
    let goal = "absolute_file_name('x/../lib/a', Path, [file_type(prolog), access(read)]),
        working_directory(Here, Here), atom_concat(Here, Rest, Path), write(Rest),
        \\+ absolute_file_name(b, _, [access(read), file_errors(fail)])";
    Folder::with(&[("lib/a.pl", "")])
        .run(&["run", "-g", goal])
        .is(0, "lib/a.pl");
}

#[cfg(unix)]
#[test]
fn a_command_sees_the_programs_variables_and_writes_in_turn() {
    let goal =
        "setenv(greeting, hi), write(a), shell('echo $greeting; exit 3', Status), write(Status),
        unsetenv(greeting), \\+ getenv(greeting, _)";
    Folder::with(&[]).run(&["run", "-g", goal]).is(0, "ahi\n3");
}

#[test]
fn the_sandbox_refuses_all_but_reading_under_its_root() {
    let folder = Folder::with(&[("in/a.pl", ""), ("out/b.pl", "")]);
    let run = |goal: &str| folder.run(&["run", "--sandbox", "in/a.pl", "-g", goal]);
    for goal in [
        "tell('in/new')",
        "see('out/b.pl')",
        "delete_file('in/a.pl')",
        "rename_file('in/a.pl', 'in/c.pl')",
        "make_directory('in/new')",
        "delete_directory(out)",
        "chdir(out)",
        "directory_files(out, _)",
        "size_file('out/b.pl', _)",
        "time_file('out/none', _)",
        "getenv('NO_COLOR', _)",
        "setenv(a, b)",
        "shell('exit 0')",
    ] {
        run(goal).is(2, "").says("permission_error").says("sandbox");
    }
    run("exists_directory(out)").is(1, "");
    run("directory_files(in, Names), print(Names)").is(0, "['.',..,'a.pl']");
}

#[test]
fn sleep_obeys_limits() {
    let folder = Folder::with(&[]);
    let limited = "catch(call_with_time_limit(0.05, sleep(1000)), Ball, write(Ball))";
    folder
        .run(&["run", "-g", limited])
        .is(0, "time_limit_exceeded");
    folder
        .run(&["run", "-g", "sleep(1000)", "--timeout", "0.1"])
        .is(2, "");
}

#[test]
fn a_program_reads_terms_and_keys_from_the_user() {
    let goal = "read(Term), skip(10), get_single_char(Key), get(Code), line_count(user_input, Line), print([Term, Key, Code, Line])";
    Outcome::of(
        Folder::with(&[]).path(),
        &["run", "-g", goal],
        "f(\na).\n yes\n\n b",
    )
    .is(0, "[f(a),121,98,5]");
}

#[test]
fn a_printed_error_is_a_message_and_no_failure_of_the_run() {
    let goal = "catch(_ is 1/0, Error, print_message(error, Error)), print_message(informational, format('~w', [done]))";
    Folder::with(&[])
        .run(&["run", "-g", goal])
        .is(0, "")
        .says("division by zero")
        .says("% done");
}

#[test]
fn what_is_out_of_scope_says_so() {
    let folder = Folder::with(&[]);
    folder
        .run(&["run", "-g", "thread_create(true, _, [])"])
        .is(2, "")
        .says("threads are not supported");
    folder
        .run(&["run", "-g", "use_foreign_library(a)"])
        .is(2, "")
        .says("foreign code is not supported");
    for (goal, words) in [
        ("thread_get_message(_)", "threads are not supported"),
        (
            "use_module(library(socket)), tcp_socket(_)",
            "sockets are not supported",
        ),
        (
            "use_module(library(odbc)), odbc_connect(a, _, [])",
            "foreign code is not supported",
        ),
        (
            "use_module(library(prolog_stream)), open_prolog_stream(user, read, _, [])",
            "streams that call Prolog are not supported",
        ),
        (
            "re_match('a(?R)?b', ab)",
            "calling a group is not supported",
        ),
        (
            "re_match('(a|b)(?1)', ab)",
            "calling a group is not supported",
        ),
        ("table(t/2 as max_answers(3))", "is not supported"),
    ] {
        folder.run(&["run", "-g", goal]).is(2, "").says(words);
    }
}

#[test]
fn a_table_that_is_abolished_is_filled_afresh_and_not_read_on() {
    let program = ":- table least(_, min), n/1.
        least(X, Y) :- write(X), member(Y, [2, 1]).
        n(1). n(2).";
    let folder = Folder::with(&[("a.pl", program)]);
    let both = "least(a, _), least(b, _)";
    let goal = format!("{both}, abolish_table_subgoals(least(b, _)), {both}");
    folder.run(&["run", "a.pl", "-g", &goal]).is(0, "abb");
    let goal = "least(a, _), n(_), abolish_table_subgoals(n(_)), once(n(_)), fail";
    folder
        .run(&["run", "a.pl", "-g", goal])
        .is(2, "a")
        .says("it has been abolished");
}

#[cfg(unix)]
#[test]
fn removing_a_folder_spares_what_its_links_lead_to() {
    let folder = Folder::with(&[("kept/a", ""), ("gone/b", "")]);
    std::os::unix::fs::symlink("../kept", folder.path().join("gone/link")).unwrap();
    let goal = "delete_directory_and_contents(gone)";
    folder
        .run(&["run", "--sandbox", "--root", ".", "-g", goal])
        .is(2, "")
        .says("permission_error");
    folder.run(&["run", "-g", goal]).is(0, "");
    assert!(!folder.path().join("gone").exists());
    assert!(folder.path().join("kept/a").exists());
}

#[test]
fn iso_is_an_option() {
    let query = "X is 4/2, Y = \"a\"";
    Folder::with(&[])
        .run(&["run", "--iso", "-q", query])
        .is(0, "X = 2.0, Y = [97].\n");
}

#[test]
fn the_goals_of_at_halt_run_however_the_program_ends() {
    let program = ":- at_halt(write(b)).\n:- at_halt(throw(oops)).\n:- at_halt((nb_getval(k, V), write(V))).\n\
                   main :- nb_setval(k, c), at_halt(write(a)).\n";
    let folder = Folder::with(&[("a.pl", program)]);
    for (goal, status) in [("main", 0), ("main, halt(3)", 3), ("main, fail", 1)] {
        folder
            .run(&["run", "a.pl", "-g", goal])
            .is(status, "abc")
            .says("oops");
    }
}

#[test]
fn halt_without_a_status_does_not_hide_a_load_error() {
    let folder = Folder::with(&[("good.pl", "a.\n"), ("bad.pl", "a b.\n")]);
    folder.run(&["run", "good.pl", "-g", "halt"]).is(0, "");
    folder.run(&["run", "bad.pl", "-g", "halt"]).is(2, "");
    folder.run(&["run", "bad.pl", "-g", "halt(0)"]).is(0, "");
}

#[test]
fn a_file_past_the_memory_limit_is_named() {
    let folder = Folder::with(&[("a.pl", &"%".repeat(3 << 20))]);
    let outcome = folder.run(&["run", "-g", "consult(a)", "--memory", "2M"]);
    outcome
        .is(2, "")
        .says("a.pl does not fit in 2 MB")
        .says("resource_error(memory)");
}

#[cfg(unix)]
#[test]
fn a_program_sets_the_links_permissions_and_times_of_a_file() {
    let goal = "link_file(a, hard, hard), link_file(a, soft, symbolic),
        chmod(a, [urw, gor]), chmod(a, +ux), chmod(a, -or), shell('ls -l hard | cut -c 1-10'),
        set_time_file(soft, [], [modified(1000)]), set_time_file(hard, [modified(Time)], []), write(Time),
        read_link(soft, a, a), \\+ read_link(hard, _, _), unix(shell(true)), unix(access(a, 0))";
    let outcome = Folder::with(&[("a", "")]).run(&["run", "-g", goal]);
    outcome.is(0, "-rwxr-----\n1000.0");
}

#[test]
fn a_history_of_lines_is_kept_in_a_file() {
    let goal = "rl_read_history(history), \\+ rl_add_history(b), rl_add_history(\"c\"), rl_write_history(history),
        read_file_to_string(history, Text, []), write(Text)";
    let outcome = Folder::with(&[("history", "a\nb\n")]).run(&["run", "-g", goal]);
    outcome.is(0, "a\nb\nc\n");
}
