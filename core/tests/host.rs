//! Files, the console, time and random numbers all reach a program through its host.

use std::time::Duration;

use resolvent_core::{Console, Engine, Host, Interruption, MemoryHost, Settings, Stop};

fn engine(host: &MemoryHost) -> Engine {
    Engine::new(Box::new(host.clone()), Settings::default())
}

/// What a goal, which must succeed, writes to the console.
#[track_caller]
fn output(host: &MemoryHost, goal: &str) -> String {
    assert_eq!(engine(host).run_goal(goal), Ok(true), "{goal}");
    host.take_output(Console::Output)
}

#[test]
fn files_are_written_appended_to_updated_and_read() {
    let host = MemoryHost::new();
    let goal = "forall(member(Mode-Text, [write-lost, write-'one. ', append-'two.', update-'ON']),
                       ( open(notes, Mode, Out), write(Out, Text), close(Out) )),
                open(notes, read, In), seek(In, 5, bof, _), read(In, Term), size_file(notes, Size),
                write(Term-Size)";
    assert_eq!(output(&host, goal), "two-9");
    assert_eq!(host.read_file("/notes").unwrap(), b"ONe. two.");
}

#[test]
fn folders_are_made_entered_renamed_and_removed() {
    let host = MemoryHost::new()
        .with_file("old/deep/facts.pl", "fact(1).")
        .with_file("old.txt", "");
    let goal =
        "rename_file(old, new), make_directory('new/empty'), working_directory(_, 'new/empty'),
                consult('../deep/facts'), fact(N), directory_files('..', Inner),
                working_directory(Here, '/'), delete_directory_and_contents(new),
                directory_files('.', Outer), print([N, Inner, Here, Outer])";
    assert_eq!(
        output(&host, goal),
        "[1,['.',..,deep,empty],'/new/empty/',['.',..,'old.txt']]"
    );
}

#[test]
fn what_a_disk_would_refuse_is_an_error() {
    let host = MemoryHost::new().with_file("folder/file", "kept");
    for (goal, error) in [
        ("open(missing, read, _)", "existence_error"),
        ("open('', write, _)", "existence_error"),
        ("open(folder, write, _)", "existence_error"),
        ("open('missing/file', write, _)", "existence_error"),
        ("open('folder/file/below', write, _)", "existence_error"),
        ("delete_directory(folder)", "permission_error"),
        ("delete_file(folder)", "permission_error"),
        ("rename_file(folder, 'folder/inner')", "permission_error"),
        ("rename_file('folder/file', folder)", "permission_error"),
        (
            "open(fixed, write, S, [create([read])]), close(S), open(fixed, append, _)",
            "permission_error",
        ),
        ("shell(true)", "permission_error"),
    ] {
        let caught = format!("catch(({goal}), error(E, _), ( functor(E, Name, _), write(Name) ))");
        assert_eq!(output(&host, &caught), error, "{goal}");
    }
    assert_eq!(host.read_file("folder/file").unwrap(), b"kept");
}

#[test]
fn the_console_and_the_environment_are_the_hosts() {
    let host = MemoryHost::new()
        .with_input("first.\nsecond.")
        .with_variable("USER", "ann");
    let goal =
        "read(A), read(B), read(C), getenv('USER', D), unsetenv('USER'), \\+ getenv('USER', _),
                print([A, B, C, D]), write(user_error, oops)";
    assert_eq!(output(&host, goal), "[first,second,end_of_file,ann]");
    assert_eq!(host.take_output(Console::Error), "oops");
}

#[test]
fn sleep_moves_the_hosts_clocks_but_not_its_processor_time() {
    let host = MemoryHost::new();
    let goal = "sleep(600), get_time(Now), format_time(user_output, '%F %T', Now),
                open(file, write, S), close(S), time_file(file, Changed),
                Real is realtime, statistics(walltime, [Wall, _]), statistics(process_epoch, Epoch),
                maplist([X, Y]>>(Y is round(X)), [Changed - Epoch, Real - Epoch, Wall / 1000], Spans),
                write(Spans), cputime < 60";
    assert_eq!(output(&host, goal), "2000-01-01 00:10:00[600,600,600]");
}

#[test]
fn a_time_limit_ends_a_loop_or_a_sleep_at_the_same_point_each_time() {
    for endless in ["( repeat, fail )", "sleep(inf)"] {
        let goal = format!(
            "catch(call_with_time_limit(0.1, {endless}), time_limit_exceeded, true),
             statistics(inferences, Count), write(Count)"
        );
        let hosts = [MemoryHost::new(), MemoryHost::new()];
        assert_eq!(output(&hosts[0], &goal), output(&hosts[1], &goal));
        let taken = hosts[0].clock().monotonic_time().as_millis();
        assert!((100..130).contains(&taken), "{endless}: {taken}");
    }
}

#[test]
fn the_host_interrupts_a_sleeping_program() {
    let host = MemoryHost::new().with_interruption(Duration::from_secs(2), Interruption::Timeout);
    assert_eq!(
        engine(&host).run_goal("catch(sleep(1000), _, true)"),
        Err(Stop::Interrupted(Interruption::Timeout))
    );
    assert_eq!(host.clock().monotonic_time().as_secs(), 2);
}

#[test]
fn random_numbers_follow_from_the_hosts_seed() {
    for reseed in ["true", "set_random(seed(1)), set_random(seed(random))"] {
        let goal = format!("{reseed}, X is random(1 << 60), Y is random_float, write(X-Y)");
        let [first, again, other] =
            [7, 7, 70].map(|seed| output(&MemoryHost::new().with_seed(seed), &goal));
        assert_eq!(first, again);
        assert_ne!(first, other);
    }
}

#[test]
fn local_time_is_in_the_hosts_zone() {
    let goal = "format_time(user_output, '%T %Z', 0)";
    assert_eq!(output(&MemoryHost::new(), goal), "00:00:00 UTC");
    let host = MemoryHost::new().with_variable("TZ", "JST-9");
    assert_eq!(output(&host, goal), "09:00:00 JST");
}
