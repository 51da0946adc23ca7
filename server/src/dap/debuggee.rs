//! The moves of a query under the debugger, from its launch to its end.

use resolvent_core::words::{abridge, counted_with_commas};
use resolvent_core::{DebugEvent, DebugRun, Halt, Reason, Step};
use resolvent_runner::Outbox;
use resolvent_runner::event::{Answer, Ending};
use serde_json::{Value, json};

use super::Adapter;
use super::breakpoints::Target;
use super::connection::{Reply, Request, THREAD};
use super::input::Input;
use super::inspection::{self, Inspector, Sight};
use super::launch::{Launch, Query};

#[derive(PartialEq)]
enum Phase {
    /// The client is still setting its breakpoints.
    Configuring,
    Running,
    Stopped,
    /// A step has come to the end of the query, from where the user can still go back.
    AtEnd,
    Over,
}

pub struct Debuggee<'a, 'e> {
    adapter: &'a mut Adapter,
    run: DebugRun<'e>,
    launch: &'a Launch,
    query: &'a Query,
    outbox: &'a Outbox,
    input: Input,
    phase: Phase,
    /// The latest move. The first has none if it is to stop on entry.
    step: Option<Step>,
    /// The number of answers that the latest move has found.
    answers: usize,
    last_answer: Option<Answer>,
    ending: Option<Ending>,
    sight: Sight,
}

fn step_of(command: &str) -> Option<Step> {
    Some(match command {
        "stepIn" => Step::In,
        "next" => Step::Over,
        "stepOut" => Step::Out,
        "continue" => Step::Continue,
        "stepBack" => Step::Back,
        "reverseContinue" => Step::Reverse,
        _ => return None,
    })
}

pub fn needs_program(command: &str) -> bool {
    command == "pause" || step_of(command).is_some() || inspection::COMMANDS.contains(&command)
}

impl<'a, 'e> Debuggee<'a, 'e> {
    pub fn new(
        adapter: &'a mut Adapter,
        run: DebugRun<'e>,
        launch: &'a Launch,
        query: &'a Query,
        outbox: &'a Outbox,
        input: Input,
    ) -> Self {
        Self {
            adapter,
            run,
            launch,
            query,
            outbox,
            input,
            phase: Phase::Configuring,
            step: None,
            answers: 0,
            last_answer: None,
            ending: None,
            sight: Sight::default(),
        }
    }

    /// Gives the query's ending and whether it had an answer, unless the client has ended the run.
    pub fn serve(mut self) -> Option<(Ending, bool)> {
        let Adapter {
            breakpoints,
            sources,
            connection,
            ..
        } = &*self.adapter;
        let target = Target {
            run: &mut self.run,
            query: self.query,
        };
        for report in breakpoints.apply(sources, Some(target)) {
            let body = json!({ "reason": "changed", "breakpoint": report });
            connection.sender.event("breakpoint", body);
        }
        loop {
            match self.phase {
                Phase::Over => return Some((self.ending?, self.last_answer.is_some())),
                Phase::Configuring if self.adapter.is_configured => self.start(),
                Phase::Running if !self.adapter.connection.has_news() => {
                    let event = self.run.proceed();
                    self.follow(event);
                }
                _ => {
                    let request = self.adapter.connection.wait_in_run()?;
                    self.take(&request);
                }
            }
        }
    }

    fn start(&mut self) {
        self.adapter.console.query(&self.query.text);
        let is_marked = !self.adapter.breakpoints.on_query(self.query).is_empty();
        self.make((!self.launch.stop_on_entry && !is_marked).then_some(Step::Continue));
    }

    fn take(&mut self, request: &Request) {
        let is_stopped = matches!(self.phase, Phase::Stopped | Phase::AtEnd);
        if !needs_program(&request.command) {
            let target = Target {
                run: &mut self.run,
                query: self.query,
            };
            self.adapter.configure(request, Some(target));
        } else if request.command == "pause" && self.phase != Phase::Configuring {
            self.adapter.respond(request, Ok(Value::Null));
            if !is_stopped {
                let event = self.run.pause();
                self.follow(event);
            }
        } else if !is_stopped {
            if !self.input.accept(request) {
                let reason = "the program is running; pause it first";
                self.adapter.respond(request, Err(reason.to_owned()));
            }
        } else if let Some(step) = step_of(&request.command) {
            let body = json!({ "allThreadsContinued": true });
            self.adapter.respond(request, Ok(body));
            self.make(Some(step));
        } else {
            let reply = self.inspect(request);
            self.outbox.flush();
            self.adapter.respond(request, reply);
        }
    }

    fn inspect(&mut self, request: &Request) -> Reply {
        let inspector = Inspector {
            run: &mut self.run,
            query: self.query,
            sources: &mut self.adapter.sources,
            sight: &mut self.sight,
            is_at_end: self.phase == Phase::AtEnd,
            last_answer: self.last_answer.as_ref(),
        };
        inspector.answer(request)
    }

    fn make(&mut self, step: Option<Step>) {
        if self.phase == Phase::AtEnd && !matches!(step, Some(Step::Back | Step::Reverse)) {
            self.phase = Phase::Over;
            return;
        }
        (self.phase, self.step, self.answers) = (Phase::Running, step, 0);
        self.sight.clear();
        self.input.end_dialogue();
        let event = self.run.step(step.unwrap_or(Step::In));
        self.follow(event);
    }

    fn follow(&mut self, event: DebugEvent) {
        if event == DebugEvent::Busy {
            return;
        }
        self.outbox.flush();
        match event {
            DebugEvent::Stopped(halt) => self.report(halt),
            DebugEvent::Answer(answer) => {
                self.answers += 1;
                let has_more = self.run.may_have_more();
                let is_at_limit =
                    self.step == Some(Step::Continue) && self.answers == self.launch.limit;
                let answer = self.last_answer.insert(answer.into());
                self.adapter.console.answer(answer, has_more, is_at_limit);
                if has_more && is_at_limit {
                    self.end(Ending::Limit);
                }
            }
            DebugEvent::Ended(stop) => self.end(stop.map_or(Ending::Exhausted, Ending::from)),
            _ => {}
        }
    }

    fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            self.adapter.console.ending(&ending, self.query);
        }
        if self.step == Some(Step::Continue) || matches!(ending, Ending::Cancelled) {
            self.phase = Phase::Over;
        } else {
            if self.ending.is_none() {
                let note = "The query is over. Step back to look at it again, or go on to finish.";
                self.adapter.console.note(note);
            }
            let body = json!({ "reason": "step", "description": "At the end of the query" });
            self.stop(Phase::AtEnd, body);
        }
        self.ending = Some(ending);
    }

    fn report(&mut self, halt: Halt) {
        let console = &self.adapter.console;
        if halt.skipped_ports > 0 {
            let ports = counted_with_commas(halt.skipped_ports as usize, "port");
            console.note(&format!(
                "This step has jumped over {ports} that the record does not have."
            ));
        }
        let on_query = self.adapter.breakpoints.on_query(self.query);
        let mut body = match &halt.reason {
            Reason::Breakpoints(ids, complaint) => {
                complaint.iter().for_each(|it| console.note(it));
                json!({ "reason": "breakpoint", "hitBreakpointIds": ids })
            }
            Reason::Exception { term, message, .. } => {
                let text = abridge(message.as_ref().unwrap_or(term), 1000);
                json!({ "reason": "exception", "text": text })
            }
            Reason::Start => {
                console.note("This is the start of the record.");
                json!({ "reason": "step", "description": "At the start of the record" })
            }
            Reason::Pause => json!({ "reason": "pause" }),
            // A pause that comes just after an answer is a step to the engine.
            _ if self.step == Some(Step::Continue) => json!({ "reason": "pause" }),
            _ if self.step.is_some() => json!({ "reason": "step" }),
            _ if on_query.is_empty() => json!({ "reason": "entry" }),
            _ => json!({ "reason": "breakpoint", "hitBreakpointIds": on_query }),
        };
        if halt.steps_back > 0 && halt.reason != Reason::Start {
            body["description"] =
                format!("{} back", counted_with_commas(halt.steps_back, "step")).into();
        }
        self.sight.reason = Some(halt.reason);
        self.stop(Phase::Stopped, body);
    }

    fn stop(&mut self, phase: Phase, mut body: Value) {
        self.phase = phase;
        self.adapter.console.renew_quota();
        (body["threadId"], body["allThreadsStopped"]) = (THREAD.into(), true.into());
        self.adapter.connection.sender.event("stopped", body);
    }
}
