//! Other Prolog systems, whose behaviour the tests compare with ours.

use std::env;
use std::io::{self, Write};
use std::process::{Command, Stdio};

use super::Folder;

pub struct Oracle {
    command: &'static str,
    /// The environment variable that may name the program, in place of finding `command` on the
    /// `PATH`.
    variable: &'static str,
}

impl Oracle {
    pub const SWIPL: Oracle = Oracle {
        command: "swipl",
        variable: "SWIPL",
    };
    pub const GPROLOG: Oracle = Oracle {
        command: "gprolog",
        variable: "GPROLOG",
    };

    /// Runs the oracle and gives its standard output. Gives `None` if it is not installed, which
    /// under `CI=true` fails the test.
    pub fn output(&self, folder: &Folder, arguments: &[&str]) -> Option<String> {
        let Oracle { command, variable } = self;
        let output = Command::new(env::var_os(variable).unwrap_or(command.into()))
            .args(arguments)
            .current_dir(folder.path())
            .stdin(Stdio::null())
            .output();
        match output {
            Ok(output) => Some(String::from_utf8_lossy(&output.stdout).into_owned()),
            Err(cause) => {
                let message =
                    format!("cannot run {command} ({cause}); install it or set {variable}");
                assert!(env::var("CI").as_deref() != Ok("true"), "{message}");
                // The test harness would hide what `eprintln!` writes.
                let _ = writeln!(io::stderr(), "SKIPPED A COMPARISON: {message}");
                None
            }
        }
    }
}
