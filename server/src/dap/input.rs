//! The program's input, which is typed in the debug console.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;

use resolvent_core::Interruption;
use resolvent_runner::Client;
use serde_json::json;

use super::connection::{Connection, Request};
use super::console::Console;
use super::debuggee::needs_program;

/// What a user types for the end of the input.
const END_OF_INPUT: &str = "^D";

/// Clones share their state.
#[derive(Clone)]
pub struct Input(Rc<State>);

struct State {
    connection: Rc<Connection>,
    console: Console,
    /// Whether the program has asked for input since its last stop, so that what is typed is meant for it.
    is_in_dialogue: Cell<bool>,
    unread: RefCell<VecDeque<String>>,
}

impl Input {
    pub fn new(connection: Rc<Connection>, console: Console) -> Self {
        Self(Rc::new(State {
            connection,
            console,
            is_in_dialogue: Cell::default(),
            unread: RefCell::default(),
        }))
    }

    /// Responds to a request that is a line for the program, and says whether it was one.
    pub fn accept(&self, request: &Request) -> bool {
        let is_typed = request.command == "evaluate"
            && (request.arguments["context"].as_str()).is_none_or(|it| it == "repl");
        let text = request.arguments["expression"].as_str();
        let Some(text) = text.filter(|_| is_typed && self.0.is_in_dialogue.get()) else {
            return false;
        };
        self.0.unread.borrow_mut().push_back(text.to_owned());
        let body = json!({ "result": "", "variablesReference": 0 });
        self.0.connection.sender.respond(request, Ok(body));
        true
    }

    pub fn end_dialogue(&self) {
        self.0.is_in_dialogue.set(false);
    }

    /// Serves requests until a line is typed or the run is to end. Breakpoints must wait for the engine.
    fn wait_for_line(&self) {
        let (connection, mut postponed) = (&self.0.connection, Vec::new());
        self.0.console.note(&format!(
            "The program waits for input. Type a line in the debug console, or {END_OF_INPUT} to end the input."
        ));
        while let Some(request) = connection.wait_in_run() {
            if self.accept(&request) {
                break;
            } else if needs_program(&request.command) {
                let reason = "the program waits for a line from the debug console";
                connection.sender.respond(&request, Err(reason.to_owned()));
            } else {
                postponed.push(request);
            }
        }
        connection.postpone(postponed);
    }
}

impl Client for Input {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        self.0.is_in_dialogue.set(true);
        if self.0.unread.borrow().is_empty() && !self.0.connection.is_ending() {
            self.wait_for_line();
        }
        let text = self.0.unread.borrow_mut().pop_front();
        let text = text.ok_or(io::ErrorKind::Interrupted)?;
        Ok((text != END_OF_INPUT).then(|| text + "\n"))
    }

    fn interruption(&mut self) -> Option<Interruption> {
        (self.0.connection.is_ending()).then_some(Interruption::Cancelled)
    }
}
