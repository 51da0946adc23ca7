//! `run --json`: one event a line.

use std::io::{self, IsTerminal, Write};

use resolvent_runner::Reporter;
use resolvent_runner::event::Event;

pub struct JsonReporter;

impl Reporter for JsonReporter {
    fn show(&mut self, event: Event) -> io::Result<()> {
        let mut line = serde_json::to_vec(&event)?;
        line.push(b'\n');
        io::stdout().write_all(&line)
    }

    fn is_live(&self) -> bool {
        io::stdout().is_terminal()
    }
}
