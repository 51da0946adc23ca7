//! The environment variables that a program sees, and the commands that it runs with them.

use std::collections::HashMap;
use std::io;
use std::process::{Child, Command, Stdio};

/// The process's own variables are left alone: changing them is not safe beside other threads.
#[derive(Default)]
pub(super) struct Environment {
    changes: HashMap<String, Option<String>>,
}

impl Environment {
    pub(super) fn get(&self, name: &str) -> Option<String> {
        self.changes
            .get(name)
            .cloned()
            .unwrap_or_else(|| std::env::var(name).ok())
    }

    pub(super) fn set(&mut self, name: &str, value: Option<&str>) {
        self.changes
            .insert(name.to_owned(), value.map(str::to_owned));
    }

    /// The command gets no input and its output is collected, as our own streams may carry a protocol.
    pub(super) fn start(&self, line: &str) -> io::Result<Child> {
        let [shell, option] = if cfg!(windows) {
            ["cmd", "/C"]
        } else {
            ["sh", "-c"]
        };
        let mut command = Command::new(shell);
        for (name, value) in &self.changes {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.args([option, line]).stdin(Stdio::null());
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
    }
}
