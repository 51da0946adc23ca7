//! Running a goal in Resolvent and in SWI-Prolog.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub fn resolvent(program: Option<&Path>, goal: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
    command.arg("run").args(program).args(["-g", goal]);
    command
}

/// A command that runs the goal in SWI-Prolog, which finds plain Prolog versions of the search
/// libraries under `baseline`.
pub fn swipl(program: Option<&Path>, goal: &str) -> Command {
    let baseline = concat!(
        "library=",
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/bench/baseline"
    );
    let mut command = Command::new(std::env::var("SWIPL").unwrap_or("swipl".to_owned()));
    command
        .args(["-O", "-q", "-p", baseline, "-g", goal, "-t", "halt"])
        .args(program);
    command
}

/// The seconds that a command takes, and its output.
pub fn timed(command: &mut Command) -> (f64, String) {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output();
    let seconds = start.elapsed().as_secs_f64();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} failed: {message}");
    (
        seconds,
        String::from_utf8_lossy(&output.stdout).into_owned(),
    )
}
