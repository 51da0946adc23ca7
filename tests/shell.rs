//! What becomes of the processes of `shell/1` when a run stops.
#![cfg(unix)]

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::support::{Folder, resolvent};

/// A script that waits in a subshell, so that several generations of processes have to be ended.
pub const SLOW: &str = "echo early; exec > pipe; echo started; (sleep 20; echo alive); echo alive";

/// Calls `action` in a folder that holds `script`, and gives all that is written to the named pipe
/// `pipe` there. The pipe closes only when the last process that holds it has ended.
pub fn written_to_pipe(script: &str, action: impl FnOnce(&Folder)) -> String {
    let folder = Folder::with(&[("script", script)]);
    let pipe = folder.path().join("pipe");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    // While both ends are open, opening the pipe does not block.
    let both_ends = File::options().read(true).write(true).open(&pipe).unwrap();
    let reader = File::open(&pipe).unwrap();
    action(&folder);
    drop(both_ends);
    io::read_to_string(reader).unwrap()
}

#[test]
fn a_command_that_never_ends_is_stopped_with_the_run() {
    for goal in ["shell('sh script; true')", "shell('exec sh script')"] {
        let written = written_to_pipe(SLOW, |folder| {
            folder
                .run(&["run", "--timeout", "1", "-g", goal])
                .is(2, "early\n");
        });
        assert_eq!(written, "started\n");
    }
}

#[test]
fn a_time_limit_on_a_goal_stops_its_command() {
    let goal = "catch(call_with_time_limit(1, shell('sh script; true')), Error, write(Error))";
    let written = written_to_pipe(SLOW, |folder| {
        folder
            .run(&["run", "-g", goal])
            .is(0, "early\ntime_limit_exceeded");
    });
    assert_eq!(written, "started\n");
}

#[test]
fn a_background_command_that_has_returned_outlives_the_run() {
    let goal = "shell('exec > pipe 2>&1; sh script &'), shell('sleep 20; true')";
    let written = written_to_pipe("sleep 2; echo alive", |folder| {
        folder.run(&["run", "--timeout", "1", "-g", goal]).is(2, "");
    });
    assert_eq!(written, "alive\n");
}

#[test]
fn ctrl_c_reaches_a_command_and_lets_it_clean_up() {
    let script = "trap 'sleep 1; echo cleaned; exit' INT
        exec 3>&1 > pipe 2> /dev/null; echo >&3; for _ in 1 2 3 4 5 6 7 8 9; do sleep 1; done";
    let written = written_to_pipe(script, |folder| {
        let mut run = resolvent(folder.path())
            .args(["run", "-g", "shell('sh script; true')"])
            .process_group(0)
            .spawn()
            .unwrap();
        run.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        // A terminal sends Ctrl-C to the whole of its foreground process group.
        kill_process_group(Pid::from_child(&run), Signal::INT).unwrap();
        assert_eq!(run.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    });
    assert_eq!(written, "cleaned\n");
}
