//! `resolvent dap`, a server of the Debug Adapter Protocol. docs/protocol.md describes its launch.
//!
//! The program runs on the main thread, which takes requests at its stops and between its slices of time.
//! A second thread reads them, so that it can end a program that does not come back.

mod breakpoints;
mod connection;
mod console;
mod debuggee;
mod input;
mod inspection;
mod launch;
mod sources;

use std::path::PathBuf;
use std::rc::Rc;

use resolvent_runner::event::Ending;
use resolvent_runner::{Outbox, Session};
use serde_json::{Value, json};

use crate::host;
use breakpoints::Breakpoints;
use connection::{Connection, Reply, Request};
use console::Console;
use debuggee::Debuggee;
use input::Input;
use launch::{Launch, Query};
use sources::Sources;

/// What outlasts a restart.
struct Adapter {
    connection: Rc<Connection>,
    console: Console,
    sources: Sources,
    breakpoints: Breakpoints,
    /// Whether `configurationDone` has come, which a run waits for.
    is_configured: bool,
    /// The arguments of the latest launch.
    launched: Value,
    /// The folder that relative paths start from, as a launch changes the working folder.
    start_folder: PathBuf,
}

/// Serves one client, until it disconnects or closes the input.
pub fn serve() {
    let connection = Connection::open();
    let mut adapter = Adapter {
        console: Console::new(connection.sender.clone()),
        connection,
        sources: Sources::default(),
        breakpoints: Breakpoints::default(),
        is_configured: false,
        launched: Value::Null,
        start_folder: std::env::current_dir().unwrap_or_default(),
    };
    while let Some(request) = adapter.connection.wait() {
        match request.command.as_str() {
            "launch" | "restart" => adapter.launch(&request),
            "terminate" => {
                adapter.respond(&request, Ok(Value::Null));
                adapter.connection.sender.event("terminated", json!({}));
            }
            "disconnect" => {
                adapter.respond(&request, Ok(Value::Null));
                break;
            }
            _ => adapter.configure(&request, None),
        }
    }
    host::end_all_processes();
}

impl Adapter {
    fn respond(&self, request: &Request, reply: Reply) {
        self.connection.sender.respond(request, reply);
    }

    /// Takes a request that needs no stopped program.
    fn configure(&mut self, request: &Request, target: Option<breakpoints::Target<'_, '_>>) {
        let reply = match request.command.as_str() {
            "initialize" => {
                self.sources.adopt_conventions(&request.arguments);
                self.console.adopt(&self.sources);
                self.respond(request, Ok(capabilities()));
                return self.connection.sender.event("initialized", json!({}));
            }
            "configurationDone" => {
                self.is_configured = true;
                Ok(Value::Null)
            }
            "setBreakpoints" | "setFunctionBreakpoints" | "setExceptionBreakpoints" => {
                self.breakpoints.set(request, &mut self.sources, target)
            }
            "attach" => Err("Resolvent cannot attach to a program; use a launch".to_owned()),
            "launch" => Err("a program has been launched already".to_owned()),
            command if debuggee::needs_program(command) => Err("no program is running".to_owned()),
            command => Err(format!("there is no request `{command}`")),
        };
        self.respond(request, reply);
    }

    /// Loads a program and runs its query, until that is over or the client has had enough of it.
    fn launch(&mut self, request: &Request) {
        let given = match request.command.as_str() {
            "launch" => &request.arguments,
            _ => &request.arguments["arguments"],
        };
        if !given.is_null() {
            self.launched = given.clone();
        }
        if let Err(reason) = self.load_and_run(request) {
            self.respond(request, Err(reason));
            if request.command == "restart" {
                self.connection.sender.event("terminated", json!({}));
            }
        }
    }

    /// Responds to the request, unless the launch is faulty.
    fn load_and_run(&mut self, request: &Request) -> Result<(), String> {
        let launch = Launch::prepare(&self.launched, &self.start_folder)?;
        self.sources.begin(&launch.program);
        self.console.adopt(&self.sources);
        let outbox = Outbox::new(Box::new(self.console.clone()), host::clock());
        let input = Input::new(Rc::clone(&self.connection), self.console.clone());
        let mut session = Session::new(
            launch.settings()?,
            launch.environment(),
            Box::new(input.clone()),
            outbox.clone(),
        );
        let in_files = match session.load(&launch.files()).map_err(|done| done.ending) {
            Ok(queries) => queries,
            Err(Ending::Error(failure)) => return Err(failure.message),
            Err(ending) => {
                self.respond(request, Ok(Value::Null));
                if matches!(ending, Ending::Halted { .. }) {
                    self.console.note(HALTED_WHILE_LOADING);
                }
                self.finish(&ending, true);
                return Ok(());
            }
        };
        outbox.flush();
        let query = launch.query(&in_files, session.engine())?;
        let outcome = if launch.no_debug {
            self.respond(request, Ok(Value::Null));
            self.run_plainly(&mut session, &launch, &query, &outbox)
        } else {
            let run = (session.engine().debug(&query.text)).map_err(|stop| match stop.into() {
                Ending::Error(failure) => format!("the query cannot be run: {}", failure.message),
                _ => "the query cannot be run".to_owned(),
            })?;
            self.respond(request, Ok(Value::Null));
            Debuggee::new(self, run, &launch, &query, &outbox, input).serve()
        };
        if let Some((mut ending, has_answer)) = outcome {
            if matches!(ending, Ending::Exhausted | Ending::Limit | Ending::Error(_))
                && let Err(stop) = session.engine().run_halt_goals()
            {
                ending = stop.into();
            }
            drop(session);
            self.finish(&ending, has_answer);
        }
        Ok(())
    }

    /// Runs the query at full speed. Gives its ending and whether it had an answer, unless it never began.
    fn run_plainly(
        &mut self,
        session: &mut Session,
        launch: &Launch,
        query: &Query,
        outbox: &Outbox,
    ) -> Option<(Ending, bool)> {
        while !self.is_configured {
            let request = self.connection.wait_in_run()?;
            self.configure(&request, None);
        }
        let (console, mut count) = (&self.console, 0);
        console.query(&query.text);
        let mut answers = session.query(&query.text, query.place.clone());
        let done = answers.take_with(launch.limit, &mut |answer, rest| {
            count += 1;
            outbox.flush();
            console.answer(answer, rest.may_have_more(), count == launch.limit);
            std::ops::ControlFlow::Continue(())
        });
        console.ending(&done.ending, query);
        Some((done.ending, count > 0))
    }

    /// Tells the client that the program is over, with the exit status that `run` would have.
    fn finish(&self, ending: &Ending, has_answer: bool) {
        let status = match *ending {
            // The request that has cancelled the run comes next.
            Ending::Cancelled => return,
            Ending::Exhausted | Ending::Limit => i32::from(!has_answer),
            Ending::Halted { exit_status } => exit_status,
            Ending::Error(_) | Ending::Timeout => 2,
        };
        let sender = &self.connection.sender;
        sender.event("exited", json!({ "exitCode": status }));
        sender.event("terminated", json!({}));
    }
}

const HALTED_WHILE_LOADING: &str = "The program halted while it was loading, and directives are not \
    debugged. Start it with `:- initialization(main, main).` or with a query.";

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsFunctionBreakpoints": true,
        "supportsConditionalBreakpoints": true,
        "supportsEvaluateForHovers": true,
        "supportsStepBack": true,
        "supportsRestartRequest": true,
        "supportsTerminateRequest": true,
        "supportsExceptionInfoRequest": true,
        "supportsDelayedStackTraceLoading": true,
        "exceptionBreakpointFilters": [
            { "filter": "caught", "label": "Caught Exceptions", "default": false },
            { "filter": "uncaught", "label": "Uncaught Exceptions", "default": true },
        ],
    })
}
