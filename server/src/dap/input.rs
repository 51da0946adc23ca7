//! The program's input, which is typed in the debug console.

use std::io;
use std::rc::Rc;

use resolvent_core::Interruption;
use resolvent_runner::Client;
use serde_json::json;

use super::connection::Connection;
use super::console::Console;
use super::debuggee::needs_program;

/// What a user types for the end of the input.
const END_OF_INPUT: &str = "^D";

pub struct DebugConsoleClient {
    connection: Rc<Connection>,
    console: Console,
}

impl DebugConsoleClient {
    pub fn new(connection: Rc<Connection>, console: Console) -> Self {
        Self {
            connection,
            console,
        }
    }
}

impl Client for DebugConsoleClient {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        if self.connection.is_ending() {
            return Ok(None);
        }
        self.console.note(&format!(
            "The program waits for input. Type a line in the debug console, or {END_OF_INPUT} to end the input."
        ));
        let (sender, mut postponed, mut line) = (&self.connection.sender, Vec::new(), None);
        while let Some(request) = self.connection.wait_in_run() {
            let is_typed = request.command == "evaluate"
                && (request.arguments["context"].as_str()).is_none_or(|it| it == "repl");
            if let Some(text) = request.arguments["expression"].as_str()
                && is_typed
            {
                line = (text != END_OF_INPUT).then(|| format!("{text}\n"));
                sender.respond(
                    &request,
                    Ok(json!({ "result": "", "variablesReference": 0 })),
                );
                break;
            } else if needs_program(&request.command) {
                let reason = "the program waits for a line from the debug console";
                sender.respond(&request, Err(reason.to_owned()));
            } else {
                postponed.push(request);
            }
        }
        self.connection.postpone(postponed);
        Ok(line)
    }

    fn interruption(&mut self) -> Option<Interruption> {
        (self.connection.is_ending()).then_some(Interruption::Cancelled)
    }
}
