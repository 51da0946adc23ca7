//! The messages of the protocol, on standard input and output.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, process, thread};

use resolvent_protocol::frames;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The id of the one thread that a program has.
pub const THREAD: u32 = 1;
/// How long the program has to end after the input has closed.
const GRACE: Duration = Duration::from_secs(3);

/// The body of a response, or the reason for its failure.
pub type Reply = Result<Value, String>;

pub struct Request {
    seq: Value,
    pub command: String,
    pub arguments: Value,
}

impl Request {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        let arguments = match &self.arguments {
            Value::Null => json!({}),
            given => given.clone(),
        };
        serde_json::from_value(arguments)
            .map_err(|error| format!("the arguments of `{}` are faulty: {error}", self.command))
    }

    pub fn ends_run(&self) -> bool {
        matches!(&*self.command, "terminate" | "disconnect" | "restart")
    }
}

/// Numbers and writes messages, from any thread.
#[derive(Clone, Default)]
pub struct Sender(Arc<Mutex<u64>>);

impl Sender {
    fn send(&self, mut message: Value) {
        let mut seq = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *seq += 1;
        message["seq"] = (*seq).into();
        if frames::write(&mut io::stdout().lock(), message).is_err() {
            exit();
        }
    }

    pub fn event(&self, name: &str, body: Value) {
        self.send(json!({ "type": "event", "event": name, "body": body }));
    }

    pub fn respond(&self, request: &Request, reply: Reply) {
        let mut response = json!({
            "type": "response",
            "request_seq": request.seq,
            "command": request.command,
            "success": reply.is_ok(),
        });
        match reply {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(reason) => {
                response["message"] = reason.into();
                response["body"] = json!({});
            }
        }
        self.send(response);
    }
}

pub struct Connection {
    pub sender: Sender,
    incoming: Receiver<Request>,
    /// The requests that came while they could not be served, the oldest first.
    postponed: RefCell<VecDeque<Request>>,
    /// How many requests that end the run have yet to be served. The end of the input counts as one.
    endings: Arc<AtomicUsize>,
}

impl Connection {
    pub fn open() -> Rc<Self> {
        let (requests, incoming) = mpsc::channel();
        let (sender, endings) = (Sender::default(), Arc::new(AtomicUsize::new(0)));
        let connection = Self {
            sender: sender.clone(),
            incoming,
            postponed: RefCell::default(),
            endings: Arc::clone(&endings),
        };
        thread::spawn(move || {
            listen(&requests, &sender, &endings);
            endings.fetch_add(1, Ordering::Relaxed);
            drop(requests);
            thread::sleep(GRACE);
            exit();
        });
        Rc::new(connection)
    }

    /// The next request while no program runs, or `None` at the end of the input.
    pub fn wait(&self) -> Option<Request> {
        let request = self.next()?;
        if request.ends_run() {
            self.endings.fetch_sub(1, Ordering::Relaxed);
        }
        Some(request)
    }

    /// The next request, or `None` if the run is to end. A request that ends it is left for `wait`.
    pub fn wait_in_run(&self) -> Option<Request> {
        let request = self.next()?;
        if request.ends_run() {
            self.postponed.borrow_mut().push_front(request);
            return None;
        }
        Some(request)
    }

    fn next(&self) -> Option<Request> {
        let postponed = self.postponed.borrow_mut().pop_front();
        postponed.or_else(|| self.incoming.recv().ok())
    }

    /// Whether `wait_in_run` would return at once.
    pub fn has_news(&self) -> bool {
        let mut postponed = self.postponed.borrow_mut();
        postponed.extend(self.incoming.try_recv());
        !postponed.is_empty() || self.is_ending()
    }

    /// Gives requests back, to be served before any other.
    pub fn postpone(&self, requests: Vec<Request>) {
        let mut postponed = self.postponed.borrow_mut();
        for request in requests.into_iter().rev() {
            postponed.push_front(request);
        }
    }

    pub fn is_ending(&self) -> bool {
        self.endings.load(Ordering::Relaxed) > 0
    }
}

fn listen(requests: &mpsc::Sender<Request>, sender: &Sender, endings: &AtomicUsize) {
    let mut input = io::stdin().lock();
    while let Ok(Some(body)) = frames::read(&mut input) {
        let mut message = frames::parse(&body).unwrap_or_default();
        if !message["seq"].is_number() {
            let output = "A message from the editor could not be read.\n";
            sender.event("output", json!({ "category": "console", "output": output }));
            continue;
        }
        let request = Request {
            seq: message["seq"].take(),
            command: message["command"].as_str().unwrap_or_default().to_owned(),
            arguments: message["arguments"].take(),
        };
        // A client needs the thread's id to pause, even while the program is busy in a built-in.
        if request.command == "threads" {
            let threads = json!({ "threads": [{ "id": THREAD, "name": "main" }] });
            sender.respond(&request, Ok(threads));
            continue;
        }
        endings.fetch_add(request.ends_run().into(), Ordering::Relaxed);
        if requests.send(request).is_err() {
            return;
        }
    }
}

/// Ends the process once its client has gone.
fn exit() -> ! {
    crate::host::end_all_processes();
    process::exit(0)
}
