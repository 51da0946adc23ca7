//! A debugger's front end over the real adapter's standard input and output.

use std::collections::VecDeque;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use resolvent_protocol::frames;
use serde_json::{Value, json};

use crate::support::{Folder, resolvent};

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Debugger {
    pub folder: Folder,
    adapter: Child,
    input: Option<ChildStdin>,
    messages: Receiver<Value>,
    /// The messages that have been received and not yet waited for.
    backlog: VecDeque<Value>,
    last_seq: u64,
    /// The bodies of all `output` events so far.
    pub outputs: Vec<Value>,
}

impl Debugger {
    /// An initialized adapter in a folder that has this text as `main.pl`.
    pub fn on(program: &str) -> Self {
        Self::start(Folder::with(&[("main.pl", program)]), json!({}))
    }

    pub fn start(folder: Folder, conventions: Value) -> Self {
        let mut command = resolvent(folder.path());
        let mut adapter = command.arg("dap").stderr(Stdio::inherit()).spawn().unwrap();
        let mut output = BufReader::new(adapter.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            while let Ok(Some(body)) = frames::read(&mut output) {
                let _ = sender.send(frames::parse(&body).unwrap());
            }
        });
        let mut debugger = Self {
            folder,
            input: adapter.stdin.take(),
            adapter,
            messages,
            backlog: VecDeque::new(),
            last_seq: 0,
            outputs: Vec::new(),
        };
        assert_eq!(
            debugger.request("initialize", conventions)["supportsStepBack"],
            true
        );
        debugger.event("initialized");
        debugger
    }

    pub fn send_body(&mut self, body: &str) {
        let input = self.input.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn send(&mut self, command: &str, arguments: Value) -> u64 {
        self.last_seq += 1;
        let request = json!({ "seq": self.last_seq, "type": "request", "command": command, "arguments": arguments });
        self.send_body(&request.to_string());
        self.last_seq
    }

    fn wait_for(&mut self, is_wanted: &dyn Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.backlog.iter().position(is_wanted) {
                return self.backlog.remove(at).unwrap();
            }
            let message = (self.messages.recv_timeout(TIMEOUT))
                .unwrap_or_else(|error| panic!("{error}, after {:?}", self.backlog));
            if message["event"] == "output" {
                self.outputs.push(message["body"].clone());
            }
            self.backlog.push_back(message);
        }
    }

    pub fn response(&mut self, seq: u64) -> Value {
        self.wait_for(&|it| it["request_seq"] == seq)
    }

    #[track_caller]
    pub fn request(&mut self, command: &str, arguments: Value) -> Value {
        let seq = self.send(command, arguments);
        let response = self.response(seq);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    #[track_caller]
    pub fn refusal(&mut self, command: &str, arguments: Value) -> String {
        let seq = self.send(command, arguments);
        let response = self.response(seq);
        assert_eq!(response["success"], false, "{response}");
        response["message"].as_str().unwrap().to_owned()
    }

    pub fn event(&mut self, name: &str) -> Value {
        self.wait_for(&|it| it["event"] == name)["body"].clone()
    }

    pub fn see(&mut self, part: &str) -> Value {
        let has_part = |it: &Value| {
            it["body"]["output"]
                .as_str()
                .is_some_and(|it| it.contains(part))
        };
        self.wait_for(&has_part)["body"].clone()
    }

    /// All that has been shown in one category.
    pub fn shown(&self, category: &str) -> String {
        let own = self.outputs.iter().filter(|it| it["category"] == category);
        own.map(|it| it["output"].as_str().unwrap()).collect()
    }

    /// Launches `main.pl`, unless the arguments name a program.
    pub fn launch(&mut self, mut arguments: Value) {
        if arguments["program"].is_null() {
            arguments["program"] = "main.pl".into();
        }
        self.request("launch", arguments);
    }

    pub fn break_at(&mut self, file: &str, breakpoints: Value) -> Value {
        let source = json!({ "path": self.folder.path().join(file) });
        self.request(
            "setBreakpoints",
            json!({ "source": source, "breakpoints": breakpoints }),
        )["breakpoints"]
            .take()
    }

    /// Sends a move or `configurationDone`, and gives the body of the stop that follows.
    #[track_caller]
    pub fn go(&mut self, command: &str) -> Value {
        self.request(command, json!({ "threadId": 1 }));
        let event = self.wait_for(&|it| it["event"] == "stopped" || it["event"] == "terminated");
        assert_eq!(event["event"], "stopped", "{:?}", self.outputs);
        event["body"].clone()
    }

    /// Sends a move or `configurationDone` that ends the program, and gives its exit status.
    #[track_caller]
    pub fn finish(&mut self, command: &str) -> Value {
        self.request(command, json!({ "threadId": 1 }));
        let event = self.wait_for(&|it| it["event"] == "stopped" || it["event"] == "terminated");
        assert_eq!(event["event"], "terminated", "{event}");
        self.event("exited")["exitCode"].clone()
    }

    pub fn frames(&mut self) -> Value {
        self.request("stackTrace", json!({ "threadId": 1 }))["stackFrames"].take()
    }

    /// The name and the line of the innermost frame.
    pub fn top(&mut self) -> String {
        let frame = &self.frames()[0];
        format!("{} @{}", frame["name"].as_str().unwrap(), frame["line"])
    }

    /// The rows of a scope of the innermost frame.
    pub fn scope(&mut self, index: usize) -> Vec<String> {
        let scopes = self.request("scopes", json!({ "frameId": 1 }));
        self.rows(json!({ "variablesReference": scopes["scopes"][index]["variablesReference"] }))
    }

    /// Each variable as `Name = Value`, with `_` for a free one.
    pub fn rows(&mut self, arguments: Value) -> Vec<String> {
        let row = |it: &Value| {
            let value = it["value"].as_str().filter(|it| !it.starts_with('_'));
            format!(
                "{} = {}",
                it["name"].as_str().unwrap(),
                value.unwrap_or("_")
            )
        };
        let variables = self.request("variables", arguments);
        variables["variables"]
            .as_array()
            .unwrap()
            .iter()
            .map(row)
            .collect()
    }

    pub fn evaluate(&mut self, context: &str, expression: &str) -> Value {
        let arguments = json!({ "frameId": 1, "context": context, "expression": expression });
        self.request("evaluate", arguments)["result"].take()
    }

    /// Whether the process ends well, after its input is closed if that is asked for.
    pub fn has_exited(&mut self, closes_input: bool) -> bool {
        self.input.take_if(|_| closes_input);
        while self.messages.recv_timeout(TIMEOUT).is_ok() {}
        self.messages.try_recv() == Err(mpsc::TryRecvError::Disconnected)
            && self.adapter.wait().unwrap().success()
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        let _ = self.adapter.kill();
        let _ = self.adapter.wait();
    }
}
