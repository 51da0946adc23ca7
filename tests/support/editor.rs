//! A language client over the real server's standard input and output.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use lsp_types::Url;
use serde_json::{Value, json};

use super::resolvent;

/// How long to wait for the server. Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(60);

pub const UNTITLED: &str = "untitled:Untitled-1";

pub struct Editor {
    pub server: Child,
    /// The result of `initialize`.
    pub initialized: Value,
    input: ChildStdin,
    messages: Receiver<Value>,
    errors_closed: Receiver<bool>,
    /// The messages that have been received and not yet waited for.
    backlog: VecDeque<Value>,
    last_id: u64,
    /// The buffer that requests are about, as the editor holds it.
    pub uri: String,
    text: String,
    version: i32,
}

pub fn uri_of(path: &Path) -> String {
    Url::from_file_path(path).unwrap().into()
}

impl Editor {
    /// A client with no capabilities, and so UTF-16 only.
    pub fn plain(root: &Path) -> Self {
        Self::start(root, json!({}), json!({}))
    }

    pub fn start(root: &Path, capabilities: Value, options: Value) -> Self {
        Self::spawn(&mut resolvent(root), root, capabilities, options)
    }

    /// Starts the server by a command that may have an environment of its own.
    pub fn spawn(command: &mut Command, root: &Path, capabilities: Value, options: Value) -> Self {
        let mut server = command.args(["lsp", "--stdio"]).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            while read_message(&mut output).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        let mut errors = server.stderr.take().unwrap();
        let (closed, errors_closed) = mpsc::channel();
        thread::spawn(move || closed.send(io::copy(&mut errors, &mut io::stderr()).is_ok()));
        let mut editor = Self {
            errors_closed,
            input: server.stdin.take().unwrap(),
            server,
            initialized: Value::Null,
            messages,
            backlog: VecDeque::new(),
            last_id: 0,
            uri: String::new(),
            text: String::new(),
            version: 0,
        };
        let params = json!({ "rootUri": uri_of(root), "capabilities": capabilities, "initializationOptions": options });
        editor.initialized = editor.request("initialize", params);
        editor.notify("initialized", json!({}));
        editor
    }

    /// A worker shares the standard error of its server, so that pipe closes with the last of them.
    #[track_caller]
    pub fn wait_until_every_process_is_gone(&self) {
        assert_eq!(self.errors_closed.recv_timeout(TIMEOUT), Ok(true));
    }

    pub fn send_body(&mut self, body: &str) {
        write!(self.input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_body(
            &json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string(),
        );
    }

    pub fn reply(&mut self, request: &Value, result: Value) {
        self.send_body(
            &json!({ "jsonrpc": "2.0", "id": request["id"], "result": result }).to_string(),
        );
    }

    /// Sends a request and gives its id.
    pub fn send_request(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send_body(
            &json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params })
                .to_string(),
        );
        self.last_id
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.backlog.iter().position(&is_wanted) {
            return self.backlog.remove(index).unwrap();
        }
        loop {
            match self.messages.recv_timeout(TIMEOUT) {
                Ok(message) if is_wanted(&message) => return message,
                Ok(message) => self.backlog.push_back(message),
                Err(error) => panic!("{error}, after {:#?}", self.backlog),
            }
        }
    }

    /// The next notification or request of the server's with this method.
    #[track_caller]
    pub fn receive(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)
    }

    /// Takes the parameters of each message with this method that has been received so far.
    pub fn received(&mut self, method: &str) -> Vec<Value> {
        let (wanted, rest): (VecDeque<_>, _) = self
            .backlog
            .drain(..)
            .partition(|it| it["method"] == method);
        self.backlog = rest;
        wanted
            .into_iter()
            .map(|message| message["params"].clone())
            .collect()
    }

    #[track_caller]
    pub fn response(&mut self, id: u64) -> Value {
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    #[track_caller]
    pub fn result(&mut self, id: u64) -> Value {
        let response = self.response(id);
        assert!(response.get("error").is_none(), "{response}");
        response["result"].clone()
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        self.result(id)
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        (self.uri, self.text) = (uri.to_owned(), text.to_owned());
        self.version += 1;
        let document =
            json!({ "uri": uri, "languageId": "prolog", "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Replaces the first `old` by an incremental change.
    pub fn replace(&mut self, old: &str, new: &str) {
        let change = json!({ "range": self.range(old), "text": new });
        self.text = self.text.replacen(old, new, 1);
        self.version += 1;
        let document = json!({ "uri": self.uri, "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }

    fn position_at(&self, offset: usize) -> Value {
        let before = &self.text[..offset];
        let line = before.rsplit('\n').next().unwrap();
        let character = match self.initialized["capabilities"]["positionEncoding"].as_str() {
            Some("utf-8") => line.len(),
            Some("utf-32") => line.chars().count(),
            _ => line.encode_utf16().count(),
        };
        json!({ "line": before.matches('\n').count(), "character": character })
    }

    /// The position of the first occurrence of `part`: its start, or the place of a `$` in it.
    #[track_caller]
    pub fn position(&self, part: &str) -> Value {
        let start = self
            .text
            .find(&part.replace('$', ""))
            .expect("the text has no such part");
        self.position_at(start + part.find('$').unwrap_or(0))
    }

    #[track_caller]
    pub fn range(&self, part: &str) -> Value {
        json!({ "start": self.position(part), "end": self.position(&format!("{part}$")) })
    }

    /// Waits for the diagnostics of the buffer's current version.
    #[track_caller]
    pub fn diagnostics(&mut self) -> Vec<Value> {
        let (uri, version) = (self.uri.clone(), self.version);
        let published = self.wait_for(|message| {
            let params = &message["params"];
            message["method"] == "textDocument/publishDiagnostics"
                && params["uri"] == uri
                && params["version"] == version
        });
        published["params"]["diagnostics"]
            .as_array()
            .unwrap()
            .clone()
    }

    #[track_caller]
    pub fn document_request(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri });
        self.request(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub fn lenses(&mut self) -> Vec<Value> {
        self.document_request("codeLens", json!({}))
            .as_array()
            .unwrap()
            .clone()
    }

    #[track_caller]
    pub fn hints(&mut self) -> Vec<Value> {
        let range =
            json!({ "start": self.position_at(0), "end": self.position_at(self.text.len()) });
        self.document_request("inlayHint", json!({ "range": range }))
            .as_array()
            .unwrap()
            .clone()
    }

    /// The text of the hover at `part`, which is empty if there is no hover.
    #[track_caller]
    pub fn hover(&mut self, part: &str) -> String {
        let hover = self.document_request("hover", json!({ "position": self.position(part) }));
        hover["contents"]["value"]
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    pub fn start_command(&mut self, command: &str, argument: Value) -> u64 {
        self.send_request(
            "workspace/executeCommand",
            json!({ "command": command, "arguments": [argument] }),
        )
    }

    #[track_caller]
    pub fn command(&mut self, command: &str, argument: Value) -> Value {
        let id = self.start_command(command, argument);
        self.result(id)
    }

    /// The message with which a command is refused.
    #[track_caller]
    pub fn command_error(&mut self, command: &str, argument: Value) -> String {
        let id = self.start_command(command, argument);
        self.response(id)["error"]["message"]
            .as_str()
            .expect("the command succeeded")
            .to_owned()
    }

    #[track_caller]
    pub fn click(&mut self, command: &Value) -> Value {
        self.command(
            command["command"].as_str().unwrap(),
            command["arguments"][0].clone(),
        )
    }

    pub fn start_query(&mut self, query: &str) -> u64 {
        self.start_command("resolvent.run", json!({ "uri": self.uri, "query": query }))
    }

    #[track_caller]
    pub fn query(&mut self, query: &str) -> Value {
        let id = self.start_query(query);
        self.result(id)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn read_message(output: &mut BufReader<impl Read>) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let length = header
        .strip_prefix("Content-Length: ")?
        .trim()
        .parse()
        .ok()?;
    output.read_line(&mut header).ok()?;
    let mut body = vec![0; length];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
