//! `library(process)` and `open(pipe(Command), ...)`.
#![cfg(unix)]

use crate::shell::{SLOW, written_to_pipe};
use crate::support::{Folder, Outcome};

/// `sh(Script, Options)` runs a script, and `formal(Goal)` writes the error that a goal raises.
const HELPERS: &str = "
sh(Script, Options) :- process_create(path(sh), ['-c', Script], Options).
formal(Goal) :- catch(Goal, error(Formal, _), ( print(Formal), nl )).
rest(In) :- read_string(In, _, Text), close(In), write(Text).
";

fn run(goal: &str) -> Outcome {
    let folder = Folder::with(&[("helpers.pl", HELPERS), ("sub/data", "one\n")]);
    folder.run(&["run", "helpers.pl", "--timeout", "120", "-g", goal])
}

#[test]
fn a_process_writes_to_the_console_in_turn() {
    run("write(a), process_create(path(echo), [b, [c, 1], file('d e')], []), write(f), sh('echo g >&2', [])")
        .is(0, "ab c1 d e\nf")
        .says("g");
}

#[test]
fn a_program_talks_to_a_process_through_a_pair_of_pipes() {
    run("process_create(path(cat), [], [stdin(pipe(Out)), stdout(pipe(In))]), stream_pair(Pair, In, Out),
         forall(member(N, [1, 2]), ( format(Pair, '~q.~n', [n(N)]), flush_output(Pair), read(Pair, T), write(T) )),
         close(Pair)")
    .is(0, "n(1)n(2)");
}

#[test]
fn much_data_passes_while_a_slow_process_fills_the_console() {
    run(
        "sh('sleep 1; yes | head -c 200000 >&2; wc -c', [stdin(pipe(Out)), stdout(pipe(In))]),
         forall(between(1, 30000, _), write(Out, '0123456789')), close(Out),
         read_line_to_string(In, Line), close(In), normalize_space(current_output, Line)",
    )
    .is(0, "300000");
}

#[test]
fn streams_are_shared_merged_and_dropped() {
    run("sh('echo a; echo b >&2', [stdout(pipe(Both)), stderr(pipe(Both))]), rest(Both),
         sh('cat; echo lost', [stdin(null), stdout(null)]),
         sh('echo c', [stdout(pipe(First))]), sh('tr c d', [stdin(stream(First))]), close(First),
         open(log, write, Log), write(Log, e), sh('echo f', [stdout(stream(Log))]), write(Log, g), close(Log),
         open(log, read, Back), rest(Back),
         sh('printf \"\\\\377\"', [stdout(pipe(Raw, [type(binary)]))]), get_byte(Raw, Byte), close(Raw), write(Byte)")
    .is(0, "a\nb\nd\nef\ng255");
}

#[test]
fn a_process_gets_its_folder_and_its_variables() {
    run(
        "setenv(one, 1), sh('cat data; echo $one$two', [cwd(sub), environment([two = 2])]),
         sh('echo $one$two', [env([two = [a, b]])])",
    )
    .is(0, "one\n12\nab\n");
}

#[test]
fn the_ending_of_a_process_is_told() {
    run("sh('exit 3', [process(A)]), process_wait(A, Exit),
         sh('exec sleep 60', [process(B)]), process_wait(B, Early, [timeout(0)]),
         process_kill(B, 'SIGKILL'), process_wait(B, Killed),
         sh('exec sleep 60', [process(C), detached(true)]), process_group_kill(C), process_wait(C, Ended),
         print([Exit, Early, Killed, Ended])")
    .is(0, "[exit(3),timeout,killed(9),killed(15)]");
}

#[test]
fn a_failure_that_nobody_waits_for_is_an_error() {
    run(
        "forall(member(Goal, [sh('exit 1', []), ( sh('exit 2', [stdout(pipe(In))]), close(In) )]),
                catch(Goal, error(process_error(_, Status), _), write(Status)))",
    )
    .is(0, "exit(1)exit(2)");
}

#[test]
fn mistakes_are_named() {
    run("maplist(formal, [process_create(path('no such program'), [], []), process_create('sub/data', [], []),
         sh(true, [cwd(none)]), sh(true, [stdin(x)]), sh(f(x), []), process_wait(0, _)]),
         sh(true, [process(Id)]), formal(process_kill(Id, none)), process_wait(Id, _),
         catch(process_wait(Id, _), error(existence_error(process, Id), _), write(gone))")
    .is(
        0,
        "existence_error(source_sink,path('no such program'))\nexistence_error(source_sink,'sub/data')\n\
         existence_error(directory,none)\ndomain_error(process_stream,x)\ntype_error(atomic,f(x))\n\
         domain_error(process,0)\ndomain_error(signal,none)\ngone",
    );
}

#[test]
fn waiting_for_input_tells_the_pipes_that_have_some() {
    run("sh(cat, [stdin(pipe(Out)), stdout(pipe(Silent))]), sh('echo a', [stdout(pipe(Loud))]),
         wait_for_input([Silent], [], 0), wait_for_input([Silent, Loud], [Loud], infinite), rest(Loud),
         write(Out, b), close(Out), rest(Silent)")
    .is(0, "a\nb");
}

#[test]
fn the_standard_streams_can_be_moved_to_pipes() {
    run("stream_property(Console, alias(user_output)), sh(cat, [stdin(pipe(Out)), stdout(pipe(In))]),
         set_prolog_IO(In, Out, user_error), writeln(user_output, 'a.'), flush_output, read(user_input, Term),
         write(Console, Term)")
    .is(0, "a");
}

#[test]
fn a_command_is_opened_like_a_file() {
    run("open(pipe('echo a; exit 1'), read, In), rest(In),
         open(pipe(sort), write, Out), format(Out, 'c~nb~n', []), close(Out), write(d)")
    .is(0, "a\nb\nc\nd");
}

/// Each waits for the script in another way.
const WAITS: [&str; 4] = [
    "process_create(path(sh), [script], [stdout(null)])",
    "process_create(path(sh), [script], [stdout(null), process(Id)]), process_wait(Id, _)",
    "open(pipe('sh script; true'), read, In), call_cleanup(read_string(In, _, _), close(In))",
    "open(pipe('sh script > /dev/null'), write, Out), call_cleanup(( repeat, write(Out, data), fail ), close(Out))",
];

#[test]
fn a_run_that_is_stopped_leaves_no_process() {
    let busy = "process_create(path(sh), [script], [stdout(null), process(_)]), repeat, fail";
    for goal in WAITS.into_iter().chain([busy]) {
        let written = written_to_pipe(SLOW, |folder| {
            folder.run(&["run", "--timeout", "1", "-g", goal]).is(2, "");
        });
        assert_eq!(written, "started\n", "{goal}");
    }
}

#[test]
fn a_time_limit_on_a_goal_ends_each_kind_of_wait() {
    for wait in WAITS {
        // The timeout of the run then ends the process that the program has kept for itself.
        let goal =
            format!("catch(call_with_time_limit(0.5, ({wait})), Error, write(Error)), sleep(60)");
        let written = written_to_pipe(SLOW, |folder| {
            let outcome = folder.run(&["run", "--timeout", "2", "-g", &goal]);
            outcome.is(2, "time_limit_exceeded");
        });
        assert_eq!(written, "started\n", "{wait}");
    }
}

#[test]
fn a_process_outlives_a_run_that_ends_by_itself() {
    let goal =
        "process_create(path(sh), [script], [stdout(pipe(In)), process(_)]), get_char(In, _)";
    let written = written_to_pipe("exec 3> pipe; echo; sleep 1; echo alive >&3", |folder| {
        folder.run(&["run", "-g", goal]).is(0, "");
    });
    assert_eq!(written, "alive\n");
}
